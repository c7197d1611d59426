package taint

import (
	"slices"

	"github.com/sluice/sluice/internal/analysis/ir"
)

// A struct has the members of the types that it embeds, and holds each of those in a field.

// embedding returns the field through which instances of c have the member n, or nil.
func (s *solver) embedding(c *class, n *name) *name {
	if c == nil || c.Bases == 0 || !s.traits.Structs {
		return nil
	}
	m := s.member(c, n)
	if m.owner == c {
		return nil
	}
	var foreign *name
	for _, field := range c.module.Fields[c.Fields.From:c.Fields.To] {
		if !slices.Contains(c.module.List(c.Bases), field.Type) {
			continue
		}
		switch typ := s.typeIn(c.module, c, field.Type); {
		case typ.class != nil && s.member(typ.class, n) != noMember, typ.lib != nil && typ.lib.Member(n.text) != nil:
			return s.nameIn(c.module, field.Name)
		case typ.class == nil && m == noMember && foreign == nil:
			foreign = s.nameIn(c.module, field.Name)
		}
	}
	return foreign
}

// promoted returns the embedded value that holds v's field n, or nil if v holds it itself.
func (s *solver) promoted(v *value, n *name) *value {
	if len(v.objects) == 0 {
		return nil
	}
	field := s.embedding(v.class, n)
	if field == nil || slices.ContainsFunc(v.objects, func(o *object) bool { return o.peek(n) != nil || o.peek(field) == nil }) {
		return nil
	}
	return s.load(v, field)
}

// delegate returns the embedded interface value that a call of v's method n goes to, or nil.
func (s *solver) delegate(v *value, n *name) *value {
	field := s.embedding(v.class, n)
	if field == nil {
		return nil
	}
	if methods := s.member(v.class, n).methods; len(methods) == 0 || methods[0].Flags&ir.Abstract == 0 {
		return nil
	}
	inner := s.load(v, field)
	if inner.class == nil || inner.class == v.class {
		return nil
	}
	return inner
}

// storedFunctions holds every function that set-up code put in a field, in any instance.
func (s *solver) storedFunctions(m *member, n *name) *cell {
	return m.owner.object.cell(s.hiddenName("functions " + n.text))
}

func (s *solver) learnFunctions(m *member, n *name, v *value) {
	for _, o := range v.objects {
		if o.function != nil && (o.global || !s.frame.hot) {
			s.share(s.storedFunctions(m, n), o.value())
		}
	}
}
