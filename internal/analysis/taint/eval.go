package taint

import (
	"github.com/sluice/sluice/internal/analysis/ir"
	"github.com/sluice/sluice/internal/analysis/spec"
	"github.com/sluice/sluice/internal/finding"
)

// A frame is one activation of a function, or a module's top level.
type frame struct {
	module   *module
	function *function
	// class is the innermost class around the code.
	class   *class
	slots   []cell
	this    *value
	exit    fork
	jumps   *jump
	handler *fork
	yielded *object
	// lent: a local class keeps its variables.
	lent bool
	// open: nothing is assumed of its caller.
	open bool
	outcome
}

// An outcome is what an activation tells its caller, besides its result.
type outcome struct {
	thrown *value
	// hot: input has been seen in this activation. sourced: it came from a source here.
	hot, sourced bool
}

// A site is a place in the code.
type site struct {
	module   *module
	span     ir.Span
	function *function
}

func (s *solver) siteOf(span ir.Span) site { return site{s.frame.module, span, s.frame.function} }

func (s *solver) node(ref int32) *ir.Node  { return &s.frame.module.Nodes[ref] }
func (s *solver) list(l int32) []ir.Ref    { return s.frame.module.List(ir.List(l)) }
func (s *solver) nameAt(str int32) *name   { return s.nameIn(s.frame.module, ir.Str(str)) }
func (s *solver) operand(ref int32) *value { return s.eval(ir.Ref(ref)) }

// eval runs one node and returns its value, which is never nil.
func (s *solver) eval(ref ir.Ref) *value {
	s.steps++
	switch n := &s.frame.module.Nodes[ref]; n.Op {
	case ir.OpString:
		return s.stringLiteral(ir.Str(n.A))
	case ir.OpInt:
		if n.A >= 0 && int(n.A) < len(s.smallInts) {
			return s.smallInts[n.A]
		}
		return intValue(int(n.A))
	case ir.OpBool:
		return boolValue(n.A != 0)
	case ir.OpNull:
		return null
	case ir.OpLocal:
		return s.settled(orUnknown(s.frame.slots[n.A].value))
	case ir.OpBoxed:
		return orUnknown(s.get(s.box(n.A), s.names.boxed))
	case ir.OpGlobal:
		return s.readGlobal(n)
	case ir.OpFree:
		return s.readFree(n)
	case ir.OpImport:
		return s.importModule(s.frame.module, s.frame.module.String(ir.Str(n.A)))
	case ir.OpLoad:
		return s.evalLoad(n)
	case ir.OpIndex:
		return s.evalIndex(n)
	case ir.OpElement:
		return s.element(s.operand(n.A), ir.Part(n.Flag))
	case ir.OpAssign:
		v := s.operand(n.B)
		if !s.dead {
			s.assign(n, v)
		}
		return v
	case ir.OpCall:
		return s.evalCall(n)
	case ir.OpSuper, ir.OpKeyword, ir.OpEntry, ir.OpSpread:
		return s.operand(n.A)
	case ir.OpConcat:
		return s.concat(s.evalAll(s.list(n.A))...)
	case ir.OpBinary:
		left := s.operand(n.A)
		s.site = s.siteOf(n.Span)
		return s.binary(ir.Operator(n.Flag), left, s.operand(n.B))
	case ir.OpNot:
		return asCondition(s.operand(n.A), falsy)
	case ir.OpObject:
		return s.evalObject(n)
	case ir.OpArray:
		return s.evalArray(n)
	case ir.OpTuple:
		return &value{tuple: s.evalAll(s.list(n.A))}
	case ir.OpFunc:
		return s.defineFunction(&s.frame.module.functions[n.A])
	case ir.OpClass:
		return s.defineClass(n.A)
	case ir.OpCast:
		return s.cast(s.operand(n.A), s.typeHere(n.B))
	case ir.OpGeneric:
		return s.generic(n)
	case ir.OpTypeTest:
		return s.typeTest(s.operand(n.A), s.typeHere(n.B))
	case ir.OpSeq:
		v := unknown
		steps := s.list(n.A)
		for i, step := range steps {
			if s.unused = nil; i+1 < len(steps) || s.frame.function != nil && s.frame.function.Body == ref {
				s.unused = s.node(int32(step))
			}
			if v = s.eval(step); s.dead {
				break
			}
		}
		return v
	case ir.OpUnknown:
		return tainted(s.labelsOfAll(s.evalAll(s.list(n.A))))
	case ir.OpNone, ir.OpNumber:
		return unknown
	default:
		return orUnknown(s.control(n))
	}
}

