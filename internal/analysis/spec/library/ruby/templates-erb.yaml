library: ERB
language: ruby
builtins:
  - {call: "<render>", does: render, with: args}
