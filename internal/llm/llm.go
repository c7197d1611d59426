// Package llm connects to a language model and keeps the run within its budget.
//
// Resolve turns flags, variables and the user's profiles into Settings. Connect makes a Client of them, and
// Client.Start opens an append-only Conversation. Every call reserves its worst case from a Budget first, and
// passing failures are retried inside, so an Error's Kind says what is left for the caller to do.
package llm

import "encoding/json"

// DefaultMaxOutput leaves room for reasoning, which counts as output, and ends well within a request's timeout.
const DefaultMaxOutput = 16_000

// A Prompt is the part of a conversation that never changes. Tasks of one kind should share it byte for byte,
// since providers cache it.
type Prompt struct {
	System string
	Tools  []Tool
	// Schema is the JSON Schema of the final answer, if it has one. It constrains the model only where structured
	// output is on, so System must describe the answer too. Every object must require all its properties and set
	// additionalProperties to false, and bounds such as minimum and maxLength are not accepted.
	Schema json.RawMessage
	// MaxOutput bounds the tokens of each reply. Zero means DefaultMaxOutput.
	MaxOutput int
}

// A Tool is a function that the model may call.
type Tool struct {
	Name        string
	Description string
	// Schema is the JSON Schema of the arguments, which are one object.
	Schema json.RawMessage
}

// A Message is the caller's turn.
type Message struct {
	// Results must answer each call of the last reply, in order.
	Results []ToolResult
	Text    string
	// Final forbids further tool calls. Some servers ignore that, so Text should say it too.
	Final bool
}

// A ToolCall is the model's request to run a tool.
type ToolCall struct {
	ID   string
	Name string
	// Arguments is always a JSON object.
	Arguments json.RawMessage
	// Malformed is set when the model wrote something else. Arguments is then empty; answer with an error.
	Malformed bool
}

// A ToolResult answers one ToolCall.
type ToolResult struct {
	CallID  string
	Content string
	IsError bool
}

// A Reply is the model's turn, without its reasoning and without any credential.
type Reply struct {
	Text  string
	Calls []ToolCall
	// Usage and USD are what this turn cost. They are set when Send fails, too.
	Usage Usage
	USD   float64
}

// Usage counts tokens. Input leaves out those read from or written to a prompt cache.
type Usage struct {
	Input      int
	CacheRead  int
	CacheWrite int
	Output     int
	// Estimated is set when a server reported no count, and Sluice made its own.
	Estimated bool
}

// Prompt returns the tokens that the model read.
func (u Usage) Prompt() int { return u.Input + u.CacheRead + u.CacheWrite }

// Total returns all the tokens.
func (u Usage) Total() int { return u.Prompt() + u.Output }

// Add returns the sum of two counts.
func (u Usage) Add(v Usage) Usage {
	return Usage{u.Input + v.Input, u.CacheRead + v.CacheRead, u.CacheWrite + v.CacheWrite, u.Output + v.Output, u.Estimated || v.Estimated}
}
