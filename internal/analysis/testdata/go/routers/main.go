package main

import (
	"github.com/emicklei/go-restful/v3"
	"github.com/julienschmidt/httprouter"
	"github.com/kataras/iris/v12"
	"gopkg.in/macaron.v1"
	"net/http"
	"os"
)

func main() {
	router := httprouter.New()
	router.GET("/files/*name", file)
}

func file(w http.ResponseWriter, r *http.Request, params httprouter.Params) { // route GET /files/*name
	os.Open("/srv" + params.ByName("name")) // want path-traversal
}

func leave(ctx *macaron.Context) {
	ctx.Redirect(ctx.Query("next")) // want open-redirect
	ctx.Redirect("/home?from=" + ctx.Query("next"))
}

func greet(ctx iris.Context) {
	ctx.HTML("<b>" + ctx.URLParam("name") + "</b>") // want xss
}

func logs(request *restful.Request, response *restful.Response) {
	os.Open(request.QueryParameter("file")) // want path-traversal
}
