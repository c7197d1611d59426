library: flask
language: python
types:
  flask.Globals: [flask.g]
  flask: [quart, flask.helpers, flask.globals, flask.templating]
  flask.Request: [flask.request, flask.websocket, flask.wrappers.Request, "werkzeug.{,wrappers.}Request", "connexion.{,context.}request"]
  flask.Response: ["flask.{make_response,redirect,jsonify,send_file,Flask.{response_class,make_response}}", "werkzeug.{,wrappers.}Response"]
  flask.Flask: ["flask.{Blueprint,current_app,Quart}", flask.blueprints.Blueprint, "apiflask.API{Flask,Blueprint}", flask_smorest.Blueprint, "connexion.{Flask,}App.app"]
  flask_restful: [flask_restx, flask_restplus]
  flask_classful: [flask_classy, flask.ext.classy]
sources:
  - {at: "flask.Request.{args,form,values,cookies,headers,files,data,get_data,stream,query_string,view_args,authorization,user_agent,content_type,mimetype,access_route,receive}"}
  - {at: "flask.Request.{json,get_json}", holds: data}
  - {at: "flask.Request.{url,full_path,referrer}", clears: open-redirect}
  - {at: "flask.Request.{path,base_url}", clears: open-redirect, routed: true}
  - {at: "flask_restful.reqparse.RequestParser.parse_args", weak: true}
  - {at: "flask_restful.{Api,Namespace}.payload", holds: data}
  - {at: "{flask_wtf.{FlaskForm,Form},wtforms.Form}.data", weak: true}
  - {at: "wtforms.{,fields.}{String,TextArea,Text,Hidden,Password,Search,URL,File}Field.data"}
neutral: ["flask.{url_for,jsonify,json.jsonify,render_template,stream_template,flash,send_from_directory}"]
sinks:
  - {call: "flask.{render,stream}_template_string", at: [arg0, "kw:source"], rule: template-injection}
  - {call: "flask.Flask.jinja_env.from_string", at: arg0, rule: template-injection}
  - {call: "{flask,werkzeug.utils}.redirect", at: [arg0, "kw:location"], rule: open-redirect}
  - {call: "{flask,werkzeug.utils}.send_file", at: [arg0, "kw:path_or_file", "kw:filename_or_fp"], rule: path-traversal, unless: {at: arg0, isa: "io.{Bytes,String}IO"}}
  - {call: "{flask,werkzeug.utils}.send_from_directory", at: [arg0, "kw:directory"], rule: path-traversal}
  - {call: "*.save", at: [arg0, "kw:dst"], rule: path-traversal, when: {at: receiver, tainted: true}, unless: {at: arg1}}
  - call: "{flask.{Response,make_response,Flask.response_class},werkzeug.{,wrappers.}Response}"
    at: [arg0, "kw:response"]
    rule: xss
    unless: {at: [arg3, arg4, "kw:mimetype", "kw:content_type", "arg2.Content-Type", "kw:headers.Content-Type"], matches: '(?i)^(\x00|application/[^x]|application/x-|image/[^s]|audio|video|text/[^hx]|[^/]+$)'}
  - {set: "flask.Response.{headers.Location,location}", rule: open-redirect}
  - {set: "flask.session.*", at: [value, arg0], rule: trust-boundary}
  - {call: flask.Response.set_cookie, rule: insecure-cookie, when: {at: ["kw:secure", "kw:httponly"], is: false}}
  - {call: "{flask.Flask,connexion.{Flask,}App,flask_socketio.SocketIO}.run", rule: debug-mode, when: {at: "kw:debug", is: true}}
  - {call: "*.run", rule: debug-mode, when: [{at: "kw:debug", is: true}, {at: ["kw:host", "kw:port"]}]}
  - {set: "flask.Flask.{debug,config.DEBUG}", rule: debug-mode, when: &on {at: value, is: true}}
  - {call: werkzeug.serving.run_simple, rule: debug-mode, when: {at: "kw:use_debugger", is: true}}
  - {set: "flask.Flask.{secret_key,config.*SECRET_KEY*}", rule: hard-coded-key, when: {at: value, literal: true}}
  - {set: "flask.Flask.config.SESSION_COOKIE_{SECURE,HTTPONLY}", rule: insecure-cookie, when: &off {at: value, is: false}}
  - {set: flask.Flask.config.WTF_CSRF_ENABLED, rule: csrf-protection-off, when: *off}
  - {call: &cors "flask_cors.{CORS,cross_origin}", rule: cors-credentials, when: &credentials {at: "kw:supports_credentials", is: true}, unless: {at: ["kw:origins", "kw:resources"]}}
  - {call: *cors, rule: cors-credentials, when: [*credentials, {at: ["kw:origins", "kw:origins.*", "kw:resources.*.origins"], is: "*"}]}
  - {set: "*.Access-Control-Allow-Credentials", rule: cors-credentials, when: [{at: value, is: "true"}, {at: receiver.Access-Control-Allow-Origin, tainted: true}]}
  - {call: "{flask,werkzeug{,.wrappers}}.Response", at: "kw:headers.Location", rule: open-redirect}
  - {call: "flask.Flask.open_{,instance_}resource", at: [arg0, "kw:resource"], rule: path-traversal}
