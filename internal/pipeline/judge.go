package pipeline

import (
	"context"
	"path"
	"slices"
	"strings"

	"github.com/sluice/sluice/internal/analysis"
	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/identify"
	"github.com/sluice/sluice/internal/ignore"
	"github.com/sluice/sluice/internal/rule"
	"github.com/sluice/sluice/internal/run"
)

// judge turns what the collectors found into the run's result.
func (s *scan) judge(ctx context.Context, solved *analysis.Result) {
	all := slices.Clone(solved.Findings)
	for _, f := range s.files {
		all = append(all, f.secrets...)
	}
	findings := s.cite(ctx, all)
	identify.Sort(findings)
	s.suppress(ctx, findings)
	result := &s.record.Result
	s.policy.gate.Apply(result, findings)

	for _, route := range solved.Routes {
		if s.byPath[route.Location.Path].reported() {
			route.Path, route.Handler = maskText(route.Location.Path, route.Path), maskText(route.Location.Path, route.Handler)
			route.Guards = slices.Clone(route.Guards)
			for i, guard := range route.Guards {
				route.Guards[i] = maskText(route.Location.Path, guard)
			}
			result.Routes = append(result.Routes, route)
		}
	}
}

// inScope reports whether any part of a finding lies in what the user named.
func (s *scan) inScope(f finding.Finding) bool {
	return slices.ContainsFunc(places(f), func(at finding.Location) bool { return s.byPath[at.Path].reported() })
}

// places lists every location that a finding cites.
func places(f finding.Finding) []finding.Location {
	all := append([]finding.Location{f.Location}, f.OtherSources...)
	for _, step := range f.Trace {
		all = append(all, step.Location)
	}
	return all
}

// suppress applies the ignore comments, if they are approved, and lists those that do nothing.
func (s *scan) suppress(ctx context.Context, findings []finding.Finding) {
	var comments []ignore.Comment
	var problems []run.IgnoreProblem
	for _, f := range s.files {
		comments = append(comments, f.comments...)
		for _, c := range f.comments {
			if problem, bad := c.Mistake(); bad && f.answersForComments() {
				problems = append(problems, problem)
			}
		}
	}
	suppressions, unused := ignore.Match(comments, findings)
	for _, c := range unused {
		need := run.CheckAnalyzer
		if c.Rule == rule.Secret {
			need = run.CheckSecrets
		}
		// In a scan of a part, the flow that a comment is about may start in code that was not read.
		whole := need == run.CheckSecrets || len(s.record.Result.Summary.Subject.Paths) == 0
		if f := s.byPath[c.Location.Path]; whole && f.checked&need != 0 && f.answersForComments() {
			problems = append(problems, run.IgnoreProblem{Kind: run.IgnoreStale, Location: c.Location, Rule: c.Rule})
		}
	}
	slices.SortStableFunc(problems, func(a, b run.IgnoreProblem) int { return identify.ByLocation(a.Location, b.Location) })
	s.record.Result.IgnoreProblems = problems

	used := map[finding.Location]bool{}
	for _, suppression := range suppressions {
		if suppression != nil {
			used[suppression.Location] = true
		}
	}
	switch {
	case len(used) == 0:
	case s.approve(ctx, ApprovalRequest{IgnoreComments: len(used)}):
		for i := range findings {
			findings[i].Suppression = suppressions[i]
		}
	default:
		s.unapproved().IgnoreComments = len(used)
	}
}

// answersForComments is false for prose and test data, whose comments are mostly examples.
func (f *file) answersForComments() bool {
	prose := slices.Contains([]string{".md", ".mdx", ".rst", ".txt", ".adoc"}, strings.ToLower(path.Ext(f.path)))
	return f.Named && (f.Skip == "" || f.Skip == run.SkipTest) && !prose
}
