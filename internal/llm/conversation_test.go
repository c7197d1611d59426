package llm_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/sluice/sluice/internal/llm"
	"github.com/sluice/sluice/internal/llm/llmtest"
)

const answerSchema = `{"type":"object","properties":{"why":{"type":"string"},"answer":{"type":"string"}},"required":["why","answer"],"additionalProperties":false}`

var prompt = llm.Prompt{
	System: "You review code.",
	Tools:  []llm.Tool{{Name: "read_file", Description: "Read a file.", Schema: []byte(`{"type":"object","properties":{"path":{"type":"string"},"line":{"type":"integer"}}}`)}},
	Schema: []byte(answerSchema),
}

func eachProtocol(t *testing.T, test func(*testing.T, llmtest.Protocol)) {
	for _, protocol := range llmtest.Protocols {
		t.Run(string(protocol), func(t *testing.T) { test(t, protocol) })
	}
}

func connect(t *testing.T, s *llm.Settings, budget *llm.Budget) *llm.Client {
	t.Helper()
	if budget == nil {
		budget = llm.NewBudget(llm.Limits{})
	}
	client, err := llm.Connect(t.Context(), s, budget)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(client.Close)
	return client
}

func ask(t *testing.T, client *llm.Client, text string) (llm.Reply, error) {
	return client.Start(prompt).Send(t.Context(), llm.Message{Text: text})
}

func send(t *testing.T, v *llm.Conversation, m llm.Message) llm.Reply {
	t.Helper()
	reply, err := v.Send(t.Context(), m)
	if err != nil {
		t.Fatal(err)
	}
	return reply
}

func answering(reply llm.Reply, content string) (m llm.Message) {
	for _, call := range reply.Calls {
		m.Results = append(m.Results, llm.ToolResult{CallID: call.ID, Content: content, IsError: call.Malformed})
	}
	return m
}

func wantFailure(t *testing.T, err error, kind llm.Kind, words string) {
	t.Helper()
	if llm.KindOf(err) != kind || !strings.Contains(fmt.Sprint(err), words) {
		t.Errorf("got %q: %v\nwant %q with %q", llm.KindOf(err), err, kind, words)
	}
}

func code(lines int) string { return strings.Repeat("rows = db.execute(query, [user_id])\n", lines) }

// The server checks that reasoning comes back unchanged, and that nothing before it has changed.
func TestConversationWithTools(t *testing.T) {
	eachProtocol(t, func(t *testing.T, protocol llmtest.Protocol) {
		server := llmtest.Start(t, llmtest.Options{Token: "secret-token"}, llmtest.InOrder(
			llmtest.Reply{Calls: []llmtest.Call{{Name: "read_file", Arguments: `{"path":"a.py"}`}, {Name: "read_file", Arguments: `{"path":`}}},
			llmtest.Use("read_file", `{"path":"b.py"}`), llmtest.Say(""), llmtest.Say("done")))
		v := server.Connect(protocol, llm.Limits{}).Start(prompt)
		reply := send(t, v, llm.Message{Text: "Look."})
		want := []llm.ToolCall{{ID: "call_1_0", Name: "read_file", Arguments: []byte(`{"path":"a.py"}`)}, {ID: "call_1_1", Name: "read_file", Arguments: []byte(`{}`), Malformed: true}}
		if diff := cmp.Diff(want, reply.Calls); diff != "" {
			t.Fatal(diff)
		}
		if _, err := v.Send(t.Context(), llm.Message{Text: "No results."}); err == nil {
			t.Error("a message that answers no call was sent")
		}
		reply = send(t, v, answering(reply, "x = 1"))
		last := answering(reply, "")
		last.Text, last.Final = "Answer now.", true
		send(t, v, last)
		if reply = send(t, v, llm.Message{Text: "Well?"}); reply.Text != "done" {
			t.Errorf("reply = %+v", reply)
		}
		r := server.Requests()[2]
		if !r.Final || len(r.Tools) != 1 || r.System != prompt.System || r.Last().Text != "Answer now." || !r.Turns[1].Results[1].IsError {
			t.Errorf("the final turn was %s", r.Body)
		}
		if !strings.Contains(string(r.Schema), `{"why":{"type":"string"},"answer"`) {
			t.Errorf("the schema lost its order: %s", r.Schema)
		}
	})
}

