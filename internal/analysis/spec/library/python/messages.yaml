library: messages
language: python
types:
  socket.Peer: [socketserver.BaseRequestHandler.request, socket.socket.accept.0]
  socketserver.BaseRequestHandler: ["socketserver.{Stream,Datagram}RequestHandler"]
  zmq.Socket: ["zmq.{,asyncio.}Context{,.instance}.socket"]
  discord.Bot: [discord.ext.commands.Bot, discord.Client]
  slack_bolt.App: [slack_bolt.async_app.AsyncApp]
neutral: <queued>
sources:
  - {at: ["socket.Peer.{recv,recvfrom}", socketserver.BaseRequestHandler.rfile, "telegram.Update.{,effective_}message.{text,caption}", telegram.Context.args]}
  # The other end may be a program that is trusted.
  - {at: ["socket.socket.recv{,from}", "zmq.Socket.recv{,_string,_json,_multipart}", "{kafka.Kafka,aiokafka.AIOKafka}Consumer", confluent_kafka.Consumer.poll, "queue.Message.payload"], weak: true}
entries:
  - {call: asyncio.start_server, handlers: [arg0, "kw:client_connected_cb"], params: [text, _], role: callback}
  - {call: "websockets.{,server.,asyncio.server.,sync.server.}serve", handlers: [arg0, "kw:handler"], params: text, method: WS}
  - {call: "xmlrpc.server.SimpleXMLRPCServer.register_function", handlers: arg0, rest: data, method: RPC}
  - {call: "xmlrpc.server.SimpleXMLRPCServer.register_instance", handlers: arg0, methods: "[a-z]*", rest: data, method: RPC}
  - {extends: [asyncio.Protocol, asyncio.DatagramProtocol, twisted.internet.protocol.Protocol, twisted.protocols.basic.LineReceiver], methods: [data_received, datagram_received, dataReceived, lineReceived], params: [text, _], role: callback}
  - {named: ["ch|channel", "method|method_frame", "properties|props|header_frame", body], params: [_, _, _, text]}
  - {named: ["client|mqttc", "userdata|obj", "msg|message"], params: [_, _, queue.Message]}
  - {annotation: ["discord.Bot.{command,hybrid_command,slash_command,tree.command}", "discord.{ext.commands,app_commands}.command"], params: _, rest: text, validated: true, method: RPC}
  - {annotation: "slack_bolt.App.{command,message,event}", rest: text, method: RPC, path: arg0}
  - {call: "telegram.ext.{Command,Message}Handler", handlers: [arg1, "kw:callback"], params: [telegram.Update, telegram.Context], role: callback}
