package main

import (
	"github.com/microcosm-cc/bluemonday"
	"html/template"
	"net/http"
	text "text/template"
)

var page = template.Must(template.New("page").Parse(`<p>{{.}}</p>`))
var raw = text.Must(text.New("page").Parse(`<p>{{.Name}}</p>`))

func show(w http.ResponseWriter, r *http.Request) {
	name := r.FormValue("name")
	page.Execute(w, name)
	page.Execute(w, template.HTML(name)) // want xss
	page.Execute(w, template.HTML(bluemonday.UGCPolicy().Sanitize(name)))
	page.Execute(w, template.HTML("<b>"+template.HTMLEscapeString(name)+"</b>"))
	raw.Execute(w, map[string]string{"Name": name})       // want xss
	template.New("greeting").Parse("<p>" + name + "</p>") // want template-injection
}
