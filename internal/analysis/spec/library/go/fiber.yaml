library: fiber
language: go
imports:
  fiber: [github.com/gofiber/fiber]
  fasthttp: [github.com/valyala/fasthttp]
  fiberproxy: [github.com/gofiber/fiber/middleware/proxy]
types:
  fiber.Router: ["fiber.{App,New,Group}", "fiber.Router.{Group,Use,Route}"]
  fiber.Ctx: ["fiber.Ctx.{Status,Type}"]
  fasthttp.RequestCtx: ["fiber.Ctx.{Context,RequestCtx}"]
sources:
  - {at: ["fiber.Ctx.{Params,AllParams,Query,Queries,FormValue,Cookies,Body,BodyRaw,Path,OriginalURL,MultipartForm.Value}", "fiber.{Params,Query}"]}
  - {at: ["fiber.Ctx.{Get,GetReqHeaders}", fiber.GetReqHeader, "fasthttp.RequestCtx.{Request.Header.Peek,UserAgent,Referer}"], clears: [xss, open-redirect]}
  - {at: ["fiber.Ctx.{FormFile,MultipartForm.File}", fasthttp.RequestCtx.FormFile], clears: path-traversal}
  - {call: ["fiber.Ctx.{Body,Query,Params,Cookie,ReqHeader}Parser", "fiber.Ctx.Bind.{All,Body,JSON,XML,Form,Query,URI,Header,Cookie}"], fills: arg0, holds: data}
  - {at: "fasthttp.RequestCtx.{QueryArgs,PostArgs,PostBody,FormValue,RequestURI,Request.Body,URI.QueryArgs}"}
  - {at: fasthttp.RequestCtx.Path, clears: path-traversal}
sinks:
  - {call: ["fiber.Ctx.{Redirect,Redirect.To,Location}", fasthttp.RequestCtx.Redirect], at: arg0, rule: open-redirect}
  - {call: ["fiber.Ctx.{SendFile,Download}", fasthttp.RequestCtx.SendFile], at: arg0, rule: path-traversal}
  - {call: [fiber.Ctx.SaveFile, "fasthttp.{ServeFile,SaveMultipartFile}"], at: arg1, rule: path-traversal}
  - {call: ["fiber.Ctx.{Send,SendString,Write,WriteString,Writef}", "fasthttp.RequestCtx.{Write,WriteString,SetBody,SetBodyString}"], at: args, rule: xss, when: {at: receiver, tagged: html}}
  - {call: ["fiber.{Get,Post,Put,Patch,Delete,Head}", "fasthttp.{,Acquire}Request.SetRequestURI"], at: arg0, rule: ssrf}
  - {call: "fasthttp.{Get,GetTimeout,Post}", at: arg1, rule: ssrf}
  - {call: "fiberproxy.Do{,Redirects,Deadline,Timeout}", at: arg1, rule: ssrf}
  - {call: fiberproxy.Forward, at: arg0, rule: ssrf}
tags:
  - {call: [fiber.Ctx.Type, fasthttp.RequestCtx.SetContentType], tag: html, when: {at: arg0, matches: '(?i)html'}}
  - {call: fiber.Ctx.Set, tag: html, when: {at: arg1, matches: '(?i)text/html'}}
  - {call: fiber.Ctx.Set, tag: html, when: {at: arg1, isa: "fiber.MIMETextHTML{,CharsetUTF8}"}}
flows:
  - {call: "fiber.Ctx.{Status,Type}", from: receiver, as: same}
builtins:
  - {call: fiber.NewError, does: error, with: arg0..}
neutral: ["fiber.Ctx.{JSON,XML,Render,SendStatus}"]
entries:
  - {call: "fiber.Router.{Get,Post,Put,Patch,Delete,Head,Options,All}", path: arg0, handlers: arg1.., params: fiber.Ctx}
  - {call: fiber.Router.Use, role: middleware, path: arg0, handlers: arg0.., params: fiber.Ctx}
  - {call: fiber.Router.Group, role: group, path: arg0, guards: arg1..}
  - {call: fiber.Router.Route, role: group, path: arg0, handlers: arg1, params: fiber.Router}
