package taint

import (
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/sluice/sluice/internal/analysis/ir"
)

// A function runs once for each distinct shape of its inputs: their types, constants, fields and
// threats, but not where the input came from. Later calls of that shape replay the summary.

// A run is something that can go stale when shared state changes: a summary, or an entry point.
type run struct {
	callers []*run
	stale   bool
	root    *root
	reached []reach
}

// A reach is an input's arrival at a sink.
type reach struct {
	hit   *hit
	label label
}

type summary struct {
	run
	running bool
	// objects and labels are those of the first call's inputs, in the order that a survey finds them.
	objects []*object
	labels  []label

	result, thrown *value
	writes         []assignment
	facts          []fact
	neverReturns   bool
	hot            bool
}

// A survey is one walk over a call's inputs.
type survey struct {
	hash    uint64
	objects []*object
	labels  []label
	// requests identifies the inputs that are requests, or hold other sources.
	requests []uint64
	facts    []fact

	hasFunction, hasState, overflows bool
}

func (s *solver) survey(fn *function, inputs []*value) *survey {
	g := &s.surveyed
	*g = survey{hash: mix(0, uint64(fn.id)), objects: g.objects[:0], labels: g.labels[:0], requests: g.requests[:0], facts: g.facts[:0]}
	s.stamp++
	for i, v := range inputs {
		s.surveyValue(g, v)
		g.hasFunction = g.hasFunction || i >= firstParameter && v != nil && s.holdsCode(v)
	}
	// The callee sees only the checks that concern its inputs, and they are part of its shape.
	for _, f := range s.facts[s.floor:] {
		onPart := slices.ContainsFunc(g.labels, func(l label) bool { return f.id.parent.within(l.id.hash) }) ||
			slices.ContainsFunc(g.requests, f.id.within)
		if onPart {
			g.hash = mix(mix(g.hash, f.id.key), uint64(f.clears))
		}
		if onPart || len(g.objects) > 0 && slices.ContainsFunc(g.labels, func(l label) bool { return l.id.within(f.id.hash) }) {
			g.facts = append(g.facts, f)
		}
	}
	return g
}

func (s *solver) holdsCode(v *value) bool {
	return slices.ContainsFunc(v.objects, func(o *object) bool {
		return o.function != nil || o.defines != nil ||
			!o.global && slices.ContainsFunc(o.fields, func(c *cell) bool { return c.value != nil && slices.ContainsFunc(c.value.objects, (*object).isCode) })
	})
}

func (s *solver) surveyValue(g *survey, v *value) {
	if v == nil {
		g.hash = mix(g.hash, 1)
		return
	}
	hash := mix(g.hash, uint64(v.kind)|uint64(uint8(v.truth))<<8|uint64(v.flags)<<16|uint64(uint32(v.number))<<24|uint64(len(v.tuple))<<56)
	if v.text != "" {
		hash = mix(hash, xxh3.HashString(v.text))
	}
	for typ := v; typ != nil; typ = typ.element {
		if typ.lib != nil {
			hash = mix(hash, uint64(typ.lib.ID))
		}
		if typ.class != nil {
			hash = mix(hash, uint64(typ.class.object.id)<<32)
		}
	}
	if v.lib != nil && v.lib.HasSources() {
		g.requests = append(g.requests, rootIdentity(uint64(v.lib.ID)).hash)
	}
	for _, l := range s.settled(v).labels {
		same := slices.IndexFunc(g.labels, func(seen label) bool { return seen.id == l.id })
		hash = mix(mix(mix(hash, uint64(l.threats)), uint64(l.escaped)), uint64(l.marks)|uint64(same+1)<<16|uint64(l.id.kind)<<32)
		g.labels = append(g.labels, l)
	}
	g.hash = mix(hash, uint64(len(v.objects)))
	for _, element := range v.tuple {
		s.surveyValue(g, element)
	}
	for _, o := range v.objects {
		s.surveyObject(g, o)
	}
}

func (s *solver) surveyObject(g *survey, o *object) {
	switch {
	case o.global:
		g.hash, g.hasState = mix(g.hash, uint64(o.id)), true
		return
	case o.stamp == s.stamp:
		g.hash = mix(g.hash, uint64(slices.Index(g.objects, o))<<40)
		return
	case len(g.objects) == maxGraph || len(o.fields) > 4*maxGraph || len(g.labels) > 2*maxGraph:
		g.overflows = true
		return
	}
	o.stamp, g.hasState = s.stamp, true
	g.objects = append(g.objects, o)
	g.hash = mix(g.hash, uint64(boolToInt(o.list)+2*boolToInt(o.exact)+4*boolToInt(o.resolves)))
	if o.function != nil {
		g.hash = mix(g.hash, uint64(o.function.id))
	}
	if o.class != nil {
		g.hash = mix(g.hash, uint64(o.class.object.id))
	}
	s.steps += len(o.fields)
	for _, c := range o.fields {
		if c.value != nil {
			g.hash = mix(g.hash, c.name.hash)
			s.surveyValue(g, c.value)
		}
	}
	g.hash = mix(g.hash, 2)
}

