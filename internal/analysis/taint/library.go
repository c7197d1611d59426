package taint

import (
	"slices"
	"strings"

	"github.com/zeebo/xxh3"

	"github.com/sluice/sluice/internal/analysis/spec"
)

var (
	defaultInputs   = []spec.Place{{Kind: spec.Receiver}, {Kind: spec.AllArgs}}
	defaultOperands = []spec.Place{{Kind: spec.Receiver}, {Kind: spec.ArgsFrom}}
	theReceiver     = []spec.Place{{Kind: spec.Receiver}}
	theStored       = []spec.Place{{Kind: spec.Stored}}
)

// callLibrary does what node's specs say. typed gives the result its type.
func (s *solver) callLibrary(node, typed *spec.Node, c *call) *value {
	onAny := strings.HasPrefix(node.Name, "*")
	described := false
	if len(node.Sinks) > 0 && (!onAny || s.mayBeAnything(c.receiver)) {
		described = s.checkSinks(node.Sinks, c, guessedSink*marks(boolToInt(onAny))) || !onAny
	}
	if len(node.Entries) > 0 && (!onAny || s.mayBeAnything(c.receiver)) {
		if result := s.callEntries(node.Entries, typed, c); result != nil {
			return result
		}
	}
	for _, source := range node.Fills {
		labels := s.sourceLabels(source, node, c.receiver, c.span)
		for _, arg := range s.at(c, source.Fills) {
			s.fillPlace(arg, labels)
		}
		described = true
	}
	result := s.callBuiltins(node, c)
	if result == nil {
		result = s.applyFlows(node.Flows, c, node)
		if result != nil || described || node.Source != nil || len(node.Guards)+len(node.Tags)+len(node.Entries) > 0 && !onAny || node.Neutral {
			result = s.describedResult(node, result, c, onAny)
		} else {
			result = s.callUnknown(c)
		}
	}
	if s.dead {
		return unknown
	}
	result = s.typedResult(result, typed, c)
	c.result, c.resultRef = result, 0
	s.applyTags(node.Tags, c)
	result = s.applyGuards(node.Guards, c)
	if at := slices.IndexFunc(node.Flows, leadsToSecondResult); at >= 0 {
		return &value{tuple: []*value{result, tainted(transform(result.labels, node.Flows[at], 1))}}
	}
	return result
}

// mayBeAnything reports whether a receiver could be from a library that a spec names only by its methods.
func (s *solver) mayBeAnything(v *value) bool {
	return v == nil || (v.lib == nil || !v.lib.IsType() || strings.HasPrefix(v.lib.Name, "*")) && !v.hasText() &&
		!slices.ContainsFunc(v.objects, func(o *object) bool { return o.list })
}

func (s *solver) describedResult(node *spec.Node, result *value, c *call, onAny bool) *value {
	result = orUnknown(result)
	if s.prover != nil && !node.Neutral && len(node.Sinks)+len(node.Flows) == 0 {
		for _, arg := range s.at(c, defaultInputs) {
			s.forget(arg.value)
		}
	}
	switch {
	case node.Source != nil:
		result = s.fromSource(result, node, c.receiver, c.span)
		result = s.settled(result.withLabels(derive(result.labels, fieldOf, s.argumentsKey(c))))
	case onAny && result == unknown && len(node.Flows) == 0 && c.receiver != nil && len(c.receiver.labels) > 0 && isLookUp(c.name.text):
		result = s.settled(tainted(s.extendSource(derive(c.receiver.labels, fieldOf, s.argumentsKey(c)))))
	}
	if len(node.Flows) > 0 && node.Flows[0].As == "same" {
		s.runCallbacks(c, nil)
	} else {
		s.runCallbacks(c, result.labels)
	}
	return result
}

// argumentsKey tells calls apart by their name and constant arguments, and otherwise by their place.
func (s *solver) argumentsKey(c *call) uint64 {
	key := c.name.hash
	for i, arg := range c.args {
		switch {
		case arg.value.constant():
			key = mix(key, xxh3.HashString(arg.value.shape()))
		case len(arg.value.labels) == 0 && i == 0 && !c.isNew && c.receiver != nil:
			key = mix(key, uint64(c.span.Start))
		}
	}
	return key
}

// typedResult gives a call's result its library type, an identity, and its receiver's tags.
func (s *solver) typedResult(result *value, node *spec.Node, c *call) *value {
	if node != nil && node.Session && len(c.args) <= 1 && len(result.labels) == 0 {
		return s.session(node)
	}
	if node == nil || !node.IsType() && !c.isNew && len(node.Tags) == 0 {
		return result
	}
	typ := node.Type()
	if result.class != nil || result.lib != nil && result.lib.IsType() && !c.isNew && slices.Contains(result.lib.Lineage(), typ) {
		return result
	}
	if typ.Scalar && !c.isNew && len(result.labels) == 0 || typ.Text || result.constant() || len(result.objects) > 0 {
		result = result.copy()
	} else {
		result = s.embodied(result)
		result.objects[0].known = result.isAccounted()
		if c.receiver != nil && c.receiver.lib != nil && len(c.receiver.objects) > 0 {
			from, to := c.receiver.objects[0], result.objects[0]
			to.router = from.router
			copyTags(from, to)
		}
	}
	result.lib, result.flags = typ, result.flags|made
	if c.receiver != nil {
		result.flags |= c.receiver.flags & guessed
	}
	if c.isNew {
		result.truth, result.flags = truthy, result.flags|soft
	}
	return result
}

func isTag(field *cell) bool { return field.name.isTag }

func copyTags(from, to *object) {
	for _, field := range from.fields {
		if isTag(field) {
			to.cell(field.name).value = field.value
		}
	}
}

func (s *solver) applyTags(tags []*spec.Tag, c *call) {
	for _, tag := range tags {
		if !s.applies(&tag.Conditions, c) {
			continue
		}
		on := tag.On
		if on == nil {
			on = theReceiver
		}
		places := s.at(c, on)
		if tag.On == nil && c.result != nil && len(c.result.objects) > 0 {
			places = append(places, argument{value: c.result})
		}
		for _, place := range places {
			v := place.value
			if s.isVariable(place.ref) {
				v = s.eval(place.ref) // a flow may just have written to it
			}
			if len(v.objects) == 0 {
				v = s.embodied(v)
				if s.replace(place.ref, v); place.value == c.result {
					c.result = v
				}
			}
			for _, o := range v.objects {
				s.set(o, s.tagName(tag.Tag), trueValue)
			}
		}
	}
}

func (s *solver) applyGuards(guards []*spec.Guard, c *call) *value {
	result, proves := c.result, verdict{}
	for _, guard := range guards {
		if !s.applies(&guard.Conditions, c) {
			continue
		}
		var facts []fact
		for _, place := range s.at(c, guard.At) {
			for _, l := range s.deepLabels(place.value) {
				if facts = append(facts, fact{id: l.id, clears: clearedBy(guard.Clears)}); l.marks&hostName != 0 {
					facts = append(facts, fact{id: l.id.url(), clears: clearedBy(guard.Clears) & anyHost})
				}
			}
		}
		switch {
		case len(facts) == 0:
		case guard.Accepts == "returning":
			s.prove(facts...)
		case guard.Accepts == "false":
			proves.ifFalse = append(proves.ifFalse, facts...)
		default:
			proves.ifTrue = append(proves.ifTrue, facts...)
		}
	}
	if len(proves.ifTrue)+len(proves.ifFalse) > 0 {
		result = result.copy()
		result.verdict = &verdict{ifTrue: proves.ifTrue, ifFalse: proves.ifFalse}
	}
	return result
}
