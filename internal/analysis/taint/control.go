package taint

import (
	"slices"

	"github.com/sluice/sluice/internal/analysis/ir"
)

// A jump is a statement that break or continue may go to.
type jump struct {
	outer *jump
	label int32
	// breaks is where break goes. continues is nil unless this is a loop.
	breaks, continues *fork
}

// control runs a node that branches or jumps. The result may be nil.
func (s *solver) control(n *ir.Node) *value {
	switch n.Op {
	case ir.OpIf:
		return s.evalIf(n)
	case ir.OpAnd:
		return s.shortCircuit(n, falsy)
	case ir.OpOr:
		return s.shortCircuit(n, truthy)
	case ir.OpSwitch:
		return s.evalSwitch(n)
	case ir.OpLoop:
		s.evalLoop(n)
	case ir.OpLabel:
		breaks := s.fork()
		s.frame.jumps = &jump{outer: s.frame.jumps, label: n.B, breaks: &breaks}
		v := s.operand(n.A)
		s.frame.jumps = s.frame.jumps.outer
		return s.finish(&breaks, v)
	case ir.OpBreak, ir.OpContinue:
		if to := s.jumpTarget(n); to != nil {
			s.keep(to, nil)
			s.dead = true
		}
	case ir.OpReturn:
		s.evalReturn(n)
	case ir.OpYield:
		s.yield(s.operand(n.A))
	case ir.OpThrow:
		s.raise(s.operand(n.A))
		s.dead = true
	case ir.OpTry:
		s.evalTry(n)
	}
	return nil
}

// assume follows the path on which the condition at ref, whose value is v, has a truth.
func (s *solver) assume(ref int32, v *value, t truth) {
	if v.decided() == -t {
		s.dead = true
		s.pruned++
		return
	}
	s.prove(v.follows(t)...)
	if s.frame.hot {
		s.narrow(ref, t)
	}
}

// narrow records a variable's truth, so that returning it tells the caller which path was taken.
func (s *solver) narrow(ref int32, t truth) {
	switch n := s.node(ref); {
	case n.Op == ir.OpNot:
		s.narrow(n.A, -t)
	case n.Op == ir.OpAnd && t == truthy, n.Op == ir.OpOr && t == falsy:
		s.narrow(n.A, t)
		s.narrow(n.B, t)
	case n.Op == ir.OpBinary && s.node(n.B).Op == ir.OpNull && ir.Operator(n.Flag) == ir.Equal:
		s.narrow(n.A, -t)
	case n.Op == ir.OpBinary && s.node(n.B).Op == ir.OpNull && ir.Operator(n.Flag) == ir.NotEqual:
		s.narrow(n.A, t)
	case n.Op == ir.OpCall && t == truthy && s.slashTest.site == s.siteOf(n.Span) && s.isVariable(s.slashTest.text):
		if v := s.eval(s.slashTest.text); v.kind == unknownKind && len(v.objects) == 0 {
			v = v.copy()
			v.kind, v.text = shapeKind, hole+"/"
			s.replace(s.slashTest.text, v)
		}
	case n.Op == ir.OpLocal:
		if c := &s.frame.slots[n.A]; c.value != nil && c.value.truth == 0 {
			s.write(c, c.value.having(t))
		}
	}
}

// A slashTest is the latest call that asked whether some text ends in a slash.
type slashTest struct {
	site site
	text ir.Ref
}

func (s *solver) isVariable(ref ir.Ref) bool {
	op := s.node(int32(ref)).Op
	return op == ir.OpLocal || op == ir.OpBoxed
}

func (v *value) having(t truth) *value {
	if v.truth == t {
		return v
	}
	c := v.copy()
	c.truth, c.flags = t, c.flags|soft
	if t == falsy {
		c.labels = nil
	}
	return c
}

func (s *solver) evalIf(n *ir.Node) *value {
	condition := s.operand(n.A)
	if s.dead {
		return nil
	}
	f := s.alternatives()
	var result *value
	if s.assume(n.A, condition, truthy); !s.dead {
		result = s.operand(n.B)
	}
	if n.C == 0 {
		result = unknown
	}
	s.next(&f, result)
	if s.assume(n.A, condition, falsy); !s.dead {
		result = s.operand(n.C)
	}
	return s.finish(&f, result)
}

// shortCircuit evaluates the right side only if the left lacks the truth that settles it.
func (s *solver) shortCircuit(n *ir.Node, settles truth) *value {
	left := s.operand(n.A)
	if s.dead || left.decided() == settles {
		s.pruned++
		return left
	}
	f := s.alternatives()
	if s.assume(n.A, left, settles); !s.dead && s.frame.hot {
		s.keep(&f, left.having(settles))
	} else {
		s.keep(&f, left)
	}
	s.rewind(&f)
	s.assume(n.A, left, -settles)
	return s.finish(&f, s.operand(n.B))
}

