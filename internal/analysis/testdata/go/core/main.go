package main

import (
	"bytes"
	"database/sql"
	"fmt"
	"github.com/dlclark/regexp2"
	"github.com/google/uuid"
	"net/http"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var db *sql.DB

var word = regexp.MustCompile(`^[a-z_]+$`)
var loose = regexp.MustCompile(`[a-z_]+`)

func text(w http.ResponseWriter, r *http.Request) {
	name := r.FormValue("name")
	db.Query(fmt.Sprintf("SELECT * FROM users WHERE name = '%s'", strings.TrimSpace(name)))           // want sql-injection
	db.Query("SELECT * FROM users WHERE name = '" + strings.TrimPrefix(name, "@") + "'")              // want sql-injection
	db.Query("SELECT * FROM users WHERE name = '" + name[1:] + "'")                                   // want sql-injection
	db.Query("SELECT * FROM users WHERE id IN (" + strings.Join(strings.Split(name, ";"), ",") + ")") // want sql-injection
	db.Query("SELECT * FROM users WHERE name = '" + strings.ReplaceAll(name, "'", "''") + "'")
	db.Query(fmt.Sprintf("SELECT * FROM users LIMIT %d", len(name)))
	_, domain, _ := strings.Cut(name, "@")
	db.Query("SELECT * FROM users WHERE domain = '" + domain + "'") // want sql-injection
}

func builders(w http.ResponseWriter, r *http.Request) {
	var query strings.Builder
	query.WriteString("SELECT * FROM users ORDER BY ")
	query.WriteString(r.FormValue("sort"))
	db.Query(query.String()) // want sql-injection

	var buffer bytes.Buffer
	fmt.Fprintf(&buffer, "SELECT * FROM %s", r.FormValue("table"))
	db.Query(buffer.String()) // want sql-injection

	fixed := bytes.NewBufferString("SELECT * FROM users")
	fixed.WriteString(" WHERE id = ?")
	db.Query(fixed.String(), r.FormValue("id"))
}

func numbers(w http.ResponseWriter, r *http.Request) {
	id, _ := strconv.Atoi(r.FormValue("id"))
	db.Query(fmt.Sprintf("SELECT * FROM users WHERE id = %v", id))

	page := r.FormValue("page")
	if _, err := strconv.Atoi(page); err != nil {
		return
	}
	db.Query("SELECT * FROM users OFFSET " + page)

	key, err := uuid.Parse(r.FormValue("key"))
	if err != nil {
		return
	}
	db.Query("SELECT * FROM users WHERE key = '" + key.String() + "'")
}

func checks(w http.ResponseWriter, r *http.Request) {
	column := r.FormValue("column")
	if word.MatchString(column) {
		db.Query("SELECT " + column + " FROM users")
	}
	if loose.MatchString(column) {
		db.Query("SELECT " + column + " FROM users") // want sql-injection
	}
	if ok, _ := regexp.MatchString(`^\w+$`, column); ok {
		db.Query("SELECT " + column + " FROM users")
	}
	if slices.Contains([]string{"id", "name"}, column) {
		exec.Command("sh", "-c", "report "+column)
	}
	db.Query("SELECT " + regexp.MustCompile(`[^a-z]`).ReplaceAllString(column, "") + " FROM users")
}

func patterns(w http.ResponseWriter, r *http.Request) {
	regexp2.MustCompile(r.FormValue("q"), 0) // want regex-injection
	regexp.MustCompile(r.FormValue("q"))
}
