library: mcp
language: go
imports:
  mcp: [github.com/mark3labs/mcp-go/mcp, github.com/modelcontextprotocol/go-sdk/mcp]
  mcpserver: [github.com/mark3labs/mcp-go/server]
  mcpgolang: [github.com/metoro-io/mcp-golang]
types:
  mcpserver.MCPServer: [mcpserver.NewMCPServer]
  mcp.Server: [mcp.NewServer]
  mcpgolang.Server: [mcpgolang.NewServer]
sources:
  - {at: ["mcp.CallToolRequest.{Params.Arguments,Get{,Raw}Arguments}", "mcp.CallToolParams{,For,Raw}.Arguments", "mcp.Parse{Argument,StringMap}"], holds: data}
  - {at: ["mcp.CallToolRequest.{Get,Require}String{,Slice}", mcp.ParseString, "mcp.ReadResourceRequest.Params.{URI,Arguments}"]}
  - {call: mcp.CallToolRequest.BindArguments, fills: arg0, holds: data}
flows:
  - {call: mcp.NewTool, from: arg0, as: same}
entries:
  - {call: "{mcpserver.MCPServer,mcp.Server}.AddTool", method: TOOL, path: [arg0.Name, arg0], handlers: arg1, params: [_, mcp.CallToolRequest]}
  - {call: mcp.AddTool, method: TOOL, path: arg1.Name, handlers: arg2, params: [_, mcp.CallToolRequest, data]}
  - {call: "mcp.New{Typed,Structured}ToolHandler", method: TOOL, handlers: arg0, params: [_, mcp.CallToolRequest, data]}
  - {call: mcpgolang.Server.RegisterTool, method: TOOL, path: arg0, handlers: arg2, rest: data}
