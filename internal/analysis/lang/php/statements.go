package php

import (
	"strconv"
	"strings"

	"github.com/sluice/sluice/internal/analysis/ir"
	"github.com/sluice/sluice/internal/analysis/lang"
	"github.com/sluice/sluice/internal/analysis/syntax"
)

func (l *lowerer) statement(n syntax.Node) ir.Ref {
	at := lang.At(n)
	switch n.Kind() {
	case "expression_statement":
		return l.expressionStatement(n)
	case "compound_statement", "colon_block":
		notHTML := l.notHTML
		body := l.statements(at, n.First())
		l.notHTML = notHTML
		return body
	case "return_statement":
		return l.returned(at, l.expression(code(n.First())))
	case "if_statement":
		return l.ifStatement(n, n.Field("alternative"))
	case "echo_statement":
		return l.echo(at, "echo", n.First())
	case "foreach_statement", "for_statement", "while_statement", "do_statement", "switch_statement":
		return l.breakable(n)
	case "break_statement", "continue_statement":
		return l.jump(n)
	case "try_statement":
		return l.try(n)
	case "exit_statement":
		return l.exit(at, "exit", n.First())
	case "unset_statement":
		return l.unset(n)
	case "function_static_declaration":
		return l.staticVariables(n)
	case "declare_statement":
		return l.statements(at, n.First().Next())
	case "namespace_definition":
		return l.namespaceDefinition(n)
	case "namespace_use_declaration":
		l.use(n)
	case "global_declaration":
		l.globalDeclaration(n)
	case "function_definition", "class_declaration", "interface_declaration", "trait_declaration", "enum_declaration", "const_declaration":
		l.hoist(n)
	case "php_tag", "text", "empty_statement", "goto_statement", "named_label_statement":
	default:
		return l.expression(n)
	}
	return 0
}

// code skips any markup from n on.
func code(n syntax.Node) syntax.Node {
	for n.Kind() == "text_interpolation" {
		n = n.Next()
	}
	return n
}

// statements lowers first and the siblings after it.
func (l *lowerer) statements(at ir.Span, first syntax.Node) ir.Ref {
	mark := len(l.stack)
	for n := first; n.Exists(); n = n.Next() {
		l.stack.Step(l.statement(n))
	}
	return l.sequence(at, mark)
}

func (l *lowerer) expressionStatement(n syntax.Node) ir.Ref {
	value := n.First()
	switch {
	case l.followsEchoTag(n):
		return l.echo(lang.At(value), "echo", value)
	case value.Kind() == "name" && (strings.EqualFold(value.Text(), "die") || strings.EqualFold(value.Text(), "exit")):
		return l.exit(lang.At(n), "exit", syntax.Node{})
	}
	return l.expression(value)
}

// ifStatement lowers an if or an elseif, and the clauses from next on.
func (l *lowerer) ifStatement(n, next syntax.Node) ir.Ref {
	condition := l.expression(n.Field("condition"))
	l.readMarkup(lang.At(n).Start)
	before := l.page
	then := l.statement(n.Field("body"))
	if next = code(next); !next.Exists() {
		return l.b.If(lang.At(n), condition, then, 0)
	}
	// The other branch writes in place of this one, not after it.
	l.page, l.read = before, lang.At(next).Start
	if next.Kind() == "else_if_clause" {
		return l.b.If(lang.At(n), condition, then, l.ifStatement(next, next.Next()))
	}
	return l.b.If(lang.At(n), condition, then, l.statement(next.Field("body")))
}

// A breakable is an open loop or switch. It gets a label if a jump has to name it.
type breakable struct {
	label    string
	isSwitch bool
}

