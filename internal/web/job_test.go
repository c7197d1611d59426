package web

import (
	"testing"

	"github.com/sluice/sluice/internal/run"
	"github.com/sluice/sluice/internal/view"
)

func TestStopWaitsOnlyUntilWhatWasShownCanBeStored(t *testing.T) {
	solving, hunting := run.Progress{Phase: run.PhaseSolve}, run.Progress{Phase: run.PhaseHunt}
	for name, c := range map[string]struct {
		steps func(*job)
		stops bool
	}{
		"nothing shown":         {func(j *job) { j.found = nil; j.halt() }, true},
		"before the model":      {func(j *job) { j.halt(); j.handle(t.Context(), solving) }, false},
		"on reaching the model": {func(j *job) { j.halt(); j.handle(t.Context(), hunting) }, true},
		"at the model":          {func(j *job) { j.handle(t.Context(), hunting); j.halt() }, true},
		"asked twice":           {func(j *job) { j.halt(); j.halt() }, true},
		"not asked":             {func(j *job) { j.handle(t.Context(), hunting) }, false},
	} {
		stopped := false
		c.steps(&job{plan: &plan{}, found: &view.Run{}, stop: func() { stopped = true }})
		if stopped != c.stops {
			t.Errorf("%s: stopped is %v", name, stopped)
		}
	}
}
