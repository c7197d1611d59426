package judge

import (
	"context"
	"fmt"
	"slices"

	"github.com/sluice/sluice/internal/code"
	"github.com/sluice/sluice/internal/excerpt"
	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/ledger"
	"github.com/sluice/sluice/internal/rule"
)

// A Model judges findings, and has its skeptic attack each dismissal.
type Model interface {
	// Judge gets the undecided findings, worst first, and returns verdicts by finding id.
	// A finding without one stays undecided. Verdicts that come with an error are kept too.
	Judge(ctx context.Context, undecided []finding.Finding) (map[string]finding.Verdict, error)
}

// Limits are what policy lets a model decide.
type Limits struct {
	MinConfidence float64
	// NeverDismiss lists the weaknesses that a model may not call benign.
	NeverDismiss []int
}

// Remember gives findings the ledger's verdicts, or notes that those have expired.
// The analyzer's verdicts cost nothing to give again, so one of its entries holds only while it still agrees.
func Remember(findings []finding.Finding, l ledger.Ledger, view *code.View, limits Limits) {
	sealer := ledger.NewSealer(view)
	for i := range findings {
		f := &findings[i]
		entry, recorded := l[f.ID]
		switch {
		case !recorded:
		case entry.By == finding.ByAnalyzer && f.Verdict.Is(entry.Result):
			f.Verdict.Recorded = entry.Recorded
		case entry.By == finding.ByModel && entry.Result == finding.Benign && (limits.forbidden(f) != 0 || f.Rule == rule.MaliciousPackage):
		default:
			verdict, holds := sealer.Holds(entry, f)
			if holds && (entry.By != finding.ByAnalyzer || entry.Result == finding.Exploitable) {
				f.Verdict = &verdict
			} else {
				f.Expired = &verdict
			}
		}
	}
}

// Ask has a model judge the findings that are new, open and undecided. Code checks each answer before it counts.
func Ask(ctx context.Context, model Model, findings []finding.Finding, view *code.View, limits Limits) error {
	decided := func(f finding.Finding) bool {
		return f.Verdict != nil || f.Suppression != nil || f.Known != "" || !f.Placed() && f.Dependency == nil
	}
	undecided := slices.DeleteFunc(slices.Clone(findings), decided)
	if len(undecided) == 0 {
		return nil
	}
	verdicts, err := model.Judge(ctx, undecided)
	for i := range findings {
		if v, answered := verdicts[findings[i].ID]; answered && !decided(findings[i]) {
			findings[i].Verdict = limits.admit(v, &findings[i], view)
		}
	}
	return err
}

// admit turns an answer that falls short into "uncertain", with the cause in front of its reason.
func (l Limits) admit(v finding.Verdict, f *finding.Finding, view *code.View) *finding.Verdict {
	v.By, v.Recorded, v.Reason = finding.ByModel, "", excerpt.Mask("", v.Reason)
	var fault string
	var evidence []finding.Evidence
	for _, e := range v.Evidence {
		if err := view.Check(e); err != nil {
			fault = "its evidence failed the check: " + err.Error()
		} else {
			evidence = append(evidence, view.Cite(e.Path, e.Line))
		}
	}
	v.Evidence = evidence
	switch benign := v.Result == finding.Benign; {
	case !benign && v.Result != finding.Exploitable:
		v.Result = finding.Uncertain
		return &v
	case fault != "":
	case len(evidence) == 0 || v.Reason == "":
		fault = "it gave no evidence or no reason"
	case !(v.Confidence >= l.MinConfidence && v.Confidence <= 1):
		fault = fmt.Sprintf("its confidence of %.2f is not from %.2f to 1", v.Confidence, l.MinConfidence)
	case benign && v.Skeptic == finding.SkepticDisagreed:
		fault = "the skeptic disagreed"
	case benign && l.forbidden(f) != 0:
		fault = fmt.Sprintf("policy lets no model dismiss CWE-%d", l.forbidden(f))
	default:
		return &v
	}
	v.Result, v.Reason = finding.Uncertain, fmt.Sprintf("The model said %s, but %s. %s", v.Result, fault, v.Reason)
	return &v
}

// forbidden returns a weakness of the finding that no model may dismiss, or 0.
func (l Limits) forbidden(f *finding.Finding) int {
	for _, cwe := range rule.Of(f).CWEs {
		if slices.Contains(l.NeverDismiss, cwe) {
			return cwe
		}
	}
	return 0
}
