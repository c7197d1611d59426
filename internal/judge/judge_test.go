package judge

import (
	"context"
	"io/fs"
	"math"
	"strings"
	"testing"

	"github.com/sluice/sluice/internal/analysis"
	"github.com/sluice/sluice/internal/code"
	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/gate"
	"github.com/sluice/sluice/internal/ledger"
	"github.com/sluice/sluice/internal/rule"
	"github.com/sluice/sluice/internal/run"
)

func viewOf(text string, index analysis.Index) *code.View {
	return code.New(func(path string) ([]byte, error) {
		if path != "a.py" {
			return nil, fs.ErrNotExist
		}
		return []byte(text), nil
	}, &analysis.Result{Index: index}, nil)
}

func span(line, from, to int) finding.Location {
	return finding.Location{Path: "a.py", StartLine: line, StartColumn: from, EndLine: line, EndColumn: to}
}

func imported(at finding.Location, cwes ...int) finding.Finding {
	return finding.Finding{ID: "id", Rule: "theirs", Origin: finding.OriginScanner, Severity: finding.SeverityHigh, Confidence: finding.ConfidenceMedium,
		Location: at, Scanner: &finding.Scanner{}, Description: &finding.Description{CWEs: cwes}}
}

func TestOnlyAProofOfTheSameKindAtThatPlaceDismisses(t *testing.T) {
	at, beside := span(1, 1, 10), span(1, 12, 20)
	proven := analysis.Sink{Rule: rule.SQLInjection, Location: at, Proof: analysis.Constant}
	sinks := func(all ...analysis.Sink) analysis.Index { return analysis.Index{Sinks: all} }
	stale := imported(at, 89)
	stale.Scanner.Stale = true
	callback := sinks(proven)
	callback.Definitions = []analysis.Definition{{Location: span(1, 4, 9)}}
	for name, c := range map[string]struct {
		f     finding.Finding
		index analysis.Index
		own   []finding.Finding
		want  finding.Result
	}{
		"proven":               {imported(at, 89), sinks(proven), nil, finding.Benign},
		"no sink":              {imported(at, 89), sinks(), nil, ""},
		"another kind":         {imported(at, 78), sinks(proven), nil, ""},
		"no weakness":          {imported(at), sinks(proven), nil, ""},
		"a second weakness":    {imported(at, 89, 327), sinks(proven), nil, ""},
		"another place":        {imported(beside, 89), sinks(proven), nil, ""},
		"other code":           {stale, sinks(proven), nil, ""},
		"inside a callback":    {imported(span(1, 5, 8), 89), callback, nil, ""},
		"an unproven relative": {imported(at, 89), sinks(proven, analysis.Sink{Rule: rule.NoSQLInjection, Location: beside}), nil, ""},
		"an unknown call":      {imported(at, 89), analysis.Index{Sinks: []analysis.Sink{proven}, Leads: []analysis.Lead{{Location: at}}}, nil, ""},
		"a constant pattern":   {imported(at, 1333), sinks(analysis.Sink{Rule: rule.RegexInjection, Location: at, Proof: analysis.Constant}), nil, ""},
		"an unsure trace": {imported(at, 89), sinks(proven),
			[]finding.Finding{{Rule: rule.SQLInjection, Location: at, Confidence: finding.ConfidenceMedium, Trace: []finding.Step{{Location: at}}}}, ""},
		"a sure trace": {imported(at, 89), sinks(proven),
			[]finding.Finding{{Rule: rule.SQLInjection, Location: at, Confidence: finding.ConfidenceHigh, Trace: []finding.Step{{Location: at}}}}, finding.Exploitable},
	} {
		NewAnalyzer(viewOf("execute(q); other(xyz)\n", c.index), c.own, &c.index).Judge(&c.f)
		if v := c.f.Verdict; (v == nil) != (c.want == "") || v != nil && (v.Result != c.want || len(v.Evidence) == 0) {
			t.Errorf("%s: got %+v", name, v)
		}
	}
}

type scripted finding.Verdict

func (s scripted) Judge(_ context.Context, undecided []finding.Finding) (map[string]finding.Verdict, error) {
	return map[string]finding.Verdict{undecided[0].ID: finding.Verdict(s)}, nil
}

const checked = "q = int(q)  # always safe\n# reviewed\nexecute(q)\n"

func dismissal() finding.Verdict {
	return finding.Verdict{Result: finding.Benign, Reason: "a number", Confidence: 0.9, Skeptic: finding.SkepticAgreed,
		Evidence: []finding.Evidence{{Path: "a.py", Line: 1, Quote: "int(q)"}}}
}

func TestEveryDoubtInAnAnswerIsUncertain(t *testing.T) {
	for name, spoil := range map[string]func(*finding.Verdict, *Limits){
		"unsure":             func(v *finding.Verdict, _ *Limits) { v.Confidence = 0.69 },
		"no number":          func(v *finding.Verdict, _ *Limits) { v.Confidence = math.NaN() },
		"no evidence":        func(v *finding.Verdict, _ *Limits) { v.Evidence = nil },
		"a wrong line":       func(v *finding.Verdict, _ *Limits) { v.Evidence[0].Line = 3 },
		"a wrong file":       func(v *finding.Verdict, _ *Limits) { v.Evidence[0].Path = "b.py" },
		"a comment":          func(v *finding.Verdict, _ *Limits) { v.Evidence[0].Line, v.Evidence[0].Quote = 2, "reviewed" },
		"a trailing comment": func(v *finding.Verdict, _ *Limits) { v.Evidence[0].Quote = "always safe" },
		"the skeptic":        func(v *finding.Verdict, _ *Limits) { v.Skeptic = finding.SkepticDisagreed },
		"an unknown word":    func(v *finding.Verdict, _ *Limits) { v.Result = "fine" },
		"policy":             func(_ *finding.Verdict, l *Limits) { l.NeverDismiss = []int{89} },
	} {
		answer, limits, findings := dismissal(), Limits{MinConfidence: 0.7}, []finding.Finding{imported(span(3, 1, 11), 89)}
		spoil(&answer, &limits)
		if err := Ask(t.Context(), scripted(answer), findings, viewOf(checked, analysis.Index{}), limits); err != nil || !findings[0].Verdict.Is(finding.Uncertain) {
			t.Errorf("%s: got %+v, %v", name, findings[0].Verdict, err)
		}
	}
}

