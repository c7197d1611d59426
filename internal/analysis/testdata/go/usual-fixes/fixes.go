package shop

import (
	"database/sql"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/gin-gonic/gin"
	"github.com/go-playground/validator/v10"
)

type order string

func (o order) valid() bool { return o == "asc" || o == "desc" }

type options struct{ sort string }
type option func(*options)

func withSort(s string) option { return func(o *options) { o.sort = s } }

type store struct{ db *sql.DB }

func (s *store) list(opts ...option) {
	var o options
	for _, opt := range opts {
		opt(&o)
	}
	s.db.Query("select * from item order by " + o.sort) // want sql-injection
}

func (s *store) handle(w http.ResponseWriter, r *http.Request) {
	s.list(withSort(r.FormValue("sort")))
	if way := order(r.FormValue("way")); way.valid() {
		s.db.Query(fmt.Sprintf("select * from item order by id %s", way))
	}
	ids := r.Form["id"]
	s.db.Query("select * from item where id in (?" + strings.Repeat(",?", len(ids)-1) + ")")
	s.db.Query(fmt.Sprintf("select * from item where name = '%s'", strings.ReplaceAll(r.FormValue("n"), "'", "''")))
	s.db.Query(fmt.Sprintf("select * from item where hash = '%x'", r.FormValue("n")))
	for key := range r.URL.Query() {
		s.db.Query("select * from item where " + key + " = ?") // want sql-injection
	}
	if column := r.FormValue("c"); validator.New().Var(column, "required,alphanum") == nil {
		s.db.Query("select * from item order by " + column)
	}
	exec.Command("sh", "-c", "echo "+strconv.Quote(r.FormValue("q"))).Run() // want command-injection
}

func files(c *gin.Context) {
	if name := c.Query("a"); name == filepath.Base(name) {
		os.Remove(filepath.Join("/srv", name))
	}
	_, base := filepath.Split(c.Query("b"))
	os.Remove(filepath.Join("/srv", base))
	parts := strings.Split(c.Query("c"), "/")
	os.Remove(filepath.Join("/srv", parts[len(parts)-1]))
	os.Remove(filepath.Join("/srv", filepath.Clean(c.Query("e")))) // want path-traversal
	form, _ := c.MultipartForm()
	for _, f := range form.File["files"] {
		c.SaveUploadedFile(f, filepath.Join("/srv", f.Filename))
	}
}

func next(c *gin.Context) {
	u, err := url.Parse(c.Query("next"))
	if err != nil || u.Host != c.Request.Host {
		return
	}
	c.Redirect(302, u.String())
}

func build(c *gin.Context) {
	u, _ := url.Parse("https://api.example.com")
	u.Path = c.Query("path")
	http.Get(u.String())
	v, _ := url.Parse("https://api.example.com")
	v.Host = c.Query("host")
	http.Get(v.String()) // want ssrf
	c.Data(200, gin.MIMEHTML, []byte(c.Query("q"))) // want xss
}
