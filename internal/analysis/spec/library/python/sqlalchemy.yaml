library: sqlalchemy
language: python
types:
  sqlalchemy: ["sqlalchemy.{sql,sql.expression,future}", sqlmodel, flask_sqlalchemy.SQLAlchemy]
  sqlalchemy.Connection:
    - "sqlalchemy.{create_engine,Engine,engine.{Engine,Connection},Session,session,engine}"
    - "sqlalchemy.orm.{Session,session.Session,scoped_session,sessionmaker.call}"
    - "sqlalchemy.ext.asyncio.{create_async_engine,AsyncSession,AsyncConnection,async_sessionmaker.call}"
    - "sqlalchemy.Connection.{connect,begin,connection,execution_options,call}"
  sqlalchemy.Select: ["sqlalchemy.{select,insert,update,delete,Select.*,Connection.query,text,orm.Query}"]
injected: ["sqlalchemy.orm.Session", "sqlalchemy.ext.asyncio.AsyncSession", sqlmodel.Session]
neutral:
  - "sqlalchemy.{select,insert,update,delete,and_,or_,not_,desc,asc,cast,case,literal,bindparam,column,func.*,Select.*}"
  - "sqlalchemy.Connection.{query,get,add,add_all,merge,refresh,delete}"
  - "*.{like,ilike,in_,not_in,notin_,between}"
sinks:
  - {call: "sqlalchemy.{text,literal_column,DDL,Connection.exec_driver_sql}", at: [arg0, "kw:text", "kw:statement"], rule: sql-injection}
  - {call: "sqlalchemy.Connection.{execute,scalar,scalars,exec}", at: [arg0, "kw:statement"], rule: sql-injection}
  - {call: "sqlalchemy.Select.{prefix_with,suffix_with,with_hint,with_statement_hint}", at: "arg0..", rule: sql-injection}
  # Before version 1.3, a string here was run as SQL.
  - {call: "sqlalchemy.Select.{filter,where,having,from_statement}", at: arg0, rule: sql-injection, when: {at: arg0, matches: '(?i)[=<>]|\b(like|in)\b'}}
