package official

import (
	"context"
	"github.com/modelcontextprotocol/go-sdk/mcp"
	"os"
)

type Input struct{ Path string }

func Register(server *mcp.Server) {
	mcp.AddTool(server, &mcp.Tool{Name: "read"}, read)
}

func read(ctx context.Context, request *mcp.CallToolRequest, input Input) (*mcp.CallToolResult, any, error) { // route TOOL read
	os.ReadFile(input.Path) // want path-traversal
	return nil, nil, nil
}
