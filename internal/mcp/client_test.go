package mcp

import (
	"context"
	"encoding/json"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/sluice/sluice"
)

// secret is made up. It is joined here so that no scanner takes this repository for a leak.
const secret = "ghp" + "_Zk3Vq8Lm1Xw7Rt5Yb2Nc9Hd4Jf6Gs0PaEuIo"

type files = map[string]string

// shop has one flow, which crosses two files.
var shop = files{
	"web/app.py": `from flask import Flask, request
from data.items import find

app = Flask(__name__)


@app.route("/search")
def search():
    find(request.args["name"])
    return "ok"
`,
	"data/items.py": `import sqlite3

db = sqlite3.connect("shop.db")


def find(name):
    db.execute("select * from items where name = " + name)
`,
	"util.py": "def double(n):\n    return 2 * n\n",
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func write(t testing.TB, root string, texts files) {
	t.Helper()
	for name, text := range texts {
		name = filepath.Join(root, name)
		if err := os.MkdirAll(filepath.Dir(name), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

func git(t testing.TB, root string, args ...string) {
	t.Helper()
	cmd := exec.Command("git", append([]string{"-c", "user.name=a", "-c", "user.email=a@example.com"}, args...)...)
	cmd.Dir = root
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("git %v: %v: %s", args, err, out)
	}
}

func folderOf(t testing.TB, texts files) string {
	root := must(filepath.EvalSymlinks(t.TempDir()))
	write(t, root, texts)
	return root
}

func repositoryOf(t testing.TB, texts files) string {
	root := folderOf(t, texts)
	git(t, root, "init", "-q")
	git(t, root, "add", "-A")
	git(t, root, "commit", "-qm", "first")
	return root
}

// serverFor connects nowhere, and has folders of its own.
func serverFor(t testing.TB, roots ...string) *Server {
	options := Options{Roots: roots, Log: func(string) {}, Scan: sluice.Options{StateDir: t.TempDir(), CacheDir: t.TempDir(), Offline: true}}
	options.Packages.Advisories.Offline = true
	return must(New(t.Context(), options))
}

// A client checks every answer against its tool's output schema.
type client struct {
	testing.TB
	*sdk.ClientSession
	schemas map[string]*jsonschema.Resolved
}

func connectBy(t testing.TB, transport sdk.Transport, options *sdk.ClientOptions, version string) *client {
	t.Helper()
	session, err := sdk.NewClient(&sdk.Implementation{Name: "test"}, options).Connect(context.Background(), transport, &sdk.ClientSessionOptions{ProtocolVersion: version})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { session.Close() })
	c := &client{t, session, map[string]*jsonschema.Resolved{}}
	for _, tool := range must(session.ListTools(t.Context(), nil)).Tools {
		var schema jsonschema.Schema
		if err := json.Unmarshal(must(json.Marshal(tool.OutputSchema)), &schema); err != nil {
			t.Fatal(err)
		}
		c.schemas[tool.Name] = must(schema.Resolve(nil))
	}
	return c
}

func stdioOf(s *Server) sdk.Transport {
	serverIn, clientOut := io.Pipe()
	clientIn, serverOut := io.Pipe()
	go func() { serverOut.CloseWithError(s.ServeStdio(serverIn, serverOut)) }()
	return &sdk.IOTransport{Reader: clientIn, Writer: clientOut}
}

func connect(t testing.TB, s *Server) *client { return connectBy(t, stdioOf(s), nil, "") }

// A reply is a tool's answer.
type reply struct {
	testing.TB
	text  string
	value any
}

func (c *client) call(tool string, arguments any) reply {
	c.Helper()
	if text, ok := arguments.(string); ok {
		arguments = json.RawMessage(text)
	}
	result, err := c.CallTool(c.Context(), &sdk.CallToolParams{Name: tool, Arguments: arguments})
	if err != nil {
		c.Fatalf("%s: %v", tool, err)
	}
	r := reply{c.TB, result.Content[0].(*sdk.TextContent).Text, result.StructuredContent}
	var fromText any
	if err := json.Unmarshal([]byte(r.text), &fromText); err != nil || string(must(json.Marshal(fromText))) != string(must(json.Marshal(r.value))) {
		c.Fatalf("%s: the text and the structure differ: %s", tool, r.text)
	}
	if err := c.schemas[tool].Validate(r.value); err != nil {
		c.Fatalf("%s: %v: %s", tool, err, r.text)
	}
	if r.get("success") != strconv.FormatBool(!result.IsError) {
		c.Fatalf("%s: isError is %v in %s", tool, result.IsError, r.text)
	}
	return r
}

// get returns the value at a path such as "findings.0.rule": a string as it is, anything else as JSON, and "" if there is none.
func (r reply) get(path string) string {
	value := r.value
	for key := range strings.SplitSeq(path, ".") {
		switch holder := value.(type) {
		case map[string]any:
			value = holder[key]
		case []any:
			value = nil
			if i := must(strconv.Atoi(key)); i < len(holder) {
				value = holder[i]
			}
		default:
			value = nil
		}
	}
	if text, ok := value.(string); ok || value == nil {
		return text
	}
	return string(must(json.Marshal(value)))
}

// is checks pairs of a path and its value.
func (r reply) is(pairs ...string) reply {
	r.Helper()
	for i := 0; i < len(pairs); i += 2 {
		if got := r.get(pairs[i]); got != pairs[i+1] {
			r.Fatalf("%s is %q, want %q, in %s", pairs[i], got, pairs[i+1], r.text)
		}
	}
	return r
}

func (r reply) has(path, part string) reply {
	r.Helper()
	if !strings.Contains(r.get(path), part) {
		r.Fatalf("%s lacks %q in %s", path, part, r.text)
	}
	return r
}

func (r reply) lacks(part string) reply {
	r.Helper()
	if strings.Contains(r.text, part) {
		r.Fatalf("%q is in %s", part, r.text)
	}
	return r
}

func (r reply) fails(kind code, part string) reply {
	r.Helper()
	if r.get("error.hint") == "" {
		r.Fatalf("no hint in %s", r.text)
	}
	return r.is("success", "false", "error.code", string(kind)).has("error", part)
}
