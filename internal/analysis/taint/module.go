package taint

import (
	"github.com/sluice/sluice/internal/analysis/ir"
)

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

type declaration struct {
	*ir.Field
	module  *module
	started bool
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
				if key.pkg = anyPackage; s.traits.HiddenImports {
					s.packageMembers[key] = append(s.packageMembers[key], m)
				}
			}
		}
	}
	for i := 1; i < len(file.Funcs); i++ {
		s.initFunction(m, i)
	}
	return m
}

// anyPackage holds the members of all packages.
const anyPackage = "*"

type packageMember struct {
	pkg  string
	name *name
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
	if len(v.labels)+len(v.objects) == 0 && (v.hasText() || v.lib != nil && v.lib.Text) && s.traits.EnforcedTypes {
		return s.accountFor(v) // it is fixed before any request arrives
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

func orUnknown(v *value) *value {
	if v == nil {
		return unknown
	}
	return v
}
