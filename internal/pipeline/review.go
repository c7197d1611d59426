package pipeline

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/sluice/sluice/internal/area"
	"github.com/sluice/sluice/internal/diff"
	"github.com/sluice/sluice/internal/excerpt"
	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/judge"
	"github.com/sluice/sluice/internal/llm"
	"github.com/sluice/sluice/internal/queue"
	"github.com/sluice/sluice/internal/review"
	"github.com/sluice/sluice/internal/run"
)

// errNoModel ends a request that only a model can meet.
var errNoModel = errors.New("that needs a model; add --profile NAME, --provider with --model, or --base-url URL, or use your coding agent with --provider agent")

// A model is the state of a run's review.
type model struct {
	*review.Reviewer
	settings *llm.Settings
	summary  run.Review
	// interrupt ends the model's work. The rest of the run outlives it, to report what was found.
	interrupt context.Context
	// hunted is what the collectors found with the hunt's findings merged in. It is nil without a hunt.
	hunted []finding.Finding
	// raised holds the places of the analyzer's findings that this run's hunt made surer.
	raised map[finding.Location]bool
}

// chooseModel works out which model the user named, if any. It connects to nothing.
func (s *scan) chooseModel() error {
	if s.Review == nil {
		return nil
	}
	settings, err := llm.Resolve(s.Review.Model, s.Review.Env, string(run.StageCode), s.repo.Root)
	switch {
	case err != nil:
		return err
	case settings == nil && s.Review.Plan:
		settings = &llm.Settings{Provider: llm.Agent}
	case settings == nil && (s.Review.Required || s.Review.steersHunt() || s.Review.Depth != ""):
		return errNoModel
	case settings == nil:
		return nil
	case settings.Provider == llm.Agent && s.store() == nil:
		return errors.New("the task queue lives in the store, which is not available; set SLUICE_STATE_DIR to a folder that you can write to")
	}
	s.model = &model{settings: settings, summary: run.Review{Gaps: []run.Gap{}}}
	return nil
}

func (s *scan) hunts() bool { return s.model != nil && !s.Review.NoHunt && s.sarifFiles == nil }

// startReview opens the code to the model, once the analysis is done. It returns the context for the rest of the run.
func (s *scan) startReview(ctx context.Context) context.Context {
	m := s.model
	if m == nil {
		return ctx
	}
	options := review.Options{Settings: m.settings, Budget: llm.NewBudget(s.Review.depth().limits), Language: s.Review.Language,
		Context: excerpt.Mask("", s.Review.Context), StoredOnly: s.WriteBaseline != "", Emit: s.emit}
	if db := s.store(); db != nil {
		options.Store = db
	}
	m.Reviewer, m.interrupt = review.New(s.sendable(ctx), options), ctx
	if !s.Review.Plan {
		m.NameModel(ctx)
		return context.WithoutCancel(ctx)
	}
	info := m.settings.Info()
	s.record.Result.Plan = &run.Plan{Model: m.settings.Model, Areas: []run.PlannedArea{}, Findings: []run.PlannedFinding{},
		Priced: info.Price != llm.Price{}, PriceAssumed: info.PriceAssumed, BudgetUSD: m.Budget.Limits().USD}
	return ctx
}

// hunt is the collector that a model drives.
func (s *scan) hunt() {
	if !s.hunts() {
		return
	}
	m := s.model
	options := review.HuntOptions{Found: s.own(), Method: excerpt.Mask("", s.Review.method()), MaxTurns: s.Review.MaxTurns,
		MaxAreas: s.Review.depth().areas, Root: s.repo.Root, Incremental: s.Review.Incremental,
		Named: func(path string) bool { return s.byPath[path].Forced }}
	if s.change != nil {
		options.Changed = func(path string) bool { return !s.change.fork.Shares(path) }
	}
	if s.Shard.Count > 0 {
		options.Mine = func(a area.Area) bool { return s.Shard.Holds(fmt.Sprint(a.Pieces[0])) }
	}
	hunt := m.NewHunt(m.interrupt, options)
	if plan := s.record.Result.Plan; plan != nil {
		hunt.Plan(m.interrupt, plan)
		return
	}
	catch := hunt.Run(m.interrupt)
	m.hunted, m.summary.Hunt, m.summary.Specs = catch.Findings, &catch.Summary, catch.Specs
	m.summary.Gaps = append(m.summary.Gaps, catch.Gaps...)
	m.raised = map[finding.Location]bool{}
	for i, before := range options.Found {
		if catch.Findings[i].Confidence > before.Confidence {
			m.raised[before.Location] = true
		}
	}
	for _, path := range catch.Checked {
		s.record.Files[path] |= run.CheckHunt
	}
	s.endPhase(run.PhaseHunt, 0)
}

// mine reports whether a finding is this shard's to report. What a hunt found, only the shard that hunted knows.
func (s *scan) mine(f *finding.Finding) bool {
	return s.Shard.Holds(f.ID) || f.Origin == finding.OriginModel || s.model != nil && s.model.raised[f.Location]
}

