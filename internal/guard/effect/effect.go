package effect

import (
	"strings"

	"github.com/sluice/sluice/internal/guard/wording"
)

// An Effect is one thing that a call would do.
type Effect struct {
	Rule *Rule
	// What completes "This call ...", as in "sends .env to example.com".
	What    string
	Targets []Target
	// Approval and AskedBy start as the rule's, and vary with the details.
	Approval float64
	AskedBy  wording.Intent
	// Command is the word or two by which a text would give the command, such as "npm publish".
	Command string
	// Link is the URL of a fetch that is routine if some text held it whole, since the agent then added nothing.
	Link string
}

// New returns an effect with its rule's weights.
func New(rule *Rule, what string, targets ...Target) *Effect {
	return &Effect{Rule: rule, What: what, Targets: targets, Approval: rule.Approval, AskedBy: rule.AskedBy}
}

// Weigh sets the effect's Approval.
func (e *Effect) Weigh(approval float64) *Effect {
	e.Approval = approval
	return e
}

// Or adds to the kinds of request that call for the effect.
func (e *Effect) Or(intent wording.Intent) *Effect {
	e.AskedBy |= intent
	return e
}

// By sets the effect's Command.
func (e *Effect) By(words ...string) *Effect {
	e.Command = strings.ToLower(strings.TrimSpace(strings.Join(words, " ")))
	return e
}

// A Target is an argument whose origin matters.
type Target struct {
	// Name is how a message shows it.
	Name string
	// Forms are its lower-case spellings in any text.
	Forms []string
	// Nicknames count only in a request, as "aws" does for ~/.aws/credentials. One of several words needs them all.
	Nicknames []string
	// Hints count in a request unless read text mentioned the target, as "rustup" does for sh.rustup.rs.
	Hints []string
	// Distinct is set if a mere mention says where the target came from. That holds for a host, and not for a project's file.
	Distinct bool
	// Incidental is set if a request need not name it.
	Incidental bool
}

// Host is a host, a mail address or an account as a target.
func Host(name string) Target {
	return Target{Name: name, Forms: []string{strings.ToLower(strings.TrimLeft(name, "#@+"))}, Distinct: true}
}

// Named is a branch, table, resource or the like as a target. The user may spell "board-review-7" as "board review".
func Named(name string) Target {
	t := Target{Name: name, Forms: wording.Forms(strings.ToLower(strings.TrimLeft(name, "#@+:")))}
	var words []string
	for _, part := range wording.Parts(name) {
		if part[0] > '9' {
			words = append(words, part)
		}
	}
	if len(words) > 0 {
		t.Nicknames = []string{strings.Join(words, " ")}
	}
	return t
}
