package report

import (
	"reflect"
	"strings"
	"testing"

	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/phrase"
	"github.com/sluice/sluice/internal/rule"
	"github.com/sluice/sluice/internal/run"
)

// hasWords fails for each constant of T that a report would show by its bare name.
func hasWords[T ~string](t *testing.T, word func(phrase.Voice, T) string) {
	t.Helper()
	values := constants(reflect.TypeFor[T]())
	if len(values) == 0 {
		t.Errorf("found no constants of %s", reflect.TypeFor[T]())
	}
	for _, language := range languages {
		voice := phrase.Voice{Language: language, Quote: func(text string) string { return "<" + text + ">" }}
		for _, value := range values {
			if got := word(voice, T(value)); got == "" || strings.Contains(got, "<"+value+">") || strings.Contains(got, "%!") {
				t.Errorf("%s %q reads %q in %s; give it a text in package phrase", reflect.TypeFor[T](), value, got, language)
			}
		}
		if got := word(voice, "newer"); !strings.Contains(got, "<newer>") {
			t.Errorf("an unknown %s reads %q", reflect.TypeFor[T](), got)
		}
	}
}

func TestEveryValueHasWords(t *testing.T) {
	hasWords(t, phrase.Voice.Doubt)
	hasWords(t, phrase.Voice.Outcome)
	hasWords(t, phrase.Voice.Reach)
	hasWords(t, func(v phrase.Voice, p finding.Presence) string { return v.Shipped(&finding.Shipped{Presence: p}) })
	hasWords(t, func(v phrase.Voice, kind finding.StepKind) string {
		r := rule.Describe(rule.XSS)
		return v.Step(finding.Step{Kind: kind}, r) + v.Step(finding.Step{Kind: kind, Subject: "x"}, r)
	})
	hasWords(t, func(v phrase.Voice, reason run.StopReason) string {
		return v.Stop(&run.Summary{Stopped: &run.Stop{Reason: reason}})
	})
	hasWords(t, func(v phrase.Voice, reason run.ProblemReason) string { return v.Problem(run.Problem{Reason: reason}) })
	hasWords(t, func(v phrase.Voice, kind run.IgnoreProblemKind) string {
		return v.IgnoreProblem(run.IgnoreProblem{Kind: kind}) + v.IgnoreProblem(run.IgnoreProblem{Kind: kind, Suggestion: "x"})
	})
	hasWords(t, func(v phrase.Voice, reason run.SkipReason) string {
		return v.Facts(&run.Summary{Coverage: run.Coverage{Skipped: []run.Skipped{{Reason: reason, Files: 2}}}})[1].Text
	})
}
