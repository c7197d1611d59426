library: messages
language: javascript
imports:
  grpc: ["@grpc/grpc-js", grpc]
  amqp: [amqplib, amqplib/callback_api]
  slack: ["@slack/bolt"]
  discord: [discord.js]
  telegram: [telegraf, grammy, node-telegram-bot-api]
types:
  net.Server: ["{net,tls}.createServer"]
  telegram: ["telegram.{Telegraf,Bot}"]
  amqp.Channel: ["amqp.connect.create{,Confirm}Channel", amqp.ConfirmChannel]
sources:
  - {at: ["grpc.{Call,ServerUnaryCall,ServerWritableStream}.{request,metadata}", "discord.Message.{content,cleanContent}", "slack.Event.{command,message,event,payload}.text"]}
  - {at: ["telegram.Context.{message,msg}.{text,caption}", "telegram.Context.{match,payload,text}"]}
  # Only those who may write to the broker choose these.
  - {at: ["queue.Message.content", queue.Delivery.message], weak: true}
entries:
  - {call: ["{net,tls}.createServer"], handlers: last, params: net.Peer, role: callback}
  - {call: net.Server.on, when: {at: arg0, is: [connection, secureConnection]}, handlers: arg1, params: net.Peer, role: callback}
  - {call: ["net.Peer.{on,once}", dgram.createSocket.on], when: {at: arg0, is: [data, message]}, handlers: arg1, params: text, role: callback}
  - {call: "mqtt.connect{,Async}.on", when: {at: arg0, is: message}, handlers: arg1, params: [_, text], role: callback}
  - {call: grpc.Server.addService, handlers: arg1, methods: "*", params: grpc.Call, method: RPC}
  - {call: amqp.Channel.consume, handlers: arg1, params: queue.Message, role: callback}
  - {call: ["kafkajs.{Kafka.consumer,Consumer}.run"], handlers: arg0.eachMessage, params: queue.Delivery, role: callback}
  - {call: "slack.App.{command,message,event}", handlers: last, params: slack.Event, role: callback}
  - {call: discord.Client.on, when: {at: arg0, is: [message, messageCreate]}, handlers: arg1, params: discord.Message, role: callback}
  - {call: "telegram.{command,hears,on,onText}", handlers: last, params: telegram.Context, role: callback}
