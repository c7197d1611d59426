library: generated-servers
language: go
# Generated code is not scanned, so these entries go by the names that each generator uses.
imports:
  huma: [github.com/danielgtaylor/huma]
  strfmt: [github.com/go-openapi/strfmt]
scalars: ["strfmt.{Date,DateTime,Duration,UUID,UUID4,ULID}"]
entries:
  # go-swagger
  - {call: "*.?*HandlerFunc", handlers: arg0, rest: text}
  # oapi-codegen
  - {call: "*.{NewStrictHandler,HandlerFromMux,HandlerFromMuxWithBaseURL,HandlerWithOptions}", handlers: arg0, methods: "[A-Z]*", rest: text}
  - {call: "*.RegisterHandlers{,WithBaseURL,WithOptions}", handlers: arg1, methods: "[A-Z]*", rest: text}
  # gqlgen. A field's resolver gets its parent, obj, from the server.
  - {file: &resolvers "**/*{.,_}resolvers.go", named: [ctx, obj], methods: none, params: [_, _], rest: text}
  - {file: *resolvers, named: ctx, methods: none, rest: text}
  - {call: "huma.{Get,Post,Put,Patch,Delete}", path: arg1, handlers: arg2, rest: text}
  - {call: huma.Register, method: arg1.Method, path: arg1.Path, handlers: arg2, rest: text}
