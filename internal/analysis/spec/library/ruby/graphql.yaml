library: graphql
language: ruby
entries:
  - {extends: "GraphQL.Schema.{Mutation,RelayClassicMutation,Resolver}", methods: resolve, method: RPC, rest: text}
  - {extends: GraphQL.Schema.Object, methods: "*", public: true, role: callback, rest: text}
