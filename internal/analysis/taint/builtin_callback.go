package taint

import (
	"slices"

	"github.com/sluice/sluice/internal/analysis/ir"
	"github.com/sluice/sluice/internal/analysis/spec"
)

func (s *solver) callbackOperation(op spec.Operation, with operands, c *call) *value {
	first, function := with.at(0), with.at(1)
	switch op {
	case "each", "map", "filter", "find", "some", "every":
		if function = s.callable(function); len(function.objects) == 0 && function.lib == nil && function != unknown || len(function.objects) > 0 && !function.objects[0].isCode() {
			return tainted(first.labels) // a query, not a walk over a collection
		}
		return s.walk(op, first, function, c)
	case "reduce":
		total := with.at(2)
		for range 2 {
			total = s.join(total, s.maybe(func() *value { return s.invoke(function, c.site, total, s.element(first, ir.Values)) }))
		}
		return total
	case "then":
		var result *value
		for _, callback := range with.from(1) {
			result = s.join(result, s.maybe(func() *value { return s.invoke(callback, c.site, first) }))
			first = unknown // the others handle a failure
		}
		return orUnknown(result)
	case "promise":
		settle := s.newObject()
		settle.resolves = true
		s.maybe(func() *value { return s.invoke(first, c.site, settle.value(), unknown) })
		return orUnknown(s.get(settle, s.names.boxed)).softened()
	case "call":
		if first = s.callable(first); len(first.objects) == 0 && first.lib == nil {
			return s.callUnknown(c)
		}
		return s.maybe(func() *value { return s.invoke(first, c.site, with.from(1)...) })
	case "apply":
		inner := &call{site: c.site, name: c.name, nameAt: c.nameAt, rest: s.element(function, ir.Values)}
		if elements, ok := s.positions(function); ok {
			return s.invoke(first, c.site, elements...)
		}
		return s.callValue(first, inner)
	case "bind":
		return s.partial(first, function, with.from(2))
	case "listen", "emit":
		return s.eventOperation(op, with, c)
	case "partial":
		return s.partial(first, null, with.from(1))
	}
	return nil
}

// walk calls a function on the elements of a collection.
func (s *solver) walk(op spec.Operation, collection, function *value, c *call) *value {
	element := s.element(collection, ir.Values)
	args := []*value{element}
	if op == "each" && s.traits.FunctionalInterfaces && len(function.objects) > 0 && function.objects[0].function != nil && len(function.objects[0].function.params) == 2 {
		args = []*value{s.element(collection, ir.Keys), element}
	}
	if s.traits.Blocks && len(function.objects) > 0 && function.objects[0].function != nil && len(function.objects[0].function.params) >= 2 {
		args = s.pairOf(collection, element)
	}
	s.loopDepth++
	var proved []fact
	result := s.maybe(func() *value {
		before := len(s.facts)
		v := s.invoke(function, c.site, args...)
		proved = slices.Clone(s.facts[before:])
		return v
	})
	s.loopDepth--
	switch op {
	case "map":
		return s.listOf(result)
	case "filter":
		return s.listOf(settle(result.follows(truthy), element))
	case "find":
		found := settle(result.follows(truthy), element).softened().copy()
		found.truth, found.verdict = 0, &verdict{ifTrue: result.follows(truthy)}
		return found
	case "some":
		return checked(result.follows(truthy), forAll(result.follows(falsy)))
	case "every":
		return checked(forAll(result.follows(truthy)), result.follows(falsy))
	}
	s.prove(forAll(proved)...)
	return unknown
}

// forAll turns facts about each element into facts about the collection.
func forAll(facts []fact) []fact {
	facts = slices.Clone(facts)
	for i, f := range facts {
		if f.id.kind == elementOf && f.id.key == 0 {
			facts[i].id = f.id.parent
		}
	}
	return facts
}
