library: datastores
language: go
imports:
  gocql: [github.com/gocql/gocql, github.com/apache/cassandra-gocql-driver]
  clickhouse: [github.com/ClickHouse/clickhouse-go, github.com/ClickHouse/clickhouse-go/lib/driver]
  neo4j: [github.com/neo4j/neo4j-go-driver/neo4j]
  bigquery: [cloud.google.com/go/bigquery]
  spanner: [cloud.google.com/go/spanner]
  zerosql: [github.com/zeromicro/go-zero/core/stores/sqlx]
  qm: [github.com/volatiletech/sqlboiler/queries/qm, github.com/aarondl/sqlboiler/queries/qm]
  redis: [github.com/redis/go-redis, github.com/go-redis/redis]
types:
  clickhouse.Conn: [clickhouse.Open]
  neo4j.SessionWithContext: ["neo4j.{Managed,Explicit}Transaction", "neo4j.{,New}DriverWithContext.NewSession"]
  zerosql.SqlConn: ["zerosql.{Session,NewMysql,NewSqlConn}"]
  redis.Client: ["redis.{NewClient,ClusterClient,UniversalClient,Cmdable}"]
sinks:
  - call: [gocql.Session.Query, "bigquery.{,New}Client.Query", spanner.NewStatement, zerosql.SqlConn.Exec, "qm.{SQL,Where,And,Or,Having,OrderBy,GroupBy,From,*Join}"]
    at: arg0
    rule: sql-injection
  - call: ["clickhouse.Conn.{Query,QueryRow,Exec,PrepareBatch}", neo4j.SessionWithContext.Run, "zerosql.SqlConn.{ExecCtx,QueryRow{,s}{,Partial}}"]
    at: arg1
    rule: sql-injection
  - {call: [clickhouse.Conn.Select, neo4j.ExecuteQuery, "zerosql.SqlConn.QueryRow{,s}{,Partial}Ctx"], at: arg2, rule: sql-injection}
  - {set: spanner.Statement.SQL, rule: sql-injection}
  - {call: redis.Client.Eval, at: arg1, rule: code-injection, unless: {at: arg1.0}} # before version 8, the keys are here
  - {call: redis.NewScript, at: arg0, rule: code-injection}
