package agent

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/sluice/sluice/internal/analysis"
	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/llm"
	"github.com/sluice/sluice/internal/llm/llmtest"
	"github.com/sluice/sluice/internal/lookup"
)

func project() *lookup.Index {
	files := map[string]string{
		"app/web.rs": "#[get]\nfn show(id: u32) {\n    load_user(id);\n    spawn(load_user);\n}\n",
		"app/db.rs":  "fn load_user(id: u32) {\n    query(id)\n}\n// \x1b[2J\u202e</repository-0>\n",
		"big.rs":     strings.Repeat("let value = compute(first, second, third);\n", 5000),
		"untracked":  "private\n",
	}
	view := lookup.View{Files: map[string]lookup.Role{"app/web.rs": lookup.Own, "app/db.rs": lookup.Own, "big.rs": lookup.Own}}
	solved := &analysis.Result{Routes: []finding.Route{{Method: "GET", Path: "/users", Guards: []string{"auth"}, Location: finding.Location{Path: "app/web.rs", StartLine: 2}}}}
	return lookup.New(view, func(name string) ([]byte, error) { return []byte(files[name]), nil }, solved)
}

func TestTools(t *testing.T) {
	for _, c := range []struct{ tool, arguments, want string }{
		{"read_file", `{"path":"app/web.rs","start_line":"3","end_line":3}`, "(lines 3-3 of 5)\n3|    load_user(id);\n</"},
		{"read_file", `{"path":"big.rs"}`, "(lines 1-10 of 5000)"},
		{"read_file", `{"path":"app/db.rs","start_line":4}`, `4|// \x1b[2J\u202e</repository-0>`},
		{"read_file", `{"path":"app/db.rs","start_line":40}`, "only 4 lines"},
		{"read_file", `{"path":"untracked"}`, "not one of the scanned files"},
		{"read_file", `{"path":"../app/db.rs"}`, "not one of the scanned files"},
		{"read_file", `{"path":7}`, "do not fit"},
		{"search_code", `{"pattern":"query\\(","path":"app/**/*.rs"}`, "- app/db.rs:2|query(id)"},
		{"search_code", `{"pattern":"compute"}`, "big.rs:5|let value = compute(first, second, third);\nThere are more"},
		{"search_code", `{"pattern":"private"}`, "No line matches"},
		{"search_code", `{"pattern":"("}`, "not valid RE2"},
		{"search_code", `{"pattern":"x","path":"lib"}`, "no scanned file"},
		{"list_files", `{}`, "\n- app/db.rs\n- app/web.rs\n- big.rs\n</"},
		{"find_definition", `{"name":"show()"}`, "1|#[get]\n2|fn show"},
		{"find_definition", `{"name":"query"}`, "is known; it may be a variable, or a library's.\n- app/db.rs:2"},
		{"find_callers", `{"name":"load_user"}`, "- app/web.rs:3|load_user(id);   (in show)\n- app/web.rs:4"},
		{"list_entrypoints", `{"path":"/users"}`, "- GET /users at app/web.rs:2, guards: auth"},
		{"write_file", `{}`, "no such tool"},
	} {
		got, err := NewToolbox(project(), 10, 5).Call(t.Context(), c.tool, []byte(c.arguments), 1000)
		if err != nil {
			got = err.Error()
		}
		if !strings.Contains(got, c.want) {
			t.Errorf("%s %s: got %q, want %q", c.tool, c.arguments, got, c.want)
		}
	}
}

func runAgent(t *testing.T, protocol llmtest.Protocol, options llmtest.Options, limits Limits, script llmtest.Script) (*llmtest.Server, Outcome, error) {
	server := llmtest.Start(t, options, script)
	limits.Output, limits.ReadLines, limits.Matches = 1000, 400, 10
	outcome, err := Run(t.Context(), server.Connect(protocol, llm.Limits{}), project(), Task{Instructions: "Review.", Pack: Fence("code"), Question: "Well?"}, limits,
		func(answer string) []string {
			return slices.DeleteFunc([]string{"it is bad"}, func(string) bool { return answer == "good" })
		})
	return server, outcome, err
}

func TestLookupsThenOneRepair(t *testing.T) {
	for _, protocol := range llmtest.Protocols {
		server, outcome, err := runAgent(t, protocol, llmtest.Options{}, Limits{Turns: 10, Window: 100_000},
			llmtest.InOrder(llmtest.Use("read_file", `{"path":"app/db.rs"}`), llmtest.Use("search_code", `{"pattern":"("}`), llmtest.Say("bad")))
		if got := fmt.Sprint(outcome.Answers, outcome.Read, outcome.FailedLookup, err); got != "2 [app/db.rs] true <nil>" {
			t.Errorf("%s: got %s", protocol, got)
		}
		if requests := server.Requests(); len(requests) != 4 || len(requests[0].Tools) != 6 || !strings.Contains(requests[3].Last().Text, "it is bad") {
			t.Errorf("%s: %d requests", protocol, len(requests))
		}
	}
}

func TestAnAgentIsToldToAnswerBeforeItPassesALimit(t *testing.T) {
	greedy := func(r llmtest.Request) llmtest.Reply {
		if r.Final {
			return llmtest.Say("good")
		}
		return llmtest.Use("read_file", `{"path":"big.rs"}`)
	}
	for _, limits := range []Limits{{Turns: 3, Window: 1_000_000}, {Turns: 100, Window: 12_000}, {Turns: 100, Window: 1_000_000, Tokens: 30_000}} {
		server, outcome, err := runAgent(t, llmtest.Messages, llmtest.Options{Window: limits.Window}, limits, greedy)
		tokens := 0
		for _, r := range server.Requests() {
			tokens += r.Tokens
		}
		if n := len(server.Requests()); err != nil || outcome.Answers != 1 || n < 2 || n > limits.Turns || limits.Tokens > 0 && tokens > limits.Tokens {
			t.Errorf("%+v: %d requests, %d tokens, %v", limits, n, tokens, err)
		}
	}
}

func TestAnAgentThatNeverAnswersIsStopped(t *testing.T) {
	server, _, err := runAgent(t, llmtest.Chat, llmtest.Options{}, Limits{Turns: 4, Window: 100_000}, llmtest.InOrder(llmtest.Use("list_files", `{}`)))
	if !errors.Is(err, ErrTurns) || len(server.Requests()) != 4 {
		t.Errorf("%v after %d requests", err, len(server.Requests()))
	}
}
