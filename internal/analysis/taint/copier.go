package taint

import "slices"

// A copier copies what a call produced, putting one call's inputs in place of another's.
type copier struct {
	s        *solver
	stamp    int32
	from, to []label
	copied   int
}

func (s *solver) newCopier(from, to []*object, fromLabels, toLabels []label) copier {
	s.stamp++
	for i, o := range from {
		o.stamp, o.twin = s.stamp, to[i]
	}
	return copier{s: s, stamp: s.stamp, from: fromLabels, to: toLabels}
}

func (c *copier) value(v *value) *value {
	if v == nil {
		return nil
	}
	rebased := len(c.from) > 0 && (len(v.labels) > 0 || v.verdict != nil)
	local := slices.ContainsFunc(v.objects, func(o *object) bool { return !o.global || o.stamp == c.stamp })
	if !rebased && !local && v.tuple == nil {
		return v
	}
	out := v.copy()
	if rebased {
		out.labels = mapLabels(v.labels, func(l *label) { *l = c.label(*l) })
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
			} else {
				out.labels = joinLabels(out.labels, c.fold(o, 2))
			}
		}
	}
	return out
}

// object returns o's copy, or nil if too much has been copied already.
func (c *copier) object(o *object) *object {
	switch {
	case o.stamp == c.stamp:
		return o.twin
	case o.global:
		return o
	case c.copied >= maxGraph:
		return nil
	}
	c.copied++
	twin := c.s.newObject()
	twin.class, twin.function, twin.router = o.class, o.function, o.router
	twin.exact, twin.list, twin.resolves, twin.called = o.exact, o.list, o.resolves, o.called
	o.stamp, o.twin = c.stamp, twin
	c.s.steps += len(o.fields)
	for _, field := range o.fields {
		if field.value != nil {
			twin.cell(field.name).value = c.value(field.value)
		}
	}
	return twin
}

func (c *copier) fold(o *object, depth int) (labels []label) {
	for _, field := range o.fields {
		if field.value == nil {
			continue
		}
		labels = joinLabels(labels, mapLabels(field.value.labels, func(l *label) {
			*l = c.label(*l)
			l.marks |= mergedFields
		}))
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
	if len(c.from) == 0 {
		return facts
	}
	facts = slices.Clone(facts)
	for i := range facts {
		facts[i].id, _ = c.identity(facts[i].id)
	}
	return facts
}
