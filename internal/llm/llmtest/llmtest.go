// Package llmtest is a scripted model server on loopback. It speaks Anthropic's Messages API and OpenAI's chat
// completions and Responses APIs, and fails the test on any request that a real server is known to refuse.
package llmtest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/sluice/sluice/internal/llm"
)

// A Protocol is one of the three wire protocols.
type Protocol string

// The protocols.
const (
	Messages  Protocol = "messages"
	Chat      Protocol = "chat"
	Responses Protocol = "responses"
)

// Protocols lists them all.
var Protocols = []Protocol{Messages, Chat, Responses}

// Model is the model that a server offers unless told otherwise.
const Model = "test-model"

// A Request is a call of the model, in any protocol.
type Request struct {
	Protocol Protocol
	Model    string
	System   string
	// Tools are the names of the tools offered, and Final is set if the model may not call them.
	Tools []string
	Final bool
	// Schema is set when the output is constrained.
	Schema    json.RawMessage
	MaxOutput int
	// Turns holds the caller's messages, oldest first. Every one but the last has had a reply.
	Turns []llm.Message
	// Tokens is the prompt's size, at four bytes a token.
	Tokens int
	Header http.Header
	Body   []byte

	// signature stands for all that a reply to this request is bound to.
	signature string
}

// First returns the text of the first message, which holds the task.
func (r Request) First() string { return r.Turns[0].Text }

// Last returns the message to reply to.
func (r Request) Last() llm.Message { return r.Turns[len(r.Turns)-1] }

// A Finish is why a reply ended. Any value but these is sent as it is.
type Finish string

// The finish reasons that each protocol has a word for.
const (
	CutOff  Finish = "cut-off"
	Refusal Finish = "refusal"
	Null    Finish = "null"
)

// A Reply is what the server answers.
type Reply struct {
	Text   string
	Calls  []Call
	Finish Finish
	// Model and Usage replace the model asked for and the server's own count.
	Model string
	Usage *llm.Usage
	// Status, if it is set, sends Body in place of all the above.
	Status int
	Body   string
	Header map[string]string
	Delay  time.Duration
	// HangUp closes the connection with no answer.
	HangUp bool
}

// A Call is a tool call. Arguments is JSON, or broken JSON.
type Call struct{ Name, Arguments string }

// Say is a reply of text.
func Say(text string) Reply { return Reply{Text: text} }

// Answer is a reply that holds a value as JSON.
func Answer(value any) Reply { return Reply{Text: encode(value)} }

// Use is a reply that calls one tool.
func Use(tool, arguments string) Reply { return Reply{Calls: []Call{{tool, arguments}}} }

// Fail is an error in the shape that both vendors use. It asks for a retry, if any, after a millisecond.
func Fail(status int, kind, message string) Reply {
	return Reply{Status: status, Header: map[string]string{"Retry-After-Ms": "1"},
		Body: encode(object{"type": "error", "error": object{"type": kind, "code": kind, "message": message}})}
}

// A Script answers requests. It may be called from several goroutines at once.
type Script func(Request) Reply

// InOrder gives each reply once, and the last one ever after.
func InOrder(replies ...Reply) Script {
	var mu sync.Mutex
	return func(Request) Reply {
		mu.Lock()
		defer mu.Unlock()
		reply := replies[0]
		if len(replies) > 1 {
			replies = replies[1:]
		}
		return reply
	}
}

// Options make a server behave like one of the real ones.
type Options struct {
	// Models is what the server lists, Model by default. Any other is a 404.
	Models []string
	// Token, if it is set, is the only credential accepted. The 401 for another echoes that one.
	Token string
	// Window, if it is set, makes a longer prompt a 400 that names the window, as on llama.cpp.
	Window int
	// ListWindow shows the window in the list of models.
	ListWindow bool
	// Truncate answers a longer prompt as if nothing were wrong, with Window as its count, as Ollama does.
	Truncate bool
	// NoTools refuses any request with tools.
	NoTools bool
	// ResponsesOnly refuses tools on chat completions, as recent OpenAI models do.
	ResponsesOnly bool
	// NoUsage leaves the usage out of replies.
	NoUsage bool
	// Delay is added to each reply.
	Delay time.Duration
}

// A Server is a running scripted server.
type Server struct {
	// URL is the base URL for either provider.
	URL string

	t       testing.TB
	script  Script
	options Options

	mu                    sync.Mutex
	requests              []Request
	underWay, maxUnderWay int
}

// Start starts a server that lasts as long as the test.
func Start(t testing.TB, options Options, script Script) *Server {
	if options.Models == nil {
		options.Models = []string{Model}
	}
	s := &Server{t: t, script: script, options: options}
	server := httptest.NewServer(s)
	t.Cleanup(server.Close)
	s.URL = server.URL + "/v1"
	return s
}

// Settings returns settings for the server's first model, with structured output on and two retries.
func (s *Server) Settings(protocol Protocol) *llm.Settings {
	settings := &llm.Settings{Provider: llm.OpenAI, BaseURL: s.URL, Model: s.options.Models[0],
		Credential: llm.NewCredential(s.options.Token, "the test"), Retries: 2, Parallel: 1, StructuredOutput: true}
	switch protocol {
	case Messages:
		settings.Provider = llm.Anthropic
	case Responses:
		settings.API = llm.ResponsesAPI
	}
	return settings
}

