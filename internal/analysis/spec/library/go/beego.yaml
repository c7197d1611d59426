library: beego
language: go
imports:
  beego: [github.com/astaxie/beego, github.com/beego/beego, github.com/beego/beego/server/web]
  beecontext: [github.com/astaxie/beego/context, github.com/beego/beego/context, github.com/beego/beego/server/web/context]
  orm: [github.com/astaxie/beego/orm, github.com/beego/beego/orm, github.com/beego/beego/client/orm]
  httplib: [github.com/astaxie/beego/httplib, github.com/beego/beego/httplib, github.com/beego/beego/client/httplib]
types:
  beecontext.Context: [beego.Controller.Ctx]
  http.Request: [beecontext.Context.Request]
  http.ResponseWriter: [beecontext.Context.ResponseWriter]
  orm.Ormer: ["orm.{NewOrm*,TxOrmer}", orm.Ormer.Begin]
  orm.QueryBuilder: [orm.NewQueryBuilder, "orm.QueryBuilder.*"]
sources:
  - {at: ["beego.Controller.{Input,GetString,GetStrings}", "beecontext.Context.{GetCookie,Input.{Query,Param,Params,Cookie,RequestBody,URI,URL}}"]}
  - {at: "beecontext.Context.Input.{Header,UserAgent,Refer,Referer}", clears: [xss, open-redirect]}
  - {at: "beego.Controller.GetFile{,s}", clears: path-traversal}
  - {call: ["beego.Controller.{ParseForm,Bind*}", "beecontext.Context.{Bind*,Input.Bind}"], fills: arg0, holds: data}
flows:
  - {call: beego.Controller.GetFile, from: return, to: return.1}
sinks:
  - {call: beego.Controller.Redirect, at: arg0, rule: open-redirect}
  - {call: beecontext.Context.Redirect, at: arg1, rule: open-redirect}
  - {call: beecontext.Context.WriteString, at: arg0, rule: xss}
  - {call: beego.Str2html, at: arg0, rule: xss}
  - {call: beecontext.Context.Output.Download, at: arg0, rule: path-traversal}
  - {call: beego.Controller.SaveToFile, at: arg1, rule: path-traversal}
  - {call: [orm.Ormer.Raw, "orm.QueryBuilder.{Select,From,Where,And,Or,On,In,OrderBy,GroupBy,Having}"], at: arg0, rule: sql-injection}
  - {call: "httplib.{Get,Post,Put,Delete,Head}", at: arg0, rule: ssrf}
  - {set: beego.BConfig.WebConfig.EnableXSRF, rule: csrf-protection-off, when: {at: value, is: false}}
neutral: ["orm.Ormer.*"]
entries:
  - {extends: beego.Controller, methods: [Get, Post, Put, Patch, Delete, Head, Options]}
