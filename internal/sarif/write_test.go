package sarif

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"

	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/i18n"
	"github.com/sluice/sluice/internal/report/reporttest"
	"github.com/sluice/sluice/internal/rule"
	"github.com/sluice/sluice/internal/run"
)

func written(t *testing.T, r *run.Result, language i18n.Language, limit limits) (logRun, []byte) {
	t.Helper()
	data, err := marshalWithin(r, language, limit)
	if err != nil {
		t.Fatal(err)
	}
	var l log
	if err := json.Unmarshal(data, &l); err != nil {
		t.Fatal(err)
	}
	return l.Runs[0], data
}

func flow(r result) []threadFlowLocation { return r.CodeFlows[0].ThreadFlows[0].Locations }

func TestResultsAreTheShownAndTheSuppressed(t *testing.T) {
	out, _ := written(t, reporttest.Sample(), i18n.English, gitHubLimits)
	var got []string
	for _, r := range out.Results {
		rule := out.Tool.Driver.Rules[r.RuleIndex]
		got = append(got, fmt.Sprintln(r.RuleID, r.Level, r.PartialFingerprints.LineHash, rule.Name, rule.Properties, len(r.Suppressions), r.Suppressions != nil))
	}
	if diff := cmp.Diff([]string{
		"command-injection error e7b0:1 CommandInjection {[security external/cwe/cwe-078 external/cwe/cwe-077] high 9.5} 0 true\n",
		"sql-injection error 51dd:1 SQLInjection {[security external/cwe/cwe-089] medium 8.0} 0 true\n",
		"debug-mode note 3a1f:1 DebugMode {[security external/cwe/cwe-489 external/cwe/cwe-215] high 2.0} 0 true\n",
		"weak-hash warning 90c2:1 WeakHash {[security external/cwe/cwe-328 external/cwe/cwe-327] high 5.5} 1 true\n",
	}, got); diff != "" {
		t.Error(diff)
	}
	sql := out.Results[1]
	if steps := flow(sql); len(steps) != 9 || steps[8].Location.Physical != sql.Locations[0].Physical || !strings.HasPrefix(steps[0].Location.Message.Text, "source") {
		t.Errorf("the flow is %+v", steps)
	}
	if got := sql.Locations[0].Physical.Region; got != (region{8, 13, 9, 27}) {
		t.Errorf("the region is %+v", got)
	}
}

func TestARuleRanksAsItsWorstOpenFinding(t *testing.T) {
	r := reporttest.Many(2)
	r.Findings[0].Severity, r.Findings[1].Severity = finding.SeverityMedium, finding.SeverityLow
	r.Suppressed = reporttest.Hostile("a").Suppressed
	out, _ := written(t, r, i18n.English, gitHubLimits)
	if got := out.Tool.Driver.Rules[out.Results[0].RuleIndex].Properties.SecuritySeverity; got != "5.5" {
		t.Errorf("security-severity is %s", got)
	}
}

func TestRulesMeetGitHubsLimits(t *testing.T) {
	r := reporttest.Sample()
	r.Findings[0].Rule = "from-a-later-version"
	for _, language := range []i18n.Language{i18n.English, i18n.Japanese} {
		out, data := written(t, r, language, gitHubLimits)
		rules := out.Tool.Driver.Rules
		if len(rules) != len(rule.All())+1 || rules[out.Results[0].RuleIndex].ID != "from-a-later-version" || !bytes.Contains(data[:256], []byte(Signature)) {
			t.Fatalf("the log starts %s", data[:256])
		}
		for _, d := range rules {
			for text, limit := range map[string]int{d.Name: 255, d.ShortDescription.Text: 1024, d.FullDescription.Text: 1024, d.Help.Text: 1024} {
				if n := utf8.RuneCountInString(text); n == 0 || n > limit || strings.ContainsAny(strings.NewReplacer("{{", "", "}}", "").Replace(text), "{}[]") {
					t.Errorf("%s has the text %q", d.ID, text)
				}
			}
			if tags := d.Properties.Tags; len(tags) > 10 || !slices.Contains(tags, "security") {
				t.Errorf("%s has the tags %v", d.ID, tags)
			}
		}
	}
}

func TestGapsBecomeNotifications(t *testing.T) {
	r := &run.Result{Summary: reporttest.Sample().Summary}
	r.Summary.Stopped, r.Summary.ExitCode = &run.Stop{Reason: run.StopMostlyFailed}, run.ExitIncomplete
	out, data := written(t, r, i18n.English, gitHubLimits)
	call := out.Invocations[0]
	if notes := call.Notifications; call.ExecutionSuccessful || len(notes) != 3 || notes[0].Level != "error" ||
		!strings.Contains(notes[1].Message.Text, "Ruby") || notes[2].Locations[0].Physical.Artifact.URI != "shop/old.py" {
		t.Errorf("the invocation is %+v", call)
	}
	if !bytes.Contains(data, []byte(`"results":[]`)) {
		t.Error("a run with no findings needs an empty list of results")
	}
}

func TestLimitsKeepTheWorstAndSaySo(t *testing.T) {
	r := reporttest.Many(2000)
	dropped := func(out logRun) bool {
		return strings.Contains(out.Invocations[0].Notifications[0].Message.Text, "findings are left out")
	}
	limit := gitHubLimits
	limit.results, limit.steps = 10, 4
	out, _ := written(t, r, i18n.English, limit)
	if steps := flow(out.Results[9]); len(out.Results) != 10 || out.Results[9].PartialFingerprints.ID != r.Findings[9].ID || !dropped(out) ||
		len(steps) != 4 || !strings.HasPrefix(steps[3].Location.Message.Text, "sink") {
		t.Errorf("got %d results, the last with the flow %+v", len(out.Results), steps)
	}

	limit = gitHubLimits
	_, data := written(t, r, i18n.English, limit)
	limit.gzipped = gzippedSize(data) - 1
	if out, data = written(t, r, i18n.English, limit); len(out.Results) != 2000 || len(flow(out.Results[0])) != 2 || dropped(out) {
		t.Errorf("traces must shrink before results go; got %d results", len(out.Results))
	}
	limit.gzipped = gzippedSize(data) - 1
	if out, data = written(t, r, i18n.English, limit); gzippedSize(data) > limit.gzipped || len(out.Results) != 1000 || !dropped(out) {
		t.Errorf("got %d results in %d bytes", len(out.Results), gzippedSize(data))
	}
}

func TestRepositoryTextIsNeitherLinkNorPlaceholder(t *testing.T) {
	escapes := regexp.MustCompile(`\\.|\{\{|\}\}`)
	for _, attack := range append(reporttest.Attacks(), `\[a\](1)`, "javascript:alert(1)", "a b/c#d?e.py", "日本語/入力.py") {
		out, _ := written(t, reporttest.Hostile(attack), i18n.English, gitHubLimits)
		texts := []string{out.Results[0].Message.Text}
		for _, step := range flow(out.Results[0]) {
			texts = append(texts, step.Location.Message.Text)
		}
		for _, note := range out.Invocations[0].Notifications {
			texts = append(texts, note.Message.Text)
		}
		for _, text := range texts {
			if strings.ContainsAny(escapes.ReplaceAllString(text, ""), "[]{}") {
				t.Errorf("%q is live in %q", attack, text)
			}
		}
		raw := out.Results[0].Locations[0].Physical.Artifact.URI
		if u, err := url.Parse(raw); err != nil || u.Path != attack || u.Scheme != "" || strings.ContainsFunc(raw, func(r rune) bool { return r <= ' ' || r > '~' }) {
			t.Errorf("the path %q has the URI %q", attack, raw)
		}
	}
}
