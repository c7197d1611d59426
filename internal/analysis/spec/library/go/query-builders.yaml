library: query-builders
language: go
imports:
  xorm: [xorm.io/xorm, github.com/go-xorm/xorm, github.com/xorm-io/xorm]
  builder: [xorm.io/builder, github.com/go-xorm/builder]
  squirrel: [github.com/Masterminds/squirrel]
  bun: [github.com/uptrace/bun]
  pg: [github.com/go-pg/pg, github.com/go-pg/pg/orm]
  goqu: [github.com/doug-martin/goqu]
  dbx: [github.com/pocketbase/dbx, github.com/go-ozzo/ozzo-dbx]
  ent: [entgo.io/ent/dialect/sql]
types:
  xorm.Session:
    - "xorm.{Engine,EngineGroup,Interface,EngineInterface,NewEngine,NewEngineGroup}"
    - "xorm.Session.{NewSession,Prepare,Context,Where,And,Or,In,NotIn,ID,Id,SQL,Sql,Table,Alias,Select,Cols,AllCols,MustCols,Omit,Distinct,Join,GroupBy,Having,OrderBy,Asc,Desc,Limit,Unscoped,NoCache,ForUpdate}"
  squirrel.SelectBuilder:
    - "squirrel.{Select,Update,Delete,Insert,StatementBuilder,StatementBuilderType,UpdateBuilder,DeleteBuilder,InsertBuilder}"
    - "squirrel.SelectBuilder.{Select,Update,Delete,Insert,PlaceholderFormat,RunWith,Distinct,Column*,From*,*Join*,Where,GroupBy,Having,OrderBy*,Limit,Offset,Prefix,Suffix,Set*,Values}"
  bun.DB: ["bun.{NewDB,IDB,Tx,Conn}", "pg.{DB,Tx,Connect}"]
  bun.SelectQuery:
    - "bun.{Update,Delete,Insert}Query"
    - "bun.DB.{New{Select,Update,Delete,Insert},Model,ModelContext}"
    - pg.Query
    - "bun.SelectQuery.{Model*,Column*,Table*,Join*,Where*,Group*,Having,Order*,Limit,Offset,Relation,Set,Distinct*}"
sinks:
  - {call: "xorm.Session.{SQL,Sql,Exec,Query,QueryString,QueryInterface,Select,GroupBy,Having,OrderBy}", at: arg0, rule: sql-injection}
  - {call: xorm.Session.Join, at: arg2, rule: sql-injection}
  - call: ["xorm.Session.{Where,And,Or}", "squirrel.SelectBuilder.{Where,Having}"]
    at: arg0
    rule: sql-injection
    when: {at: arg0, matches: .}
  - {call: [squirrel.Select, "squirrel.SelectBuilder.{Select,Columns,GroupBy,OrderBy}"], at: args, rule: sql-injection}
  - call:
      - "squirrel.{Expr,Update,Delete,Insert}"
      - "squirrel.SelectBuilder.{Column,From,Join,LeftJoin,RightJoin,InnerJoin,OrderByClause,Prefix,Suffix,Set}"
      - "bun.SelectQuery.{Where,WhereOr,Having,Join,JoinOn,Set,DistinctOn,{Column,Table,ModelTable,Group,Order}Expr}"
      - "bun.DB.{NewRaw,Exec,ExecOne,Query,QueryRow}"
      - "{bun,pg}.Safe"
      - "{builder,ent}.Expr"
      - "goqu.{L,Literal}"
      - "dbx.{NewExp,{DB,Builder,Tx}.NewQuery}"
      - "ent.{Raw,ExprP}"
    at: arg0
    rule: sql-injection
  - {call: "bun.DB.{Exec,Query,QueryRow}Context", at: arg1, rule: sql-injection}
neutral: ["xorm.Session.*", "squirrel.SelectBuilder.*", "bun.SelectQuery.*", "{builder,goqu,dbx}.*"]