// A detail is how much of a call's inputs its callee gets to see.
type detail int

const (
	everything detail = iota
	noConstants
	noFields
	typesOnly
)

// affordable reports whether a function may have one more summary, at a detail.
func (s *solver) affordable(fn *function, g *survey, level detail) bool {
	switch {
	case g.overflows:
		return false
	case len(g.labels)+len(g.requests) > 0 || fn.hot:
		limit := [...]int32{exactContexts, shapeContexts, (shapeContexts + maxContexts) / 2, maxContexts}[level]
		return fn.hotRuns < limit || g.hasFunction && fn.hotRuns < 4*maxContexts
	case g.hasFunction || s.starting && g.hasState:
		return fn.cleanRuns < setUpContexts || level == typesOnly
	case level == everything:
		return fn.cleanRuns < cleanContexts && (fn.Size <= smallFunction || g.hasState && !s.traits.EnforcedTypes) ||
			fn.Flags&ir.Constructor != 0 && fn.cleanRuns < exactContexts
	case level == noFields:
		return fn.cleanRuns < cleanContexts && g.hasState && !s.traits.EnforcedTypes
	}
	return level == typesOnly && fn.cleanRuns < setUpContexts+maxContexts
}

// enter runs a function, or replays an earlier run on inputs of the same shape.
func (s *solver) enter(fn *function, inputs []*value, c *call) *value {
	s.checkBudget()
	if fn.Flags&ir.Calls == 0 && fn.Size <= inlineSize && fn.active == 0 {
		f, result := s.execute(fn, inputs, s.frame.hot)
		s.frame.hot = s.frame.hot || f.hot
		return s.resume(result, f.thrown, s.dead)
	}
	original := inputs
	for level := everything; ; level++ {
		g := s.survey(fn, inputs)
		known := s.summaries[g.hash]
		switch {
		case g.overflows && level < typesOnly:
		case known != nil && known.running, known == nil && fn.active > 1:
			return s.skip(fn, inputs, c)
		case known != nil && !known.stale:
			return s.replay(known, g)
		case s.depth >= maxCallDepth:
			s.postpone(fn, inputs, g)
			return s.skip(fn, inputs, c)
		case known != nil || s.affordable(fn, g, level):
			wasHot := fn.hot
			result := s.summarize(fn, inputs, g, known)
			if level >= noFields && fn.hot && !wasHot && !s.dead {
				return s.enter(fn, original, c) // it may store what it finds in the objects that it did not get
			}
			return result
		case level == typesOnly:
			s.noteGap(fn, "too many different calls")
			return s.skip(fn, inputs, c)
		}
		if level == everything && len(g.labels)+len(g.requests) == 0 && !fn.hot {
			level++
		}
		inputs = s.coarsen(fn, inputs, level+1)
	}
}

// skip stands in for a call that cannot be run, such as a recursive one.
func (s *solver) skip(fn *function, inputs []*value, c *call) *value {
	var labels []label
	for _, v := range inputs[firstParameter:] {
		if v != nil && fn.active == 0 {
			labels = joinLabels(labels, marked(s.deepLabels(v), unknownCall))
		}
	}
	return s.cast(tainted(derive(labels, madeFrom, uint64(c.span.Start))), s.resultType(fn))
}

func (s *solver) postpone(fn *function, inputs []*value, g *survey) {
	if len(g.labels)+len(g.requests) > 0 {
		s.schedule(fn, func() { s.enter(fn, inputs, &call{}) })
	}
}

func (s *solver) coarsen(fn *function, inputs []*value, level detail) []*value {
	coarse := make([]*value, len(inputs))
	for i, v := range inputs {
		switch {
		case v == nil && i >= firstParameter && level == typesOnly:
			coarse[i] = s.typeIn(fn.module, s.classOf(fn), fn.params[i-firstParameter].Type)
		case v == nil || i == closureInput && level < typesOnly:
			coarse[i] = v
		case i == closureInput:
			if v.objects[0].global {
				coarse[i] = v
			}
		default:
			coarse[i] = s.coarseValue(v, level, i == receiverInput)
			if level == typesOnly && i >= firstParameter && s.traits.EnforcedTypes && len(coarse[i].labels) == 0 && (v.lib == nil || !v.lib.HasSources()) {
				coarse[i] = s.typeIn(fn.module, s.classOf(fn), fn.params[i-firstParameter].Type)
			} else if i >= firstParameter {
				coarse[i] = s.cast(coarse[i], s.typeIn(fn.module, s.classOf(fn), fn.params[i-firstParameter].Type))
			} else if level == typesOnly && fn.owner != nil && coarse[i].class != nil && len(coarse[i].labels)+len(coarse[i].objects) == 0 {
				coarse[i] = fn.owner.instance
			}
		}
	}
	return coarse
}

