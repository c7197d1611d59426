library: sql
language: ruby
types:
  PG.Connection: ["PG.{connect,Connection.open}"]
  SQLite3.Database: [SQLite3.Database.open]
  Sequel.Database: ["Sequel.{connect,sqlite,postgres,mysql2}"]
sinks:
  - call: "{PG.Connection.{exec,exec_params,query,async_exec,send_query},Mysql2.Client.{query,prepare},Trilogy.query,TinyTds.Client.execute,SQLite3.Database.{execute*,query,prepare,get_first_*},Sequel.{lit,Database.{run,execute,fetch,<<}}}"
    at: arg0
    rule: sql-injection
  - {call: PG.Connection.prepare, at: arg1, rule: sql-injection}
  - call: "*.{execute,exec,exec_params,query,prepare,run,with_sql,get_first_row,get_first_value}"
    at: arg0
    rule: sql-injection
    when: {at: arg0, matches: '(?is)^\s*(select\s.*\bfrom|insert\s+into|update\s.*\bset|delete\s+from|drop\s+table|with\s.*\bas)\b'}
  - {call: "*.for_js", at: arg0, rule: nosql-injection}
  - {call: ["DB.{[],fetch,run,execute}"], at: arg0, rule: sql-injection}
  - {call: Redis.eval, at: arg0, rule: code-injection}
sanitizers:
  - {call: "{PG.Connection.{escape_literal,escape_identifier,quote_ident},Sequel.Database.literal}", from: arg0, clears: sql-injection}
  - {call: "{PG.Connection.{escape,escape_string},Mysql2.Client.escape,SQLite3.Database.quote}", from: arg0, escapes: quotes}
