library: fastapi
language: python
types:
  starlette.requests.Request: ["fastapi.{,requests.}Request", "{fastapi,starlette.websockets}.WebSocket"]
  starlette.responses: [fastapi.responses]
  starlette.responses.Response: [fastapi.Response, "starlette.responses.*Response"]
  fastapi.FastAPI: [fastapi.APIRouter, fastapi.routing.APIRouter, starlette.applications.Starlette]
  fastapi: [fastapi.params]
scalars: ["pydantic.{,types.}{UUID*,*Int,*Float,StrictBool,conint,confloat}"]
injected: ["fastapi.{Depends,Security,BackgroundTasks,Response}", starlette.responses.Response, "fastapi.security.SecurityScopes"]
sources:
  - {at: "starlette.requests.Request.{query_params,path_params,headers,cookies,body,form,stream,receive_text,receive_bytes,iter_text,iter_bytes}"}
  - {at: "starlette.requests.Request.{json,receive_json,iter_json}", holds: data}
  - {at: "starlette.requests.Request.url.{path,query}", clears: open-redirect, weak: true}
neutral: ["starlette.responses.{*JSON,PlainText,Streaming}Response", "{fastapi,starlette}.templating.Jinja2Templates.TemplateResponse", starlette.requests.Request.url_for]
sinks:
  - {call: starlette.responses.HTMLResponse, at: &content [arg0, "kw:content"], rule: xss}
  - {call: "{fastapi,starlette.responses}.Response", at: *content, rule: xss, when: {at: [arg3, "kw:media_type"], matches: html|svg}}
  - {call: starlette.responses.RedirectResponse, at: [arg0, "kw:url"], rule: open-redirect}
  - {call: starlette.responses.FileResponse, at: [arg0, "kw:path"], rule: path-traversal}
  - {call: starlette.responses.Response.set_cookie, rule: insecure-cookie, when: {at: ["kw:secure", "kw:httponly"], is: false}}
  - {call: "{fastapi.FastAPI,starlette.applications.Starlette}", rule: debug-mode, when: {at: "kw:debug", is: true}}
  - call: &middleware "{fastapi.FastAPI.add_middleware,starlette.middleware.Middleware}"
    rule: cors-credentials
    when: [{at: "kw:allow_credentials", is: true}, {at: ["kw:allow_origins.*", "kw:allow_origin_regex"], is: ["*", ".*"]}]
  - {call: *middleware, at: "kw:secret_key", rule: hard-coded-key, when: {at: "kw:secret_key", literal: true}}
  - {call: "{fastapi,starlette.responses}.Response", at: "kw:headers.Location", rule: open-redirect}
builtins:
  - {call: "{fastapi.BackgroundTasks.add_task,{fastapi,starlette}.concurrency.run_in_threadpool}", does: call, with: "arg0.."}
entries:
  - {annotation: &verbs "fastapi.FastAPI.{get,post,put,patch,delete,head,options,api_route,websocket}", path: &path [arg0, "kw:path"], method: "kw:methods", guards: "kw:dependencies", rest: text, validated: true, unless: {at: "kw:response_class", isa: "starlette.responses.{HTML,Redirect,File}Response"}}
  - {annotation: *verbs, path: *path, method: "kw:methods", guards: "kw:dependencies", rest: text, validated: true, when: {at: "kw:response_class", isa: starlette.responses.HTMLResponse}, returns: {at: return, rule: xss}}
  - {annotation: *verbs, path: *path, method: "kw:methods", guards: "kw:dependencies", rest: text, validated: true, when: {at: "kw:response_class", isa: starlette.responses.RedirectResponse}, returns: {at: return, rule: open-redirect}}
  - {annotation: *verbs, path: *path, method: "kw:methods", guards: "kw:dependencies", rest: text, validated: true, when: {at: "kw:response_class", isa: starlette.responses.FileResponse}, returns: {at: return, rule: path-traversal}}
  - {annotation: "*.{get,post,put,patch,delete}", when: {at: *path, matches: ^/}, path: *path, rest: text, validated: true}
  - {call: fastapi.FastAPI.add_api_route, handlers: [arg1, "kw:endpoint"], path: *path, method: "kw:methods", rest: text, validated: true}
  - {call: "fastapi.{FastAPI,APIRouter}", role: group, path: "kw:prefix", guards: "kw:dependencies"}
  - {call: fastapi.FastAPI.include_router, role: middleware, handlers: ["kw:dependencies", arg0], path: "kw:prefix"}
  - {call: "fastapi.{Depends,Security}", role: callback, handlers: arg0, rest: text, validated: true}
  - {call: "{starlette.routing.{,WebSocket}Route,fastapi.FastAPI.add_route}", handlers: [arg1, "kw:endpoint"], path: *path, method: "kw:methods", params: starlette.requests.Request}
  - {annotation: fastapi.FastAPI.route, path: *path, method: "kw:methods", params: starlette.requests.Request}
  - {annotation: fastapi.FastAPI.middleware, role: callback, params: starlette.requests.Request}
  - {extends: starlette.endpoints.HTTPEndpoint, methods: [get, post, put, patch, delete], params: starlette.requests.Request}
