package pipeline

import (
	"cmp"
	"context"
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/sluice/sluice/internal/code"
	"github.com/sluice/sluice/internal/excerpt"
	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/gate"
	"github.com/sluice/sluice/internal/identify"
	"github.com/sluice/sluice/internal/ignore"
	"github.com/sluice/sluice/internal/judge"
	"github.com/sluice/sluice/internal/rule"
	"github.com/sluice/sluice/internal/run"
)

// judge turns what the collectors found into the run's result, stage by stage.
func (s *scan) judge(ctx context.Context) error {
	s.look()
	s.record.Result.Sources, s.record.Anchors = run.Sources{}, map[string]string{}
	coverage := &s.record.Result.Summary.Coverage
	var findings []finding.Finding
	sequel := gate.Continue
	for _, stage := range s.stages {
		if sequel == gate.Stop {
			coverage.NotRun = append(coverage.NotRun, stage)
			continue
		}
		found, err := s.judgeStage(ctx, stage, sequel == gate.SkipModel)
		if err != nil {
			return err
		}
		if findings = append(findings, found...); s.WriteBaseline == "" && slices.ContainsFunc(found, s.policy.gate.Blocks) {
			sequel = max(sequel, s.policy.gate.Of(stage).WhenBlocked)
		}
	}
	identify.Sort(findings)
	s.concludeCoverage()
	if s.WriteBaseline != "" {
		if err := s.writeBaseline(ctx, findings); err != nil {
			return err
		}
		s.markBacklog(findings)
	}
	if err := s.endReview(ctx); err != nil {
		return err
	}
	if s.Record {
		if err := s.recordVerdicts(ctx, findings); err != nil {
			return err
		}
	}
	s.policy.gate.Apply(&s.record.Result, findings)
	// A finding that blocks says more than an interrupt does.
	summary := &s.record.Result.Summary
	if s.cutShort = s.model.failure(); errors.Is(s.cutShort, context.Canceled) && summary.Gate.Blocking > 0 {
		summary.Status, summary.Stopped = run.StatusIncomplete, &run.Stop{Reason: run.StopInterrupted}
	} else if s.cutShort != nil {
		gate.Fail(summary, s.cutShort)
	}
	if s.runs(run.StageCode) {
		s.listRoutes()
	}
	return nil
}

// judgeStage returns this shard's findings of one stage. The cheapest judges go first, and with unpaid no model is asked.
func (s *scan) judgeStage(ctx context.Context, stage run.Stage, unpaid bool) (findings []finding.Finding, err error) {
	if coverage := &s.record.Result.Summary.Coverage; stage != run.StageCode {
		coverage.Stages = append(coverage.Stages, stage)
		findings, err = s.findPackages(ctx, stage)
	} else {
		findings = s.identify(ctx)
		s.suppress(ctx, findings)
		if judge.Remember(findings, s.policy.ledger, s.view, s.policy.limits); s.change != nil {
			s.compareWithBase(ctx, findings)
		}
	}
	// After an interrupt some findings may be missing, so none may be written down.
	if err := cmp.Or(ctx.Err(), err); err != nil || s.WriteBaseline != "" {
		return findings, err
	}
	s.markBacklog(findings)
	findings = slices.DeleteFunc(findings, func(f finding.Finding) bool { return !s.mine(&f) })
	return findings, s.ask(stage, findings, unpaid)
}

func (s *scan) markBacklog(findings []finding.Finding) {
	exists := func(path string) bool { return s.byPath[path] != nil && !s.byPath[path].gone }
	for i, held := range s.policy.baseline.Holds(findings, s.record.Anchors, exists) {
		if f := &findings[i]; held && !s.worse[f.ID] {
			f.Known = finding.KnownInBaseline
		}
	}
}

// own returns all that the analyzer, the search for secrets and the hunt found.
func (s *scan) own() []finding.Finding {
	if s.model != nil && s.model.hunted != nil {
		return slices.Clone(s.model.hunted)
	}
	all := slices.Clone(s.solved.Findings)
	for _, f := range s.files {
		all = append(all, f.secrets...)
	}
	return all
}

// look opens the view of the code, which masks the credentials that any collector knows of.
func (s *scan) look() {
	s.view = code.New(s.read, s.solved, slices.Concat(s.own(), s.imports.findings))
}

// identify returns the findings in scope, worst first, with their ids and the analyzer's verdicts.
func (s *scan) identify(ctx context.Context) []finding.Finding {
	own, imported := s.own(), slices.Clone(s.imports.findings)
	if len(imported) > 0 {
		analyzer := judge.NewAnalyzer(s.view, own, &s.solved.Index)
		each(ctx, pointers(imported), func(f *finding.Finding) {
			if function := s.view.Enclosing(f.Location); function != nil && f.Placed() {
				f.Function = function.Name
			}
			analyzer.Judge(f)
		})
	}
	if s.sarifFiles != nil {
		own = nil
	}
	findings := s.fold(s.cite(ctx, append(own, imported...)))
	identify.Sort(findings)
	return findings
}

