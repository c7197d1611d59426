package taint

import (
	"slices"
)

// A function runs once for each distinct shape of its inputs: their types, constants, fields and
// threats, but not where the input came from. Later calls of that shape replay the summary.

// A run is something that can go stale when shared state changes: a summary, or an entry point.
type run struct {
	callers []*run
	stale   bool
	root    *root
	reached []reach
	// handed holds the input that it passed to its own parameters, calling them.
	handed []label
}

// A reach is an input's arrival at a sink.
type reach struct {
	hit   *hit
	label label
	harm  threats
}

type summary struct {
	run
	running bool
	round   int
	// objects and labels are those of the first call's inputs, in the order that a survey finds them.
	objects []*object
	labels  []label
	// An outline also has its stand-ins, and knows which of them are tainted and which are objects.
	inputs           []*value
	taints, embodied inputSet

	result, thrown *value
	writes         []assignment
	facts          []fact
	neverReturns   bool
	hot            bool
}

// summarize runs a function on the real inputs, and keeps what it did.
func (s *solver) summarize(fn *function, inputs []*value, g *survey) (sum *summary, result, thrown *value) {
	sum = &summary{objects: slices.Clone(g.objects), labels: slices.Clone(g.labels)}
	s.summaries[g.hash] = sum
	result, thrown = s.runInto(sum, fn, inputs, len(g.labels)+len(g.requests) > 0, g.facts)
	return sum, result, thrown
}

func (s *solver) runInto(sum *summary, fn *function, inputs []*value, hot bool, known []fact) (result, thrown *value) {
	sum.running, sum.round = true, s.round
	caller, floor, facts, trail, setUps := s.run, s.floor, len(s.facts), len(s.trail), s.setUps
	s.facts = append(s.facts, known...)
	s.run, s.floor = &sum.run, facts
	given := len(s.facts)

	f, result := s.execute(fn, inputs, hot)

	s.run, s.floor = caller, floor
	sum.facts = strongest(slices.DeleteFunc(slices.Clone(s.facts[given:]), func(f fact) bool { return isInternal(f.id, sum.labels) }))
	s.facts = s.facts[:facts]
	sum.running, sum.neverReturns, sum.hot = false, s.dead, f.hot
	if f.sourced && !hot && (fn.Receiver != 0 || len(fn.params) > 0) {
		fn.hot = true
	}
	if s.setUps != setUps || slices.ContainsFunc(result.objects, fn.encloses) {
		fn.setUpCredit = setUpMisses
	} else if fn.setUpCredit > 0 && sum.inputs == nil {
		fn.setUpCredit--
	}
	s.freeze(fn, sum, result, f.thrown, trail)
	return result, f.thrown
}

func (s *solver) dependOn(sum *summary) {
	s.frame.hot = s.frame.hot || sum.hot && (sum.inputs == nil || sum.taints == 0)
	if last := len(sum.callers) - 1; s.run != nil && (last < 0 || sum.callers[last] != s.run) {
		sum.callers = append(sum.callers, s.run)
	}
	if sum.stale && s.run != nil {
		s.expire(s.run)
	}
}

// resume continues the caller after a call.
func (s *solver) resume(result, thrown *value, neverReturns bool) *value {
	if s.dead = false; thrown != nil {
		s.raise(thrown)
	}
	s.dead = neverReturns
	return result
}

