package gate

import (
	"testing"

	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/rule"
	"github.com/sluice/sluice/internal/run"
	"github.com/sluice/sluice/internal/supply"
)

func TestApply(t *testing.T) {
	const high, medium, low = finding.ConfidenceHigh, finding.ConfidenceMedium, finding.ConfidenceLow
	bug := func(s finding.Severity, c finding.Confidence) finding.Finding {
		return finding.Finding{Severity: s, Confidence: c}
	}
	usual := Policy{Rules: Rules{FailOn: DefaultFailOn}, MinConfidence: DefaultMinConfidence}
	lenient := Policy{Rules: Rules{FailOn: DefaultFailOn}, MinConfidence: medium, AllowIncomplete: true}
	excused := bug(finding.SeverityCritical, high)
	excused.Suppression = &finding.Suppression{}
	for _, c := range []struct {
		name        string
		policy      Policy
		finding     finding.Finding
		stopped     bool
		exit, shown int
	}{
		{"at the threshold", usual, bug(finding.SeverityHigh, medium), false, 1, 1},
		{"below it", usual, bug(finding.SeverityMedium, high), false, 0, 1},
		{"unsure", usual, bug(finding.SeverityCritical, low), false, 0, 0},
		{"unsure and shown", Policy{Rules: Rules{FailOn: DefaultFailOn}, MinConfidence: low}, bug(finding.SeverityCritical, low), false, 0, 1},
		{"the view cannot hide a blocker", Policy{Rules: Rules{FailOn: DefaultFailOn}, MinConfidence: high}, bug(finding.SeverityHigh, medium), false, 1, 1},
		{"never", Policy{Rules: Rules{FailOn: Never}, MinConfidence: medium}, bug(finding.SeverityCritical, high), false, 0, 1},
		{"suppressed", usual, excused, false, 0, 0},
		{"incomplete", usual, bug(finding.SeverityLow, high), true, 3, 1},
		{"blocking wins", usual, bug(finding.SeverityHigh, high), true, 1, 1},
		{"incomplete allowed", lenient, bug(finding.SeverityLow, high), true, 0, 1},
		{"allowed and blocking", lenient, bug(finding.SeverityHigh, high), true, 1, 1},
	} {
		var result run.Result
		if c.stopped {
			result.Summary.Stopped = &run.Stop{Reason: run.StopOtherLanguages}
		}
		c.policy.Apply(&result, []finding.Finding{c.finding})
		s := result.Summary
		if s.ExitCode != c.exit || s.Counts.Findings != c.shown || len(result.All()) != 1 || (s.Status == run.StatusIncomplete) != c.stopped {
			t.Errorf("%s: got %+v", c.name, s)
		}
	}
}

func TestPackages(t *testing.T) {
	rules := Rules{FailOn: DefaultFailOn}
	usual, lenient := Policy{Deps: rules, MinConfidence: DefaultMinConfidence}, Policy{Deps: Rules{FailOn: DefaultFailOn, ReachableOnly: true}}
	type f = finding.Finding
	for name, c := range map[string]struct {
		policy Policy
		change func(*f)
		want   run.GateResult
	}{
		"critical and unreached": {usual, func(*f) {}, run.GateNeedsPerson},
		"high and unreached":     {usual, func(f *f) { f.Severity = finding.SeverityHigh }, run.GatePassed},
		"for development":        {usual, func(f *f) { f.Dependency.Development = true }, run.GatePassed},
		"for development, but shipped": {usual, func(f *f) {
			f.Dependency.Development, f.Dependency.Artifact = true, &finding.Shipped{Presence: finding.Confirmed}
		}, run.GateNeedsPerson},
		"in the base image":        {usual, func(f *f) { f.Dependency.Kind = supply.System }, run.GatePassed},
		"in the backlog":           {usual, func(f *f) { f.Known = finding.KnownInBaseline }, run.GatePassed},
		"imported":                 {usual, func(f *f) { f.Confidence = finding.ConfidenceMedium }, run.GateBlocked},
		"imported, and not called": {lenient, func(f *f) { f.Confidence = finding.ConfidenceMedium }, run.GatePassed},
		"malicious": {lenient, func(f *f) {
			f.Rule, f.Known, f.Dependency.Development = rule.MaliciousPackage, finding.KnownInBase, true
		}, run.GateBlocked},
	} {
		flaw := f{Rule: rule.VulnerableDependency, Origin: finding.OriginDeps, Severity: finding.SeverityCritical, Confidence: finding.ConfidenceLow,
			Dependency: &finding.Dependency{Advisory: &finding.Advisory{}}}
		c.change(&flaw)
		var result run.Result
		if c.policy.Apply(&result, []f{flaw}); result.Summary.Gate.Result != c.want || len(result.Findings) != 1 {
			t.Errorf("%s: got %+v", name, result.Summary)
		}
	}
}