func pointers[T any](items []T) []*T {
	all := make([]*T, len(items))
	for i := range items {
		all[i] = &items[i]
	}
	return all
}

// fold merges a scanner's finding into Sluice's own for the same bug, unless that would lower its rank.
func (s *scan) fold(findings []finding.Finding) []finding.Finding {
	if len(s.imports.findings) == 0 || s.sarifFiles != nil {
		return findings
	}
	own := slices.DeleteFunc(slices.Clone(findings), func(f finding.Finding) bool { return f.Scanner != nil })
	analyzer := judge.NewAnalyzer(s.view, own, &s.solved.Index)
	s.folded, s.foldedIDs = map[*finding.Scanner]string{}, map[string]bool{}
	var apart []finding.Finding
	for _, f := range findings {
		if f.Scanner == nil {
			continue
		}
		twin := analyzer.Twin(&f)
		if twin == nil || twin.Confidence < finding.ConfidenceMedium || twin.Severity < f.Severity {
			apart = append(apart, f)
			continue
		}
		if s.folded[f.Scanner] = twin.ID; !slices.Contains(twin.AlsoFoundBy, f.Scanner.Name) {
			twin.AlsoFoundBy = append(twin.AlsoFoundBy, f.Scanner.Name)
		}
		s.foldedIDs[f.ID] = true
		delete(s.record.Anchors, f.ID)
	}
	return append(own, apart...)
}

func (s *scan) listRoutes() {
	result := &s.record.Result
	masked := map[string]string{} // most routes repeat the same guards
	for _, route := range s.solved.Routes {
		if at := route.Location.Path; s.byPath[at].reported() {
			route.Path, route.Handler, route.Guards = excerpt.Mask(at, route.Path), excerpt.Mask(at, route.Handler), slices.Clone(route.Guards)
			for i, guard := range route.Guards {
				if masked[guard] == "" {
					masked[guard] = excerpt.Mask(at, guard)
				}
				route.Guards[i] = masked[guard]
			}
			result.Routes = append(result.Routes, route)
		}
	}
}

func maskAll(path string, texts []string) []string {
	masked := slices.Clone(texts)
	for i, text := range masked {
		masked[i] = excerpt.Mask(path, text)
	}
	return masked
}

// inScope reports whether any part of a finding lies in what the user named. A scanner's was checked when it was placed.
func (s *scan) inScope(f finding.Finding) bool {
	return f.Scanner != nil || slices.ContainsFunc(f.Places(), func(at finding.Location) bool { return s.byPath[at.Path].reported() })
}

func (s *scan) comments() []ignore.Comment {
	var comments []ignore.Comment
	for _, f := range s.files {
		comments = append(comments, f.comments...)
	}
	return comments
}

// suppress applies the ignore comments and the scanners' own suppressions, if they are approved.
func (s *scan) suppress(ctx context.Context, findings []finding.Finding) {
	suppressions, unused := ignore.Match(s.comments(), findings)
	s.listIgnoreProblems(unused)
	used := map[finding.Location]bool{}
	for i := range findings {
		if f := &findings[i]; f.Suppression != nil && !s.NoConfig {
			suppressions[i] = f.Suppression
		}
		if findings[i].Suppression = nil; suppressions[i] != nil {
			used[suppressions[i].Location] = true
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

// listIgnoreProblems lists the comments that do nothing.
func (s *scan) listIgnoreProblems(unused []ignore.Comment) {
	var problems []run.IgnoreProblem
	for _, c := range s.comments() {
		if problem, bad := c.Mistake(); bad && !c.InString && s.byPath[c.Location.Path].answersForComments() {
			problems = append(problems, problem)
		}
	}
	for _, c := range unused {
		need := run.CheckAnalyzer
		if c.Rule == rule.Secret {
			need = run.CheckSecrets
		}
		// In a scan of a part, the flow that a comment is about may start in code that was not read.
		whole := need == run.CheckSecrets || len(s.record.Result.Summary.Subject.Paths) == 0
		if f := s.byPath[c.Location.Path]; whole && !c.InString && f.checked&need != 0 && f.answersForComments() {
			problems = append(problems, run.IgnoreProblem{Kind: run.IgnoreStale, Location: c.Location, Rule: c.Rule})
		}
	}
	slices.SortStableFunc(problems, func(a, b run.IgnoreProblem) int { return identify.ByLocation(a.Location, b.Location) })
	s.record.Result.IgnoreProblems = problems
}

// answersForComments is false for prose and test data, whose comments are mostly examples.
func (f *file) answersForComments() bool {
	prose := slices.Contains([]string{".md", ".mdx", ".rst", ".txt", ".adoc"}, strings.ToLower(path.Ext(f.path)))
	return f.Named && (f.Skip == "" || f.Skip == run.SkipTest) && !prose
}
