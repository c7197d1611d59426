package taint

import (
	"strings"

	"github.com/sluice/sluice/internal/analysis/ir"
	"github.com/sluice/sluice/internal/analysis/spec"
)

type outerName struct {
	cell  *cell
	value *value
}

// A namespace is something to import: a file, a package, or a folder of modules.
type namespace struct {
	module *module
	// pkg names a package, prefix leads to submodules, and lib to the library of the same name.
	pkg, prefix string
	lib         *spec.Node
	submodules  map[*name]*value
}

// outer resolves a name that its file does not declare, apart from members of enclosing classes.
func (s *solver) outer(m *module, str ir.Str) *outerName {
	entry := &m.strings[str]
	if entry.outer == nil {
		entry.outer = &outerName{value: unknown} // a declaration may name itself
		*entry.outer = s.resolveOuter(m, s.nameIn(m, str))
	}
	return entry.outer
}

func (s *solver) resolveOuter(m *module, n *name) outerName {
	if s.traits.LooseNames && strings.Contains(n.text, `\`) && s.library.Root.Member(n.text) != nil {
		return outerName{value: s.libValue(s.library.Root.Member(n.text))} // even if the project holds a copy of the library
	}
	if owner := s.packageOwner(m.String(m.Package), n, m); owner != nil {
		return outerName{s.global(owner, n), unknown}
	}
	if v := s.fromWildcards(m, n); v != nil {
		return outerName{value: v}
	}
	if s.traits.DottedPackages {
		if target, _ := s.project.Resolve(m.Path, n.text); target.Package != "" {
			return outerName{value: s.importModule(m, n.text)}
		}
	}
	if node := s.library.Root.Member(n.text); node != nil {
		return outerName{value: s.libValue(node)}
	}
	if owner := s.packageOwner(anyPackage, n, m); owner != nil {
		return outerName{s.global(owner, n), unknown}
	}
	if c := s.looselyDeclared(n); c != nil {
		return outerName{c, unknown}
	}
	return outerName{s.undeclared.cell(n), unknown}
}

// packageOwner returns the file of a package that declares a name: of several, the nearest to from.
func (s *solver) packageOwner(pkg string, n *name, from *module) (owner *module) {
	nearest := -1
	for _, m := range s.packageMembers[packageMember{pkg, n}] {
		shared := 0
		for shared < len(m.Path) && shared < len(from.Path) && m.Path[shared] == from.Path[shared] {
			shared++
		}
		if shared > nearest {
			owner, nearest = m, shared
		}
	}
	return owner
}

func (s *solver) fromWildcards(m *module, n *name) *value {
	if m.wildcards == nil {
		m.wildcards = []*value{}
		for _, ref := range m.List(m.Wildcards) {
			s.isolated(m.top, func() { m.wildcards = append(m.wildcards, s.eval(ref)) })
		}
		for _, module := range s.traits.Prelude {
			m.wildcards = append(m.wildcards, s.libValue(s.library.Module(module)))
		}
	}
	for _, from := range m.wildcards {
		for _, o := range from.objects {
			if v := s.ownMember(o, n); v != nil && v.lib != s.library.Foreign {
				return v
			}
		}
		if from.lib != nil && from.lib.Member(n.text) != nil {
			return s.libValue(from.lib.Member(n.text))
		}
	}
	return nil
}

func (s *solver) libValue(node *spec.Node) *value {
	if node == nil {
		node = s.library.Foreign
	}
	v := s.libValues[node]
	if v == nil {
		if v = (&value{lib: node}); node.Constant != "" {
			v = stringValue(node.Constant).softened()
		}
		s.libValues[node] = v
	}
	return v
}

func (s *solver) importModule(from *module, module string) *value {
	target, file := s.project.Resolve(from.Path, module)
	switch {
	case target.File != "":
		m := s.modules[file]
		if m.globals.namespace.prefix == "" {
			m.globals.namespace.prefix = target.Prefix
		}
		s.start(m)
		if m.Exports == 0 {
			return m.globals.value()
		}
		return orUnknown(s.global(m, s.nameIn(m, m.Exports)).value)
	case target.Package == "" && (target.Prefix == "" || target.Library != "" && s.traits.DottedPackages):
		return s.libValue(s.library.Module(target.Library))
	}
	key := [2]string{target.Package, target.Prefix}
	if s.namespaces[key] == nil {
		o := s.newObject()
		o.global, o.namespace = true, &namespace{pkg: target.Package, prefix: target.Prefix}
		if target.Library != "" {
			o.namespace.lib = s.library.Module(target.Library)
			o.self = &value{objects: []*object{o}, lib: o.namespace.lib}
		}
		s.namespaces[key] = o
	}
	return s.namespaces[key].value()
}

// namespaceMember returns a member of a file, package or folder, or nil.
func (s *solver) namespaceMember(o *object, n *name) *value {
	space := o.namespace
	var known *spec.Node
	if space.lib != nil {
		known = space.lib.Member(n.text)
	}
	m := space.module
	if m == nil {
		if m = s.packageOwner(space.pkg, n, s.frame.module); known != nil && (m != nil || space.pkg == "") {
			return s.libValue(known) // the project is, or holds a copy of, the library
		}
	}
	if m != nil {
		if v := s.read(s.global(m, n)); v != nil {
			if d := m.declared[n]; v.kind != stringKind && (d == nil || d.Flags&ir.Const == 0) {
				return v.softened()
			}
			return v
		}
	}
	v, ok := space.submodules[n]
	if !ok {
		if space.submodules == nil {
			space.submodules = map[*name]*value{}
		}
		space.submodules[n] = nil // wildcards may import each other
		v = s.submodule(space, n)
		space.submodules[n] = v
	}
	return v
}

func (s *solver) submodule(space *namespace, n *name) *value {
	// A name that a package imports from a submodule hides a submodule of that name.
	if space.module != nil && space.module.Wildcards != 0 {
		if v := s.fromWildcards(space.module, n); v != nil {
			return v
		}
	}
	if space.prefix == "" || strings.HasPrefix(n.text, "__") {
		return nil
	}
	if v := s.importModule(s.frame.module, space.prefix+n.text); space.module == nil || v.lib == nil {
		return v
	}
	return nil
}
