package main

import (
	"database/sql"
	"net/http"
	"net/netip"
	"os/exec"
	"strings"

	"github.com/gin-gonic/gin"
	"github.com/gofiber/fiber/v3"
	"github.com/gofiber/fiber/v3/middleware/proxy"
	"github.com/labstack/echo/v4"
	"gorm.io/gorm"
)

type Note struct{ Title string }

var (
	db  *sql.DB
	orm *gorm.DB
)

func visit(c echo.Context) error { // route GET /visit
	db.Exec("insert into visits values ('" + c.RealIP() + "')") // want sql-injection
	var headers Note
	(&echo.DefaultBinder{}).BindHeaders(c, &headers)
	db.Exec("delete from " + headers.Title)                                 // want sql-injection
	return c.Stream(200, "text/html", strings.NewReader(c.QueryParam("q"))) // want xss
}

func notes(c *gin.Context) { // route GET /notes
	gorm.G[Note](orm).Where("title = ?", c.Query("a")).Find(c)
	gorm.G[Note](orm).Limit(1).Where("title = " + c.Query("b")).Find(c) // want sql-injection
	gorm.G[Note](orm).Exec(c, "delete from "+c.Query("c"))              // want sql-injection
}

func forward(c fiber.Ctx) error {
	return proxy.Do(c, fiber.Query[string](c, "url")) // want ssrf
}

func ping(w http.ResponseWriter, r *http.Request) {
	address := r.FormValue("address")
	if _, err := netip.ParseAddr(address); err != nil {
		return
	}
	exec.Command("sh", "-c", "ping "+address).Run() // want command-injection
}

func main() {
	echo.New().Match([]string{"GET"}, "/visit", visit)
	gin.New().Match([]string{"GET"}, "/notes", notes)
	fiber.New().Get("/forward", forward)
	http.HandleFunc("/ping", ping)
}