func TestSchemaIsSentOnlyWithStructuredOutput(t *testing.T) {
	eachProtocol(t, func(t *testing.T, protocol llmtest.Protocol) {
		server := llmtest.Start(t, llmtest.Options{}, llmtest.InOrder(llmtest.Say("{}")))
		settings := server.Settings(protocol)
		settings.StructuredOutput = false
		if _, err := ask(t, connect(t, settings, nil), "Hi"); err != nil || server.Requests()[0].Schema != nil {
			t.Errorf("err = %v, request = %s", err, server.Requests()[0].Body)
		}
	})
}

func TestUsageAndCost(t *testing.T) {
	eachProtocol(t, func(t *testing.T, protocol llmtest.Protocol) {
		usage := llm.Usage{Input: 100, CacheRead: 1000, Output: 50}
		server := llmtest.Start(t, llmtest.Options{Models: []string{"claude-sonnet-5"}}, llmtest.InOrder(llmtest.Reply{Text: "ok", Usage: &usage}))
		reply, err := ask(t, server.Connect(protocol, llm.Limits{}), "Hi")
		if err != nil || reply.Usage != usage || fmt.Sprintf("%.6f", reply.USD) != "0.000900" {
			t.Errorf("reply = %+v, %v", reply, err)
		}

		server = llmtest.Start(t, llmtest.Options{NoUsage: true}, llmtest.InOrder(llmtest.Say(code(10))))
		reply, err = ask(t, server.Connect(protocol, llm.Limits{}), code(100))
		if u := reply.Usage; err != nil || !u.Estimated || u.Input < 900 || u.Output < 90 || reply.USD != 0 {
			t.Errorf("with no usage, reply = %+v, %v", u, err)
		}
	})
}

