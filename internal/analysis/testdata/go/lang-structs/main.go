package main

import (
	"encoding/json"
	"net/http"
	"os"
	"path/filepath"
)

type Location struct{ Path, Kind string }

func (l Location) remove() {
	os.Remove(l.Path) // want path-traversal
	os.Remove(l.Kind)
}

type Job struct {
	Location
	Owner string
}

func embedded(w http.ResponseWriter, r *http.Request) {
	job := Job{Location: Location{Path: r.FormValue("path"), Kind: "file"}}
	os.Open(job.Path) // want path-traversal
	os.Open(job.Kind)
	job.remove()
}

type Driver interface{ Connect(name string) error }

type fileDriver struct{}

func (fileDriver) Connect(name string) error {
	_, err := os.Open(name) // want path-traversal
	return err
}

type Plugin struct {
	Driver
	Kind string
}

var plugins []*Plugin

func init() { plugins = append(plugins, &Plugin{Driver: fileDriver{}, Kind: "file"}) }

func choose(kind string) *Plugin {
	for _, plugin := range plugins {
		if plugin.Kind == kind {
			return plugin
		}
	}
	return nil
}

func embeddedInterface(w http.ResponseWriter, r *http.Request) {
	choose(r.FormValue("kind")).Connect(r.FormValue("name"))
}

type Option func(*Location)

func withPath(path string) Option { return func(l *Location) { l.Path = path } }

func newLocation(options ...Option) *Location {
	l := &Location{Path: "default", Kind: "file"}
	for _, option := range options {
		option(l)
	}
	return l
}

func options(w http.ResponseWriter, r *http.Request) {
	l := newLocation(withPath(r.FormValue("path")))
	os.Open(l.Path) // want path-traversal
	os.Open(l.Kind)
}

func decode[T any](r *http.Request) (T, error) {
	var value T
	err := json.NewDecoder(r.Body).Decode(&value)
	return value, err
}

func generic(w http.ResponseWriter, r *http.Request) {
	job, _ := decode[Job](r)
	os.Open(job.Owner) // want path-traversal
}

type Call struct {
	Writer  http.ResponseWriter
	Request *http.Request
}

func (c *Call) Query(name string) string { return c.Request.URL.Query().Get(name) }

func wrapped(c *Call) {
	os.Open(c.Query("name")) // want path-traversal
}

type Upload struct {
	Name  string
	Parts []struct{ File string }
}

func (u *Upload) Validate() error {
	if !filepath.IsLocal(u.Name) {
		return os.ErrInvalid
	}
	return nil
}

func validated(w http.ResponseWriter, r *http.Request) {
	var upload Upload
	json.NewDecoder(r.Body).Decode(&upload)
	if err := upload.Validate(); err != nil {
		return
	}
	os.Open(upload.Name)
	for _, part := range upload.Parts {
		os.Open(part.File) // want path-traversal
	}
}

type Action struct{ Run func(name string) }

func register(actions map[string]*Action) {
	actions["delete"] = &Action{Run: func(name string) {
		os.Remove(name) // want path-traversal
	}}
}

func (a *Action) ServeHTTP(w http.ResponseWriter, r *http.Request) { a.Run(r.FormValue("name")) }
