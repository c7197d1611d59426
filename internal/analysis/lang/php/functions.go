package php

import (
	"slices"
	"strings"

	"github.com/sluice/sluice/internal/analysis/ir"
	"github.com/sluice/sluice/internal/analysis/lang"
	"github.com/sluice/sluice/internal/analysis/syntax"
)

// A function is the one being lowered.
type function struct {
	// script: it is the top-level code. arrow: it sees all the variables around it.
	script, arrow, hasThis bool
	scriptVariables        map[string]bool
	// variables are the first of its own, and outside those that "global" and "use" bring in.
	variables, outside []string
	overwritten        []overwritten
	// extracted holds the array that extract() has turned into variables, if any.
	extracted ir.Ref
	// target is the variable that is being lowered to be written.
	target     ir.Span
	walk       *walk
	breakables []breakable
	// numeric: its result is converted to a number.
	numeric    bool
	references []reference
	// item is the parameter that it returns, if array_walk calls it. requests are those that hold a Laravel request.
	item     string
	requests []string
	page
}

func (l *lowerer) file(root syntax.Node) {
	b, at := l.b, lang.At(root)
	l.function = &function{script: true, scriptVariables: map[string]bool{}}
	b.BeginFunc(ir.Def{Flags: ir.Script, Span: at})
	b.Decl(ir.Def{Value: b.EndFunc(l.startOverwritten(at, l.statements(at, root.First())))})
	for i := 0; i < len(l.hoisted); i++ { // a declaration may hold more
		l.function, l.namespace = &function{arrow: true}, l.hoisted[i].namespace
		l.declaration(l.hoisted[i].node)
	}
	if l.usesSession {
		b.Decl(ir.Def{Name: session, Flags: ir.Const, Value: b.Import(at, session)})
	}
}

func (l *lowerer) hoist(n syntax.Node) {
	l.hoisted = append(l.hoisted, hoisted{n, l.namespace})
	if name := n.Field("name").Text(); l.prefix != "" && n.Kind() == "function_definition" {
		l.addMember(name, l.prefix+name)
	}
}

func (l *lowerer) declaration(n syntax.Node) {
	def := ir.Def{Name: l.prefix + n.Field("name").Text(), Flags: ir.Shared | ir.Const, Span: lang.At(n)}
	switch n.Kind() {
	case "function_definition":
		def.Value = l.functionBody(n, 0, &function{})
	case "const_declaration":
		for element := range n.Children {
			def.Name, def.Span, def.Value = l.prefix+element.First().Text(), lang.At(element), l.expression(element.First().Next())
			l.b.Decl(def)
		}
		return
	case "function_call_expression":
		first := n.Field("arguments").First()
		def.Name, _ = plainString(first.First())
		if def.Value = l.expression(first.Next().First()); !l.isTableOfConstants() || first.Next().First().Kind() == "boolean" {
			def.Flags &^= ir.Const
		}
	default:
		def.Value = l.classDeclaration(n)
	}
	l.b.Decl(def)
}

// isTableOfConstants reports whether the file's defines hold everywhere. A lone one is often
// made otherwise by the next script, and a deployment changes those of a configuration file.
func (l *lowerer) isTableOfConstants() bool {
	const least = 8
	name := strings.ToLower(l.path)
	return l.defines >= least && !strings.Contains(name, "conf") && !strings.Contains(name, "setting")
}

func (l *lowerer) closure(n syntax.Node) ir.Ref { return l.functionBody(n, 0, l.closureScope(n)) }

func (l *lowerer) closureScope(n syntax.Node) *function {
	inner := &function{arrow: n.Kind() == "arrow_function", hasThis: l.hasThis, requests: slices.Clip(l.requests)}
	for used := range n.Child("anonymous_function_use_clause").Children {
		name := strings.TrimLeft(used.Text(), "& ")
		l.variable(lang.At(used), name)
		inner.outside = append(inner.outside, name)
	}
	return inner
}

