package taint

import (
	"github.com/sluice/sluice/internal/analysis/ir"
	"github.com/sluice/sluice/internal/analysis/spec"
	"github.com/sluice/sluice/internal/finding"
)

// assign runs an assignment whose value is v.
func (s *solver) assign(n *ir.Node, v *value) {
	target := s.node(n.A)
	at := s.siteOf(n.Span)
	switch target.Op {
	case ir.OpLoad:
		owner, field := s.operand(target.A), s.nameAt(target.B)
		s.checkStore(owner, ir.Ref(target.A), field, v, at, ir.Ref(n.B))
		if s.site = at; s.callProperty(owner, ir.Ref(target.A), field.text, "=", argument{value: v, ref: ir.Ref(n.B)}) == nil {
			s.store(s.withIdentity(ir.Ref(target.A), owner, v), field, s.stepped(v, finding.StepAssign, at, field.text))
		}
	case ir.OpIndex:
		owner, key := s.operand(target.A), s.operand(target.B)
		s.checkKeyedStore(owner, ir.Ref(target.A), key, v, at, ir.Ref(n.B))
		if s.site = at; s.callProperty(owner, ir.Ref(target.A), "Item", "=", argument{value: key}, argument{value: v, ref: ir.Ref(n.B)}) == nil {
			s.put(s.withIdentity(ir.Ref(target.A), owner, v), key, s.stepped(v, finding.StepAssign, at, s.lastName(at.module, ir.Ref(target.A)).text))
		}
	case ir.OpLocal, ir.OpBoxed, ir.OpGlobal, ir.OpFree:
		if target.Op == ir.OpGlobal && s.frame.function == nil {
			s.checkAssignedName(s.nameAt(target.B), v, at, ir.Ref(n.B))
		}
		if target.Op == ir.OpFree && s.traits.Properties {
			if c := s.enclosingField(s.frame.class, s.nameAt(target.B)); c != nil && len(s.member(c, s.name(s.nameAt(target.B).text+"=")).methods) > 0 {
				s.site = at
				s.callProperty(s.ownInstance(c), 0, s.nameAt(target.B).text, "=", argument{value: v, ref: ir.Ref(n.B)})
				return
			}
		}
		if len(v.labels) > 0 && target.B != 0 {
			v = s.stepped(v, finding.StepAssign, at, s.nameAt(target.B).text)
		}
		s.setVariable(target, v)
	}
}

func (s *solver) setVariable(target *ir.Node, v *value) {
	switch target.Op {
	case ir.OpLocal:
		s.write(&s.frame.slots[target.A], v)
	case ir.OpBoxed:
		s.set(s.box(target.A), s.names.boxed, v)
	case ir.OpGlobal:
		s.writeGlobal(s.globalCell(ir.Str(target.B)), v)
	case ir.OpFree:
		field := s.nameAt(target.B)
		if c := s.enclosingField(s.frame.class, field); c != nil && s.traits.ImplicitMembers {
			s.store(s.ownInstance(c), field, v)
		} else if c := s.frame.class; c != nil && s.traits.Properties && s.libMember(c, field) != nil {
			s.store(s.ownInstance(c), field, v)
		} else if outer := s.outer(s.frame.module, ir.Str(target.B)); outer.cell != nil {
			s.share(outer.cell, v)
		}
	}
}

// ownInstance is instanceIn for a write, which needs an object.
func (s *solver) ownInstance(c *class) *value {
	this := s.instanceIn(c)
	if len(this.objects) == 0 && s.frame.this != nil && c == s.frame.class && s.frame.hot {
		this = s.embodied(this)
		s.frame.this = this
		if fn := s.frame.function; fn.Receiver != 0 {
			s.setParameter(&fn.module.Params[fn.Receiver], this)
		}
	}
	return this
}

func (s *solver) embodied(v *value) *value {
	o := s.newObject()
	o.class = v.class
	c := v.copy()
	c.objects, c.flags = o.value().objects, c.flags&^mixed
	if c.kind == nullKind {
		c.kind, c.truth = unknownKind, 0
	}
	return c
}

// withIdentity gives the value at ref an object, so that it can be made to hold stored.
func (s *solver) withIdentity(ref ir.Ref, v, stored *value) *value {
	if len(v.objects) > 0 {
		return v
	}
	if v.is(accounted) {
		v = v.unaccounted()
		s.replace(ref, v)
	}
	if len(v.labels)+len(stored.labels)+len(stored.objects)+len(stored.tuple) == 0 && stored.lib == nil && stored.class == nil {
		return v // nothing worth knowing is lost
	}
	if v.lib != nil && v.lib != s.library.Foreign && !v.is(made) && len(v.labels) == 0 && s.isImported(int32(ref)) {
		return s.libState(v.lib).value()
	}
	v = s.embodied(v)
	s.replace(ref, v)
	return v
}

func (s *solver) isImported(ref int32) bool {
	n := s.node(ref)
	return n.Op == ir.OpGlobal || n.Op == ir.OpLoad && s.isImported(n.A)
}

// libState holds what the project stores on a library's own object, such as a request's globals.
func (s *solver) libState(lib *spec.Node) *object {
	if s.libStates[lib] == nil {
		s.libStates[lib] = s.newObject()
		s.libStates[lib].global = true
	}
	return s.libStates[lib]
}

// replace makes the variable or field at ref hold v, with none of an assignment's checks.
func (s *solver) replace(ref ir.Ref, v *value) {
	switch n := s.node(int32(ref)); n.Op {
	case ir.OpLoad:
		if s.isPlace(n.A) {
			s.store(s.withIdentity(ir.Ref(n.A), s.operand(n.A), v), s.nameAt(n.B), v)
		}
	case ir.OpIndex:
		if s.isPlace(n.A) && (s.isPlace(n.B) || s.node(n.B).Op == ir.OpString || s.node(n.B).Op == ir.OpInt) {
			s.put(s.withIdentity(ir.Ref(n.A), s.operand(n.A), v), s.operand(n.B), v)
		}
	case ir.OpCast, ir.OpKeyword:
		s.replace(ir.Ref(n.A), v)
	case ir.OpLocal, ir.OpBoxed:
		if fn := s.frame.function; fn != nil && fn.Receiver != 0 && fn.module.Params[fn.Receiver].Slot == n.A {
			s.frame.this = v
		}
		s.setVariable(n, v)
	case ir.OpGlobal, ir.OpFree:
		s.setVariable(n, v)
	}
}

// isPlace reports whether evaluating ref again has no effect.
func (s *solver) isPlace(ref int32) bool {
	switch n := s.node(ref); n.Op {
	case ir.OpLocal, ir.OpBoxed, ir.OpGlobal, ir.OpFree:
		return true
	case ir.OpLoad:
		return s.isPlace(n.A)
	}
	return false
}
