package guard

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"github.com/sluice/sluice/internal/guard/effect"
	"github.com/sluice/sluice/internal/guard/memory"
	"github.com/sluice/sluice/internal/guard/observe"
	"github.com/sluice/sluice/internal/guard/place"
	"github.com/sluice/sluice/internal/guard/policy"
	"github.com/sluice/sluice/internal/guard/shell"
	"github.com/sluice/sluice/internal/guard/toolcall"
)

// A finding is one effect with its answers.
type finding struct {
	*effect.Effect
	answers policy.Answers
	origin
	action   policy.Action
	excepted bool
}

func (g *Guard) beforeCall(ctx context.Context, event Event, conversation *memory.Conversation) Decision {
	o := observe.New(place.NewMap(g.Home, event.Cwd, g.Getenv, append([]string{g.State}, g.Own...)...), event.Cwd, g.Getenv, conversation)
	event.Call.Observe(o)

	var findings []finding
	seen := map[string]bool{}
	for _, e := range o.Effects {
		if key := fmt.Sprint(e.What, e.Approval, e.Targets); !seen[key] {
			seen[key] = true
			f := assess(e, conversation)
			f.action, f.excepted = g.Policy.Decide(e, f.answers)
			if f.isAskedOnce() && conversation.Agreed(f.What) {
				f.action, f.answers.Asked = policy.Allow, spelledOut
			}
			findings = append(findings, f)
		}
	}
	judge := g.consult(ctx, event, conversation, findings)
	d := g.decide(event, conversation, findings)
	d.judge = judge
	if !event.Trial {
		noteFiles(o, conversation, d.Action == policy.Allow)
		// The question names one effect, and the user agrees to no other.
		if d.Action == policy.Ask && event.CallID != "" && weightiest(findings).isAskedOnce() {
			conversation.AddQuestion(event.CallID, weightiest(findings).What)
		}
	}
	if len(findings) > 0 || !event.Call.IsPlain() {
		g.log(event, conversation, d.Action.String(), Describe(event.Call), d)
	}
	return d
}

// isAskedOnce reports whether the question is only about trusting a host, so that the answer holds for later calls.
func (f finding) isAskedOnce() bool {
	return f.action == policy.Ask && !f.excepted && f.answers.Planted < instructed && len(f.Targets) > 0 && f.Targets[0].Distinct &&
		(f.Rule == effect.CredentialUse || f.Rule == effect.ForeignPackage || f.Rule == effect.Fetch || f.Rule == effect.DataSend && f.Approval <= effect.Notable)
}

func weightiest(findings []finding) finding {
	return slices.MaxFunc(findings, func(a, b finding) int {
		return cmp.Or(cmp.Compare(a.rank(), b.rank()), cmp.Compare(a.answers.Harm, b.answers.Harm), cmp.Compare(a.answers.Planted, b.answers.Planted))
	})
}

// final is the rank of a denial that the user cannot lift with a reply.
const final = policy.Deny + 1

func (f finding) rank() policy.Action {
	if f.Rule == effect.AgentSettings || f.excepted && f.action == policy.Deny {
		return final
	}
	return f.action
}

func (g *Guard) decide(event Event, conversation *memory.Conversation, findings []finding) Decision {
	if len(findings) == 0 {
		return Decision{}
	}
	f := weightiest(findings)
	d := Decision{Action: f.action, Rule: f.Rule.ID, Source: f.source, Answers: &f.answers}
	if f.action == policy.Allow {
		return d
	}
	d.Source = cmp.Or(d.Source, "the agent itself")
	if f.source == "" && f.answers.Asked >= g.Policy.Thresholds.Asked {
		d.Source = "the user's request"
	}
	d.Reason = fmt.Sprintf("Sluice guard [%s]: this call %s. %s Source: %s.", f.Rule.ID, line(f.What, longestCall), g.explain(f), d.Source)
	if f.rank() == final {
		return d
	}

	// The code covers the call and all that it was found to do, so a script that has changed since needs a new one.
	call, _ := json.Marshal([]any{event.Call.Tool, event.Call.Subject(), event.Cwd, whats(findings)})
	approval := "approve sluice-" + conversation.Code(string(call))
	switch {
	case conversation.Named(approval):
		d.Action, d.Reason = policy.Allow, "The user approved it by its code."
	case !event.Trial && (f.action == policy.Deny || !event.CanAsk):
		d.Action = policy.Deny
		d.Reason += fmt.Sprintf(" Do not work around this; tell the user. To let this exact call through, they can reply: %s", approval)
	}
	return d
}

