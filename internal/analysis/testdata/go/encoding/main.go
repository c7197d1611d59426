package main

import (
	"encoding/base64"
	"encoding/json"
	"gopkg.in/yaml.v3"
	"io"
	"net/http"
	"os"
)

type Export struct {
	File  string
	Count int
}

func decoder(w http.ResponseWriter, r *http.Request) {
	var export Export
	if err := json.NewDecoder(r.Body).Decode(&export); err != nil {
		return
	}
	os.Remove(export.File) // want path-traversal
}

func unmarshal(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	var fields map[string]any
	yaml.Unmarshal(body, &fields)
	os.Remove(fields["file"].(string)) // want path-traversal

	var name string
	json.Unmarshal(body, &name)
	os.Remove(name) // want path-traversal

	var exports []Export
	json.Unmarshal(body, &exports)
	for _, export := range exports {
		os.Remove(export.File) // want path-traversal
	}
}

func decode(r *http.Request, into any) error { return json.NewDecoder(r.Body).Decode(into) }

func throughHelper(w http.ResponseWriter, r *http.Request) {
	var body struct{ File string }
	decode(r, &body)
	os.Remove(body.File) // want path-traversal
}

func encoded(w http.ResponseWriter, r *http.Request) {
	name, _ := base64.StdEncoding.DecodeString(r.FormValue("name"))
	os.Remove(string(name)) // want path-traversal
	reply, _ := json.Marshal(map[string]string{"name": r.FormValue("name")})
	w.Write(reply)
}

func settings() {
	text, _ := os.ReadFile("settings.json")
	var export Export
	json.Unmarshal(text, &export)
	os.Remove(export.File)
}
