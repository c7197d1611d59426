package javascript

import (
	"github.com/sluice/sluice/internal/analysis/ir"
	"github.com/sluice/sluice/internal/analysis/lang"
	"github.com/sluice/sluice/internal/analysis/syntax"
)

// statements pushes first and its later siblings, with the function declarations ahead of the rest.
func (l *lowerer) statements(first syntax.Node) {
	for _, hoisting := range [...]bool{true, false} {
		for n := first; n.Exists(); n = n.Next() {
			if isHoisted(n) == hoisting {
				l.stack.Step(l.statement(n))
			}
		}
	}
}

func isHoisted(n syntax.Node) bool {
	switch n.Kind() {
	case "function_declaration", "generator_function_declaration":
		return true
	case "export_statement":
		return isHoisted(n.Field("declaration"))
	}
	return false
}

func (l *lowerer) block(n syntax.Node) ir.Ref {
	mark := len(l.stack)
	l.b.BeginBlock()
	l.statements(n.First())
	l.b.EndBlock()
	return l.seq(n, mark)
}

func (l *lowerer) statement(n syntax.Node) ir.Ref {
	b, at := l.b, lang.At(n)
	switch n.Kind() {
	case "expression_statement":
		return l.effect(n.First())
	case "lexical_declaration", "variable_declaration":
		return l.variables(n)
	case "statement_block":
		return l.block(n)
	case "if_statement":
		return b.If(at, l.expr(n.Field("condition")), l.statement(n.Field("consequence")), l.statement(n.Field("alternative").First()))
	case "return_statement":
		if !n.First().Exists() {
			return b.Return(at, b.Null(at))
		}
		return b.Return(at, l.expr(n.First()))
	case "throw_statement":
		return b.Throw(at, l.expr(n.First()))
	case "for_statement":
		return l.countedLoop(n)
	case "for_in_statement":
		return l.eachLoop(n)
	case "while_statement", "do_statement":
		return b.Loop(at, l.expr(n.Field("condition")), l.statement(n.Field("body")), 0, n.Kind() == "do_statement")
	case "switch_statement":
		return l.switchStatement(n)
	case "try_statement":
		return l.tryStatement(n)
	case "break_statement":
		return b.Break(at, n.Field("label").Text())
	case "continue_statement":
		return b.Continue(at, n.Field("label").Text())
	case "labeled_statement":
		return b.Label(at, n.Field("label").Text(), l.statement(n.Field("body")))
	case "with_statement":
		return b.Seq(at, l.expr(n.Field("object")), l.statement(n.Field("body")))
	case "function_declaration", "generator_function_declaration":
		return l.define(n.Field("name"), at, l.function(n, definition(n, n.Field("name"))))
	case "class_declaration", "abstract_class_declaration":
		return l.classDeclaration(n, syntax.Node{})
	case "enum_declaration":
		return l.define(n.Field("name"), at, l.enum(n))
	case "interface_declaration", "type_alias_declaration":
		l.noteType(n, false)
		return 0
	case "module":
		return l.namespace(n)
	case "import_statement":
		return l.importStatement(n)
	case "import_alias":
		return l.define(n.First(), at, l.expr(n.First().Next()))
	case "export_statement":
		l.exporting = true
		exported := l.exportStatement(n)
		l.exporting = false
		return exported
	case "", "empty_statement", "debugger_statement", "hash_bang_line", "ambient_declaration", "function_signature":
		return 0
	}
	return l.effect(n)
}

// effect lowers an expression whose value is not used.
func (l *lowerer) effect(n syntax.Node) ir.Ref {
	if n.Kind() == "update_expression" {
		return l.update(n, false)
	}
	return l.expr(n)
}

func visibilityOf(keyword string) ir.Visibility {
	if keyword == "let" || keyword == "const" {
		return ir.WholeBlock
	}
	return ir.WholeFunction
}

func (l *lowerer) variables(n syntax.Node) ir.Ref {
	mark, keyword := len(l.stack), n.Field("kind").Kind()
	for declarator := range n.Children {
		if declarator.Kind() != "variable_declarator" {
			l.stack.Push(l.unknown(declarator))
			continue
		}
		target, value := declarator.Field("name"), declarator.Field("value")
		if keyword == "const" && l.b.AtTop() && l.defineRequired(target, value) {
			continue
		}
		for name := range boundNames(target) {
			l.declare(variable(name), visibilityOf(keyword))
		}
		at, typ := lang.At(declarator), l.typ(declarator.Field("type"))
		switch {
		case value.Exists() || typ != 0:
			l.bind(at, target, l.b.Cast(at, l.named(value, target), typ))
		case keyword != "" || l.b.AtTop(): // inside a function, "var x" keeps the value that x has
			l.bind(at, target, l.b.Null(at))
		}
	}
	return l.seq(n, mark)
}

