// Package client speaks the hook protocols of Claude Code, Codex CLI, Cursor and Gemini CLI.
package client

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/sluice/sluice/internal/guard"
	"github.com/sluice/sluice/internal/guard/toolcall"
	"github.com/sluice/sluice/internal/guard/wording"
	"github.com/sluice/sluice/internal/suggest"
)

// A Client is a coding agent's program.
type Client string

// The clients.
const (
	Claude Client = "claude"
	Codex  Client = "codex"
	Cursor Client = "cursor"
	Gemini Client = "gemini"
)

// Parse reads a client's name in any letter case.
func Parse(name string) (Client, error) {
	return suggest.Choose("client", name, Claude, Codex, Cursor, Gemini)
}

// LargestInput bounds one event.
const LargestInput = 64 << 20

// Serve answers one run of a hook. The hook then exits with 0, whatever the answer.
func Serve(ctx context.Context, g *guard.Guard, c Client, in io.Reader, out io.Writer) error {
	m, err := read(in)
	// Cursor also runs the hooks in Claude Code's settings.
	if m.text("cursor_version") != "" {
		c = Cursor
	}
	event := m.event(c, err)
	answer := c.answer(m.text("hook_event_name"), event.Kind, g.Handle(ctx, event))
	if answer == nil {
		return nil
	}
	return json.NewEncoder(out).Encode(answer)
}

// A message holds the top-level fields of an event. The clients' names for them overlap, and never clash.
type message map[string]any

// read returns the fields that came before any mistake, which usually tell the event and the conversation.
func read(in io.Reader) (message, error) {
	m := message{}
	input, err := io.ReadAll(io.LimitReader(in, LargestInput+1))
	if len(input) > LargestInput {
		_, _ = io.Copy(io.Discard, in) // the client may take a closed pipe for a crash
		err = fmt.Errorf("the event is over %d MB", LargestInput>>20)
	}
	decoder := json.NewDecoder(bytes.NewReader(bytes.TrimPrefix(input, []byte("\uFEFF"))))
	decoder.UseNumber()
	malformed := cmp.Or(err, errors.New("the event is not a JSON object"))
	if open, _ := decoder.Token(); open != json.Delim('{') {
		return m, malformed
	}
	for {
		token, tokenErr := decoder.Token()
		key, isKey := token.(string)
		if tokenErr == nil && !isKey {
			return m, err
		}
		var value any
		if tokenErr != nil || decoder.Decode(&value) != nil {
			return m, malformed
		}
		m[key] = value
	}
}

func (m message) text(key string) string {
	text, _ := m[key].(string)
	return text
}

func (m message) kind() guard.Kind {
	switch strings.ToLower(m.text("hook_event_name")) {
	case "sessionstart":
		return guard.Start
	case "userpromptsubmit", "beforesubmitprompt", "beforeagent":
		return guard.Prompt
	case "pretooluse", "beforetool", "beforeshellexecution", "beforemcpexecution", "beforereadfile", "":
		return guard.BeforeCall
	case "posttooluse", "posttoolusefailure", "aftertool", "aftershellexecution", "aftermcpexecution":
		return guard.AfterCall
	}
	return guard.Other
}

