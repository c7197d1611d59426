package pipeline

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/sluice/sluice/internal/code"
	"github.com/sluice/sluice/internal/excerpt"
	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/ledger"
	"github.com/sluice/sluice/internal/run"
)

// Mark puts a person's verdict on a finding of an earlier run in the ledger.
// The verdict's evidence needs no quotes. Mark analyzes the code again, to learn what reaches the finding.
func Mark(ctx context.Context, options Options, earlier *run.Result, f finding.Finding, verdict finding.Verdict) error {
	if verdict.Reason = excerpt.Mask("", strings.TrimSpace(verdict.Reason)); verdict.Reason == "" {
		return errors.New("a verdict needs a reason; add --reason TEXT")
	}
	options.Paths = []string{earlier.Summary.Subject.Root}
	s := newScan(options)
	s.indexed, s.analysisOnly = true, true
	return s.within(ctx, func(ctx context.Context) error {
		if err := s.revisit(ctx, earlier, &f); err != nil {
			return err
		}
		// A run without the index lists only the first few inputs, and the rest would look new.
		for _, now := range s.solved.Findings {
			if now.Rule == f.Rule && now.Location == f.Location && f.Origin == finding.OriginAnalyzer {
				f.Trace, f.OtherSources = now.Trace, now.OtherSources
			}
		}
		verdict.By = finding.ByPerson
		for i, e := range verdict.Evidence {
			if s.byPath[e.Path] != nil {
				verdict.Evidence[i] = s.view.Cite(e.Path, e.Line)
			}
			if err := s.view.Check(verdict.Evidence[i]); err != nil {
				return fmt.Errorf("cannot cite %s:%d: %w; name a line of code, by its path from the repository's top", e.Path, e.Line, err)
			}
		}
		if len(verdict.Evidence) == 0 && f.Placed() && len(s.view.LinesAt(f.Location)) > 0 {
			verdict.Evidence = []finding.Evidence{s.view.Cite(f.Location.Path, f.Location.StartLine)}
		}
		if verdict.Name == "" {
			verdict.Name = s.repo.UserName(ctx)
		}
		return s.enter(ctx, []ledger.Entry{ledger.NewSealer(s.view).Entry(&f, verdict, s.day())})
	})
}

// revisit analyzes the code again, and checks that a finding of an earlier run is still where it was.
func (s *scan) revisit(ctx context.Context, earlier *run.Result, f *finding.Finding) error {
	if err := s.loadPolicy(ctx); err != nil {
		return err
	}
	if err := s.collect(ctx); err != nil {
		return err
	}
	s.view = code.New(s.read, s.solved, earlier.All())
	for _, at := range f.Places() {
		for line := at.StartLine; line <= at.EndLine && f.Placed(); line++ {
			if was, kept := earlier.Sources.Line(at.Path, line); kept && !code.Fits(s.view.Masked(at.Path).Line(line), was) {
				return fmt.Errorf("%s:%d has changed since that run; scan or triage again first", at.Path, line)
			}
		}
	}
	return nil
}
