package pipeline

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/gate"
	"github.com/sluice/sluice/internal/identify"
	"github.com/sluice/sluice/internal/ledger"
	"github.com/sluice/sluice/internal/run"
)

// Amend returns the result of an earlier run with the verdicts that this user has given since it started, and without those
// that have left the ledger. It also returns how many findings that changes. No code is read, so a verdict that came
// into the ledger in any other way, and that may have expired, waits for the next run.
func Amend(ctx context.Context, options Options, earlier *run.Result, started time.Time) (amended *run.Result, changed int, err error) {
	options.Paths = []string{earlier.Summary.Subject.Root}
	s := newScan(options)
	amended = earlier
	err = s.within(ctx, func(ctx context.Context) error {
		text, err := readKept(s.repo, ledger.Path)
		if err != nil {
			return err
		}
		l, err := ledger.Parse(text)
		if err != nil {
			return err
		}
		marks, err := s.marks(ctx, l)
		if err != nil {
			return err
		}
		var revised []finding.Finding
		for _, list := range [][]finding.Finding{earlier.Findings, earlier.Hidden, earlier.Suppressed} {
			for i := range list {
				if f, differs := revise(&list[i], l, marks[list[i].ID].Made.After(started)); differs {
					revised = append(revised, *f)
				}
			}
		}
		if changed = len(revised); changed == 0 {
			return nil
		}
		if err := s.loadPolicy(ctx); err != nil {
			return err
		}
		amended = regate(earlier, revised, s.policy.gate)
		return nil
	})
	return amended, changed, err
}

// revise returns a copy of a finding with another verdict, if it has one now.
func revise(f *finding.Finding, l ledger.Ledger, markedSince bool) (*finding.Finding, bool) {
	withdrawn := f.Verdict != nil && f.Verdict.Recorded != "" && f.Verdict.By != finding.ByAnalyzer && l[f.ID].Result != f.Verdict.Result
	if !markedSince && !withdrawn {
		return nil, false
	}
	now := *f
	now.Verdict, now.Blocks, now.NeedsPerson = nil, false, false
	if markedSince {
		now.Verdict, now.Expired = new(l[f.ID].Verdict), nil
	}
	return &now, true
}

// regate puts the revised findings through the gate again. The others keep the standing that the run gave them.
func regate(earlier *run.Result, revised []finding.Finding, policy gate.Policy) *run.Result {
	// Flags may have set the run's thresholds.
	held := earlier.Summary.Gate
	for stage, rules := range map[run.Stage]*gate.Rules{run.StageCode: &policy.Rules, run.StageDeps: &policy.Deps, run.StageArtifact: &policy.Artifact} {
		rules.FailOn, _ = gate.ParseFailOn(cmp.Or(held.StageFailOn[stage], held.FailOn))
	}
	var gated run.Result
	policy.Apply(&gated, revised)
	ids := map[string]bool{}
	for i := range revised {
		ids[revised[i].ID] = true
	}
	isRevised := func(f finding.Finding) bool { return ids[f.ID] }
	amended := *earlier
	amended.Suppressed = append(slices.DeleteFunc(slices.Clone(earlier.Suppressed), isRevised), gated.Suppressed...)
	open := append(slices.DeleteFunc(slices.Concat(earlier.Findings, earlier.Hidden), isRevised), gated.Findings...)
	open = append(open, gated.Hidden...)
	identify.Sort(open)
	identify.Sort(amended.Suppressed)
	gate.Show(&amended, open, earlier.Summary.Gate.MinConfidence)
	// No verdict and no policy makes a pass of a run that failed or was interrupted.
	summary, stopped := &amended.Summary, earlier.Summary.Stopped
	gate.Conclude(&amended)
	if stopped != nil && stopped.Reason == run.StopError {
		gate.Fail(summary, errors.New(stopped.Message))
	} else if stopped != nil && stopped.Reason == run.StopInterrupted && summary.Gate.Blocking == 0 {
		gate.Fail(summary, context.Canceled)
	}
	return &amended
}
