package pipeline

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/sluice/sluice/internal/code"
	"github.com/sluice/sluice/internal/excerpt"
	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/ledger"
	"github.com/sluice/sluice/internal/run"
)

// A Decision is a person's verdict on a finding. Its evidence needs no quotes.
type Decision struct {
	Finding finding.Finding
	Verdict finding.Verdict
}

// Mark puts a person's verdict on a finding of an earlier run in the ledger.
func Mark(ctx context.Context, options Options, earlier *run.Result, f finding.Finding, verdict finding.Verdict) error {
	return Decide(ctx, options, earlier, []Decision{{f, verdict}})
}

// Decide is Mark for several findings: it records all or none. It analyzes the code again, to learn what reaches each.
func Decide(ctx context.Context, options Options, earlier *run.Result, decisions []Decision) error {
	if slices.ContainsFunc(decisions, func(d Decision) bool { return strings.TrimSpace(d.Verdict.Reason) == "" }) {
		return errors.New("a verdict needs a reason; add --reason TEXT")
	}
	options.Paths = []string{earlier.Summary.Subject.Root}
	s := newScan(options)
	s.indexed, s.analysisOnly = true, true
	return s.within(ctx, func(ctx context.Context) error {
		if err := s.reanalyze(ctx, earlier); err != nil {
			return err
		}
		sealer, userName := ledger.NewSealer(s.view), s.repo.UserName(ctx)
		entries := make([]ledger.Entry, len(decisions))
		for i, d := range decisions {
			if err := s.complete(earlier, &d); err != nil {
				return err
			}
			d.Verdict.Name = cmp.Or(d.Verdict.Name, userName)
			entries[i] = sealer.Entry(&d.Finding, d.Verdict, s.day())
		}
		return s.enterMarks(ctx, entries)
	})
}

// complete checks a decision against the code as it is, and fills in its evidence.
func (s *scan) complete(earlier *run.Result, d *Decision) error {
	f, verdict := &d.Finding, &d.Verdict
	if err := s.unmoved(earlier, f); err != nil {
		return err
	}
	// A run without the index lists only the first few inputs, and the rest would look new.
	for _, now := range s.solved.Findings {
		if now.Rule == f.Rule && now.Location == f.Location && f.Origin == finding.OriginAnalyzer {
			f.Trace, f.OtherSources = now.Trace, now.OtherSources
		}
	}
	verdict.By, verdict.Reason, verdict.Evidence = finding.ByPerson, excerpt.Mask("", strings.TrimSpace(verdict.Reason)), slices.Clone(verdict.Evidence)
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
	return nil
}

// revisit analyzes the code again, and checks that a finding of an earlier run is still where it was.
func (s *scan) revisit(ctx context.Context, earlier *run.Result, f *finding.Finding) error {
	if err := s.reanalyze(ctx, earlier); err != nil {
		return err
	}
	return s.unmoved(earlier, f)
}

func (s *scan) reanalyze(ctx context.Context, earlier *run.Result) error {
	if err := s.loadPolicy(ctx); err != nil {
		return err
	}
	if err := s.collect(ctx); err != nil {
		return err
	}
	s.view = code.New(s.read, s.solved, earlier.All())
	return nil
}

func (s *scan) unmoved(earlier *run.Result, f *finding.Finding) error {
	for _, at := range f.Places() {
		for line := at.StartLine; line <= at.EndLine && f.Placed(); line++ {
			if was, kept := earlier.Sources.Line(at.Path, line); kept && !code.Fits(s.view.Masked(at.Path).Line(line), was) {
				return fmt.Errorf("%s:%d has changed since that run; scan or triage again first", at.Path, line)
			}
		}
	}
	return nil
}
