package main

import (
	"database/sql"
	"errors"
	"fmt"
	"net/http"
	"os/exec"
	"regexp"
	"strings"
)

var db *sql.DB

var sortable = map[string]bool{"id": true, "name": true}
var columns = map[string]string{"newest": "created DESC"}
var tables = map[string]struct{}{"users": {}}
var identifier *regexp.Regexp

func init() { identifier = regexp.MustCompile(`^[A-Za-z0-9]+$`) }

func check(column string) error {
	if !identifier.MatchString(column) {
		return fmt.Errorf("bad column %q", column)
	}
	return nil
}

func checkLength(column string) error {
	if len(column) > 64 {
		return errors.New("too long")
	}
	return nil
}

func oneOf(value string, allowed ...string) bool {
	for _, a := range allowed {
		if a == value {
			return true
		}
	}
	return false
}

func sorted(w http.ResponseWriter, r *http.Request) {
	sort := r.FormValue("sort")
	if sortable[sort] {
		db.Query("SELECT * FROM t ORDER BY " + sort)
	}
	if _, ok := tables[sort]; ok {
		db.Query("SELECT * FROM " + sort)
	}
	db.Query("SELECT * FROM t ORDER BY " + columns[sort])
	if err := check(sort); err == nil {
		db.Query("SELECT * FROM t ORDER BY " + sort)
	}
	if err := checkLength(sort); err == nil {
		db.Query("SELECT * FROM t ORDER BY " + sort) // want sql-injection
	}
	if oneOf(sort, "id", "name") {
		db.Query("SELECT * FROM t ORDER BY " + sort)
	}
	switch sort {
	case "id", "name":
		db.Query("SELECT * FROM t ORDER BY " + sort)
	default:
		db.Query("SELECT * FROM t ORDER BY " + sort) // want sql-injection
	}
	direction := strings.ToUpper(r.FormValue("direction"))
	if direction != "ASC" && direction != "DESC" {
		direction = "ASC"
	}
	db.Query("SELECT * FROM t ORDER BY id " + direction)
}

func jump(w http.ResponseWriter, r *http.Request) {
	host := r.FormValue("host")
	if check(host) != nil {
		goto refuse
	}
	exec.Command("sh", "-c", "ping "+host)
	return
refuse:
	exec.Command("sh", "-c", "logger "+host) // want command-injection
}
