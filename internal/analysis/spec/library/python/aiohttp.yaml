library: aiohttp
language: python
types:
  aiohttp.web: ["aiohttp.web_{request,response,exceptions}"]
  aiohttp.web.Request: [aiohttp.web.View.request, aiohttp.web.BaseRequest]
  aiohttp.web.UrlDispatcher: [aiohttp.web.Application.router]
sources:
  - {at: "aiohttp.web.Request.{query,query_string,match_info,headers,cookies,post,text,read,content,multipart,rel_url.query,url.query}"}
  - {at: aiohttp.web.Request.json, holds: data}
  - {at: "aiohttp.web.Request.path", clears: open-redirect, routed: true}
  - {at: "aiohttp.web.Request.{path_qs,raw_path}", clears: open-redirect, weak: true}
neutral: [aiohttp.web.json_response, aiohttp_jinja2.render_template]
sinks:
  - {call: aiohttp.web.Response, at: ["kw:text", "kw:body"], rule: xss, when: {at: ["kw:content_type", "kw:headers.Content-Type"], matches: html|svg}}
  - {call: "aiohttp.web.HTTP{Found,SeeOther,MovedPermanently,TemporaryRedirect,PermanentRedirect}", at: [arg0, "kw:location"], rule: open-redirect}
  - {call: aiohttp.web.FileResponse, at: [arg0, "kw:path"], rule: path-traversal}
  - {call: aiohttp.web.Response.set_cookie, rule: insecure-cookie, when: {at: ["kw:secure", "kw:httponly"], is: false}}
entries:
  - {annotation: "aiohttp.web.RouteTableDef.{get,post,put,patch,delete}", path: arg0, params: &request aiohttp.web.Request}
  - {annotation: aiohttp.web.RouteTableDef.route, method: arg0, path: arg1, params: *request}
  - {call: "aiohttp.web.{UrlDispatcher.add_,}{get,post,put,patch,delete}", handlers: arg1, path: arg0, params: *request}
  - {call: "aiohttp.web.{UrlDispatcher.add_,}route", handlers: arg2, method: arg0, path: arg1, params: *request}
  - {extends: aiohttp.web.View, methods: [get, post, put, patch, delete]}
