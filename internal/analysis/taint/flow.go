package taint

import (
	"slices"
	"strings"

	"github.com/sluice/sluice/internal/analysis/ir"
	"github.com/sluice/sluice/internal/analysis/spec"
	"github.com/sluice/sluice/internal/finding"
)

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
	case "stack-trace":
		l.threats = internals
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
	if s.prover != nil {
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
	if flow.As == "host" {
		key = hostKey
	}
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
		if flow.Escapes == "shell" {
			if l.marks&shellWord != 0 && l.threats&command == 0 {
				l.clear(command) // quoted again, for the second shell
			}
			l.marks |= shellWord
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
				if toResult = true; len(to.Fields) == 1 && !leadsToSecondResult(flow) {
					wrapper := s.newObject()
					wrapper.cell(s.name(to.Fields[0])).value = v
					v = wrapper.value()
				}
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
	if only == nil || !only.hasText() || flow.As == "host" || flow.As == "parsed" || flow.Clears != nil || flow.Escapes == "shell" {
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

// withDeclaredTypes makes safe the parts of a form's data that its class declares as numbers, dates or choices.
func (s *solver) withDeclaredTypes(data *value, form *class) *value {
	s.link(form)
	for _, c := range form.lineage {
		for _, field := range c.module.Fields[c.Fields.From:c.Fields.To] {
			n := s.nameIn(c.module, field.Name)
			declared := unknown
			if call := &c.module.Nodes[field.Value]; call.Op == ir.OpCall && s.member(form, n).owner == c {
				s.isolated(c.frame, func() { declared = s.eval(ir.Ref(call.A)) })
			}
			if declared.lib != nil && declared.lib.Scalar {
				if len(data.objects) == 0 {
					data = s.embodied(data)
				}
				data.objects[0].cell(n).value = unknown
			}
		}
	}
	return data
}
