package mcp

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	"pgregory.net/rapid"

	"github.com/sluice/sluice/internal/inert"
)

func TestToolsAreDescribed(t *testing.T) {
	c := connect(t, serverFor(t, t.TempDir()))
	var writers []string
	for _, tool := range must(c.ListTools(t.Context(), nil)).Tools {
		if !tool.Annotations.ReadOnlyHint {
			writers = append(writers, tool.Name)
		}
		if tool.Name != "get_summary" && !strings.Contains(c.InitializeResult().Instructions, tool.Name) {
			t.Errorf("the instructions leave out %s", tool.Name)
		}
		if schemas := string(must(json.Marshal(tool))); strings.Contains(schemas, `"type":[`) {
			t.Errorf("%s has a list of types: %s", tool.Name, schemas)
		}
		for name, property := range tool.InputSchema.(map[string]any)["properties"].(map[string]any) {
			if property.(map[string]any)["description"] == nil {
				t.Errorf("%s: %s has no description", tool.Name, name)
			}
		}
	}
	if want := []string{"next_task", "submit_task", "update_threat_model_file"}; !slices.Equal(writers, want) {
		t.Errorf("the tools that write are %v, want %v", writers, want)
	}
}

func TestBadArguments(t *testing.T) {
	c := connect(t, serverFor(t, folderOf(t, shop)))
	for _, test := range []struct{ tool, arguments, says string }{
		{"scan_repository", `[1]`, "not a JSON object"},
		{"scan_repository", `{"pth": "."}`, `did you mean`},
		{"scan_repository", `{"path": 7}`, "path"},
		{"scan_repository", `{"path": "a\u0000b"}`, "is not a path"},
		{"scan_repository", `{"review": "openai"}`, "review"},
		{"scan_repository", `{"review": "model"}`, "has no model"},
		{"scan_repository", `{"review": "none", "quick": true}`, "about a review"},
		{"scan_repository", `{"review": "agent", "focus": "method.md"}`, "focus"},
		{"scan_repository", `{"base_url": "http://localhost"}`, "unknown argument"},
		{"scan_repository", `{"yes": true}`, "unknown argument"},
		{"get_findings", `{"min_severity": "severe"}`, "critical"},
		{"get_findings", `{"limit": 0}`, "limit"},
		{"get_findings", `{"offset": -1}`, "offset"},
		{"get_findings", `{"offset": 1e30}`, "offset"},
		{"perform_threat_model", `{"path": "util.py"}`, "is a file"},
		{"verify_code_security", `{"files": "util.py"}`, "files"},
		{"verify_code_security", `{}`, "git does not track"},
		{"next_task", `{"agent": "a b"}`, "agent"},
		{"next_task", `{"page": 2}`, "task_id"},
		{"submit_task", `{"task_id": "0123456789ab"}`, "answer"},
	} {
		c.call(test.tool, test.arguments).fails(invalidArguments, test.says)
	}
	if r := c.call("get_findings", map[string]any{"list": strings.Repeat("x", 1<<20)}).fails(invalidArguments, "list"); len(r.text) > 2*maxMessage {
		t.Errorf("a failure of %d bytes", len(r.text))
	}
	c.call("verify_code_security", `{"files": "[\"util.py\"]", "min_severity": "HIGH", "limit": "5", "path": null}`).is("result", "passed")

	_, err := c.CallTool(t.Context(), &sdk.CallToolParams{Name: "get_finding"})
	refusal, ok := errors.AsType[*jsonrpc.Error](err)
	var data failed
	if !ok || json.Unmarshal(refusal.Data, &data) != nil || data.Error.Code != unknownTool || !strings.Contains(data.Error.Hint, "get_findings") {
		t.Errorf("got %v, with %+v", err, data)
	}
}

func TestPanicIsAFailure(t *testing.T) {
	s := serverFor(t, folderOf(t, shop))
	var logged string
	s.Log = func(message string) { logged = message }
	add(s, tool{name: "broken"}, func(context.Context, *sdk.CallToolRequest, project) (paged, error) { panic("oops " + secret) })
	c := connect(t, s)
	c.call("broken", nil).fails(internalError, "oops").lacks(secret)
	if !strings.Contains(logged, "server_test.go") {
		t.Errorf("the log has no stack: %s", logged)
	}
	c.call("scan_repository", nil).is("result", "blocked")
}