sanitizers:
  - {call: "werkzeug.{,utils.}secure_filename", clears: [path-traversal, command-injection, sql-injection, xss]}
  - {call: "{flask,werkzeug.{utils,security}}.safe_join", from: "arg1..", clears: path-traversal}
tags:
  - {call: &save "*.save", on: arg0, tag: uploaded, when: &upload {at: receiver, tainted: true}, unless: {at: arg1}}
flows:
  # What was saved under a path comes back when the path is opened.
  - {call: *save, from: receiver, to: arg0, escapes: all, when: *upload, unless: {at: arg1}}
  - {call: open, from: arg0, as: decoded, when: {at: arg0, tagged: uploaded}}
  - {call: "flask.{render,stream}_template_string", from: [arg0, "kw:source"], as: text}
  - {call: "{flask,werkzeug.{utils,security}}.safe_join", from: arg0}
  - {call: "werkzeug.urls.url_parse", from: arg0}
  - {call: "werkzeug.urls.url_parse.{netloc,host}", from: receiver, as: host}
builtins:
  - {call: "{flask,flask_restful,werkzeug.exceptions}.abort", does: exit}
entries:
  - {call: flask.Blueprint, role: group, path: "kw:url_prefix"}
  - {call: flask.Flask.register_blueprint, role: middleware, handlers: arg0, path: "kw:url_prefix"}
  - annotation: "flask.Flask.{route,get,post,put,patch,delete,websocket}"
    path: &rule [arg0, "kw:rule"]
    method: "kw:methods"
    rest: text
    validated: true # a declared number nearly always has a converter or a validating decorator behind it
    segments: &segments '<(?:string:)?(\w+)>'
    typed: &typed '<(?:int|float|uuid|any)(?:\([^)]*\))?:(\w+)>'
    returns: &page [{at: return, rule: xss}, {at: return.2.Location, rule: open-redirect, when: {at: return.1, is: [301, 302, 303, 307, 308]}}]
  - {annotation: "*.route", when: {at: arg0, matches: ^/}, path: arg0, method: "kw:methods", rest: text, typed: *typed, segments: *segments, returns: *page}
  - {call: flask.Flask.add_url_rule, handlers: [arg2, "kw:view_func"], path: *rule, method: "kw:methods", rest: text, typed: *typed, segments: *segments, returns: *page}
  - {annotation: "flask.Flask.{errorhandler,app_errorhandler}", role: callback, returns: *page}
  - {extends: "flask.views.{View,MethodView}", methods: [get, post, put, patch, delete, dispatch_request], rest: text, validated: true, returns: *page}
  - {extends: flask_restful.Resource, methods: [get, post, put, patch, delete], rest: text, validated: true}
  - {annotation: "{flask_socketio.SocketIO,socketio.{Async,}Server}.{on,event}", rest: data}
  # Every public method is a route, except the hooks.
  - {annotation: flask_classful.route, path: *rule, method: "kw:methods", rest: text, validated: true, typed: *typed, segments: *segments, returns: *page}
  - {extends: flask_classful.FlaskView, methods: ["[c-z]*", "a[a-eg-z]*", "b[a-df-z]*"], rest: text, validated: true, returns: *page}