// Connect returns a client with those settings.
func (s *Server) Connect(protocol Protocol, limits llm.Limits) *llm.Client {
	s.t.Helper()
	client, err := llm.Connect(s.t.Context(), s.Settings(protocol), llm.NewBudget(limits))
	if err != nil {
		s.t.Fatal(err)
	}
	s.t.Cleanup(client.Close)
	return client
}

// Requests returns the calls of the model so far, refused ones too.
func (s *Server) Requests() []Request {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.requests)
}

// MostAtOnce returns the most calls that were ever under way together.
func (s *Server) MostAtOnce() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.maxUnderWay
}

// ServeHTTP answers one request.
func (s *Server) ServeHTTP(w http.ResponseWriter, req *http.Request) {
	reply := s.answer(req)
	if reply.HangUp {
		panic(http.ErrAbortHandler)
	}
	w.Header().Set("Content-Type", "application/json")
	for name, value := range reply.Header {
		w.Header().Set(name, value)
	}
	w.WriteHeader(reply.Status)
	_, _ = io.WriteString(w, reply.Body) // the client may have gone
}

func (s *Server) answer(req *http.Request) Reply {
	body, err := io.ReadAll(req.Body)
	if err != nil {
		return Reply{HangUp: true}
	}
	token := cmp.Or(req.Header.Get("X-Api-Key"), req.Header.Get("Api-Key"), strings.TrimPrefix(req.Header.Get("Authorization"), "Bearer "))
	if s.options.Token != "" && token != s.options.Token {
		return Fail(http.StatusUnauthorized, "authentication_error", "Incorrect API key provided: "+token)
	}
	var wire wire
	switch req.Method + " " + req.URL.Path {
	case "GET /v1/models":
		return s.models()
	case "POST /v1/messages":
		wire = messagesWire{}
	case "POST /v1/chat/completions":
		wire = chatWire{}
	case "POST /v1/responses":
		wire = responsesWire{}
	default:
		return Reply{Status: http.StatusNotFound, Body: "404 page not found"}
	}
	r := Request{Header: req.Header, Body: body}
	if err := read(wire, &r); err != nil {
		s.t.Errorf("llmtest: a real server would refuse this request: %v\n%.2000s", err, body)
		return Fail(http.StatusBadRequest, "invalid_request_error", err.Error())
	}
	s.mu.Lock()
	s.requests = append(s.requests, r)
	s.underWay++
	s.maxUnderWay = max(s.maxUnderWay, s.underWay)
	s.mu.Unlock()
	defer func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.underWay--
	}()
	reply := s.generate(wire, r)
	select {
	case <-time.After(reply.Delay + s.options.Delay):
	case <-req.Context().Done():
	}
	return reply
}

func (s *Server) models() Reply {
	data := []object{}
	for _, id := range s.options.Models {
		model := object{"id": id, "object": "model"}
		if s.options.ListWindow {
			model["meta"] = object{"n_ctx": s.options.Window, "n_ctx_train": 1 << 20}
		}
		data = append(data, model)
	}
	return Reply{Status: http.StatusOK, Body: encode(object{"data": data})}
}

func (s *Server) generate(wire wire, r Request) Reply {
	o := s.options
	overflows := o.Window > 0 && r.Tokens > o.Window
	switch {
	case !slices.Contains(o.Models, r.Model):
		return Fail(http.StatusNotFound, "not_found_error", fmt.Sprintf("model %q not found", r.Model))
	case o.NoTools && len(r.Tools) > 0:
		return Fail(http.StatusBadRequest, "api_error", r.Model+" does not support tools")
	case o.ResponsesOnly && r.Protocol == Chat && len(r.Tools) > 0:
		return Fail(http.StatusBadRequest, "invalid_request_error", "Function tools with reasoning_effort are not supported in /v1/chat/completions. Please use /v1/responses instead.")
	case overflows && !o.Truncate:
		return Reply{Status: http.StatusBadRequest, Body: encode(object{"error": object{"code": 400, "type": "exceed_context_size_error",
			"message": "the request exceeds the available context size", "n_prompt_tokens": r.Tokens, "n_ctx": o.Window}})}
	case overflows:
		r.Tokens = o.Window
	}
	reply := s.script(r)
	if reply.Status != 0 {
		return reply
	}
	output := len(reply.Text)/bytesPerToken + 1
	for _, call := range reply.Calls {
		output += len(call.Name+call.Arguments) / bytesPerToken
	}
	if output > r.MaxOutput {
		output, reply.Finish = r.MaxOutput, CutOff
	}
	reply.Usage = cmp.Or(reply.Usage, &llm.Usage{Input: r.Tokens, Output: output})
	body := wire.write(r, reply)
	body["model"] = cmp.Or(reply.Model, r.Model)
	if o.NoUsage {
		delete(body, "usage")
	}
	reply.Status, reply.Body = http.StatusOK, encode(body)
	return reply
}

const bytesPerToken = 4

type object = map[string]any

func encode(value any) string {
	text, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return string(text)
}
