package javascript

import (
	"strconv"
	"strings"

	"github.com/sluice/sluice/internal/analysis/ir"
	"github.com/sluice/sluice/internal/analysis/lang"
	"github.com/sluice/sluice/internal/analysis/syntax"
)

// definition describes n by the name, key or assignment target that it goes under.
func definition(n, name syntax.Node) ir.Def {
	at := lang.At(n)
	switch name.Kind() {
	case "", "object_pattern", "array_pattern", "subscript_expression":
		// With no name, reports point at the first word.
		end := strings.IndexAny(n.Text(), " \n")
		return ir.Def{Span: at, NameSpan: ir.Span{Start: at.Start, End: at.Start + uint32(max(end, 0))}}
	case "member_expression":
		name = name.Field("property")
	}
	return ir.Def{Name: propertyName(name), Span: at, NameSpan: lang.At(name)}
}

// named lowers an expression, and gives an anonymous function or class the name of its target.
func (l *lowerer) named(n, target syntax.Node) ir.Ref {
	switch n.Kind() {
	case "arrow_function":
		return l.function(n, definition(n, target))
	case "function_expression", "generator_function", "class":
	default:
		return l.expr(n)
	}
	own := n.Field("name")
	if own.Exists() {
		target = own
	}
	// An expression's own name is seen only inside it, and most never use it.
	recursive := own.Exists() && strings.Contains(n.Field("body").Text(), own.Text())
	if recursive {
		l.b.BeginBlock()
		defer l.b.EndBlock()
	}
	var value ir.Ref
	if n.Kind() == "class" {
		value = l.classExpression(n, target, syntax.Node{})
	} else {
		value = l.function(n, definition(n, target))
	}
	if recursive {
		return l.define(own, lang.At(n), value)
	}
	return value
}

// function lowers any function, method or signature.
func (l *lowerer) function(n syntax.Node, def ir.Def) ir.Ref {
	mark, outer, isArrow := len(l.stack), l.frame, n.Kind() == "arrow_function"
	body := n.Field("body")
	def.Type = l.typ(n.Field("return_type"))
	if l.serves && l.exporting || usesServer(body) {
		def.Annotations = append(def.Annotations, l.b.Name(def.NameSpan, "use-server"))
	}
	if n == l.resolver {
		def.Annotations = append(def.Annotations, l.b.Name(def.NameSpan, "graphql-resolver"))
	}
	l.exporting = false
	l.b.BeginFunc(def)
	if !isArrow {
		l.frame = frame{}
	}
	parameters, count := n.Field("parameters"), 0
	if single := n.Field("parameter"); single.Exists() {
		l.parameter(single, 0)
	}
	for parameter := range parameters.Children {
		l.parameter(parameter, count)
		count++
	}
	if n == l.checkedHandler {
		request, _, _ := splitParameter(parameters.First())
		l.assumeChecked(request)
	}
	if isKoaGenerator(n) {
		at := def.NameSpan
		l.stack.Push(l.b.Assign(at, l.this(at), l.b.Call(at, l.b.Name(at, "koa-generator"))))
	}
	if body.Kind() == "statement_block" {
		l.statements(body.First())
	} else if body.Exists() {
		l.stack.Push(l.b.Return(lang.At(body), l.expr(body)))
	}
	code := l.seq(body, mark)
	if !isArrow {
		if l.frame.arguments {
			code = l.b.Seq(lang.At(body), l.collectArguments(parameters), code)
		}
		if l.frame.this {
			l.b.Receiver(ir.Def{Name: "this", Span: def.NameSpan})
		}
		l.frame = outer
	}
	return l.b.EndFunc(code)
}

// usesServer reports whether a file or body starts with the directive that lets clients call its
// functions. Specs see it as the annotation "use-server".
func usesServer(body syntax.Node) bool {
	first := body.First()
	return first.Kind() == "expression_statement" && first.First().Kind() == "string" && stringValue(first.First()) == "use server"
}

// splitParameter returns what a parameter binds, its default, and whether it collects the rest.
func splitParameter(n syntax.Node) (target, value syntax.Node, rest bool) {
	switch target = n; n.Kind() {
	case "required_parameter", "optional_parameter":
		target, value = n.Field("pattern"), n.Field("value")
	case "assignment_pattern":
		target, value = n.Field("left"), n.Field("right")
	}
	if target.Kind() == "rest_pattern" {
		return target.First(), value, true
	}
	return target, value, false
}

func parameterName(target syntax.Node, index int) string {
	if target.Kind() == "identifier" {
		return variable(target)
	}
	return "#" + strconv.Itoa(index)
}

// parameter declares a parameter, and pushes the steps that unpack it or store it in a field.
func (l *lowerer) parameter(n syntax.Node, index int) {
	target, value, rest := splitParameter(n)
	if target.Kind() == "this" {
		return
	}
	at := lang.At(target)
	def := ir.Def{Name: parameterName(target, index), Span: at, Type: l.typ(n.Field("type")), Value: l.expr(value)}
	if rest {
		def.Flags = ir.Rest
	}
	if def.Annotations = l.decorators(nil, n); hasParsingPipe(n) {
		def.Type = l.b.Name(at, "Number") // like a number, it holds no attacker's text
	}
	l.b.Param(def)
	if isPattern(target) {
		for name := range boundNames(target) {
			l.declare(variable(name), ir.WholeFunction)
		}
		l.bind(at, target, l.b.Name(at, def.Name))
	} else if isParameterProperty(n) {
		l.stack.Push(l.b.Assign(at, l.b.Load(at, l.this(at), def.Name), l.b.Name(at, def.Name)))
	}
}

func isParameterProperty(n syntax.Node) bool {
	return n.Child("accessibility_modifier").Exists() || n.Child("readonly").Exists()
}

// collectArguments builds the "arguments" of the open function from its parameters.
func (l *lowerer) collectArguments(parameters syntax.Node) ir.Ref {
	mark, at, index, hasRest := len(l.stack), lang.At(parameters), 0, false
	for parameter := range parameters.Children {
		target, _, rest := splitParameter(parameter)
		if value := l.b.Name(at, parameterName(target, index)); rest {
			l.stack.Push(l.b.Spread(at, value, false))
		} else if target.Kind() != "this" {
			l.stack.Push(value)
		}
		index, hasRest = index+1, rest
	}
	if !hasRest {
		l.b.Param(ir.Def{Name: "#rest", Flags: ir.Rest, Span: at})
		l.stack.Push(l.b.Spread(at, l.b.Name(at, "#rest"), false))
	}
	l.b.Declare("arguments", ir.WholeFunction)
	return l.b.Assign(at, l.b.Name(at, "arguments"), l.b.Array(at, 0, l.stack.Pop(mark)...))
}

// decorators appends the decorators that are children of n.
func (l *lowerer) decorators(refs []ir.Ref, n syntax.Node) []ir.Ref {
	for child := n.First(); child.Kind() == "decorator"; child = child.Next() {
		refs = append(refs, l.expr(child))
	}
	return refs
}
