package pipeline

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/sluice/sluice/internal/baseline"
	"github.com/sluice/sluice/internal/diff"
	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/ignore"
	"github.com/sluice/sluice/internal/judge"
	"github.com/sluice/sluice/internal/ledger"
	"github.com/sluice/sluice/internal/repo"
	"github.com/sluice/sluice/internal/run"
)

// A change is what --diff holds a run to.
type change struct {
	// fork is the code from which the change starts, and tip is the base as it is now, whose policy applies.
	fork, tip *repo.Snapshot
	// base is the analysis of fork.
	base *scan
	// imported are the changed files that are left out although checked code imports them, in path order.
	imported []string
}

func (s *scan) openChange(ctx context.Context) error {
	tip, fork, err := s.repo.Fork(ctx, s.Diff)
	if err != nil {
		return err
	}
	c := &change{}
	if c.fork, err = s.repo.Snapshot(ctx, fork); err != nil {
		return err
	}
	if c.tip = c.fork; tip != fork {
		if c.tip, err = s.repo.Snapshot(ctx, tip); err != nil {
			return err
		}
	}
	c.base = &scan{Options: s.Options, repo: s.repo, tree: c.fork, sarifFiles: s.sarifFiles, analysisOnly: true, stages: s.stages}
	c.base.OnEvent = nil
	if c.base.imports.files, err = readSARIF(s.BaseSARIF); err != nil {
		return err
	}
	s.change = c
	s.record.Result.Summary.Diff = &run.Diff{Base: s.Diff, Commit: fork, Accepted: s.AcceptPolicyChanges}
	return s.notePolicyChanges()
}

// notePolicyChanges says what the change alters in the policy files. One that it damages is an error, before that reaches the base.
func (s *scan) notePolicyChanges() error {
	describe := func(tree repo.Tree) (map[string][]string, error) {
		p, err := s.readPolicy(tree)
		if err != nil {
			return nil, err
		}
		lines := map[string][]string{ledger.Path: p.ledger.Describe(), baseline.Path: p.baseline.Describe()}
		for path, text := range p.Texts {
			lines[path] = strings.Split(string(text), "\n")
		}
		return lines, nil
	}
	after, err := describe(s.repo)
	if err != nil {
		return err
	}
	before, _ := describe(s.change.fork) // if it is damaged, all that the change has is new
	paths := slices.AppendSeq(slices.Collect(maps.Keys(before)), maps.Keys(after))
	slices.Sort(paths)
	for _, path := range slices.Compact(paths) {
		s.notePolicyChange(path, before[path], after[path])
	}
	return nil
}

func (s *scan) notePolicyChange(path string, before, after []string) {
	if added, removed := diff.Sets(before, after); added != nil || removed != nil {
		d := s.record.Result.Summary.Diff
		d.PolicyChanges = append(d.PolicyChanges, run.PolicyChange{Path: path, Added: maskAll(path, added), Removed: maskAll(path, removed)})
	}
}

// collectBase analyzes the code as it was, under the same policy.
func (s *scan) collectBase(ctx context.Context) error {
	base := s.change.base
	base.policy, base.indexed, base.needless = s.policy, s.indexed, s.needless
	return base.collect(ctx)
}

// baseFindings finishes the analysis of the base, and returns its findings as a run on it would have judged them.
func (s *scan) baseFindings(ctx context.Context) []finding.Finding {
	base, fork := s.change.base, s.change.fork
	each(ctx, base.files, func(f *file) {
		if now := s.byPath[f.path]; fork.Shares(f.path) && now != nil {
			f.secrets, f.comments = now.secrets, now.comments
		} else if base.inspect(f); f.source != "" && (f.reported() || f.visited) {
			if text, err := base.tree.Read(f.source); err == nil {
				base.search(f, text)
			}
		}
	})
	if base.place(); len(s.BaseSARIF) == 0 && len(s.imports.findings) > 0 {
		base.look()
		base.imports.findings = diff.Project(s.imports.findings, base.view, s.view, s.repo.Renames(ctx, s.record.Result.Summary.Diff.Commit, ""))
	}
	base.look()
	findings := base.identify(ctx)
	suppressions, _ := ignore.Match(base.comments(), findings)
	for i, suppression := range suppressions {
		if suppression != nil {
			findings[i].Suppression = suppression
		}
	}
	judge.Remember(findings, s.policy.ledger, base.view, s.policy.limits)
	return findings
}

// compareWithBase marks the findings that the base had, and takes back the suppressions that the change adds.
func (s *scan) compareWithBase(ctx context.Context, findings []finding.Finding) {
	before := s.baseFindings(ctx)
	added := map[string][]string{}
	for i, match := range diff.Compare(diff.Side{View: s.change.base.view, Findings: before}, diff.Side{View: s.view, Findings: findings}) {
		f := &findings[i]
		if s.worse[f.ID] = match.Worse; match.Before != nil && !match.Worse || f.Origin == finding.OriginModel && s.knownInBase(f) {
			f.Known = finding.KnownInBase
		}
		if f.Suppression != nil && (match.Before == nil || match.Before.Suppression == nil) {
			added[f.Location.Path] = append(added[f.Location.Path], "ignore "+f.Rule+": "+f.Suppression.Reason)
			if !s.AcceptPolicyChanges {
				f.Suppression = nil
			}
		}
	}
	for _, path := range slices.Sorted(maps.Keys(added)) {
		s.notePolicyChange(path, nil, added[path])
	}
}

// uncheckedChanges lists the changed source files that the analyzer could not read, or that the change hides from it.
// It also names in the summary those that are left out.
func (s *scan) uncheckedChanges() []string {
	var paths []string
	for _, f := range s.files {
		hidden := s.noteLeftOut(f)
		if !hidden && (!f.Named || f.gone || f.language == "" || s.change.fork.Shares(f.path) || s.policy.scope.Decide(f.path).Skip != "") {
			continue
		}
		old := s.change.base.byPath[f.path]
		switch {
		case hidden:
			paths = append(paths, f.path)
		case f.Skip == run.SkipLink, f.checked&run.CheckAnalyzer != 0:
		case f.Skip != "" && old != nil && old.Skip == f.Skip:
		case f.problem != nil && f.problem.Reason == run.ProblemPartial && old != nil && old.problem != nil && old.problem.Reason == run.ProblemPartial:
		default:
			paths = append(paths, f.path)
		}
	}
	return paths
}
