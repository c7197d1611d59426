library: interpreters
language: go
imports:
  ldap: [github.com/go-ldap/ldap, gopkg.in/ldap]
  xpath: [github.com/antchfx/xpath, gopkg.in/xmlpath, github.com/ChrisTrenkamp/goxpath]
  xmlquery: [github.com/antchfx/xmlquery, github.com/antchfx/htmlquery, github.com/antchfx/jsonquery]
  libxml2: [github.com/lestrrat-go/libxml2, github.com/lestrrat-go/libxml2/parser]
  goja: [github.com/dop251/goja]
  otto: [github.com/robertkrimen/otto]
  lua: [github.com/yuin/gopher-lua]
  yaegi: [github.com/traefik/yaegi/interp]
  expr: [github.com/expr-lang/expr, github.com/antonmedv/expr]
  govaluate: [github.com/Knetic/govaluate, github.com/casbin/govaluate]
sinks:
  - {call: ldap.NewSearchRequest, at: arg6, rule: ldap-injection}
  - {call: ldap.DialURL, at: arg0, rule: ssrf}
  - {set: ldap.SearchRequest.Filter, rule: ldap-injection}
  - {call: "xpath.{Must,}{Compile,Parse}", at: arg0, rule: xpath-injection}
  - {call: "xmlquery.{Find,FindOne,Query,QueryAll}", at: arg1, rule: xpath-injection}
  - {call: "libxml2.Parse{,String,Reader}", at: arg0, rule: xxe, when: {at: arg1.., isa: libxml2.XMLParseNoEnt}}
  - {call: "libxml2.New.Parse{,String,Reader}", at: arg0, rule: xxe, when: {at: receiver, tagged: entities}}
  - {call: ["goja.{New,Runtime}.RunString", "otto.{,New.,Otto.}{Run,Eval}", "lua.{NewState,LState}.{Do,Load}String", "yaegi.{New,Interpreter}.Eval"], at: arg0, rule: code-injection}
  - {call: "goja.{New,Runtime}.RunScript", at: arg1, rule: code-injection}
  - {call: ["expr.{Eval,Compile}", "govaluate.NewEvaluableExpression*"], at: arg0, rule: expression-injection, confidence: medium}
tags:
  - {call: libxml2.New, on: return, tag: entities, when: {at: args, isa: libxml2.XMLParseNoEnt}}
sanitizers:
  - {call: "ldap.Escape{Filter,DN}", clears: ldap-injection}
