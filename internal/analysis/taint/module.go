package taint

import (
	"strconv"
	"strings"

	"github.com/zeebo/xxh3"

	"github.com/sluice/sluice/internal/analysis/ir"
	"github.com/sluice/sluice/internal/analysis/spec"
)

// A name is an interned field, method or variable name.
type name struct {
	text string
	hash uint64
	// hidden fields are the solver's own, and are no part of a collection.
	hidden, isTag bool
	// any is what the specs say of this member of any receiver, once anyKnown is set.
	any      *spec.Node
	anyKnown bool
	// functions are the project's functions of this name.
	functions []*function
}

// names holds the fields that the solver itself gives meaning to.
type names struct {
	// any holds what was stored under unknown keys, and keys those keys.
	any, keys *name
	// self holds the object as text, such as a builder's contents or a decoded body.
	self *name
	// length is a list's length, while its order is known.
	length *name
	// boxed is a shared variable's value, and receiver and leading a bound function's first inputs.
	boxed, receiver, leading *name
	// pattern and subject belong to regular expressions.
	pattern, subject, everywhere *name
	// parent is an object's prototype, and outer the instance that an inner class's instance was made in.
	parent, outer, prototype *name
	this, constructor, call  *name
	positions                []*name
}

func (s *solver) initNames() {
	hidden := func(text string) *name { return s.hiddenName(text) }
	s.names = names{
		any: hidden("any"), keys: hidden("keys"), self: hidden("self"), length: hidden("length"), boxed: hidden("boxed"),
		receiver: hidden("receiver"), leading: hidden("leading"), pattern: hidden("pattern"), subject: hidden("subject"), everywhere: hidden("everywhere"),
		parent: hidden("parent"), outer: s.name("<outer>"), prototype: s.name("prototype"), this: s.name("this"), constructor: s.name("<init>"), call: s.name("call"),
	}
	s.names.outer.hidden = true // front ends name it too
}

func (s *solver) name(text string) *name {
	hash := xxh3.HashString(text)
	n := s.interned[hash]
	if n == nil {
		n = &name{text: text, hash: hash}
		s.interned[hash] = n
	}
	return n
}

func (s *solver) hiddenName(text string) *name {
	n := s.name(hole + text)
	n.hidden = true
	return n
}

func (s *solver) position(i int) *name {
	if i < 0 || i > 4*maxListed {
		return s.name(strconv.Itoa(i))
	}
	for len(s.names.positions) <= i {
		s.names.positions = append(s.names.positions, s.name(strconv.Itoa(len(s.names.positions))))
	}
	return s.names.positions[i]
}

// ofAny returns what the specs say of a member of any receiver, or nil.
func (s *solver) ofAny(n *name) *spec.Node {
	if !n.anyKnown {
		n.any, n.anyKnown = s.library.Any.Member(n.text), true
	}
	return n.any
}

// A module is one file while it is being analyzed.
type module struct {
	*ir.File
	index int
	// globals holds its top-level variables.
	globals *object
	top     *frame
	started bool
	// declared maps a name to its declaration, which is evaluated when it is first read.
	declared  map[*name]*declaration
	strings   []fileString
	functions []function
	classes   []*class
	types     map[ir.Ref]*value
	wildcards []*value
}

// A fileString caches what one of a file's strings means in each of its uses.
type fileString struct {
	name    *name
	literal *value
	global  *cell
	// outer is where a name that the file does not declare leads.
	outer *outerName
}

type outerName struct {
	cell  *cell
	value *value
}

type declaration struct {
	*ir.Field
	module  *module
	started bool
}

// A namespace is something to import: a file, a package, or a folder of modules.
type namespace struct {
	module *module
	// pkg names a package, prefix leads to submodules, and lib to the library of the same name.
	pkg, prefix string
	lib         *spec.Node
	submodules  map[*name]*value
}

func (s *solver) newModule(index int, file *ir.File) *module {
	m := &module{
		File: file, index: index, globals: s.newObject(), declared: make(map[*name]*declaration, len(file.Decls)),
		strings: make([]fileString, file.StringCount()), functions: make([]function, len(file.Funcs)), classes: make([]*class, len(file.Classes)),
	}
	m.globals.global, m.globals.namespace = true, &namespace{module: m}
	m.top = &frame{module: m, slots: make([]cell, file.Funcs[0].Slots)}
	declarations := make([]declaration, len(file.Decls))
	for i := range file.Decls {
		declarations[i] = declaration{Field: &file.Decls[i], module: m}
		if d := &declarations[i]; d.Name != 0 {
			n := s.nameIn(m, d.Name)
			m.declared[n] = d
			if d.Flags&ir.Shared != 0 {
				key := packageMember{file.String(file.Package), n}
				s.packageMembers[key] = append(s.packageMembers[key], m)
			}
		}
	}
	for i := 1; i < len(file.Funcs); i++ {
		s.initFunction(m, i)
	}
	return m
}

