library: gin
language: go
imports:
  gin: [github.com/gin-gonic/gin]
  gincors: [github.com/gin-contrib/cors]
types:
  gin.RouterGroup: ["gin.{Engine,Default,New,IRouter,IRoutes}", "gin.RouterGroup.{Group,Use}"]
  gin.Context: [gin.Context.Copy]
  http.Request: [gin.Context.Request]
  http.ResponseWriter: [gin.Context.Writer, gin.ResponseWriter]
sources:
  - {at: ["gin.Context.{Param,Params,Cookie,GetRawData}", "gin.Context.{,Default,Get}{Query,PostForm}{,Array,Map}"]}
  - {at: gin.Context.GetHeader, clears: [xss, open-redirect]}
  - {at: "gin.Context.{FormFile,MultipartForm.File}", clears: path-traversal}
  - {at: gin.Context.MultipartForm.Value}
  - {call: "gin.Context.{,Should,Must}Bind*", fills: arg0, holds: data}
sinks:
  - {call: gin.Context.Redirect, at: arg1, rule: open-redirect, unless: &upgrade {at: arg1, matches: '^https://\x00(:[\d\x00]+)?$'}}
  - {call: gin.Context.Redirect, at: arg1, rule: open-redirect, when: *upgrade, confidence: low}
  - {call: gin.Context.Header, at: arg1, rule: open-redirect, when: {at: arg0, is: location}}
  - {call: "gin.Context.File{,Attachment}", at: arg0, rule: path-traversal}
  - {call: gin.Context.SaveUploadedFile, at: arg1, rule: path-traversal}
  - {call: gin.Context.Data, at: arg2, rule: xss, when: {at: arg1, matches: &markup '(?i)html|xml'}}
  - {call: gin.Context.String, at: arg1.., rule: xss, when: {at: receiver, tagged: html}}
  - call: gin.Context.SetCookie
    rule: insecure-cookie
    when: [{at: arg0, matches: '(?i)sess|token|auth|jwt|sid$'}, {at: arg6, is: false}]
    unless: [{at: arg1, is: ""}, {at: arg2, is: -1}, {at: arg0, matches: '(?i)[cx]srf'}]
  - {call: gincors.New, rule: cors-credentials, when: [{at: arg0.AllowCredentials, is: true}, {at: arg0.AllowOriginFunc, returns: true}]}
tags:
  - {call: gin.Context.Header, tag: html, when: [{at: arg0, is: content-type}, {at: arg1, matches: *markup}]}
  - {call: gin.Context.Header, tag: not-html, when: {at: arg0, is: content-type}, unless: {at: arg1, matches: *markup}}
builtins:
  - {call: gin.Context.Set, does: put}
  - {call: "gin.Context.{Get,MustGet,GetString}", does: get}
flows:
  - {call: "gin.{HandlerFunc,WrapF,WrapH}", from: arg0, as: same}
neutral: ["gin.Context.{*JSON*,XML,YAML,HTML,Abort*,Error,Status,ClientIP,FileFromFS}"]
entries:
  - {call: "gin.RouterGroup.{GET,POST,PUT,PATCH,DELETE,HEAD,OPTIONS,Any}", path: arg0, handlers: arg1.., params: gin.Context}
  - {call: "gin.RouterGroup.{Handle,Match}", method: arg0, path: arg1, handlers: arg2.., params: gin.Context}
  - {call: gin.RouterGroup.Use, role: middleware, handlers: arg0.., params: gin.Context}
  - {call: gin.RouterGroup.Group, role: group, path: arg0, guards: arg1..}
constants:
  gin.MIMEHTML: text/html
