library: .NET services
language: csharp

imports:
  HotChocolate: [global]
  HotChocolate.Types: [global]
  FastEndpoints: [global]
  MassTransit: [global]

types:
  System.Net.WebSockets.WebSocket: Microsoft.AspNetCore.Http.HttpContext.WebSockets.AcceptWebSocketAsync

injected:
  - "HotChocolate.{Service,Parent,GlobalState,ScopedService}Attribute"
  - "{Grpc.Core.IServerStreamWriter,Microsoft.Azure.WebJobs.ExecutionContext}"

sources:
  - at: "Amazon.Lambda.APIGatewayEvents.APIGateway{,HttpApiV2}ProxyRequest.{Body,Headers,PathParameters,QueryStringParameters}"
  - {call: System.Net.WebSockets.WebSocket.ReceiveAsync, fills: arg0, weak: true} # it may be a client's socket
  # The sender may be another of the project's own services.
  - {annotation: "Microsoft.Azure.{Functions.Worker,WebJobs}.{Queue,ServiceBus,EventHub,Kafka,RabbitMQ}TriggerAttribute", weak: true}
  - weak: true
    at: [MassTransit.ConsumeContext.Message, RabbitMQ.Client.Events.BasicDeliverEventArgs.Body, Confluent.Kafka.ConsumeResult.Message, Azure.Messaging.ServiceBus.ServiceBusReceivedMessage.Body]

entries:
  # The front end gives this attribute to a gRPC service's methods.
  - {annotation: Grpc.Core.BindServiceMethodAttribute, method: RPC, rest: text}
  - {annotation: "HotChocolate.Types.{Query,Mutation}TypeAttribute", methods: "*", method: RPC, rest: text}
  - {extends: FastEndpoints.Endpoint, methods: "{Handle,Execute}Async", rest: text}
  # ABP publishes these as controllers, unless the project leaves that out.
  - {extends: "Volo.Abp.Application.Services.{Application,CrudApp}Service", methods: "*", public: true, role: callback, weak: true, rest: text}

flows:
  - {call: "System.{ArraySegment,Memory}", from: arg0, as: same}
