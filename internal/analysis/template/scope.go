package template

import (
	"slices"
	"strings"
)

// A scope says what names mean at one point of a template.
type scope struct {
	block
	bound map[string]values
	outer []block
}

// A block holds what the end of a loop or section puts back.
type block struct {
	context   values
	unescaped bool
	hidden    []hiddenBinding
}

type hiddenBinding struct {
	pair
	existed bool
}

func (s *scope) open() {
	s.outer = append(s.outer, s.block)
	s.hidden = nil
}

func (s *scope) close() {
	last := len(s.outer) - 1
	if last < 0 {
		return
	}
	for _, h := range slices.Backward(s.hidden) {
		if s.bound[h.name] = h.values; !h.existed {
			delete(s.bound, h.name)
		}
	}
	s.block, s.outer = s.outer[last], s.outer[:last]
}

func (s *scope) bind(name string, held values) {
	old, existed := s.bound[name]
	s.hidden, s.bound[name] = append(s.hidden, hiddenBinding{pair{name, old}, existed}), held
}

// assign keeps the name's old values too, since the assignment may be in a branch, unless the new ones are made from them.
func (s *scope) assign(name string, held values) {
	s.bind(name, held.or(slices.DeleteFunc(slices.Clone(s.bound[name]), func(old Value) bool {
		return slices.ContainsFunc(held, func(v Value) bool { return slices.Equal(v.Path, old.Path) })
	})))
}

func (s *scope) lookUp(e *engine, name string) values {
	if held, ok := s.bound[name]; ok {
		return held
	}
	field, selected := strings.CutPrefix(name, "*")
	switch {
	case slices.Contains(e.Self, name):
		return s.context
	case slices.Contains(e.Root, name):
		return wholeContext()
	case selected || e.has("relative"):
		return s.context.field(field)
	}
	return wholeContext().field(name)
}
