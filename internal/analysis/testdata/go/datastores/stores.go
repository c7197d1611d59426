package shop

import (
	"net/http"
	"os"

	"cloud.google.com/go/bigquery"
	"cloud.google.com/go/spanner"
	"github.com/ClickHouse/clickhouse-go/v2/lib/driver"
	"github.com/aymerick/raymond"
	"github.com/bitfield/script"
	"github.com/go-cmd/cmd"
	"github.com/go-rod/rod"
	"github.com/gocql/gocql"
	"github.com/gogf/gf/v2/frame/g"
	"github.com/gogf/gf/v2/os/gfile"
	"github.com/gogf/gf/v2/os/gproc"
	getter "github.com/hashicorp/go-getter"
	"github.com/neo4j/neo4j-go-driver/v5/neo4j"
	"github.com/pkg/sftp"
	"github.com/redis/go-redis/v9"
	"github.com/volatiletech/sqlboiler/v4/queries/qm"
	"github.com/zeromicro/go-zero/core/stores/sqlx"
)

type stores struct {
	cassandra *gocql.Session
	house     driver.Conn
	graph     neo4j.SessionWithContext
	big       *bigquery.Client
	zero      sqlx.SqlConn
	cache     *redis.Client
	files     *sftp.Client
}

func (s *stores) query(w http.ResponseWriter, r *http.Request) {
	ctx, name := r.Context(), r.FormValue("name")
	where := "name = '" + name + "'"
	s.cassandra.Query(table() + where) // want sql-injection
	s.cassandra.Query("select * from item where name = ?", name)
	s.house.Query(ctx, table()+where)                 // want sql-injection
	s.graph.Run(ctx, "match (n) where n."+where, nil) // want sql-injection
	s.big.Query(table() + where)                      // want sql-injection
	_ = spanner.Statement{SQL: table() + where}       // want sql-injection
	s.zero.QueryRowsCtx(ctx, nil, table()+where)      // want sql-injection
	qm.OrderBy(name)                                  // want sql-injection
	qm.Where("name = ?", name)
	g.DB().Model("item").Ctx(ctx).Where(where).All() // want sql-injection
	g.Model("item").Where("name", name).All()
	s.cache.Eval(ctx, "return redis.call('get', '"+name+"')", nil) // want code-injection
	s.cache.Eval(ctx, "return redis.call('get', KEYS[1])", []string{name})
	s.files.Open("/data/" + name)          // want path-traversal
	gfile.GetContents("/data/" + name)     // want path-traversal
	gproc.ShellExec(ctx, "ping "+name)     // want command-injection
	script.Exec("ping " + name)            // want command-injection
	cmd.NewCmd("sh", "-c", name)           // want command-injection
	getter.Get("/tmp/module", name)        // want ssrf
	rod.New().MustConnect().MustPage(name) // want ssrf
	raymond.Render(name, nil)              // want template-injection
}

func table() string { return os.Getenv("SELECT") }
