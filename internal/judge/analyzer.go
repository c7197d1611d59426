// Package judge gives findings their verdicts: by the analyzer's trace or proof, from the ledger, and from a model.
package judge

import (
	"fmt"
	"slices"

	"github.com/sluice/sluice/internal/analysis"
	"github.com/sluice/sluice/internal/code"
	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/rule"
)

// provable are the rules whose bug needs harmful input, so that a proof about the input settles it.
// Rules in one row are so close that scanners file one under the other's weakness.
// A regular expression is not here, since a constant one can be the fault.
var provable = [][]string{
	{rule.SQLInjection, rule.NoSQLInjection},
	{rule.CommandInjection, rule.ArgumentInjection, rule.CodeInjection, rule.TemplateInjection, rule.ExpressionInjection},
	{rule.PathTraversal, rule.ZipSlip},
	{rule.XSS, rule.TemplateInjection},
	{rule.HeaderInjection, rule.OpenRedirect},
	{rule.LDAPInjection}, {rule.XPathInjection}, {rule.SSRF}, {rule.UnsafeDeserialization}, {rule.XXE}, {rule.TrustBoundary},
}

// maxEvidence bounds the lines that one of the analyzer's verdicts cites.
const maxEvidence = 8

// An Analyzer judges other scanners' findings by what Sluice's own analysis found.
type Analyzer struct {
	view *code.View
	// Each of these holds things by the lines that they touch. A finding touches those of its trace too.
	own   map[line][]*finding.Finding
	sinks map[line][]*analysis.Sink
	leads map[line][]*analysis.Lead
}

type line struct {
	path   string
	number int
}

func file[T any](byLine map[line][]*T, at finding.Location, item *T) {
	for n := at.StartLine; n <= at.EndLine; n++ {
		byLine[line{at.Path, n}] = append(byLine[line{at.Path, n}], item)
	}
}

func onLines[T any](byLine map[line][]*T, at finding.Location) []*T {
	var items []*T
	seen := map[*T]bool{}
	for n := at.StartLine; n <= at.EndLine; n++ {
		for _, item := range byLine[line{at.Path, n}] {
			if !seen[item] {
				seen[item], items = true, append(items, item)
			}
		}
	}
	return items
}

// NewAnalyzer takes Sluice's own findings, and the index of the same analysis.
func NewAnalyzer(view *code.View, own []finding.Finding, index *analysis.Index) *Analyzer {
	a := &Analyzer{view, map[line][]*finding.Finding{}, map[line][]*analysis.Sink{}, map[line][]*analysis.Lead{}}
	for i := range own {
		for _, at := range own[i].Places() {
			file(a.own, at, &own[i])
		}
	}
	for i := range index.Sinks {
		file(a.sinks, index.Sinks[i].Location, &index.Sinks[i])
	}
	for i := range index.Leads {
		file(a.leads, index.Leads[i].Location, &index.Leads[i])
	}
	return a
}

// kinds lists Sluice's rules for a scanner's finding. It is empty if the finding's place cannot be trusted.
func kinds(f *finding.Finding) []string {
	if !f.Placed() || f.Scanner.Stale || f.Location.StartLine == 0 {
		return nil
	}
	var ids []string
	for _, r := range rule.ByCWE(f.Description.CWEs) {
		ids = append(ids, r.ID)
	}
	return ids
}

// Twin returns the surest of Sluice's own findings that is the same bug as a scanner's, or nil.
// A scanner may point at the sink, or at a place on the way, such as where a query is put together.
func (a *Analyzer) Twin(f *finding.Finding) *finding.Finding {
	ids := kinds(f)
	if len(ids) == 0 {
		return nil
	}
	var best *finding.Finding
	for _, own := range onLines(a.own, f.Location) {
		meets := a.meets(own.Location, f.Location) || slices.ContainsFunc(own.Trace, func(step finding.Step) bool {
			return step.Kind == finding.StepAssign && a.meets(step.Location, f.Location)
		})
		if meets && slices.Contains(ids, own.Rule) && (best == nil || own.Confidence > best.Confidence) {
			best = own
		}
	}
	return best
}