func (s *solver) freeze(fn *function, sum *summary, result, thrown *value, trail int) {
	isOutline := sum.inputs != nil
	// An outline keeps only the writes that bring input, a type or a tag.
	var writes []assignment
	for _, undo := range s.trail[trail:] {
		cell, v := undo.cell, undo.cell.value
		if cell.owner == nil || v == undo.value || !slices.Contains(sum.objects, cell.owner) {
			continue
		}
		if !isOutline || v != nil && len(writes) < maxWrites && (cell.name.isTag || s.holdsInput(v) || v.lib != nil && v.lib.IsType() && !s.traits.EnforcedTypes) {
			writes = append(writes, assignment{cell, v})
		}
	}
	// Blank objects take the inputs' place, so that the summary does not keep all that they hold alive.
	originals := sum.objects
	sum.objects = make([]*object, len(originals))
	for i, o := range originals {
		sum.objects[i] = &object{called: o.called, known: o.known, list: o.list}
	}
	c := s.newCopier(originals, sum.objects, nil, nil)
	if c.room = s.graphLimit(fn); (isOutline || !sum.hot) && fn.setUpCredit == 0 {
		c.room /= 6
	}
	sum.result, sum.writes = c.value(result), writes
	for i := range writes {
		writes[i] = assignment{writes[i].cell.owner.twin.cell(writes[i].cell.name), c.value(writes[i].value)}
	}
	for i, v := range sum.inputs {
		if v != nil && len(v.objects) > 0 && v.objects[0].stamp == c.stamp {
			sum.inputs[i] = &value{labels: v.labels, objects: []*object{v.objects[0].twin}}
		}
	}
	if thrown != nil {
		sum.thrown = tainted(s.ownLabels(thrown))
	}
	sum.reached = slices.DeleteFunc(sum.reached, func(r reach) bool {
		return !slices.ContainsFunc(sum.labels, func(l label) bool { return r.label.id.within(l.id.hash) })
	})
}

func (s *solver) replay(sum *summary, g *survey) *value {
	c := s.newCopier(sum.objects, g.objects, sum.labels, g.labels)
	result, thrown := c.value(sum.result), c.value(sum.thrown)
	writes := make([]assignment, len(sum.writes))
	for i, w := range sum.writes {
		owner := w.cell.owner.twin
		owner.list = owner.list || w.cell.owner.list
		writes[i] = assignment{owner.cell(w.cell.name), c.value(w.value)}
	}
	s.prove(c.facts(sum.facts)...)
	for _, r := range sum.reached {
		r.label = c.label(r.label)
		s.arrive(r)
	}
	for i, o := range sum.objects {
		g.objects[i].called, g.objects[i].known = g.objects[i].called || o.called, g.objects[i].known && o.known
	}
	s.apply(writes)
	s.dependOn(sum)
	return s.resume(result, thrown, sum.neverReturns)
}

func (s *solver) noteReach(r reach) {
	if s.run != nil && s.run.root == nil && s.run.hasRoomFor(r) &&
		!slices.ContainsFunc(s.run.reached, func(have reach) bool {
			return have.hit == r.hit && have.label.id.hash == r.label.id.hash && r.label.threats&r.harm&^have.label.threats == 0
		}) {
		s.run.reached = append(s.run.reached, r)
	}
}

// invalidate expires the runs that read a cell.
func (s *solver) invalidate(c *cell) {
	for ; c.readers != 0; c.readers = s.readers[c.readers].next {
		s.expire(s.readers[c.readers].run)
	}
}

func (s *solver) expire(r *run) {
	if r.stale || s.round > maxReruns {
		return
	}
	if r.stale = true; r.root != nil {
		s.staleRoots = append(s.staleRoots, r.root)
	}
	for _, caller := range r.callers {
		s.expire(caller)
	}
	r.callers = nil
}

// isInternal reports whether an identity was computed inside a call, so that its caller cannot name it.
func isInternal(id *identity, inputs []label) bool {
	for ; id != nil; id = id.parent {
		if slices.ContainsFunc(inputs, func(l label) bool { return l.id.within(id.hash) }) {
			return false
		}
		if id.kind == madeFrom {
			return true
		}
	}
	return false
}

// usable reports whether a summary may be replayed. A stale one is made again, but only once a round.
func (s *solver) usable(sum *summary) bool { return sum != nil && (!sum.stale || sum.round == s.round) }

func (fn *function) encloses(o *object) bool {
	return o.function != nil && !o.global && o.function.module == fn.module && &fn.module.functions[o.function.Parent] == fn
}

// hasRoomFor keeps a few places for each input, so that one which reaches many sinks does not crowd out the others.
func (r *run) hasRoomFor(arrival reach) bool {
	if arrival.label.marks&standIn == 0 {
		return len(r.reached) < maxReached/4
	}
	input := arrival.label.id
	for input.parent != nil {
		input = input.parent
	}
	same := 0
	for _, have := range r.reached {
		same += boolToInt(have.label.id.within(input.hash))
	}
	return len(r.reached) < maxReached || same < maxReached/8
}