func TestTheGateOnAModelsVerdicts(t *testing.T) {
	own := func(confidence finding.Confidence) finding.Finding {
		return finding.Finding{ID: "id", Rule: rule.SQLInjection, Origin: finding.OriginAnalyzer, Severity: finding.SeverityHigh, Confidence: confidence}
	}
	theirs := imported(span(3, 1, 11), 89)
	for name, c := range map[string]struct {
		f      finding.Finding
		answer finding.Result
		policy gate.Policy
		want   run.GateResult
	}{
		"their bug":               {theirs, finding.Exploitable, gate.Policy{}, run.GateBlocked},
		"their doubt":             {theirs, finding.Uncertain, gate.Policy{AllowIncomplete: true}, run.GateNeedsPerson},
		"their doubt, to pass":    {theirs, finding.Uncertain, gate.Policy{Rules: gate.Rules{Uncertain: gate.Pass}}, run.GatePassed},
		"their doubt, no trace":   {theirs, finding.Uncertain, gate.Policy{Rules: gate.Rules{ReachableOnly: true}}, run.GatePassed},
		"their false alarm":       {theirs, finding.Benign, gate.Policy{}, run.GatePassed},
		"one that needs approval": {theirs, finding.Benign, gate.Policy{RequireApproval: true}, run.GateNeedsPerson},
		"our doubt":               {own(finding.ConfidenceMedium), finding.Uncertain, gate.Policy{Rules: gate.Rules{Uncertain: gate.Pass}}, run.GateBlocked},
		"our long shot":           {own(finding.ConfidenceLow), finding.Exploitable, gate.Policy{}, run.GateBlocked},
		"our false alarm":         {own(finding.ConfidenceMedium), finding.Benign, gate.Policy{}, run.GatePassed},
		"our sure trace":          {own(finding.ConfidenceHigh), finding.Benign, gate.Policy{}, run.GateNeedsPerson},
	} {
		answer, findings := dismissal(), []finding.Finding{c.f}
		answer.Result, answer.By, answer.Recorded = c.answer, finding.ByPerson, "2027-01-02" // a model cannot pose as the ledger
		if err := Ask(t.Context(), scripted(answer), findings, viewOf(checked, analysis.Index{}), Limits{}); err != nil {
			t.Fatal(err)
		}
		var result run.Result
		c.policy.FailOn = gate.DefaultFailOn
		c.policy.Apply(&result, append([]finding.Finding{{Severity: finding.SeverityLow}}, findings...))
		if first := result.Findings[0].ID == "id"; result.Summary.Gate.Result != c.want || first != (c.answer == finding.Benign) {
			t.Errorf("%s: got %s, with %+v", name, result.Summary.Gate.Result, result.Findings)
		}
	}
}

func TestARecordedVerdictLastsAsLongAsItsCode(t *testing.T) {
	const text = "x = 1\nif ok:\n    q = int(q)\n    execute(q)\n"
	place := func(text string) finding.Finding {
		before, _, _ := strings.Cut(text, "execute")
		return imported(span(strings.Count(before, "\n")+1, 5, 15), 89)
	}
	view, f := viewOf(text, analysis.Index{}), place(text)
	verdict := finding.Verdict{Result: finding.Benign, Reason: "a number", By: finding.ByModel, Evidence: []finding.Evidence{view.Cite("a.py", 3)}}
	saved, err := ledger.Ledger{"id": ledger.NewSealer(view).Entry(&f, verdict, "2027-01-02")}.Marshal()
	if err != nil {
		t.Fatal(err)
	}
	l, err := ledger.Parse(saved)
	if err != nil {
		t.Fatal(err)
	}
	for now, evidenceLine := range map[string]int{
		text:                   3,
		"import os\n\n" + text: 5,
		strings.Replace(text, "q = int", "q=int", 1):              3,
		strings.Replace(text, "x = 1", "x = 2", 1):                3,
		strings.Replace(text, "int(q)", "str(q)", 1):              0,
		strings.Replace(text, "execute(q", "execute(r", 1):        0,
		strings.Replace(text, "if ok:", "q = input()\nif ok:", 1): 4,
		text + "    execute(q)\n":                                 0,
	} {
		findings := []finding.Finding{place(now)}
		Remember(findings, l, viewOf(now, analysis.Index{}), Limits{})
		got := findings[0]
		if (got.Expired != nil) != (evidenceLine == 0) || got.Verdict.Dismisses() != (evidenceLine != 0) || got.Verdict != nil && got.Verdict.Evidence[0].Line != evidenceLine {
			t.Errorf("%q: got %+v, expired %+v", now, got.Verdict, got.Expired)
		}
	}
}
