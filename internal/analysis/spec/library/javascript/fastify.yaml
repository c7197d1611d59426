library: fastify
language: javascript
imports:
  fastifyPlugin: [fastify-plugin]
  hapi: ["@hapi/hapi", hapi]
types:
  fastify.FastifyInstance: [fastify, fastify.fastify, "fastify.FastifyInstance.{withTypeProvider,get,post,put,patch,delete,route,addHook}"]
  fastify.FastifyReply: ["fastify.FastifyReply.{code,status,type,header,headers,setCookie}"]
  http.IncomingMessage: [fastify.FastifyRequest.raw]
  http.ServerResponse: [fastify.FastifyReply.raw]
  hapi.Server: [hapi.server]
  hapi.ResponseToolkit: [hapi.ResponseToolkit.response]
sources:
  - {at: [fastify.FastifyRequest.body, hapi.Request.payload], holds: data}
  - {at: "fastify.FastifyRequest.{query,params,headers,cookies,url,originalUrl,file,files,parts}"}
  - {at: "hapi.Request.{query,params,headers,state,path}"}
flows:
  - {call: fastifyPlugin, from: arg0, as: same}
tags:
  - {call: fastify.FastifyReply.type, when: {at: arg0, matches: &markup "html|svg"}, tag: html}
  - {call: fastify.FastifyReply.header, when: [{at: arg0, is: content-type}, {at: arg1, matches: *markup}], tag: html}
sinks:
  - {call: fastify.FastifyReply.send, at: arg0, rule: xss, when: {at: receiver, tagged: html}}
  - {call: [fastify.FastifyReply.redirect, hapi.ResponseToolkit.redirect], at: [arg0, arg1], rule: open-redirect}
  - {call: fastify.FastifyReply.header, at: arg1, rule: open-redirect, when: {at: arg0, is: location}}
  - {call: fastify.FastifyReply.view, at: arg0, rule: path-traversal}
  - {call: fastify.FastifyReply.sendFile, at: arg1, rule: path-traversal}
  - {call: "fastify.FastifyReply.{sendFile,download}", at: [arg1.root, arg2.root], rule: path-traversal}
  - {call: hapi.ResponseToolkit.file, at: arg0, rule: path-traversal, when: {at: arg1.confine, is: false}}
  - {call: hapi.ResponseToolkit.response, at: arg0, rule: xss, when: {at: arg0, matches: "<"}}
  - {call: "fastify.FastifyReply.{setCookie,cookie}", rule: insecure-cookie, when: [{at: arg0, matches: "(?i)sess|token|auth|jwt|sid"}, {at: [arg2.secure, arg2.httpOnly], is: false}], unless: {at: arg0, matches: "(?i)[cx]srf"}}
  - {call: fastify.FastifyInstance.register, rule: cors-credentials, when: [{at: arg1.origin, is: true}, {at: arg1.credentials, is: true}]}
  - {call: fastify.FastifyInstance.register, at: arg1.secret, rule: hard-coded-key, when: {at: arg1.secret, literal: true}}
entries:
  - call: "fastify.FastifyInstance.{get,post,put,patch,delete,head,options,all}"
    path: arg0
    handlers: [last, arg1.handler]
    guards: [arg1.onRequest, arg1.preValidation, arg1.preHandler]
    params: &pair [fastify.FastifyRequest, fastify.FastifyReply]
  - {call: fastify.FastifyInstance.route, path: arg0.url, method: arg0.method, handlers: arg0.handler, guards: [arg0.onRequest, arg0.preValidation, arg0.preHandler], params: *pair}
  - {call: fastify.FastifyInstance.addHook, when: {at: arg0, is: [onRequest, preValidation, preHandler]}, handlers: arg1, params: *pair, role: middleware}
  - {call: fastify.FastifyInstance.register, path: arg1.prefix, handlers: arg0, params: fastify.FastifyInstance, role: group}
  - {named: ["req|request", "reply|rep"], params: *pair}
  - {named: fastify, params: fastify.FastifyInstance}
  - {call: hapi.Server.route, path: arg0.path, method: arg0.method, handlers: [arg0.handler, arg0.options.handler], params: &hapi [hapi.Request, hapi.ResponseToolkit], returns: {at: return, rule: xss, when: {at: return, matches: "<"}}}
  - {named: ["req|request", "h"], params: *hapi}
  - {call: fastifyPlugin, handlers: arg0, params: fastify.FastifyInstance, role: callback}
  - {named: ["app|server|instance", "opts|options|_opts|_options", done], params: fastify.FastifyInstance}
sessions: fastify.FastifyRequest.session
