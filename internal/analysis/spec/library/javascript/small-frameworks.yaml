library: small-frameworks
language: javascript
imports:
  adonis: ["@adonisjs/core/http", "@ioc:Adonis/Core/HttpContext"]
  adonis.router: ["@adonisjs/core/services/router", "@ioc:Adonis/Core/Route"]
  lucid: ["@adonisjs/lucid/services/db", "@ioc:Adonis/Lucid/Database"]
  loopback: ["@loopback/rest"]
types:
  adonis.HttpContext: [adonis.HttpContextContract]
  elysia.Elysia: ["elysia.Elysia.{get,post,put,patch,delete,all,use,state,decorate,derive,onError,onBeforeHandle}"]
  Request: [elysia.Context.request]
  express.Request: [tsoa.Request]
sources:
  - {at: ["adonis.HttpContext.request.{input,all,only,except,body,qs}", elysia.Context.body], holds: data}
  - {at: ["adonis.HttpContext.{params,request.{param,params,header,headers,raw,plainCookie,file.clientName}}", "elysia.Context.{query,params,headers}"]}
  - {annotation: ["tsoa.{Body,BodyProp}", loopback.requestBody], holds: data}
  - {annotation: ["tsoa.{Query,Queries,Path,Header,FormField}", "loopback.param.{query,path,header}.string"]}
sinks:
  - {call: ["adonis.HttpContext.response.redirect{,.toPath}", elysia.Context.redirect], at: arg0, rule: open-redirect}
  - {call: ["adonis.HttpContext.response.{download,attachment}", elysia.file], at: arg0, rule: path-traversal}
  - {call: adonis.HttpContext.response.send, at: arg0, rule: xss, when: {at: arg0, matches: '^\s*<'}}
  - {call: "lucid.{raw,rawQuery}", at: arg0, rule: sql-injection}
entries:
  - {call: "adonis.router.{get,post,put,patch,delete,any}", path: arg0, handlers: arg1, params: adonis.HttpContext}
  - {call: "elysia.Elysia.{get,post,put,patch,delete,all}", path: arg0, handlers: arg1, params: elysia.Context}
  - {annotation: tsoa.Route, path: arg0, role: prefix}
  - {annotation: ["tsoa.{Get,Post,Put,Patch,Delete}", "loopback.{get,post,put,patch,del}"], path: arg0, validated: true}
