package pipeline

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/patch"
	"github.com/sluice/sluice/internal/repo"
	"github.com/sluice/sluice/internal/review"
	"github.com/sluice/sluice/internal/rule"
	"github.com/sluice/sluice/internal/run"
)

// Fix asks a model to repair a finding of an earlier run. It changes no file.
func Fix(ctx context.Context, options Options, earlier *run.Result, f finding.Finding) (*run.Fix, error) {
	switch {
	case f.Dependency != nil:
		return nil, errors.New("a package is mended by your package manager, not by a patch; sluice show names the version to move to")
	case !f.Placed():
		return nil, errors.New("the finding has no place in the repository, so there is nothing to patch")
	case rule.QuotesSecret(&f):
		return nil, errors.New("no patch repairs a leaked credential; revoke it, and read the new one from the environment or a secret store")
	}
	// The model sees no more of the repository than the earlier run covered.
	subject := earlier.Summary.Subject
	options.Paths = nil
	for _, path := range subject.Paths {
		options.Paths = append(options.Paths, filepath.Join(subject.Root, filepath.FromSlash(path)))
	}
	if options.Paths == nil {
		options.Paths = []string{subject.Root}
	}
	s := newScan(options)
	s.indexed, s.analysisOnly = true, true
	fix := &run.Fix{Finding: f.ID}
	return fix, s.within(ctx, func(ctx context.Context) error {
		if err := s.chooseModel(); err != nil || s.model == nil {
			return cmp.Or(err, errNoModel)
		}
		if err := s.revisit(ctx, earlier, &f); err != nil {
			return err
		}
		s.startReview(ctx)
		answer, err := s.model.Fix(ctx, &f, s.Review.MaxTurns)
		spend := s.model.Budget.Spend()
		fix.TotalTokens, fix.CostUSD = spend.Usage.Total(), spend.USD
		if fix.Queued = errors.Is(err, review.ErrQueued); fix.Queued {
			return s.enqueue(ctx, false)
		}
		if err != nil {
			return err
		}
		fix.Summary = answer.Summary
		after := patched{s.repo, map[string][]byte{}}
		if fix.Patch, err = s.diff(answer.Edits, after.texts); err != nil || fix.Patch == "" {
			return err
		}
		return s.recheck(ctx, after, &f, fix)
	})
}

// diff writes the edits as a patch, and adds each file's new text to texts.
func (s *scan) diff(edits []patch.Edit, texts map[string][]byte) (whole string, err error) {
	byPath := map[string][]patch.Edit{}
	for _, e := range edits {
		byPath[e.Path] = append(byPath[e.Path], e)
	}
	for _, path := range slices.Sorted(maps.Keys(byPath)) {
		source := s.byPath[path].source
		masked, unread := s.model.Index().Text(path)
		old, err := s.repo.ReadBytes(source)
		if err = cmp.Or(unread, err); err == nil {
			var part string
			if part, old, err = patch.File(source, old, byPath[path], masked.HoldsSecret); err == nil {
				whole += part
				texts[source], err = repo.Decode(old)
			}
		}
		if err != nil {
			return "", fmt.Errorf("cannot patch %s: %w", path, err)
		}
	}
	return whole, nil
}

// patched is the working tree with some files replaced in memory.
type patched struct {
	repo.Tree
	texts map[string][]byte
}

func (p patched) Read(name string) ([]byte, error) {
	if text, ok := p.texts[name]; ok {
		return text, nil
	}
	return p.Tree.Read(name)
}

// recheck analyzes the patched code, and compares its findings with those of the code as it is.
func (s *scan) recheck(ctx context.Context, tree patched, f *finding.Finding, fix *run.Fix) error {
	next := &scan{Options: s.Options, repo: s.repo, tree: tree, policy: s.policy, analysisOnly: true}
	next.OnEvent, next.Review = nil, nil
	err := next.collect(ctx)
	if next.analyzer != nil {
		defer next.analyzer.Close()
	}
	if err != nil {
		return err
	}
	s.look()
	next.look()
	before, after := s.identify(ctx), next.identify(ctx)
	find := func(all []finding.Finding, id string) int {
		return slices.IndexFunc(all, func(other finding.Finding) bool { return other.ID == id })
	}
	// A patch that rewrites the line gives the finding another id, so a new one of its rule is taken for it.
	remains := finding.Confidence(0)
	for _, other := range after {
		switch isNew := find(before, other.ID) < 0; {
		case other.ID == f.ID || isNew && other.Rule == f.Rule:
			remains = max(remains, other.Confidence)
		case isNew && other.Confidence >= finding.ConfidenceMedium:
			fix.Introduces = append(fix.Introduces, other)
		}
	}
	// Code that the analyzer can no longer read has no findings either.
	broken := len(next.failedGaps()) > len(s.failedGaps())
	for path := range tree.texts {
		if now, was := next.byPath[path], s.byPath[path]; now != nil && (now.problem != nil && was.problem == nil || now.Skip != was.Skip) {
			broken = true
		}
	}
	switch {
	case broken:
		fix.Check = run.FixUnreadable
	case find(before, f.ID) < 0:
		fix.Check = run.FixUnchecked
	case remains == 0:
		fix.Check = run.FixGone
	case remains == finding.ConfidenceLow:
		fix.Check = run.FixDoubtful
	default:
		fix.Check = run.FixRemains
	}
	return ctx.Err()
}

func (s *scan) failedGaps() (paths []string) {
	for _, gap := range s.solved.Gaps {
		if gap.Failed {
			paths = append(paths, gap.Path)
		}
	}
	return paths
}
