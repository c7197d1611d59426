package pipeline

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/sluice/sluice/internal/code"
	"github.com/sluice/sluice/internal/excerpt"
	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/identify"
	"github.com/sluice/sluice/internal/rule"
	"github.com/sluice/sluice/internal/run"
	"github.com/sluice/sluice/internal/sarif"
)

// A citation is what the findings need of one file.
type citation struct {
	path string
	// own and imported are the findings located in the file, in scope or not: an id must not depend on the scope.
	own, imported []finding.Finding
	// shown are the spans to keep with lines around them. Bare ones get none, since a secret's neighbours are often secrets too.
	shown, bare []finding.Location

	anchors map[string]string
	lines   map[int]string
}

// cite reads the cited files again, masked, to give findings their ids and keep their lines.
// It returns the findings that are in scope.
func (s *scan) cite(ctx context.Context, all []finding.Finding) []finding.Finding {
	byPath := map[string]*citation{}
	of := func(at finding.Location) *citation {
		if byPath[at.Path] == nil {
			byPath[at.Path] = &citation{path: at.Path}
		}
		return byPath[at.Path]
	}
	var unplaced []finding.Finding
	for _, f := range all {
		switch c := of(f.Location); {
		case !f.Placed():
			unplaced = append(unplaced, f)
			continue
		case f.Scanner != nil:
			c.imported = append(c.imported, f)
		default:
			c.own = append(c.own, f)
		}
		if !s.inScope(f) {
			continue
		}
		for _, at := range f.Places() {
			if c := of(at); rule.QuotesSecret(&f) {
				c.bare = append(c.bare, at)
			} else {
				c.shown = append(c.shown, at)
			}
		}
	}
	var citations []*citation
	for _, path := range slices.Sorted(maps.Keys(byPath)) {
		if c := byPath[path]; len(c.shown)+len(c.bare) > 0 {
			citations = append(citations, c)
		}
	}
	remembered := map[string]bool{}
	for id := range s.policy.ledger {
		remembered[id] = true
	}
	for _, e := range s.policy.baseline {
		remembered[e.ID] = true
	}
	each(ctx, citations, func(c *citation) { c.fill(s.view, remembered) })

	findings := unplaced
	s.record.Result.Sources, s.record.Anchors = run.Sources{}, identify.Assign(unplaced, withoutCode)
	for _, c := range citations {
		s.record.Result.Sources[c.path] = c.lines
		for _, f := range slices.Concat(c.own, c.imported) {
			if s.inScope(f) {
				findings, s.record.Anchors[f.ID] = append(findings, f), c.anchors[f.ID]
			}
		}
	}
	return findings
}

// withoutCode stands for a scanner's finding that points at no code.
func withoutCode(f finding.Finding) string {
	return cmp.Or(f.Scanner.Fingerprint, f.Description.Message)
}

func (c *citation) fill(view *code.View, remembered map[string]bool) {
	text := view.Masked(c.path)
	c.lines = map[int]string{}
	for _, at := range c.shown {
		text.Keep(c.lines, at, run.ContextLines)
	}
	for _, at := range c.bare {
		text.Keep(c.lines, at, 0)
	}
	if len(c.own)+len(c.imported) == 0 {
		return
	}
	c.own = identify.MergeSecrets(c.own)
	c.anchors = identify.Assign(c.own, func(f finding.Finding) string {
		// A model may pick another line of the function next time, as it may other words.
		if f.Origin == finding.OriginModel && f.Function != "" {
			return fmt.Sprint(f.Origin, rule.Variant(&f))
		}
		if f.Origin == finding.OriginModel {
			return fmt.Sprint(f.Origin, rule.Variant(&f)) + text.Line(f.Location.StartLine)
		}
		if f.Rule == rule.Secret {
			return f.Subject + text.NameBefore(f.Location)
		}
		return text.Span(f.Location)
	})
	identify.Recall(c.own, c.anchors, text.Span, remembered)
	// Code makes a steadier id than a fingerprint, which a scanner may leave out, or take from the lines nearby.
	maps.Copy(c.anchors, identify.Assign(c.imported, func(f finding.Finding) string {
		if len(view.LinesAt(f.Location)) == 0 {
			return withoutCode(f)
		}
		return string(f.Origin) + text.Span(f.Location)
	}))
	hashes := sarif.LineHashes(text.Bytes())
	for _, findings := range [][]finding.Finding{c.own, c.imported} {
		for i := range findings {
			f := &findings[i]
			if line := f.Location.StartLine; line >= 1 && line <= len(hashes) {
				f.LineHash = hashes[line-1]
			}
			f.Subject, f.Trace = excerpt.Mask(c.path, text.MaskRepeats(f.Subject)), slices.Clone(f.Trace)
			if f.Scanner != nil {
				described := *f.Description
				described.Message, f.Description = text.MaskRepeats(described.Message), &described
			}
			for j, step := range f.Trace {
				f.Trace[j].Subject = excerpt.Mask(step.Location.Path, view.Masked(step.Location.Path).MaskRepeats(step.Subject))
			}
		}
	}
}
