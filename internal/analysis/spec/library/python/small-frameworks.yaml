library: small-frameworks
language: python
types:
  # What a variable named request is likely to be, when no route says so.
  guessed.Request: ["*.request"]
  bottle: [bottle.Bottle]
  falcon.Request: [falcon.asgi.Request]
  falcon.Response: [falcon.asgi.Response]
  sanic.Sanic: [sanic.Blueprint]
  sanic.Request: [sanic.request.Request]
  sanic.response: [sanic]
  http.server.BaseHTTPRequestHandler: ["{http.server.SimpleHTTP,BaseHTTPServer.BaseHTTP}RequestHandler"]
sources:
  - {at: "gradio.Request.{headers,cookies,query_params}"}
  - {at: "guessed.Request.{GET,POST,COOKIES,query_params,path_params,match_info,matchdict,get_json}"}
  - {at: "bottle.request.{query,forms,params,GET,POST,files,cookies,headers,body,query_string,get_header}"}
  - {at: "pyramid.request.Request.{GET,POST,params,matchdict,cookies,headers,body,text}"}
  - {at: "falcon.Request.{params,get_param,get_param_as_list,get_header,headers,cookies,query_string,stream,bounded_stream}"}
  - {at: "sanic.Request.{args,form,files,body,cookies,headers,query_string}"}
  - {at: "{bottle.request.json,pyramid.request.Request.json{,_body},falcon.Request.{media,get_media},sanic.Request.json,cherrypy.request.json}", holds: data}
  - {at: "{cherrypy.request.{params,headers,body},cgi.FieldStorage,http.server.BaseHTTPRequestHandler.{path,headers,rfile}}"}
  - {at: "wsgi.Environ.{QUERY_STRING,PATH_INFO,REQUEST_URI,RAW_URI,HTTP_*}"}
  - {at: "streamlit.{,sidebar.}{text_input,text_area,chat_input,file_uploader,query_params}"}
  - {at: "azure.functions.HttpRequest.{params,route_params,headers,form,files,get_body}"}
  - {at: azure.functions.HttpRequest.get_json, holds: data}
sinks:
  - {call: "{bottle.redirect,cherrypy.HTTPRedirect,sanic.response.redirect,{falcon,pyramid.httpexceptions}.HTTP{Found,SeeOther,MovedPermanently,TemporaryRedirect}}", at: [arg0, "kw:location"], rule: open-redirect}
  - {call: "{sanic.response.file{,_stream},pyramid.response.FileResponse,cherrypy.lib.static.serve_{file,download}}", at: arg0, rule: path-traversal}
  - {call: bottle.static_file, at: [arg1, "kw:root"], rule: path-traversal}
  - {call: "bottle.{template,SimpleTemplate}", at: arg0, rule: template-injection}
  - {call: "{sanic.response.html,pyramid.response.Response}", at: [arg0, "kw:body"], rule: xss, unless: {at: "kw:content_type", matches: json|plain}}
  - {call: http.server.BaseHTTPRequestHandler.wfile.write, at: arg0, rule: xss, when: {at: arg0, matches: '<\w'}}
  - {call: http.server.BaseHTTPRequestHandler.send_header, at: [arg0, arg1], rule: header-injection}
  - {set: "falcon.Response.{text,body,data}", rule: xss, when: {at: value, matches: '<\w'}}
  - {set: falcon.Response.location, rule: open-redirect}
  - {call: bottle.run, rule: debug-mode, when: {at: "kw:debug", is: true}}
  - {call: http.server.BaseHTTPRequestHandler.wfile.write, at: arg0, rule: xss, confidence: low, unless: {at: arg0, matches: '<\w|^\s*[{[]'}}
  - {call: azure.functions.HttpResponse, at: [arg0, "kw:body"], rule: xss, when: {at: "kw:mimetype", matches: html}}
builtins:
  - {call: bottle.abort, does: exit}
entries:
  - {annotation: "bottle.{route,get,post,put,patch,delete}", path: arg0, method: "kw:method", rest: text, typed: '<(\w+):(?:int|float)>', returns: &page {at: return, rule: xss}}
  - {call: "{bottle,*}.route", handlers: "kw:callback", path: arg0, method: [arg1, "kw:method"], rest: text, returns: *page}
  - {annotation: cherrypy.expose, rest: text, returns: *page}
  - {annotation: pyramid.view.view_config, path: "kw:route_name", method: "kw:request_method", params: pyramid.request.Request}
  - {annotation: "sanic.Sanic.{route,get,post,put,patch,delete}", path: arg0, method: "kw:methods", params: sanic.Request, rest: text, typed: '<(\w+):(?:int|float|uuid|slug)>'}
  - {call: "falcon.{App,API,asgi.App}.add_route", handlers: arg1, methods: "on_*", path: arg0, params: [falcon.Request, falcon.Response], rest: text, typed: '\{(\w+):(?:int|uuid)'}
  - {extends: http.server.BaseHTTPRequestHandler, methods: "do_*"}
  - {annotation: "litestar.{get,post,put,patch,delete}", path: [arg0, "kw:path"], rest: text, validated: true}
  - {annotation: "strawberry.{field,mutation}", rest: text, validated: true}
  - {call: "gradio.{Interface,ChatInterface,*.{click,submit,change,input,load,upload,select}}", handlers: [arg0, "kw:fn"], rest: text}
  - {extends: "graphene.{ObjectType,Mutation}", methods: ["resolve_*", mutate], params: _, rest: text, validated: true}
  - {extends: "*.*Servicer", methods: "[A-Z]*", method: RPC, params: [text, _]}
  - {named: [event, context], params: [data, _]}
  - {named: [req, resp], params: [falcon.Request, falcon.Response]}
  - {named: [environ, start_response], params: [wsgi.Environ, _]}
  - {named: request, params: guessed.Request}
  - {annotation: "azure.functions.{FunctionApp,Blueprint}.route", path: "kw:route", method: "kw:methods", params: azure.functions.HttpRequest}
  - {annotation: [functions_framework.http, firebase_functions.https_fn.on_request], params: flask.Request, returns: *page}
  - {annotation: "ariadne.{Query,Mutation,Object}Type.field", params: [_, _], rest: text, validated: true, method: RPC}
