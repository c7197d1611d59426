package llmtest

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/sluice/sluice/internal/llm"
)

// A wire is one protocol's way to write requests and replies.
type wire interface {
	// read fills in the request's settings, and returns its tools and its history.
	read(r *Request) ([]llm.Tool, []entry, error)
	write(r Request, reply Reply) object
}

// An entry is the caller's message, or a past reply that the caller sent back.
type entry struct {
	llm.Message
	isReply   bool
	signature string
	callIDs   []string
}

// addMessage appends to the history, and joins what one protocol sends as several messages.
func addMessage(history []entry, m llm.Message) []entry {
	if len(history) == 0 || history[len(history)-1].isReply {
		return append(history, entry{Message: m})
	}
	last := &history[len(history)-1]
	last.Results, last.Text = append(last.Results, m.Results...), last.Text+m.Text
	return history
}

// read decodes a request, and checks what holds for every protocol.
func read(w wire, r *Request) error {
	var fields map[string]json.RawMessage
	if err := json.Unmarshal(r.Body, &fields); err != nil {
		return err
	}
	for _, name := range []string{"temperature", "top_p", "top_k", "thinking"} {
		if fields[name] != nil {
			return fmt.Errorf("some current models refuse %s", name)
		}
	}
	tools, history, err := w.read(r)
	switch {
	case err != nil:
		return err
	case r.MaxOutput <= 0:
		return errors.New("the output has no limit")
	case len(history) == 0 || history[0].isReply || history[len(history)-1].isReply:
		return errors.New("a conversation must begin and end with the caller's message")
	}
	if r.Schema != nil {
		if err := checkStrict(r.Schema); err != nil {
			return fmt.Errorf("the answer's schema: %w", err)
		}
	}
	size, bound := len(r.System), sha256.New()
	fmt.Fprintf(bound, "%q", r.System)
	for _, tool := range tools {
		var schema struct{ Type string }
		if json.Unmarshal(tool.Schema, &schema) != nil || schema.Type != "object" || tool.Name == "" {
			return fmt.Errorf("the tool %q needs a name and a schema of type object", tool.Name)
		}
		r.Tools = append(r.Tools, tool.Name)
		size += len(tool.Name) + len(tool.Description) + len(tool.Schema)
		fmt.Fprintf(bound, "%q", tool)
	}
	var pending []string
	for _, e := range history {
		size += len(e.Text)
		if e.isReply {
			if e.signature != r.signature {
				return errors.New("a reply's reasoning is missing or changed, or something before it has changed")
			}
			pending = e.callIDs
			continue
		}
		if !slices.EqualFunc(pending, e.Results, func(id string, result llm.ToolResult) bool { return id == result.CallID }) {
			return errors.New("the message after a reply must answer each of its tool calls, and no other")
		}
		for _, result := range e.Results {
			size += len(result.Content)
		}
		fmt.Fprint(bound, encode(e.Message))
		r.Turns, r.signature = append(r.Turns, e.Message), hex.EncodeToString(bound.Sum(nil)[:8])
	}
	r.Tokens = size/bytesPerToken + 1
	return nil
}

// checkStrict applies both vendors' rules for a schema that constrains output.
func checkStrict(raw json.RawMessage) error {
	var keywords map[string]json.RawMessage
	var schema struct {
		Type                 any
		Properties           map[string]json.RawMessage
		Defs                 map[string]json.RawMessage `json:"$defs"`
		Required             []string
		AdditionalProperties any
		Items                json.RawMessage
		AnyOf                []json.RawMessage
		MinItems             int
	}
	if err := errors.Join(json.Unmarshal(raw, &keywords), json.Unmarshal(raw, &schema)); err != nil {
		return err
	}
	for _, name := range []string{"minimum", "maximum", "minLength", "maxLength", "maxItems", "oneOf"} {
		if keywords[name] != nil {
			return fmt.Errorf("%s is not supported", name)
		}
	}
	if schema.MinItems > 1 {
		return errors.New("minItems above 1 is not supported")
	}
	if (schema.Type == "object" || schema.Properties != nil) && schema.AdditionalProperties != false {
		return errors.New("an object must set additionalProperties to false")
	}
	for name := range schema.Properties {
		if !slices.Contains(schema.Required, name) {
			return fmt.Errorf("the property %q must be required", name)
		}
	}
	inner := slices.Concat(slices.Collect(maps.Values(schema.Properties)), slices.Collect(maps.Values(schema.Defs)), schema.AnyOf)
	if schema.Items != nil {
		inner = append(inner, schema.Items)
	}
	for _, raw := range inner {
		if err := checkStrict(raw); err != nil {
			return err
		}
	}
	return nil
}

// forbidsTools reads a tool choice, and refuses one that forces a call.
func forbidsTools(choice string) (bool, error) {
	if choice != "" && choice != "auto" && choice != "none" {
		return false, errors.New("some current models refuse forced tool use")
	}
	return choice == "none", nil
}

func callID(r Request, i int) string { return fmt.Sprintf("call_%d_%d", len(r.Turns), i) }

// finish returns a protocol's word for why a reply ended.
func (r Reply) finish(done, calls, cutOff, refusal string) any {
	switch {
	case r.Finish == CutOff:
		return cutOff
	case r.Finish == Refusal:
		return refusal
	case r.Finish == Null:
		return nil
	case r.Finish != "":
		return r.Finish
	case len(r.Calls) > 0:
		return calls
	}
	return done
}
