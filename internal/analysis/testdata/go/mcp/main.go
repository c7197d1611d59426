package main

import (
	"context"
	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
	"os/exec"
)

func main() {
	s := server.NewMCPServer("git", "1")
	s.AddTool(mcp.NewTool("log"), history)
}

func history(ctx context.Context, request mcp.CallToolRequest) (*mcp.CallToolResult, error) { // route TOOL log
	branch, _ := request.RequireString("branch")
	exec.Command("sh", "-c", "git log "+branch)                                  // want command-injection
	exec.Command("sh", "-c", "git log "+request.GetArguments()["path"].(string)) // want command-injection
	exec.Command("git", "log", "--", branch)
	return nil, nil
}
