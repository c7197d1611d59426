package taint

import (
	"slices"

	"github.com/sluice/sluice/internal/analysis/ir"
)

// enter decides how to run a call. A function has a budget of exact summaries (summary.go), smaller
// the larger it is. Past that, calls share its outline (outline.go), except those that the outline
// shows to reach a sink: whatever is reported has been run exactly.
func (s *solver) enter(fn *function, inputs []*value, c *call) *value {
	s.checkBudget()
	if s.runsInPlace(fn, inputs[closureInput]) || c.module == nil && s.startsWithInput(fn, inputs) {
		f, result := s.execute(fn, inputs, s.frame.hot || inputs[closureInput] != nil && s.capturesInput(inputs[closureInput].objects[0]))
		s.frame.hot = s.frame.hot || f.hot
		return s.resume(result, f.thrown, s.dead)
	}
	if s.affordsExact(fn, inputs, c) {
		if result := s.enterExact(fn, inputs, c, &fn.exactRuns); result != nil {
			return result
		}
	}
	sum := s.outlineFor(fn, inputs)
	if sum == nil {
		return s.skip(fn, inputs, c)
	}
	if s.picksInput(fn, sum, inputs) {
		if result := s.enterExact(fn, inputs, c, &fn.pickingRuns); result != nil {
			return result
		}
	}
	in := s.instantiation(sum, inputs)
	defer s.instantiations.put(in)
	arrivals := in.arrivals()
	if fn.refinements < maxRefinements && slices.ContainsFunc(arrivals, reach.isNews) {
		if result := s.enterExact(fn, inputs, c, &fn.refinements); result != nil {
			return result
		}
	}
	for _, r := range arrivals {
		s.arrive(r)
	}
	return in.apply(fn, c)
}

// picksInput reports whether a function returns input that it finds by itself, and is told by constants which
// input or how to check it, as in param("id", "int"). Its outline would mix all of its uses.
func (s *solver) picksInput(fn *function, outline *summary, inputs []*value) bool {
	return outline.result != nil && fn.pickingRuns*(fn.Size+runCost) < pickingBudget &&
		slices.ContainsFunc(outline.result.labels, func(l label) bool { return l.marks&(standIn|sharedState) == 0 }) &&
		slices.ContainsFunc(inputs[firstParameter:], func(v *value) bool { return v != nil && v.constant() })
}

// runsInPlace reports whether a call is best run with no summary: a tiny function, or a callback that captured input.
func (s *solver) runsInPlace(fn *function, closure *value) bool {
	if fn.active > 0 || s.depth >= maxCallDepth {
		return false
	}
	if fn.Flags&ir.Calls == 0 && fn.Size <= inlineSize || s.opening == fn {
		return true
	}
	if closure == nil || closure.objects[0].global || fn.inPlaceRuns >= maxRefinements || fn.inPlaceRuns > 0 && !s.capturesInput(closure.objects[0]) {
		return false
	}
	fn.inPlaceRuns++
	return true
}

// startsWithInput reports whether an entry point gets input, and is not yet a common one. Nothing would replay its summary.
func (s *solver) startsWithInput(fn *function, inputs []*value) bool {
	if fn.active > 0 || fn.inPlaceRuns >= entryRuns && fn.entry == nil || fn.inPlaceRuns >= maxRefinements {
		return false
	}
	starts := fn.entry != nil || fn.hot || slices.ContainsFunc(inputs, func(v *value) bool { return v != nil && s.isInput(v) })
	fn.inPlaceRuns += int32(boolToInt(starts))
	s.frame.hot = s.frame.hot || starts
	return starts
}

func (s *solver) capturesInput(closure *object) bool {
	return slices.ContainsFunc(closure.fields, func(c *cell) bool {
		held := c.value
		if held != nil && c.name != s.names.receiver && len(held.objects) > 0 {
			held = held.objects[0].peek(s.names.boxed)
		}
		return held != nil && s.isInput(held)
	})
}

// isInput reports whether v holds input, or is a request to read some from.
func (s *solver) isInput(v *value) bool {
	return v.lib != nil && v.lib.HasSources() || s.holdsInput(v)
}

func (s *solver) affordsExact(fn *function, inputs []*value, c *call) bool {
	passesCode := slices.ContainsFunc(inputs[firstParameter:], func(v *value) bool { return v != nil && s.holdsCode(v) })
	switch {
	case c.module == nil:
		return false
	case s.proving && fn.Size <= proofSize:
		return fn.exactRuns < setUpRuns
	case fn.setUpCredit > 0 && (passesCode || s.starting):
		return fn.exactRuns < setUpRuns
	case passesCode || s.starting && slices.ContainsFunc(inputs, func(v *value) bool { return v != nil && len(v.objects) > 0 }):
		if fn.exactRuns == 0 {
			return true
		}
	}
	budget := s.exactBudget
	if !s.frame.hot {
		budget /= 4
	}
	return (fn.exactRuns+1)*(fn.Size+runCost) <= budget
}

// enterExact replays or makes the summary for exactly these inputs. It returns nil if it cannot.
func (s *solver) enterExact(fn *function, inputs []*value, c *call, runs *int32) *value {
	g := s.survey(fn, inputs)
	switch known := s.summaries[g.hash]; {
	case g.overflows:
		return nil
	case known != nil && known.running:
		return s.skip(fn, inputs, c)
	case s.usable(known):
		return s.replay(known, g)
	case fn.active > 0 && runs == &fn.exactRuns || fn.active > 1 || s.depth >= maxCallDepth:
		return nil
	case known == nil:
		*runs++
	}
	sum, result, thrown := s.summarize(fn, inputs, g)
	s.prove(sum.facts...)
	for _, r := range sum.reached {
		s.noteReach(r)
	}
	s.dependOn(sum)
	return s.resume(result, thrown, sum.neverReturns)
}

// skip stands in for a call that cannot be run: a recursive one, or one too deep, which is run later.
func (s *solver) skip(fn *function, inputs []*value, c *call) *value {
	var labels []label
	for _, v := range inputs {
		if v != nil && s.prover != nil {
			s.forget(v)
		}
	}
	for _, v := range inputs[firstParameter:] {
		if v != nil && fn.active == 0 {
			labels = joinLabels(labels, marked(s.deepLabels(v), unknownCall))
		}
	}
	if slices.ContainsFunc(labels, func(l label) bool { return l.marks&standIn == 0 }) && !fn.postponed {
		fn.postponed = true
		s.schedule(fn, func() { s.enter(fn, inputs, &call{}) })
	} else if len(labels) > 0 {
		s.noteGap(fn, "calls nested too deeply")
	}
	return s.cast(tainted(derive(labels, madeFrom, uint64(c.span.Start))), s.resultType(fn))
}
