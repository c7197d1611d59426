package taint

import (
	"slices"

	"github.com/sluice/sluice/internal/analysis/ir"
	"github.com/sluice/sluice/internal/analysis/spec"
)

// A class is one of the project's types.
type class struct {
	*ir.Class
	module *module
	name   *name
	// object is the class as a value. It holds the static fields.
	object *object
	// instance is an instance that nothing more is known of.
	instance *value
	// frame evaluates its bases, annotations and static fields.
	frame   *frame
	outer   *class
	methods []*function
	// parts are its later definitions, each of which has it as its whole.
	parts []*class
	whole *class

	linked     bool
	bases      []*class
	subclasses []*class
	// libs are the library types that it extends, directly or not.
	libs []*spec.Node
	// described is the library type that the class itself is, if any.
	described *spec.Node
	// underlying is the first base that is not a project class.
	underlying *value
	lineage    []*class

	// guards are the middleware that its own code names for its handlers.
	guards []filterRule

	members map[*name]*member
	// learned holds the types that code was seen to store in fields.
	learned map[*name]*value
	sampled bool
}

// A member is what one name means in a class, inherited or not.
type member struct {
	methods []*function
	field   *ir.Field
	owner   *class
	// overrides holds the subclasses' versions of the methods, once overridesKnown is set.
	overrides      [][]*function
	overridesKnown bool
}

var noMember = &member{}

func (s *solver) classAt(m *module, index int32) *class {
	if index == 0 {
		return nil
	}
	if c := m.classes[index]; c != nil {
		return c
	}
	c := &class{Class: &m.Classes[index], module: m, object: s.newObject()}
	m.classes[index] = c
	c.name, c.outer, c.instance = s.nameIn(m, c.Name), s.classAt(m, c.Outer), &value{class: c}
	c.frame = &frame{module: m, slots: m.top.slots, class: c}
	c.object.global, c.object.defines = true, c
	for _, ref := range m.List(c.Methods) {
		if n := m.Nodes[ref]; n.Op == ir.OpFunc {
			fn := &m.functions[n.A]
			fn.owner = c
			c.methods = append(c.methods, fn)
		}
	}
	s.classes = append(s.classes, c)
	if c.Flags&ir.Partial != 0 && c.Parent == 0 {
		m.classes[index] = s.joinPart(c)
	}
	return m.classes[index]
}

// canEvaluate reports whether the variables around the class's definition exist.
func (c *class) canEvaluate() bool { return c.Parent == 0 || c.frame.function != nil }

// defineClass evaluates a class definition. The methods of a local class capture the current variables.
func (s *solver) defineClass(index int32) *value {
	c := s.classAt(s.frame.module, index)
	if s.frame.function != nil {
		first := !c.canEvaluate()
		s.frame.lent = true
		c.frame = &frame{module: c.module, function: s.frame.function, slots: s.frame.slots, class: c}
		if s.link(c); first {
			defer s.isolated(c.frame, func() { s.findClassEntries(c) })
		}
	}
	for _, fn := range c.methods {
		if fn.Captures != 0 {
			fn.closure = s.closureOf(fn)
		}
	}
	return c.object.value()
}

// link resolves a class's bases.
func (s *solver) link(c *class) {
	if c.linked {
		return
	}
	c.linked, c.lineage = true, []*class{c}
	if s.traits.DottedPackages && c.outer == nil {
		// A project may hold a library's own source. Its spec still says best what it does.
		c.described = s.library.Module(c.module.String(c.module.Package) + "." + c.name.text)
	}
	if s.traits.OpenClasses {
		if lib := s.library.Module(c.qualifiedName()); lib != nil {
			c.libs = append(c.libs, lib)
		}
	}
	for _, part := range c.definitions() {
		c.lineage = appendNew(c.lineage, part)
		s.linkBases(c, part)
	}
}

// linkBases gives c the bases that one of its definitions names.
func (s *solver) linkBases(c, part *class) {
	in := *part.frame
	in.class = part.outer
	for _, ref := range part.module.List(part.Bases) {
		base := unknown
		if part.canEvaluate() || isTypeExpression(part.module.File, ref) {
			s.isolated(&in, func() { base = s.asType(s.eval(ref)) })
		}
		if parent := base.class; parent != nil && parent != c {
			if s.link(parent); len(parent.lineage) > maxAncestors {
				continue
			}
			c.bases, parent.subclasses = append(c.bases, parent), append(parent.subclasses, c)
			c.lineage, c.libs = appendNew(c.lineage, parent.lineage...), appendNew(c.libs, parent.libs...)
			base = orUnknown(parent.underlying)
		} else if base.lib != nil && base.lib != s.library.Foreign {
			c.libs = appendNew(c.libs, base.lib)
		} else if guess := s.ofAny(s.lastName(part.module, ref)); guess != nil && len(guess.BaseEntries) > 0 {
			c.libs = appendNew(c.libs, guess)
		}
		if c.underlying == nil && base != unknown {
			c.underlying = base
		}
	}
}

