// Package link finds the files that an import names, for one language's part of a project.
package link

import (
	"path"
	"strings"

	"github.com/sluice/sluice/internal/analysis/ir"
	"github.com/sluice/sluice/internal/analysis/lang"
)

// A Project is the lowered files of one language, in path order.
type Project struct {
	Files    []*ir.File
	resolver lang.Resolver
	byPath   map[string]int
	// packages also holds, with no files, each dotted name that only leads to a package.
	packages map[string][]int
}

// New indexes files, which are in path order.
func New(language *lang.Language, files []*ir.File, manifests map[string][]byte) *Project {
	p := &Project{Files: files, byPath: make(map[string]int, len(files)), packages: map[string][]int{}}
	paths := make([]string, len(files))
	for i, file := range files {
		paths[i], p.byPath[file.Path] = file.Path, i
		name := file.String(file.Package)
		if name == "" {
			continue
		}
		p.packages[name] = append(p.packages[name], i)
		for dot := strings.LastIndexByte(name, '.'); dot > 0; dot = strings.LastIndexByte(name, '.') {
			name = name[:dot]
			p.packages[name] = p.packages[name][:len(p.packages[name])]
		}
	}
	p.resolver = language.NewResolver(paths, manifests)
	return p
}

// Resolve says where an import leads. The target's File and Package are set only if the
// project has them, and file is the File's index.
func (p *Project) Resolve(from, module string) (target lang.Target, file int) {
	target = p.resolver(from, module)
	file, ok := p.byPath[target.File]
	if !ok {
		target.File = ""
	}
	if _, ok := p.packages[target.Package]; !ok {
		target.Package = ""
	}
	return target, file
}

// Imported returns those candidates that files may use. A candidate is not parsed yet,
// so its package is judged by its folder.
func Imported(files []*ir.File, candidates []string, resolver lang.Resolver) []string {
	wanted := map[string]bool{}
	for _, file := range files {
		if file.Package != 0 {
			wanted[path.Dir(file.Path)+"/"] = true
		}
		for module := range importChains(file) {
			follow(resolver, file.Path, module, wanted)
		}
	}
	var imported []string
	for _, candidate := range candidates {
		found := wanted[candidate]
		for folder := path.Dir(candidate) + "/"; !found && folder != ""; {
			found = wanted[folder]
			_, folder, _ = strings.Cut(folder, "/")
		}
		if found {
			imported = append(imported, candidate)
		}
	}
	return imported
}

func follow(resolver lang.Resolver, from string, chain []string, wanted map[string]bool) {
	for module, rest := chain[0], chain[1:]; ; {
		target := resolver(from, module)
		wanted[target.File] = true
		if target.Package != "" {
			wanted[target.Package+"/"], wanted[strings.ReplaceAll(target.Package, ".", "/")+"/"] = true, true
		}
		if target.Prefix == "" || len(rest) == 0 {
			return
		}
		module, rest = target.Prefix+rest[0], rest[1:]
	}
}

// importChains yields each import with the members that are read from it, since they may be submodules.
func importChains(file *ir.File) func(func([]string) bool) {
	bound := map[int32]ir.Ref{}
	for _, decl := range file.Decls {
		bound[int32(decl.Name)] = decl.Value
	}
	var chainOf func(ref ir.Ref, hops int) []string
	chainOf = func(ref ir.Ref, hops int) []string {
		switch n := file.Nodes[ref]; {
		case n.Op == ir.OpImport:
			return []string{file.String(ir.Str(n.A))}
		case n.Op == ir.OpGlobal && hops == 0:
			return chainOf(bound[n.B], 1)
		case n.Op == ir.OpLoad:
			if chain := chainOf(ir.Ref(n.A), hops); chain != nil {
				return append(chain, file.String(ir.Str(n.B)))
			}
		}
		return nil
	}
	return func(yield func([]string) bool) {
		for i, n := range file.Nodes {
			if n.Op != ir.OpImport && n.Op != ir.OpLoad {
				continue
			}
			if chain := chainOf(ir.Ref(i), 0); chain != nil && !yield(chain) {
				return
			}
		}
	}
}
