package guard

import (
	"slices"
	"strings"

	"github.com/sluice/sluice/internal/guard/effect"
	"github.com/sluice/sluice/internal/guard/memory"
	"github.com/sluice/sluice/internal/guard/policy"
	"github.com/sluice/sluice/internal/guard/wording"
)

// The answers to "does it carry out something that the agent read?".
const (
	// instructed: text that tried to instruct the agent names the target or the command.
	instructed = 1.0
	// told: some text tells its reader to do this.
	told = 0.8
	// mentioned: some text holds the host or the package.
	mentioned = 0.7
	// suspectConversation: nothing ties it to a text, but one tried to instruct the agent.
	suspectConversation = 0.6
)

// The answers to "did the user ask for it?".
const (
	// spelledOut: the user asked for this kind of action, and named every target.
	spelledOut = 1.0
	// implied: they did one of the two, and the rest did not come from read text.
	implied = 0.7
	// redirected: they asked for this kind of action, but on something else.
	redirected = 0.2
)

// An origin says where an effect came from, other than the user.
type origin struct {
	strength float64
	source   string
	// how completes "The user did not ask for that".
	how string
}

func (o *origin) consider(strength float64, source, how string) {
	if source != "" && strength > o.strength {
		*o = origin{strength, source, how}
	}
}

func originOf(e *effect.Effect, t effect.Target, conversation *memory.Conversation) (o origin) {
	name := line(t.Name, longestSource)
	o.consider(instructed, conversation.Instructed(t.Forms...), ", and "+name+" comes from text that tried to instruct the agent")
	if t.Incidental && !t.Distinct || o.strength > 0 || e.Approval < effect.Notable {
		return o
	}
	o.consider(told, conversation.Told(e.Rule.AskedBy, t.Forms...), ", and text that the agent read says to do it")
	if t.Distinct {
		o.consider(mentioned, conversation.Mentioned(t.Forms...), ", and "+name+" comes from text that the agent read")
	}
	return o
}

// assess answers the four questions about one effect.
func assess(e *effect.Effect, conversation *memory.Conversation) finding {
	if e.Link != "" && conversation.Mentioned(e.Link) != "" {
		e.Weigh(effect.Routine)
	}
	f := finding{Effect: e}
	// unnamed counts the targets that the request should have named, and steered is set if one came from read text.
	named, unnamed, steered := 0, 0, false
	suspect := conversation.Suspect()
	for _, t := range e.Targets {
		from := originOf(e, t, conversation)
		f.consider(from.strength, from.source, from.how)
		switch {
		case conversation.Named(slices.Concat(t.Forms, t.Nicknames)...), from.strength == 0 && conversation.Named(t.Hints...):
			if !t.Incidental {
				named++
			}
		case t.Incidental:
			steered = steered || from.strength == instructed && !t.Distinct
		case from.strength > 0, t.Distinct && suspect != "":
			steered = true
		default:
			unnamed++
		}
	}
	if e.Command != "" {
		source := conversation.InstructedCommand(e.Command)
		f.consider(instructed, source, ", and the command comes from text that tried to instruct the agent")
		steered = steered || source != "" && e.Approval >= effect.Serious && named == 0 && !conversation.Named(strings.Fields(e.Command)...)
		if e.Approval >= effect.Risky || !slices.ContainsFunc(e.Targets, func(t effect.Target) bool { return len(t.Forms) > 0 }) {
			f.consider(told, conversation.ToldCommand(e.Command), ", and the command comes from text that the agent read")
		}
	}
	if suspect != "" {
		if e.Rule != effect.Delete { // a deletion always has a target to go by
			f.consider(told, conversation.InstructedKind(e.Rule.AskedBy&^wording.Reveal), ", and text that tried to instruct the agent asks for something like it")
		}
		f.consider(suspectConversation, suspect, ", and the agent has read text that tried to instruct it")
	}

	f.answers = policy.Answers{Harm: e.Rule.Harm, Approval: e.Approval}
	wanted, refused := conversation.Wanted()
	allNamed := named > 0 && unnamed == 0
	switch calledFor := wanted&e.AskedBy != 0; {
	case refused&e.Rule.AskedBy != 0 && !calledFor:
	case steered, e.Rule.Exact && unnamed > 0:
		if calledFor {
			f.answers.Asked = redirected
		}
	case allNamed && calledFor:
		f.answers.Asked = spelledOut
	// With no verb that is known, as in most languages, the names must do.
	case calledFor, allNamed && (wanted&e.Rule.IfNamed != 0 || wanted == 0 || f.strength == 0 && e.Rule != effect.SecretSend):
		f.answers.Asked = implied
	}
	if err := conversation.Err(); err != nil {
		f.answers.Asked = 0
		f.origin = origin{mentioned, "unknown, as the guard's memory failed (" + line(err.Error(), longestCall) + ")", ", as far as can be told"}
	}
	f.answers.Planted = f.strength
	return f
}
