library: hono
language: javascript
imports:
  hono: [hono, hono/tiny, hono/quick, "@hono/zod-openapi", hono/cookie, hono/html, hono/cors, hono/jwt, hono/factory]
types:
  hono.Hono: [hono.OpenAPIHono, "hono.Hono.{get,post,put,patch,delete,all,on,use,route,basePath,openapi}"]
  hono.HonoRequest: [hono.Context.req]
  Request: [hono.HonoRequest.raw]
sources:
  - {at: hono.HonoRequest.json, holds: data}
  - {at: ["hono.HonoRequest.{query,queries,param,header,text,parseBody,formData,valid,url,path}", hono.getCookie]}
flows:
  - {call: hono.createMiddleware, from: arg0, as: same}
sanitizers:
  - {call: hono.html, from: arg1.., escapes: html}
neutral: ["hono.Context.{json,text}"]
sinks:
  - {call: [hono.Context.html, hono.raw], at: arg0, rule: xss}
  - {call: hono.Context.redirect, at: arg0, rule: open-redirect}
  - {call: hono.Context.header, at: arg1, rule: open-redirect, when: {at: arg0, is: location}}
  - {call: hono.setCookie, rule: insecure-cookie, when: [{at: arg1, matches: "(?i)sess|token|auth|jwt|sid"}, {at: [arg3.secure, arg3.httpOnly], is: false}], unless: {at: arg1, matches: "(?i)[cx]srf"}}
  - {call: "hono.{jwt,sign,verify}", at: &key [arg0.secret, arg1], rule: hard-coded-key, when: {at: *key, literal: true}}
entries:
  - {call: "hono.Hono.{get,post,put,patch,delete,options,all}", path: arg0, handlers: arg1.., params: hono.Context}
  - {call: hono.Hono.on, method: arg0, path: arg1, handlers: arg2.., params: hono.Context}
  - {call: hono.Hono.openapi, handlers: arg1, params: hono.Context}
  - {call: "hono.Hono.{use,route}", path: arg0, handlers: arg0.., params: hono.Context, role: middleware}
  - {call: hono.Hono.basePath, path: arg0, role: group}
