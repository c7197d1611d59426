library: grpc
language: go
imports:
  metadata: [google.golang.org/grpc/metadata]
  status: [google.golang.org/grpc/status]
  connect: [connectrpc.com/connect, github.com/bufbuild/connect-go]
  twirp: [github.com/twitchtv/twirp]
sources:
  - {at: ["metadata.{FromIncomingContext,ValueFromIncomingContext}"]}
  - {at: connect.Request.Msg}
builtins:
  - {call: ["status.Error{,f}", connect.NewError, "twirp.{NewError,*Error}"], does: error, with: arg0..}
entries:
  # A stream's handler has no context, and receives its messages from its last parameter.
  - {extends: "*.Unimplemented*Server", methods: "[A-Z]*", method: RPC, rest: text}
  - {call: "*.Register*Server", handlers: arg1, methods: "[A-Z]*", method: RPC, rest: text}
