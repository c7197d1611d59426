package csharp

import (
	"github.com/sluice/sluice/internal/analysis/ir"
	"github.com/sluice/sluice/internal/analysis/lang"
	"github.com/sluice/sluice/internal/analysis/syntax"
)

// enclosing is what the end of a function restores.
type enclosing struct {
	context
	locals int
}

func (l *lowerer) beginFunc(def ir.Def, result syntax.Node) enclosing {
	outer := enclosing{l.context, len(l.locals)}
	l.result, def.Type = result, l.typ(result)
	l.b.BeginFunc(def)
	return outer
}

func (l *lowerer) endFunc(outer enclosing, body ir.Ref) ir.Ref {
	l.context, l.locals = outer.context, l.locals[:outer.locals]
	return l.b.EndFunc(body)
}

func (l *lowerer) beginMethod(def ir.Def, result syntax.Node) enclosing {
	outer := l.beginFunc(def, result)
	if l.instance = def.Flags&ir.Static == 0; l.instance {
		l.b.Receiver(ir.Def{Name: this, Span: def.NameSpan})
	}
	return outer
}

func (l *lowerer) method(n syntax.Node) ir.Ref {
	mark, typeVariables := len(l.stack), l.beginTypeVariables(n)
	parameters, body := n.Field("parameters"), n.Field("body")
	def := l.definition(n)
	l.stack.Step(l.impliedAttribute(n))
	def.Flags, def.Annotations = def.Flags&^(ir.Const|ir.Partial), l.stack[mark:]
	switch n.Kind() {
	case "method_declaration":
	case "constructor_declaration":
		if def.Name = staticBlock; def.Flags&ir.Static == 0 {
			def.Name, def.Flags = constructor, def.Flags|ir.Constructor
		}
	case "destructor_declaration":
		def.Name = "Finalize"
	default:
		def.Name, def.NameSpan = "operator", lang.At(n.Child("operator"))
	}
	pattern := attributeValue(n, "GeneratedRegex") // the compiler writes the body
	if !body.Exists() && !pattern.Exists() {
		def.Flags |= ir.Abstract
	}
	if first := parameters.First(); first.Kind() == "parameter" && hasModifier(first, this) {
		def.Flags |= ir.Extension
	}
	outer := l.beginMethod(def, n.Field("returns"))
	l.stack.Pop(mark)
	l.parameters(parameters)
	l.pushValidation(n)
	if initializer := n.Child("constructor_initializer"); initializer.Exists() {
		at := lang.At(initializer)
		callee := l.expression(operand(initializer))
		if initializer.Child(this).Exists() {
			callee = l.b.Load(at, callee, constructor)
		}
		l.stack.Step(l.call(at, callee, initializer.Child("argument_list")))
	}
	if l.pushBody(body); pattern.Exists() {
		at := lang.At(pattern)
		l.stack.Step(l.b.Return(at, l.b.New(at, l.rawType(l.result), l.expression(pattern))))
	}
	l.typeVariables = l.typeVariables[:typeVariables]
	return l.endFunc(outer, l.sequence(def.Span, mark))
}

func hasModifier(n syntax.Node, word string) bool {
	for child := range n.Children {
		if child.Kind() == "modifier" && child.Text() == word {
			return true
		}
	}
	return false
}

func (l *lowerer) pushBody(n syntax.Node) {
	switch n.Kind() {
	case "":
	case "block":
		l.pushStatements(n)
	case "arrow_expression_clause":
		l.pushBody(operand(n))
	default:
		l.stack.Step(l.b.Return(lang.At(n), l.valueOfType(n, l.result)))
	}
}

// closure lowers a lambda, an anonymous method or a local function.
func (l *lowerer) closure(n, body syntax.Node) ir.Ref {
	mark, typeVariables, parameters := len(l.stack), l.beginTypeVariables(n), n.Field("parameters")
	def := l.definition(n)
	if def.Flags = 0; def.Name == "" {
		def.NameSpan = lang.At(parameters)
	}
	outer := l.beginFunc(def, n.Field("type"))
	l.stack.Pop(mark)
	if parameters.Kind() == "implicit_parameter" {
		l.parameter(ir.Def{Span: def.NameSpan}, local{name: spelling(parameters)})
	} else {
		l.parameters(parameters)
	}
	if l.instance {
		l.stack.Step(l.b.Name(def.NameSpan, this)) // lets it see the members of the instance around it
	}
	l.pushBody(body)
	l.typeVariables = l.typeVariables[:typeVariables]
	return l.endFunc(outer, l.sequence(lang.At(body), mark))
}

func (l *lowerer) parameters(list syntax.Node) {
	for n := range list.Children {
		switch mark := len(l.stack); {
		case n.Kind() == "parameter":
			def := l.definition(n)
			if def.Flags = 0; n.Child("=").Exists() {
				def.Value = l.expression(after(n, "="))
			}
			byReference := (hasModifier(n, "out") || hasModifier(n, "ref")) && !hasModifier(n, this) && !hasModifier(n, "readonly")
			l.parameter(def, local{def.Name, n.Field("type"), byReference})
			l.stack.Pop(mark)
		case n.FieldName() == "name": // the grammar leaves the parts of a params array in the list
			l.parameter(ir.Def{Flags: ir.Rest, Span: lang.At(n)}, local{name: spelling(n), typ: list.Field("type")})
		}
	}
}

func (l *lowerer) parameter(def ir.Def, variable local) {
	if def.Name = variable.name; !variable.byReference {
		def.Type = l.typ(variable.typ)
	}
	l.b.Param(def)
	l.locals = append(l.locals, variable)
}
