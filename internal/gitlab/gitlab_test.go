package gitlab_test

import (
	"strings"
	"testing"

	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/gitlab"
	"github.com/sluice/sluice/internal/i18n"
	"github.com/sluice/sluice/internal/report/reporttest"
	"github.com/sluice/sluice/internal/run"
)

func written(t *testing.T, result *run.Result, language i18n.Language) string {
	t.Helper()
	data, err := gitlab.Marshal(result, language)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// triaged is a run of another scanner's findings: one that a model would dismiss, and one with no place.
func triaged() *run.Result {
	result := reporttest.Sample()
	long := strings.Repeat("語", 8000)
	result.Findings = []finding.Finding{{
		ID: "a", Rule: "their.rule", Severity: finding.SeverityHigh, Origin: finding.OriginScanner, Location: finding.Location{Path: "a.py", StartLine: 3},
		Scanner: &finding.Scanner{Name: "Other"}, Description: &finding.Description{Title: "Their title", Message: "their words", Repair: long, CWEs: []int{918}},
		Verdict: &finding.Verdict{Result: finding.Benign, By: finding.ByModel, Reason: "the host is fixed"},
	}, {
		ID: "b", Rule: long, Origin: finding.OriginScanner, Scanner: &finding.Scanner{Name: "Other", Unplaced: true}, Description: &finding.Description{},
		Trace: []finding.Step{{}},
	}}
	return result
}

func TestReport(t *testing.T) {
	incomplete := reporttest.Sample()
	incomplete.Summary.Stopped = &run.Stop{Reason: run.StopMostlyFailed}
	for result, wants := range map[*run.Result][]string{
		reporttest.Sample(): {
			`"start_time":"2027-01-02T09:41:30"`, `"status":"success"`, `"severity":"Critical"`, `"name":"CWE-89"`, "shop/old.py",
			`"location":{"file":"shop/orders.py","start_line":8,"end_line":9,"method":"find"}`, `"node_type":"source"`,
		},
		incomplete: {`"status":"failure"`, `"level":"fatal"`},
		triaged():  {`"value":"their.rule"`, `"name":"Their title"`, "their words", `"name":"CWE-918"`, "flagged-as-likely-false-positive", "the host is fixed"},
		{}:         {`"vulnerabilities":[]`},
	} {
		text := written(t, result, i18n.English)
		for _, want := range wants {
			if !strings.Contains(text, want) {
				t.Errorf("%s is missing from %.3000s", want, text)
			}
		}
		if !strings.Contains(text[:100], gitlab.Signature) || strings.Contains(text, "weak-hash") || text != written(t, result, i18n.English) {
			t.Errorf("no signature, a suppressed finding, or ids that change, in %.3000s", text)
		}
	}
}
