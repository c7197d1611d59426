library: mcp
language: python
types:
  mcp.server.fastmcp.FastMCP: ["{fastmcp,fastmcp.server,mcp.server,mcp.server.fastmcp.server}.FastMCP", "mcp.server.{,mcpserver.}MCPServer"]
  mcp.server.Server: ["mcp.server.lowlevel.{,server.}Server"]
injected: ["{fastmcp,mcp.server.fastmcp}.Context"]
entries:
  - {annotation: "mcp.server.fastmcp.FastMCP.{tool,prompt}", method: TOOL, path: "kw:name", rest: text, validated: true}
  - {annotation: mcp.server.fastmcp.FastMCP.resource, method: RESOURCE, path: [arg0, "kw:uri"], rest: text, validated: true}
  - {annotation: "*.tool", method: TOOL, path: "kw:name", rest: text, validated: true}
  - {call: mcp.server.fastmcp.FastMCP.add_tool, handlers: [arg0, "kw:fn"], method: TOOL, path: "kw:name", rest: text, validated: true}
  - {annotation: "{mcp.server.Server,*}.call_tool", method: TOOL, params: [text, data]}
  - {annotation: mcp.server.Server.read_resource, method: RESOURCE, params: text}