func (m message) event(c Client, unreadable error) guard.Event {
	name := m.text("hook_event_name")
	event := guard.Event{Kind: m.kind(), Client: string(c), Conversation: cmp.Or(m.text("conversation_id"), m.text("session_id")),
		Cwd: m.folder(), Unreadable: unreadable, Call: toolcall.Call{Tool: m.text("tool_name"), Input: unwrap(m["tool_input"])},
		// Codex runs a call that it is told to ask about. Gemini's question would replace a denial by the user's own policy.
		CanAsk: c == Claude || c == Cursor && (name == "beforeShellExecution" || name == "beforeMCPExecution")}
	switch name {
	case "beforeShellExecution", "afterShellExecution":
		event.Call = toolcall.Call{Tool: "Shell", Input: map[string]any{"command": m["command"]}}
	case "beforeReadFile":
		event.Call = toolcall.Call{Tool: "Read", Input: map[string]any{"file_path": m["file_path"]}}
	case "beforeMCPExecution", "afterMCPExecution":
		event.Call.Tool = "mcp__" + event.Call.Tool
	}
	// In Gemini's own name for an MCP tool, nothing shows where the server's name ends.
	if server, ok := m["mcp_context"].(map[string]any); ok && message(server).text("tool_name") != "" {
		event.Call.Tool = "mcp__" + message(server).text("server_name") + "__" + message(server).text("tool_name")
	}
	if strings.HasSuffix(name, "ToolUse") { // a failure may be the user's refusal
		event.CallID = m.text("tool_use_id")
	}
	switch answers := m.answers(); {
	case answers != "":
		event.Kind, event.Text = guard.Prompt, answers
	case event.Kind == guard.AfterCall:
		event.Text = m.result()
	default:
		event.Text, event.Carried = splitPrompt(m.text("prompt"))
	}
	return event
}

// splitPrompt parts the user's words from what the client adds: a background task's report in Claude Code, and attached
// files in Gemini. Such text could forge its own end, so it reaches to the last one.
func splitPrompt(prompt string) (said, carried string) {
	said, closing := prompt, ""
	for start, end := range map[string]string{"<task-notification>": "</task-notification>", "--- Content from referenced files ---": "--- End of content ---"} {
		if at := strings.Index(said, start); at >= 0 {
			said, closing = prompt[:at], end
		}
	}
	carried = prompt[len(said):]
	if at := strings.LastIndex(carried, closing); at >= 0 {
		return said + carried[at+len(closing):], carried[:at]
	}
	return said, carried
}

// answers returns what the user chose in Claude Code's dialog. A yes makes the question their own words.
func (m message) answers() string {
	response, _ := m["tool_response"].(map[string]any)
	answers, _ := response["answers"].(map[string]any)
	if m.text("tool_name") != "AskUserQuestion" {
		return ""
	}
	var text strings.Builder
	for _, question := range slices.Sorted(maps.Keys(answers)) {
		answer := message(answers).text(question)
		if words := wording.Parts(answer); len(words) > 0 && words[0] == "yes" {
			text.WriteString(question + "\n")
		}
		text.WriteString(answer + "\n")
	}
	return text.String()
}

// folder returns where the call runs. Cursor starts a user's hook elsewhere, and names the workspace.
func (m message) folder() string {
	folder := m.text("cwd")
	if roots, _ := m["workspace_roots"].([]any); folder == "" && len(roots) > 0 {
		folder, _ = roots[0].(string)
	}
	if folder == "" {
		folder, _ = os.Getwd() // with none, relative paths are still judged by their names
	}
	return folder
}

func (m message) result() string {
	var text strings.Builder
	for _, key := range []string{"tool_response", "tool_output", "output", "result_json", "error", "error_message"} {
		toolcall.Leaves(unwrap(m[key]), func(key, leaf string) {
			// Pictures are not text, and Gemini repeats the result for display.
			if key != "base64" && key != "return_display" && (key != "data" || strings.Contains(leaf, " ")) {
				text.WriteString(leaf + "\n")
			}
		})
	}
	return text.String()
}

// unwrap decodes an object that was sent as a string, as Cursor does.
func unwrap(value any) any {
	if text, ok := value.(string); ok && strings.HasPrefix(strings.TrimSpace(text), "{") {
		if object, err := DecodeInput(text); err == nil {
			return object
		}
	}
	return value
}

// DecodeInput reads a tool's input, which is one JSON object.
func DecodeInput(text string) (map[string]any, error) {
	var object map[string]any
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	if err := decoder.Decode(&object); err != nil {
		return nil, err
	}
	if _, err := decoder.Token(); object == nil || !errors.Is(err, io.EOF) {
		return nil, errors.New("it is not one object")
	}
	return object, nil
}
