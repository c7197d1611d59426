package taint

import "slices"

// There is one mutable state. Each write goes on a trail, so a branch is run, recorded and
// undone, and the branches are then merged, at a cost that depends only on what they wrote.

type assignment struct {
	cell  *cell
	value *value
}

// A fork collects the paths that meet at one place: after an if, a loop, or a function.
type fork struct {
	trail, facts int
	epoch        int32
	paths        []branch
	// exclusive: no path shares a start with another.
	exclusive bool
	// leavesFrame: the variables no longer matter.
	leavesFrame bool
}

type branch struct {
	writes []assignment
	facts  []fact
	result *value
	epoch  int32
}

func (s *solver) write(c *cell, v *value) {
	if c.value == v {
		return
	}
	if c.born != s.epoch { // no other path has seen a cell that was born since the last fork
		s.trail = append(s.trail, assignment{c, c.value})
	}
	c.value = v
}

func (s *solver) fork() fork {
	s.epoch++
	return fork{trail: len(s.trail), facts: len(s.facts), epoch: s.epoch}
}

func (s *solver) alternatives() fork {
	f := s.fork()
	f.exclusive = true
	return f
}

// keep records the current path, if it is alive, as one that reaches f.
func (s *solver) keep(f *fork, result *value) {
	if s.dead {
		return
	}
	s.checkBudget()
	if last := len(s.branches) - 1; f.paths == nil && last >= 0 {
		f.paths, s.branches = s.branches[last], s.branches[:last]
	}
	f.paths = slices.Grow(f.paths, 1)[:len(f.paths)+1]
	p := &f.paths[len(f.paths)-1]
	*p = branch{p.writes[:0], append(p.facts[:0], s.facts[f.facts:]...), result, s.epoch}
	s.epoch++
	s.stamp++
	s.steps += (len(s.trail) - f.trail) / 2
	for _, undo := range s.trail[f.trail:] {
		if c := undo.cell; c.stamp != s.stamp && (c.owner != nil || !f.leavesFrame) {
			c.stamp = s.stamp
			p.writes = append(p.writes, assignment{c, c.value})
		}
	}
	// Paths that did nothing are all alike.
	if before := len(f.paths) - 2; before >= 0 && p.idle() && f.paths[before].idle() && f.paths[before].result == result {
		f.paths = f.paths[:before+1]
	}
}

func (p *branch) idle() bool { return len(p.writes)+len(p.facts) == 0 }

// rewind restores the state in which f began.
func (s *solver) rewind(f *fork) {
	for i := len(s.trail) - 1; i >= f.trail; i-- {
		if undo := s.trail[i]; undo.cell.owner == nil || !undo.cell.owner.global || undo.cell.owner.namespace != nil {
			undo.cell.value = undo.value
		}
	}
	s.trail, s.facts, s.dead = s.trail[:f.trail], s.facts[:f.facts], false
}

// next ends one alternative and starts another.
func (s *solver) next(f *fork, result *value) {
	s.keep(f, result)
	s.rewind(f)
}

// finish ends the last path and merges all of them.
func (s *solver) finish(f *fork, result *value) *value {
	if len(f.paths) == 0 && !s.dead && !f.leavesFrame {
		return result
	}
	s.keep(f, result)
	return s.merge(f)
}

// merge makes the state the join of f's paths, and returns the join of their results.
func (s *solver) merge(f *fork) (result *value) {
	s.rewind(f)
	paths := f.paths
	if f.paths = nil; paths != nil {
		// Nothing below forks, so the buffers stay untouched until this returns.
		s.branches = append(s.branches, paths[:0])
	}
	switch len(paths) {
	case 0:
		s.dead = true
		return unknown
	case 1:
		s.apply(paths[0].writes)
		s.facts = append(s.facts, paths[0].facts...)
		return paths[0].result
	}
	s.apply(s.joinWrites(f, paths))
	common := paths[0].facts
	for i := range paths {
		p := &paths[i]
		if p.result != nil {
			result = s.join(result, s.under(p.facts, p.result, true))
		}
		if i > 0 {
			common = intersect(common, p.facts)
		}
	}
	s.prove(common...)
	return result
}

func (s *solver) apply(writes []assignment) {
	for _, w := range writes {
		if w.cell.owner == nil || !w.cell.owner.global || w.cell.owner.namespace != nil {
			s.write(w.cell, w.value)
		} else if w.value != nil {
			s.share(w.cell, w.value)
		}
	}
}

func (s *solver) joinWrites(f *fork, paths []branch) []assignment {
	s.stamp++
	joined := s.scratch[:0]
	for i := range paths {
		for _, w := range paths[i].writes {
			if w.cell.stamp != s.stamp {
				w.cell.stamp = s.stamp
				joined = append(joined, assignment{cell: w.cell})
			}
		}
	}
	s.scratch = joined
	s.steps += len(joined) * len(paths)
	s.checkBudget()
	for i := range paths {
		p := &paths[i]
		s.stamp++
		stamp := s.stamp // a join may take further stamps
		for slot, w := range p.writes {
			w.cell.stamp, w.cell.slot = stamp, int32(slot)
		}
		for j := range joined {
			c := joined[j].cell
			v := c.value
			if c.stamp == stamp {
				v = p.writes[c.slot].value
			} else if c.born > p.epoch || f.exclusive && c.born >= f.epoch {
				continue // the cell does not exist on this path
			}
			if v == nil {
				v = null
			}
			joined[j].value = s.join(joined[j].value, s.under(p.facts, v, false))
		}
	}
	return joined
}

// maybe runs code that may also not run.
func (s *solver) maybe(code func() *value) *value {
	f := s.alternatives()
	s.keep(&f, nil)
	if result := s.finish(&f, code()); result != nil {
		return result
	}
	return unknown
}

// isolated runs code that belongs to no path of the current function, such as a module's top level.
func (s *solver) isolated(in *frame, code func()) {
	saved := s.flow
	s.flow = flow{frame: in, depth: saved.depth}
	s.epoch++
	code()
	s.flow = saved
	s.epoch++
}

// A pool reuses things that are needed only briefly, which would otherwise be most of the garbage.
type pool[T any] struct{ free []*T }

func (p *pool[T]) get() *T {
	last := len(p.free) - 1
	if last < 0 {
		return new(T)
	}
	item := p.free[last]
	p.free = p.free[:last]
	return item
}

func (p *pool[T]) put(item *T) { p.free = append(p.free, item) }
