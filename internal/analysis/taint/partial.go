package taint

type partKey struct {
	pkg   string
	outer *class
	name  *name
}

// joinPart returns the first class with c's qualified name, after making c a part of it.
func (s *solver) joinPart(c *class) *class {
	key := partKey{c.module.String(c.module.Package), c.outer, c.name}
	whole := s.wholes[key]
	if whole == nil {
		s.wholes[key] = c
		return c
	}
	whole.parts, c.whole = append(whole.parts, c), whole
	c.object, c.instance, c.frame.class = whole.object, whole.instance, whole
	for _, fn := range c.methods {
		fn.owner = whole
	}
	return whole
}

// definitions returns c and its parts.
func (c *class) definitions() []*class { return append([]*class{c}, c.parts...) }

// merged returns the class that a definition belongs to.
func (c *class) merged() *class {
	if c.whole != nil {
		return c.whole
	}
	return c
}

func (c *class) qualifiedName() string {
	if c.outer == nil {
		return c.name.text
	}
	return c.outer.qualifiedName() + "." + c.name.text
}