// functionBody lowers a function, method or closure.
func (l *lowerer) functionBody(n syntax.Node, flags ir.Flags, inner *function) ir.Ref {
	b, at, name, body, result := l.b, lang.At(n), n.Field("name"), n.Field("body"), n.Field("return_type")
	def := ir.Def{Name: name.Text(), Flags: flags, Span: at, NameSpan: lang.At(name), Type: l.classType(result)}
	def.Annotations = l.attributes(n)
	b.BeginFunc(def)
	outer, mark := l.function, len(l.stack)
	l.function, inner.read, inner.numeric = inner, at.Start, isNumeric(result)
	if n.Kind() == "method_declaration" || n.Kind() == "property_hook" {
		b.Receiver(ir.Def{Name: this})
	}
	for parameter := range n.Field("parameters").Children {
		l.parameter(parameter, body)
	}
	if inner.arrow {
		l.stack.Step(l.returned(lang.At(body), l.expression(body)))
	} else if l.stack.Step(l.statement(body)); body.Exists() && len(l.stack) == mark {
		l.stack.Step(b.Return(lang.At(body), 0))
	}
	if inner.item != "" {
		l.stack.Step(b.Return(lang.At(body), b.Name(lang.At(body), inner.item)))
	}
	l.pushWriteBacks()
	ref := b.EndFunc(l.startOverwritten(at, l.sequence(at, mark)))
	l.function = outer
	return ref
}

func parameterName(n syntax.Node) string { return strings.TrimLeft(n.Field("name").Text(), "& ") }

// parameter declares one, and pushes what PHP does with it before the body runs.
func (l *lowerer) parameter(n, body syntax.Node) {
	b, at, typ := l.b, lang.At(n), n.Field("type")
	def := ir.Def{Name: parameterName(n), Span: at, Type: l.classType(typ), Value: l.expression(n.Field("default_value"))}
	if def.Annotations = l.attributes(n); def.Type != 0 {
		def.Annotations = append(def.Annotations, b.Name(at, objectMark))
	}
	if n.Kind() == "variadic_parameter" {
		def.Flags, def.Type = ir.Rest, 0
	} else if isReference(n) && def.Name != l.item && len(l.variables) < maxVariables && len(l.references) < maxReferences && writesTo(body.Text(), def.Name) {
		def.Flags = ir.Reference
	}
	if b.Param(def); len(l.variables) < maxVariables {
		l.variables = append(l.variables, def.Name)
	}
	if body.Exists() {
		l.noteRequest(at, def.Name, typ)
	}
	if def.Flags&ir.Reference != 0 {
		l.unbox(at, def.Name)
	}
	if isNumeric(typ) {
		l.stack.Step(b.Assign(at, b.Name(at, def.Name), l.converted(at, "int", b.Name(at, def.Name))))
	}
	if n.Kind() == "property_promotion_parameter" && l.hasThis {
		l.stack.Step(b.Assign(at, b.Load(at, b.Name(at, this), def.Name), b.Name(at, def.Name)))
	}
}

func (l *lowerer) returned(at ir.Span, value ir.Ref) ir.Ref {
	if l.numeric {
		value = l.converted(at, "int", value)
	}
	if l.references == nil {
		return l.b.Return(at, value)
	}
	mark, result := len(l.stack), l.b.Temp(at)
	l.stack.Step(l.b.Assign(at, result, value))
	l.pushWriteBacks()
	l.stack.Step(l.b.Return(at, result))
	return l.sequence(at, mark)
}

func isNumeric(typ syntax.Node) bool {
	name := strings.TrimPrefix(typ.Text(), "?")
	return name == "int" || name == "float"
}

// classType lowers the first class in a type, if it has one.
func (l *lowerer) classType(typ syntax.Node) ir.Ref {
	if typ.Kind() == "named_type" {
		return l.classNamed(typ.First())
	}
	for part := range typ.Children {
		if class := l.classType(part); class != 0 {
			return class
		}
	}
	return 0
}

// attributes lowers each #[Name(arguments)] of n to a call.
func (l *lowerer) attributes(n syntax.Node) (all []ir.Ref) {
	for group := range n.Field("attributes").Children {
		for attribute := range group.Children {
			all = append(all, l.b.Call(lang.At(attribute), l.classNamed(attribute.First()), l.arguments(attribute.Field("parameters"))...))
		}
	}
	return append(all, l.docAnnotations(n)...)
}
