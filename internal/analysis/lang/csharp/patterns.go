package csharp

import (
	"github.com/sluice/sluice/internal/analysis/ir"
	"github.com/sluice/sluice/internal/analysis/lang"
	"github.com/sluice/sluice/internal/analysis/syntax"
)

// matches binds the variables of a pattern, and gives whether value matches it.
func (l *lowerer) matches(at ir.Span, value ir.Ref, pattern syntax.Node) ir.Ref {
	switch {
	case pattern.First().Kind() == "null_literal" && pattern.Kind() == "constant_pattern":
		return l.b.Binary(at, ir.Equal, value, l.expression(pattern))
	case pattern.Kind() == "negated_pattern":
		return l.b.Not(at, l.matches(at, value, pattern.First()))
	}
	mark := len(l.stack)
	subject := l.keep(at, value)
	test := l.pattern(pattern, subject)
	l.stack.Push(test)
	return l.sequence(at, mark)
}

// pattern is matches for a subject that is a Temp.
func (l *lowerer) pattern(n syntax.Node, subject ir.Ref) ir.Ref {
	b, at, typ := l.b, lang.At(n), n.Field("type")
	switch n.Kind() {
	case "discard":
		return b.Bool(at, true)
	case "parenthesized_pattern", "constant_pattern", "argument":
		return l.pattern(lastOperand(n), subject)
	// The grammar reads positional patterns as expressions where it can.
	case "identifier":
		if n.Text() == "_" {
			return b.Bool(at, true)
		}
	case "tuple_expression":
		return l.positional(n, subject, b.Bool(at, true))
	case "invocation_expression":
		if function := n.Field("function"); function.Text() != "nameof" {
			return l.positional(n.Field("arguments"), subject, b.TypeTest(at, subject, l.rawType(function)))
		}
	case "negated_pattern":
		return b.Not(at, l.pattern(n.First(), subject))
	case "and_pattern":
		return b.And(at, l.pattern(n.Field("left"), subject), l.pattern(n.Field("right"), subject))
	case "or_pattern":
		return b.Or(at, l.pattern(n.Field("left"), subject), l.pattern(n.Field("right"), subject))
	case "relational_pattern":
		for token := range n.Tokens {
			if !token.Named() {
				return b.Binary(at, lang.Operator(token.Kind()), subject, l.expression(n.First()))
			}
		}
	case "var_pattern":
		return b.Seq(at, l.unpack(at, n.First(), typ, subject), b.Bool(at, true))
	case "declaration_pattern", "declaration_expression":
		return b.Seq(at, l.unpack(at, lastChild(n), typ, subject), b.TypeTest(at, subject, l.rawType(typ)))
	case "type_pattern":
		if typ.Kind() == "qualified_name" { // it may as well be a constant
			return b.Binary(at, ir.Equal, subject, l.expression(typ))
		}
		return b.TypeTest(at, subject, l.rawType(typ))
	case "list_pattern":
		mark := len(l.stack)
		for item := range n.Children {
			l.stack.Step(l.matches(lang.At(item), b.Element(at, subject, ir.Values), item))
		}
		l.stack.Push(0)
		return l.sequence(at, mark)
	case "recursive_pattern":
		return l.recursivePattern(n, subject)
	}
	return b.Binary(at, ir.Equal, subject, l.expression(n))
}

func (l *lowerer) recursivePattern(n syntax.Node, subject ir.Ref) ir.Ref {
	b, at, mark, typ := l.b, lang.At(n), len(l.stack), n.Field("type")
	if name := n.Field("name"); name.Exists() {
		l.stack.Step(l.bind(at, name, typ, subject))
	}
	test := l.positional(n.Child("positional_pattern_clause"), subject, b.TypeTest(at, subject, l.rawType(typ)))
	for part := range n.Child("property_pattern_clause").Children {
		test = b.And(at, test, l.matches(lang.At(part), l.path(subject, part.First()), lastChild(part)))
	}
	l.stack.Step(test)
	return l.sequence(at, mark)
}

// positional adds to test that each part of subject matches the pattern in its position.
func (l *lowerer) positional(patterns syntax.Node, subject, test ir.Ref) ir.Ref {
	position := int64(0)
	for part := range patterns.Children {
		at := lang.At(part)
		test = l.b.And(at, test, l.matches(at, l.b.Index(at, subject, l.b.Int(at, position)), lastChild(part)))
		position++
	}
	return test
}

// misreadTest lowers x is A.B, which the grammar reads as the member B of x is A.
func (l *lowerer) misreadTest(member, test syntax.Node) ir.Ref {
	at, pattern, op := lang.At(member), test.Field("pattern"), ir.Equal
	if pattern.Kind() == "negated_pattern" {
		pattern, op = pattern.First(), ir.NotEqual
	}
	if pattern.Kind() != "constant_pattern" {
		return l.b.Seq(at, l.expression(test), 0)
	}
	return l.b.Binary(at, op, l.expression(test.Field("expression")), l.b.Load(at, l.expression(pattern), spelling(member)))
}

// path reads the fields that a property pattern names, as in { A.B: 1 }.
func (l *lowerer) path(subject ir.Ref, fields syntax.Node) ir.Ref {
	if fields.Kind() == "member_access_expression" {
		subject = l.path(subject, fields.First())
	}
	if name := spelling(fields); name != "Length" && name != "Count" {
		return l.b.Load(lang.At(fields), subject, name)
	}
	return 0
}

// guarded gives whether subject matches the pattern and any when clause of a case.
func (l *lowerer) guarded(arm syntax.Node, subject ir.Ref) ir.Ref {
	test := l.pattern(arm.First(), subject)
	if when := arm.Child("when_clause"); when.Exists() {
		return l.b.And(lang.At(when), test, l.expression(operand(when)))
	}
	return test
}

func (l *lowerer) switchExpression(n, typ syntax.Node) ir.Ref {
	b, at, mark := l.b, lang.At(n), len(l.stack)
	subject := l.keep(at, l.expression(operand(n)))
	cases := len(l.stack)
	for arm := range n.Children {
		if arm.Kind() == "switch_expression_arm" {
			outer := l.beginBlock()
			test := l.guarded(arm, subject)
			l.stack.Step(b.Case(lang.At(arm), []ir.Ref{test}, l.valueOfType(lastOperand(arm), typ), false))
			l.endBlock(outer)
		}
	}
	l.stack.Step(b.Case(at, nil, b.Throw(at, 0), false))
	l.stack.Step(b.Switch(at, 0, l.stack.Pop(cases)...))
	return l.sequence(at, mark)
}

func (l *lowerer) switchStatement(n syntax.Node) ir.Ref {
	b, at, mark := l.b, lang.At(n), len(l.stack)
	subject := l.keep(at, l.expression(n.Field("value")))
	defer l.endBlock(l.beginBlock())
	cases := len(l.stack)
	for section := range n.Field("body").Children {
		var tests []ir.Ref
		statement, steps := section.First(), len(l.stack)
		if section.Child("case").Exists() {
			tests, statement = []ir.Ref{l.guarded(section, subject)}, statement.Next()
		}
		for ; statement.Exists(); statement = statement.Next() {
			if statement.Kind() != "when_clause" {
				l.stack.Step(l.statement(statement))
			}
		}
		// Only a section with no statements, or one that ends in goto case, falls through.
		l.stack.Step(b.Case(lang.At(section), tests, l.sequence(lang.At(section), steps), true))
	}
	l.stack.Step(b.Switch(at, 0, l.stack.Pop(cases)...))
	return l.sequence(at, mark)
}
