package pipeline

import (
	"context"
	"maps"
	"slices"

	"github.com/sluice/sluice/internal/excerpt"
	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/identify"
	"github.com/sluice/sluice/internal/rule"
	"github.com/sluice/sluice/internal/run"
	"github.com/sluice/sluice/internal/sarif"
	"github.com/sluice/sluice/internal/secrets"
)

// A citation is what the findings need of one file.
type citation struct {
	path string
	// findings are those located in the file, in scope or not: an id must not depend on the scope.
	findings []finding.Finding
	// keys are the spans whose literals are hard-coded keys.
	keys []finding.Location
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
	for _, f := range all {
		of(f.Location).findings = append(of(f.Location).findings, f)
		inScope := s.inScope(f)
		for _, at := range places(f) {
			c := of(at)
			if f.Rule == rule.HardCodedKey {
				c.keys = append(c.keys, at)
			}
			if inScope && (f.Rule == rule.HardCodedKey || f.Rule == rule.Secret) {
				c.bare = append(c.bare, at)
			} else if inScope {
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
	each(ctx, citations, func(c *citation) {
		text, err := s.read(c.path)
		if err != nil {
			s.warn("%s changed during the scan, so its code is not shown: %v", c.path, err)
		}
		c.fill(excerpt.New(c.path, text, c.keys))
	})

	var findings []finding.Finding
	s.record.Result.Sources, s.record.Anchors = run.Sources{}, map[string]string{}
	for _, c := range citations {
		s.record.Result.Sources[c.path] = c.lines
		for _, f := range c.findings {
			if s.inScope(f) {
				findings, s.record.Anchors[f.ID] = append(findings, f), c.anchors[f.ID]
			}
		}
	}
	return findings
}

func (c *citation) fill(text *excerpt.Text) {
	c.lines = map[int]string{}
	for _, at := range c.shown {
		text.Keep(c.lines, at, run.ContextLines)
	}
	for _, at := range c.bare {
		text.Keep(c.lines, at, 0)
	}
	if len(c.findings) == 0 {
		return
	}
	c.findings = identify.MergeSecrets(c.findings)
	c.anchors = identify.Assign(c.findings, func(f finding.Finding) string {
		if f.Rule == rule.Secret {
			return f.Subject + text.NameBefore(f.Location)
		}
		return text.Span(f.Location)
	})
	hashes := sarif.LineHashes(text.Bytes())
	for i := range c.findings {
		f := &c.findings[i]
		if line := f.Location.StartLine; line >= 1 && line <= len(hashes) {
			f.LineHash = hashes[line-1]
		}
		f.Subject, f.Trace = maskText(c.path, f.Subject), slices.Clone(f.Trace)
		for j, step := range f.Trace {
			f.Trace[j].Subject = maskText(step.Location.Path, step.Subject)
		}
	}
}

// maskText masks the secrets in a piece of the file at path that the analyzer quotes.
func maskText(path, text string) string {
	return string(secrets.Mask([]byte(text), secrets.Scan(path, []byte(text))))
}