func appendNew[T comparable](list []T, items ...T) []T {
	for _, item := range items {
		if !slices.Contains(list, item) {
			list = append(list, item)
		}
	}
	return list
}

// lastName returns the name that an expression ends in, as "route" for app.route("/").
func (s *solver) lastName(m *module, ref ir.Ref) *name {
	switch n := &m.Nodes[ref]; n.Op {
	case ir.OpCall, ir.OpGeneric:
		return s.lastName(m, ir.Ref(n.A))
	case ir.OpLoad, ir.OpFree, ir.OpGlobal, ir.OpLocal, ir.OpBoxed:
		return s.nameIn(m, ir.Str(n.B))
	}
	return s.nameIn(m, 0)
}

func (s *solver) member(c *class, n *name) *member {
	if m := c.members[n]; m != nil {
		return m
	}
	s.link(c)
	if c.members == nil {
		s.indexMembers(c)
		return s.member(c, n)
	}
	found := noMember
	for _, base := range c.bases {
		if !slices.Contains(base.lineage, c) {
			found = inherit(found, s.member(base, n))
		}
	}
	c.members[n] = found
	return found
}

func (s *solver) indexMembers(c *class) {
	c.members = make(map[*name]*member, len(c.methods)+int(c.Fields.To-c.Fields.From))
	own := func(n *name) *member {
		if c.members[n] == nil {
			c.members[n] = &member{owner: c}
		}
		return c.members[n]
	}
	var methods []*function
	for _, part := range c.definitions() {
		for i := part.Fields.From; i < part.Fields.To; i++ {
			m := own(s.nameIn(part.module, part.module.Fields[i].Name))
			m.field, m.owner = &part.module.Fields[i], part
		}
		methods = append(methods, part.methods...)
	}
	for _, fn := range methods {
		if fn.Flags&ir.Constructor != 0 && fn.name != s.names.constructor {
			own(s.names.constructor).methods = append(own(s.names.constructor).methods, fn)
		}
		own(fn.name).methods = append(own(fn.name).methods, fn)
	}
	if !s.traits.Overloads && !s.traits.Messages {
		return
	}
	// A name may be overloaded here and in a base, be static in one of them, or be a method here and a field there.
	for _, fn := range methods {
		for _, base := range c.bases {
			if fn.Flags&ir.Constructor == 0 && !slices.Contains(base.lineage, c) {
				c.members[fn.name] = inherit(c.members[fn.name], s.member(base, fn.name))
			}
		}
	}
}

// inherit returns own together with what it does not hide of inherited.
func inherit(own, inherited *member) *member {
	if inherited == noMember {
		return own
	}
	m := &member{methods: own.methods, field: own.field, owner: own.owner}
	if m.field == nil && (inherited.field != nil || own == noMember) {
		m.field, m.owner = inherited.field, inherited.owner
	}
	for _, fn := range inherited.methods {
		if !slices.ContainsFunc(own.methods, func(have *function) bool { return have.overrides(fn) }) {
			m.methods = append(slices.Clip(m.methods), fn)
		}
	}
	return m
}

func (fn *function) overrides(other *function) bool {
	return fn == other || len(fn.params) == len(other.params) && (fn.Flags^other.Flags)&ir.Static == 0 && (fn.Flags&ir.Abstract == 0 || other.Flags&ir.Abstract != 0)
}

// overridesOf returns the versions of a method that the subtypes of c define.
func (s *solver) overridesOf(c *class, m *member, n *name) [][]*function {
	if m.overridesKnown {
		return m.overrides
	}
	m.overridesKnown, m.overrides = !s.starting, nil
	var owners []*class
	for _, fn := range n.functions {
		if fn.owner != nil && fn.owner != c && fn.Flags&ir.Abstract == 0 {
			owners = appendNew(owners, fn.owner)
		}
		if len(owners) > 40*maxTargets {
			return nil
		}
	}
	for _, owner := range owners {
		if s.isSubtype(owner, c) {
			concrete := slices.DeleteFunc(slices.Clone(s.member(owner, n).methods), func(fn *function) bool { return fn.Flags&ir.Abstract != 0 })
			m.overrides = append(m.overrides, concrete)
		}
	}
	return m.overrides
}

func (s *solver) isSubtype(c, of *class) bool {
	s.link(c)
	if slices.Contains(c.lineage, of) {
		return true
	}
	if !s.traits.StructuralInterfaces || of.Flags&ir.Abstract == 0 {
		return false
	}
	s.link(of)
	for _, part := range of.lineage {
		for _, fn := range part.methods {
			if !slices.ContainsFunc(s.member(c, fn.name).methods, func(have *function) bool { return len(have.params) == len(fn.params) }) {
				return false
			}
		}
	}
	return true
}

// libMember returns a member that a class has from a library, or nil.
func (s *solver) libMember(c *class, n *name) *spec.Node {
	s.link(c)
	for _, lib := range c.libs {
		if node := lib.Member(n.text); node != nil {
			return node
		}
	}
	return nil
}
