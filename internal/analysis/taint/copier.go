package taint

import (
	"math"
	"slices"
)

// A copier copies what a call produced, putting one call's inputs in place of another's.
type copier struct {
	s        *solver
	stamp    int32
	from, to []label
	// room counts the objects and fields that may still be copied exactly. After that, only those that hold input are.
	room int
	// outline, if set, stands in for from and to. Following it walks objects, so twins then replaces stamps.
	outline *instantiation
	twins   [][2]*object
}

func (s *solver) newCopier(from, to []*object, fromLabels, toLabels []label) copier {
	s.stamp++
	for i, o := range from {
		o.stamp, o.twin = s.stamp, to[i]
	}
	return copier{s: s, stamp: s.stamp, from: fromLabels, to: toLabels, room: math.MaxInt}
}

func (c *copier) value(v *value) *value {
	if v == nil {
		return nil
	}
	rebased := (len(c.from) > 0 || c.outline != nil && c.outline.sum.taints != 0) && (len(v.labels) > 0 || v.verdict != nil)
	local := slices.ContainsFunc(v.objects, func(o *object) bool { return !o.global || o.stamp == c.stamp && c.outline == nil })
	if !rebased && !local && v.tuple == nil {
		return v
	}
	out := *v
	if c.outline != nil && len(v.labels)+len(v.objects) > 0 {
		out.flags &^= accounted
	}
	var same *value
	if rebased {
		out.labels, same = c.labels(v.labels, v.kind == unknownKind)
		if old := v.verdict; old != nil {
			out.verdict = &verdict{c.facts(old.ifTrue), c.facts(old.ifFalse), old.position, c.facts(old.atStart)}
		}
	}
	if v.tuple != nil {
		out.tuple = make([]*value, len(v.tuple))
		for i, element := range v.tuple {
			out.tuple[i] = c.value(element)
		}
	}
	if local {
		out.objects = make([]*object, 0, len(v.objects))
		for _, o := range v.objects {
			if twin := c.object(o); twin != nil {
				out.objects = append(out.objects, twin)
			} else if _, isStandIn := c.twinOf(o); !isStandIn {
				out.labels, out.flags = joinLabels(out.labels, c.fold(o, 1)), out.flags&^accounted
			}
		}
	}
	if len(out.labels) == 0 {
		out.flags &^= mixed
	}
	switch isBlank := out.equals(unknown); {
	case same == nil && isBlank:
		return unknown
	case same == nil:
		return out.copy()
	case isBlank && !v.is(mixed):
		return same
	}
	joined := c.s.join(out.copy(), same).copy()
	joined.flags = joined.flags&^mixed | (same.flags|v.flags)&mixed
	return joined
}

// labels returns what labels stand for in this call. If whole is set, an input that was left as it was is returned as a value.
func (c *copier) labels(labels []label, whole bool) (rebased []label, same *value) {
	if c.outline == nil {
		return mapLabels(labels, func(l *label) { *l = c.label(*l) }), nil
	}
	list := c.outline.scratch[:0]
	for _, l := range labels {
		var v *value
		if list, v = c.outline.addLabels(list, l, true); v != nil && !whole {
			list = addAllLabels(list, c.s.deepLabels(v))
		} else {
			same = c.s.join(same, v)
		}
	}
	return append(rebased, list...), same
}

// object returns o's copy, or nil if too much has been copied already.
func (c *copier) object(o *object) *object {
	if twin, known := c.twinOf(o); known {
		return twin
	}
	switch {
	case o.stamp == c.stamp && c.outline == nil:
		return o.twin
	case o.global:
		return o
	case c.room < -maxGraph/4:
		return nil
	}
	exact := c.room > len(o.fields) || o.function != nil && c.room > 0
	if !exact && (o.function != nil || o.class == nil && !nearInput(o, 2)) {
		return nil
	}
	c.room--
	twin := c.s.newObject()
	twin.class, twin.function, twin.router = o.class, o.function, o.router
	twin.exact, twin.list, twin.resolves, twin.called = o.exact, o.list, o.resolves, o.called
	twin.partial, twin.known = o.partial || !exact, o.known && exact && c.outline == nil
	if c.outline == nil {
		o.stamp, o.twin = c.stamp, twin
	} else {
		c.twins = append(c.twins, [2]*object{o, twin})
	}
	c.s.steps += len(o.fields)
	for _, field := range o.fields {
		if v := field.value; v != nil && (exact || len(v.labels)+len(v.tuple) > 0 || slices.ContainsFunc(v.objects, func(held *object) bool { return nearInput(held, 2) })) {
			c.room--
			// In a replay, a field that stood for clean input says no more than a missing one.
			if copied := c.value(v); c.outline == nil || len(v.labels) == 0 || !copied.equals(unknown) {
				twin.cell(field.name).value = copied
			}
		}
	}
	return twin
}

func nearInput(o *object, depth int) bool {
	return !o.global && o.function == nil && slices.ContainsFunc(o.fields, func(c *cell) bool {
		return c.value != nil && (len(c.value.labels) > 0 || depth > 1 && slices.ContainsFunc(c.value.objects, func(held *object) bool { return nearInput(held, depth-1) }))
	})
}

func (c *copier) fold(o *object, depth int) (labels []label) {
	if !nearInput(o, depth+1) {
		return nil
	}
	c.s.steps += len(o.fields)
	for _, field := range o.fields {
		if field.value == nil {
			continue
		}
		own, _ := c.labels(field.value.labels, false)
		labels = joinLabels(labels, marked(own, mergedFields))
		for _, held := range field.value.objects {
			if depth > 0 && !held.global {
				labels = joinLabels(labels, c.fold(held, depth-1))
			}
		}
	}
	return labels
}

// identity returns id as it derives from the new inputs, and the index of its input or -1.
func (c *copier) identity(id *identity) (*identity, int) {
	for i := range c.from {
		if c.from[i].id == id {
			return c.to[i].id, i
		}
	}
	if id.parent != nil {
		if parent, input := c.identity(id.parent); input >= 0 {
			return parent.child(id.kind, id.key), input
		}
	}
	return id, -1
}

func (c *copier) label(l label) label {
	id, input := c.identity(l.id)
	switch {
	case input < 0:
	case l.step == c.from[input].step:
		l.id, l.step = id, c.to[input].step
	default:
		l.id, l.step = id, &step{previous: c.to[input].step, inner: l.step, stop: c.from[input].step}
	}
	return l
}

func (c *copier) facts(facts []fact) []fact {
	if c.outline != nil {
		return c.outline.facts(facts)
	}
	if len(c.from) == 0 {
		return facts
	}
	facts = slices.Clone(facts)
	for i := range facts {
		facts[i].id, _ = c.identity(facts[i].id)
	}
	return facts
}

func (c *copier) twinOf(o *object) (twin *object, known bool) {
	for _, pair := range c.twins {
		if pair[0] == o {
			return pair[1], true
		}
	}
	return nil, false
}
