library: gorm
language: go
imports:
  gorm: [gorm.io/gorm, github.com/jinzhu/gorm]
  clause: [gorm.io/gorm/clause]
  gormsqlite: [gorm.io/driver/sqlite, github.com/glebarez/sqlite]
types:
  gorm.DB:
    - gorm.Open
    - "gorm.DB.{Where,Or,Not,Order,Select,Omit,Distinct,Group,Having,Joins,InnerJoins,Table,Model,Raw,Exec,Preload,Limit,Offset,Scopes,Unscoped,Clauses,Session,WithContext,Debug,Begin,Set,New,Attrs,Assign,Find,First,Count}"
  sql.DB: [gorm.DB.DB]
  gorm.Interface: [gorm.G, "gorm.Interface.{Where,Or,Not,Order,Select,Omit,Distinct,Group,Having,Joins,Table,Preload,Limit,Offset,Scopes}"]
sinks:
  - {call: ["gorm.DB.{Raw,Exec,Order,Group,Table,Select,Distinct,Joins,InnerJoins,Pluck}", gorm.Expr], at: arg0, rule: sql-injection}
  # A struct or a map is bound; only text is SQL.
  - {call: "gorm.DB.{Where,Or,Not,Having}", at: arg0, rule: sql-injection, when: {at: arg0, matches: .}}
  - {call: "gorm.DB.{First,Last,Take,Find,Delete,FirstOrInit,FirstOrCreate,Preload}", at: arg1, rule: sql-injection, when: {at: arg1, matches: .}}
  - {set: "clause.{Expr,NamedExpr}.SQL", rule: sql-injection}
  - {call: gormsqlite.Open, at: arg0, rule: path-traversal}
  - {set: clause.Column.Raw, at: receiver.Name, rule: sql-injection, when: {at: value, is: true}}
  - {call: "gorm.Interface.{Raw,Order,Group,Table,Select,Distinct}", at: arg0, rule: sql-injection}
  - {call: "gorm.Interface.{Where,Or,Not,Having}", at: arg0, rule: sql-injection, when: {at: arg0, matches: .}}
  - {call: gorm.Interface.Exec, at: arg1, rule: sql-injection}
entries:
  - {call: "gorm.DB.{Transaction,Connection,Scopes}", role: callback, handlers: arg0.., params: gorm.DB}
neutral: ["gorm.{DB,Interface}.*"]
