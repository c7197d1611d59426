package taint

import "github.com/sluice/sluice/internal/analysis/ir"

type partKey struct {
	pkg         string
	outer, name *name
}

func (c *class) partKey() partKey {
	key := partKey{pkg: c.module.String(c.module.Package), name: c.name}
	if c.outer != nil {
		key.outer = c.outer.name
	}
	return key
}

// partsOf returns the definitions that make up a class, its own among them.
func (s *solver) partsOf(c *class) []*class {
	if parts := s.parts[c.partKey()]; c.Flags&ir.Partial != 0 && len(parts) <= maxParts {
		return parts
	}
	return []*class{c}
}