func TestFailures(t *testing.T) {
	raw := func(status int, body string) llmtest.Reply {
		return llmtest.Reply{Status: status, Body: body, Header: map[string]string{"Retry-After-Ms": "1"}}
	}
	with := func(reply llmtest.Reply, name, value string) llmtest.Reply {
		reply.Header = map[string]string{name: value}
		return reply
	}
	tests := []struct {
		name  string
		reply llmtest.Reply
		kind  llm.Kind
		words string
		calls int
	}{
		{"refusal", llmtest.Reply{Text: "Part of", Finish: llmtest.Refusal}, llm.Refused, "refused", 1},
		{"cut off", llmtest.Reply{Text: "{}", Finish: llmtest.CutOff}, llm.CutOff, "16000 tokens", 1},
		{"cut off but called tool_calls", llmtest.Reply{Calls: []llmtest.Call{{Name: "read_file", Arguments: `{"pa`}}, Usage: &llm.Usage{Input: 50, Output: 16000}}, llm.CutOff, "cut off", 1},
		{"cut off but called complete", llmtest.Reply{Text: "Once upon a", Usage: &llm.Usage{Input: 50, Output: 16000}}, llm.CutOff, "cut off", 1},
		{"unknown finish", llmtest.Reply{Text: "{}", Finish: "insufficient_system_resource"}, llm.UnknownFinish, "insufficient_system_resource", 1},
		{"no finish, half an answer", llmtest.Reply{Text: `{"findings":[{"a":1}`, Finish: llmtest.Null}, llm.UnknownFinish, "no finish reason", 1},
		{"rate limit", llmtest.Fail(429, "rate_limit_error", "slow down"), llm.Unavailable, "rate limiting", 3},
		{"overload", llmtest.Fail(529, "overloaded_error", "Overloaded"), llm.Unavailable, "Overloaded", 3},
		{"long wait", with(llmtest.Fail(429, "rate_limit_error", "later"), "Retry-After", "3600"), llm.Unavailable, "1h0m0s", 1},
		{"wait until a date", with(llmtest.Fail(503, "busy", "later"), "Retry-After", "Fri, 01 Jan 2100 00:00:00 GMT"), llm.Unavailable, "asks for a wait", 1},
		{"told not to retry", with(llmtest.Fail(500, "api_error", "broken"), "X-Should-Retry", "false"), llm.Unavailable, "broken", 1},
		{"error with status 200", raw(200, `{"error":{"code":502,"message":"model down"}}`), llm.Unavailable, "model down", 3},
		{"no credit with status 200", raw(200, `{"error":{"code":402,"message":"pay"}}`), llm.NoCredit, "credit", 1},
		{"quota", llmtest.Fail(429, "insufficient_quota", "check your plan"), llm.NoCredit, "check your plan", 1},
		{"spend cap", raw(429, `{"error":{"type":"rate_limit_error","message":"cap","details":{"error_code":"enforced_spend_limit_reached"}}}`), llm.NoCredit, "spending limit", 1},
		{"forbidden", llmtest.Fail(403, "permission_error", "no"), llm.BadCredential, "SLUICE_AUTH_TOKEN", 1},
		{"moderation", raw(403, `{"error":{"code":403,"message":"Your input was flagged"}}`), llm.Refused, "content filter", 1},
		{"filtered prompt", llmtest.Fail(400, "content_filter", "filtered"), llm.Refused, "content filter", 1},
		{"OpenAI overflow", llmtest.Fail(400, "context_length_exceeded", "too long"), llm.Overflow, "context size", 1},
		{"Anthropic overflow", llmtest.Fail(400, "invalid_request_error", "prompt is too long: 210000 tokens > 200000 maximum"), llm.Overflow, "200000", 1},
		{"LM Studio overflow", raw(400, `{"error":"Trying to keep the first 5000 tokens"}`), llm.Overflow, "Trying to keep", 1},
		{"llama.cpp without templates", llmtest.Fail(500, "server_error", "tools param requires --jinja flag"), llm.NoTools, "--jinja", 1},
		{"vLLM without a parser", raw(400, `{"object":"error","message":"\"auto\" tool choice requires --enable-auto-tool-choice"}`), llm.NoTools, "--enable-auto-tool-choice", 1},
		{"no schemas", llmtest.Fail(400, "invalid_request_error", "This response_format type is unavailable"), llm.Misconfigured, "--no-structured-output", 1},
		{"redirect", with(raw(307, ""), "Location", "/elsewhere?key=1"), llm.Misconfigured, "redirects to /elsewhere,", 1},
		{"web page", with(raw(200, "<html>Sign in</html>"), "Content-Type", "text/html"), llm.Misconfigured, "web page", 1},
		{"other", llmtest.Fail(400, "invalid_request_error", "odd"), llm.Rejected, "odd", 1},
	}
	eachProtocol(t, func(t *testing.T, protocol llmtest.Protocol) {
		for _, test := range tests {
			t.Run(test.name, func(t *testing.T) {
				server := llmtest.Start(t, llmtest.Options{}, llmtest.InOrder(test.reply))
				client := server.Connect(protocol, llm.Limits{})
				reply, err := ask(t, client, "Hi")
				wantFailure(t, err, test.kind, test.words)
				if test.kind.Fatal() {
					_, err = ask(t, client, "Again")
					wantFailure(t, err, test.kind, test.words)
				}
				if got := len(server.Requests()); got != test.calls || reply.Text != "" || reply.Calls != nil {
					t.Errorf("%d calls, want %d; reply = %+v", got, test.calls, reply)
				}
			})
		}
	})
}

func TestRetryThenSucceed(t *testing.T) {
	eachProtocol(t, func(t *testing.T, protocol llmtest.Protocol) {
		server := llmtest.Start(t, llmtest.Options{}, llmtest.InOrder(llmtest.Fail(429, "rate_limit_error", "wait"), llmtest.Fail(503, "busy", "queue full"), llmtest.Say("ok")))
		client := server.Connect(protocol, llm.Limits{})
		var waits []time.Duration
		client.OnRetry = func(_ *llm.Error, wait time.Duration) { waits = append(waits, wait) }
		if reply, err := ask(t, client, "Hi"); err != nil || reply.Text != "ok" || fmt.Sprint(waits) != "[1ms 1ms]" {
			t.Errorf("reply = %+v, %v, after %v", reply, err, waits)
		}
	})
}

