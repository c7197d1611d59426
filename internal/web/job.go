package web

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/sluice/sluice"
	"github.com/sluice/sluice/internal/code"
	"github.com/sluice/sluice/internal/excerpt"
	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/gate"
	"github.com/sluice/sluice/internal/identify"
	"github.com/sluice/sluice/internal/repo"
	"github.com/sluice/sluice/internal/run"
	"github.com/sluice/sluice/internal/view"
)

const maxNotices = 5

// A job is a run that the app started. It belongs to no page, so a reload or a closed tab loses nothing.
type job struct {
	*plan
	server  *Server
	project project
	started time.Time
	stop    context.CancelFunc
	done    chan struct{}

	// runID and err are set when done is closed.
	runID string
	err   error

	lock sync.Mutex
	// latest is the furthest progress, and spent the last that a model made.
	latest, spent run.Progress
	notices       []string
	stopping      bool
	// found is what has arrived so far. It is replaced, never changed.
	found *view.Run
}

func (j *job) running() bool {
	if j == nil {
		return false
	}
	select {
	case <-j.done:
		return false
	default:
		return true
	}
}

func (v *visit) job() *job {
	v.lock.Lock()
	defer v.lock.Unlock()
	return v.jobs[v.project.Root]
}

// startJob does nothing if the project has a run going on.
func (v *visit) startJob(p *plan) (err error) {
	v.lock.Lock()
	defer v.lock.Unlock()
	if v.jobs[v.project.Root].running() {
		return nil
	}
	j := &job{plan: p, server: v.Server, project: *v.project, started: time.Now(), done: make(chan struct{}), latest: run.Progress{Phase: run.PhaseParse}}
	if j.stop, err = v.background(j.work); err == nil {
		v.jobs[v.project.Root] = j
	}
	return err
}

func (j *job) work(ctx context.Context) {
	defer close(j.done)
	options := j.Options
	var warnings []string
	options.OnEvent = func(event sluice.Event) {
		if warning, ok := event.(sluice.Warning); ok {
			warnings = append(warnings, excerpt.Mask("", warning.Message))
		}
		j.handle(ctx, event)
	}
	if j.model != nil {
		// A run gives its findings when it ends. The analyzer's are worth reading long before the model is done.
		preview := rehearsal(options)
		preview.Review, preview.Artifact, preview.Stages = nil, "", nil
		preview.OnEvent = func(event sluice.Event) { j.handle(ctx, event) }
		if result, err := j.run(ctx, preview); err == nil {
			j.arrive(result)
		}
		if err := j.server.store.SaveCommand(ctx, j.project.Root, j.Command); err != nil && ctx.Err() == nil {
			warnings = append(warnings, "this run cannot be continued: "+err.Error())
		}
	}
	result, err := j.run(ctx, options)
	if err == nil || result.Summary.Review != nil {
		j.runID = result.Summary.RunID
	}
	if j.err = err; warnings != nil {
		j.server.tell(&view.Flash{Text: strings.Join(warnings[:min(len(warnings), maxNotices)], "; "), Failure: true})
	}
}

func (j *job) phases() []run.Phase {
	switch {
	case j.model == nil:
		return []run.Phase{run.PhaseParse, run.PhaseSolve}
	case j.SARIF != nil || j.Options.Review.NoHunt:
		return []run.Phase{run.PhaseParse, run.PhaseSolve, run.PhaseVerdicts}
	}
	return []run.Phase{run.PhaseParse, run.PhaseSolve, run.PhaseHunt, run.PhaseVerdicts}
}

func (j *job) handle(ctx context.Context, event sluice.Event) {
	if area, ok := event.(sluice.AreaDone); ok && len(area.Findings) > 0 {
		j.addHunted(ctx, area.Findings)
	}
	j.lock.Lock()
	defer j.lock.Unlock()
	switch event := event.(type) {
	case sluice.Progress:
		if slices.Index(j.phases(), event.Phase) >= slices.Index(j.phases(), j.latest.Phase) {
			j.latest = event
		}
		if event.Phase.UsesModel() {
			if j.spent = event; j.stopping {
				j.stop()
			}
		}
	case sluice.Notice:
		j.notices = append(j.notices[max(0, len(j.notices)-maxNotices+1):], excerpt.Mask("", event.Message))
	}
}

func (j *job) arrive(result *run.Result) {
	found := view.NewRun(result, j.project.link+"/live", j.server.Language)
	found.Live = true
	j.lock.Lock()
	defer j.lock.Unlock()
	j.found = found
}

// addHunted shows a hunt's findings before the run has given them ids or kept their lines. Events come one at a time.
func (j *job) addHunted(ctx context.Context, hunted []finding.Finding) {
	_, found := j.state()
	if found == nil {
		return
	}
	r, err := repo.Open(ctx, []string{j.project.Root})
	if err != nil {
		return
	}
	defer r.Close()
	result := *found.Result
	open, files := slices.Concat(result.Findings, result.Hidden), code.New(r.Read, nil, slices.Concat(result.All(), hunted))
	result.Sources = run.Sources{}
	maps.Copy(result.Sources, found.Sources)
	for _, f := range hunted {
		for _, at := range f.Places() {
			lines := map[int]string{}
			maps.Copy(lines, result.Sources[at.Path])
			files.Masked(at.Path).Keep(lines, at, 0)
			result.Sources[at.Path] = lines
		}
		f.ID = fmt.Sprint("hunted-", len(open))
		open = append(open, f)
	}
	identify.Sort(open)
	gate.Show(&result, open, result.Summary.Gate.MinConfidence)
	j.arrive(&result)
}

func (j *job) state() (*view.Progress, *view.Run) {
	j.lock.Lock()
	defer j.lock.Unlock()
	p := &view.Progress{Link: j.project.link + "/live", Elapsed: view.Elapsed(time.Since(j.started)), Latest: j.latest, Model: j.model != nil,
		Tokens: j.spent.Tokens, CostUSD: j.spent.CostUSD, Stopping: j.stopping, Triage: j.SARIF != nil, Notices: slices.Clone(j.notices)}
	if p.Model {
		_, limits := j.Options.Review.Bounds()
		p.Budget = limits.USD
	}
	state := "done"
	for _, phase := range j.phases() {
		if phase == j.latest.Phase {
			p.Steps, state = append(p.Steps, view.Step{Phase: phase, State: "now"}), "later"
		} else {
			p.Steps = append(p.Steps, view.Step{Phase: phase, State: state})
		}
	}
	return p, j.found
}

// halt stops the run. One that has shown findings but has not reached the model would store nothing,
// so it goes on up to there, unless the user asks twice.
func (j *job) halt() {
	j.lock.Lock()
	defer j.lock.Unlock()
	if j.stopping || j.found == nil || j.spent.Phase.UsesModel() {
		j.stop()
	}
	j.stopping = true
}
