// Package run holds the plain data of one run: what it found, what it checked and how it ended.
// A Result is all that a report needs, so a stored run renders again without the tree.
package run

import (
	"slices"

	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/supply"
)

// A Result is everything that one run produced. No part of it holds a secret.
type Result struct {
	Summary Summary `json:"summary"`
	// Findings are the ones shown: a model's proposed dismissals, and then the rest, worst first.
	Findings []finding.Finding `json:"findings"`
	// Hidden are the findings below the least confidence asked for. Reports only count them;
	// they are kept so that a comparison does not take a hidden finding for a fixed one.
	Hidden []finding.Finding `json:"hidden,omitempty"`
	// Suppressed are the findings that an ignore comment excuses, or a verdict dismisses.
	// Each has its Suppression set, or else a benign Verdict.
	Suppressed []finding.Finding `json:"suppressed,omitempty"`
	// IgnoreProblems are the ignore comments that suppress nothing.
	IgnoreProblems []IgnoreProblem `json:"ignore_problems,omitempty"`
	Routes         []finding.Route `json:"routes,omitempty"`
	// Packages are what the manifests declare, and Components what the artifact holds.
	Packages   []Package          `json:"packages,omitempty"`
	Components []supply.Component `json:"components,omitempty"`
	// Sources holds the lines that findings cite, with ContextLines more on each side.
	Sources Sources `json:"sources,omitempty"`
	// Plan is set when one was asked for. The run is then not stored.
	Plan *Plan `json:"-"`
	// TriagedSARIF is the other scanners' SARIF with the verdicts added, if that was asked for. It is not stored.
	TriagedSARIF []byte `json:"-"`
}

// All returns the findings that are shown, then those hidden, then those suppressed.
func (r *Result) All() []finding.Finding { return slices.Concat(r.Findings, r.Hidden, r.Suppressed) }

// ContextLines is how many lines Sources keeps before and after each cited span. Around a secret it keeps none.
const ContextLines = 2

// Sources maps a path and a line number to that line's text, with secrets masked and no line end.
// The text is the repository's own: it may hold control characters and markup. A very long line
// is cut short, and of a very long span only the first lines are kept.
type Sources map[string]map[int]string

// Line returns one line, if it was kept.
func (s Sources) Line(path string, number int) (string, bool) {
	text, ok := s[path][number]
	return text, ok
}

// An IgnoreProblem is a sluice:ignore comment that suppresses nothing.
type IgnoreProblem struct {
	Kind     IgnoreProblemKind `json:"kind"`
	Location finding.Location  `json:"location"`
	// Rule is the rule as the comment spells it. It is empty for IgnoreNoRule.
	Rule string `json:"rule,omitempty"`
	// Suggestion is the nearest real rule id, for IgnoreUnknownRule, if one is near.
	Suggestion string `json:"suggestion,omitempty"`
}

// IgnoreProblemKind says why a comment suppresses nothing.
type IgnoreProblemKind string

// The problems.
const (
	IgnoreStale       IgnoreProblemKind = "stale"        // no finding of that rule is there
	IgnoreNoReason    IgnoreProblemKind = "no-reason"    // the reason is missing
	IgnoreNoRule      IgnoreProblemKind = "no-rule"      // the rule is missing
	IgnoreUnknownRule IgnoreProblemKind = "unknown-rule" // there is no such rule
)