func TestBrokenConnectionBacksOff(t *testing.T) {
	t.Parallel()
	server := llmtest.Start(t, llmtest.Options{}, llmtest.InOrder(llmtest.Reply{HangUp: true}, llmtest.Say("ok")))
	client := server.Connect(llmtest.Chat, llm.Limits{})
	var waited time.Duration
	client.OnRetry = func(_ *llm.Error, wait time.Duration) { waited = wait }
	if _, err := ask(t, client, "Hi"); err != nil || waited < 700*time.Millisecond {
		t.Errorf("err = %v after %v", err, waited)
	}
}

func TestLastingOutageStopsTheRetries(t *testing.T) {
	server := llmtest.Start(t, llmtest.Options{}, llmtest.InOrder(llmtest.Fail(503, "busy", "down")))
	client := server.Connect(llmtest.Chat, llm.Limits{})
	for range 5 {
		_, err := ask(t, client, "Hi")
		wantFailure(t, err, llm.Unavailable, "down")
	}
	if got := len(server.Requests()); got != 3+3+1+1+1 {
		t.Errorf("%d calls", got)
	}
}

func TestTimeoutAndCancel(t *testing.T) {
	eachProtocol(t, func(t *testing.T, protocol llmtest.Protocol) {
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		server := llmtest.Start(t, llmtest.Options{Delay: time.Hour}, func(r llmtest.Request) llmtest.Reply {
			if r.First() == "Cancel" {
				cancel()
			}
			return llmtest.Say("late")
		})
		_, err := server.Connect(protocol, llm.Limits{}).Start(prompt).Send(ctx, llm.Message{Text: "Cancel"})
		if !errors.Is(err, context.Canceled) {
			t.Errorf("err = %v", err)
		}
		_, err = ask(t, server.Connect(protocol, llm.Limits{Time: 30 * time.Millisecond}), "Hi")
		wantFailure(t, err, llm.TimeLimit, "--minutes")
	})
	t.Run("timeout", func(t *testing.T) {
		t.Parallel()
		settings := llmtest.Start(t, llmtest.Options{Delay: time.Hour}, llmtest.InOrder(llmtest.Say("late"))).Settings(llmtest.Chat)
		settings.Timeout, settings.Retries = time.Second, 0
		_, err := ask(t, connect(t, settings, nil), "Hi")
		wantFailure(t, err, llm.Unavailable, "raise timeout")
	})
}

func TestOverflowTeachesTheWindow(t *testing.T) {
	server := llmtest.Start(t, llmtest.Options{Window: 2000}, llmtest.InOrder(llmtest.Say("ok")))
	client := server.Connect(llmtest.Chat, llm.Limits{})
	for range 2 {
		_, err := ask(t, client, code(400))
		wantFailure(t, err, llm.Overflow, "--ctx-size")
	}
	if info := client.Info(); info.Window != 2000 || info.WindowAssumed || len(server.Requests()) != 1 {
		t.Errorf("info = %+v after %d calls", info, len(server.Requests()))
	}
	if _, err := ask(t, client, code(50)); err != nil || server.Requests()[1].MaxOutput+server.Requests()[1].Tokens > 2000 {
		t.Errorf("err = %v, request = %s", err, server.Requests()[1].Body)
	}
}

