package ruby

import (
	"slices"

	"github.com/sluice/sluice/internal/analysis/ir"
)

// cases lowers case/when and case/in to a chain of Ifs, since a break inside belongs to the loop around it.
func (l *lowerer) cases(n node) ir.Ref {
	span := at(n)
	var subject, start ir.Ref
	if value := n.Field("value"); value.Exists() {
		subject = l.b.Temp(at(value))
		start = l.b.Assign(at(value), subject, l.expression(value))
	}
	var arms [][2]ir.Ref
	chain := l.b.Null(span)
	if n.Kind() == "case_match" {
		chain = l.b.Throw(span, 0)
	}
	for clause := first(n); clause.Exists(); clause = next(clause) {
		switch clause.Kind() {
		case "when", "in_clause":
			arms = append(arms, [2]ir.Ref{l.armTest(clause, subject), l.expression(clause.Field("body"))})
		case "else":
			chain = l.statements(clause)
		}
	}
	for _, arm := range slices.Backward(arms) {
		chain = l.b.If(span, arm[0], arm[1], chain)
	}
	return l.b.Seq(span, start, chain)
}

func (l *lowerer) armTest(clause node, subject ir.Ref) (test ir.Ref) {
	if clause.Kind() == "in_clause" {
		test = l.pattern(clause.Field("pattern"), subject)
		switch guard := clause.Field("guard"); guard.Kind() {
		case "if_guard":
			return l.b.And(at(clause), test, l.expression(guard.Field("condition")))
		case "unless_guard":
			return l.b.And(at(clause), test, l.negated(guard))
		}
		return test
	}
	for choice := first(clause); choice.Kind() == "pattern"; choice = next(choice) {
		if one := l.fits(first(choice), subject); test == 0 {
			test = one
		} else {
			test = l.b.Or(at(choice), test, one)
		}
	}
	return test
}

// fits is choice === subject.
func (l *lowerer) fits(choice node, subject ir.Ref) ir.Ref {
	span := at(choice)
	switch kind := choice.Kind(); {
	case subject == 0:
		return l.expression(choice)
	case kind == "splat_argument":
		return l.b.Binary(span, ir.In, subject, l.expression(first(choice)))
	case kind == "regex":
		return l.matched(span, l.send(span, l.expression(choice), "match", subject))
	case kind == "constant" && isClassName(choice.Text()), kind == "scope_resolution" && isClassName(choice.Field("name").Text()):
		return l.b.TypeTest(span, subject, l.expression(choice))
	case kind == "string" || kind == "simple_symbol" || kind == "integer" || kind == "nil":
		return l.b.Binary(span, ir.Equal, subject, l.expression(choice))
	}
	return l.send(span, l.expression(choice), "===", subject)
}

// pattern binds a pattern's names to the parts of subject, which is a Temp, and tests it.
func (l *lowerer) pattern(n node, subject ir.Ref) ir.Ref {
	span, mark := at(n), len(l.stack)
	switch n.Kind() {
	case "identifier":
		return l.b.Seq(span, l.b.Assign(span, l.target(n), subject), l.b.Bool(span, true))
	case "as_pattern":
		return l.b.And(span, l.pattern(n.Field("value"), subject), l.pattern(n.Field("name"), subject))
	case "parenthesized_pattern", "splat_parameter", "hash_splat_parameter", "hash_splat_nil":
		if !first(n).Exists() {
			return l.b.Bool(span, true)
		}
		return l.pattern(first(n), subject)
	case "variable_reference_pattern", "expression_reference_pattern":
		return l.fits(first(n), subject)
	case "alternative_pattern":
		test := l.pattern(first(n), subject)
		for choice := next(first(n)); choice.Exists(); choice = next(choice) {
			test = l.b.Or(span, test, l.pattern(choice, subject))
		}
		return test
	case "array_pattern", "find_pattern", "hash_pattern":
		for child := first(n); child.Exists(); child = next(child) {
			l.partPattern(child, subject)
		}
		l.stack.Push(l.b.Number(span)) // it may or may not fit
		return l.sequence(n, mark)
	}
	return l.fits(n, subject)
}

// partPattern pushes the steps that bind one part of an array or hash pattern.
func (l *lowerer) partPattern(n node, subject ir.Ref) {
	span, part := at(n), l.b.Temp(at(n))
	if n.Kind() != "keyword_pattern" {
		l.stack.Push(l.b.Assign(span, part, l.b.Element(span, subject, ir.Values)))
		l.stack.Push(l.pattern(n, part))
		return
	}
	key := word(n.Field("key"))
	l.stack.Push(l.b.Assign(span, part, l.b.Index(span, subject, l.b.String(span, key))))
	if value := n.Field("value"); value.Exists() {
		l.stack.Push(l.pattern(value, part))
	} else {
		l.stack.Push(l.b.Assign(span, l.variable(span, key), part))
	}
}
