package taint

import (
	"slices"

	"github.com/sluice/sluice/internal/analysis/ir"
)

func (fn *function) takesReferences() bool {
	return slices.ContainsFunc(fn.params, func(p ir.Param) bool { return p.Flags&ir.Reference != 0 })
}

// enterByReference passes each ir.Reference parameter in a box, and copies what the function left there to the argument.
func (s *solver) enterByReference(fn *function, inputs []*value, c *call) *value {
	boxes := make([]*object, len(fn.params))
	for i, p := range fn.params {
		if p.Flags&ir.Reference != 0 {
			boxes[i] = s.newObject()
			s.set(boxes[i], s.name(ir.Given), orUnknown(inputs[firstParameter+i]))
			inputs[firstParameter+i] = boxes[i].value()
		}
	}
	result := s.enter(fn, inputs, c)
	for i, arg := range c.args[:min(c.positional(), len(boxes))] {
		if boxes[i] != nil && !s.dead {
			s.replace(arg.ref, orUnknown(s.get(boxes[i], s.nameIn(fn.module, fn.params[i].Name)))) // an outline records no write of a value without input
		}
	}
	return result
}
