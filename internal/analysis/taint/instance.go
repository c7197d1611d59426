package taint

import (
	"slices"
	"strings"

	"github.com/sluice/sluice/internal/analysis/ir"
)

func (s *solver) staticField(m *member, n *name) *cell {
	c := m.owner.object.cell(n)
	if c.slot == 0 && m.owner.canEvaluate() {
		c.slot = 1 // the cells of global objects are never merged, so slot is free to mark the first read
		v := s.evaluateOnce(m.owner.frame, m.field)
		c.value = s.join(c.value, v)
	}
	return c
}

// classMember returns what an instance, or the class itself, has from its class under a name, or nil.
func (s *solver) classMember(c *class, of *value, o *object, n *name) *value {
	m := s.member(c, n)
	switch {
	case m.field != nil && m.field.Flags&ir.Static != 0:
		v := orUnknown(s.read(s.staticField(m, n)))
		if o != c.object && m.field.Flags&ir.Const == 0 && !s.traits.EnforcedTypes {
			return s.join(s.learnedType(c, n), v)
		}
		return v
	case m.field != nil:
		return s.initialValue(m, of, o, n)
	case len(m.methods) == 0:
		if o != nil && (o.exact && !o.partial || o == c.object) {
			return nil
		}
		return s.learnedType(c, n)
	case m.methods[0].Flags&ir.Getter != 0 && o != c.object:
		return s.callFunction(m.methods[0], nil, &call{site: s.site, receiver: of})
	case o == c.object:
		return s.closureFor(m.methods[0]).value()
	}
	return s.bound(s.closureFor(m.methods[0]), of)
}

// initialValue returns an instance field that nothing has been seen to store.
func (s *solver) initialValue(m *member, of *value, o *object, n *name) *value {
	file, v := m.owner.module, unknown
	exact := o != nil && o.exact && !o.partial
	if bound := s.boundField(m, n); bound != nil && !exact && len(of.labels) == 0 && s.frame.class != nil && s.isSubtype(s.frame.class, m.owner) {
		return bound
	}
	switch node := &file.Nodes[m.field.Value]; {
	case node.Op == ir.OpFunc && file.Funcs[node.A].Flags&ir.Getter != 0:
		fn := &file.functions[node.A]
		if fn.owner = m.owner; fn.active == 0 {
			v = s.callFunction(fn, nil, &call{site: s.site, receiver: of})
		}
	case m.field.Value != 0 && m.owner.canEvaluate():
		s.isolated(m.owner.frame, func() { v = s.eval(m.field.Value) })
	}
	if !exact && m.field.Flags&ir.Const == 0 {
		// Other code may have set it since.
		if v.kind == stringKind {
			v = &value{kind: shapeKind, text: v.text}
		} else if v.constant() {
			v = unknown
		}
		v = v.softened()
	}
	if v == unknown && !exact && (m.field.Type == 0 || !s.traits.EnforcedTypes) {
		v = orUnknown(s.learnedType(m.owner, n))
	}
	if !exact {
		s.forget(v)
	}
	v = s.cast(v, s.typeIn(file, m.owner, m.field.Type))
	if o != nil && slices.ContainsFunc(v.objects, func(held *object) bool { return !held.global }) {
		s.set(o, n, v)
	}
	return v
}

// boundField returns the input in a field that an annotation has the framework fill, or nil.
func (s *solver) boundField(m *member, n *name) *value {
	file := m.owner.module
	for _, ref := range file.List(m.field.Annotations) {
		if lib := s.annotationType(file, m.owner, ref); lib != nil && lib.AnnotationSource != nil {
			id := rootIdentity(uint64(lib.ID)).child(fieldOf, n.hash)
			l := s.newInput(lib.AnnotationSource.Holds, id, site{module: file, span: m.field.Span}, n.text)
			return s.cast(s.settled(tainted([]label{l})), s.typeIn(file, m.owner, m.field.Type))
		}
	}
	return nil
}

