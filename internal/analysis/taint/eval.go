package taint

import (
	"github.com/sluice/sluice/internal/analysis/ir"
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
	script  *scriptRun
	// lent: a local class keeps its variables.
	lent bool
	// open: nothing is assumed of its caller.
	open bool
	// generic: it has called a library's function or class that its caller chose.
	generic bool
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
		right := s.operand(n.B)
		if len(left.labels)+len(right.labels) > 0 {
			s.checkPasswordTest(n, left, right)
		}
		return s.binary(ir.Operator(n.Flag), left, right)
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
	if n.Flag&ir.FlagType != 0 {
		if v := s.nestedClass(s.frame.class, s.nameAt(n.B)); v != nil {
			return v
		}
	} else if s.traits.ImplicitMembers {
		field := s.nameAt(n.B)
		if c := s.enclosingField(s.frame.class, field); c != nil {
			if m := s.member(c, field); m.field.Flags&ir.Static != 0 {
				return orUnknown(s.read(s.staticField(m, field)))
			}
			s.site = s.siteOf(n.Span)
			return s.load(s.instanceIn(c), field)
		}
		if s.traits.Properties {
			s.site = s.siteOf(n.Span)
			if v := s.bareMember(field); v != nil {
				return v
			}
		}
	}
	return s.readOuter(n)
}

func (s *solver) readOuter(n *ir.Node) *value {
	outer := s.outer(s.frame.module, ir.Str(n.B))
	if outer.cell != nil {
		return orUnknown(s.read(outer.cell))
	}
	if lib := outer.value.lib; lib != nil && lib.Source != nil {
		return s.fromSource(outer.value, lib, nil, n.Span)
	}
	return outer.value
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
