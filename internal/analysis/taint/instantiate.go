package taint

import (
	"slices"

	"github.com/sluice/sluice/internal/analysis/ir"
)

// An instantiation puts one call's inputs in the place of an outline's stand-ins.
type instantiation struct {
	s      *solver
	sum    *summary
	actual []*value
	// hashes holds the identity of each part. parts keeps, past its length, those of earlier calls for reuse.
	// scratch is room for one list of labels.
	parts   []*part
	hashes  []uint64
	scratch [4 * maxLabels]label
	twins   [][2]*object
}

// A part is what one of an outline's identities stands for in a call.
type part struct {
	value *value
	// from is the stand-in. whole is false once the path leaves what the solver can look into; the labels then carry the rest of it.
	from  *label
	whole bool
	// labels caches the input in value: its own, and all of it.
	labels [2][]label
	known  [2]bool
	// derived and room hold the value of a part that is not whole, which never outlives the call.
	derived value
	room    [2 * maxLabels]label
}

func (in *instantiation) labelsOf(p *part, deep bool) []label {
	i := boolToInt(deep)
	if !p.known[i] {
		p.labels[i], p.known[i] = in.s.collect(p.value, deep), true
	}
	return p.labels[i]
}

func (s *solver) instantiation(sum *summary, inputs []*value) *instantiation {
	in := s.instantiations.get()
	in.s, in.sum, in.actual, in.parts, in.hashes = s, sum, inputs, in.parts[:0], in.hashes[:0]
	return in
}

func (in *instantiation) newPart(id *identity, v *value, from *label, whole bool) *part {
	in.hashes = append(in.hashes, id.hash)
	in.parts = slices.Grow(in.parts, 1)[:len(in.parts)+1]
	last := &in.parts[len(in.parts)-1]
	if *last == nil {
		*last = new(part)
	}
	p := *last
	p.value, p.from, p.whole, p.known = v, from, whole, [2]bool{}
	return p
}

// follow returns the part of the call's inputs that an identity names, or nil if it is no stand-in's.
func (in *instantiation) follow(id *identity) *part {
	s := in.s
	if i := slices.Index(in.hashes, id.hash); i >= 0 {
		return in.parts[i]
	}
	if id.parent == nil {
		i := slices.IndexFunc(in.sum.inputs, func(v *value) bool { return v != nil && len(v.labels) > 0 && v.labels[0].id == id })
		if i < 0 {
			return nil
		}
		return in.newPart(id, orUnknown(in.actual[i]), &in.sum.inputs[i].labels[0], true)
	}
	parent := in.follow(id.parent)
	if parent == nil || parent.value == unknown {
		return parent
	}
	v := parent.value
	switch {
	case !s.holdsInput(v):
		return in.newPart(id, unknown, parent.from, false)
	case !parent.whole:
	case len(v.objects)+len(v.tuple) > 0 && id.kind == elementOf:
		return in.newPart(id, s.element(v, ir.Part(id.key&1)), parent.from, true)
	case len(v.objects) > 0 && id.kind == fieldOf && s.interned[id.key] != nil && !v.objects[0].isCode():
		return in.newPart(id, s.storedField(v, s.interned[id.key]), parent.from, true)
	}
	p := in.newPart(id, unknown, parent.from, false)
	if labels := append(p.room[:0], in.labelsOf(parent, true)...); len(labels) > 0 {
		for i := range labels {
			labels[i].id = labels[i].id.child(id.kind, id.key)
		}
		p.derived.labels, p.value = labels, &p.derived
	}
	return p
}

// storedField is load with no call of a getter.
func (s *solver) storedField(v *value, n *name) (found *value) {
	if inner := s.promoted(v, n); inner != nil {
		v = inner
	}
	inherited := v.labels
	for _, o := range v.objects {
		found = s.join(s.join(found, o.peek(n)), o.peek(s.names.any))
		if self := o.peek(s.names.self); self != nil && o.peek(n) == nil {
			inherited = joinLabels(inherited, self.labels)
		}
	}
	if len(inherited) > 0 && (found == nil || v.is(mixed)) {
		found = s.join(found, tainted(derive(inherited, fieldOf, n.hash)))
	}
	return s.settled(orUnknown(found))
}

// labels returns what a label of the outline stands for, and the value itself if the function left that as it was.
func (in *instantiation) labels(l label, deep bool) ([]label, *value) {
	return in.addLabels(nil, l, deep)
}

