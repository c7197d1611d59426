package main

import (
	"database/sql"
	"fmt"
	"log"
	"net/http"
	"os"
	"strings"
)

var db *sql.DB

type Name string
type ID int

func split(r *http.Request) (fixed, given string) {
	fixed, given = "a.txt", r.FormValue("name")
	return
}

func results(w http.ResponseWriter, r *http.Request) {
	a, b := split(r)
	os.Open(a)
	os.Open(b) // want path-traversal
	a, b = b, a
	os.Open(a) // want path-traversal
	os.Open(b)
	os.Open(string(Name(a))) // want path-traversal
}

func collections(w http.ResponseWriter, r *http.Request) {
	conditions := []string{"1 = 1"}
	var values []any
	for key, list := range r.URL.Query() {
		conditions = append(conditions, key+" = ?")
		values = append(values, list[0])
	}
	db.Query("SELECT * FROM t WHERE "+strings.Join(conditions, " AND "), values...) // want sql-injection

	ids := r.Form["id"]
	marks := make([]string, len(ids))
	for i := range ids {
		marks[i] = fmt.Sprintf("$%d", i+1)
	}
	db.Query("SELECT * FROM t WHERE id IN (" + strings.Join(marks, ",") + ")")

	files := map[string]string{"fixed": "a.txt", "given": r.FormValue("name")}
	os.Open(files["fixed"])
	os.Open(files["given"]) // want path-traversal
}

func add(list *[]string, item string) { *list = append(*list, item) }

func pointers(w http.ResponseWriter, r *http.Request) {
	var parts []string
	add(&parts, r.FormValue("name"))
	os.Open(strings.Join(parts, "/")) // want path-traversal

	var count int
	db.QueryRow("SELECT count(*) FROM t").Scan(&count)
	if count == 0 {
		return
	}
	os.Open(r.FormValue("name")) // want path-traversal
}

func concurrent(w http.ResponseWriter, r *http.Request) {
	names := make(chan string, 1)
	go func() { names <- r.FormValue("name") }()
	go func() { log.Fatal("stopped") }()
	select {
	case name := <-names:
		defer os.Remove(name) // want path-traversal
	default:
	}
}

func first[T any](items ...T) T { return items[0] }

func snake(text string) string {
	letters := make([]byte, 0, len(text))
	for i := 0; i < len(text); i++ {
		letters = append(letters, text[i])
	}
	return string(letters)
}

func helpers(w http.ResponseWriter, r *http.Request) {
	os.Open(first[string](r.FormValue("name"))) // want path-traversal
	os.Open(first("a.txt"))
	os.Open(snake(r.FormValue("name"))) // want path-traversal
	var value any = r.FormValue("name")
	switch v := value.(type) {
	case int:
		os.Open(fmt.Sprint(v))
	case string:
		os.Open(v) // want path-traversal
	}
}

const debug = false

func constants(w http.ResponseWriter, r *http.Request) {
	if debug {
		os.Open(r.FormValue("name"))
	}
}

type action struct{ run func(string) }

var actions = []action{{run: func(name string) {
	os.Remove(name) // want path-traversal
}}}

func functions(w http.ResponseWriter, r *http.Request) {
	for _, a := range actions {
		a.run(r.FormValue("name"))
	}
}
