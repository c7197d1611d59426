library: sql
language: javascript
imports:
  mysql: [mysql, mysql2, mysql2/promise, mariadb, promise-mysql, sqlstring]
  pg: [pg, "@neondatabase/serverless", "@vercel/postgres"]
  pg.Pool: [pg-pool]
  sqlite: [sqlite3, sqlite, "bun:sqlite", "@libsql/client"]
  sqlite.Database: [better-sqlite3]
  clickhouse: ["@clickhouse/client"]
  bigquery: ["@google-cloud/bigquery"]
  supabase: ["@supabase/supabase-js", "@supabase/ssr"]
types:
  mysql.Connection: [mysql, "mysql.{createConnection,createPool,createPoolCluster,Pool,PoolConnection}", "mysql.Connection.{getConnection,promise}"]
  pg.Client: ["pg.{Pool,PoolClient,ClientBase,createPool,createClient}", pg.Client.connect]
  pgp.Database: [pg-promise.call, pg-promise.IDatabase]
  sqlite: [sqlite.verbose]
  sqlite.Database: ["sqlite.{open,DatabaseSync,createClient}", sqlite.cached.Database, "duckdb.Database{,.connect}"]
  sqlite.Statement: [sqlite.Database.prepare]
  mssql.Request: [mssql, "mssql.{connect,ConnectionPool,Transaction}", "mssql.Request.{request,input,output,connect}"]
  oracledb.Connection: [oracledb.getConnection, oracledb.createPool.getConnection]
  supabase.Query: ["supabase.{createClient,createServerClient,SupabaseClient}.from", "supabase.Query.{select,update,delete,eq,neq,in,is,ilike,or,order,limit,range}"]
neutral: ["supabase.Query.{eq,neq,in,is,ilike}", "sqlite.Statement.*", "mssql.Request.{input,output}"]
sinks:
  - {call: "mysql.Connection.{query,execute,prepare,batch}", at: [arg0, arg0.sql], rule: sql-injection}
  - {call: mysql.raw, at: arg0, rule: sql-injection}
  - {call: pg.Client.query, at: [arg0, arg0.text], rule: sql-injection}
  - call:
      - "pgp.Database.{query,none,one,oneOrNone,many,manyOrNone,any,result,multi}"
      - "sqlite.Database.{run,get,all,each,exec,prepare,query,execute}"
      - "mssql.Request.{query,batch}"
      - "oracledb.Connection.{execute,executeMany,queryStream}"
      - "{postgres,postgres.Sql}.unsafe"
      - "cassandra-driver.Client.{execute,eachRow,stream}"
      - "neo4j-driver.driver.{executeQuery,session.run}"
      - tedious.Request
    at: arg0
    rule: sql-injection
  - {call: "clickhouse.createClient.{query,exec,command}", at: arg0.query, rule: sql-injection}
  - call: "*.{query*,execute*,exec,run,runAsync,all,allAsync,get,each,prepare,raw,rawQuery,unsafe,any,one,many,none,oneOrNone,manyOrNone}"
    at: &text [arg0, arg0.sql, arg0.text]
    rule: sql-injection
    when: {at: *text, matches: '(?is)^[\s(]*(select\s.+\sfrom\s|insert\s+(or\s+\w+\s+|ignore\s+)?into\s|update\s.+\sset\s|delete\s+from\s|replace\s+into\s|with\s.+\sas\s*\(|(create|drop|alter|truncate)\s+(table|database|schema|index|view|user)\s)'}
  - {call: ["mysql.create{Connection,Pool}", "pg.{Pool,Client}"], rule: tls-verification-off, confidence: low, when: {at: arg0.ssl.rejectUnauthorized, is: false}}
  - {call: "bigquery.BigQuery.{query,createQueryJob,createQueryStream}", at: [arg0, arg0.query], rule: sql-injection}
  # Input here adds conditions to the filter, but runs no statement of its own.
  - {call: supabase.Query.or, at: arg0, rule: sql-injection, severity: medium}
  - {call: "*.run", at: arg0, rule: sql-injection, when: {at: arg0, matches: '(?i)^\s*(match|merge|create)\s*\('}}
flows:
  - {call: "mysql.Connection.format", from: arg0, as: same}
  - {call: [pg-format, pg-escape], from: arg0, as: text}
  - {call: [pg-format, pg-escape], from: arg1.., as: text, when: &verbatim {at: arg0, matches: '%(\d+\$)?s'}}
sanitizers:
  - {call: ["mysql.Connection.{escape,escapeId}", "{pg,pg.Client}.escape{Literal,Identifier}", "*.{escapeId,escapeLiteral,escapeIdentifier,quoteIdentifier}", "{pg-format,pg-escape}.{ident,literal}"], from: args, clears: sql-injection}
  - {call: [pg-format, pg-escape], from: arg1.., unless: *verbatim, clears: sql-injection}
entries:
  - {call: mysql.Connection.getConnection, handlers: last, params: [_, mysql.Connection], role: callback}
  - {call: pg.Client.connect, handlers: last, params: [_, pg.Client], role: callback}
  - {call: "pgp.Database.{tx,task}", handlers: last, params: pgp.Database, role: callback}
