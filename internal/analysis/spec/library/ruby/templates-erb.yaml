library: ERB
language: ruby
builtins:
  - {call: "<render>", does: render, with: args}
  # Sinatra escapes only if it is told to.
  - {call: erb, does: escaping-off, with: "kw:escape_html"}
  - {call: set, does: escaping-off, with: "kw:escape_html", when: [{at: arg0, is: erb}, {at: "kw:escape_html"}]}
