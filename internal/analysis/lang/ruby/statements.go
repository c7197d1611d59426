package ruby

import "github.com/sluice/sluice/internal/analysis/ir"

func (l *lowerer) statement(n node) ir.Ref {
	span := at(n)
	switch kind := n.Kind(); kind {
	case "body_statement", "begin":
		return l.rescued(n)
	case "then", "else", "do", "ensure", "block_body", "parenthesized_statements", "interpolation", "begin_block", "end_block", "in", "program":
		return l.statements(n)
	case "singleton_class":
		return l.expression(n.Field("body"))
	case "if", "elsif", "conditional":
		return l.b.If(span, l.expression(n.Field("condition")), l.expression(n.Field("consequence")), l.expression(n.Field("alternative")))
	case "unless":
		return l.b.If(span, l.negated(n), l.expression(n.Field("consequence")), l.expression(n.Field("alternative")))
	case "if_modifier":
		return l.b.If(span, l.expression(n.Field("condition")), l.expression(n.Field("body")), l.b.Null(span))
	case "unless_modifier":
		return l.b.If(span, l.negated(n), l.expression(n.Field("body")), l.b.Null(span))
	case "while", "while_modifier":
		return l.loop(n, l.expression(n.Field("condition")), n.Field("body"), n.Field("body").Kind() == "begin")
	case "until", "until_modifier":
		return l.loop(n, l.negated(n), n.Field("body"), n.Field("body").Kind() == "begin")
	case "for":
		return l.forLoop(n)
	case "case", "case_match":
		return l.cases(n)
	case "match_pattern", "test_pattern":
		subject := l.b.Temp(span)
		return l.b.Seq(span, l.b.Assign(span, subject, l.expression(n.Field("value"))), l.pattern(n.Field("pattern"), subject))
	case "rescue_modifier":
		result := l.b.Temp(span)
		body := l.b.Assign(span, result, l.expression(n.Field("body")))
		handler := l.b.Catch(span, 0, l.b.Assign(span, result, l.expression(n.Field("handler"))))
		return l.b.Seq(span, l.b.Try(span, body, []ir.Ref{handler}, 0), result)
	case "return", "next", "break":
		return l.jump(n, kind)
	case "retry", "redo":
		return l.b.Throw(span, 0) // it goes back to code that has been followed already
	case "empty_statement", "alias", "undef", "uninterpreted":
		return 0
	}
	return l.unknown(n)
}

func (l *lowerer) negated(n node) ir.Ref {
	condition := n.Field("condition")
	return l.b.Not(at(condition), l.expression(condition))
}

// statements lowers the children of n that come before any rescue, else or ensure.
func (l *lowerer) statements(n node) ir.Ref {
	mark := len(l.stack)
	for child := first(n); child.Exists() && !isClause(child); child = next(child) {
		l.stack.Step(l.expression(child))
	}
	return l.sequence(n, mark)
}

func isClause(n node) bool {
	kind := n.Kind()
	return kind == "rescue" || kind == "else" || kind == "ensure"
}

func (l *lowerer) rescued(n node) ir.Ref {
	span, body := at(n), l.statements(n)
	clause := first(n)
	for clause.Exists() && !isClause(clause) {
		clause = next(clause)
	}
	if !clause.Exists() {
		return body
	}
	result, mark := l.b.Temp(span), len(l.stack)
	var finally ir.Ref
	for ; clause.Exists(); clause = next(clause) {
		switch clause.Kind() {
		case "rescue":
			var target ir.Ref
			if variable := first(clause.Field("variable")); variable.Exists() {
				target = l.target(variable)
			}
			l.stack.Push(l.b.Catch(at(clause), target, l.b.Assign(at(clause), result, l.expression(clause.Field("body")))))
		case "ensure":
			finally = l.b.Seq(at(clause), finally, l.statements(clause))
		default:
			body = l.b.Seq(span, body, l.expression(clause))
		}
	}
	return l.b.Seq(span, l.b.Try(span, l.b.Assign(span, result, body), l.stack.Pop(mark), finally), result)
}

func (l *lowerer) loop(n node, condition ir.Ref, body node, bodyFirst bool) ir.Ref {
	return l.b.Loop(at(n), condition, l.loopBody(body), 0, bodyFirst)
}

func (l *lowerer) loopBody(body node) ir.Ref {
	outer := l.inLoop
	l.inLoop = true
	code := l.expression(body)
	l.inLoop = outer
	return code
}

func (l *lowerer) forLoop(n node) ir.Ref {
	span, targets := at(n), n.Field("pattern")
	items := l.b.Temp(span)
	start := l.b.Assign(span, items, l.expression(n.Field("value")))
	take := l.b.Element(at(targets), items, ir.Values)
	if targets.Kind() == "left_assignment_list" {
		take = l.unpack(targets, take)
	} else {
		take = l.b.Assign(at(targets), l.target(targets), take)
	}
	return l.b.Seq(span, start, l.b.Loop(span, 0, l.b.Seq(span, take, l.loopBody(n.Field("body"))), 0, false))
}

// jump lowers return, next and break. In a block, each of them ends that call of the block.
func (l *lowerer) jump(n node, kind string) ir.Ref {
	span, given := at(n), first(first(n))
	var value ir.Ref
	if next(given).Exists() || given.Kind() == "pair" {
		value = l.array(first(n))
	} else {
		value = l.expression(given)
	}
	switch {
	case l.inLoop && kind == "next":
		return l.b.Seq(span, value, l.b.Continue(span, ""))
	case l.inLoop && kind == "break":
		return l.b.Seq(span, value, l.b.Break(span, ""))
	case l.inBlock && kind == "return":
		if result := given.Kind(); result == "" || result == "nil" || result == "false" {
			return l.b.Throw(span, 0) // nothing after the block runs, so what led here is ruled out there
		}
		l.method.leftEarly = true
		value = l.b.Assign(span, l.b.Name(span, earlyResult), value)
	}
	return l.b.Return(span, value)
}
