package taint

import (
	"slices"

	"github.com/sluice/sluice/internal/analysis/ir"
	"github.com/sluice/sluice/internal/analysis/spec"
)

// A type is held as an unknown value of that type.

// typeIn evaluates a type that is written in a module, inside the class c if any.
func (s *solver) typeIn(m *module, c *class, ref ir.Ref) *value {
	if ref == 0 {
		return unknown
	}
	n := &m.Nodes[ref]
	key := ref
	if n.Op == ir.OpGlobal || n.Op == ir.OpFree && (c == nil || !s.traits.ImplicitMembers || s.enclosingField(c, s.nameIn(m, ir.Str(n.B))) == nil) {
		key = ir.Ref(-n.B) // a plain name means the same throughout its file
	}
	if typ := m.types[key]; typ != nil {
		return typ
	}
	typ := unknown
	if isTypeExpression(m.File, ref) {
		s.isolated(&frame{module: m, slots: m.top.slots, class: c}, func() { typ = s.asType(s.eval(ref)) })
	}
	if typ != unknown || !s.starting {
		if m.types == nil {
			m.types = map[ir.Ref]*value{}
		}
		m.types[key] = typ
	}
	return typ
}

// isTypeExpression reports whether ref can be evaluated outside its function.
func isTypeExpression(file *ir.File, ref ir.Ref) bool {
	switch n := &file.Nodes[ref]; n.Op {
	case ir.OpNone, ir.OpFree, ir.OpGlobal, ir.OpImport, ir.OpGeneric, ir.OpTuple:
		return n.Op != ir.OpTuple || !slices.ContainsFunc(file.List(ir.List(n.A)), func(part ir.Ref) bool { return !isTypeExpression(file, part) })
	case ir.OpLoad:
		return isTypeExpression(file, ir.Ref(n.A))
	}
	return false
}

func (s *solver) typeHere(ref int32) *value {
	return s.typeIn(s.frame.module, s.frame.class, ir.Ref(ref))
}

// asType turns a class or library path into an unknown instance of it.
func (s *solver) asType(v *value) *value {
	switch {
	case v.tuple != nil:
		types := make([]*value, len(v.tuple))
		for i, part := range v.tuple {
			types[i] = s.asType(part)
		}
		return &value{tuple: types}
	case v.element != nil:
		return v
	case len(v.objects) > 0 && v.objects[0].defines != nil:
		c := v.objects[0].defines
		if s.traits.DottedPackages {
			if s.link(c); c.described != nil {
				return s.instanceOf(c.described)
			}
		}
		return c.instance
	case v.lib != nil:
		return s.instanceOf(v.lib)
	}
	return unknown
}

func (s *solver) instanceOf(lib *spec.Node) *value {
	v := s.libInstances[lib]
	if v == nil {
		v = &value{lib: lib, flags: made}
		s.libInstances[lib] = v
	}
	return v
}

func (s *solver) generic(n *ir.Node) *value {
	typ := s.typeHere(n.A).copy()
	typ.element = s.typeHere(n.B)
	return typ
}

// limitsOf returns the threats that no value of a type can carry.
func (s *solver) limitsOf(typ *value) threats {
	switch {
	case typ.element != nil:
		// A map's keys may be text though its values are numbers, but such maps seldom reach a sink whole.
		return s.limitsOf(typ.element) &^ shaped
	case typ.lib != nil && typ.lib.Scalar, typ.class != nil && typ.class.Flags&ir.Enum != 0:
		return anything
	case typ.lib != nil && typ.lib.Text:
		return shaped
	case typ.class != nil:
		s.link(typ.class)
		if base := typ.class.underlying; base != nil && base.element == nil && base.class == nil {
			return s.limitsOf(base)
		}
		return shaped * threats(boolToInt(s.traits.EnforcedTypes))
	}
	return 0
}

func boolToInt(b bool) int {
	if b {
		return 1
	}
	return 0
}

// cast gives v a declared type, where it has no better one.
func (s *solver) cast(v, typ *value) *value {
	switch {
	case typ == unknown || v == typ:
		return v
	case s.prover != nil && s.traits.EnforcedTypes && typ.lib != nil && typ.lib.Scalar && typ.element == nil && !v.exact():
		return s.chosenNumber(typ)
	case v.is(accounted) && !v.hasText() && threatsOf(v.labels) == untrusted:
		return s.cast(v.unaccounted(), typ)
	case v == unknown:
		return typ
	case typ.tuple != nil:
		parts := make([]*value, len(typ.tuple))
		for i, part := range typ.tuple {
			parts[i] = s.cast(s.tuplePart(v, i), part)
		}
		return &value{tuple: parts}
	}
	c := *v
	if len(v.labels) > 0 {
		if limits := s.limitsOf(typ); limits != 0 && threatsOf(v.labels)&limits&harms != 0 {
			c.labels = mapLabels(v.labels, func(l *label) {
				if s.traits.EnforcedTypes || l.marks&validated != 0 {
					l.clear(limits)
				}
			})
		}
	}
	if typ.lib != nil && c.class == nil && s.improves(typ.lib, &c) {
		c.lib, c.flags = typ.lib, c.flags&^guessed|made
	}
	if typ.class != nil && (c.class == nil || !s.isSubtype(c.class, typ.class) && s.traits.EnforcedTypes) {
		if c.class = typ.class; c.lib == s.library.Foreign {
			c.lib = nil
		}
	}
	if c.element == nil || c.element == unknown {
		c.element = typ.element
	}
	if c.equals(v) {
		return v
	}
	return c.copy()
}

// improves reports whether a declared library type says more about v than its present one.
func (s *solver) improves(declared *spec.Node, v *value) bool {
	switch {
	case v.lib == nil:
		return !v.constant() || v.kind == nullKind || declared.IsType()
	case v.lib == declared || !declared.IsType():
		return false
	}
	return !v.lib.IsType() || v.is(guessed) || slices.Contains(declared.Lineage(), v.lib) || s.traits.EnforcedTypes && !slices.Contains(v.lib.Lineage(), declared) && v.lib.Text
}

func (s *solver) tuplePart(v *value, i int) *value {
	switch {
	case v.tuple == nil:
		return s.resultAt(v, i)
	case i >= 0 && i < len(v.tuple):
		return s.settled(v.tuple[i])
	}
	return unknown
}

// typeTest is true when v has one of the types.
func (s *solver) typeTest(v, typ *value) *value {
	limits := anything
	for _, option := range append([]*value{typ}, typ.tuple...)[min(len(typ.tuple), 1):] {
		limits &= s.limitsOf(option)
	}
	if typ.lib != nil && typ.lib.Name == "Object" {
		return checked(nil, factsOn(v.labels, shaped))
	}
	return checked(factsOn(v.labels, limits), nil)
}
