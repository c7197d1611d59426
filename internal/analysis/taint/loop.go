package taint

import "github.com/sluice/sluice/internal/analysis/ir"

func (s *solver) evalLoop(n *ir.Node) {
	exits := s.fork()
	var continues fork
	s.frame.jumps = &jump{outer: s.frame.jumps, breaks: &exits, continues: &continues}
	s.unroll(n, &continues)
	looped := len(s.trail)
	s.loopDepth++
	var everyRound []fact
	for round := 1; !s.dead; round++ {
		head := s.fork()
		s.keep(&head, nil)
		if round > 1 || n.Flag&ir.FlagBodyFirst == 0 {
			s.assume(n.A, s.operand(n.A), truthy)
		}
		pruned := s.pruned
		if !s.dead {
			continues = s.fork()
			s.operand(n.B)
			s.finish(&continues, nil)
		}
		if !s.dead {
			s.operand(n.C)
			everyRound = append(everyRound[:0], s.facts[head.facts:]...)
		}
		if round == 1 && n.Flag&ir.FlagBodyFirst != 0 {
			head.paths = nil
		}
		if s.finish(&head, nil); s.dead {
			break
		}
		gained, changed := s.changesSince(head.trail)
		if again := gained || changed && s.pruned != pruned && round == 1; !again || round == maxRounds || s.loopDepth > maxLoopDepth {
			break
		}
	}
	s.loopDepth--
	s.frame.jumps = s.frame.jumps.outer
	if !s.dead {
		s.loosen(looped)
		// What ends the loop says nothing of the values that earlier rounds read from the same place.
		condition, before := s.operand(n.A), len(s.facts)
		s.assume(n.A, condition, falsy)
		s.facts = s.facts[:before]
		s.concludeLoop(everyRound, n.A == 0)
	}
	if s.finish(&exits, nil); !s.dead {
		s.loosen(exits.trail)
	}
}

// unroll runs the first rounds of a short counted loop one by one, so that its indexes stay constant.
func (s *solver) unroll(n *ir.Node, continues *fork) {
	test := s.node(n.A)
	if !s.frame.hot || s.loopDepth > 0 || s.unrolling > 1 || test.Op != ir.OpBinary || s.node(test.A).Op != ir.OpLocal || !s.isPlace(test.B) && s.node(test.B).Op != ir.OpInt {
		return
	}
	if limit := s.operand(test.B); limit.kind != intKind || limit.number > maxUnrolled || s.exactBudget == leastShare {
		return
	}
	s.unrolling++
	for round := 0; round <= maxUnrolled && !s.dead && s.operand(n.A).decided() == truthy; round++ {
		*continues = s.fork()
		s.operand(n.B)
		if s.finish(continues, nil); !s.dead {
			s.operand(n.C)
		}
	}
	s.unrolling--
}

// changesSince reports whether a variable or field gained input since a point of the trail, and whether any changed at all.
func (s *solver) changesSince(mark int) (gained, changed bool) {
	for _, undo := range s.trail[mark:] {
		old, now := undo.value, undo.cell.value
		if now == nil || old == nil && undo.cell.owner == nil {
			continue
		}
		old, changed = orUnknown(old), true
		if threatsOf(now.labels)&^threatsOf(old.labels)&harms != 0 || len(now.objects) > len(old.objects) && s.frame.hot && len(old.objects) == 0 {
			return true, true
		}
	}
	return false, changed
}

// loosen keeps constants that a loop wrote from deciding a branch, since later rounds may differ.
func (s *solver) loosen(mark int) {
	for _, undo := range s.trail[mark:] {
		if v := undo.cell.value; v != nil && v.exact() {
			s.write(undo.cell, s.loosened(v))
		}
	}
}

// concludeLoop applies to a whole collection what each round proved of one element.
func (s *solver) concludeLoop(everyRound []fact, forEach bool) {
	for _, f := range everyRound {
		if id := f.id.original(); id.kind == elementOf && id == f.id {
			f.id = id.parent
		} else if !forEach {
			continue
		}
		s.prove(f)
	}
}
