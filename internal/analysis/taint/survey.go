package taint

import (
	"slices"

	"github.com/zeebo/xxh3"
)

// A survey is one walk over a call's inputs.
type survey struct {
	hash    uint64
	objects []*object
	labels  []label
	// requests identifies the inputs that are requests, or hold other sources.
	requests    []uint64
	facts       []fact
	size, limit int

	overflows bool
}

func (s *solver) survey(fn *function, inputs []*value) *survey {
	g := &s.surveyed
	*g = survey{limit: s.graphLimit(fn), hash: mix(0, uint64(fn.id)), objects: g.objects[:0], labels: g.labels[:0], requests: g.requests[:0], facts: g.facts[:0]}
	s.stamp++
	for _, v := range inputs {
		s.surveyValue(g, v)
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
		return o.function != nil || o.defines != nil || o.router != nil ||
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
		hash = mix(mix(mix(hash, uint64(l.threats)), uint64(l.escaped)), uint64(l.marks)|uint64(same+1)<<32|uint64(l.id.kind)<<48)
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
		g.hash = mix(g.hash, uint64(o.id))
		return
	case o.stamp == s.stamp:
		g.hash = mix(g.hash, uint64(slices.Index(g.objects, o))<<40)
		return
	case g.overflows:
		return
	}
	if g.size += 1 + len(o.fields); g.size > g.limit {
		g.overflows = true
		return
	}
	o.stamp = s.stamp
	g.objects = append(g.objects, o)
	g.hash = mix(g.hash, uint64(boolToInt(o.list)+2*boolToInt(o.exact)+4*boolToInt(o.resolves)+8*boolToInt(o.partial)+16*boolToInt(o.known)))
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

func (s *solver) graphLimit(fn *function) int {
	if fn.setUpCredit > 0 || s.starting || s.exactBudget == greatestShare {
		return 4 * maxGraph
	}
	return maxGraph
}
