library: mcp
language: ruby
entries:
  - {extends: [MCP.Tool, FastMcp.Tool, ActionTool.Base], methods: call, method: TOOL, rest: text}
  - {call: ["MCP.Tool.define", "*.define_tool"], handlers: "kw:<block>", method: TOOL, path: "kw:name", rest: text}
