library: koa
language: javascript
imports:
  koa.Router: ["@koa/router", koa-router]
  koaSend: [koa-send, "@koa/send"]
  koa.Route: [koa-route]
types:
  koa.Context: ["koa.{ParameterizedContext,BaseContext,DefaultContext}", "koa.Router.{RouterContext,IRouterContext}", koa-generator, egg.Context, "egg.{Controller,Service}.ctx"]
  # Much else is called "ctx", so that name alone gives only the members that are unmistakable.
  koa.Likely: [koa.Context]
  koa.Request: [koa.Context, koa.Likely.request]
  koa.Response: [koa.Likely, koa.Likely.response]
  koa.Routes: [koa.Router, koa.Router.Router, "koa.Routes.{get,post,put,patch,delete,del,all,use,prefix}"]
  koa: [koa.use]
  http.IncomingMessage: [koa.Context.req]
  http.ServerResponse: [koa.Context.res]
  express.Upload: ["koa.Request.{file,files,files.*}"]
sources:
  - {at: koa.Likely.request.body, holds: data}
  - {at: "koa.Likely.{query,params}"}
  - {at: "koa.Request.{query,querystring,search,headers,header,get,url,href,originalUrl,path,rawBody}"}
  - {at: koa.Context.cookies.get}
flows:
  - {call: "koa.Routes.{routes,middleware}", from: receiver, as: same}
tags:
  - {set: koa.Response.type, when: {at: value, matches: &markup "html|svg"}, tag: html}
  - {set: koa.Response.type, unless: {at: value, matches: *markup}, tag: not-html}
sinks:
  # With no type, Koa sends a string as HTML only if it starts with "<".
  - {set: koa.Response.body, rule: xss, when: {at: value, matches: '^\s*<'}, unless: {at: receiver, tagged: not-html}}
  - {set: koa.Response.body, rule: xss, when: {at: receiver, tagged: html}}
  - {call: koa.Response.redirect, at: arg0, rule: open-redirect}
  - {call: koa.Response.set, at: arg1, rule: open-redirect, when: {at: arg0, is: location}}
  - {call: koa.Context.render, at: arg0, rule: path-traversal}
  - {call: [koaSend, koaSend.send], at: arg2.root, rule: path-traversal}
  - {call: koa.Context.cookies.set, rule: insecure-cookie, when: [{at: arg0, matches: "(?i)sess|token|auth|jwt|sid"}, {at: [arg2.secure, arg2.httpOnly], is: false}], unless: {at: arg0, matches: "(?i)[cx]srf"}}
  - {set: koa.keys, rule: hard-coded-key, when: {at: value.0, literal: true}}
entries:
  - {call: "koa.Routes.{get,post,put,patch,delete,del,head,options,all}", path: arg0, handlers: arg1.., params: koa.Context}
  - {call: [koa.use, koa.Routes.use], path: arg0, handlers: arg0.., params: koa.Context, role: middleware}
  - {named: [ctx, next], params: koa.Context}
  - {named: ctx, params: koa.Likely}
  - {call: "koa.Route.{get,post,put,patch,delete,del,all}", path: arg0, handlers: arg1, params: koa.Context, rest: text}
sessions: koa.Context.session
builtins:
  - {call: koa.Likely.throw, does: exit}
  - {call: koa.Likely.assert, does: assert, with: arg0}