func (s *solver) evalSwitch(n *ir.Node) *value {
	subject := s.operand(n.A)
	if s.dead {
		return nil
	}
	cases := s.list(n.B)
	breaks := s.fork()
	// First find the facts with which each case is entered, then run the bodies, which may fall through.
	entries := make([]fork, len(cases)+1)
	fallback := len(cases)
	for i, ref := range cases {
		entries[i] = breaks
		values := s.list(s.node(int32(ref)).A)
		if len(values) == 0 {
			fallback = i
		}
		for _, candidate := range values {
			if s.dead {
				break
			}
			match := s.eval(candidate)
			if n.A != 0 {
				match, candidate = s.equal(s.settled(subject), match), 0
			}
			attempt := s.fork()
			s.assume(int32(candidate), match, truthy)
			s.keep(&entries[i], nil)
			s.rewind(&attempt)
			s.assume(int32(candidate), match, falsy)
		}
	}
	if fallback == len(cases) {
		s.keep(&breaks, nil)
	} else {
		s.keep(&entries[fallback], nil)
	}
	s.frame.jumps = &jump{outer: s.frame.jumps, breaks: &breaks}
	for i, ref := range cases {
		arm := s.node(int32(ref))
		if s.merge(&entries[i]); s.dead {
			continue
		}
		if result := s.operand(arm.B); arm.Flag&ir.FlagFalls != 0 && i+1 < len(cases) {
			s.keep(&entries[i+1], nil)
		} else {
			s.keep(&breaks, result)
		}
	}
	s.frame.jumps = s.frame.jumps.outer
	return s.merge(&breaks)
}

func (s *solver) jumpTarget(n *ir.Node) *fork {
	var loop *fork
	for j := s.frame.jumps; j != nil; j = j.outer {
		if j.continues != nil {
			loop = j.continues
		}
		switch {
		case j.label != n.B:
		case n.Op == ir.OpBreak:
			return j.breaks
		case loop != nil:
			return loop
		}
	}
	return nil
}

func (s *solver) evalReturn(n *ir.Node) {
	v := null
	if n.A != 0 {
		v = s.operand(n.A)
	}
	if fn := s.frame.function; fn != nil && !s.dead {
		if fn.entry != nil && len(fn.entry.Returns) > 0 {
			s.checkSinks(fn.entry.Returns, &call{site: s.siteOf(n.Span), name: fn.name, result: v, resultRef: ir.Ref(n.A)}, 0)
		}
		if fn.entry != nil && fn.entry.Renders != nil {
			s.renderResult(fn, v, s.siteOf(n.Span))
		}
		v = s.returned(v, s.siteOf(n.Span), fn.name.text)
	}
	s.keep(&s.frame.exit, v)
	s.dead = true
}

func (s *solver) yield(v *value) {
	if s.frame.yielded == nil {
		s.frame.yielded = s.newObject()
		s.frame.yielded.list = true
	}
	c := s.frame.yielded.cell(s.names.any)
	c.value = s.join(c.value, v) // not undone, so that it outlives the path
}

// raise records that v may be thrown here.
func (s *solver) raise(v *value) {
	if s.frame.handler != nil {
		s.keep(s.frame.handler, v)
	} else if !s.dead {
		s.frame.thrown = s.join(s.frame.thrown, v)
	}
}

func (s *solver) evalTry(n *ir.Node) {
	catches := s.list(n.B)
	after := s.fork()
	handler, outer := after, s.frame.handler
	// Any call may throw, so a handler starts from the states before and after the body as well.
	s.keep(&handler, unknown)
	if len(catches) > 0 {
		s.frame.handler = &handler
	}
	s.operand(n.A)
	s.frame.handler = outer
	addresses := slices.DeleteFunc(slices.Clone(s.facts[after.facts:]), func(f fact) bool { return f.clears&^anyHost != 0 })
	s.keep(&after, nil)
	s.dead = false
	s.facts = s.facts[:after.facts]
	for _, undo := range s.trail[after.trail:] {
		if old := undo.value; old != nil && len(old.labels) > 0 && len(catches) > 0 {
			s.write(undo.cell, s.join(undo.cell.value, old)) // input that the body went on to replace
		}
	}
	s.keep(&handler, unknown)
	thrown := s.merge(&handler)
	caught := s.fork()
	for _, ref := range catches {
		catch := s.node(int32(ref))
		s.replace(ir.Ref(catch.A), thrown)
		if s.onlyContinues(catch.B) {
			s.prove(addresses...) // a loop over a host's addresses skips what is no address
		}
		s.operand(catch.B)
		s.keep(&after, nil)
		s.rewind(&caught)
	}
	if len(after.paths) == 0 {
		s.operand(n.C)
		s.dead = true
		return
	}
	s.merge(&after)
	s.operand(n.C)
}

func (s *solver) onlyContinues(ref int32) bool {
	n := s.node(ref)
	return n.Op == ir.OpContinue || n.Op == ir.OpSeq && len(s.list(n.A)) == 1 && s.onlyContinues(int32(s.list(n.A)[0]))
}
