package cli

import (
	"encoding/json"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/sluice/sluice/internal/llm/llmtest"
)

// servers holds each transcript's model server.
var servers sync.Map

// model [TOKEN] starts a scripted server at $MODEL. It answers from the transcript's files, which it reads at each request:
//
//	tools.json    tool calls to make before any answer
//	bugs.json     a hunt's findings, each given when its last file is in the area
//	judge.json, skeptic.json, fix.json
//	refuse, stall a text that makes it refuse a pack, or never answer it
func model(t *testing.T) func(*testscript.TestScript, bool, []string) {
	return func(ts *testscript.TestScript, _ bool, args []string) {
		folder := ts.Getenv("WORK")
		read := func(name string) string {
			data, _ := os.ReadFile(folder + "/" + name)
			return strings.TrimSpace(string(data))
		}
		server := llmtest.Start(t, llmtest.Options{Token: strings.Join(args, "")}, func(r llmtest.Request) llmtest.Reply {
			meets := func(name string) bool { return read(name) != "" && strings.Contains(r.First(), read(name)) }
			var tools []llmtest.Call
			switch {
			case meets("refuse"):
				return llmtest.Reply{Finish: llmtest.Refusal}
			case meets("stall"):
				return llmtest.Reply{Delay: time.Hour}
			case len(r.Turns) == 1 && json.Unmarshal([]byte(read("tools.json")), &tools) == nil:
				return llmtest.Reply{Calls: tools}
			case strings.Contains(r.First(), "# The area"):
				return hunted(r.First(), read("bugs.json"))
			case strings.Contains(r.First(), "# The usual repair"):
				return llmtest.Say(read("fix.json"))
			case strings.Contains(r.First(), "# The reviewer's dismissal"):
				return llmtest.Say(read("skeptic.json"))
			}
			return llmtest.Say(read("judge.json"))
		})
		servers.Store(ts, server)
		ts.Setenv("MODEL", server.URL)
	}
}

func hunted(pack, bugs string) llmtest.Reply {
	examined := []map[string]any{}
	for _, m := range regexp.MustCompile(`(?m)^## (\S+).*\n(\d+)\|(.*)`).FindAllStringSubmatch(pack, -1) {
		examined = append(examined, map[string]any{"file": m[1], "line": m[2], "quote": m[3], "note": "read"})
	}
	findings := []map[string]any{}
	_ = json.Unmarshal([]byte(bugs), &findings) // there may be no such file
	findings = slices.DeleteFunc(findings, func(f map[string]any) bool {
		return !strings.Contains(pack, "## "+f["trace"].([]any)[0].(map[string]any)["file"].(string))
	})
	return llmtest.Answer(map[string]any{"examined": examined, "findings": findings})
}

func requests(ts *testscript.TestScript) []llmtest.Request {
	server, _ := servers.Load(ts)
	return server.(*llmtest.Server).Requests()
}

// calls N checks how many requests the server has had. It waits for those of a command in the background.
func calls(ts *testscript.TestScript, _ bool, args []string) {
	want, err := strconv.Atoi(args[0])
	ts.Check(err)
	for end := time.Now().Add(20 * time.Second); len(requests(ts)) < want && time.Now().Before(end); {
		time.Sleep(10 * time.Millisecond)
	}
	if got := len(requests(ts)); got != want {
		ts.Fatalf("%d calls, want %d", got, want)
	}
}

// sent TEXT checks that some request holds a text, or with ! that none does.
func sent(ts *testscript.TestScript, negated bool, args []string) {
	if slices.ContainsFunc(requests(ts), func(r llmtest.Request) bool { return strings.Contains(string(r.Body), args[0]) }) == negated {
		ts.Fatalf("sent %q: %v", args[0], negated)
	}
}
