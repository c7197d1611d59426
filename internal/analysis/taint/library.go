package taint

import (
	"slices"
	"strings"

	"github.com/zeebo/xxh3"

	"github.com/sluice/sluice/internal/analysis/ir"
	"github.com/sluice/sluice/internal/analysis/spec"
	"github.com/sluice/sluice/internal/finding"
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
	if s.indexer != nil && !node.Neutral && len(node.Sinks)+len(node.Flows) == 0 {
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

// isLookUp reports whether a method's name says that it picks a part of its receiver.
func isLookUp(method string) bool {
	for _, verb := range [...]string{"get", "find", "first", "read", "load", "fetch", "filter", "select", "query"} {
		if len(method) >= len(verb) && strings.EqualFold(method[:len(verb)], verb) {
			return true
		}
	}
	return false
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
	if node == nil || !node.IsType() && !c.isNew && len(node.Tags) == 0 {
		return result
	}
	typ := node.Type()
	if result.class != nil || result.lib != nil && result.lib.IsType() && !c.isNew && slices.Contains(result.lib.Lineage(), typ) {
		return result
	}
	if typ.Scalar && !c.isNew && len(result.labels) == 0 || typ.Text || result.constant() {
		result = result.copy()
	} else if len(result.objects) == 0 {
		result = s.embodied(result)
		result.objects[0].known = result.isAccounted()
		if c.receiver != nil && c.receiver.lib != nil && len(c.receiver.objects) > 0 {
			from, to := c.receiver.objects[0], result.objects[0]
			to.router = from.router
			copyTags(from, to)
		}
	} else {
		result = result.copy()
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

func leadsToSecondResult(flow *spec.Flow) bool {
	return len(flow.To) > 0 && flow.To[0].Kind == spec.Return && slices.Equal(flow.To[0].Fields, []string{"1"})
}

func (s *solver) sourceLabels(source *spec.Source, node *spec.Node, owner *value, span ir.Span) []label {
	id := rootIdentity(uint64(node.ID))
	if owner != nil && owner.lib != nil {
		id = rootIdentity(uint64(owner.lib.ID)).child(fieldOf, uint64(node.ID))
	}
	l := s.newInput(source.Holds, id, s.siteOf(span), node.Name)
	l.clear(clearedBy(source.Clears))
	if l.escape(escapedBy(source.Escapes)); source.Weak {
		l.marks |= weakSource
	}
	if owner != nil && owner.is(guessed) || strings.HasPrefix(node.Name, "*") {
		l.marks |= guessedSource
	}
	return []label{l}
}

func (s *solver) newInput(holds spec.Holds, id *identity, at site, subject string) label {
	s.frame.hot, s.frame.sourced = true, true
	l := label{threats: anyText, id: id, step: &step{module: at.module, span: at.span, kind: finding.StepSource, subject: subject}}
	switch holds {
	case "data":
		l.threats |= shaped
	case "entry-name":
		l.threats, l.marks = anyPath|^harms, entryName
	}
	return l
}

// fromSource returns a copy of v that carries the input of a source.
func (s *solver) fromSource(v *value, node *spec.Node, owner *value, span ir.Span) *value {
	if fn := s.frame.function; node.Source.Routed && fn != nil && fn.entry != nil && !fn.openPath {
		return v // only the route's own fixed path leads here
	}
	c := v.copy()
	c.labels = joinLabels(s.sourceLabels(node.Source, node, owner, span), v.labels)
	c.kind, c.text, c.truth = unknownKind, "", 0
	return s.settled(c)
}

func (s *solver) fillPlace(place argument, labels []label) {
	if s.indexer != nil {
		s.forget(place.value)
		s.replace(place.ref, place.value.unaccounted().softened())
	}
	if len(labels) == 0 {
		return
	}
	if len(place.value.objects) > 0 {
		s.fill(place.value, labels, 3)
		return
	}
	typ := value{lib: place.value.lib, class: place.value.class, element: place.value.element, flags: place.value.flags & made}
	s.replace(place.ref, s.cast(tainted(joinLabels(place.value.labels, labels)), &typ))
}

// transform returns labels as a flow leaves them.
func transform(labels []label, flow *spec.Flow, key uint64) []label {
	cleared, escaped := clearedBy(flow.Clears), escapedBy(flow.Escapes)
	return mapLabels(labels, func(l *label) {
		if flow.As != "same" || cleared|escaped != 0 {
			l.id = l.id.child(madeFrom, key)
		}
		switch flow.As {
		case "decoded", "parsed":
			l.threats, l.escaped = (l.threats|l.escaped|^harms)&^shaped, 0
			l.marks &^= normalized | relative
			if flow.As == "parsed" && l.threats&untrusted != 0 {
				l.threats |= shaped
			}
		case "normalized":
			l.marks |= normalized
		case "ancestor":
			l.marks |= ancestor
		case "host":
			l.marks |= hostName
		}
		if flow.As != "" && flow.As != "same" && flow.As != "derived" && flow.As != "parsed" || escaped != 0 {
			l.threats &^= shaped
		}
		l.escape(escaped)
		l.clear(cleared)
	})
}

// applyFlows returns a call's result, or nil if no flow applies.
func (s *solver) applyFlows(flows []*spec.Flow, c *call, node *spec.Node) (result *value) {
	for _, flow := range flows {
		if !s.applies(&flow.Conditions, c) {
			continue
		}
		from := flow.From
		if from == nil {
			from = defaultInputs
		}
		inputs := s.at(c, from)
		s.site = c.site
		v := s.accountForFlow(flow, inputs, s.flowValue(flow, inputs, mix(uint64(node.ID), s.argumentsKey(c))))
		v = s.conform(v, s.at(c, flow.Schema))
		toResult := flow.To == nil
		for i, to := range flow.To {
			if to.Kind == spec.Return {
				toResult = true
				continue
			}
			for _, place := range s.at(c, flow.To[i:i+1]) {
				if to.Kind == spec.Receiver {
					s.absorb(s.withIdentity(place.ref, place.value, v), s.deepLabels(v))
				} else {
					s.fillPlace(place, s.deepLabels(v))
				}
			}
		}
		switch {
		case toResult && result != unknown:
			result = s.join(result, v)
		case toResult:
			result = v
		case result == nil:
			result = unknown
		}
	}
	return result
}

func (s *solver) flowValue(flow *spec.Flow, inputs []argument, key uint64) *value {
	if flow.As == "same" {
		var same *value
		for _, input := range inputs {
			if v := input.value; len(inputs) == 1 || v.lib == nil || v.is(made) || len(v.labels) > 0 { // a module is no value to pass on
				same = s.join(same, v)
			}
		}
		if same = orUnknown(same); flow.Clears == nil && flow.Escapes == "" {
			return same
		}
	}
	var labels []label
	var only *value
	for _, input := range inputs {
		v := input.value
		if v.lib != nil && !v.is(made) && len(v.labels) == 0 {
			continue
		}
		labels = joinLabels(labels, s.deepLabels(v))
		if only == nil {
			only = s.asText(v)
		}
	}
	result := tainted(transform(labels, flow, key))
	if only == nil || !only.hasText() || flow.As == "host" || flow.As == "parsed" || flow.Clears != nil {
		return result
	}
	if flow.As == "normalized" && only.text == "/"+hole {
		result = result.withLabels(mapLabels(result.labels, func(l *label) { l.threats = l.threats&^pathClimb | pathAbsolute*(l.threats&pathClimb/pathClimb) }))
	}
	// The result is probably still the text that went in, as a URL or a key is after it is wrapped.
	if len(only.labels) == len(labels) && (flow.As != "" && flow.As != "derived" || only.kind == stringKind && len(inputs) <= 2) {
		result = result.copy()
		result.kind, result.text, result.flags = only.kind, only.text, only.flags&literal|soft
	}
	return result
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
	result := c.result
	for _, guard := range guards {
		if !s.applies(&guard.Conditions, c) {
			continue
		}
		var facts []fact
		for _, place := range s.at(c, guard.At) {
			for _, l := range s.deepLabels(place.value) {
				if facts = append(facts, fact{id: l.id, clears: clearedBy(guard.Clears)}); l.marks&hostName != 0 {
					facts = append(facts, fact{id: l.id.original(), clears: clearedBy(guard.Clears) & anyHost})
				}
			}
		}
		switch {
		case len(facts) == 0:
		case guard.Accepts == "returning":
			s.prove(facts...)
		case guard.Accepts == "false":
			result = result.copy()
			result.verdict = &verdict{ifFalse: facts}
		default:
			result = result.copy()
			result.verdict = &verdict{ifTrue: facts}
		}
	}
	return result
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
			if o.function != nil && len(result.objects) < maxObjects && !s.traits.ImplicitMembers && len(own) == 0 {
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
	if !s.traits.ImplicitMembers || len(v.objects) != 1 || v.objects[0].class != nil || v.objects[0].isCode() || v.objects[0].list {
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

// conform returns input that a schema has validated: the fields that it gives a scalar type are harmless.
func (s *solver) conform(v *value, schemas []argument) *value {
	for _, schema := range schemas {
		for _, o := range schema.value.objects {
			for _, c := range o.fields {
				if c.value == nil || c.name.hidden || c.value.lib == nil || len(v.labels) == 0 {
					continue
				}
				var limits threats
				for _, lib := range c.value.lib.Lineage() {
					limits |= s.limitsOf(s.instanceOf(lib))
				}
				if len(v.objects) == 0 {
					v = s.embodied(v)
				}
				v.objects[0].cell(c.name).value = tainted(mapLabels(derive(v.labels, fieldOf, c.name.hash), func(l *label) { l.clear(limits) }))
			}
		}
	}
	return v
}
