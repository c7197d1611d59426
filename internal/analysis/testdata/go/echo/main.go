package main

import (
	"github.com/labstack/echo/v4"
	"net/http"
	"os"
)

func main() {
	e := echo.New()
	admin := e.Group("/admin", auth)
	admin.DELETE("/files/:name", remove, audit)
	e.GET("/hello", func(c echo.Context) error { // route GET /hello
		c.String(http.StatusOK, c.QueryParam("name"))
		return c.HTML(http.StatusOK, "<b>"+c.QueryParam("name")+"</b>") // want xss
	})
}

func auth(next echo.HandlerFunc) echo.HandlerFunc  { return next }
func audit(next echo.HandlerFunc) echo.HandlerFunc { return next }

type Removal struct{ Path string }

func remove(c echo.Context) error { // route DELETE /admin/files/:name auth,audit
	removal := new(Removal)
	if err := c.Bind(removal); err != nil {
		return echo.NewHTTPError(http.StatusBadRequest)
	}
	os.Remove(removal.Path)                                            // want path-traversal
	return c.Redirect(http.StatusFound, c.Request().FormValue("next")) // want open-redirect
}