func (l *lowerer) countedLoop(n syntax.Node) ir.Ref {
	mark, at := len(l.stack), lang.At(n)
	l.b.BeginBlock()
	l.stack.Step(l.statement(n.Field("initializer")))
	condition := l.statement(n.Field("condition"))
	if condition == 0 {
		condition = l.b.Bool(at, true)
	}
	l.stack.Push(l.b.Loop(at, condition, l.statement(n.Field("body")), l.effect(n.Field("increment")), false))
	l.b.EndBlock()
	return l.seq(n, mark)
}

func (l *lowerer) eachLoop(n syntax.Node) ir.Ref {
	mark, left, right := len(l.stack), n.Field("left"), n.Field("right")
	collection := l.expr(right)
	if kind := right.Kind(); kind != "identifier" && kind != "member_expression" {
		collection = l.keep(lang.At(right), collection)
	}
	l.b.BeginBlock()
	if keyword := n.Field("kind"); keyword.Exists() {
		for name := range boundNames(left) {
			l.declare(variable(name), visibilityOf(keyword.Kind()))
		}
	}
	part := ir.Values
	if n.Field("operator").Kind() == "in" {
		part = ir.Keys
	}
	body := len(l.stack)
	element := l.b.Element(lang.At(right), collection, part)
	if readsRequest(n) {
		element = l.b.If(lang.At(right), 0, element, l.b.Load(lang.At(right), collection, "for-await"))
	}
	l.bind(lang.At(left), left, element)
	l.stack.Step(l.statement(n.Field("body")))
	l.stack.Push(l.b.Loop(lang.At(n), 0, l.seq(n, body), 0, false))
	l.b.EndBlock()
	return l.seq(n, mark)
}

func (l *lowerer) switchStatement(n syntax.Node) ir.Ref {
	mark, subject := len(l.stack), ir.Ref(0)
	value := unwrap(n.Field("value"))
	tested := typeofOperand(value)
	// Cases are conditions in switch (true), and type tests in switch (typeof name).
	testsType := tested.Kind() == "identifier"
	if value.Kind() != "true" && !testsType {
		subject = l.expr(value)
	}
	l.b.BeginBlock()
	for arm := range n.Field("body").Children {
		var values []ir.Ref
		first := arm.First()
		if label := arm.Field("value"); testsType && label.Exists() {
			values, first = []ir.Ref{l.typeTest(lang.At(label), tested, stringValue(label))}, label.Next()
		} else if label.Exists() {
			values, first = []ir.Ref{l.expr(label)}, label.Next()
		}
		body := len(l.stack)
		l.statements(first)
		l.stack.Push(l.b.Case(lang.At(arm), values, l.seq(arm, body), true))
	}
	l.b.EndBlock()
	return l.b.Switch(lang.At(n), subject, l.stack.Pop(mark)...)
}

func (l *lowerer) tryStatement(n syntax.Node) ir.Ref {
	body := l.statement(n.Field("body"))
	var catches []ir.Ref
	if handler := n.Field("handler"); handler.Exists() {
		catches = []ir.Ref{l.catchClause(handler)}
	}
	return l.b.Try(lang.At(n), body, catches, l.statement(n.Field("finalizer").Field("body")))
}

func (l *lowerer) catchClause(n syntax.Node) ir.Ref {
	mark, parameter, target := len(l.stack), n.Field("parameter"), ir.Ref(0)
	l.b.BeginBlock()
	for name := range boundNames(parameter) {
		l.declare(variable(name), ir.WholeBlock)
	}
	if parameter.Kind() == "identifier" {
		target = l.name(parameter)
	} else if parameter.Exists() {
		target = l.b.Temp(lang.At(parameter))
		l.bind(lang.At(parameter), parameter, target)
	}
	l.statements(n.Field("body").First())
	l.b.EndBlock()
	return l.b.Catch(lang.At(n), target, l.seq(n, mark))
}
