package java

import (
	"strings"

	"github.com/sluice/sluice/internal/analysis/ir"
	"github.com/sluice/sluice/internal/analysis/lang"
	"github.com/sluice/sluice/internal/analysis/syntax"
)

// resolve needs no paths: a file says which package it is in, wherever it is kept.
func resolve(_, module string) lang.Target {
	return lang.Target{Package: module, Library: module, Prefix: module + "."}
}

func (l *lowerer) file(root syntax.Node) ir.Ref {
	l.b.SetPackage(".")
	l.b.SetWildcards(l.topLevel(root, nil))
	return l.sequence(lang.At(root), 0)
}

// topLevel declares the children of n, pushes any other code, and adds to the wildcard imports.
func (l *lowerer) topLevel(n syntax.Node, wildcards []ir.Ref) []ir.Ref {
	for child := range n.Children {
		l.mapStruct = l.mapStruct || child.Kind() == "import_declaration" && strings.HasPrefix(child.First().Text(), "org.mapstruct")
		switch kind := child.Kind(); {
		case kind == "package_declaration":
			l.b.SetPackage(dotted(lastChild(child)))
		case kind == "import_declaration" && child.Child("asterisk").Exists():
			wildcards = append(wildcards, l.imported(child.First()))
		case kind == "import_declaration":
			l.singleImport(child)
		case kind == "ERROR":
			wildcards = l.topLevel(child, wildcards)
		case kind == "method_declaration":
			l.b.Decl(constant(child, 0, l.method(child, ir.Static)))
		case declaresType(kind):
			l.b.Decl(constant(child, ir.Shared, l.typeDeclaration(child)))
		default:
			l.stack.Step(l.statement(child))
		}
	}
	return wildcards
}

// constant defines the name of a declaration as value.
func constant(n syntax.Node, flags ir.Flags, value ir.Ref) ir.Def {
	name := n.Field("name")
	return ir.Def{Name: name.Text(), Flags: flags | ir.Const, Span: lang.At(n), NameSpan: lang.At(name), Value: value}
}

func (l *lowerer) singleImport(n syntax.Node) {
	path := n.First()
	if n.Child("static").Exists() {
		l.staticImports = append(l.staticImports, path)
	}
	l.b.Decl(constant(path, 0, l.imported(path)))
}

func (l *lowerer) imported(path syntax.Node) ir.Ref {
	if path.Kind() != "scoped_identifier" {
		return l.b.Import(lang.At(path), path.Text())
	}
	return l.b.Load(lang.At(path), l.imported(path.First()), path.Field("name").Text())
}

// dotted spells a qualified name without any spaces or comments inside it.
func dotted(path syntax.Node) string {
	if path.Kind() != "scoped_identifier" {
		return path.Text()
	}
	return dotted(path.First()) + "." + path.Field("name").Text()
}
