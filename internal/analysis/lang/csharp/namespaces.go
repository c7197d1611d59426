package csharp

import (
	"slices"
	"strings"

	"github.com/sluice/sluice/internal/analysis/ir"
	"github.com/sluice/sluice/internal/analysis/lang"
	"github.com/sluice/sluice/internal/analysis/syntax"
)

// resolve needs no paths: a file says which namespace it is in, wherever it is kept.
func resolve(_, module string) lang.Target {
	if module == globalNamespace {
		return lang.Target{Package: module}
	}
	return lang.Target{Package: module, Library: module, Prefix: module + "."}
}

const globalNamespace = "."

// A unit gathers what the top of a file declares.
type unit struct {
	namespaces []string
	usings     []ir.Ref
	// home is the namespace of its first type. The IR has one package to a file.
	home string
}

// maxNamespaces bounds the namespaces whose members a file sees by being inside them.
const maxNamespaces = 32

func (l *lowerer) file(root syntax.Node) {
	u := unit{}
	l.declarations(root, "", &u)
	if u.home == "" {
		u.home = globalNamespace
	}
	l.b.SetPackage(u.home)
	var wildcards []ir.Ref
	for _, namespace := range u.namespaces {
		if namespace != u.home {
			wildcards = append(wildcards, l.b.Import(ir.Span{}, namespace))
		}
	}
	if u.home != globalNamespace {
		wildcards = append(wildcards, l.b.Import(ir.Span{}, globalNamespace))
	}
	l.b.SetWildcards(append(wildcards, u.usings...))
	l.main(root)
}

// enter returns the whole name of a namespace that is declared inside outer.
func (u *unit) enter(outer string, declaration syntax.Node) string {
	whole := strings.TrimPrefix(outer+"."+dotted(declaration.Field("name")), ".")
	for name := whole; name != "" && len(u.namespaces) < maxNamespaces && !slices.Contains(u.namespaces, name); {
		u.namespaces = append(u.namespaces, name)
		name = name[:max(0, strings.LastIndexByte(name, '.'))]
	}
	return whole
}

func (l *lowerer) declarations(n syntax.Node, namespace string, u *unit) {
	for child := range n.Children {
		switch kind := child.Kind(); {
		case kind == "using_directive":
			l.using(child, u)
		case kind == "file_scoped_namespace_declaration":
			namespace = u.enter(namespace, child)
		case kind == "namespace_declaration":
			l.declarations(child.Field("body"), u.enter(namespace, child), u)
		case kind == "ERROR" || isConditional(kind):
			l.declarations(child, namespace, u)
		case kind == "method_declaration" || kind == "constructor_declaration": // only in damaged text
			l.b.Decl(ir.Def{Value: l.method(child)})
		case declaresType(kind):
			if u.home == "" {
				u.home = namespace
			}
			l.b.Decl(constant(child, ir.Shared, l.typeDeclaration(child)))
		}
	}
}

func isConditional(kind string) bool {
	return kind == "preproc_if" || kind == "preproc_elif" || kind == "preproc_else"
}

// main makes a function of the file's top-level statements.
func (l *lowerer) main(root syntax.Node) {
	first := root.Child("global_statement")
	if !first.Exists() {
		return
	}
	mark := len(l.stack)
	outer := l.beginFunc(ir.Def{Name: "Main", Span: lang.At(root), NameSpan: lang.At(first)}, syntax.Node{})
	l.pushStatements(root)
	l.b.Decl(ir.Def{Value: l.endFunc(outer, l.sequence(lang.At(root), mark))})
}

// constant defines the name of a declaration as value.
func constant(n syntax.Node, flags ir.Flags, value ir.Ref) ir.Def {
	name := n.Field("name")
	return ir.Def{Name: spelling(name), Flags: flags | ir.Const, Span: lang.At(n), NameSpan: lang.At(name), Value: value}
}

func (l *lowerer) using(n syntax.Node, u *unit) {
	target := lastChild(n)
	switch {
	case n.Field("name").Exists():
		var flags ir.Flags
		if n.Child("global").Exists() {
			flags = ir.Shared
		}
		l.b.Decl(constant(n, flags, l.imported(target)))
	case n.Child("static").Exists():
		u.usings = append(u.usings, l.imported(target))
	default:
		u.usings = append(u.usings, l.b.Import(lang.At(target), dotted(target)))
	}
}

// imported lowers the type or namespace that a using directive names in full.
func (l *lowerer) imported(path syntax.Node) ir.Ref {
	if path.Kind() != "qualified_name" {
		return l.rawType(path)
	}
	return l.b.Load(lang.At(path), l.b.Import(lang.At(path), dotted(path.First())), spelling(path))
}

// dotted spells a qualified name without any spaces or comments inside it.
func dotted(path syntax.Node) string {
	if path.Kind() != "qualified_name" {
		return spelling(path)
	}
	return dotted(path.First()) + "." + spelling(path)
}
