library: rpc
language: javascript
imports:
  trpc: ["@trpc/server"]
  lambda: [aws-lambda]
  apollo: ["@apollo/server", apollo-server, apollo-server-express]
  firebase: [firebase-functions, firebase-functions/v1]
  firebase.https: [firebase-functions/v2/https, firebase-functions/https]
  Meteor: [meteor/meteor]
  azure: ["@azure/functions"]
  cloudFunctions: ["@google-cloud/functions-framework"]
types:
  Meteor: [Meteor.Meteor]
  trpc.Builder: [trpc.initTRPC, "trpc.Builder.{context,meta,create}"]
  trpc.Procedure: [trpc.Builder.procedure, "trpc.Procedure.{use,input,output,meta}"]
  Request: [azure.HttpRequest]
sources:
  - {at: trpc.Call.input}
  - {at: "lambda.APIGatewayProxyEvent*.{body,headers,pathParameters,queryStringParameters,rawQueryString}"}
  - {at: "*.{queryStringParameters,multiValueQueryStringParameters,pathParameters}"}
  - {at: "azure.HttpRequest.{query,params}"}
neutral: ["graphql.{graphql,execute}", "stripe.webhooks.constructEvent"]
sinks:
  - {call: apollo.ApolloServer, rule: csrf-protection-off, when: {at: arg0.csrfPrevention, is: false}}
  - {call: apollo.ApolloServer, rule: debug-mode, when: {at: [arg0.debug, arg0.includeStacktraceInErrorResponses], is: true}}
guards:
  - {call: [check, meteor/check.check], at: arg0, accepts: returning, clears: nosql-injection}
entries:
  - {call: "trpc.Procedure.{query,mutation,subscription}", handlers: arg0, params: trpc.Call, method: RPC}
  - {call: firebase.https.onRequest, handlers: last, params: [express.Request, express.Response]}
  - {call: firebase.https.onCall, handlers: last, params: data, method: RPC}
  # GraphQL resolvers.
  - {named: ["|parent|root|obj", "args", "ctx|context"], params: [_, text]}
  - {call: Meteor.methods, handlers: arg0, methods: "*", rest: data, method: RPC}
  - {call: Meteor.publish, path: arg0, handlers: arg1, rest: data, method: RPC}
  - {annotation: graphql-resolver, params: [_, text], validated: true, method: RPC}
  - {call: cloudFunctions.http, path: arg0, handlers: arg1, params: [express.Request, express.Response]}
  - {call: "azure.app.{http,get,post,put,patch,deleteRequest}", path: arg0, handlers: [arg1, arg1.handler], params: azure.HttpRequest}
