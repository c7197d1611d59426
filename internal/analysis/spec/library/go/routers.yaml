library: routers
language: go
imports:
  httprouter: [github.com/julienschmidt/httprouter]
  macaron: [gopkg.in/macaron, github.com/go-macaron/macaron]
  iris: [github.com/kataras/iris, github.com/kataras/iris/context]
  restful: [github.com/emicklei/go-restful]
  hertz: [github.com/cloudwego/hertz/pkg/app]
  ghttp: [github.com/gogf/gf/net/ghttp]
  httpx: [github.com/zeromicro/go-zero/rest/httpx]
  revel: [github.com/revel/revel]
  buffalo: [github.com/gobuffalo/buffalo]
  events: [github.com/aws/aws-lambda-go/events]
  hertzserver: [github.com/cloudwego/hertz/pkg/app/server, github.com/cloudwego/hertz/pkg/route]
  pocketbase: [github.com/pocketbase/pocketbase/core]
types:
  httprouter.Router: [httprouter.New]
  http.Request: ["macaron.Context.Req{,.Request}", "{iris.Context,restful.Request,ghttp.Request,buffalo.Context,pocketbase.RequestEvent}.Request"]
  http.ResponseWriter: [macaron.Context.Resp, iris.Context.ResponseWriter, restful.Response, buffalo.Context.Response]
  hertzserver.RouterGroup: ["hertzserver.{Default,New,Hertz,Engine}", hertzserver.RouterGroup.Group]
  iris.Party: ["iris.{New,Default,Application}", iris.Party.Party]
sources:
  - at:
      - "httprouter.{Params,ParamsFromContext}.ByName"
      - "macaron.Context.{Query,QueryTrim,QueryStrings,Params,AllParams,GetCookie}"
      - "iris.Context.{URLParam{,s,Default,Trim,Slice},{Form,Post}Value{,s,Default,Trim},GetCookie,GetBody,Params.Get{,String,Trim,Decoded}}"
      - "restful.Request.{Path,Query,Body}Parameter{,s}"
      - "hertz.RequestContext.{Param,{,Default,Get}{Query,PostForm},FormValue,Body,GetRawData,Cookie}"
      - "ghttp.Request.Get{,Query,Form,Request,Router,Body,BodyString,Json,Map,String}"
      - "revel.Controller.Params.{Get,Query,Form,Route,Values,JSON}"
      - "buffalo.Context.Param{,s}"
      - "events.{APIGateway{Proxy,V2HTTP,WebsocketProxy},LambdaFunctionURL,ALBTargetGroup}Request.{Body,QueryStringParameters,PathParameters,RawQueryString}"
  - call: ["iris.Context.Read{JSON,XML,YAML,Form,Query,Body,Params}", restful.Request.ReadEntity, "hertz.RequestContext.Bind*", "ghttp.Request.Parse{,Query,Form}", pocketbase.RequestEvent.BindBody, buffalo.Context.Bind, "revel.Controller.Params.Bind{,JSON}"]
    fills: arg0
    holds: data
  - {call: "httpx.Parse{,Form,JsonBody,Path}", fills: arg1, holds: data}
sinks:
  - {call: ["{macaron.Context,iris.Context}.Redirect", ghttp.Request.Response.RedirectTo, revel.Controller.Redirect], at: arg0, rule: open-redirect}
  - {call: "{hertz.RequestContext,buffalo.Context,pocketbase.RequestEvent}.Redirect", at: arg1, rule: open-redirect}
  - call: ["{macaron.Context,iris.Context}.{ServeFile,SendFile}", "hertz.RequestContext.File{,Attachment}", "ghttp.Request.Response.ServeFile{,Download}", revel.Controller.RenderFileName]
    at: arg0
    rule: path-traversal
  - {call: [iris.Context.HTML, revel.Controller.RenderHTML], at: args, rule: xss}
entries:
  - {call: "httprouter.Router.{GET,POST,PUT,PATCH,DELETE,HEAD,OPTIONS}", path: arg0, handlers: arg1, params: &params [http.ResponseWriter, http.Request, httprouter.Params]}
  - {call: "httprouter.Router.Handle{,r,rFunc}", method: arg0, path: arg1, handlers: arg2, methods: ServeHTTP, params: *params}
  - {call: "hertzserver.RouterGroup.{GET,POST,PUT,PATCH,DELETE,Any}", path: arg0, handlers: arg1.., params: [_, hertz.RequestContext]}
  - {call: "iris.Party.{Get,Post,Put,Patch,Delete,Any}", path: arg0, handlers: arg1.., params: iris.Context}
  - {call: [hertzserver.RouterGroup.Group, iris.Party.Party], role: group, path: arg0, guards: arg1..}
  - {call: "{hertzserver.RouterGroup,iris.Party}.Use", role: middleware, handlers: arg0..}
