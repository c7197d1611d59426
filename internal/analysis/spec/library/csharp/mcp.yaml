library: MCP
language: csharp

injected: ["ModelContextProtocol.Server.{IMcpServer,McpServer}", "*.{IServiceProvider,IProgress,Kernel}"]

entries:
  - {annotation: [ModelContextProtocol.Server.McpServerToolAttribute, Microsoft.SemanticKernel.KernelFunctionAttribute], method: TOOL, rest: text}
  - {call: ModelContextProtocol.Server.McpServerTool.Create, handlers: arg0, method: TOOL, rest: text}
