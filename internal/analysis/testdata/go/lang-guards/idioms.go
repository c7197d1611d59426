package main

import (
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strings"
	"unicode"
)

func isWord(text string) bool {
	for _, c := range text {
		if !unicode.IsLetter(c) && !unicode.IsDigit(c) && c != '_' {
			return false
		}
	}
	return true
}

func isASCIIWord(text string) bool {
	for _, c := range text {
		if !(c >= 'a' && c <= 'z' || c >= '0' && c <= '9' || c == '_') {
			return false
		}
	}
	return true
}

func characters(w http.ResponseWriter, r *http.Request) {
	name := r.FormValue("name")
	if isWord(name) {
		db.Query("SELECT * FROM " + name)
	}
	if isASCIIWord(name) {
		db.Query("SELECT * FROM " + name)
	}
	if !strings.ContainsAny(name, `/\`) {
		os.Open("/srv/" + name)
	}
	if !strings.ContainsAny(name, ";&") {
		exec.Command("sh", "-c", "cat "+name) // want command-injection
	}
	db.Query(fmt.Sprintf("SELECT * FROM t WHERE hash = '%x'", name))
}

func eachColumn(w http.ResponseWriter, r *http.Request) {
	names := strings.Split(r.FormValue("columns"), ",")
	for _, name := range names {
		if !sortable[name] {
			return
		}
	}
	db.Query("SELECT " + strings.Join(names, ",") + " FROM t")
}

func redirects(w http.ResponseWriter, r *http.Request) {
	next := r.FormValue("next")
	if strings.HasPrefix(next, "/") {
		http.Redirect(w, r, next, http.StatusFound) // want open-redirect
	}
	if strings.HasPrefix(next, "/") && !strings.HasPrefix(next, "//") {
		http.Redirect(w, r, next, http.StatusFound)
	}
	if u, err := url.Parse(next); err == nil && u.Host == r.Host {
		http.Redirect(w, r, next, http.StatusFound)
	}
	http.Redirect(w, r, "https://"+r.Host+r.RequestURI, http.StatusFound)
	http.Redirect(w, r, "https://"+next+"/home", http.StatusFound) // want open-redirect
}

type config struct{ root, backend, tool string }

func (c *config) resolve(name string) (string, error) {
	full, err := filepath.Abs(filepath.Join(c.root, name))
	if err != nil {
		return "", err
	}
	if full != c.root && !strings.HasPrefix(full, c.root+string(filepath.Separator)) {
		return "", errors.New("outside the root")
	}
	return full, nil
}

func (c *config) files(w http.ResponseWriter, r *http.Request) {
	if full, err := c.resolve(r.FormValue("name")); err == nil {
		os.Open(full)
	}
	cleaned := filepath.Clean(r.FormValue("other"))
	if !filepath.IsAbs(cleaned) && !strings.HasPrefix(cleaned, "..") {
		os.Open(filepath.Join(c.root, cleaned))
		os.Open(cleaned)
	}
	os.Open(filepath.Join(c.root, path.Clean("/"+r.URL.Path)))
	_, file := filepath.Split(r.FormValue("third"))
	os.Open(filepath.Join(c.root, file))
	os.Open(filepath.Join(c.root, strings.ReplaceAll(r.FormValue("fourth"), "/", "_")))
}

func (c *config) backends(w http.ResponseWriter, r *http.Request) {
	http.Get(c.backend + r.URL.Path)
	http.Get(fmt.Sprintf("%s/users?name=%s", c.backend, r.FormValue("name")))
	u, _ := url.Parse(c.backend)
	query := u.Query()
	query.Set("q", r.FormValue("q"))
	u.RawQuery = query.Encode()
	u.Path = path.Join(u.Path, r.FormValue("id"))
	http.Get(u.String())
}

func (c *config) tools(w http.ResponseWriter, r *http.Request) {
	args := []string{"-y"}
	for _, input := range r.Form["input"] {
		args = append(args, "--input="+input)
	}
	exec.Command(c.tool, args...)
}
