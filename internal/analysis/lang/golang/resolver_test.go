package golang

import (
	"testing"

	"github.com/sluice/sluice/internal/analysis/lang"
)

func TestResolver(t *testing.T) {
	resolve := newResolver(
		[]string{"api/main.go", "api/store/db.go", "demo/store/db.go", "forks/log/log.go", "old/http/h.go", "old/main.go", "old/models/m.go", "tools/t.go"},
		map[string][]byte{
			"api/go.mod":   []byte("module example.com/app/v2\r\n\r\nreplace github.com/x/log => ../forks/log\r\n"),
			"demo/go.mod":  []byte("module example.com/app/v2\n"),
			"tools/go.mod": []byte("module example.com/tools\nunknown directive\n"),
		})
	for _, c := range []struct {
		from, module string
		want         lang.Target
	}{
		{"api/main.go", "example.com/app/v2/store", lang.Target{Package: "api/store", Library: "example.com/app/store"}},
		{"demo/main.go", "example.com/app/v2/store", lang.Target{Package: "demo/store", Library: "example.com/app/store"}},
		{"api/store/db.go", "example.com/app/v2", lang.Target{Package: "api", Library: "example.com/app"}},
		{"api/main.go", "github.com/x/log", lang.Target{Package: "forks/log", Library: "github.com/x/log"}},
		{"api/main.go", "example.com/tools", lang.Target{Package: "tools", Library: "example.com/tools"}},
		{"api/main.go", "github.com/other/store", lang.Target{Library: "github.com/other/store"}},
		{"api/main.go", "github.com/jackc/pgx/v5/pgxpool", lang.Target{Library: "github.com/jackc/pgx/pgxpool"}},
		{"api/main.go", "gopkg.in/mgo.v2/bson", lang.Target{Library: "gopkg.in/mgo/bson"}},
		{"old/main.go", "shop/models", lang.Target{Package: "old/models", Library: "shop/models"}},
		{"old/main.go", "./models", lang.Target{Package: "old/models", Library: "./models"}},
		{"old/main.go", "net/http", lang.Target{Library: "net/http"}},
	} {
		if got := resolve(c.from, c.module); got != c.want {
			t.Errorf("%s imports %s: got %+v, want %+v", c.from, c.module, got, c.want)
		}
	}
}
