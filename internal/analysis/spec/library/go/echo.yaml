library: echo
language: go
imports:
  echo: [github.com/labstack/echo]
  echomiddleware: [github.com/labstack/echo/middleware]
types:
  echo.Group: ["echo.{Echo,New}", "echo.Group.{Group,Host}"]
  http.Request: [echo.Context.Request]
  http.ResponseWriter: [echo.Context.Response, echo.Context.Response.Writer, echo.Response]
  echo.ValueBinder: ["echo.{QueryParams,PathParams,FormField}Binder", "echo.ValueBinder.*"]
sources:
  - {at: ["echo.Context.{Param,ParamValues,QueryParam,QueryParams,QueryString,FormValue,FormParams,Cookie,Cookies}", echo.Context.MultipartForm.Value]}
  - {at: "echo.Context.{FormFile,MultipartForm.File}", clears: path-traversal}
  - {call: echo.Context.Bind, fills: arg0, holds: data}
  - {call: "echo.DefaultBinder.Bind{Body,QueryParams,PathParams,Headers}", fills: arg1, holds: data}
  - {call: "echo.ValueBinder.{,Must}String{,s}", fills: arg1}
  # With no IPExtractor, 4.13 gives the text of X-Forwarded-For. The newest versions do not.
  - {at: echo.Context.RealIP, clears: [xss, open-redirect], weak: true}
sinks:
  - {call: echo.Context.Redirect, at: arg1, rule: open-redirect}
  - {call: "echo.Context.{File,Attachment,Inline}", at: arg0, rule: path-traversal}
  - {call: "echo.Context.HTML{,Blob}", at: arg1, rule: xss}
  - {call: "echo.Context.{Blob,Stream}", at: arg2, rule: xss, when: {at: arg1, matches: '(?i)html|xml'}}
  - {set: echomiddleware.CORSConfig.UnsafeWildcardOriginWithAllowCredentials, rule: cors-credentials, when: {at: value, is: true}}
builtins:
  - {call: echo.Context.Set, does: put}
  - {call: echo.Context.Get, does: get}
  - {call: echo.NewHTTPError, does: error, with: arg0..}
flows:
  - {call: "echo.{HandlerFunc,WrapHandler}", from: arg0, as: same}
neutral: ["echo.Context.{JSON*,XML*,String,Render,NoContent,Validate}"]
entries:
  - {call: "echo.Group.{GET,POST,PUT,PATCH,DELETE,HEAD,OPTIONS,Any}", path: arg0, handlers: arg1, guards: arg2.., params: echo.Context}
  - {call: "echo.Group.{Add,Match}", method: arg0, path: arg1, handlers: arg2, guards: arg3.., params: echo.Context}
  - {call: "echo.Group.{Use,Pre}", role: middleware, handlers: arg0..}
  - {call: echo.Group.Group, role: group, path: arg0, guards: arg1..}