func TestRoots(t *testing.T) {
	top := folderOf(t, files{"app/a.py": "x = 1\n", "second/b.py": "x = 1\n", "app-other/c.py": "x = 1\n"})
	root, outside := filepath.Join(top, "app"), filepath.Join(top, "app-other")
	for link, end := range map[string]string{"app/out": outside, "app/out.py": filepath.Join(outside, "c.py"), "app/in.py": "a.py", "alias": root} {
		if err := os.Symlink(end, filepath.Join(top, link)); err != nil {
			t.Skip(err)
		}
	}
	c := connect(t, serverFor(t, root, filepath.Join(top, "second")))
	for _, path := range []string{"..", "../app-other", outside, "out", "out/c.py", "out.py", "a/../../app-other", "../absent", "out/absent"} {
		for tool := range c.schemas {
			arguments := map[string]any{"path": path}
			if tool == "submit_task" {
				arguments["task_id"], arguments["answer"] = "0123456789ab", map[string]any{}
			}
			if tool == "verify_packages" {
				arguments["ecosystem"], arguments["packages"] = "npm", []string{"express"}
			}
			c.call(tool, arguments).fails(outsideRoots, root)
		}
		c.call("verify_code_security", map[string]any{"files": []string{"a.py", path}}).fails(outsideRoots, root)
	}
	for _, path := range []string{"", ".", "in.py", "../app/a.py", "../second", filepath.Join(top, "alias")} {
		c.call("scan_repository", map[string]any{"path": path}).is("counts.findings", "0")
	}
	c.call("scan_repository", `{"path": "absent"}`).fails(notFound, "absent")
}

func TestDefaultRoot(t *testing.T) {
	home := folderOf(t, files{"app/a.py": "x = 1\n"})
	t.Setenv("HOME", home)
	t.Setenv("USERPROFILE", home)
	t.Chdir(filepath.Join(home, "app"))
	c := connect(t, serverFor(t))
	c.call("scan_repository", nil).is("result", "passed")
	c.call("scan_repository", `{"path": ".."}`).fails(outsideRoots, "")
	t.Chdir(home)
	connect(t, serverFor(t)).call("scan_repository", `{"path": "app"}`).fails(outsideRoots, "--root")
}

func TestRootInsideARepository(t *testing.T) {
	top := repositoryOf(t, shop)
	whole, part := serverFor(t, top), serverFor(t, filepath.Join(top, "web"))
	part.Scan = whole.Scan
	id := connect(t, whole).call("scan_repository", `{"review": "agent"}`).get("scan_id")

	c := connect(t, part)
	c.call("get_findings", map[string]any{"scan_id": id}).fails(notFound, id)
	c.call("get_summary", nil).fails(notFound, "no stored scan")
	c.call("next_task", nil).fails(outsideRoots, top)
	c.call("scan_repository", `{"review": "agent"}`).fails(outsideRoots, top)
	c.call("verify_code_security", `{"files": ["app.py"]}`).is("findings.0.path", "data/items.py").has("findings.0.trace.0.code", "request.args").lacks("select *")
}

func TestStdioOutlivesBadLinesAndAnswersAfterTheEnd(t *testing.T) {
	var out strings.Builder
	err := serverFor(t, folderOf(t, shop)).ServeStdio(strings.NewReader("\uFEFF"+initialize+"\r\n\nnot json\n"+
		`{"jsonrpc":"2.0","method":"notifications/initialized"}`+"\n"+
		`{"jsonrpc":"2.0","id":2,"method":"tools/call","params":{"name":"scan_repository"}}`), &out)
	if text := out.String(); err != nil || strings.Count(text, "\n") != 3 || !strings.Contains(text, "-32700") || !strings.Contains(text, `"result":"blocked"`) {
		t.Errorf("got %v, and %s", err, text)
	}
	if err := serverFor(t, t.TempDir()).ServeStdio(strings.NewReader(strings.Repeat("x", maxRequest+1)), &out); err == nil || !strings.Contains(err.Error(), "4 MB") {
		t.Errorf("got %v", err)
	}
}

func TestEncodeMakesEveryStringInert(t *testing.T) {
	text := rapid.OneOf(rapid.String(), rapid.StringOf(rapid.SampledFrom([]rune("\"\\\n\t\x1b\u202e\U000e0041:#[<a"))))
	rapid.Check(t, func(t *rapid.T) {
		key, value := text.Draw(t, "key"), text.Draw(t, "value")
		var got map[string][]string
		err := json.Unmarshal(must(encode(map[string][]string{key: {value}})), &got)
		if err != nil || !slices.Equal(got[inert.Source(key)], []string{inert.Source(value)}) {
			t.Fatalf("got %q, %v", got, err)
		}
	})
}

func TestEncodeLeavesNullsOut(t *testing.T) {
	type object = map[string]any
	got := string(must(encode(object{"a": nil, "b": nil, "c": `":null`, "d": nil, "e": object{"f": nil}, "g": nil, "h": nil})))
	if want := `{"c":"\":null","e":{}}`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestCallsAtOnce(t *testing.T) {
	root := repositoryOf(t, shop)
	c := connect(t, serverFor(t, root))
	var calls sync.WaitGroup
	for range maxScans {
		for tool, arguments := range map[string]string{"scan_repository": `{"review": "agent"}`, "verify_code_security": `{"files": ["web/app.py"]}`,
			"update_threat_model_file": `{}`, "next_task": `{}`} {
			calls.Go(func() {
				result, err := c.CallTool(t.Context(), &sdk.CallToolParams{Name: tool, Arguments: json.RawMessage(arguments)})
				if err != nil || result.IsError {
					t.Errorf("%s: %v, %+v", tool, err, result)
				}
			})
		}
	}
	calls.Wait()
	c.call("get_findings", nil).is("total", "1")
}
