package eval

import (
	"slices"
	"testing"

	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/rule"
	"github.com/sluice/sluice/internal/run"
)

func TestOutcomes(t *testing.T) {
	at := func(line int, id string, verdict *finding.Verdict) finding.Finding {
		return finding.Finding{Rule: id, Confidence: finding.ConfidenceHigh, Verdict: verdict, Location: finding.Location{Path: "server/a.py", StartLine: line, EndLine: line}}
	}
	label := func(line, cwe int, vulnerable bool) Label {
		return Label{File: "a.py", StartLine: line, EndLine: line, CWEs: []int{cwe}, Vulnerable: vulnerable}
	}
	byModel := &finding.Verdict{Result: finding.Benign, By: finding.ByModel}
	inLedger := &finding.Verdict{Result: finding.Benign, By: finding.ByPerson, Recorded: "2027-01-02"}
	faint := at(80, rule.XSS, &finding.Verdict{Result: finding.Benign, By: finding.ByAnalyzer})
	faint.Confidence = finding.ConfidenceLow
	result := &run.Result{
		Summary: run.Summary{Status: run.StatusCompleted, Subject: run.Subject{Paths: []string{"server"}}, Gate: run.Gate{MinConfidence: finding.ConfidenceMedium}},
		Findings: []finding.Finding{
			at(10, rule.SQLInjection, nil), at(20, rule.XSS, byModel), at(30, rule.XSS, byModel),
			at(40, rule.SSRF, nil), at(52, rule.XSS, nil), at(60, rule.XSS, byModel), at(60, rule.XSS, nil), at(99, rule.XSS, byModel),
		},
		Suppressed: []finding.Finding{at(70, rule.XSS, inLedger), faint},
	}
	labels := []Label{
		label(10, 564, true), label(11, 89, false), label(20, 79, true), label(30, 79, false), label(40, 79, true),
		label(50, 79, true), label(60, 79, false), label(70, 79, false), label(80, 79, false),
	}
	s := Evaluate(labels, result, Matching{Slack: 2}).Score
	var got []Outcome
	for _, row := range s.Labels {
		got = append(got, row.Outcome)
	}
	if want := []Outcome{Found, Quiet, Dismissed, Removed, Missed, Found, FalseAlarm, FalseAlarm, Quiet}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if *s.Recall != 0.5 || *s.Precision != 0.5 || s.FalseAlarmsRemoved != 1 || s.RealBugsDismissed != 1 || s.Settled != 1 || len(s.Unlabelled) != 1 {
		t.Errorf("got %+v", s)
	}
	if s := Evaluate(labels, result, Matching{Exhaustive: true}).Score; s.Found != 1 || s.FalseAlarms != 4 || s.FalseAlarmsRemoved != 2 {
		t.Errorf("exhaustive, with no slack: got %+v", s)
	}
	if s := Evaluate(labels[1:2], result, Matching{}).Score; s.Recall != nil || s.Precision != nil {
		t.Errorf("nothing to divide by: got %+v", s)
	}
}
