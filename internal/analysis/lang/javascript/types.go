package javascript

import (
	"slices"

	"github.com/sluice/sluice/internal/analysis/ir"
	"github.com/sluice/sluice/internal/analysis/lang"
	"github.com/sluice/sluice/internal/analysis/syntax"
)

// primitiveClass maps a word of typeof or TypeScript to its class.
func primitiveClass(word string) string {
	switch word {
	case "string":
		return "String"
	case "number", "bigint":
		return "Number"
	case "boolean":
		return "Boolean"
	case "object":
		return "Object"
	case "function":
		return "Function"
	}
	return ""
}

// typ lowers a type, or gives zero for one that names no class.
func (l *lowerer) typ(n syntax.Node) ir.Ref {
	at := lang.At(n)
	switch n.Kind() {
	case "type_annotation", "parenthesized_type", "readonly_type":
		return l.typ(n.First())
	case "predefined_type":
		if class := primitiveClass(n.Text()); class != "" && class != "Object" {
			return l.b.Name(at, class)
		}
	case "type_identifier":
		return l.name(n)
	case "nested_type_identifier":
		return l.b.Load(at, l.expr(n.Field("module")), n.Field("name").Text())
	case "array_type":
		return l.collection(at, n.First())
	case "generic_type":
		return l.genericType(n)
	case "union_type":
		left, right := n.First(), n.First().Next()
		if isNothing(left) {
			return l.typ(right)
		}
		if !right.Exists() || isNothing(right) {
			return l.typ(left)
		}
	case "intersection_type":
		for part := range n.Children {
			if typ := l.typ(part); typ != 0 {
				return typ
			}
		}
	}
	return 0
}

func isNothing(n syntax.Node) bool {
	text := n.Text()
	return text == "null" || text == "undefined" || text == "void"
}

func (l *lowerer) collection(at ir.Span, element syntax.Node) ir.Ref {
	if typ := l.typ(element); typ != 0 {
		return l.b.Generic(at, 0, typ)
	}
	return 0
}

func (l *lowerer) genericType(n syntax.Node) ir.Ref {
	name, first := n.Field("name"), n.Field("type_arguments").First()
	switch name.Text() {
	case "Promise", "PromiseLike", "Awaited", "Partial", "Required", "Readonly", "NonNullable", "Omit", "Pick":
		return l.typ(first)
	case "Array", "ReadonlyArray", "Set", "ReadonlySet", "Iterable", "AsyncIterable":
		return l.collection(lang.At(n), first)
	case "Record", "Map", "ReadonlyMap":
		return l.collection(lang.At(n), first.Next())
	case "ReturnType", "InstanceType", "Parameters", "Extract", "Exclude":
		return 0
	}
	return l.typ(name)
}

func (l *lowerer) pushTypes(list syntax.Node) {
	for child := range list.Children {
		l.stack.Step(l.typ(child))
	}
}

type typeDeclaration struct {
	node     syntax.Node
	exported bool
}

func (l *lowerer) noteType(n syntax.Node, exported bool) {
	if l.b.AtTop() {
		l.types = append(l.types, typeDeclaration{n, exported})
	}
}

// declareTypes declares the file's interfaces and aliases. It runs last, since a value of the same name wins.
func (l *lowerer) declareTypes() {
	if len(l.types) == 0 {
		return
	}
	values := slices.Sorted(slices.Values(l.values))
	for _, declared := range l.types {
		n, name := declared.node, declared.node.Field("name")
		if _, taken := slices.BinarySearch(values, name.Text()); taken {
			continue
		}
		value := l.typ(n.Field("value"))
		if n.Kind() == "interface_declaration" {
			value = l.interfaceType(n)
		}
		if value == 0 {
			l.b.Declare(name.Text(), ir.WholeBlock) // it still hides a global such as Request
			continue
		}
		l.stack.Step(l.define(name, lang.At(n), value))
		if declared.exported {
			l.stack.Push(l.export(lang.At(name), name.Text(), l.name(name)))
		}
	}
}

// interfaceType lowers an interface that has methods or bases. Plain data needs no class.
func (l *lowerer) interfaceType(n syntax.Node) ir.Ref {
	mark, body := len(l.stack), n.Field("body")
	l.pushTypes(n.Child("extends_type_clause"))
	bases := l.stack.Pop(mark)
	needed := len(bases) > 0
	for member := range body.Children {
		needed = needed || member.Kind() == "method_signature" || member.Field("type").First().Kind() == "function_type"
	}
	if !needed {
		return 0
	}
	def := definition(n, n.Field("name"))
	def.Flags = ir.Abstract
	l.b.BeginClass(def, bases)
	for member := range body.Children {
		typ := member.Field("type").First()
		switch {
		case member.Kind() == "method_signature":
			l.b.Method(l.function(member, methodDefinition(member)))
		case member.Kind() == "property_signature" && typ.Kind() == "function_type":
			l.b.Method(l.function(typ, methodDefinition(member)))
		case member.Kind() == "property_signature":
			l.field(member, "")
		}
	}
	return l.b.EndClass()
}
