package taint

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/sluice/sluice/internal/analysis/spec"
)

// A root is a place where analysis starts.
type root struct {
	function *function
	start    func()
}

func setsThingsUp(name string) bool {
	return slices.ContainsFunc([]string{"main", "init", "connect", "setup", "open", "configure", "<clinit>"}, func(verb string) bool {
		return len(name) >= len(verb) && strings.EqualFold(name[:len(verb)], verb)
	})
}

func (s *solver) runUncalled(wanted func(*function) bool) {
	for _, m := range s.modules {
		for i := 1; i < len(m.functions) && s.ctx.Err() == nil; i++ {
			if fn := &m.functions[i]; (fn.Captures == 0 || fn.closure != nil && fn.closure.global || fn.owner != nil) && wanted(fn) {
				s.considerRoot(fn, fn.closure, false)
				s.drain()
			}
		}
	}
}

// considerRoot schedules a function that nothing has called, or that takes input which nothing has given it.
func (s *solver) considerRoot(fn *function, closure *object, carriesInput bool) {
	if fn.Body == 0 || (fn.entry != nil || fn.rooted) && !carriesInput {
		return
	}
	s.frame = fn.module.top
	var entry *spec.Entry
	if !fn.sawRequest {
		entry = s.conventionFor(fn)
	}
	if entry != nil || !fn.ran || carriesInput || s.hasSourceParameter(fn) {
		fn.rooted = true
		s.schedule(fn, func() {
			wasHot := fn.hot
			s.callHandler(handler{function: fn, closure: closure}, &route{entry: entry}, nil)
			if s.dead = false; fn.hot && !wasHot && fn.owner != nil {
				s.callHandler(handler{function: fn, closure: closure}, &route{entry: entry}, nil)
			}
		})
	}
}

func (s *solver) schedule(fn *function, start func()) { s.queue = append(s.queue, &root{fn, start}) }

// drain runs the scheduled roots, and then the closures that they left uncalled.
func (s *solver) drain() {
	for len(s.queue)+len(s.loose) > 0 && s.ctx.Err() == nil {
		if len(s.queue) == 0 {
			closure := s.loose[0]
			s.loose = s.loose[1:]
			s.flow = flow{frame: closure.function.module.top}
			s.considerRoot(closure.function, closure, !closure.called && closure.function.inPlaceRuns < maxRefinements && s.capturesInput(closure))
			continue
		}
		r := s.queue[0]
		s.queue = s.queue[1:]
		m := r.function.module
		// The frame only lends a module to the values that the root is given.
		s.flow = flow{frame: &frame{module: m, function: r.function, slots: m.top.slots}, run: &run{root: r}, trail: s.trail[:0], facts: s.facts[:0]}
		s.epoch++
		s.guarded(m, r.function, r.start)
	}
}

var errOutOfSteps = errors.New("too many steps")

func (s *solver) checkBudget() {
	if s.steps < s.nextCheck {
		return
	}
	if s.nextCheck = s.steps + 1<<16; s.ctx.Err() != nil || s.steps > s.stepLimit {
		panic(errOutOfSteps)
	}
}

// guarded runs code on a fresh budget. If that runs out, or the solver has a bug, only this code is lost.
func (s *solver) guarded(m *module, fn *function, code func()) {
	s.stepLimit = s.steps + rootSteps
	defer func() {
		failure := recover()
		if failure == nil {
			return
		}
		gap := Gap{Path: m.Path, Function: fn.qualifiedName(), Reason: fmt.Sprint("internal error: ", failure), Failed: true}
		if failure == errOutOfSteps { //nolint:errorlint // the value is the solver's own, and never wrapped
			gap.Reason = errOutOfSteps.Error()
		}
		s.gaps = append(s.gaps, gap)
		s.abandonRuns()
	}()
	code()
}

func (s *solver) abandonRuns() {
	running := func(_ uint64, sum *summary) bool { return sum.running }
	maps.DeleteFunc(s.summaries, running)
	maps.DeleteFunc(s.outlines, running)
	for _, m := range s.modules {
		for i := range m.functions {
			m.functions[i].active = 0
		}
	}
}

func (s *solver) noteGap(fn *function, reason string) {
	if !fn.reported {
		fn.reported = true
		s.gaps = append(s.gaps, Gap{Path: fn.module.Path, Function: fn.qualifiedName(), Reason: reason})
	}
}
