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
	// Reviewer is that of the first stage with a model. All share its index and its budget.
	*review.Reviewer
	stages  []*stageModel
	summary run.Review
	// interrupt ends the model's work. The rest of the run outlives it, to report what was found.
	interrupt context.Context
	// hunted is what the collectors found with the hunt's findings merged in. It is nil without a hunt.
	hunted []finding.Finding
	// raised holds the places of the analyzer's findings that this run's hunt made surer.
	raised map[finding.Location]bool
}

// A stageModel is the model that one stage uses. Stages with the same connection share a reviewer.
type stageModel struct {
	stage    run.Stage
	settings *llm.Settings
	reviewer *review.Reviewer
}

// of returns nil if the stage has no model.
func (m *model) of(stage run.Stage) *stageModel {
	if m != nil {
		for _, sm := range m.stages {
			if sm.stage == stage {
				return sm
			}
		}
	}
	return nil
}

func (m *model) reviewers() (all []*review.Reviewer) {
	if m != nil {
		for _, sm := range m.stages {
			if sm.reviewer != nil && !slices.Contains(all, sm.reviewer) {
				all = append(all, sm.reviewer)
			}
		}
	}
	return all
}

// chooseModel works out which model the user named for each stage, if any. It connects to nothing.
func (s *scan) chooseModel() error {
	if s.Review == nil {
		return nil
	}
	var stages []*stageModel
	for _, stage := range s.stages {
		settings, err := llm.Resolve(s.Review.Model, s.Review.Env, string(stage), s.repo.Root)
		switch {
		case err != nil:
			return err
		case settings == nil && s.Review.Plan:
			settings = &llm.Settings{Provider: llm.Agent}
		case settings == nil && stage == run.StageCode && s.Review.steersHunt():
			return errNoModel
		case settings == nil:
			continue
		case settings.Provider == llm.Agent && s.store() == nil:
			return errors.New("the task queue lives in the store, which is not available; set SLUICE_STATE_DIR to a folder that you can write to")
		}
		stages = append(stages, &stageModel{stage: stage, settings: settings})
	}
	if stages != nil {
		s.model = &model{stages: stages, summary: run.Review{Gaps: []run.Gap{}}}
	} else if s.Review.Required || s.Review.Depth != "" {
		return errNoModel
	}
	return nil
}

func (s *scan) hunts() bool {
	return s.model.of(run.StageCode) != nil && !s.Review.NoHunt && s.sarifFiles == nil
}

// startReview opens the code to the models, once the analysis is done. It returns the context for the rest of the run.
func (s *scan) startReview(ctx context.Context) context.Context {
	m := s.model
	if m == nil {
		return ctx
	}
	options := review.Options{Budget: llm.NewBudget(s.Review.depth().limits), Language: s.Review.Language,
		Context: excerpt.Mask("", s.Review.Context), StoredOnly: s.WriteBaseline != "", Emit: s.emit}
	if db := s.store(); db != nil {
		options.Store = db
	}
	index := s.sendable(ctx)
	for i, sm := range m.stages {
		// Flags and variables are the same for all stages, so only a profile can set one apart.
		if same := slices.IndexFunc(m.stages, func(other *stageModel) bool { return other.settings.Profile == sm.settings.Profile }); same < i {
			sm.reviewer = m.stages[same].reviewer
			continue
		}
		options.Settings = sm.settings
		if sm.reviewer = review.New(index, options); !s.Review.Plan {
			sm.reviewer.NameModel(ctx)
		}
	}
	if m.Reviewer, m.interrupt = m.stages[0].reviewer, ctx; !s.Review.Plan {
		return context.WithoutCancel(ctx)
	}
	info := m.Settings.Info()
	s.record.Result.Plan = &run.Plan{Model: m.Settings.Model, Areas: []run.PlannedArea{}, Findings: []run.PlannedFinding{},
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

// ask has a stage's model judge what is still undecided. With unpaid, it gives only the verdicts that are stored.
func (s *scan) ask(stage run.Stage, findings []finding.Finding, unpaid bool) error {
	m, sm := s.model, s.model.of(stage)
	if sm == nil {
		return nil
	}
	saved := sm.settings.Judging
	effort, err := review.Effort(cmp.Or(s.Review.Effort, saved.Effort))
	if err != nil {
		return err
	}
	effort.Tokens, effort.Turns = cmp.Or(s.Review.FindingTokens, effort.Tokens), cmp.Or(s.Review.FindingTurns, saved.Turns, effort.Turns)
	most := max(cmp.Or(s.Review.MaxFindings, review.DefaultMaxFindings), 0)
	j := sm.reviewer.NewJudge(review.JudgeOptions{View: s.view, Effort: effort, MaxFindings: most, NoSkeptic: !*cmp.Or(s.Review.Skeptic, saved.Skeptic, new(true)),
		MinConfidence: s.policy.limits.MinConfidence, Shown: s.policy.gate.MinConfidence})
	if plan := s.record.Result.Plan; plan != nil {
		return judge.Ask(m.interrupt, review.Planner{For: j, Plan: plan}, findings, s.view, s.policy.limits)
	}
	sm.reviewer.StoredOnly = unpaid
	err = judge.Ask(m.interrupt, j, findings, s.view, s.policy.limits)
	sm.reviewer.StoredOnly = false
	m.summary.Judging.Findings += j.Summary.Findings
	m.summary.Judging.Judged += j.Summary.Judged
	if coverage := &s.record.Result.Summary.Coverage; !unpaid {
		m.summary.Gaps = append(m.summary.Gaps, j.Gaps...)
	} else if len(j.Gaps) > 0 {
		coverage.NotJudged = append(coverage.NotJudged, stage)
	}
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
	} else if slices.ContainsFunc(m.stages, func(sm *stageModel) bool { return sm.settings.Provider == llm.Agent }) {
		if err := s.enqueue(ctx, true); err != nil {
			return err
		}
	}
	spend := m.Budget.Spend()
	m.summary.Calls = spend.Calls
	for _, reviewer := range m.reviewers() {
		m.summary.Reused += reviewer.Reused()
	}
	summary.Review, summary.TotalTokens, summary.CostUSD = &m.summary, int64(spend.Usage.Total()), spend.USD
	p := &summary.Provenance
	p.Provider, p.ModelRequested, p.ModelUsed, p.PromptVersion = string(m.Settings.Provider), m.Settings.Model, m.Model(), review.PromptVersion()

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
	var tasks []*review.Task
	for _, reviewer := range s.model.reviewers() {
		tasks = append(tasks, reviewer.Queued()...)
	}
	if err := (queue.Queue{Store: s.store(), Repo: s.repo}).Put(ctx, s.model.Index().View(), tasks, replace); err != nil {
		return fmt.Errorf("cannot queue the tasks: %w", err)
	}
	return nil
}

// failure returns what cut the review short for good: an interrupt, or a connection that is of no use.
func (m *model) failure() error {
	if m == nil || m.Reviewer == nil {
		return nil
	}
	for _, reviewer := range m.reviewers() {
		if halt := reviewer.Halt(); llm.KindOf(halt).Fatal() {
			return halt
		}
	}
	return m.interrupt.Err()
}
