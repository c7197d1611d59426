package llm

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptrace"
	"strings"
	"sync/atomic"
)

// A provider speaks one wire protocol. Its SDK builds, signs and sends each request. Replies are read by our own
// types, since compatible servers stray from the vendors' and their opaque parts must go back as they came.
type provider interface {
	send(ctx context.Context, r *request, x *exchange) error
	parse(body []byte) (*response, error)
	listModels(ctx context.Context, x *exchange) error
}

// A request is a whole conversation, which ends in the caller's turn.
type request struct {
	model  string
	prompt Prompt // with no Schema where structured output is off
	turns  []turn
	final  bool
	output int
	quirks quirks
}

// message returns the caller's last turn.
func (r *request) message() *Message { return r.turns[len(r.turns)-1].message }

// A turn is either the caller's message or the provider's own record of a reply.
type turn struct {
	message *Message
	state   []json.RawMessage
}

// quirks are what a client has learned about its server.
type quirks struct {
	vendor           bool
	ollama           bool
	responses        bool // tools need the Responses API
	completionTokens bool // the limit is max_completion_tokens, not max_tokens
	plainReasoning   bool // the model has no encrypted reasoning to ask for
	maxOutput        int
}

// A response is a reply in any protocol.
type response struct {
	model string
	text  string
	calls []ToolCall
	state []json.RawMessage
	usage Usage
	// failure is Refused, CutOff, Overflow or UnknownFinish, and reason is the server's word for it.
	failure Kind
	reason  string
}

// maxReplyBytes is far above any reply within DefaultMaxOutput, and above the longest list of models.
const maxReplyBytes = 16 << 20

// An exchange records one HTTP request's reply, whatever the SDK makes of it.
type exchange struct {
	redactor *redactor
	sent     atomic.Bool
	status   int
	header   http.Header
	body     []byte
}

// record is the innermost middleware of both SDKs, so it also sees the tokens that a login has fetched.
func (x *exchange) record(req *http.Request, next func(*http.Request) (*http.Response, error)) (*http.Response, error) {
	if token, ok := strings.CutPrefix(req.Header.Get("Authorization"), "Bearer "); ok {
		x.redactor.add(token)
	}
	trace := &httptrace.ClientTrace{WroteHeaders: func() { x.sent.Store(true) }}
	res, err := next(req.WithContext(httptrace.WithClientTrace(req.Context(), trace)))
	if err != nil {
		return nil, err
	}
	defer res.Body.Close()
	if x.body, err = io.ReadAll(io.LimitReader(res.Body, maxReplyBytes)); err != nil {
		return nil, err
	}
	x.status, x.header = res.StatusCode, res.Header
	replay := *res
	replay.Body = io.NopCloser(bytes.NewReader(x.body))
	return &replay, nil
}

// newCall makes a tool call of arguments that are an object, or a string that holds one.
func newCall(id, name string, arguments json.RawMessage) ToolCall {
	var text string
	if json.Unmarshal(arguments, &text) == nil {
		arguments = []byte(text)
	}
	arguments = bytes.TrimSpace(arguments)
	if len(arguments) > 0 && arguments[0] == '{' && json.Valid(arguments) {
		return ToolCall{ID: id, Name: name, Arguments: arguments}
	}
	return ToolCall{ID: id, Name: name, Arguments: []byte("{}"), Malformed: len(arguments) > 0}
}

// text words a result for a protocol with no flag for errors. Some servers refuse an empty one.
func (r ToolResult) text() string {
	switch {
	case r.IsError:
		return "Error: " + r.Content
	case strings.TrimSpace(r.Content) == "":
		return "(empty)"
	}
	return r.Content
}

// schemaMap gives an SDK the map that it wants, and keeps the order of properties, in which a model writes them.
func schemaMap(schema json.RawMessage) map[string]any {
	var fields map[string]json.RawMessage
	_ = json.Unmarshal(schema, &fields) // the server refuses a schema that is no object
	m := make(map[string]any, len(fields))
	for key, value := range fields {
		m[key] = value
	}
	return m
}
