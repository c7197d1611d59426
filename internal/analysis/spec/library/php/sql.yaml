library: sql
language: php
types:
  mysqli: [mysqli_connect, mysqli_init]
  mysqli_stmt: [mysqli.stmt_init]
  PDO: ['Pdo\{Mysql,Pgsql,Sqlite}', "*.getPdo"]
neutral: ["{PDO,mysqli,SQLite3}.{lastInsertId,lastInsertRowID,select_db}", "{mysqli,mysql,pg}_{fetch_*,stmt_*,num_rows,select_db,connect,execute}"]
sinks:
  - {call: "{PDO.{query,exec,prepare},mysqli.{query,real_query,multi_query,prepare,execute_query},mysqli_stmt.prepare,SQLite3.{query,querySingle,exec,prepare}}", at: [arg0, kw:$query], rule: sql-injection}
  - {call: "mysql_{query,unbuffered_query}", at: arg0, rule: sql-injection}
  - {call: "{mysqli_{query,real_query,multi_query,prepare,execute_query,stmt_prepare},mysql_db_query,sqlsrv_{query,prepare},oci_parse,odbc_{exec,prepare},db2_{exec,prepare}}", at: [arg1, kw:$query], rule: sql-injection}
  - {call: "{pg_{query,send_query,prepare},mssql_query,sqlite_{query,exec}}", at: last, rule: sql-injection}
  - {call: pg_query_params, at: arg1, rule: sql-injection, when: {at: arg2}}
  - {call: pg_query_params, at: arg0, rule: sql-injection, unless: {at: arg2}}
  - call: "*.{query,exec,execute,executeS,prepare,multi_query,querySingle,rawQuery,sql_query*,fetch{,All,One,Row,Col,Assoc},get{All,Value,One,Row,Col,_row},createCommand,setQuery}"
    at: arg0
    rule: sql-injection
    when: {at: arg0, matches: '(?is)^[\s(]*(select\s.*(\bfrom\b|\x00)|(insert|replace)\s+(ignore\s+)?into\s|update\s.*\bset\s|delete\s+from\s|(drop|alter|create|truncate)\s+(table|database)\s|call\s)'}
sanitizers:
  - {call: "{mysqli_{real_,}escape_string,pg_escape_string}", from: last, escapes: quotes}
  - {call: "{mysql_{real_,}escape_string,sqlite_escape_string,{mysqli,*}.{real_,}escape_string,{SQLite3,*}.escapeString,*.{sql_escape,escape_str}}", from: arg0, escapes: quotes}
  - {call: "{PDO.quote,*.{quote,qstr,quoteIdentifier,quoteName},pg_escape_{literal,identifier}}", from: args, clears: sql-injection}
