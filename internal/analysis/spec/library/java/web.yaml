library: Java web frameworks
language: java

types:
  io.vertx.core.http.HttpServerRequest: io.vertx.ext.web.RoutingContext.request
  io.vertx.core.http.HttpServerResponse:
    - "io.vertx.{ext.web.RoutingContext,core.http.HttpServerRequest}.response"
    - "io.vertx.core.http.HttpServerResponse.{putHeader,setStatusCode}"
  io.vertx.ext.web.Router: io.vertx.ext.web.Router.router
  io.vertx.ext.web.Route: ["io.vertx.ext.web.Router.{route,get,post,put,patch,delete}*", "io.vertx.ext.web.Route.*"]
  io.javalin.Javalin: "io.javalin.Javalin.{create,start,get,post,put,patch,delete}"
  jakarta.servlet.ServletRequest: ["org.kohsuke.stapler.StaplerRequest{,2}", "org.kohsuke.stapler.Stapler.getCurrentRequest{,2}", spark.Request.raw, io.javalin.http.Context.req]
  jakarta.servlet.ServletResponse: ["org.kohsuke.stapler.StaplerResponse{,2}", spark.Response.raw, io.javalin.http.Context.res]
  jakarta.faces.context.ExternalContext: [javax.faces.context.ExternalContext, "*.getExternalContext"]
  io.vertx.core.file.FileSystem: "io.vertx.{core.Vertx,ext.web.RoutingContext.vertx}.fileSystem"

sources:
  - annotation: ["org.kohsuke.stapler.{QueryParameter,Header}", "io.micronaut.http.annotation.{QueryValue,PathVariable,Body,Header,CookieValue}"]
  - at:
      - "io.vertx.core.http.HttpServerRequest.{getParam,params,getHeader,headers,getFormAttribute,formAttributes,getCookie,path,query,uri,body,bodyHandler}"
      - "io.vertx.ext.web.RoutingContext.{pathParam,pathParams,queryParam,queryParams,body,getBody*}"
      - "io.vertx.ext.web.FileUpload.fileName"
      - "io.javalin.http.Context.{{query,form,path}Param*,body*,uploadedFile*,queryString,header,headerMap,cookie,cookieMap}"
      - "spark.Request.{params,queryParams*,queryMap,queryString,headers,cookie,cookies,body,bodyAsBytes,splat,pathInfo}"
      - "com.sun.net.httpserver.HttpExchange.getRequest{URI,Headers,Body}"
      - "io.netty.handler.codec.http.{,Full}HttpRequest.{uri,getUri,headers,content}"
      - "io.undertow.server.HttpServerExchange.get{QueryParameters,QueryString,RequestHeaders,RequestPath,RelativePath,InputStream}"
      - "jakarta.faces.context.ExternalContext.getRequest{Parameter,ParameterValues,Header,Cookie}Map"
      - "play.mvc.Http.Request.{queryString,getQueryString,body,header,getHeaders,cookie,getCookie}"
      - io.netty.handler.codec.http.websocketx.TextWebSocketFrame.text
      - "io.micronaut.http.{HttpRequest.get{Parameters,Headers,Cookies,Body},multipart.{Completed,Streaming}FileUpload.get{Filename,Bytes,InputStream}}"
      - org.apache.wicket.request.mapper.parameter.PageParameters.get
      - "org.kohsuke.stapler.StaplerRequest{,2}.get{RestOfPath,SubmittedForm}"

entries:
  - {call: "spark.Spark.{get,post,put,patch,delete}", path: arg0, handlers: arg1.., params: [spark.Request, spark.Response], returns: {at: return, rule: xss, when: {at: return, matches: "<[a-zA-Z!/]"}}}
  - {call: "io.javalin.{Javalin,apibuilder.ApiBuilder}.{get,post,put,patch,delete}", path: arg0, handlers: arg1, params: io.javalin.http.Context}
  - {call: "io.vertx.ext.web.Router.{route,get,post,put,patch,delete}", role: group, path: arg0}
  - {call: "io.vertx.ext.web.Route.{handler,blockingHandler}", handlers: arg0, params: io.vertx.ext.web.RoutingContext}
  - {call: com.sun.net.httpserver.HttpServer.createContext, path: arg0, handlers: arg1, methods: handle, params: com.sun.net.httpserver.HttpExchange}
  - {annotation: io.micronaut.http.annotation.Controller, role: prefix, path: arg0}
  - {annotation: "io.micronaut.http.annotation.{Get,Post,Put,Patch,Delete}", path: [arg0, kw:uri], rest: text}

flows:
  - {call: io.netty.handler.codec.http.QueryStringDecoder, from: arg0, as: decoded}

sinks:
  - {call: io.javalin.http.Context.html, at: arg0, rule: xss}
  - {call: "io.vertx.core.http.HttpServerResponse.{end,write,send}", at: arg0, rule: xss, when: {at: arg0, matches: "<[a-zA-Z!/]"}}
  - {call: io.vertx.core.http.HttpServerResponse.sendFile, at: arg0, rule: path-traversal}
  - rule: open-redirect
    at: arg0
    call:
      - "{spark.Response,io.javalin.http.Context,io.vertx.ext.web.RoutingContext,jakarta.faces.context.ExternalContext,play.mvc.Results}.redirect"
      - "org.kohsuke.stapler.{StaplerResponse.sendRedirect2,StaplerResponse2.sendRedirect2,HttpRedirect,HttpResponses.redirectTo}"
  - {call: "io.vertx.core.file.FileSystem.{readFile,writeFile,open,delete,deleteRecursive}{,Blocking}", at: arg0, rule: path-traversal}
