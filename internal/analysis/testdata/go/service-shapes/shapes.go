package shop

import (
	"archive/tar"
	"bytes"
	"database/sql"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httputil"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/gin-gonic/gin"
	"github.com/labstack/echo/v4"
	"gorm.io/gorm"
	"gorm.io/gorm/clause"
)

type search struct {
	Name  string `json:"name"`
	Order string `json:"order" binding:"oneof=name price"`
	Sort  string
	Page  int
}

func decode[T any](r *http.Request) (T, error) {
	var v T
	err := json.NewDecoder(r.Body).Decode(&v)
	return v, err
}

type server struct {
	db  *sql.DB
	orm *gorm.DB
}

func (s *server) generic(w http.ResponseWriter, r *http.Request) {
	q, _ := decode[search](r)
	s.db.Query(fmt.Sprintf("select * from item offset %d", q.Page))
	s.db.Query("select * from item where name = '" + q.Name + "'") // want sql-injection
}

func sorted(by string) func(*gorm.DB) *gorm.DB {
	return func(db *gorm.DB) *gorm.DB { return db.Order(by) } // want sql-injection
}

func (s *server) list(c *gin.Context) {
	var q search
	c.ShouldBindQuery(&q)
	s.orm.Order(q.Order).Scopes(sorted(q.Sort)).Find(nil)
	s.orm.Order(clause.OrderByColumn{Column: clause.Column{Name: q.Sort}}).Find(nil)
	s.orm.Order(clause.OrderByColumn{Column: clause.Column{Name: q.Sort, Raw: true}}).Find(nil) // want sql-injection
	s.orm.Where(q.Sort+" = ?", q.Name).Find(nil)                                                // want sql-injection
	s.orm.First(&q, c.Param("id"))                                                              // want sql-injection
	s.orm.Where(c.Query("filter")).Find(nil)                                                    // want sql-injection
}

func proxy(w http.ResponseWriter, r *http.Request) {
	host := r.URL.Query().Get("host")
	p := &httputil.ReverseProxy{Director: func(out *http.Request) {
		out.URL.Host = host // want ssrf
	}}
	p.ServeHTTP(w, r)
	u := url.URL{Scheme: "http", Host: host}
	http.Get(u.String())                                  // want ssrf
	(&net.Dialer{}).DialContext(r.Context(), "tcp", host) // want ssrf
	cmd := exec.Command("sh")
	cmd.Args = append(cmd.Args, "-c", host) // want command-injection
	cmd.Run()
	shell := exec.Command("bash")
	shell.Stdin = strings.NewReader("ping " + host) // want command-injection
	filter := exec.Command("sort")
	filter.Stdin = strings.NewReader(host)
}

func page(w http.ResponseWriter, r *http.Request) {
	var b bytes.Buffer
	fmt.Fprintf(&b, "<h1>%s</h1>", r.FormValue("title"))
	b.WriteTo(w) // want xss
}

func copied(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", "text/html")
	io.Copy(w, strings.NewReader("<p>"+r.FormValue("text"))) // want xss
}

func untar(r io.Reader, dir string) {
	tr := tar.NewReader(r)
	for {
		h, err := tr.Next()
		if err != nil {
			return
		}
		os.WriteFile(filepath.Join(dir, h.FileInfo().Name()), nil, 0o600)
		os.WriteFile(filepath.Join(dir, h.Name), nil, 0o600) // want zip-slip
	}
}

type appContext struct{ echo.Context }

func custom(c echo.Context) error {
	app := c.(*appContext)
	var name string
	echo.QueryParamsBinder(c).String("name", &name).BindError()
	os.Remove(name)                    // want path-traversal
	return app.File(app.Param("file")) // want path-traversal
}
