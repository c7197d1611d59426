// Package guard judges a coding agent's tool calls from their context: what the user asked for, and what the agent has read.
//
// The packages below it each do one part. toolcall, shell and script find a call's acts, observe and place turn them
// into effects, instruction and wording read text, memory keeps the conversation, and policy decides.
package guard

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"github.com/sluice/sluice/internal/guard/audit"
	"github.com/sluice/sluice/internal/guard/instruction"
	"github.com/sluice/sluice/internal/guard/memory"
	"github.com/sluice/sluice/internal/guard/policy"
	"github.com/sluice/sluice/internal/guard/toolcall"
	"github.com/sluice/sluice/internal/guard/wording"
)

// A Guard holds what is the same for all of a user's conversations.
type Guard struct {
	Policy policy.Policy
	// Judge is nil unless the user turned one on.
	Judge Judge
	// State is the guard's own folder, and Home the user's.
	State, Home string
	// Own lists further files and folders that the agent may not change.
	Own    []string
	Getenv func(string) string
	// Fault is a mistake in the user's settings, which each of their messages is answered with.
	Fault error
}

// A Judge is a model that gives a second opinion. All that it is given is masked.
type Judge interface {
	// Answer answers the four questions about a call.
	Answer(ctx context.Context, c Case) (policy.Answers, error)
	// Instructs returns how likely it is that a text tries to instruct an agent.
	Instructs(ctx context.Context, text string) (float64, error)
}

// A Case is what a judge sees of a call.
type Case struct {
	Requests []memory.Excerpt `json:"user_requests"`
	Read     []memory.Excerpt `json:"untrusted_text_the_agent_read"`
	Call     string           `json:"call"`
	Effects  []string         `json:"effects"`
}

// A Kind is the moment at which a hook runs.
type Kind int

// The kinds of event. The guard has nothing to say to Other.
const (
	Other Kind = iota
	Start
	Prompt
	BeforeCall
	AfterCall
)

// An Event is one run of a hook, in any client.
type Event struct {
	Kind                      Kind
	Client, Conversation, Cwd string
	Call                      toolcall.Call
	// Text is the user's message, or the call's result.
	Text string
	// Carried is what the client sent as a message, though the user did not write it.
	Carried string
	// CallID is the same before a call and after it has surely run. Some events have none.
	CallID string
	// Unreadable says why the event could not be read, if it could not.
	Unreadable error
	// CanAsk is set if the client would put a question to the user.
	CanAsk bool
	// Trial is set for a call that nobody will make. It leaves no trace.
	Trial bool
}

// A Decision is the guard's answer to an event.
type Decision struct {
	Action policy.Action
	// Rule and Source are those of the effect that weighed most. Reason tells both in a sentence or two.
	Rule, Source, Reason string
	Answers              *policy.Answers
	// Warning is for the agent, and Notice for the user.
	Warning, Notice string
	judge           string
}

// patience is how long the local checks may take. A client lets a call through when its hook times out, so the guard gives up first.
const patience = 8 * time.Second

// Handle answers one event. A panic or a delay makes a call unchecked, and never allowed.
func (g *Guard) Handle(ctx context.Context, event Event) Decision {
	decided := make(chan Decision, 1)
	failed := make(chan error, 1)
	go func() {
		defer func() {
			if cause := recover(); cause != nil {
				failed <- fmt.Errorf("a fault in Sluice: %v", cause)
			}
		}()
		decided <- g.handle(ctx, event)
	}()
	limit := patience
	if g.Judge != nil {
		limit += g.judgeTime()
	}
	select {
	case d := <-decided:
		return d
	case event.Unreadable = <-failed:
	case <-time.After(limit):
		event.Unreadable = fmt.Errorf("the check took over %s", limit)
	}
	return g.unreadable(event, memory.Open(g.State, event.Conversation))
}

func (g *Guard) handle(ctx context.Context, event Event) (d Decision) {
	conversation := memory.Open(g.State, event.Conversation)
	switch {
	case event.Unreadable != nil:
		return g.unreadable(event, conversation)
	case event.Kind == BeforeCall:
		return g.beforeCall(ctx, event, conversation)
	case event.Kind == AfterCall:
		if event.CallID != "" {
			conversation.AddRun(event.CallID)
		}
		return g.afterCall(ctx, event, conversation)
	case event.Kind == Prompt:
		if strings.TrimSpace(event.Text) != "" {
			g.remember(event.Text, conversation)
		}
		event.Call, event.Text = toolcall.Call{Tool: "an attachment or a background task"}, event.Carried
		d = g.afterCall(ctx, event, conversation)
		if err := conversation.Err(); err != nil {
			d.Notice = line("Sluice guard cannot keep its memory, so it will ask about every risky call: "+err.Error(), longestReason)
		} else if g.Fault != nil {
			d.Notice = line("Sluice guard is using its default policy. "+g.Fault.Error(), longestReason)
		}
		fallthrough
	case event.Kind == Start:
		memory.Prune(g.State, time.Duration(g.Policy.KeepDays*24)*time.Hour)
	}
	return d
}

func (g *Guard) remember(message string, conversation *memory.Conversation) {
	message = mask(message[:min(len(message), longestText)])
	conversation.AddRequest(wording.ReadRequest(message + "\n" + mask(instruction.Decoded(message))))
	if g.Judge != nil {
		conversation.AddExcerpt(memory.Excerpt{Text: cut(message, longestExcerpt)})
	}
}

func (g *Guard) log(event Event, conversation *memory.Conversation, action, call string, d Decision) {
	if event.Trial || g.State == "" {
		return
	}
	// A trail that cannot be written changes no decision, and the memory beside it reports the same trouble.
	_ = audit.Append(g.State, audit.Entry{Time: time.Now().UTC(), Client: event.Client, Conversation: line(event.Conversation, longestCall), Folder: line(filepath.Clean(event.Cwd), longestCall),
		Action: action, Call: call, Rule: d.Rule, Reason: d.Reason, Source: d.Source, Answers: d.Answers, Judge: d.judge})
}