func (l *lowerer) breakable(n syntax.Node) (body ir.Ref) {
	b, at := l.b, lang.At(n)
	l.breakables = append(l.breakables, breakable{isSwitch: n.Kind() == "switch_statement"})
	switch n.Kind() {
	case "switch_statement":
		body = l.switchStatement(n)
	case "foreach_statement":
		body = l.foreach(n)
	case "for_statement":
		start, condition, post := l.expression(n.Field("initialize")), l.expression(n.Field("condition")), l.expression(n.Field("update"))
		body = b.Seq(at, start, b.Loop(at, condition, l.statements(at, n.Field("body")), post, false))
	default:
		body = b.Loop(at, l.expression(n.Field("condition")), l.statement(n.Field("body")), 0, n.Kind() == "do_statement")
	}
	last := len(l.breakables) - 1
	if label := l.breakables[last].label; label != "" {
		body = b.Label(at, label, body)
	}
	l.breakables = l.breakables[:last]
	return body
}

// jump lowers break and continue, which count the levels to leave. To both, a switch is a loop that runs once.
func (l *lowerer) jump(n syntax.Node) ir.Ref {
	levels, _ := strconv.Atoi(strings.Trim(n.First().Text(), "( )"))
	index := len(l.breakables) - max(levels, 1)
	if index < 0 {
		return 0
	}
	target, label := &l.breakables[index], ""
	if levels > 1 {
		label = strconv.Itoa(index)
		target.label = label
	}
	if n.Kind() == "break_statement" || target.isSwitch {
		return l.b.Break(lang.At(n), label)
	}
	return l.b.Continue(lang.At(n), label)
}

// A walk is a foreach over a variable, in whose body array[key] is the current element.
type walk struct {
	array, key string
	element    ir.Ref
	rewrites   bool
}

func (l *lowerer) foreach(n syntax.Node) ir.Ref {
	b, at, source := l.b, lang.At(n), n.First()
	collection, value, outer := b.Temp(at), source.Next(), l.walk
	start := b.Assign(at, collection, l.expression(source))
	mark, own := len(l.stack), &walk{}
	var key syntax.Node
	if value.Kind() == "pair" {
		key, value = value.First(), value.First().Next()
		l.stack.Step(l.assign(lang.At(key), key, b.Element(lang.At(key), collection, ir.Keys)))
	}
	element := b.Element(lang.At(value), collection, ir.Values)
	if key.Exists() && source.Kind() == "variable_name" {
		*own = walk{array: source.Text(), key: key.Text(), element: b.Temp(at)}
		element, l.walk = b.Assign(at, own.element, element), own
	}
	l.stack.Step(l.assign(lang.At(value), value, element))
	l.stack.Step(l.statement(n.Field("body")))
	if l.walk = outer; !own.rewrites && (value.Kind() != "by_ref" || source.Kind() != "variable_name") {
		return b.Seq(at, start, b.Loop(at, 0, l.sequence(at, mark), 0, false))
	}
	// The loop rewrites each element, so the array ends up holding what the body left in them.
	if !own.rewrites {
		own.element = l.expression(value)
	}
	rewritten := b.Temp(at)
	loop := b.Loop(at, 0, l.sequence(at, mark), b.Assign(lang.At(value), b.Index(at, rewritten, l.expression(key)), own.element), false)
	return b.Seq(at, start, b.Assign(at, rewritten, b.Object(at, 0)), loop, l.assign(lang.At(source), source, rewritten))
}

func (l *lowerer) switchStatement(n syntax.Node) ir.Ref {
	mark, subject := len(l.stack), l.subject(n)
	for arm := range n.Field("body").Children {
		switch at := lang.At(arm); arm.Kind() {
		case "case_statement":
			l.stack.Step(l.b.Case(at, []ir.Ref{l.expression(arm.First())}, l.statements(at, arm.First().Next()), true))
		case "default_statement":
			l.stack.Step(l.b.Case(at, nil, l.statements(at, arm.First()), true))
		}
	}
	return l.b.Switch(lang.At(n), subject, l.stack.Pop(mark)...)
}

func (l *lowerer) try(n syntax.Node) ir.Ref {
	mark, body := len(l.stack), l.statement(n.Field("body"))
	for clause := range n.Children {
		if clause.Kind() == "catch_clause" {
			l.stack.Step(l.b.Catch(lang.At(clause), l.place(clause.Field("name")), l.statement(clause.Field("body"))))
		}
	}
	finally := l.statement(n.Child("finally_clause").Field("body"))
	return l.b.Try(lang.At(n), body, l.stack.Pop(mark), finally)
}