// meets reports whether a scanner's region is about the code at a place. A region in a callback is not about the call that takes it.
func (a *Analyzer) meets(at, region finding.Location) bool {
	return at.Overlaps(region) && (region.Contains(at) || a.view.Enclosing(at) == a.view.Enclosing(region))
}

// Judge confirms or dismisses a scanner's finding, or leaves it without a verdict.
func (a *Analyzer) Judge(f *finding.Finding) {
	if twin := a.Twin(f); twin != nil && twin.Confidence == finding.ConfidenceHigh && len(twin.Trace) > 0 {
		f.Trace, f.OtherSources = twin.Trace, twin.OtherSources
		f.Severity, f.Confidence = max(f.Severity, twin.Severity), finding.ConfidenceHigh
		f.Verdict = a.verdict(finding.Exploitable, fmt.Sprintf("Input reaches this %s sink, and nothing on the way makes it harmless.", twin.Rule),
			[]finding.Location{twin.Trace[0].Location, twin.Location})
		return
	}
	f.Verdict = a.proof(f)
}

// relatives lists the provable rules for some weaknesses, with those close to them.
// It is empty if Sluice knows one of the weaknesses, and no proof about input settles it.
func relatives(cwes []int) []string {
	var related []string
	for _, cwe := range cwes {
		rules, before := rule.ByCWE([]int{cwe}), len(related)
		for _, family := range provable {
			if slices.ContainsFunc(rules, func(r rule.Rule) bool { return slices.Contains(family, r.ID) }) {
				related = append(related, family...)
			}
		}
		if len(rules) > 0 && len(related) == before {
			return nil
		}
	}
	return related
}

// proof returns a dismissal if the finding is at a sink of its kind, and every such sink on its lines is proven safe.
func (a *Analyzer) proof(f *finding.Finding) *finding.Verdict {
	ids, related := kinds(f), relatives(f.Description.CWEs)
	if len(ids) == 0 || len(related) == 0 ||
		slices.ContainsFunc(onLines(a.own, f.Location), func(own *finding.Finding) bool { return slices.Contains(related, own.Rule) }) {
		return nil
	}
	var proven []*analysis.Sink
	for _, sink := range onLines(a.sinks, f.Location) {
		switch {
		case !slices.Contains(related, sink.Rule):
		case sink.Proof == analysis.Unproven:
			return nil
		case slices.Contains(ids, sink.Rule) && a.meets(sink.Location, f.Location):
			proven = append(proven, sink)
		}
	}
	// The scanner may mean a call that the analyzer does not know for a sink.
	unknown := slices.ContainsFunc(onLines(a.leads, f.Location), func(lead *analysis.Lead) bool { return lead.Location.Overlaps(f.Location) })
	if len(proven) == 0 || unknown {
		return nil
	}
	reason := "Every value that reaches this %s sink is made of constants and numbers."
	var cited []finding.Location
	for _, sink := range proven {
		if sink.Proof == analysis.Cleared {
			reason = "Every value that reaches this %s sink is constant, or was made harmless for it."
		}
		cited = append(append(cited, sink.Location), sink.Evidence...)
	}
	return a.verdict(finding.Benign, fmt.Sprintf(reason, proven[0].Rule), cited)
}

func (a *Analyzer) verdict(result finding.Result, reason string, cited []finding.Location) *finding.Verdict {
	v := &finding.Verdict{Result: result, Reason: reason, By: finding.ByAnalyzer}
	for _, at := range cited {
		if e := a.view.Cite(at.Path, at.StartLine); len(v.Evidence) < maxEvidence && !slices.Contains(v.Evidence, e) {
			v.Evidence = append(v.Evidence, e)
		}
	}
	return v
}