func (s *solver) evalAll(refs []ir.Ref) []*value {
	values := make([]*value, len(refs))
	for i, ref := range refs {
		values[i] = s.eval(ref)
	}
	return values
}

func (s *solver) labelsOfAll(values []*value) (labels []label) {
	for _, v := range values {
		labels = joinLabels(labels, s.deepLabels(v))
	}
	return labels
}

func (s *solver) stringLiteral(str ir.Str) *value {
	entry := &s.frame.module.strings[str]
	if entry.literal == nil {
		entry.literal = stringValue(s.frame.module.String(str))
		entry.literal.flags = literal
	}
	return entry.literal
}

// box returns the object that holds a variable which closures share.
func (s *solver) box(slot int32) *object {
	c := &s.frame.slots[slot]
	if c.value == nil || len(c.value.objects) == 0 {
		o := s.newObject()
		o.born, o.global = c.born, s.frame.function == nil
		c.value = o.value()
	}
	return c.value.objects[0]
}

// enclosingField returns the class around c, or c itself, that has a field of the name.
func (s *solver) enclosingField(c *class, n *name) *class {
	for c != nil && s.member(c, n).field == nil {
		c = c.outer
	}
	return c
}

// instanceIn returns the current receiver if it is an instance of c, and otherwise an unknown one.
func (s *solver) instanceIn(c *class) *value {
	this := s.frame.this
	for inner := s.frame.class; this != nil && inner != nil; inner = inner.outer {
		if inner == c {
			return s.settled(this)
		}
		if len(this.objects) == 0 {
			break
		}
		this = this.objects[0].peek(s.names.outer)
	}
	return c.instance
}

func (s *solver) readFree(n *ir.Node) *value {
	if s.traits.ImplicitMembers {
		field := s.nameAt(n.B)
		if c := s.enclosingField(s.frame.class, field); c != nil {
			if m := s.member(c, field); m.field.Flags&ir.Static != 0 {
				return orUnknown(s.read(s.staticField(m, field)))
			}
			s.site = s.siteOf(n.Span)
			return s.load(s.instanceIn(c), field)
		}
	}
	outer := s.outer(s.frame.module, ir.Str(n.B))
	if outer.cell != nil {
		return orUnknown(s.read(outer.cell))
	}
	if lib := outer.value.lib; lib != nil && lib.Source != nil {
		return s.fromSource(outer.value, lib, nil, n.Span)
	}
	return outer.value
}

// assign runs an assignment whose value is v.
func (s *solver) assign(n *ir.Node, v *value) {
	target := s.node(n.A)
	at := s.siteOf(n.Span)
	switch target.Op {
	case ir.OpLoad:
		owner, field := s.operand(target.A), s.nameAt(target.B)
		s.checkStore(owner, ir.Ref(target.A), field, v, at, ir.Ref(n.B))
		s.site = at
		s.store(s.withIdentity(ir.Ref(target.A), owner, v), field, s.stepped(v, finding.StepAssign, at, field.text))
	case ir.OpIndex:
		owner, key := s.operand(target.A), s.operand(target.B)
		s.checkKeyedStore(owner, ir.Ref(target.A), key, v, at, ir.Ref(n.B))
		s.site = at
		s.put(s.withIdentity(ir.Ref(target.A), owner, v), key, s.stepped(v, finding.StepAssign, at, s.lastName(at.module, ir.Ref(target.A)).text))
	case ir.OpLocal, ir.OpBoxed, ir.OpGlobal, ir.OpFree:
		if target.Op == ir.OpGlobal && s.frame.function == nil {
			s.checkAssignedName(s.nameAt(target.B), v, at, ir.Ref(n.B))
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

// stepped adds a step to the traces of v's inputs.
func (s *solver) stepped(v *value, kind finding.StepKind, at site, subject string) *value {
	if len(v.labels) == 0 {
		return v
	}
	return v.withLabels(mapLabels(v.labels, func(l *label) {
		l.step = &step{previous: l.step, module: at.module, span: at.span, kind: kind, subject: subject, function: at.function}
	}))
}
