library: express
language: javascript
imports:
  express: [express, express-serve-static-core, restify, polka, connect, "@feathersjs/express"]
  express.Router: [express-promise-router, router]
  asyncHandler: [express-async-handler]
types:
  http.IncomingMessage: [express.Request]
  http.ServerResponse: [express.Response]
  express.Request: [express.Response.req]
  express.Response: ["express.Response.{status,type,contentType,set,header,append,cookie,clearCookie,attachment,vary,location}", express.Request.res]
  express.Routes: [express, "express.{Router,IRouter,Express,Application,createServer}", "express.Routes.{use,get,post,put,patch,delete,all}"]
  express.Route: [express.Routes.route, "express.Route.{get,post,put,patch,delete,all}"]
  express.Upload: ["express.Request.{file,files,files.*}", Express.Multer.File]
sources:
  - {at: "express.Request.{query,body,fields}", holds: data}
  - {at: "express.Request.{params,param,cookies,get,header,rawBody}"}
  # These start with "/", so they cannot change a host.
  - {at: express.Request.originalUrl, clears: ssrf}
  - {at: express.Request.path, clears: ssrf, routed: true}
  - {at: "express.Request.{hostname,host,subdomains}", clears: [open-redirect, xss], weak: true}
  - {at: "express.Upload.{originalname,name,mimetype,buffer,data}"}
flows:
  - {call: asyncHandler, from: arg0, as: same}
neutral: ["express.Response.{json,jsonp,status,sendStatus,clearCookie}", "express.Request.{is,accepts*}"]
guards:
  # A victim's browser sets these itself.
  - {call: ["express.Request.{get,header}", koa.Request.get, Request.headers.get], when: {at: arg0, is: [host, origin, referer, referrer, x-forwarded-host, x-forwarded-proto]}, at: return, accepts: returning, clears: [open-redirect, xss]}
tags:
  - {call: &set "express.Response.{set,header,append}", when: {at: arg0, is: content-type}, unless: {at: arg1, matches: &markup "html|svg"}, tag: not-html}
  - {call: *set, when: {at: &type [arg0.Content-Type, arg0.content-type]}, unless: {at: *type, matches: *markup}, tag: not-html}
  - {call: "express.Response.{type,contentType}", unless: {at: arg0, matches: *markup}, tag: not-html}
  - {call: express.Response.attachment, tag: not-html}
  - {call: *set, when: [{at: arg0, is: access-control-allow-credentials}, {at: arg1, is: [true, "true"]}], tag: credentials}
  - {call: *set, when: [{at: arg0, is: access-control-allow-origin}, {at: arg1, tainted: true}], tag: any-origin}
  - {call: *set, when: [{at: arg0, is: content-disposition}, {at: arg1, matches: ^attachment}], tag: not-html}
sinks:
  - {call: express.Response.send, at: last, rule: xss, unless: [{at: receiver, tagged: not-html}, {at: last, isa: "express.Request.{body,query,params,cookies}"}]}
  - {call: "express.Response.{redirect,location}", at: last, rule: open-redirect}
  - {call: *set, at: arg1, rule: open-redirect, when: {at: arg0, is: location}}
  - {call: *set, at: [arg0.Location, arg0.location], rule: open-redirect}
  - {call: "express.Response.{sendFile,sendfile,download}", at: arg0, rule: path-traversal, unless: {at: [arg1.root, arg2.root]}}
  - {call: "express.Response.{sendFile,sendfile,download}", at: [arg1.root, arg2.root], rule: path-traversal}
  - {call: express.Response.render, at: arg0, rule: path-traversal}
  # Only some view engines read this option.
  - {call: express.Response.render, at: arg1.layout, rule: path-traversal, severity: medium, confidence: medium}
  - {call: [express.Upload.mv, express.static], at: arg0, rule: path-traversal}
  - {call: *set, at: arg1, rule: cors-credentials, when: [{at: receiver, tagged: credentials}, {at: arg0, is: access-control-allow-origin}, {at: arg1, tainted: true}]}
  - {call: *set, rule: cors-credentials, when: [{at: receiver, tagged: any-origin}, {at: arg0, is: access-control-allow-credentials}, {at: arg1, is: [true, "true"]}]}
  - {call: express.Response.cookie, rule: insecure-cookie, when: [{at: arg0, matches: "(?i)sess|token|auth|jwt|sid"}, {at: [arg2.secure, arg2.httpOnly], is: false}], unless: {at: arg0, matches: "(?i)[cx]srf"}}
  - {call: [express-session, cookie-session], rule: insecure-cookie, when: {at: [arg0.cookie.secure, arg0.cookie.httpOnly, arg0.secure, arg0.httpOnly], is: false}}
  - {call: [express-session, cookie-session], at: &secret [arg0.secret, arg0.keys.0], rule: hard-coded-key, when: {at: *secret, literal: true}}
  - {call: cookie-parser, at: arg0, rule: hard-coded-key, when: {at: arg0, literal: true}}
  - {call: cors, rule: cors-credentials, when: [{at: arg0.origin, is: true}, {at: arg0.credentials, is: true}]}
  - {call: lusca, rule: csrf-protection-off, when: {at: arg0.csrf, is: false}}
  - {call: errorhandler, rule: debug-mode, confidence: low}
  - {set: "express.Request.session.*", rule: trust-boundary, confidence: low}
  - {call: multer.Place.call, at: arg1, rule: path-traversal}
entries:
  - {call: "express.Routes.{get,post,put,patch,delete,del,head,options,all}", path: arg0, handlers: arg1.., params: &pair [express.Request, express.Response]}
  - {call: "express.Route.{get,post,put,patch,delete,head,options,all}", handlers: arg0.., params: *pair}
  - {call: express.Routes.route, path: arg0, role: group}
  - {call: express.Routes.use, path: arg0, handlers: arg0.., params: *pair, role: middleware}
  - {call: express.Routes.param, handlers: arg1, params: [express.Request, express.Response, _, text], role: callback}
  - {named: ["req|request", "res|resp|response"], params: *pair}
  - {named: ["err|error", "req|request", "res|response"], params: [_, express.Request, express.Response]}
  - {call: express.Routes.ws, path: arg0, handlers: arg1.., params: [ws.Client, express.Request], method: WS}
  - {call: multer.diskStorage, handlers: arg0.destination, params: [express.Request, _, multer.Place], role: callback}
sessions: express.Request.session
