package python

import "github.com/sluice/sluice/internal/analysis/ir"

// comprehension lowers to loops that fill a new list or dictionary.
func (l *lowerer) comprehension(n node) ir.Ref {
	mark := len(l.stack)
	var result ir.Ref
	if n.Kind() == "dictionary_comprehension" {
		result = l.keep(at(n), l.b.Object(at(n), 0))
	} else {
		result = l.keep(at(n), l.b.Array(at(n), 0))
	}
	l.b.BeginBlock()
	l.stack.Push(l.clauses(next(first(n)), first(n), result))
	l.b.EndBlock()
	l.stack.Push(result)
	return l.sequence(n, mark)
}

func (l *lowerer) clauses(clause, body node, result ir.Ref) ir.Ref {
	b, span := l.b, at(clause)
	switch clause.Kind() {
	case "":
		if body.Kind() == "pair" {
			return b.Assign(at(body), b.Index(at(body), result, l.expression(first(body))), l.expression(body.Field("value")))
		}
		return l.callMethod(body, result, "append", l.expression(body))
	case "for_in_clause":
		mark := len(l.stack)
		target := clause.Field("left")
		item := l.bind(at(target), target, l.item(clause.Field("right")), true)
		l.stack.Push(b.Loop(span, 0, b.Seq(span, item, l.clauses(next(clause), body, result)), 0, false))
		return l.sequence(clause, mark)
	}
	return b.If(span, l.expression(clause), l.clauses(next(clause), body, result), 0)
}

// quantifier lowers any(TEST for x in xs) to any(xs, lambda x: TEST), and all likewise, so that
// the solver sees a check on the elements and not a list of booleans.
func (l *lowerer) quantifier(call node, callee ir.Ref, generator node) ir.Ref {
	if unrolled := l.unrolledQuantifier(first(call).Text(), generator); unrolled != 0 {
		return unrolled
	}
	test, span := first(generator), at(generator)
	target := next(test).Field("left")
	collection := l.expression(next(test).Field("right"))
	outer := l.beginFunction(ir.Def{Span: span, NameSpan: span})
	mark := len(l.stack)
	l.patternParameter(target)
	l.stack.Push(l.b.Return(at(test), l.expression(test)))
	return l.b.Call(at(call), callee, collection, l.endFunction(outer, l.sequence(generator, mark)))
}