type packageMember struct {
	pkg  string
	name *name
}

func (s *solver) nameIn(m *module, str ir.Str) *name {
	entry := &m.strings[str]
	if entry.name == nil {
		entry.name = s.name(m.String(str))
	}
	return entry.name
}

// start runs a module's top-level code, once.
func (s *solver) start(m *module) {
	if m.started {
		return
	}
	m.started = true
	s.isolated(m.top, func() {
		s.guarded(m, nil, func() {
			m.top.exit = s.fork()
			s.eval(m.Funcs[0].Body)
			if !s.dead || len(m.top.exit.paths) > 0 {
				s.finish(&m.top.exit, nil)
			}
		})
	})
}

// global returns the cell of one of a module's top-level names.
func (s *solver) global(m *module, n *name) *cell {
	c := m.globals.cell(n)
	if d := m.declared[n]; d != nil && !d.started {
		d.started = true
		v := s.evaluateOnce(m.top, d.Field)
		if c.value == nil {
			c.value = v
		} else {
			c.value = s.join(c.value, v)
		}
		// An import in a cycle may find nothing yet.
		d.started = v != unknown || !s.starting || m.Nodes[d.Value].Op != ir.OpLoad
		if !d.started && c.value == unknown {
			c.value = nil
		}
	}
	return c
}

// evaluateOnce works out the initial value of a declaration or static field.
func (s *solver) evaluateOnce(in *frame, field *ir.Field) (v *value) {
	s.isolated(in, func() {
		v = s.eval(field.Value)
		s.checkAssignedName(s.nameIn(in.module, field.Name), v, site{in.module, field.Span, nil}, field.Value)
		v = s.published(s.cast(v, s.typeIn(in.module, in.class, field.Type)))
	})
	if field.Flags&ir.Const == 0 || v.kind == nullKind {
		return v.softened()
	}
	return v
}

func (s *solver) globalCell(str ir.Str) *cell {
	m := s.frame.module
	entry := &m.strings[str]
	if entry.global == nil || entry.global.value == nil {
		entry.global = s.global(m, s.nameIn(m, str))
	}
	return entry.global
}

func (s *solver) readGlobal(n *ir.Node) *value {
	v := s.read(s.globalCell(ir.Str(n.B)))
	switch {
	case v == nil:
		return unknown
	case s.frame.function != nil && (n.Flag&ir.FlagUnchanged == 0 || v.kind == nullKind):
		return v.softened()
	case v.lib != nil && v.lib.Source != nil && len(v.labels) == 0:
		return s.fromSource(v, v.lib, nil, n.Span)
	}
	return v
}

func (s *solver) writeGlobal(c *cell, v *value) {
	if s.frame.function == nil && c.owner == s.frame.module.globals {
		s.write(c, s.published(v))
		s.invalidate(c)
	} else {
		s.share(c, v)
	}
}

// outer resolves a name that its file does not declare, apart from members of enclosing classes.
func (s *solver) outer(m *module, str ir.Str) *outerName {
	entry := &m.strings[str]
	if entry.outer != nil {
		return entry.outer
	}
	n := s.nameIn(m, str)
	entry.outer = &outerName{value: unknown}
	if owner := s.packageOwner(m.String(m.Package), n, m); owner != nil {
		entry.outer.cell = s.global(owner, n)
	} else if v := s.fromWildcards(m, n); v != nil {
		entry.outer.value = v
	} else if target, _ := s.project.Resolve(m.Path, n.text); s.traits.ImplicitMembers && target.Package != "" {
		entry.outer.value = s.importModule(m, n.text)
	} else if node := s.library.Root.Member(n.text); node != nil {
		entry.outer.value = s.libValue(node)
	} else {
		entry.outer.cell = s.undeclared.cell(n)
	}
	return entry.outer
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
	case target.Package == "" && (target.Prefix == "" || target.Library != "" && s.traits.ImplicitMembers):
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
	var v *value
	if space.prefix != "" && !strings.HasPrefix(n.text, "__") {
		v = s.importModule(s.frame.module, space.prefix+n.text)
	}
	if space.module != nil && (v == nil || v.lib != nil) {
		if v = nil; space.module.Wildcards != 0 {
			return s.fromWildcards(space.module, n)
		}
	}
	return v
}

func orUnknown(v *value) *value {
	if v == nil {
		return unknown
	}
	return v
}
