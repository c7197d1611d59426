library: sql
language: go
imports:
  sql: [database/sql]
  sqlx: [github.com/jmoiron/sqlx]
  pgx: [github.com/jackc/pgx]
  pgxpool: [github.com/jackc/pgx/pgxpool]
  pq: [github.com/lib/pq]
types:
  sql.DB: ["sql.{Open,OpenDB,Tx,Conn}", "sql.DB.{Begin,BeginTx,Conn}", sqlx.DB]
  sqlx.DB: ["sqlx.{Tx,Conn,Ext,ExtContext,Queryer,QueryerContext,Execer,ExecerContext,NewDb}", "sqlx.{Must,}{Open,Connect}{,Context}", "sqlx.DB.{Beginx,BeginTxx,MustBegin,MustBeginTx,Connx,Unsafe,DB}"]
  pgx.Conn: ["pgx.{Tx,Connect,ConnectConfig}", "pgxpool.{Pool,Conn,Tx,New,NewWithConfig,Connect,ConnectConfig}", "pgx.Conn.{Begin,BeginTx,Acquire,Conn}"]
scalars: ["sql.Null{Int16,Int32,Int64,Float64,Bool,Time}"]
sinks:
  - call: ["sql.DB.{Query,QueryRow,Exec,Prepare}", "sqlx.DB.{Queryx,QueryRowx,MustExec,Preparex,PrepareNamed,NamedExec,NamedQuery}", pgx.Batch.Queue]
    at: arg0
    rule: sql-injection
  - call:
      - "sql.DB.{Query,QueryRow,Exec,Prepare}Context"
      - "sqlx.DB.{Get,Select,{Queryx,QueryRowx,MustExec,Preparex,PrepareNamed,NamedExec,NamedQuery}Context}"
      - "sqlx.{MustExec,NamedExec,NamedQuery,Preparex}"
      - "pgx.Conn.{Query,QueryRow,Exec}"
    at: arg1
    rule: sql-injection
  - {call: ["sqlx.DB.{Get,Select}Context", "sqlx.{Get,Select,{MustExec,NamedExec,NamedQuery}Context}", pgx.Conn.Prepare], at: arg2, rule: sql-injection}
  - {call: "sqlx.{Get,Select}Context", at: arg3, rule: sql-injection}
  - {call: ["sql.Open", "sqlx.{Must,}{Open,Connect}"], at: arg1, rule: path-traversal, when: {at: arg0, is: [sqlite, sqlite3]}}
flows:
  - {call: ["sqlx.{In,Named}", "sqlx.DB.{Rebind,BindNamed}"], from: arg0, as: same}
  - {call: sqlx.Rebind, from: arg1, as: same}
sanitizers:
  - {call: ["pq.Quote{Identifier,Literal}", pgx.Identifier.Sanitize], clears: sql-injection}
