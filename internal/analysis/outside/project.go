package outside

import (
	"cmp"
	"slices"
	"sort"

	"github.com/sluice/sluice/internal/analysis/ir"
	"github.com/sluice/sluice/internal/analysis/lang"
	"github.com/sluice/sluice/internal/analysis/link"
)

type project struct {
	*link.Project
	traits lang.Traits
	units  []*unit
	// shared holds the declarations that a whole package sees, and methods those that are declared outside their type.
	shared  map[member]declaration
	methods map[member]origin
	// classes holds the name of every class.
	classes map[string]bool
}

// A member is a name in a package. owner is its type, if it is a method.
type member struct{ pkg, owner, name string }

type declaration struct {
	unit  *unit
	field *ir.Field
}

// A unit is a file, with what has been worked out of it.
type unit struct {
	*ir.File
	project *project
	decls   map[string]*ir.Field
	// assignments holds each variable's OpAssign nodes, in order.
	assignments map[variable][]ir.Ref
	// byStart holds the indexes of the functions, in the order in which they start.
	byStart []int32
	// known maps a node to its place in origins, from 1. The first origin is nothing.
	known   []int32
	origins []origin
}

// A variable is a name in a function, where 0 is the whole file, or else one temporary node.
type variable struct {
	function int32
	name     ir.Str
	temp     ir.Ref
}

func newProject(language *lang.Language, linked *link.Project) *project {
	p := &project{Project: linked, traits: language.Traits, shared: map[member]declaration{}, methods: map[member]origin{}, classes: map[string]bool{}}
	for _, file := range linked.Files {
		u := &unit{File: file, project: p, decls: make(map[string]*ir.Field, len(file.Decls)), known: make([]int32, len(file.Nodes)), origins: []origin{{}}}
		p.units = append(p.units, u)
		pkg := file.String(file.Package)
		for i := range file.Decls {
			decl := &file.Decls[i]
			if u.decls[file.String(decl.Name)] = decl; decl.Flags&ir.Shared != 0 {
				p.shared[member{pkg: pkg, name: file.String(decl.Name)}] = declaration{u, decl}
			}
		}
		for i, fn := range file.Funcs {
			if fn.Owner != 0 {
				p.methods[member{pkg, file.String(fn.Owner), file.String(fn.Name)}] = origin{kind: ownFunction, unit: u, index: int32(i)}
			}
		}
		for _, class := range file.Classes {
			p.classes[file.String(class.Name)] = true
		}
	}
	return p
}

func (u *unit) list(l ir.List) []ir.Ref {
	if l == 0 {
		return nil
	}
	return u.List(l)
}

// functionAt returns the innermost function around a place, or 0.
func (u *unit) functionAt(at ir.Span) int32 {
	if u.byStart == nil {
		u.byStart = make([]int32, len(u.Funcs))
		for i := range u.byStart {
			u.byStart[i] = int32(i)
		}
		slices.SortStableFunc(u.byStart, func(a, b int32) int { return cmp.Compare(u.Funcs[a].Span.Start, u.Funcs[b].Span.Start) })
	}
	after := sort.Search(len(u.byStart), func(i int) bool { return u.Funcs[u.byStart[i]].Span.Start > at.Start })
	function := u.byStart[max(after-1, 0)]
	for function != 0 && u.Funcs[function].Span.End < at.End {
		function = u.Funcs[function].Parent
	}
	return function
}

func (u *unit) variableAt(ref ir.Ref) variable {
	switch n := u.Nodes[ref]; {
	case n.Op == ir.OpGlobal:
		return variable{name: ir.Str(n.B)}
	case n.B == 0:
		return variable{temp: ref}
	default:
		return variable{function: u.functionAt(n.Span), name: ir.Str(n.B)}
	}
}

func (u *unit) assignmentsTo(v variable) []ir.Ref {
	if u.assignments == nil {
		u.assignments = map[variable][]ir.Ref{}
		for i, n := range u.Nodes {
			if n.Op != ir.OpAssign {
				continue
			}
			if op := u.Nodes[n.A].Op; op == ir.OpLocal || op == ir.OpBoxed || op == ir.OpGlobal {
				target := u.variableAt(ir.Ref(n.A))
				u.assignments[target] = append(u.assignments[target], ir.Ref(i))
			}
		}
	}
	return u.assignments[v]
}
