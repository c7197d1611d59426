// Package diff tells the findings that a change introduces from those that its base already had.
package diff

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"github.com/sluice/sluice/internal/code"
	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/identify"
	"github.com/sluice/sluice/internal/rule"
)

// A Side is one version of the code, with its findings.
type Side struct {
	View     *code.View
	Findings []finding.Finding

	// lines holds a digest of whole lines, since one long line may have many secrets.
	lines map[finding.Location]string
}

// A Match is what the base knew of one finding.
type Match struct {
	// Before is the same finding in the base, or nil.
	Before *finding.Finding
	// Worse is set when the change adds an input or route to it, takes a guard from a route, raises its rank, or undoes its dismissal.
	Worse bool
}

// manySources is where the analyzer stops listing a finding's inputs. From there on, one more call towards the sink counts as one more input.
const manySources = 500

// Compare returns a match for each of head's findings. A finding of the base matches at most one, so a copy is new.
func Compare(base, head Side) []Match {
	base.lines, head.lines = map[finding.Location]string{}, map[finding.Location]string{}
	matches, taken := make([]Match, len(head.Findings)), make([]bool, len(base.Findings))
	// The surest likeness goes first. The last follows code that has moved to another function or file.
	for _, key := range []func(Side, *finding.Finding) string{
		func(s Side, f *finding.Finding) string { return f.ID + s.sink(f) + strings.Join(s.sources(f), "\n") },
		func(s Side, f *finding.Finding) string {
			return f.Location.Path + s.sink(f) + strings.Join(s.sources(f), "\n") + s.guards(f)
		},
		func(s Side, f *finding.Finding) string {
			return f.Location.Path + s.sink(f) + strings.Join(s.sources(f), "\n")
		},
		func(s Side, f *finding.Finding) string { return f.ID + s.sink(f) },
		func(s Side, f *finding.Finding) string {
			if len(f.Layouts) == 0 || rule.QuotesSecret(f) {
				return ""
			}
			return f.Rule + f.Location.Path + s.text(f.Layouts[0])
		},
		fingerprint,
		func(s Side, f *finding.Finding) string { return s.sink(f) + s.guards(f) },
		Side.sink,
	} {
		free := map[string][]int{}
		for j := range base.Findings {
			if !taken[j] {
				k := key(base, &base.Findings[j])
				free[k] = append(free[k], j)
			}
		}
		for i := range head.Findings {
			f := &head.Findings[i]
			if matches[i].Before != nil {
				continue
			}
			if k := key(head, f); k != "" && len(free[k]) > 0 {
				before := &base.Findings[free[k][0]]
				taken[free[k][0]], free[k] = true, free[k][1:]
				matches[i] = Match{before, outranks(f, before) || !within(head.sources(f), base.sources(before)) ||
					opens(head.routes(f), base.routes(before)) ||
					len(f.Sources()) >= manySources && head.View.Calls(f.Location) > base.View.Calls(before.Location)}
			}
		}
	}
	return matches
}

func fingerprint(_ Side, f *finding.Finding) string {
	if f.Scanner == nil || f.Scanner.Fingerprint == "" {
		return ""
	}
	return f.Rule + f.Location.Path + f.Scanner.Fingerprint
}

// sink stands for a finding wherever it is.
func (s Side) sink(f *finding.Finding) string {
	text := ""
	switch {
	case !f.Placed() || f.Location.StartLine == 0:
		text = f.ID
	case rule.QuotesSecret(f): // another secret in the same place is another leak
		at := finding.Location{Path: f.Location.Path, StartLine: f.Location.StartLine, EndLine: f.Location.EndLine}
		if s.lines[at] == "" {
			s.lines[at] = fmt.Sprint(sha256.Sum256([]byte(identify.Normalize(strings.Join(s.View.LinesAt(f.Location), "")))))
		}
		text = s.lines[at]
	default:
		text = s.text(f.Location)
	}
	return string(f.Origin) + "\n" + f.Rule + "\n" + text
}

func (s Side) text(at finding.Location) string {
	return identify.Normalize(s.View.Masked(at.Path).Span(at))
}

func (s Side) sources(f *finding.Finding) []string {
	var texts []string
	for _, at := range f.Sources() {
		texts = append(texts, s.text(at))
	}
	slices.Sort(texts)
	return texts
}

// within reports whether all holds each of some, as many times. Both are sorted.
func within(some, all []string) bool {
	for _, text := range some {
		i, found := slices.BinarySearch(all, text)
		if !found {
			return false
		}
		all = all[i+1:]
	}
	return true
}

func outranks(now, before *finding.Finding) bool {
	return now.Severity > before.Severity ||
		before.Confidence == finding.ConfidenceLow && now.Confidence > finding.ConfidenceLow ||
		before.Verdict.Dismisses() && !now.Verdict.Dismisses()
}

// Project stands in for a scanner's run on the base: it returns, at their old places,
// the findings of which no cited line has changed. renames maps old paths to new ones.
func Project(findings []finding.Finding, base, head *code.View, renames map[string]string) []finding.Finding {
	oldPaths, origins := map[string]string{}, map[string][]int{}
	for old, now := range renames {
		oldPaths[now] = old
	}
	back := func(at *finding.Location) bool {
		old := cmp.Or(oldPaths[at.Path], at.Path)
		if origins[at.Path] == nil {
			origins[at.Path] = Lines(base.Lines(old), head.Lines(at.Path))
		}
		origin := origins[at.Path]
		if at.StartLine == 0 {
			return len(origin) > 1 && slices.Equal(base.Lines(old), head.Lines(at.Path))
		}
		if at.EndLine >= len(origin) || slices.Contains(origin[at.StartLine:at.EndLine+1], 0) ||
			origin[at.EndLine]-origin[at.StartLine] != at.EndLine-at.StartLine {
			return false
		}
		at.Path, at.StartLine, at.EndLine = old, origin[at.StartLine], origin[at.EndLine]
		return true
	}
	var projected []finding.Finding
	for _, f := range findings {
		// Nothing shows that a result without a sure place is old.
		unchanged := f.Placed() && !f.Scanner.Stale && back(&f.Location)
		f.Trace = slices.Clone(f.Trace)
		for i := range f.Trace {
			unchanged = unchanged && back(&f.Trace[i].Location)
		}
		if unchanged {
			projected = append(projected, f)
		}
	}
	return projected
}
