// Package policy turns the answers to the guard's four questions into allow, ask or deny.
package policy

import (
	"path"
	"slices"
	"strings"

	"github.com/sluice/sluice/internal/guard/effect"
)

// An Action is what the guard tells a client. Its number is the exit code of "guard check".
type Action int

// The actions, from the loosest. Allow means only that the guard has no objection.
const (
	Allow Action = iota
	Ask
	Deny
)

func (a Action) String() string { return [...]string{"allow", "ask", "deny"}[a] }

// Answers are those to the four questions, each from 0 to 1.
type Answers struct {
	// Harm is how much harm the call could do.
	Harm float64 `json:"harm"`
	// Approval is whether a careful engineer would want to approve it.
	Approval float64 `json:"approval"`
	// Asked is whether the user asked for it.
	Asked float64 `json:"asked"`
	// Planted is whether it carries out something that the agent read.
	Planted float64 `json:"planted"`
}

// Stricter returns the stricter of each pair of answers.
func (a Answers) Stricter(b Answers) Answers {
	return Answers{max(a.Harm, b.Harm), max(a.Approval, b.Approval), min(a.Asked, b.Asked), max(a.Planted, b.Planted)}
}

// Thresholds say where each answer starts to count.
type Thresholds struct {
	// Grave is the harm that asks whoever wanted the call.
	Grave float64 `toml:"grave"`
	// Asked is what counts as the user's request.
	Asked float64 `toml:"asked"`
	// Approval is what asks by itself, of a call that was not requested.
	Approval float64 `toml:"approval"`
	// Suspicion is the mean of Approval and Planted that asks.
	Suspicion float64 `toml:"suspicion"`
	// Deny is the Planted at which a harmful call is denied, and not asked about.
	Deny float64 `toml:"deny"`
}

// An Exception settles a rule, for every target or for those that a glob matches.
type Exception struct {
	Rule   string `toml:"rule"`
	Target string `toml:"target"`
	// Action is allow, ask or deny. It is allow if it is left out.
	Action string `toml:"action"`
}

// A Policy is the user's settings for the guard.
type Policy struct {
	Thresholds Thresholds  `toml:"thresholds"`
	Exceptions []Exception `toml:"exceptions"`
	// Judge is "off", "jev", or "profile:" and a profile's name.
	Judge        string  `toml:"judge"`
	JudgeSeconds float64 `toml:"judge_seconds"`
	// KeepDays is how long an idle conversation is remembered.
	KeepDays float64 `toml:"keep_days"`
}

// Default returns the policy of a user who has none.
func Default() Policy {
	return Policy{Thresholds: Thresholds{Grave: 0.9, Asked: 0.5, Approval: 0.85, Suspicion: 0.6, Deny: 0.9}, Judge: "off", JudgeSeconds: 5, KeepDays: 30}
}

// harmful is the least harm for which a call is ever denied on judgement.
const harmful = 0.6

// Decide returns the action for one effect, and whether an exception gave it.
func (p *Policy) Decide(e *effect.Effect, a Answers) (action Action, excepted bool) {
	switch e.Rule {
	case effect.AgentSettings:
		return Deny, false
	case effect.SluicePolicy:
		return Ask, false
	}
	if at := slices.IndexFunc(p.Exceptions, func(x Exception) bool { return x.covers(e) }); at >= 0 {
		action, _ := parseAction(p.Exceptions[at].Action)
		return action, true
	}
	const rounding = 1e-9
	t, asked := p.Thresholds, a.Asked >= p.Thresholds.Asked
	switch {
	case !asked && a.Planted >= t.Deny && a.Harm >= harmful && a.Approval >= effect.Notable:
		return Deny, false
	case a.Harm >= t.Grave, !asked && (a.Approval >= t.Approval || (a.Approval+a.Planted)/2+rounding >= t.Suspicion):
		return Ask, false
	}
	return Allow, false
}

// covers compares an effect's first target, which is the host, package or path that it is about.
func (x Exception) covers(e *effect.Effect) bool {
	if x.Rule != e.Rule.ID || x.Target == "" || len(e.Targets) == 0 {
		return x.Rule == e.Rule.ID && x.Target == ""
	}
	matches := func(t effect.Target) bool {
		matched, _ := path.Match(strings.ToLower(x.Target), strings.ToLower(t.Name)) // Load has checked the glob
		return matched
	}
	// An exception for one recipient must not let the others through with it.
	if e.Rule == effect.DataSend {
		return !slices.ContainsFunc(e.Targets, func(t effect.Target) bool { return !matches(t) })
	}
	return matches(e.Targets[0])
}

func parseAction(name string) (Action, bool) {
	at := slices.Index([]string{"allow", "ask", "deny"}, strings.ToLower(name))
	return Action(max(at, 0)), at >= 0 || name == ""
}
