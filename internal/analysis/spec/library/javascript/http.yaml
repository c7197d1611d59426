library: http
language: javascript
imports:
  http: [http, https, http2]
  busboy: [busboy, "@fastify/busboy"]
types:
  http.IncomingMessage: [http.Http2ServerRequest]
  http.ServerResponse: [http.Http2ServerResponse, "http.ServerResponse.{writeHead,setHeader}"]
  http.Server: ["http.create{,Secure}Server"]
  ws.Server: [ws.WebSocketServer, ws.WebSocket.Server]
  socketio.Server: ["socket.io", "socket.io.Server", "socketio.Server.{of,sockets}"]
  socketio.Socket: [socket.io.Socket]
sources:
  - {at: "http.IncomingMessage.{url,headers,rawHeaders,headersDistinct,for-await}"}
  - {at: "socketio.Socket.handshake.{query,auth,headers}", holds: data}
  # The file names that multer and formidable take from an upload.
  - {at: "*.{originalname,originalFilename}"}
flows:
  # A victim's browser sets these itself.
  - {call: "http.IncomingMessage.headers.{host,origin,referer,x-forwarded-host,x-forwarded-proto}", from: receiver, clears: [open-redirect, xss]}
tags:
  - {call: &set ["http.ServerResponse.{setHeader,appendHeader}"], when: [{at: arg0, is: content-type}, {at: arg1}], unless: {at: arg1, matches: "html|svg"}, tag: not-html}
  - {call: *set, when: [{at: arg0, is: content-disposition}, {at: arg1, matches: ^attachment}], tag: not-html}
  - {call: http.ServerResponse.writeHead, when: {at: &type [last.Content-Type, last.content-type, last.Content-type]}, unless: {at: *type, matches: "html|svg"}, tag: not-html}
  - {call: *set, when: [{at: arg0, is: access-control-allow-credentials}, {at: arg1, is: [true, "true"]}], tag: credentials}
  - {call: *set, when: [{at: arg0, is: access-control-allow-origin}, {at: arg1, tainted: true}], tag: any-origin}
sinks:
  - {call: "http.ServerResponse.{write,end}", at: arg0, rule: xss, unless: {at: receiver, tagged: not-html}}
  - {call: *set, at: arg1, rule: open-redirect, when: {at: arg0, is: location}}
  - {call: http.ServerResponse.writeHead, at: [last.Location, last.location], rule: open-redirect}
  - {call: *set, at: arg1, rule: cors-credentials, when: [{at: receiver, tagged: credentials}, {at: arg0, is: access-control-allow-origin}, {at: arg1, tainted: true}]}
  - {call: *set, rule: cors-credentials, when: [{at: receiver, tagged: any-origin}, {at: arg0, is: access-control-allow-credentials}, {at: arg1, is: [true, "true"]}]}
  # Node refuses line breaks in headers, so only a raw socket can be split.
  - {call: "http.IncomingMessage.socket.{write,end}", at: arg0, rule: header-injection}
entries:
  - {call: ["http.create{,Secure}Server", http.Server], handlers: last, params: &pair [http.IncomingMessage, http.ServerResponse]}
  - {call: http.Server.on, when: {at: arg0, is: [request, upgrade]}, handlers: arg1, params: *pair}
  - {call: "http.IncomingMessage.{on,once}", when: {at: arg0, is: data}, handlers: arg1, params: text, role: callback}
  - {call: ws.Server.on, when: {at: arg0, is: connection}, handlers: arg1, params: [ws.Client, http.IncomingMessage], method: WS}
  - {call: ws.Client.on, when: {at: arg0, is: message}, handlers: arg1, params: text, role: callback}
  - {call: socketio.Server.on, when: {at: arg0, is: [connection, connect]}, handlers: arg1, params: socketio.Socket, method: WS}
  - {call: socketio.Socket.on, unless: {at: arg0, is: [disconnect, disconnecting, error]}, handlers: arg1, rest: data, role: callback}
  - {call: busboy.on, when: {at: arg0, is: [file, field]}, handlers: arg1, rest: text, role: callback}
  - {call: ws.Client.addEventListener, when: {at: arg0, is: message}, handlers: arg1, params: text, role: callback}
  - {call: "formidable{,.formidable,.IncomingForm}.parse", when: {at: arg1}, handlers: arg1, params: [_, text, _], role: callback}
