library: rails
language: ruby
types:
  ActionController.Base: ["ActionController.{API,Metal}"]
  ActionController.Required: ["*.require"]
  Hash: ["{ActionController.Required,*}.{permit,permit!}", "*.{to_unsafe_h,to_unsafe_hash}"]
neutral:
  - "*.{*_path,*_url,url_for,url_from,signed,encrypted,t,translate,l,localize,deliver*,*_path_for,stored_location_for}"
  - "{<render>,url_for,respond_with,head,send_data,content_tag,tag,safe_join,simple_format,number_*,*_tag}"
sinks:
  - {call: redirect_to, at: arg0, rule: open-redirect, unless: [&object {at: arg0, isa: [Hash, ActiveRecord.Base]}, {at: arg0.0, literal: true}, {at: "kw:allow_other_host", is: false}]}
  - {call: "redirect_back{,_or_to}", at: [arg0, "kw:fallback_location"], rule: open-redirect, unless: *object}
  - {call: send_file, at: arg0, rule: path-traversal}
  - {call: &render "render{,_to_string}", at: "kw:inline", rule: template-injection}
  - {call: *render, at: "kw:file", rule: path-traversal}
  - {call: *render, at: [arg0, "kw:template", "kw:partial", "kw:action", "kw:layout"], rule: path-traversal, severity: medium, confidence: medium, when: {at: [arg0, "kw:template", "kw:partial", "kw:action", "kw:layout"], matches: '^\x00+$'}, unless: *object}
  # "html:" escapes its text unless that is marked safe, which is reported where it is marked.
  - {call: render, at: "kw:text", rule: xss, unless: {at: "kw:content_type", matches: 'json|plain'}}
  - {call: render, at: ["kw:body", "kw:plain"], rule: xss, when: {at: "kw:content_type", matches: html}}
  - {call: render, at: "kw:js", rule: xss}
  - {call: link_to, at: arg1, rule: xss, confidence: medium, when: {at: arg1, matches: '^\x00+$'}, unless: {at: arg1, isa: [Hash, ActiveRecord.Base]}}
  - {set: "cookies.*", rule: insecure-cookie, when: {at: [value.httponly, value.secure], is: false}}
  - {call: "{raw,helpers.raw,view_context.raw,safe_concat,ActiveSupport.SafeBuffer}", at: arg0, rule: xss}
  - {call: "{String,ActionController.Required,*}.html_safe", at: receiver, rule: xss}
  - {call: "{ActionController.Required,*}.{constantize,safe_constantize}", at: receiver, rule: code-injection, severity: medium, when: {at: receiver, matches: '^\x00+$'}}
  - {call: "skip_{before_action,before_filter,action_callback}", rule: csrf-protection-off, confidence: low, when: {at: args, is: verify_authenticity_token}}
  - {call: skip_forgery_protection, rule: csrf-protection-off, confidence: low}
  - {set: "*.allow_forgery_protection", file: ["**/production.rb", "**/application.rb"], rule: csrf-protection-off, when: &off {at: value, is: false}}
  - {set: "*.consider_all_requests_local", file: "**/production.rb", rule: debug-mode, when: {at: value, is: true}}
  - {set: "*.{secret_key_base,secret_token}", file: ["**/initializers/*.rb", "**/production.rb", "**/staging.rb", "**/application.rb"], rule: hard-coded-key, when: {at: value, literal: true}}
  - {call: "*.session_store", rule: insecure-cookie, when: {at: ["kw:httponly", "kw:secure"], is: false}}
  # What "require" picks is meant for a model.
  - {call: ActionController.Required.permit!, at: receiver, form: deep, rule: mass-assignment, severity: medium}
  - {call: ActionController.Required.permit, at: receiver, form: deep, rule: mass-assignment, severity: medium, confidence: medium, when: {at: args, is: [admin, is_admin, superuser, superadmin]}}
  - {call: send_data, at: arg0, rule: xss, when: [{at: "kw:disposition", is: inline}, {at: "kw:type", matches: 'html|svg'}]}
  - {call: simple_format, at: arg0, rule: xss, when: {at: ["kw:sanitize", arg2.sanitize], is: false}}
tags:
  - {call: "*.{permit!,to_unsafe_h,to_unsafe_hash}", tag: unfiltered, "on": return}
flows:
  - {call: ["ActionController.Required.{permit,permit!}", "*.{permit,expect}"], from: receiver, as: same}
  - {call: "*.{permit!,to_unsafe_h,to_unsafe_hash}", from: receiver, as: parsed}
  - {call: "*.presence_in", from: arg0}
  # A string comes back as it is.
  - {call: url_for, from: arg0, as: text, when: {at: arg0, matches: '^\x00+$'}, unless: *object}
sanitizers:
  - {call: "{sanitize,strip_tags,j,escape_javascript,json_escape,Sanitize.{fragment,clean},Loofah.*,*.{sanitize,strip_tags}}", from: arg0, clears: xss}
builtins:
  - {call: "*.require", does: get, with: [receiver, arg0]}
  - {call: "{ActiveModel,ActiveRecord}.Type.{Integer,Float,Decimal,Boolean,Date}.cast", does: number, with: arg0}
entries:
  - {call: "<route>", method: arg0, path: arg1, handlers: arg2}
  # An action that no route names may still be reached, as by an engine's routes.
  - {extends: [ActionController.Base, "*.ApplicationController"], methods: "*", public: true, role: callback}
  - annotation: "{,prepend_,append_}{before,around}_{action,filter}"
    role: filter
    handlers: "arg0.."
    only: "kw:only"
    except: "kw:except"
    depends: ["kw:if", "kw:unless"]
  - {annotation: "skip_{before,around}_{action,filter}", role: unfilter, handlers: "arg0..", only: "kw:only", except: "kw:except"}
