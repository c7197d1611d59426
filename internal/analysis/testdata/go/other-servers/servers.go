package shop

import (
	"context"
	"os"

	"github.com/bodgit/sevenzip"
	"github.com/cloudwego/hertz/pkg/app"
	"github.com/cloudwego/hertz/pkg/app/server"
	"github.com/kataras/iris/v12"
	"github.com/mholt/archives"
	"github.com/pocketbase/pocketbase/core"
)

func routes() {
	h := server.Default()
	h.Group("/v1").GET("/files", func(ctx context.Context, c *app.RequestContext) { // route GET /v1/files
		c.File(c.Query("name")) // want path-traversal
	})
	site := iris.New()
	site.Party("/v2").Get("/files", func(c iris.Context) { // route GET /v2/files
		c.ServeFile(c.URLParam("name")) // want path-traversal
	})
}

func pocket(e *core.RequestEvent) error {
	return e.Redirect(302, e.Request.URL.Query().Get("next")) // want open-redirect
}

func extract(ctx context.Context, f archives.FileInfo) error {
	r, _ := sevenzip.OpenReader("a.7z")
	for _, entry := range r.File {
		os.Create("/out/" + entry.Name) // want zip-slip
	}
	return os.WriteFile("/out/"+f.NameInArchive, nil, 0o600) // want zip-slip
}
