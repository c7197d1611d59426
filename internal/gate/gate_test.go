package gate

import (
	"testing"

	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/run"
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
