package review

import (
	"cmp"
	"slices"

	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/identify"
	"github.com/sluice/sluice/internal/lookup"
	"github.com/sluice/sluice/internal/rule"
)

func overlaps(a, b finding.Location) bool {
	return a.Path == b.Path && a.StartLine <= b.EndLine && b.StartLine <= a.EndLine
}

// distinct keeps the surest and worst of the hunted findings that are one bug.
func distinct(hunted []finding.Finding) (kept []finding.Finding) {
	for _, f := range slices.SortedStableFunc(slices.Values(hunted), func(a, b finding.Finding) int {
		const sure = finding.ConfidenceMedium
		return cmp.Or(cmp.Compare(min(b.Confidence, sure), min(a.Confidence, sure)), cmp.Compare(b.Severity, a.Severity), cmp.Compare(b.Confidence, a.Confidence))
	}) {
		if !slices.ContainsFunc(kept, func(k finding.Finding) bool {
			return k.Rule == f.Rule && rule.Variant(&k) == rule.Variant(&f) && overlaps(k.Location, f.Location)
		}) {
			kept = append(kept, f)
		}
	}
	identify.Sort(kept)
	return kept
}

// repeats reports whether a hunted finding is one that the analyzer has. A model may point at the sink,
// or at a place on the way, such as where a query is put together.
func (h *Hunt) repeats(hunted, known *finding.Finding) bool {
	if hunted.Rule != known.Rule && !slices.ContainsFunc(rule.Describe(known.Rule).CWEs, func(cwe int) bool {
		return slices.Contains(hunted.Description.CWEs, cwe) || rule.Variant(hunted) == 0 && slices.Contains(rule.Describe(hunted.Rule).CWEs, cwe)
	}) {
		return false
	}
	// A missing check has no line of its own.
	if d := h.r.x.Enclosing(known.Location.Path, known.Location.StartLine); d != nil && known.Rule == rule.BrokenAccessControl {
		return d == h.r.x.Enclosing(hunted.Location.Path, hunted.Location.StartLine)
	}
	return overlaps(hunted.Location, known.Location) ||
		slices.ContainsFunc(known.Trace, func(s finding.Step) bool {
			return s.Kind != finding.StepSource && overlaps(s.Location, hunted.Location)
		})
}

// merge returns h.Found, with the hunted findings that repeat one folded into it, and then the others.
func (h *Hunt) merge(hunted []finding.Finding) []finding.Finding {
	all := slices.Clone(h.Found)
	for _, f := range distinct(hunted) {
		i := slices.IndexFunc(h.Found, func(known finding.Finding) bool { return h.repeats(&f, &known) })
		if i < 0 {
			if d := h.r.x.Enclosing(f.Location.Path, f.Location.StartLine); d != nil {
				f.Function = d.Name
			}
			f.InDependency = h.r.x.Role(f.Location.Path) == lookup.Dependency
			all = append(all, f)
			continue
		}
		// A model can bring a doubtful finding to light. It cannot lower a rank, or stand in for the analyzer's own certainty.
		known := &all[i]
		known.Confidence = max(known.Confidence, min(f.Confidence, finding.ConfidenceMedium))
		if known.Description == nil && !rule.QuotesSecret(known) {
			known.Description = &finding.Description{Message: f.Description.Message, Repair: f.Description.Repair}
		}
	}
	return all
}
