package taint

import (
	"strings"
)

// isLookUp reports whether a method's name says that it picks a part of its receiver.
func isLookUp(method string) bool {
	for _, verb := range [...]string{"get", "find", "first", "read", "load", "fetch", "filter", "select", "query"} {
		if len(method) >= len(verb) && strings.EqualFold(method[:len(verb)], verb) {
			return true
		}
	}
	return false
}

// callUnknown is a call that no spec describes. Input goes from its receiver and arguments to its result and callbacks.
func (s *solver) callUnknown(c *call) *value {
	var own, given []label
	if c.receiver != nil {
		if own = s.ownLabels(c.receiver); c.receiver.class == nil && c.receiver.lib == nil {
			own = s.deepLabels(c.receiver)
		}
		s.forget(c.receiver)
	}
	var result value
	for _, v := range c.inputs() {
		if len(v.labels)+len(v.objects)+len(v.tuple) == 0 {
			continue
		}
		given = joinLabels(given, s.deepLabels(v))
		s.forget(v)
		// A wrapper's result is called as the function that it wraps.
		for _, o := range v.objects {
			if o.function != nil && len(result.objects) < maxObjects && !s.traits.FunctionalInterfaces && len(own) == 0 {
				result.objects = append(result.objects, o)
			}
		}
	}
	s.indexer.noteLead(c, given)
	if len(own)+len(given) > 0 {
		key, kind := s.argumentsKey(c), madeFrom
		if isLookUp(c.name.text) && len(c.args) > 0 {
			kind = fieldOf
		}
		if len(own) > 0 {
			s.site = c.site
			own = s.extendSource(mapLabels(own, func(l *label) {
				if l.id = l.id.child(kind, key); kind == madeFrom {
					l.marks &^= normalized | relative
				}
			}))
		}
		result.labels = joinLabels(own, mapLabels(given, func(l *label) {
			l.id, l.marks = l.id.child(madeFrom, key), l.marks&^(normalized|relative)|unknownCall
			l.threats &^= shaped | prototypeRef
		}))
		result.labels = s.settled(&result).labels
	}
	if returned := s.runCallbacks(c, result.labels); len(returned) > 0 {
		result.labels = joinLabels(result.labels, returned)
	}
	if len(result.labels)+len(result.objects) == 0 {
		return unknown
	}
	return result.copy()
}

// runCallbacks calls the functions among a call's arguments with the given input, and returns the input that they return.
func (s *solver) runCallbacks(c *call, given []label) (returned []label) {
	for _, arg := range c.args {
		for _, o := range s.callbacksIn(arg.value) {
			if o.function == nil || o.global && len(given) == 0 || s.dead {
				continue
			}
			inner := &call{site: c.site, name: c.name, rest: tainted(given)}
			result := s.maybe(func() *value { return s.callFunction(o.function, o, inner) })
			returned = joinLabels(returned, s.deepLabels(result))
		}
	}
	return returned
}

// callbacksIn returns v's objects and, for an instance of an anonymous class, its methods.
func (s *solver) callbacksIn(v *value) []*object {
	if !s.traits.FunctionalInterfaces || len(v.objects) != 1 || v.objects[0].class != nil || v.objects[0].isCode() || v.objects[0].list {
		return v.objects
	}
	var methods []*object
	for _, c := range v.objects[0].fields {
		if c.value != nil && !c.name.hidden {
			methods = append(methods, c.value.objects...)
		}
	}
	return methods
}