// learnedType returns what a field of an unknown instance holds, judging by the constructor and by other stores.
func (s *solver) learnedType(c *class, n *name) *value {
	s.link(c)
	if !c.sampled && !s.starting && !s.traits.EnforcedTypes {
		c.sampled = true
		sample := s.newObject()
		sample.class, sample.exact = c, true
		s.isolated(c.frame, func() { s.initialize(c, sample.value(), &call{site: site{c.module, c.Span, nil}, rest: unknown}) })
		for _, field := range sample.fields {
			if v := field.value; v != nil && v.hasText() && len(v.labels) == 0 {
				s.learn(c, field.name, v.softened())
			}
		}
	}
	for _, ancestor := range c.lineage {
		if v := ancestor.learned[n]; v != nil {
			return v
		}
	}
	return nil
}

func (s *solver) learn(c *class, n *name, v *value) {
	if c.learned == nil {
		c.learned = map[*name]*value{}
	}
	if c.learned[n] == nil {
		c.learned[n] = v
	}
}

// learnStore remembers the type of what was stored in an instance's field, and never its data.
func (s *solver) learnStore(c *class, n *name, v *value) {
	if c.learned[n] != nil {
		return
	}
	typ := value{lib: v.lib, class: v.class, element: v.element, flags: v.flags & (made | guessed)}
	for _, o := range v.objects {
		if o.global {
			typ.objects = append(typ.objects, o)
		}
	}
	if typ.lib != nil && typ.lib != s.library.Foreign || typ.class != nil || typ.objects != nil {
		s.learn(c, n, typ.copy())
	}
}

// accessor returns the field that a method with no definition reads or writes, as generated getters do.
func (s *solver) accessor(c *class, n *name) *name {
	if m := s.member(c, n); m.field != nil && s.traits.Overloads {
		return n
	}
	for _, prefix := range []string{"get", "set", "is", "with"} {
		if rest, ok := strings.CutPrefix(n.text, prefix); ok && rest != "" {
			if field := s.name(strings.ToLower(rest[:1]) + rest[1:]); s.member(c, field).field != nil {
				return field
			}
		}
	}
	return nil
}

// construct makes an instance of a project class.
func (s *solver) construct(c *class, at *call) *value {
	o := s.newObject()
	o.class, o.exact = c, true
	if s.traits.ImplicitMembers && c.outer != nil && s.frame.this != nil && s.frame.hot && c.Flags&ir.Static == 0 {
		o.cell(s.names.outer).value = s.instanceIn(c.outer)
	}
	s.initialize(c, o.value(), at)
	return o.value()
}

// initialize runs the constructor of c on this.
func (s *solver) initialize(c *class, this *value, at *call) {
	init := *at
	init.receiver, init.receiverRef = this, 0
	fn := s.pickOverload(s.member(c, s.names.constructor).methods, at)
	if fn != nil && (c.Flags&ir.Record == 0 || len(fn.params) >= at.positional()) {
		s.callFunction(fn, nil, &init)
		return
	}
	fields := s.instanceFields(c)
	for i, arg := range at.args {
		switch {
		case arg.keyword != nil:
			s.fillAttribute(this, arg.keyword, arg.value)
		case c.Flags&ir.Record != 0 && i < len(fields):
			s.store(this, fields[i], arg.value)
		case s.traits.Blocks && len(arg.value.labels) == 0 && len(arg.value.objects) == 1 && !arg.value.objects[0].list && arg.value.class == nil:
			for _, field := range arg.value.objects[0].fields { // it stands for keyword arguments
				if field.value != nil {
					s.fillAttribute(this, field.name, s.settled(field.value))
				}
			}
		default:
			s.absorb(this, s.deepLabels(arg.value))
		}
	}
	if at.rest != nil {
		s.absorb(this, s.deepLabels(at.rest))
	}
	for _, lib := range c.libs {
		s.checkSinks(lib.Sinks, &init, 0)
	}
}

func (s *solver) instanceFields(c *class) (fields []*name) {
	for _, field := range c.module.Fields[c.Fields.From:c.Fields.To] {
		if field.Flags&ir.Static == 0 {
			fields = append(fields, s.nameIn(c.module, field.Name))
		}
	}
	return fields
}
