library: sinatra
language: ruby
types:
  Grape.API: [Grape.API.Instance]
  Rack.Request: [Roda.RodaRequest]
neutral: [json]
flows:
  - {call: to, from: arg0, as: same}
sinks:
  - {call: redirect, at: arg0, rule: open-redirect}
  - {call: "{erb,haml,slim,liquid,erubi}", at: arg0, rule: template-injection}
  - {call: body, at: arg0, rule: xss}
  - {call: set, at: arg1, rule: hard-coded-key, when: [{at: arg0, is: session_secret}, {at: arg1, literal: true}]}
  - {call: disable, rule: csrf-protection-off, when: {at: args, is: protection}}
  - {call: set, rule: csrf-protection-off, when: [{at: arg0, is: protection}, {at: arg1, is: false}]}
  - {call: Roda.RodaRequest.redirect, at: arg0, rule: open-redirect}
builtins:
  - {call: "{halt,redirect,pass,error!}", does: exit}
entries:
  - {call: "{get,post,put,patch,delete,options}", when: {at: "kw:<block>"}, handlers: &block "kw:<block>", path: arg0, rest: text, returns: {at: return, rule: xss}}
  - {call: "Grape.API.{get,post,put,patch,delete}", handlers: *block, path: arg0}
  - {call: Roda.route, handlers: *block, params: Roda.RodaRequest, role: callback}
  - {extends: Hanami.Action, methods: handle, params: [Rack.Request, Rack.Response]}
