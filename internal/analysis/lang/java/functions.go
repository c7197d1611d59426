package java

import (
	"slices"

	"github.com/sluice/sluice/internal/analysis/ir"
	"github.com/sluice/sluice/internal/analysis/lang"
	"github.com/sluice/sluice/internal/analysis/syntax"
)

// definition reads a declaration's name and modifiers. Its annotations stay on the stack, for the caller to pop.
func (l *lowerer) definition(n syntax.Node) ir.Def {
	name, mark := n.Field("name"), len(l.stack)
	def := ir.Def{Name: name.Text(), Span: lang.At(n), NameSpan: lang.At(name)}
	for modifier := range n.Child("modifiers").Tokens {
		switch modifier.Kind() {
		case "static":
			def.Flags |= ir.Static
		case "final":
			def.Flags |= ir.Const
		case "private":
			def.Flags |= ir.Private
		case "abstract":
			def.Flags |= ir.Abstract
		case "annotation", "marker_annotation":
			l.stack.Step(l.annotation(modifier))
		}
	}
	def.Annotations = l.stack[mark:]
	return def
}

// annotation is a call whose first argument is the element named value.
func (l *lowerer) annotation(n syntax.Node) ir.Ref {
	name, arguments, mark := n.Field("name"), n.Field("arguments"), len(l.stack)
	if text := name.Text(); text == "Override" || text == "SuppressWarnings" {
		return 0
	}
	for argument := range arguments.Children {
		if argument.Kind() != "element_value_pair" {
			l.stack.Step(l.expression(argument))
		} else if argument.Field("key").Text() == "value" {
			l.stack.Step(l.expression(argument.Field("value")))
		}
	}
	for argument := range arguments.Children {
		if key := argument.Field("key"); key.Exists() && key.Text() != "value" {
			l.stack.Step(l.b.Keyword(lang.At(argument), key.Text(), l.expression(argument.Field("value"))))
		}
	}
	return l.b.Call(lang.At(n), l.typ(name), l.stack.Pop(mark)...)
}

// annotated returns a declaration's first annotation with one of the simple names.
func annotated(n syntax.Node, names ...string) syntax.Node {
	for annotation := range n.Child("modifiers").Children {
		if slices.Contains(names, simpleName(annotation.Field("name"))) {
			return annotation
		}
	}
	return syntax.Node{}
}

// enclosing is what the end of a function restores.
type enclosing struct {
	context
	locals int
}

func (l *lowerer) beginFunc(def ir.Def) enclosing {
	outer := enclosing{l.context, len(l.locals)}
	l.yielded = 0
	l.b.BeginFunc(def)
	return outer
}

func (l *lowerer) endFunc(outer enclosing, body ir.Ref) ir.Ref {
	l.context, l.locals = outer.context, l.locals[:outer.locals]
	return l.b.EndFunc(body)
}

// beginMethod opens a method or constructor, and pushes the start of its body.
func (l *lowerer) beginMethod(n, parameters syntax.Node, flags ir.Flags) enclosing {
	mark := len(l.stack)
	def := l.definition(n)
	if l.servesGRPC {
		l.stack.Step(l.qualified(def.NameSpan, grpcMethod))
		def.Annotations, l.servesGRPC = l.stack[mark:], false
	}
	def.Flags = def.Flags&^ir.Const | flags
	def.Type = l.declaredType(typeOf(n))
	if !n.Field("type").Exists() {
		def.Name, def.Flags = constructor, def.Flags|ir.Constructor
	}
	if !n.Field("body").Exists() && !annotatedSQL(n).Exists() && !l.converts(n) {
		def.Flags |= ir.Abstract
	}
	outer := l.beginFunc(def)
	l.stack.Pop(mark)
	if l.anonymous.base.Exists() {
		l.captureThis(def.NameSpan)
	} else if l.instance = def.Flags&ir.Static == 0; l.instance {
		l.b.Receiver(ir.Def{Name: this, Span: def.NameSpan})
	}
	l.takesBody = annotated(n, "POST", "PUT", "PostMapping", "PutMapping", "RequestMapping").Exists()
	l.parameters(parameters)
	l.takesBody = false
	return outer
}

