library: chi
language: go
imports:
  chi: [github.com/go-chi/chi]
  render: [github.com/go-chi/render]
  cors: [github.com/go-chi/cors, github.com/rs/cors]
types:
  chi.Router: ["chi.{Mux,NewRouter,NewMux}", "chi.Router.{With,Route,Group}"]
  chi.Context: [chi.RouteContext]
sources:
  - {at: ["chi.URLParam{,FromCtx}", "chi.Context.URLParam{,s}"]}
  - {call: "render.{Bind,Decode,DecodeJSON,DecodeXML,DecodeForm}", fills: arg1, holds: data}
sinks:
  - {call: render.HTML, at: arg2, rule: xss}
  - {call: "cors.{New,Handler}", rule: cors-credentials, when: [{at: arg0.AllowCredentials, is: true}, {at: arg0.AllowOriginFunc, returns: true}]}
entries:
  - {call: "chi.Router.{Get,Post,Put,Patch,Delete,Head,Options,Handle,HandleFunc}", path: arg0, handlers: arg1, methods: ServeHTTP, params: &params [http.ResponseWriter, http.Request]}
  - {call: "chi.Router.Method{,Func}", method: arg0, path: arg1, handlers: arg2, methods: ServeHTTP, params: *params}
  - {call: chi.Router.Use, role: middleware, handlers: arg0..}
  - {call: chi.Router.Mount, role: middleware, path: arg0, handlers: arg1}
  - {call: chi.Router.With, role: group, guards: arg0..}
  - {call: chi.Router.Route, role: group, path: arg0, handlers: arg1, params: chi.Router}
  - {call: chi.Router.Group, role: group, handlers: arg0, params: chi.Router}
