library: MCP
language: java

sources:
  - at: io.modelcontextprotocol.spec.McpSchema.CallToolRequest.arguments

injected:
  - "io.modelcontextprotocol.server.Mcp{Sync,Async}ServerExchange"
  - org.springframework.ai.chat.model.ToolContext
  - "io.quarkiverse.mcp.server.{McpLog,McpConnection,Progress,Cancellation}"

types:
  io.modelcontextprotocol.server.McpServer.SyncSpecification:
    - "io.modelcontextprotocol.server.McpServer.{sync,async}"
    - "io.modelcontextprotocol.server.McpServer.SyncSpecification.*"
  io.modelcontextprotocol.server.McpServerFeatures.SyncToolSpecification.Builder:
    - "io.modelcontextprotocol.server.McpServerFeatures.{Sync,Async}ToolSpecification.builder"
    - io.modelcontextprotocol.server.McpServerFeatures.SyncToolSpecification.Builder.tool

entries:
  - method: TOOL
    rest: text
    annotation:
      - "org.springframework.ai.{tool.annotation.Tool,mcp.annotation.McpTool}"
      - org.springaicommunity.mcp.annotation.McpTool
      - io.quarkiverse.mcp.server.Tool
      - dev.langchain4j.agent.tool.Tool
  - {call: ["io.modelcontextprotocol.server.McpServerFeatures.{Sync,Async}ToolSpecification", io.modelcontextprotocol.server.McpServer.SyncSpecification.tool], method: TOOL, handlers: arg1, params: [_, text]}
  - call: [io.modelcontextprotocol.server.McpServerFeatures.SyncToolSpecification.Builder.callHandler, io.modelcontextprotocol.server.McpServer.SyncSpecification.toolCall]
    method: TOOL
    handlers: last
    params: [_, io.modelcontextprotocol.spec.McpSchema.CallToolRequest]