// knownInBase reports whether a change leaves a hunted finding as it was. No model hunts in the base,
// so that holds if each function that the finding cites is untouched, with its decorators and the line before them.
func (s *scan) knownInBase(f *finding.Finding) bool {
	x := s.model.Index()
	return !slices.ContainsFunc(f.Places(), func(at finding.Location) bool {
		if s.change.fork.Shares(at.Path) {
			return false
		}
		text, err := x.Text(at.Path)
		d := x.Enclosing(at.Path, at.StartLine)
		if err != nil || d == nil {
			return true
		}
		old := diff.Lines(s.change.base.view.Lines(at.Path), s.view.Lines(at.Path))
		first := max(text.Preamble(d.First)-1, 1)
		for line := first; line <= d.Last; line++ {
			if line >= len(old) || old[line] == 0 || old[line]-old[first] != line-first || line == 1 && old[line] != 1 {
				return true
			}
		}
		return false
	})
}

// ask has the model judge what is still undecided.
func (s *scan) ask(findings []finding.Finding) error {
	m := s.model
	if m == nil || s.WriteBaseline != "" {
		return nil
	}
	saved := m.settings.Judging
	effort, err := review.Effort(cmp.Or(s.Review.Effort, saved.Effort))
	if err != nil {
		return err
	}
	effort.Tokens, effort.Turns = cmp.Or(s.Review.FindingTokens, effort.Tokens), cmp.Or(s.Review.FindingTurns, saved.Turns, effort.Turns)
	most := max(cmp.Or(s.Review.MaxFindings, review.DefaultMaxFindings), 0)
	j := m.NewJudge(review.JudgeOptions{View: s.view, Effort: effort, MaxFindings: most, NoSkeptic: !*cmp.Or(s.Review.Skeptic, saved.Skeptic, new(true)),
		MinConfidence: s.policy.limits.MinConfidence, Shown: s.policy.gate.MinConfidence})
	if plan := s.record.Result.Plan; plan != nil {
		return judge.Ask(m.interrupt, review.Planner{For: j, Plan: plan}, findings, s.view, s.policy.limits)
	}
	err = judge.Ask(m.interrupt, j, findings, s.view, s.policy.limits)
	m.summary.Judging, m.summary.Gaps = j.Summary, append(m.summary.Gaps, j.Gaps...)
	return err
}

// endReview queues what waits for a coding agent, and puts the review in the summary.
func (s *scan) endReview(ctx context.Context) error {
	m, summary := s.model, &s.record.Result.Summary
	if m == nil || s.Review.Plan {
		return nil
	}
	if m.StoredOnly {
		m.summary.Gaps = []run.Gap{}
	} else if m.settings.Provider == llm.Agent {
		if err := s.enqueue(ctx, true); err != nil {
			return err
		}
	}
	spend := m.Budget.Spend()
	m.summary.Calls, m.summary.Reused = spend.Calls, m.Reused()
	summary.Review, summary.TotalTokens, summary.CostUSD = &m.summary, int64(spend.Usage.Total()), spend.USD
	p := &summary.Provenance
	p.Provider, p.ModelRequested, p.ModelUsed, p.PromptVersion = string(m.settings.Provider), m.settings.Model, m.Model(), review.PromptVersion()

	has := func(is func(run.GapReason) bool) bool {
		return slices.ContainsFunc(m.summary.Gaps, func(gap run.Gap) bool { return is(gap.Reason) })
	}
	var reason run.StopReason
	switch {
	case has(func(r run.GapReason) bool { return r == run.GapQueued }):
		reason = run.StopTasksQueued
	case has(func(r run.GapReason) bool { return llm.Kind(r).Limit() || r == run.GapMaxFindings }):
		reason = run.StopLimit
	case has(func(r run.GapReason) bool { return r != run.GapWithheld }):
		reason = run.StopReviewFailed
	case s.hunts() && m.summary.Untracked > 0 && !slices.ContainsFunc(s.files, s.isHunted):
		reason = run.StopUntracked
	default:
		return nil
	}
	summary.Stopped = cmp.Or(summary.Stopped, &run.Stop{Reason: reason})
	return nil
}

func (s *scan) enqueue(ctx context.Context, replace bool) error {
	if err := (queue.Queue{Store: s.store(), Repo: s.repo}).Put(ctx, s.model.Index().View(), s.model.Queued(), replace); err != nil {
		return fmt.Errorf("cannot queue the tasks: %w", err)
	}
	return nil
}

// failure returns what cut the review short for good: an interrupt, or a connection that is of no use.
func (m *model) failure() error {
	if m == nil || m.Reviewer == nil {
		return nil
	}
	if halt := m.Halt(); llm.KindOf(halt).Fatal() {
		return halt
	}
	return m.interrupt.Err()
}