// addLabels is labels for a list that the caller owns. It spends nothing on an input that the list covers already.
func (in *instantiation) addLabels(list []label, l label, deep bool) ([]label, *value) {
	p := in.follow(l.id)
	if p == nil {
		if l.marks&standIn != 0 || isCovered(l, list) {
			return list, nil
		}
		return addLabel(list, l), nil
	}
	v, from, whole := p.value, p.from, p.whole
	if len(v.labels)+len(v.objects)+len(v.tuple) == 0 {
		return list, nil
	}
	through := func(actual *label) {
		if l.step != from.step {
			actual.step = &step{previous: actual.step, inner: l.step, stop: from.step}
		}
	}
	if whole && l.threats == from.threats && l.marks == from.marks && len(v.objects)+len(v.tuple) > 0 {
		return list, v.withLabels(mapLabels(v.labels, through))
	}
	first := len(list) == 0
	for _, actual := range in.labelsOf(p, deep) {
		gained := l.threats & (htmlContext | prototypeRef)
		if actual.threats&(htmlQuote|htmlScript) == 0 {
			gained &^= htmlContext
		}
		if actual.threats&prototypeKey == 0 || l.threats&harms != prototypeRef {
			gained &^= prototypeRef
		}
		actual.escaped |= actual.threats & l.escaped
		actual.threats = actual.threats.without(^l.threats) | gained
		actual.marks = (actual.marks &^ (statesOfInput & from.marks)).with(l.marks &^ standIn)
		if actual.threats&harms == 0 && actual.escaped == 0 || !first && isCovered(actual, list) {
			continue
		}
		if through(&actual); first {
			list = append(list, actual)
		} else {
			list = addLabel(list, actual)
		}
	}
	return list, nil
}

// arrivals returns the inputs of this call that reach sinks.
func (in *instantiation) arrivals() (all []reach) {
	for _, r := range in.sum.reached {
		deep := r.hit.sink.Form == "deep" || r.hit.sink.Form == "query"
		p := in.follow(r.label.id)
		if p == nil || r.hit.settled() && r.hit.best.marks.weight() == 0 || threatsOf(in.labelsOf(p, deep))&(r.harm|htmlQuote|htmlScript|prototypeKey) == 0 {
			continue
		}
		labels, same := in.addLabels(in.scratch[:0], r.label, deep)
		if same != nil {
			labels = in.s.collect(same, deep)
		}
		for _, l := range labels {
			if l.threats&r.harm != 0 {
				all = append(all, reach{r.hit, l, r.harm})
			}
		}
	}
	return all
}

// isNews reports whether an arrival would be a finding, or make one more certain.
func (r reach) isNews() bool {
	weight := r.counted().weight()
	return r.label.marks&standIn == 0 && weight <= mediumDoubt && (!r.hit.real || weight < r.hit.best.marks.weight())
}

func (in *instantiation) facts(facts []fact) (actual []fact) {
	for _, f := range facts {
		p := in.follow(f.id)
		if p == nil {
			actual = append(actual, f)
			continue
		}
		for _, l := range in.labelsOf(p, false) {
			actual = append(actual, fact{l.id, f.clears, f.marks})
		}
	}
	return actual
}

// apply does to the caller what the call would.
func (in *instantiation) apply(fn *function, at *call) *value {
	s, sum := in.s, in.sum
	c := copier{s: s, outline: in, room: maxGraph * 4, twins: in.twins[:0]}
	for i, standIn := range sum.inputs {
		if standIn != nil && len(standIn.objects) > 0 && !standIn.objects[0].global {
			var twin *object
			if actual := in.actual[i]; actual != nil && len(actual.objects) > 0 && !actual.objects[0].isCode() {
				twin = actual.objects[0]
			}
			c.twins = append(c.twins, [2]*object{standIn.objects[0], twin})
		}
	}
	result, thrown := unknown, c.value(sum.thrown)
	if !at.unused {
		result = c.value(sum.result)
	}
	facts := in.facts(sum.facts)
	writes := make([]assignment, 0, len(sum.writes))
	for _, w := range sum.writes {
		if owner, _ := c.twinOf(w.cell.owner); owner != nil && w.value != nil {
			writes = append(writes, assignment{owner.cell(w.cell.name), c.value(w.value)})
		}
	}
	in.twins = c.twins
	for i, v := range in.actual {
		if v == nil || i == closureInput || len(v.objects) == 0 {
			continue
		}
		s.forget(v)
		if i == receiverInput && fn.Flags&ir.Constructor != 0 {
			v.objects[0].partial = true
		}
	}
	for _, w := range writes {
		if v := w.value; s.holdsInput(v) || v.lib != nil && !s.traits.EnforcedTypes || w.cell.name.isTag {
			s.add(w.cell.owner, w.cell.name, v)
		}
	}
	s.prove(facts...)
	s.dependOn(sum)
	result = in.runCallbacks(fn, at, result)
	return s.resume(result, thrown, sum.neverReturns)
}

// runCallbacks calls the closures among the inputs, which the outline saw only as unknown values.
func (in *instantiation) runCallbacks(fn *function, at *call, result *value) *value {
	s := in.s
	for i, v := range in.actual[firstParameter:] {
		if v == nil || !slices.ContainsFunc(v.objects, func(o *object) bool { return o.function != nil }) {
			continue
		}
		var given []label
		for _, l := range in.sum.handed {
			labels, same := in.labels(l, true)
			if given = joinLabels(given, labels); same != nil {
				given = joinLabels(given, s.deepLabels(same))
			}
		}
		callback := &call{site: at.site, name: s.nameIn(fn.module, fn.params[i].Name), args: []argument{{value: v}}}
		if returned := s.runCallbacks(callback, given); len(returned) > 0 && !result.constant() {
			result = s.join(result, tainted(returned))
		}
	}
	return result
}
