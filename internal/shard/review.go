package shard

import (
	"cmp"
	"slices"

	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/run"
)

// addReview adds what a model did in one shard to the sum.
func addReview(sum, part *run.Review) *run.Review {
	if part == nil {
		return sum
	}
	sum = cmp.Or(sum, &run.Review{Gaps: []run.Gap{}})
	sum.Gaps, sum.Calls, sum.Reused, sum.Untracked = append(sum.Gaps, part.Gaps...), sum.Calls+part.Calls, sum.Reused+part.Reused, part.Untracked
	sum.Judging = run.Judging{Findings: sum.Judging.Findings + part.Judging.Findings, Judged: sum.Judging.Judged + part.Judging.Judged}
	for _, spec := range part.Specs {
		if !slices.ContainsFunc(sum.Specs, func(other run.SpecSuggestion) bool { return other.YAML == spec.YAML }) {
			sum.Specs = append(sum.Specs, spec)
		}
	}
	if part.Hunt != nil {
		h, before := *part.Hunt, cmp.Or(sum.Hunt, &run.Hunt{})
		h.Areas, h.Checked, h.Dropped = h.Areas+before.Areas, h.Checked+before.Checked, h.Dropped+before.Dropped
		sum.Hunt = &h
	}
	return sum
}

// once keeps the first of each id among sorted findings, or a later one that blocks. Two shards' hunts can reach the same bug.
func once(findings []finding.Finding) (kept []finding.Finding) {
	place := map[string]int{}
	for _, f := range findings {
		if i, seen := place[f.ID]; !seen || kept[i].Location != f.Location {
			place[f.ID], kept = len(kept), append(kept, f)
		} else if f.Blocks && !kept[i].Blocks {
			kept[i] = f
		}
	}
	return kept
}
