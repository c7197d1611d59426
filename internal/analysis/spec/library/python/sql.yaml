library: sql
language: python
types:
  dbapi.Connection:
    - "{sqlite3,sqlite3.dbapi2,aiosqlite,psycopg,psycopg2,pymysql,MySQLdb,mysql.connector,mariadb,aiomysql,aiopg,pyodbc,pymssql,cx_Oracle,oracledb,duckdb,pg8000,snowflake.connector,trino.dbapi}.{connect,Connection}"
    - "psycopg.{Async,}Connection.connect"
    - "psycopg_pool.{Async,}ConnectionPool.connection"
  dbapi.Cursor: ["{*,dbapi.Connection}.cursor", dbapi.Connection, dbapi.Cursor.execute, "{sqlite3,psycopg}.Cursor"]
  asyncpg.Connection: ["asyncpg.{connect,create_pool,Pool}", asyncpg.Connection.acquire]
  psycopg.sql: [psycopg2.sql]
neutral: ["dbapi.Cursor.{fetch*,mogrify}", "psycopg.sql.{Identifier,Literal,Placeholder}", "psycopg.sql.SQL.{format,join}"]
sinks:
  - {call: "dbapi.Cursor.{execute,executemany,executescript,copy_expert,callproc}", at: &query [arg0, "kw:sql", "kw:query", "kw:operation"], rule: sql-injection}
  - {call: "{asyncpg.Connection.{execute,executemany,fetch,fetchrow,fetchval,prepare},databases.Database.{execute*,fetch_*,iterate}}", at: *query, rule: sql-injection}
  - {call: "{psycopg.sql.SQL,psycopg2.extensions.AsIs,peewee.SQL,duckdb.{sql,query,execute},pandas.read_sql{,_query},*.execute_sql}", at: *query, rule: sql-injection}
  - {call: "psycopg2.extras.execute_{values,batch}", at: arg1, rule: sql-injection}
  - call: "*.{execute*,exec,query*,raw*,sql,fetch*,select*,run_query,run_sql,command}"
    at: *query
    rule: sql-injection
    when: {at: *query, matches: '(?is)^[\s(]*(select\s.*\bfrom\b|insert\s.*\binto\b|update\s.*\bset\b|delete\s+from\b|with\s.*\bselect\b|(create|drop|alter|truncate)\s+(table|database|schema|user|index|view)\b|show\s+(create|tables|columns|full)\b)'}
  - {call: "{neo4j.GraphDatabase.driver.{execute_query,session.run},cassandra.cluster.Cluster.connect.execute}", at: *query, rule: nosql-injection}
  - {call: ["{clickhouse_connect.get_client,clickhouse_driver.Client,google.cloud.bigquery.Client}.{query,query_df,command,execute}", "pyspark.sql.SparkSession{,.builder.getOrCreate,.builder.appName.getOrCreate}.sql", "tortoise.{Tortoise.get_connection,connections.get}.execute_{query*,script}"], at: *query, rule: sql-injection}
  - {call: "*.run", at: *query, rule: nosql-injection, when: {at: *query, matches: '(?i)^\s*(match|merge|create)\s*\('}}
sanitizers:
  - {call: "{pymysql.{,converters.}escape_string,MySQLdb.escape_string,*.escape_string}", from: arg0, escapes: quotes}
  - {call: "{dbapi.Connection.{escape,literal},psycopg2.extensions.{quote_ident,adapt},*.quote_identifier}", from: arg0, clears: sql-injection}
