package python

import "github.com/sluice/sluice/internal/analysis/ir"

// loopLabel names the innermost loop when a plain Break would not leave the whole statement.
const loopLabel = "loop"

type loopState struct {
	// needsLabel is set in a loop with an else clause, and inside a match.
	needsLabel, usedLabel bool
}

func (l *lowerer) block(n node) ir.Ref {
	mark := len(l.stack)
	for child := first(n); child.Exists(); child = next(child) {
		l.stack.Step(l.statement(child))
	}
	return l.sequence(n, mark)
}

func (l *lowerer) statement(n node) ir.Ref {
	b := l.b
	switch n.Kind() {
	case "expression_statement":
		l.noteResponseType(n)
		if isDocstring(n) {
			return 0
		}
		return l.block(n)
	case "block", "else_clause", "finally_clause", "with_statement", "with_clause", "with_item":
		return l.block(n)
	case "return_statement":
		if value := first(n); value.Exists() {
			return b.Return(at(n), l.expression(value))
		}
		return b.Return(at(n), b.Null(at(n)))
	case "if_statement", "elif_clause":
		return l.ifStatement(n)
	case "for_statement", "while_statement":
		return l.loopStatement(n)
	case "try_statement":
		return l.tryStatement(n)
	case "match_statement":
		return l.matchStatement(n)
	case "function_definition", "class_definition", "decorated_definition":
		if name, value := l.definition(n); value != 0 {
			return l.assign(at(name), name, value)
		}
	case "import_statement", "import_from_statement":
		return l.importStatement(n, false)
	case "raise_statement":
		throw := b.Throw(at(n), l.expression(first(n)))
		if cause := next(first(n)); cause.Kind() == "call" {
			return b.Seq(at(n), l.call(cause), throw)
		}
		return throw
	case "assert_statement":
		return b.If(at(n), l.expression(first(n)), 0, b.Throw(at(n), l.expression(next(first(n)))))
	case "break_statement":
		if l.loop.needsLabel {
			l.loop.usedLabel = true
			return b.Break(at(n), loopLabel)
		}
		return b.Break(at(n), "")
	case "continue_statement":
		return b.Continue(at(n), "")
	case "global_statement":
		for name := first(n); name.Exists(); name = next(name) {
			b.Declare(name.Text(), ir.WholeFile)
		}
	case "nonlocal_statement":
		for name := first(n); name.Exists(); name = next(name) {
			l.nonlocals = append(l.nonlocals, name.Text())
		}
	case "delete_statement":
		return l.delete(first(n))
	case "print_statement":
		return l.keywordCall(n, "print")
	case "exec_statement":
		return l.keywordCall(n, "exec")
	case "type_alias_statement":
		// The grammar also reads "type(x).y = v" as an alias, so the right side is lowered as a value.
		return l.assign(at(n), first(n.Field("left")), l.expression(n.Field("right")))
	case "pass_statement", "future_import_statement":
	default:
		return l.expression(n)
	}
	return 0
}

func isDocstring(statement node) bool {
	value := first(statement)
	return value.Kind() == "string" && !value.Child("interpolation").Exists() && !next(value).Exists()
}

// keywordCall lowers Python 2's print and exec.
func (l *lowerer) keywordCall(n node, name string) ir.Ref {
	callee := l.b.Name(at(n), name)
	return l.b.Call(at(n), callee, l.stack.Pop(l.pushElements(n))...)
}

func (l *lowerer) ifStatement(n node) ir.Ref {
	condition := l.expression(n.Field("condition"))
	consequence := n.Field("consequence")
	then := l.block(consequence)
	rest := next(consequence)
	if n.Kind() == "elif_clause" {
		rest = next(n)
	}
	for rest.Exists() && rest.FieldName() != "alternative" {
		rest = next(rest)
	}
	return l.b.If(at(n), condition, then, l.statement(rest))
}

func (l *lowerer) loopStatement(n node) ir.Ref {
	otherwise, mark, outer := n.Field("alternative"), len(l.stack), l.loop
	l.loop = loopState{needsLabel: otherwise.Exists()}
	if n.Kind() == "while_statement" {
		condition := l.expression(n.Field("condition"))
		l.stack.Push(l.b.Loop(at(n), condition, l.block(n.Field("body")), 0, false))
	} else {
		target := n.Field("left")
		item := l.assign(at(target), target, l.item(n.Field("right")))
		l.stack.Push(l.b.Loop(at(n), 0, l.b.Seq(at(n), item, l.block(n.Field("body"))), 0, false))
	}
	labelled := l.loop.usedLabel
	l.loop = outer
	l.stack.Step(l.statement(otherwise))
	if labelled {
		return l.b.Label(at(n), loopLabel, l.sequence(n, mark))
	}
	return l.sequence(n, mark)
}

// item gives one item of a collection. It pushes the step that evaluates the collection once.
func (l *lowerer) item(collection node) ir.Ref {
	if pair := l.pairedItem(collection); pair != 0 {
		return pair
	}
	value := l.expression(collection)
	if collection.Kind() != "identifier" {
		value = l.keep(at(collection), value)
	}
	return l.b.Element(at(collection), value, ir.Items)
}

// keep pushes a step that stores value, and returns a ref that may be read many times.
func (l *lowerer) keep(span ir.Span, value ir.Ref) ir.Ref {
	temp := l.b.Temp(span)
	l.stack.Push(l.b.Assign(span, temp, value))
	return temp
}

func (l *lowerer) tryStatement(n node) ir.Ref {
	var body, finally ir.Ref
	mark := len(l.stack)
	for child := first(n); child.Exists(); child = next(child) {
		switch {
		case child.Kind() == "except_clause":
			l.stack.Push(l.exceptClause(child))
		case child.Kind() == "finally_clause" && finally == 0:
			finally = l.block(child)
		case body == 0:
			body = l.statement(child)
		default:
			body = l.b.Seq(at(n), body, l.statement(child))
		}
	}
	return l.b.Try(at(n), body, l.stack.Pop(mark), finally)
}

func (l *lowerer) exceptClause(n node) ir.Ref {
	caught, alias := n.Field("value"), n.Field("alias")
	if caught.Kind() == "as_pattern" {
		caught, alias = first(caught), first(caught.Field("alias"))
	}
	var target ir.Ref
	if alias.Kind() == "identifier" {
		target = l.variable(alias)
	}
	mark := len(l.stack)
	if caught.Kind() == "call" {
		l.stack.Push(l.call(caught))
	}
	l.stack.Step(l.block(n.Child("block")))
	return l.b.Catch(at(n), target, l.sequence(n, mark))
}

func (l *lowerer) delete(n node) ir.Ref {
	switch n.Kind() {
	case "identifier":
		return 0
	case "subscript":
		if key := n.Field("subscript"); key.Kind() != "slice" {
			return l.callMethod(n, l.expression(first(n)), "__delitem__", l.key(n))
		}
	case "expression_list", "tuple", "list", "parenthesized_expression":
		mark := len(l.stack)
		for child := first(n); child.Exists(); child = next(child) {
			l.stack.Step(l.delete(child))
		}
		return l.sequence(n, mark)
	}
	return l.expression(n)
}
