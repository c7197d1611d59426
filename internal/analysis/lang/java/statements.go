package java

import (
	"github.com/sluice/sluice/internal/analysis/ir"
	"github.com/sluice/sluice/internal/analysis/lang"
	"github.com/sluice/sluice/internal/analysis/syntax"
)

func (l *lowerer) statement(n syntax.Node) ir.Ref {
	b, at := l.b, lang.At(n)
	switch n.Kind() {
	case "expression_statement":
		return l.expression(n.First())
	case "local_variable_declaration":
		return l.variables(n)
	case "block", "synchronized_statement":
		defer l.endBlock(l.beginBlock())
		return l.sequence(at, l.pushStatements(n))
	case "if_statement":
		return b.If(at, l.expression(n.Field("condition")), l.statement(n.Field("consequence")), l.statement(n.Field("alternative")))
	case "return_statement":
		return b.Return(at, l.expression(n.First()))
	case "throw_statement":
		return b.Throw(at, l.expression(n.First()))
	case "while_statement", "do_statement":
		return b.Loop(at, l.expression(n.Field("condition")), l.statement(n.Field("body")), 0, n.Kind() == "do_statement")
	case "for_statement":
		return l.forLoop(n)
	case "enhanced_for_statement":
		return l.forEach(n)
	case "switch_expression":
		return l.switchStatement(n, 0)
	case "yield_statement":
		return b.Seq(at, b.Assign(at, l.yielded, l.expression(n.First())), b.Break(at, switchLabel))
	case "break_statement":
		return b.Break(at, n.First().Text())
	case "continue_statement":
		return b.Continue(at, n.First().Text())
	case "labeled_statement":
		return b.Label(at, n.First().Text(), l.statement(n.First().Next()))
	case "try_statement", "try_with_resources_statement":
		return l.try(n)
	case "assert_statement": // off by default, so it proves nothing
		return l.sequence(at, l.pushExpressions(n))
	case "explicit_constructor_invocation":
		return l.constructorCall(n)
	case "method_declaration", "constructor_declaration": // only in damaged text
		return l.method(n, 0)
	case "import_declaration", "package_declaration", "module_declaration":
		return 0
	}
	if declaresType(n.Kind()) {
		return b.Assign(at, l.declare(n.Field("name"), declaredType{}), l.typeDeclaration(n))
	}
	return l.expression(n)
}

func (l *lowerer) pushStatements(n syntax.Node) (mark int) {
	mark = len(l.stack)
	for child := range n.Children {
		l.stack.Step(l.statement(child))
	}
	return mark
}

// variables lowers a declaration of locals, or of an anonymous class's fields.
func (l *lowerer) variables(n syntax.Node) ir.Ref {
	mark, base := len(l.stack), n.Field("type")
	for declarator := range n.Children {
		if declarator.Kind() == "variable_declarator" {
			l.stack.Step(l.variable(declarator, declaredType{base, declarator.Field("dimensions")}))
		}
	}
	return l.sequence(lang.At(n), mark)
}

func (l *lowerer) variable(n syntax.Node, declared declaredType) ir.Ref {
	value := n.Field("value")
	if !value.Exists() {
		l.declare(n.Field("name"), declared)
		return 0
	}
	typed := l.b.Cast(lang.At(value), l.expression(value), l.declaredType(declared))
	return l.b.Assign(lang.At(n), l.declare(n.Field("name"), declared), typed)
}

func (l *lowerer) forLoop(n syntax.Node) ir.Ref {
	defer l.endBlock(l.beginBlock())
	at, mark := lang.At(n), l.pushField(n, "init")
	condition := l.expression(n.Field("condition"))
	if condition == 0 {
		condition = l.b.Bool(at, true)
	}
	l.stack.Step(l.b.Loop(at, condition, l.statement(n.Field("body")), l.sequence(at, l.pushField(n, "update")), false))
	return l.sequence(at, mark)
}

func (l *lowerer) pushField(n syntax.Node, field string) (mark int) {
	mark = len(l.stack)
	for child := range n.Children {
		if child.FieldName() == field {
			l.stack.Step(l.statement(child))
		}
	}
	return mark
}

func (l *lowerer) forEach(n syntax.Node) ir.Ref {
	defer l.endBlock(l.beginBlock())
	b, at, name, value := l.b, lang.At(n), n.Field("name"), n.Field("value")
	head, collection := between(name, value), b.Temp(lang.At(value))
	keep := b.Assign(lang.At(value), collection, l.expression(value))
	element := b.Cast(head, b.Element(head, collection, ir.Values), l.declaredType(typeOf(n)))
	next := b.Assign(head, l.declare(name, typeOf(n)), element)
	return b.Seq(at, keep, b.Loop(at, 0, b.Seq(at, next, l.statement(n.Field("body"))), 0, false))
}

func (l *lowerer) try(n syntax.Node) ir.Ref {
	at, mark, outer := lang.At(n), len(l.stack), l.beginBlock()
	for resource := range n.Field("resources").Children {
		if resource.Field("name").Exists() {
			l.stack.Step(l.variable(resource, typeOf(resource)))
		} else {
			l.stack.Step(l.expression(resource.First()))
		}
	}
	l.pushStatements(n.Field("body"))
	body := l.sequence(at, mark)
	l.endBlock(outer)
	finally := l.statement(n.Child("finally_clause").First())
	for clause := range n.Children {
		if clause.Kind() == "catch_clause" {
			l.stack.Step(l.catch(clause))
		}
	}
	return l.b.Try(at, body, l.stack.Pop(mark), finally)
}

func (l *lowerer) catch(n syntax.Node) ir.Ref {
	defer l.endBlock(l.beginBlock())
	target := l.declare(n.Child("catch_formal_parameter").Field("name"), declaredType{})
	return l.b.Catch(lang.At(n), target, l.sequence(lang.At(n), l.pushStatements(n.Field("body"))))
}

// constructorCall lowers this(...) and super(...).
func (l *lowerer) constructorCall(n syntax.Node) ir.Ref {
	b, mark, keyword, arguments := l.b, len(l.stack), n.Field("constructor"), n.Field("arguments")
	l.stack.Step(l.expression(n.Field("object")))
	callee := l.expression(keyword)
	if keyword.Kind() == this {
		callee = b.Load(lang.At(keyword), callee, constructor)
	}
	l.stack.Step(l.call(between(keyword, arguments), callee, arguments))
	return l.sequence(lang.At(n), mark)
}