func TestSilentTruncation(t *testing.T) {
	for _, lines := range []int{480, 1200} { // just over the window, and far over it
		server := llmtest.Start(t, llmtest.Options{Window: 4096, Truncate: true}, llmtest.InOrder(llmtest.Say("All is well.")))
		client := server.Connect(llmtest.Chat, llm.Limits{})
		_, err := ask(t, client, code(lines))
		wantFailure(t, err, llm.Truncated, "OLLAMA_CONTEXT_LENGTH")
		if got := client.Info().Window; got != 4096 {
			t.Errorf("window = %d", got)
		}
	}

	// In a later turn, the server drops the oldest message, which is the task.
	server := llmtest.Start(t, llmtest.Options{}, llmtest.InOrder(llmtest.Use("read_file", "{}"), llmtest.Reply{Text: "All is well.", Usage: &llm.Usage{Input: 2500, Output: 5}}))
	v := server.Connect(llmtest.Chat, llm.Limits{}).Start(prompt)
	_, err := v.Send(t.Context(), answering(send(t, v, llm.Message{Text: code(300)}), code(270)))
	wantFailure(t, err, llm.Truncated, "counted 2500")

	server = llmtest.Start(t, llmtest.Options{}, llmtest.InOrder(llmtest.Reply{Text: "ok", Usage: &llm.Usage{Input: 900, Output: 1}}))
	if _, err := ask(t, server.Connect(llmtest.Chat, llm.Limits{}), strings.Repeat("# "+strings.Repeat("=", 78)+"\n", 100)); err != nil {
		t.Errorf("rulers, which take few tokens: %v", err)
	}

	server = llmtest.Start(t, llmtest.Options{}, llmtest.InOrder(llmtest.Reply{Text: "ok", Usage: &llm.Usage{Input: 1, Output: 1}}))
	if _, err := ask(t, server.Connect(llmtest.Chat, llm.Limits{}), code(300)); err != nil {
		t.Errorf("a placeholder for a count: %v", err)
	}
}

func TestManyShortTurnsAreNotTruncation(t *testing.T) {
	server := llmtest.Start(t, llmtest.Options{}, llmtest.InOrder(llmtest.Use("read_file", "{}")))
	v := server.Connect(llmtest.Chat, llm.Limits{}).Start(prompt)
	reply := send(t, v, llm.Message{Text: code(100)})
	for range 40 {
		reply = send(t, v, answering(reply, "a.py"))
	}
}

func TestAdaptsToTheServer(t *testing.T) {
	tests := map[string]func(llmtest.Request) string{
		"token field": func(r llmtest.Request) string {
			if strings.Contains(string(r.Body), `"max_tokens"`) {
				return "Unsupported parameter: 'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead."
			}
			return ""
		},
		"output limit": func(r llmtest.Request) string {
			if r.MaxOutput > 8192 {
				return "Invalid max_tokens value, the valid range of max_tokens is [1, 8192]"
			}
			return ""
		},
		"output counts against the window": func(r llmtest.Request) string {
			if r.MaxOutput+r.Tokens > 8192 {
				return "This model's maximum context length is 8192 tokens. However, you requested 16050 tokens (50 in the messages, 16000 in the completion)."
			}
			return ""
		},
	}
	for name, complaint := range tests {
		server := llmtest.Start(t, llmtest.Options{}, func(r llmtest.Request) llmtest.Reply {
			if words := complaint(r); words != "" {
				return llmtest.Fail(400, "invalid_request_error", words)
			}
			return llmtest.Say("ok")
		})
		client := server.Connect(llmtest.Chat, llm.Limits{})
		_, first := ask(t, client, "Hi")
		_, second := ask(t, client, "Hi")
		if first != nil || second != nil || len(server.Requests()) != 3 {
			t.Errorf("%s: %v, %v, after %d calls", name, first, second, len(server.Requests()))
		}
	}
}

func TestChangesToResponsesWhenTold(t *testing.T) {
	server := llmtest.Start(t, llmtest.Options{ResponsesOnly: true}, llmtest.InOrder(llmtest.Use("read_file", "{}"), llmtest.Say("ok")))
	v := server.Connect(llmtest.Chat, llm.Limits{}).Start(prompt)
	send(t, v, answering(send(t, v, llm.Message{Text: "Hi"}), "x"))
	if r := server.Requests(); len(r) != 3 || r[0].Protocol != llmtest.Chat || r[2].Protocol != llmtest.Responses {
		t.Errorf("%d calls, the last in %s", len(r), r[len(r)-1].Protocol)
	}
}

