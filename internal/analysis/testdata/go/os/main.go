package main

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
)

const root = "/srv/files"

func open(w http.ResponseWriter, r *http.Request) {
	name := r.FormValue("name")
	os.Open(filepath.Join(root, name))                 // want path-traversal
	os.Open(filepath.Join(root, filepath.Clean(name))) // want path-traversal
	os.Open(filepath.Join(root, filepath.Clean("/"+name)))
	os.Open(filepath.Join(root, filepath.Base(name)))
	os.OpenInRoot(root, name)
	if filepath.IsLocal(name) {
		os.Open(filepath.Join(root, name))
	}
}

func prefix(w http.ResponseWriter, r *http.Request) {
	joined := root + "/" + r.FormValue("name")
	if strings.HasPrefix(joined, root) {
		os.Open(joined) // want path-traversal
	}
	cleaned := filepath.Join(root, r.FormValue("name"))
	if strings.HasPrefix(cleaned, root+string(os.PathSeparator)) {
		os.Open(cleaned)
	}
}

func relative(w http.ResponseWriter, r *http.Request) {
	full := filepath.Join(root, r.FormValue("name"))
	rel, err := filepath.Rel(root, full)
	if err != nil || strings.HasPrefix(rel, "..") {
		return
	}
	os.Open(full)
}

func dots(w http.ResponseWriter, r *http.Request) {
	name := r.FormValue("name")
	if strings.Contains(name, "..") {
		return
	}
	os.Open(filepath.Join(root, name))
	os.Open(name) // want path-traversal
}
