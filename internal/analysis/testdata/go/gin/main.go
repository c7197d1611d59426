package main

import (
	"database/sql"
	"fmt"
	"github.com/gin-gonic/gin"
	"net/http"
	"path/filepath"
)

var db *sql.DB

type Search struct {
	Term  string `form:"term"`
	Limit int    `form:"limit"`
	Sort  string `form:"sort" binding:"omitempty,oneof=name price"`
	Group string `form:"group" binding:"required,max=64"`
}

func main() {
	router := gin.Default()
	router.GET("/page", page)
	api := router.Group("/api", auth)
	api.Use(limit)
	api.POST("/search", search)
	mount(api.Group("/files"))
}

func mount(group *gin.RouterGroup) { group.GET("/:name", download) }

func auth(c *gin.Context)  { c.Next() }
func limit(c *gin.Context) { c.Next() }

func search(c *gin.Context) { // route POST /api/search auth,limit
	var form Search
	if err := c.ShouldBindJSON(&form); err != nil {
		c.JSON(http.StatusBadRequest, gin.H{"error": err.Error()})
		return
	}
	db.Query("SELECT * FROM items WHERE name = '" + form.Term + "'") // want sql-injection
	db.Query(fmt.Sprintf("SELECT * FROM items LIMIT %v", form.Limit))
	db.Query("SELECT * FROM items ORDER BY " + form.Sort)
	db.Query("SELECT * FROM items GROUP BY " + form.Group) // want sql-injection
}

func download(c *gin.Context) { // route GET /api/files/:name auth,limit
	c.File(filepath.Join("/srv", c.Query("path"))) // want path-traversal
	c.File(filepath.Join("/srv", filepath.Base(c.Query("path"))))
	c.Redirect(http.StatusFound, c.DefaultQuery("next", "/")) // want open-redirect
}

func page(c *gin.Context) { // route GET /page
	c.String(http.StatusOK, "Hello %s", c.Query("name"))
	c.Data(http.StatusOK, "text/html", []byte(c.Query("name"))) // want xss
	c.Data(http.StatusOK, "application/json", []byte(c.Query("name")))
	c.Writer.WriteString(c.Request.FormValue("name")) // want xss
}

func export(c *gin.Context) {
	c.Header("Content-Type", "text/csv")
	c.Writer.WriteString(c.Query("name"))
}
