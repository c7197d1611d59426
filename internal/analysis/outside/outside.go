// Package outside lists what a project's code names beyond the project: the modules that it imports, and the calls into them.
//
// It reads the IR without running it, so it also sees the code that the solver prunes or gives up on. It follows a value
// through variables, declared types, fields and the results of the project's functions, and no further.
package outside

import (
	"strings"
	"unicode"

	"github.com/sluice/sluice/internal/analysis/ir"
	"github.com/sluice/sluice/internal/analysis/lang"
	"github.com/sluice/sluice/internal/analysis/link"
)

// A File is what one source file names outside the project.
type File struct {
	Path           string
	Imports, Calls []Reference
	// Named are the strings that may name a module or class for a framework to load, as their Module.
	Named []Reference
}

// A Reference is one import or call.
type Reference struct {
	// Module is as the import spells it. It is empty for a name that no import explains.
	Module string
	// Member is the path inside the module, with dots, as in "Client.Do". It starts with SomeType
	// for a method of a value that came from the module, and whose type is not known. The field that held the value may follow.
	Member string
	// Wildcard is set for an import that brings all of the module's members into scope.
	Wildcard bool
	ir.Span
}

// SomeType stands for a type that only the library's own code could name.
const SomeType = "?"

// List returns an entry for each of the project's files.
func List(language *lang.Language, linked *link.Project) []File {
	p := newProject(language, linked)
	files := make([]File, len(p.units))
	for i, u := range p.units {
		files[i] = File{u.Path, u.imports(), u.calls(), u.named()}
	}
	return files
}

// imports lists each import with the members that its statement names, since those may be modules too.
func (u *unit) imports() (all []Reference) {
	wildcards := map[ir.Ref]bool{}
	for _, ref := range u.list(u.Wildcards) {
		wildcards[ref] = true
	}
	direct, extended := make([]bool, len(u.Nodes)), make([]bool, len(u.Nodes))
	for i, n := range u.Nodes {
		if direct[i] = n.Op == ir.OpImport || n.Op == ir.OpLoad && direct[n.A]; direct[i] && n.Op == ir.OpLoad {
			extended[n.A] = true
		}
	}
	for i, n := range u.Nodes {
		if !direct[i] || extended[i] || n.End == 0 {
			continue
		}
		if o := u.origin(ir.Ref(i)); o.kind == libraryName {
			all = append(all, Reference{o.module, o.member, wildcards[ir.Ref(i)], n.Span})
		}
	}
	return all
}

// calls also lists a library's function that is handed to another call, which will call it.
func (u *unit) calls() (all []Reference) {
	for _, n := range u.Nodes {
		if n.Op != ir.OpCall {
			continue
		}
		if o := u.origin(ir.Ref(n.A)); o.isCallable() {
			all = append(all, Reference{Module: o.module, Member: o.member, Span: n.Span})
		}
		for _, argument := range u.list(ir.List(n.B)) {
			if passed := u.Nodes[argument]; passed.Op == ir.OpLoad || passed.Op == ir.OpGlobal {
				if o := u.origin(argument); o.isCallable() && o.module != "" && o.member != "" && !strings.HasPrefix(o.member, SomeType) {
					all = append(all, Reference{Module: o.module, Member: o.member, Span: passed.Span})
				}
			}
		}
	}
	return all
}

// named lists the strings that are dotted names of three parts or more, and the plain names in a list that ends in APPS, as Django's do.
func (u *unit) named() (all []Reference) {
	add := func(n ir.Node, leastDots int) {
		if n.Op != ir.OpString {
			return
		}
		name := u.String(ir.Str(n.A))
		if len(name) <= maxMember && strings.Count(name, ".") >= leastDots && !strings.ContainsFunc(name, isNoPartOfAName) && u.imported(name).kind == libraryName {
			all = append(all, Reference{Module: name, Span: n.Span})
		}
	}
	for _, n := range u.Nodes {
		add(n, 2)
		if n.Op != ir.OpAssign || u.Nodes[n.A].Op != ir.OpGlobal || !strings.HasSuffix(u.String(ir.Str(u.Nodes[n.A].B)), "APPS") {
			continue
		}
		list := u.Nodes[n.B]
		if list.Op == ir.OpBinary { // as after +=
			list = u.Nodes[list.B]
		}
		if list.Op == ir.OpArray || list.Op == ir.OpTuple {
			for _, element := range u.list(ir.List(list.A)) {
				add(u.Nodes[element], 0)
			}
		}
	}
	return all
}

func isNoPartOfAName(r rune) bool {
	return r != '.' && r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r)
}
