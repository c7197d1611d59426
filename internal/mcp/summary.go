package mcp

import (
	"slices"
	"strings"

	"github.com/sluice/sluice/internal/phrase"
	"github.com/sluice/sluice/internal/run"
	"github.com/sluice/sluice/internal/textual"
)

// maxListed bounds each list in an answer that is not paged. The rest is counted.
const maxListed = 10

// listed keeps the first of some texts, and counts the rest.
func listed(texts []string) []string {
	return phrase.Items(voice, texts, maxListed, func(text string) string { return textual.Clip(text, maxPath) })
}

// An outcome goes with every list of findings, so that an empty one is not taken for a pass.
type outcome struct {
	Result    run.GateResult `json:"result" jsonschema:"passed, blocked, needs-person or incomplete. Only passed is a pass."`
	Status    run.Status     `json:"status" jsonschema:"completed, if all that was asked for was checked."`
	Unchecked []string       `json:"unchecked,omitempty" jsonschema:"What was not checked or not applied, and why."`
}

func outcomeOf(s *run.Summary) outcome {
	out := outcome{Result: s.Gate.Result, Status: s.Status}
	// The command line's advice for these is not the agent's to follow.
	rest := *s
	rest.Gate.Unapproved = nil
	if waitsForAgent(s) {
		if s.Stopped != nil && s.Stopped.Reason == run.StopTasksQueued {
			rest.Stopped = nil
		}
		out.Unchecked = append(out.Unchecked, "The review is not done: tasks wait for you in next_task.")
	}
	out.Unchecked = append(out.Unchecked, phrase.Sentences(voice.Gaps(&rest, maxListed))...)
	if s.Coverage.UncheckedManifests > 0 {
		out.Unchecked = append(out.Unchecked, "The packages in the manifests were not checked; scan_dependencies does that.")
	}
	if u := s.Gate.Unapproved; u != nil {
		parts := phrase.Items(voice, u.Files, maxListed, voice.Quote)
		if u.IgnoreComments > 0 {
			parts = append(parts, "its ignore comments")
		}
		out.Unchecked = append(out.Unchecked, "The repository's own policy is not approved, so it hid nothing: "+strings.Join(parts, ", ")+
			". Only the user can approve it, by running `sluice scan` in a terminal.")
	}
	return out
}

func waitsForAgent(s *run.Summary) bool {
	return s.Review != nil && slices.ContainsFunc(s.Review.Gaps, func(gap run.Gap) bool { return gap.Reason == run.GapQueued })
}

type summary struct {
	ScanID string `json:"scan_id"`
	outcome
	ExitCode int         `json:"exit_code" jsonschema:"What sluice scan would exit with."`
	Subject  run.Subject `json:"subject" jsonschema:"What was scanned. Findings' paths start at its root."`
	Counts   run.Counts  `json:"counts"`
	Blocking int         `json:"blocking" jsonschema:"The findings that fail the gate."`
	// Rules counts the findings shown, by rule.
	Rules    map[string]int `json:"rules,omitempty"`
	Facts    []string       `json:"facts"`
	Warnings []string       `json:"warnings,omitempty"`
	Next     string         `json:"next,omitempty"`
}

func summarize(result *run.Result) *summary {
	s := &result.Summary
	out := &summary{ScanID: s.RunID, outcome: outcomeOf(s), ExitCode: s.ExitCode, Subject: s.Subject, Counts: s.Counts, Blocking: s.Gate.Blocking, Rules: map[string]int{}}
	out.Subject.Paths = listed(s.Subject.Paths)
	for _, f := range result.Findings {
		if out.Rules[f.Rule] > 0 || len(out.Rules) < maxPageItems { // another scanner can have thousands
			out.Rules[f.Rule]++
		}
	}
	out.Facts = factsOf(s)
	switch {
	case waitsForAgent(s):
		out.Next = "Call next_task and submit_task until no task is left. Then make the call that queued them again, with the same arguments."
	case len(result.Findings) > 0:
		out.Next = "Call get_findings with this scan_id."
	}
	return out
}

// factsOf says what a run checked and left out. The counts and the outcome say the rest.
func factsOf(s *run.Summary) (facts []string) {
	rest := *s
	rest.Counts.Hidden, rest.Coverage.UncheckedManifests = 0, 0
	for _, fact := range voice.Facts(&rest) {
		facts = append(facts, fact.Label+": "+fact.Text)
	}
	return facts
}
