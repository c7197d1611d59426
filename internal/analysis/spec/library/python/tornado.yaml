library: tornado
language: python
types:
  tornado.web.RequestHandler: [tornado.websocket.WebSocketHandler, tornado.web.StaticFileHandler, "{jupyter_server,notebook}.base.handlers.*Handler"]
  tornado.httputil.HTTPServerRequest: [tornado.web.RequestHandler.request]
sources:
  - {at: "tornado.web.RequestHandler.{get_{,query_,body_}argument{,s},get_cookie,cookies,path_args,path_kwargs}"}
  - {at: "tornado.httputil.HTTPServerRequest.{arguments,query_arguments,body_arguments,body,files,headers,cookies,query}"}
  - {at: "tornado.httputil.HTTPServerRequest.{uri,path}", weak: true}
  - {at: tornado.web.RequestHandler.get_json_body, holds: data}
neutral: ["tornado.web.RequestHandler.{render,render_string,reverse_url,static_url}"]
sinks:
  - {call: "tornado.web.RequestHandler.{write,finish}", at: arg0, rule: xss, unless: {at: receiver, tagged: not-html}}
  - {call: tornado.web.RequestHandler.redirect, at: [arg0, "kw:url"], rule: open-redirect}
  - {call: "tornado.web.RequestHandler.set_{,secure_,signed_}cookie", rule: insecure-cookie, when: {at: ["kw:secure", "kw:httponly"], is: false}}
  - {call: &app "tornado.web.Application{,.__init__}", rule: debug-mode, when: {at: "kw:debug", is: true}}
  - {call: *app, rule: csrf-protection-off, when: {at: "kw:xsrf_cookies", is: false}}
  - {call: *app, at: "kw:cookie_secret", rule: hard-coded-key, when: {at: "kw:cookie_secret", literal: true}}
tags:
  - {call: tornado.web.RequestHandler.set_header, tag: not-html, when: {at: arg0, is: content-type}, unless: {at: arg1, matches: html|svg}}
flows:
  - {call: tornado.escape.json_decode, as: parsed}
  - {call: tornado.escape.url_unescape, as: decoded}
  - {call: "tornado.escape.{utf8,to_unicode,native_str}", as: same}
sanitizers:
  - {call: tornado.escape.xhtml_escape, escapes: html}
  - {call: tornado.escape.url_escape, escapes: url}
entries:
  - {extends: tornado.web.RequestHandler, methods: [get, post, put, patch, delete, on_message], rest: text}