// captureThis lets a closure see the members of the instance around it.
func (l *lowerer) captureThis(at ir.Span) {
	if l.instance {
		l.stack.Step(l.b.Name(at, this))
	}
}

func (l *lowerer) method(n syntax.Node, flags ir.Flags) ir.Ref {
	mark, typeVariables, body := len(l.stack), l.beginTypeVariables(n), n.Field("body")
	outer := l.beginMethod(n, n.Field("parameters"), flags)
	l.pushStatements(body)
	if sql := annotatedSQL(n); sql.Exists() {
		l.pushAnnotatedSQL(sql, n.Field("parameters"))
	} else if l.converts(n) {
		at := lang.At(n.Field("name"))
		l.stack.Step(l.b.Return(at, l.b.Object(at, l.rawType(n.Field("type")), l.b.Spread(at, l.name(parameterName(n.Field("parameters").First())), true))))
	}
	l.typeVariables = l.typeVariables[:typeVariables]
	return l.endFunc(outer, l.sequence(lang.At(body), mark))
}

// compactConstructor takes a record's components, and stores them once its body has run.
func (l *lowerer) compactConstructor(n, components syntax.Node) ir.Ref {
	b, mark := l.b, len(l.stack)
	outer := l.beginMethod(n, components, 0)
	l.pushStatements(n.Field("body"))
	for component := range components.Children {
		at, name := lang.At(component), parameterName(component)
		l.stack.Step(b.Assign(at, b.Load(at, b.Name(at, this), name.Text()), l.name(name)))
	}
	return l.endFunc(outer, l.sequence(lang.At(n), mark))
}

func (l *lowerer) lambda(n syntax.Node) ir.Ref {
	mark, parameters, body := len(l.stack), n.Field("parameters"), n.Field("body")
	outer := l.beginFunc(ir.Def{Span: lang.At(n), NameSpan: lang.At(parameters)})
	if parameters.Kind() == "identifier" {
		l.parameter(parameters)
	}
	l.parameters(parameters)
	l.captureThis(lang.At(parameters))
	if body.Kind() == "block" {
		l.pushStatements(body)
	} else {
		l.stack.Step(l.b.Return(lang.At(body), l.expression(body)))
	}
	return l.endFunc(outer, l.sequence(lang.At(body), mark))
}

func (l *lowerer) parameters(n syntax.Node) {
	for parameter := range n.Children {
		if parameter.Kind() != "receiver_parameter" {
			l.parameter(parameter)
		}
	}
}

func (l *lowerer) parameter(n syntax.Node) {
	mark := len(l.stack)
	def := l.parameterDefinition(n)
	if typ := n.Field("type").Text(); l.takesBody && (typ == "InputStream" || typ == "Reader") {
		l.stack.Step(l.qualified(def.NameSpan, requestBody))
		def.Annotations = l.stack[mark:]
	}
	l.b.Param(def)
	l.stack.Pop(mark)
	l.locals = append(l.locals, local{def.Name, typeOf(n)})
}

// parameterDefinition leaves the annotations on the stack, as definition does.
func (l *lowerer) parameterDefinition(n syntax.Node) ir.Def {
	def, name := l.definition(n), parameterName(n)
	def.Name, def.NameSpan, def.Flags = name.Text(), lang.At(name), 0
	if validated(n) && n.Field("type").Text() == "String" {
		def.Type = l.qualified(def.NameSpan, oneOfFew)
		return def
	}
	if n.Kind() != "spread_parameter" {
		def.Type = l.declaredType(typeOf(n))
		return def
	}
	element := n.First()
	if element.Kind() == "modifiers" {
		element = element.Next()
	}
	def.Flags, def.Type = ir.Rest, l.b.Generic(lang.At(element), 0, l.typ(element))
	return def
}

func parameterName(n syntax.Node) syntax.Node {
	switch n.Kind() {
	case "identifier":
		return n
	case "spread_parameter":
		return n.Child("variable_declarator").Field("name")
	}
	return n.Field("name")
}
