package llm

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// withoutThinking drops the reasoning that a server left in the text. The template may have written the opening tag.
func withoutThinking(text string) string {
	thought, rest, found := strings.Cut(text, "</think>")
	if start := strings.TrimSpace(thought); !found || strings.HasPrefix(start, "{") || strings.HasPrefix(start, "```") {
		return text // an answer may quote the tag
	}
	return strings.TrimSpace(rest)
}

// objects yields the outermost JSON objects in a text, each with its offset. It reads the text once.
func objects(text string) iter.Seq2[int, json.RawMessage] {
	return func(yield func(int, json.RawMessage) bool) {
		for at := 0; ; {
			skip := strings.IndexByte(text[at:], '{')
			if skip < 0 {
				return
			}
			at += skip
			var object json.RawMessage
			err := json.NewDecoder(strings.NewReader(text[at:])).Decode(&object)
			if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
				at += max(int(syntax.Offset)-1, 1)
				continue
			}
			if err != nil || !yield(at, object) {
				return
			}
			at += len(object)
		}
	}
}

// endsInObject reports whether a text ends with a whole JSON object, which shows that it was not cut short.
func endsInObject(text string) bool {
	text = strings.TrimRight(text, "` \r\n")
	for at, object := range objects(text) {
		if at+len(object) == len(text) {
			return true
		}
	}
	return false
}

var (
	// Llama and Qwen Coder put the name in a tag, and Mistral between markers.
	namedCall = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?s)<function=([\w-]+)>(.*?)</function>|\[TOOL_CALLS\]([\w-]+)\[ARGS\]`)
	})
	taggedArgument = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?s)<parameter=([\w-]+)>\n?(.*?)\n?</parameter>`)
	})
)

// recoverCalls finds the calls that a model wrote as text because its server did not parse them. Only the offered
// tools count, and nothing inside another JSON object does, so an answer that quotes a call stays an answer.
func recoverCalls(text string, tools []Tool, idPrefix string) []ToolCall {
	if len(tools) == 0 {
		return nil
	}
	var calls []ToolCall
	add := func(name string, arguments func(Tool) json.RawMessage) {
		if i := slices.IndexFunc(tools, func(t Tool) bool { return t.Name == name }); i >= 0 {
			calls = append(calls, newCall(idPrefix+strconv.Itoa(len(calls)), name, arguments(tools[i])))
		}
	}
	objectAt, firstObject := map[int]json.RawMessage{}, len(text)
	for at, object := range objects(text) {
		objectAt[at], firstObject = object, min(firstObject, at)
		var written writtenCall
		_ = json.Unmarshal(object, &written) // fields of another type stay empty
		for _, call := range append(written.ToolCalls, written) {
			call = *cmp.Or(call.Function, &call)
			add(cmp.Or(call.Name, call.Tool), func(Tool) json.RawMessage { return slices.Concat(call.Arguments, call.Parameters, call.Input) })
		}
	}
	matches := namedCall().FindAllStringSubmatchIndex(text, -1)
	if len(calls) > 0 || len(matches) == 0 || matches[0][0] > firstObject {
		return calls
	}
	for _, m := range matches {
		if m[2] >= 0 {
			add(text[m[2]:m[3]], func(tool Tool) json.RawMessage { return taggedArguments(text[m[4]:m[5]], tool) })
		} else {
			add(text[m[6]:m[7]], func(Tool) json.RawMessage { return objectAt[m[1]] })
		}
	}
	return calls
}

// A writtenCall has the names that chat templates give to the parts of a call.
type writtenCall struct {
	Name, Tool                   string
	Arguments, Parameters, Input json.RawMessage
	Function                     *writtenCall
	ToolCalls                    []writtenCall `json:"tool_calls"`
}

// taggedArguments reads <parameter> tags, or else returns the body as it is. The schema tells numbers from text.
func taggedArguments(body string, tool Tool) json.RawMessage {
	matches := taggedArgument().FindAllStringSubmatch(body, -1)
	if matches == nil {
		return []byte(body)
	}
	var schema struct{ Properties map[string]struct{ Type any } }
	_ = json.Unmarshal(tool.Schema, &schema) // with no type, a value that is JSON is taken as JSON
	arguments := map[string]any{}
	for _, m := range matches {
		arguments[m[1]] = m[2]
		if schema.Properties[m[1]].Type != "string" && json.Valid([]byte(m[2])) {
			arguments[m[1]] = json.RawMessage(m[2])
		}
	}
	encoded, _ := json.Marshal(arguments) // strings and valid JSON always encode
	return encoded
}

// resultsAsText answers calls that the server does not know were made.
func resultsAsText(calls []ToolCall, m Message) Message {
	var text strings.Builder
	for i, result := range m.Results {
		fmt.Fprintf(&text, "<tool_response name=%q>\n%s\n</tool_response>\n", calls[i].Name, result.text())
	}
	return Message{Text: text.String() + m.Text, Final: m.Final}
}
