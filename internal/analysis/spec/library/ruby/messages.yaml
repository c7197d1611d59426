library: messages
language: ruby
types:
  TCPServer: [TCPServer.open]
sources:
  - {at: ["TCPServer.accept.{gets,read,readline,readpartial,recv}", "WEBrick.HTTPRequest.{query,query_string,body,cookies,header}"]}
entries:
  - {extends: [ActionCable.Channel.Base, ApplicationCable.Channel], methods: "*", public: true, params: data, role: callback}
  - {extends: WEBrick.HTTPServlet.AbstractServlet, methods: "do_*", params: WEBrick.HTTPRequest}
  - {call: WEBrick.HTTPServer.mount_proc, path: arg0, handlers: "kw:<block>", params: WEBrick.HTTPRequest}
  - {call: Bunny.create_channel.queue.subscribe, handlers: "kw:<block>", params: [_, _, text], role: callback}
  - {named: [event, context], params: [data, _]}
