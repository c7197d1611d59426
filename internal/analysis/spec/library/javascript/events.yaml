library: events
language: javascript
imports:
  events: [events, eventemitter2, eventemitter3, emittery, mitt]
types:
  events: ["events.{EventEmitter,EventEmitter2}", "events.{on,once,addListener}"]
builtins:
  - {call: "events.{on,once,addListener,prependListener}", does: listen, with: [receiver, arg0, arg1]}
  - {call: "events.{emit,emitAsync}", does: emit}
