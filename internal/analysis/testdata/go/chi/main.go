package main

import (
	"github.com/go-chi/chi/v5"
	"github.com/go-chi/render"
	"net/http"
	"os"
)

func main() {
	r := chi.NewRouter()
	r.Route("/notes", func(r chi.Router) {
		r.Use(auth)
		r.Get("/*", read)
		r.With(audit).Post("/", write)
	})
}

func auth(next http.Handler) http.Handler  { return next }
func audit(next http.Handler) http.Handler { return next }

func read(w http.ResponseWriter, r *http.Request) { // route GET /notes/* auth
	os.ReadFile("notes/" + chi.URLParam(r, "*")) // want path-traversal
	render.JSON(w, r, chi.URLParam(r, "*"))
}

func write(w http.ResponseWriter, r *http.Request) { // route POST /notes/ auth,audit
	var note struct{ Name, Text string }
	render.DecodeJSON(r.Body, &note)
	os.WriteFile(note.Name, nil, 0o600) // want path-traversal
	os.WriteFile("notes/last", []byte(note.Text), 0o600)
}
