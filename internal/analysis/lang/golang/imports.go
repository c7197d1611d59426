package golang

import (
	"go/ast"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/sluice/sluice/internal/analysis/ir"
)

// imports gathers the evidence for which name each import has.
type imports struct {
	// qualifiers holds each name that is not local and that stands before a dot.
	qualifiers map[string]bool
}

// maxRenamed bounds the imports of a file whose names are searched for.
const maxRenamed = 16

// declareImports runs last. A package's name is only in its own files, but Go forbids unused
// imports: if the file never uses the name that the path suggests, it uses a similar one.
func (l *lowerer) declareImports(specs []*ast.ImportSpec) {
	var wildcards []ir.Ref
	var renamed []*ast.ImportSpec
	var taken []string
	declare := func(spec *ast.ImportSpec, name string) {
		l.Decl(ir.Def{Name: name, Flags: ir.Const, Span: l.at(spec), Value: l.Import(l.at(spec), importPath(spec))})
		taken = append(taken, name)
	}
	for _, spec := range specs {
		switch {
		case spec.Name == nil:
			if name := usualName(importPath(spec)); l.qualifiers[name] || len(renamed) == maxRenamed {
				declare(spec, name)
			} else {
				renamed = append(renamed, spec)
			}
		case spec.Name.Name == ".":
			wildcards = append(wildcards, l.Import(l.at(spec), importPath(spec)))
		default:
			declare(spec, declaredName(spec.Name))
		}
	}
	for _, name := range taken {
		delete(l.qualifiers, name)
	}
	for _, spec := range renamed {
		name := l.similarQualifier(importPath(spec))
		delete(l.qualifiers, name)
		declare(spec, name)
	}
	l.SetWildcards(wildcards)
}

func importPath(spec *ast.ImportSpec) string { return unquote(spec.Path.Value) }

// usualName is the name that a package at this path has by convention.
func usualName(module string) string {
	name := path.Base(unversioned(module))
	for _, affix := range [...]string{"go-", "go."} {
		name = strings.TrimPrefix(name, affix)
	}
	for _, affix := range [...]string{"-go", ".go"} {
		name = strings.TrimSuffix(name, affix)
	}
	return strings.ReplaceAll(name, "-", "")
}

// similarQualifier returns the unclaimed qualifier that is most like the end of the path.
func (l *lowerer) similarQualifier(module string) string {
	usual := usualName(module)
	letters := strings.NewReplacer("/", "", "-", "", "_", "", ".", "")
	plain := func(s string) string { return strings.ToLower(letters.Replace(s)) }
	last := plain(usual)
	tail := plain(path.Base(path.Dir(module)) + path.Base(module))
	best := ""
	for name := range l.qualifiers {
		word := plain(name)
		if len(word) > 1 && (strings.Contains(tail, word) || strings.Contains(word, last)) &&
			(len(name) > len(best) || len(name) == len(best) && name < best) {
			best = name
		}
	}
	if best == "" {
		return usual
	}
	return best
}

// unversioned drops each /vN of a path, and the .vN of a gopkg.in path.
func unversioned(module string) string {
	if !strings.Contains(module, "/v") && !strings.HasPrefix(module, "gopkg.in/") {
		return module
	}
	parts := slices.DeleteFunc(strings.Split(module, "/"), isVersion)
	for i, part := range parts {
		if dot := strings.LastIndexByte(part, '.'); dot > 0 && isVersion(part[dot+1:]) {
			parts[i] = part[:dot]
		}
	}
	return strings.Join(parts, "/")
}

func isVersion(part string) bool {
	digits, ok := strings.CutPrefix(part, "v")
	if !ok {
		return false
	}
	_, err := strconv.ParseUint(digits, 10, 16)
	return err == nil
}
