library: mcp
language: javascript
imports:
  mcp:
    - "@modelcontextprotocol/sdk/server/mcp.js"
    - "@modelcontextprotocol/sdk/server/mcp"
    - "@modelcontextprotocol/sdk/server/index.js"
    - "@modelcontextprotocol/sdk/server"
    - "@modelcontextprotocol/server"
types:
  mcp.Server: [mcp.McpServer.server]
entries:
  - {call: ["mcp.McpServer.{tool,registerTool,prompt,registerPrompt}", "*.registerTool"], path: arg0, handlers: last, params: text, schema: [arg1, arg2, arg1.inputSchema], method: TOOL}
  - {call: "mcp.McpServer.{resource,registerResource}", path: arg0, handlers: last, params: [text, text], method: RESOURCE}
  - {call: [mcp.Server.setRequestHandler, "*.setRequestHandler"], handlers: arg1, params: data, method: TOOL}
  - {call: fastmcp.FastMCP.addTool, path: arg0.name, handlers: arg0.execute, params: text, schema: arg0.parameters, method: TOOL}
