//go:build inspector

package mcp

import (
	"bufio"
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// An inspector drives the built command with the MCP Inspector's CLI, which must be on the PATH as mcp-inspector.
// It connects anew for each call, and checks each answer against the tool's output schema.
type inspector struct {
	*testing.T
	root   string
	env    []string
	target []string
}

func (i inspector) run(args ...string) (out []byte, complaints string, err error) {
	cmd := exec.CommandContext(i.Context(), "mcp-inspector", slices.Concat([]string{"--cli"}, i.target, []string{"--format", "json"}, args)...)
	var stderr bytes.Buffer
	cmd.Dir, cmd.Env, cmd.Stderr = i.root, i.env, &stderr
	out, err = cmd.Output()
	return out, stderr.String(), err
}

func (i inspector) call(tool string, arguments ...string) reply {
	i.Helper()
	args := []string{"--method", "tools/call", "--tool-name", tool}
	if len(arguments) > 0 {
		args = append(append(args, "--tool-arg"), arguments...)
	}
	out, complaints, _ := i.run(args...) // it exits with an error after a failure too
	var printed struct {
		Result struct{ StructuredContent any }
	}
	if err := json.Unmarshal(out, &printed); err != nil || printed.Result.StructuredContent == nil {
		i.Fatalf("%s: %s%s", tool, out, complaints)
	}
	return reply{i.T, string(out), printed.Result.StructuredContent}
}

// configFor writes the entry that a user would give their client.
func configFor(t *testing.T, binary string) string {
	entry := map[string]any{"command": binary, "args": []string{"mcp", "--offline"}}
	text := must(json.Marshal(map[string]any{"mcpServers": map[string]any{"sluice": entry}}))
	return filepath.Join(folderOf(t, files{"mcp.json": string(text)}), "mcp.json")
}

// serve starts the server, and returns the address and the header that it prints.
func (i inspector) serve(binary, transport string) (address, header string) {
	cmd := exec.CommandContext(i.Context(), binary, "mcp", "--offline", "--transport", transport, "--listen", "127.0.0.1:0")
	cmd.Dir, cmd.Env = i.root, i.env
	cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) }
	log := bufio.NewScanner(must(cmd.StderrPipe()))
	if err := cmd.Start(); err != nil {
		i.Fatal(err)
	}
	i.Cleanup(func() {
		if _ = cmd.Wait(); !cmd.ProcessState.Success() {
			i.Errorf("after an interrupt: %v", cmd.ProcessState)
		}
	})
	for address == "" && log.Scan() {
		if _, rest, ok := strings.Cut(log.Text(), "this header: "); ok {
			header = rest
		}
		_, address, _ = strings.Cut(log.Text(), "serving MCP at ")
	}
	return address, header
}

func TestInspector(t *testing.T) {
	binary, tools := build(t), serverFor(t, t.TempDir()).tools
	for _, name := range []string{"stdio legacy", "streamable-http legacy", "streamable-http modern", "sse legacy"} {
		t.Run(name, func(t *testing.T) {
			transport, era, _ := strings.Cut(name, " ")
			i := inspector{T: t, root: repositoryOf(t, files{"shop.py": wallet}), env: environment(t), target: []string{"--config", configFor(t, binary), "--server", "sluice"}}
			if transport != "stdio" {
				address, header := i.serve(binary, transport)
				i.target = []string{address, "--stored-auth-only"}
				if out, _, err := i.run("--method", "tools/list"); err == nil {
					t.Fatalf("with no token: %s", out)
				}
				i.target = []string{address, "--header", header, "--protocol-era", era}
			}

			out, complaints, err := i.run("--method", "tools/list", "--strict")
			if err != nil || strings.Contains(complaints, "Warning") {
				t.Fatal(err, complaints)
			}
			for _, tool := range tools {
				if !bytes.Contains(out, []byte(`"name":"`+tool+`"`)) {
					t.Errorf("the client dropped %s", tool)
				}
			}
			i.call("verify_code_security", `files=["shop.py"]`).is("result", "blocked", "findings.0.rule", "sql-injection")
			i.call("scan_repository", "path=..").fails(outsideRoots, "")
			if transport != "stdio" && era == "legacy" {
				id := i.call("scan_repository").get("scan_id")
				i.call("get_findings", "scan_id="+id, "min_severity=high", "limit=1").is("total", "1")
				return
			}

			i.call("lightweight_security_review", `component_ids=["sql-database"]`).has("threats", "CWE-89")
			i.call("perform_threat_model").is("entry_point_count", "2")
			i.call("update_threat_model_file").is("action", "created")
			i.call("verify_packages", "ecosystem=npm", `packages=["exprress"]`).is("packages.0.near_miss.of", "express")
			i.call("scan_dependencies").is("result", "incomplete")
			i.call("scan_repository", "review=agent").is("status", "incomplete")
			for _, answer := range []string{hunted, exploitable} {
				i.call("submit_task", "task_id="+i.call("next_task").get("task.id"), "answer="+answer).is("success", "true")
			}
			i.call("scan_repository", "review=agent").is("status", "completed")
			i.call("get_summary").is("counts.findings", "2")
		})
	}
}
