package taint

import (
	"slices"

	"github.com/sluice/sluice/internal/analysis/ir"
)

// An outline is a summary that serves many calls. The function runs with no constants and with a
// stand-in for each input that may be tainted. Its labels then say, by their identities, which
// fields of which inputs go where, and a call puts its own values in their place.

// inputSet has a bit for each of a function's first inputs. The last bit serves for the rest.
type inputSet uint32

func inputBit(i int) inputSet { return 1 << min(i, 31) }

const statesOfInput = normalized | relative | hostName | entryName | shellWord | validated

func (s *solver) outlineFor(fn *function, inputs []*value) *summary {
	key := mix(0, uint64(fn.id))
	var taints, objects inputSet
	for i, v := range inputs {
		if v == nil || i == closureInput {
			continue
		}
		if typ := s.outlineType(fn, i, v); typ != nil {
			key = mix(key, typ.identity()+uint64(i))
		}
		if subclass := s.calledSubclass(fn, i, v); subclass != nil {
			key = mix(key, uint64(subclass.id))
		}
		if !s.frame.hot && !fn.hot {
			continue
		}
		if s.holdsInput(v) {
			taints |= inputBit(i)
			if len(v.labels) > 0 && len(v.objects) == 0 && v.labels[0].marks&statesOfInput != 0 {
				key = mix(key, uint64(v.labels[0].marks&statesOfInput)<<8|uint64(i))
			}
		}
		if slices.ContainsFunc(v.objects, func(o *object) bool { return !o.global && o.function == nil }) {
			objects |= inputBit(i)
		}
	}
	if taints == 0 && !fn.hot && !slices.ContainsFunc(inputs, func(v *value) bool { return v != nil && v.lib != nil && v.lib.HasSources() }) {
		objects = 0
	}
	known := s.outlines[key]
	switch {
	case known != nil && known.running && (taints&^known.taints == 0 || fn.active > 1):
		return nil
	case s.usable(known) && taints&^known.taints == 0 && objects&^known.embodied == 0:
		return known
	case s.depth >= maxCallDepth:
		return nil
	case known != nil:
		taints, objects = taints|known.taints, objects|known.embodied
	default:
		fn.outlines++
	}
	wasHot := fn.hot
	sum := s.makeOutline(fn, inputs, key, taints, objects)
	if fn.hot && !wasHot {
		return s.outlineFor(fn, inputs) // it may store the input that it finds in objects that it did not get
	}
	return sum
}

// outlineType returns the type of an input, if that is worth an outline of its own.
func (s *solver) outlineType(fn *function, i int, v *value) *value {
	switch {
	case fn.outlines >= maxOutlines:
	case v.lib != nil && v.lib.IsType() && !v.lib.Text && !v.lib.Scalar && (v.lib.HasSources() || !s.traits.EnforcedTypes && (s.frame.hot || fn.outlines < 2)):
		return v
	case v.lib != nil && len(v.lib.Sinks) > 0 && !v.is(made) && s.frame.hot:
		return v
	case v.class != nil && !s.traits.EnforcedTypes && s.frame.hot && fn.outlines < maxOutlines/2:
		return v
	case v.kind == boolKind && v.exact() && s.frame.hot && fn.Size <= 4*inlineSize:
		return v // a small function's flag often says whether it cleans its input
	}
	return nil
}

// calledSubclass returns the class that a short inherited class method is called on, since such a method often just makes an instance of it.
func (s *solver) calledSubclass(fn *function, i int, v *value) *object {
	if i != receiverInput || fn.Flags&ir.Static == 0 || fn.Size > 4*inlineSize || len(v.objects) != 1 || v.objects[0].defines == nil || v.objects[0].defines == fn.owner {
		return nil
	}
	return v.objects[0]
}

func (v *value) identity() (id uint64) {
	if v.lib != nil {
		id = uint64(v.lib.ID)<<40 | uint64(v.flags&(made|guessed))<<32
	}
	if v.class != nil {
		id ^= uint64(v.class.object.id) << 8
	}
	if v.kind == boolKind {
		id ^= uint64(1+v.number) << 60
	}
	return id
}

func (s *solver) makeOutline(fn *function, given []*value, key uint64, taints, objects inputSet) *summary {
	sum := &summary{taints: taints, embodied: objects, inputs: make([]*value, len(given))}
	for i, actual := range given {
		if i == closureInput || i == receiverInput && actual == nil {
			continue
		}
		v := s.standInFor(fn, i, orUnknown(actual))
		if taints&inputBit(i) != 0 {
			s.standIns++
			l := label{threats: anyText | shaped, marks: standIn, id: rootIdentity(s.standIns << 32), step: &step{}}
			if s.keyedWrite != nil {
				l.threats |= prototypeRef
			}
			if actual != nil && len(actual.labels) > 0 && len(actual.objects) == 0 {
				l.marks |= actual.labels[0].marks & statesOfInput
			}
			v = v.withLabels([]label{l})
			v = s.cast(v, v.withLabels(nil))
		}
		if objects&inputBit(i) != 0 {
			v = s.embodied(v)
		}
		sum.inputs[i] = v
	}
	s.outlines[key] = sum
	inputs := slices.Clone(sum.inputs)
	if closure := given[closureInput]; closure != nil {
		inputs[closureInput] = s.withoutInput(closure.objects[0])
	}
	for _, v := range sum.inputs {
		if v != nil {
			sum.labels = append(sum.labels, v.labels...)
			if len(v.objects) > 0 && !v.objects[0].global {
				sum.objects = append(sum.objects, v.objects[0])
			}
		}
	}
	hot := taints != 0 || slices.ContainsFunc(inputs, func(v *value) bool { return v != nil && v.lib != nil && v.lib.HasSources() })
	// Nothing of the caller's is touched, so the run needs no place on its path.
	s.isolated(s.frame, func() { s.runInto(sum, fn, inputs, hot, nil) })
	return sum
}

// withoutInput returns a closure whose own variables keep only their functions and types, since other calls will share the run.
func (s *solver) withoutInput(closure *object) *value {
	if closure.global {
		return closure.value()
	}
	twin := s.newObject()
	twin.function = closure.function
	for _, c := range closure.fields {
		if c.value == nil || c.name == s.names.receiver || len(c.value.objects) == 0 {
			continue
		}
		box := c.value.objects[0]
		if held := box.peek(s.names.boxed); !box.global && held != nil {
			kept := &value{lib: held.lib, class: held.class, element: held.element, flags: held.flags & (made | guessed)}
			kept.objects = slices.DeleteFunc(slices.Clone(held.objects), func(o *object) bool { return !o.global && o.function == nil })
			box = s.newObject()
			box.cell(s.names.boxed).value = kept
		}
		twin.cell(c.name).value = box.value()
	}
	return twin.value()
}

func (s *solver) standInFor(fn *function, i int, actual *value) *value {
	v := unknown
	if s.outlineType(fn, i, actual) != nil {
		v = &value{lib: actual.lib, class: actual.class, element: actual.element, flags: actual.flags & (made | guessed)}
		if actual.kind == boolKind && actual.exact() {
			v = boolValue(actual.number != 0)
		}
	}
	if s.calledSubclass(fn, i, actual) != nil {
		return actual
	}
	if i == receiverInput {
		return s.receiverFor(fn, v)
	}
	return s.cast(v, s.typeIn(fn.module, s.classOf(fn), fn.params[i-firstParameter].Type))
}
