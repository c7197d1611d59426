package llm

import (
	"encoding/json"
	"testing"
)

// Whatever a server sends, a call's arguments are an object, and what goes back to the server is JSON.
func FuzzReply(f *testing.F) {
	f.Add(`{"content": [{"type": "text", "text": "a"}, {"type": "tool_use", "id": "1", "name": "f", "input": {}}], "stop_reason": "tool_use"}`)
	f.Add(`{"choices": [{"message": {"content": null, "tool_calls": [{"function": {"name": "f", "arguments": "{\"a\":"}}]}, "finish_reason": "stop"}]}`)
	f.Add(`{"status": "completed", "output": [{"type": "function_call", "arguments": "{}"}, {"content": [{"type": "refusal"}]}]}`)
	f.Add(`{"error": {"code": 429, "message": "wait"}}`)
	f.Fuzz(func(t *testing.T, body string) {
		if status, _, _ := readError(500, []byte(body)); status != 500 {
			t.Errorf("the body turned an error's status into %d", status)
		}
		for _, p := range []provider{&messagesAPI{}, &chatAPI{}, &responsesAPI{}} {
			res, err := p.parse([]byte(body))
			if err != nil {
				continue
			}
			for _, call := range res.calls {
				if !json.Valid(call.Arguments) || call.Arguments[0] != '{' {
					t.Errorf("%T: arguments %s", p, call.Arguments)
				}
			}
			if _, err := json.Marshal(res.state); err != nil {
				t.Errorf("%T: %v", p, err)
			}
		}
	})
}
