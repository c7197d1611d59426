package llm

import (
	"encoding/json"
	"strings"
	"testing"
)

func FuzzRecoverCalls(f *testing.F) {
	f.Add(`<tool_call>{"name":"f","arguments":{"a":1}}</tool_call>`)
	f.Add(`[TOOL_CALLS]f[ARGS]{"a":1}`)
	f.Add("<think>{</think><function=f><parameter=a>1</parameter></function>")
	tools := []Tool{{Name: "f", Schema: []byte(`{"type":"object","properties":{"a":{"type":["integer","null"]}}}`)}}
	f.Fuzz(func(t *testing.T, text string) {
		for _, call := range recoverCalls(withoutThinking(text), tools, "") {
			if call.Name != "f" || call.Arguments[0] != '{' || !json.Valid(call.Arguments) {
				t.Errorf("recovered %+v", call)
			}
		}
		if tokens := EstimateTokens(text); tokens > len(text) || tokens == 0 && text != "" {
			t.Errorf("%d bytes are %d tokens", len(text), tokens)
		}
	})
}

func BenchmarkEstimateTokens(b *testing.B) {
	text := strings.Repeat("    rows = db.execute(\"SELECT * FROM users WHERE id = ?\", [userId])\n", 1000)
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		EstimateTokens(text)
	}
}
