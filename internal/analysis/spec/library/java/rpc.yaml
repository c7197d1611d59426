library: Java RPC, GraphQL and cloud functions
language: java

types:
  graphql.schema.DataFetchingEnvironment: com.netflix.graphql.dgs.DgsDataFetchingEnvironment
  graphql.schema.idl.TypeRuntimeWiring.Builder: ["graphql.schema.idl.TypeRuntimeWiring.{newTypeWiring,Builder.dataFetcher}"]

injected: [io.grpc.stub.StreamObserver, graphql.schema.DataFetchingEnvironment, "org.springframework.ws.{context.MessageContext,soap.SoapHeader}"]

sources:
  - annotation: [com.netflix.graphql.dgs.InputArgument, org.springframework.ws.server.endpoint.annotation.RequestPayload, "{javax,jakarta}.jws.WebParam"]
  - at:
      - "graphql.schema.DataFetchingEnvironment.getArgument{,s,OrDefault}"
      - "com.amazonaws.services.lambda.runtime.events.{APIGatewayProxyRequest,APIGatewayV2HTTP,APIGatewayV2WebSocket,ApplicationLoadBalancerRequest}Event.get{Body,Headers,Cookies,PathParameters,RawQueryString,{,MultiValue}QueryStringParameters}"
      - "com.microsoft.azure.functions.HttpRequestMessage.get{Body,Headers,QueryParameters}"
      - "com.google.cloud.functions.HttpRequest.get{FirstQueryParameter,QueryParameters,Query,Headers,FirstHeader,Reader,InputStream,Parts}"

entries:
  # The front end gives this annotation to a gRPC service's methods.
  - {annotation: io.grpc.stub.annotations.RpcMethod, method: RPC, params: [text, _]}
  - {annotation: "org.eclipse.microprofile.graphql.{Query,Mutation}", method: RPC, rest: text}
  - {extends: "graphql.kickstart.tools.GraphQL{Query,Mutation}Resolver", methods: "*", public: true, method: RPC, rest: text}
  - {call: graphql.schema.idl.TypeRuntimeWiring.Builder.dataFetcher, method: RPC, path: arg0, handlers: arg1, methods: get, params: graphql.schema.DataFetchingEnvironment}
