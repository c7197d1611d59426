library: gorilla
language: go
imports:
  mux: [github.com/gorilla/mux]
  sessions: [github.com/gorilla/sessions, github.com/gin-contrib/sessions]
  cookiestore: [github.com/gin-contrib/sessions/cookie]
  securecookie: [github.com/gorilla/securecookie]
  csrf: [github.com/gorilla/csrf]
  websocket: [github.com/gorilla/websocket]
types:
  mux.Router: [mux.NewRouter, "mux.Router.{StrictSlash,SkipClean,UseEncodedPath,PathPrefix,Path,Host,Methods,NewRoute,Subrouter}"]
  websocket.Conn: [websocket.Upgrader.Upgrade]
sources:
  # A connection of unknown origin may be a client's, which reads from a server.
  - {at: "websocket.Conn.{ReadMessage,NextReader}", weak: true}
  - {at: mux.Vars}
  - {at: "websocket.Upgrader.Upgrade.{ReadMessage,NextReader}"}
  - {call: websocket.Upgrader.Upgrade.ReadJSON, fills: arg0, holds: data}
flows:
  - {call: "websocket.Conn.{ReadMessage,NextReader}", from: return, to: return.1}
  - {call: "mux.Router.{StrictSlash,SkipClean,UseEncodedPath,Methods,NewRoute,Subrouter}", from: receiver, as: same}
sinks:
  - {set: sessions.Options.HttpOnly, rule: insecure-cookie, when: {at: value, is: false}}
  - {call: ["sessions.NewCookieStore", cookiestore.NewStore, securecookie.New, csrf.Protect], at: arg0, rule: hard-coded-key, when: {at: arg0, literal: true}}
  - {call: "websocket.{Default,}Dialer.Dial", at: arg0, rule: ssrf}
  - {call: "websocket.{Default,}Dialer.DialContext", at: arg1, rule: ssrf}
entries:
  - {call: "mux.Router.Handle{,Func}", path: arg0, handlers: arg1, methods: ServeHTTP, params: &params [http.ResponseWriter, http.Request]}
  - {call: "mux.Router.Handler{,Func}", handlers: arg0, methods: ServeHTTP, params: *params}
  - {call: "mux.Router.{PathPrefix,Path}", role: group, path: arg0}
  - {call: mux.Router.Use, role: middleware, handlers: arg0..}