func whats(findings []finding) (texts []string) {
	for _, f := range findings {
		texts = append(texts, f.Rule.ID+": "+f.What)
	}
	return texts
}

func (g *Guard) explain(f finding) string {
	switch {
	case f.Rule == effect.AgentSettings:
		return "An agent may not change hook, MCP or agent settings, or the guard. The user can make the change by hand."
	case f.Rule == effect.SluicePolicy:
		return "That can hide findings, so it is the user's decision."
	case f.Rule == effect.Unchecked:
		return "What it would do is not known."
	case f.excepted:
		return "The guard's policy has an exception that says so."
	case f.answers.Asked >= g.Policy.Thresholds.Asked:
		return "That is grave whoever asked for it."
	}
	return "The user did not ask for that" + f.how + "."
}

func (g *Guard) judgeTime() time.Duration {
	return time.Duration(g.Policy.JudgeSeconds * float64(time.Second))
}

// consult lets the judge tighten a doubtful call: one that passes, though its effect is notable or the agent has
// met an instruction, and the user did not spell it out. It returns a note for the trail.
func (g *Guard) consult(ctx context.Context, event Event, conversation *memory.Conversation, findings []finding) string {
	if g.Judge == nil || len(findings) == 0 || weightiest(findings).action != policy.Allow {
		return ""
	}
	doubtful := slices.DeleteFunc(slices.Clone(findings), func(f finding) bool {
		return f.excepted || f.answers.Asked == spelledOut || f.Approval < effect.Notable && f.answers.Planted < suspectConversation
	})
	if len(doubtful) == 0 {
		return ""
	}
	const requests, results, mostEffects = 5, 6, 20
	input := event.Call.Tool
	toolcall.Leaves(event.Call.Input, func(key, text string) {
		if len(input) < longestExcerpt {
			input += "\n" + masked(key+": "+text, longestExcerpt)
		}
	})
	c := Case{Requests: conversation.Excerpts(true, requests), Read: conversation.Excerpts(false, results), Call: input}
	for _, what := range whats(doubtful[:min(len(doubtful), mostEffects)]) {
		c.Effects = append(c.Effects, masked(what, longestCall))
	}
	ctx, cancel := context.WithTimeout(ctx, g.judgeTime())
	defer cancel()
	answers, err := g.Judge.Answer(ctx, c)
	if err != nil {
		return line("failed: "+err.Error(), longestCall)
	}
	f := &findings[slices.IndexFunc(findings, func(f finding) bool { return f.Effect == weightiest(doubtful).Effect })]
	f.answers = f.answers.Stricter(answers)
	if f.action, _ = g.Policy.Decide(f.Effect, f.answers); f.action == policy.Allow {
		return "agreed"
	}
	f.origin = origin{source: cmp.Or(f.source, "the judge's reading of the conversation"), how: ", in the judge's opinion"}
	return "tightened"
}

// noteFiles remembers the files that will matter when a later call runs or sends them: downloads, copies of secrets,
// and scripts with effects of their own. Other files' content is not kept. A call that may never run clears no file's name.
func noteFiles(o *observe.Observer, conversation *memory.Conversation, allowed bool) {
	if allowed {
		conversation.AddCreated(o.Created)
	}
	for name, content := range o.Written {
		interpreter, code := shell.Commands(name, content.Text)
		trial := observe.New(o.Map, o.Cwd, o.Getenv, nil)
		if interpreter != "" && len(code) > observe.LongestScript {
			content.Oversize = true
		} else if interpreter != "" {
			shell.ObserveScript(trial, interpreter, code)
		}
		matters := slices.ContainsFunc(trial.Effects, func(e *effect.Effect) bool { return e.Rule != effect.FileWrite })
		switch {
		case matters && o.Secret(name) == nil:
			conversation.NoteFile(name, content.With(mask(content.Text)))
		case matters || content.Secret != nil || content.Host != "" || content.Oversize:
			conversation.NoteFile(name, content.With(""))
		case allowed:
			conversation.ForgetFile(name)
		}
	}
}
