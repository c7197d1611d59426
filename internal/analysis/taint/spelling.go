package taint

import (
	"strings"

	"github.com/sluice/sluice/internal/analysis/ir"
)

// spellings leads from a name in lower case to the project's own spelling of it.
type spellings struct {
	declarations map[string]*declaration
	functions    map[string]*name
}

func (s *solver) indexSpellings() {
	s.spellings = spellings{map[string]*declaration{}, map[string]*name{}}
	for _, m := range s.modules {
		for i := 1; i < len(m.functions); i++ {
			s.spellings.functions[strings.ToLower(m.functions[i].name.text)] = m.functions[i].name
		}
		for _, decl := range m.Decls {
			var own ir.Str
			switch n := m.Nodes[decl.Value]; {
			case decl.Flags&ir.Shared == 0:
				continue
			case n.Op == ir.OpFunc:
				own = m.Funcs[n.A].Name
			case n.Op == ir.OpClass:
				own = m.Classes[n.A].Name
			}
			d := m.declared[s.nameIn(m, decl.Name)]
			if short := strings.ToLower(m.String(own)); own != 0 && s.spellings.declarations[short] == nil {
				s.spellings.declarations[short] = d
			}
			s.spellings.declarations[strings.ToLower(m.String(decl.Name))] = d
		}
	}
}

// looselyDeclared returns the function or class that has a name in another letter case, or without its namespace.
func (s *solver) looselyDeclared(n *name) *cell {
	if s.traits.LooseNames {
		if d := s.spellings.declarations[strings.ToLower(n.text)]; d != nil {
			return s.global(d.module, s.nameIn(d.module, d.Name))
		}
	}
	return nil
}

// methodName returns the spelling with which the project defines a method.
func (s *solver) methodName(n *name) *name {
	if !s.traits.LooseNames || len(n.functions) > 0 {
		return n
	}
	if n.defined == nil {
		if n.defined = s.spellings.functions[strings.ToLower(n.text)]; n.defined == nil || s.ofAny(n) != nil {
			n.defined = n
		}
	}
	return n.defined
}

// callable returns the function that a string names, as "f", "Class::f" or "Class@f" does, and any other value as it is.
func (s *solver) callable(v *value) *value {
	if !s.traits.NamedCallables || v.kind != stringKind || v.text == "" {
		return v
	}
	owner, method, isMethod := strings.Cut(strings.Replace(v.text, "@", "::", 1), "::")
	outer := s.resolveOuter(s.frame.module, s.name(strings.TrimPrefix(owner, `\`)))
	found := outer.value
	if outer.cell != nil {
		found = orUnknown(outer.cell.value)
	}
	if isMethod {
		return s.load(found, s.methodName(s.name(method)))
	}
	return found
}