func TestLooseChatReplies(t *testing.T) {
	tests := map[string]string{
		"blank lines first, stop with calls": "\n\n" + `{"choices":[{"finish_reason":"stop","message":{"tool_calls":[{"id":"a","function":{"name":"read_file","arguments":"{\"line\":1}"}}]}}]}`,
		"null finish, no id, an object":      `{"error":null,"usage":null,"choices":[{"finish_reason":null,"message":{"tool_calls":[{"function":{"name":"read_file","arguments":{"line":1}}}]}}]}`,
		"content in parts":                   `{"choices":[{"finish_reason":"stop","message":{"content":[{"type":"text","text":"{\"name\":\"read_file\",\"arguments\":{\"line\":1}}"}]}}]}`,
	}
	for name, body := range tests {
		server := llmtest.Start(t, llmtest.Options{}, llmtest.InOrder(llmtest.Reply{Status: 200, Body: body}))
		reply, err := ask(t, server.Connect(llmtest.Chat, llm.Limits{}), "Hi")
		if err != nil || len(reply.Calls) != 1 || reply.Calls[0].ID == "" || string(reply.Calls[0].Arguments) != `{"line":1}` {
			t.Errorf("%s: %+v, %v", name, reply, err)
		}
	}
}

func TestCallsWrittenAsText(t *testing.T) {
	const arguments = `{"line":3,"path":"7"}`
	tests := map[string]int{
		`<tool_call>{"name":"read_file","arguments":` + arguments + `}</tool_call>`:                                       1,
		"I will look at {it}.\n```json\n" + `{"name":"read_file","parameters":` + arguments + "}\n```":                    1,
		`[TOOL_CALLS][{"name":"read_file","arguments":` + arguments + `},{"tool":"read_file","input":` + arguments + `}]`: 2,
		`{"tool_calls":[{"function":{"name":"read_file","arguments":"{\"line\":3,\"path\":\"7\"}"}}]}`:                    1,
		`[TOOL_CALLS]read_file[ARGS]` + arguments:                                                                         1,
		`<function=read_file>` + arguments + `</function>`:                                                                1,
		"<function=read_file>\n<parameter=path>\n7\n</parameter>\n<parameter=line>\n3\n</parameter>\n</function>":         1,
		`{"name":"delete_file","arguments":{}}`:                                                                           0,
		`<think>Maybe {"name":"read_file","arguments":{}}</think>No.`:                                                     0,
		`{"why":"<function=read_file>{}</function>","answer":{"name":"read_file","arguments":{}}}`:                        0,
	}
	eachProtocol(t, func(t *testing.T, protocol llmtest.Protocol) {
		for text, count := range tests {
			server := llmtest.Start(t, llmtest.Options{}, llmtest.InOrder(llmtest.Say(text), llmtest.Say("ok")))
			v := server.Connect(protocol, llm.Limits{}).Start(prompt)
			reply := send(t, v, llm.Message{Text: "Hi"})
			if len(reply.Calls) != count || count > 0 && string(reply.Calls[count-1].Arguments) != arguments {
				t.Errorf("%s: calls = %+v", text, reply.Calls)
			} else if count > 0 {
				send(t, v, answering(reply, "x = 1"))
				if got := server.Requests()[1].Last().Text; strings.Count(got, "x = 1") != count {
					t.Errorf("%s: the results were %q", text, got)
				}
			}
		}
	})
}

func TestCredentialIsNeverShown(t *testing.T) {
	const token = "sk-very/secret+1"
	eachProtocol(t, func(t *testing.T, protocol llmtest.Protocol) {
		server := llmtest.Start(t, llmtest.Options{Token: token}, llmtest.InOrder(
			llmtest.Reply{Text: "key " + token, Calls: []llmtest.Call{{Name: "read_file", Arguments: `{"path":"` + token + `"}`}}},
			llmtest.Fail(400, "invalid_request_error", strings.Repeat("x", 290)+token)))
		settings := server.Settings(protocol)
		client := connect(t, settings, nil)
		reply, _ := ask(t, client, "Hi")
		_, rejected := ask(t, client, "Hi")
		settings.Credential = llm.NewCredential("sk-very-wrong", "--auth-token")
		_, refused := ask(t, connect(t, settings, nil), "Hi")
		wantFailure(t, refused, llm.BadCredential, "from --auth-token")
		encoded, _ := json.Marshal(settings)
		shown := fmt.Sprintf("%s %s %v %v %#v %s", reply.Text, reply.Calls[0].Arguments, rejected, refused, *settings, encoded)
		if strings.Contains(shown, "sk-very") || strings.Count(shown, "[redacted]") != 4 {
			t.Error(shown)
		}
	})
}
