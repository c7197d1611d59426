library: rack
language: ruby
types:
  Rack.Request: [request, ActionDispatch.Request, Sinatra.Request]
  Rack.Env: [env, Rack.Request.env]
  Rack.Response: [response]
  Rack.Headers: [headers, "Rack.Response.{headers,header}"]
neutral: [session, flash]
sources:
  # Rails, Sinatra and Grape all give a handler, and the modules that it includes, these names.
  - {at: "{params,Rack.Request.{params,GET,POST,parameters,query_parameters,request_parameters,path_parameters}}", holds: data}
  - {at: "{cookies,Rack.Request.{cookies,cookie_jar,body,raw_post,query_string,user_agent,get_header,authorization,content_type}}"}
  - {at: "Rack.Request.{url,original_url,fullpath,original_fullpath,referer,referrer}", clears: open-redirect}
  - {at: "Rack.Request.{path,path_info}", clears: open-redirect, routed: true}
  - {at: "{Rack.Env.{QUERY_STRING,HTTP_*},Rack.Request.headers.*}"}
  - {at: "{Rack.Env.HTTP_REFERER,Rack.Request.headers.{Referer,HTTP_REFERER}}", clears: open-redirect}
  - {at: "Rack.Env.{PATH_INFO,REQUEST_URI,REQUEST_PATH}", clears: open-redirect}
sinks:
  - {call: Rack.Response.redirect, at: arg0, rule: open-redirect}
  - {set: "{Rack.Headers.{Location,location},Rack.Response.{Location,location}}", rule: open-redirect}
  - {call: "{Rack.Response,Rack.Response.write}", at: arg0, rule: xss, unless: {at: [arg2.Content-Type, arg2.content-type, "kw:Content-Type", "kw:content-type"], matches: 'json|plain'}}
  - {call: Rack.Response.set_cookie, rule: insecure-cookie, when: {at: [arg1.httponly, arg1.secure, "kw:httponly", "kw:secure"], is: false}}
  - {call: use, at: "kw:secret", rule: hard-coded-key, when: {at: "kw:secret", literal: true}}
  - {call: Rack.Response.redirect_to, at: arg0, rule: open-redirect}
entries:
  - {named: env, params: Rack.Env}
  - {named: "request|req", params: Rack.Request}
sessions: session