func (s *solver) coarseValue(v *value, level detail, isReceiver bool) *value {
	c := value{labels: v.labels, lib: v.lib, class: v.class, element: v.element, flags: v.flags & (made | guessed)}
	if level == noConstants {
		c.objects, c.tuple, c.flags = v.objects, v.tuple, v.flags&^(soft|literal)
	} else {
		for _, o := range v.objects {
			if o.global && (level < typesOnly || isReceiver && !s.traits.EnforcedTypes) || isReceiver && len(o.fields) == 0 && level < typesOnly {
				c.objects = append(c.objects, o)
			} else if !o.global {
				doubt := mergedFields * marks(boolToInt(!o.list))
				c.labels = joinLabels(c.labels, marked(s.deepLabels(o.value()), doubt))
			}
		}
		c.labels = joinLabels(c.labels, s.deepLabels(&value{tuple: v.tuple}))
		if len(c.labels) > 1 {
			best := slices.MinFunc(c.labels, func(a, b label) int { return a.marks.weight() - b.marks.weight() })
			best.threats = threatsOf(c.labels)
			c.labels = []label{best}
		}
		if c.lib != nil && !c.lib.IsType() {
			c.lib, c.flags = nil, 0
		}
	}
	if c.equals(unknown) {
		return unknown
	}
	return c.copy()
}

// summarize runs a function on the real inputs, and keeps what it did. stale is the summary that this replaces, if any.
func (s *solver) summarize(fn *function, inputs []*value, g *survey, stale *summary) *value {
	sum := &summary{running: true, objects: slices.Clone(g.objects), labels: slices.Clone(g.labels)}
	s.summaries[g.hash] = sum
	hot := len(g.labels)+len(g.requests) > 0
	switch {
	case stale != nil:
	case hot || fn.hot:
		fn.hotRuns++
	default:
		fn.cleanRuns++
	}
	fn.sawRequest = fn.sawRequest || len(g.requests) > 0
	caller, floor, facts, trail := s.run, s.floor, len(s.facts), len(s.trail)
	s.facts = append(s.facts, g.facts...)
	s.run, s.floor = &sum.run, facts
	given := len(s.facts)

	f, result := s.execute(fn, inputs, hot)

	s.run, s.floor = caller, floor
	learned := s.facts[given:]
	s.facts = append(s.facts[:facts], learned[max(0, len(learned)-maxFacts):]...)
	sum.running, sum.neverReturns, sum.hot = false, s.dead, f.hot
	s.freeze(sum, result, f.thrown, trail, facts)
	if f.sourced && !hot && (fn.Receiver != 0 || len(fn.params) > 0) {
		fn.hot = true
	}
	s.dependOn(sum)
	for _, r := range sum.reached {
		s.noteReach(r)
	}
	return s.resume(result, f.thrown, s.dead)
}

func (s *solver) dependOn(sum *summary) {
	s.frame.hot = s.frame.hot || sum.hot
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

func (s *solver) freeze(sum *summary, result, thrown *value, trail, facts int) {
	c := s.newCopier(sum.objects, sum.objects, nil, nil)
	sum.result, sum.thrown = c.value(result), c.value(thrown)
	for _, undo := range s.trail[trail:] {
		if cell := undo.cell; cell.fieldInfo != nil && cell.owner.stamp == c.stamp && cell.owner.twin == cell.owner {
			sum.writes = append(sum.writes, assignment{cell, c.value(cell.value)})
		}
	}
	if len(s.facts) > facts {
		sum.facts = slices.Clone(s.facts[facts:])
	}
	fromInputs := copier{from: sum.labels, to: sum.labels}
	sum.reached = slices.DeleteFunc(sum.reached, func(r reach) bool {
		_, input := fromInputs.identity(r.label.id)
		return input < 0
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
	s.facts = append(s.facts, c.facts(sum.facts)...)
	for _, r := range sum.reached {
		r.label = c.label(r.label)
		r.hit.offer(r.label)
		s.noteReach(r)
	}
	for i, o := range sum.objects {
		g.objects[i].called = g.objects[i].called || o.called
	}
	s.apply(writes)
	s.dependOn(sum)
	return s.resume(result, thrown, sum.neverReturns)
}

func (s *solver) noteReach(r reach) {
	if s.run != nil && s.run.root == nil && len(s.run.reached) < maxReached {
		s.run.reached = append(s.run.reached, r)
	}
}

// invalidate expires the runs that read a cell.
func (s *solver) invalidate(c *cell) {
	readers := c.readers
	c.readers = nil
	for _, reader := range readers {
		s.expire(reader)
	}
}

func (s *solver) expire(r *run) {
	if r.stale || s.reruns >= maxReruns {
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
