package main

import (
	"html/template"
	"net/http"

	"github.com/gin-gonic/gin"
)

type result struct {
	Term, Title string
	Tags        []string
}

var page = template.Must(template.ParseFiles("templates/search.html"))

func search(w http.ResponseWriter, r *http.Request) {
	page.Execute(w, result{Term: r.FormValue("q"), Title: "Results", Tags: r.URL.Query()["tag"]})
}

func greet(c *gin.Context) {
	c.HTML(200, "greeting", gin.H{"name": c.Query("name")})
}

func main() {
	http.HandleFunc("/search", search)
	gin.Default().GET("/greet", greet)
}
