package csharp

import (
	"slices"

	"github.com/sluice/sluice/internal/analysis/ir"
	"github.com/sluice/sluice/internal/analysis/lang"
	"github.com/sluice/sluice/internal/analysis/syntax"
)

func (l *lowerer) statement(n syntax.Node) ir.Ref {
	b, at := l.b, lang.At(n)
	switch n.Kind() {
	case "expression_statement":
		return l.expression(operand(n))
	case "local_declaration_statement":
		return l.variables(n.Child("variable_declaration"))
	case "variable_declaration":
		return l.variables(n)
	case "block", "using_statement", "lock_statement", "fixed_statement", "checked_statement", "unsafe_statement":
		defer l.endBlock(l.beginBlock())
		return l.sequence(at, l.pushStatements(n))
	case "if_statement":
		return b.If(at, l.expression(n.Field("condition")), l.statement(n.Field("consequence")), l.statement(n.Field("alternative")))
	case "return_statement":
		return b.Return(at, l.valueOfType(operand(n), l.result))
	case "throw_statement":
		return b.Throw(at, l.expression(operand(n)))
	case "while_statement":
		return b.Loop(at, l.expression(n.Field("condition")), l.statement(n.Field("body")), 0, false)
	case "do_statement":
		body := l.statement(n.Field("body"))
		return b.Loop(at, l.expression(n.Field("condition")), body, 0, true)
	case "for_statement":
		return l.forLoop(n)
	case "foreach_statement":
		return l.forEach(n)
	case "switch_statement":
		return l.switchStatement(n)
	case "yield_statement":
		if n.Child("break").Exists() {
			return b.Return(at, 0)
		}
		return b.Yield(at, l.valueOfType(operand(n), elementType(l.result)))
	case "break_statement":
		return b.Break(at, "")
	case "continue_statement":
		return b.Continue(at, "")
	case "try_statement":
		return l.try(n)
	case "labeled_statement", "global_statement":
		return l.statement(lastChild(n))
	case "local_function_statement":
		b.Declare(spelling(n.Field("name")), ir.WholeBlock)
		return b.Assign(at, b.Name(lang.At(n.Field("name")), spelling(n.Field("name"))), l.closure(n, n.Field("body")))
	case "preproc_if", "preproc_elif", "preproc_else":
		return l.conditional(n)
	case "method_declaration", "constructor_declaration": // only in damaged text
		return l.method(n)
	case "", "empty_statement", "goto_statement", // going on after a goto loses no code
		"using_directive", "extern_alias_directive", "shebang_directive", "global_attribute",
		"namespace_declaration", "file_scoped_namespace_declaration", "delegate_declaration":
		return 0
	}
	if declaresType(n.Kind()) {
		return 0
	}
	return l.expression(n)
}

func (l *lowerer) pushStatements(n syntax.Node) (mark int) {
	mark = len(l.stack)
	// A local function can be called before its definition.
	var functions []ir.Ref
	for child := range n.Children {
		if child.Kind() == "local_function_statement" || child.Kind() == "global_statement" && child.First().Kind() == "local_function_statement" {
			functions = append(functions, l.statement(child))
		} else {
			l.stack.Step(l.statement(child))
		}
	}
	l.stack = slices.Insert(l.stack, mark, functions...)
	return mark
}

// conditional lowers an #if, any branch of which may be the one that is built.
func (l *lowerer) conditional(n syntax.Node) ir.Ref {
	at, mark := lang.At(n), len(l.stack)
	for child := range n.Children {
		if child.FieldName() == "" {
			l.stack.Step(l.statement(child))
		}
	}
	body := l.sequence(at, mark)
	if n.Kind() == "preproc_else" {
		return body
	}
	return l.b.If(at, 0, body, l.statement(n.Field("alternative")))
}

func (l *lowerer) variables(n syntax.Node) ir.Ref {
	mark, typ := len(l.stack), n.Field("type")
	for declarator := range n.Children {
		if declarator.Kind() != "variable_declarator" {
			continue
		}
		if value := after(declarator, "="); value.Exists() {
			l.stack.Step(l.unpack(lang.At(declarator), declarator.First(), typ, l.valueOfType(value, typ)))
		} else {
			l.declare(declarator.First(), typ)
		}
	}
	return l.sequence(lang.At(n), mark)
}

// unpack declares a variable, or those in a tuple of names.
func (l *lowerer) unpack(at ir.Span, names, typ syntax.Node, value ir.Ref) ir.Ref {
	switch names.Kind() {
	case "identifier":
		return l.bind(at, names, typ, value)
	case "tuple_pattern", "parenthesized_variable_designation":
		return l.parts(at, names, value, func(name syntax.Node, part ir.Ref) ir.Ref { return l.unpack(lang.At(name), name, syntax.Node{}, part) })
	}
	return value
}

// parts hands each child of a tuple the part of value in its position.
func (l *lowerer) parts(at ir.Span, tuple syntax.Node, value ir.Ref, use func(syntax.Node, ir.Ref) ir.Ref) ir.Ref {
	mark, position := len(l.stack), int64(0)
	whole := l.keep(at, value)
	for child := range tuple.Children {
		l.stack.Step(use(child, l.b.Index(lang.At(child), whole, l.b.Int(at, position))))
		position++
	}
	return l.sequence(at, mark)
}

func (l *lowerer) forLoop(n syntax.Node) ir.Ref {
	defer l.endBlock(l.beginBlock())
	at, mark := lang.At(n), l.pushField(n, "initializer")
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
	b, at, mark, left, right := l.b, lang.At(n), len(l.stack), n.Field("left"), n.Field("right")
	head := ir.Span{Start: lang.At(left).Start, End: max(lang.At(left).End, lang.At(right).End)}
	collection := l.keep(lang.At(right), l.expression(right))
	element := b.Element(head, collection, ir.Values)
	// Specs give this list as the one character that matters, so the loop is sure to meet that.
	certain := spelling(right.Field("function")) == "GetInvalidFileNameChars"
	if certain {
		element = collection
	} else if left.Kind() == "tuple_pattern" || left.Kind() == "tuple_expression" {
		// It may be a list of tuples, or a dictionary.
		element = b.If(head, 0, element, b.Tuple(head, b.Element(head, collection, ir.Keys), b.Element(head, collection, ir.Values)))
	}
	var next ir.Ref
	if typ := n.Field("type"); typ.Exists() {
		next = l.unpack(head, left, typ, element)
	} else {
		next = l.store(head, left, element)
	}
	l.stack.Step(b.Loop(at, 0, b.Seq(at, next, l.statement(n.Field("body"))), 0, certain))
	return l.sequence(at, mark)
}

func (l *lowerer) try(n syntax.Node) ir.Ref {
	mark, body, finally := len(l.stack), l.statement(n.Field("body")), l.statement(n.Child("finally_clause").First())
	for clause := range n.Children {
		if clause.Kind() == "catch_clause" {
			l.stack.Step(l.catch(clause))
		}
	}
	return l.b.Try(lang.At(n), body, l.stack.Pop(mark), finally)
}

func (l *lowerer) catch(n syntax.Node) ir.Ref {
	defer l.endBlock(l.beginBlock())
	var target ir.Ref
	if name := n.Child("catch_declaration").Field("name"); name.Exists() {
		target = l.declare(name, syntax.Node{})
	}
	mark := len(l.stack)
	l.stack.Step(l.expression(operand(n.Child("catch_filter_clause"))))
	l.pushStatements(n.Field("body"))
	return l.b.Catch(lang.At(n), target, l.sequence(lang.At(n), mark))
}
