package review

import (
	"context"
	"math"
	"strings"

	"github.com/sluice/sluice/internal/agent"
	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/llm"
	"github.com/sluice/sluice/internal/run"
)

// What a plan assumes of a task. These are guesses: a model that looks up more, or reasons longer, costs more.
const (
	huntTurns, judgeTurns = 3, 2
	// lookupTokens is what one round of lookups adds to the conversation.
	lookupTokens = 1500
	// A task writes this much, reasoning included, and a hunt also a share of its pack's size.
	outputTokens, outputShare = 1200, 4
	// dismissedShare is the part of the findings that go to the skeptic.
	dismissedShare = 0.5
)

// estimate guesses what a task will use. Each request after the first finds the one before it in the provider's cache.
func (r *Reviewer) estimate(task *Task, turns int) llm.Usage {
	f := r.planned()
	if !f.tools {
		turns = 1
	}
	size := llm.EstimateTokens(task.Instructions+task.Pack+task.Question) + agent.Overhead(f.tools)
	usage := llm.Usage{CacheWrite: size, Output: outputTokens}
	if task.Kind == KindHunt {
		usage.Output += llm.EstimateTokens(task.Pack) / outputShare
	}
	for range turns - 1 {
		usage.CacheRead, usage.CacheWrite, size = usage.CacheRead+size, usage.CacheWrite+lookupTokens, size+lookupTokens
	}
	return usage
}

func (r *Reviewer) charge(plan *run.Plan, usage llm.Usage, times float64) {
	plan.InputTokens += int(float64(usage.Prompt()) * times)
	plan.OutputTokens += int(float64(usage.Output) * times)
	plan.CostUSD += r.Settings.Info().Price.Cost(usage) * times
}

// Plan adds the hunt's areas to a plan. It calls no model.
func (h *Hunt) Plan(ctx context.Context, plan *run.Plan) {
	plan.NotAsked = len(h.beyond)
	for _, a := range h.Areas {
		entry := run.PlannedArea{Paths: a.Paths(), Risk: math.Round(a.Risk*10) / 10, Signals: []string{}}
		for _, piece := range a.Pieces {
			entry.Pieces = append(entry.Pieces, finding.Location{Path: piece.Path, StartLine: piece.First, EndLine: piece.Last})
			if text, err := h.r.x.Text(piece.Path); err == nil {
				plan.CodeTokens += llm.EstimateTokens(strings.Join(text.Lines[piece.First-1:piece.Last], "\n"))
			}
		}
		for _, signal := range a.Signals {
			entry.Signals = append(entry.Signals, signal.String())
		}
		if task := h.task(a, h.r.planned()); task == nil {
			h.r.Emit(run.Warning{Message: h.r.noRoom(h.r.planned()).Error()})
		} else if entry.PackTokens, entry.Stored = llm.EstimateTokens(task.Pack), h.r.stored(ctx, task.Key) != nil; !entry.Stored {
			h.r.charge(plan, h.r.estimate(task, huntTurns), 1)
		}
		plan.Areas = append(plan.Areas, entry)
	}
}

// A Planner stands in for a Judge: it adds the findings to a plan, and gives only the verdicts that are stored.
type Planner struct {
	For  *Judge
	Plan *run.Plan
}

// Judge calls no model.
func (p Planner) Judge(ctx context.Context, undecided []finding.Finding) (map[string]finding.Verdict, error) {
	j := p.For
	verdicts, passes := map[string]finding.Verdict{}, 1+dismissedShare
	if j.NoSkeptic {
		passes = 1
	}
	for _, f := range j.sort(ctx, undecided, verdicts) {
		if task := j.task(f, j.r.planned()); task != nil {
			j.r.charge(p.Plan, j.r.estimate(task, judgeTurns), passes)
			p.Plan.Findings = append(p.Plan.Findings, run.PlannedFinding{ID: f.ID, FirstRequestTokens: j.r.estimate(task, 1).Prompt()})
		}
	}
	return verdicts, nil
}
