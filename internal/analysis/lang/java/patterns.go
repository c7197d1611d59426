package java

import (
	"github.com/sluice/sluice/internal/analysis/ir"
	"github.com/sluice/sluice/internal/analysis/lang"
	"github.com/sluice/sluice/internal/analysis/syntax"
)

func (l *lowerer) instanceOf(n syntax.Node) ir.Ref {
	b, at, value := l.b, lang.At(n), l.expression(n.Field("left"))
	record, name := n.Field("pattern"), n.Field("name")
	if !record.Exists() && !name.Exists() {
		return b.TypeTest(at, value, l.rawType(n.Field("right")))
	}
	subject := b.Temp(at)
	keep := b.Assign(at, subject, value)
	if record.Exists() {
		return b.Seq(at, keep, l.pattern(record, subject))
	}
	return b.Seq(at, keep, l.typePattern(at, n.Field("right"), name, subject))
}

// pattern binds the variables of a pattern, and gives whether subject, a Temp, matches.
func (l *lowerer) pattern(n syntax.Node, subject ir.Ref) ir.Ref {
	b, at := l.b, lang.At(n)
	switch n.Kind() {
	case "type_pattern", "record_pattern_component":
		return l.typePattern(at, n.First(), n.First().Next(), subject)
	case "record_pattern":
		// The record may be declared elsewhere, so a component is any one of its values.
		mark := len(l.stack)
		for component := range n.Child("record_pattern_body").Children {
			part := b.Temp(lang.At(component))
			l.stack.Step(b.Assign(lang.At(component), part, b.Element(at, subject, ir.Values)))
			l.stack.Step(l.pattern(component, part))
		}
		l.stack.Step(b.TypeTest(at, subject, l.rawType(n.First())))
		return l.sequence(at, mark)
	}
	return l.damaged(n)
}

func (l *lowerer) typePattern(at ir.Span, typ, name syntax.Node, subject ir.Ref) ir.Ref {
	b := l.b
	bind := b.Assign(at, l.declare(name, declaredType{base: typ}), b.Cast(at, subject, l.typ(typ)))
	return b.Seq(at, bind, b.TypeTest(at, subject, l.rawType(typ)))
}

func (l *lowerer) switchExpression(n syntax.Node) ir.Ref {
	at, outer, result := lang.At(n), l.yielded, l.b.Temp(lang.At(n))
	l.yielded = result
	body := l.b.Label(at, switchLabel, l.switchStatement(n, result))
	l.yielded = outer
	return l.b.Seq(at, body, result)
}

// switchStatement stores the value of an arrow's expression in result, if there is one.
func (l *lowerer) switchStatement(n syntax.Node, result ir.Ref) ir.Ref {
	b, at, arms := l.b, lang.At(n), n.Field("body")
	subject, mark := l.expression(n.Field("condition")), len(l.stack)
	var matched ir.Ref
	if hasPatterns(arms) {
		matched = b.Temp(at)
		l.stack.Step(b.Assign(at, matched, subject))
		subject = 0
	}
	outer, cases := l.beginBlock(), len(l.stack)
	for arm := range arms.Children {
		l.stack.Step(l.switchArm(arm, matched, result))
	}
	l.endBlock(outer)
	l.stack.Step(b.Switch(at, subject, l.stack.Pop(cases)...))
	return l.sequence(at, mark)
}

func hasPatterns(arms syntax.Node) bool {
	for arm := range arms.Children {
		if label := arm.First(); label.Child("pattern").Exists() || label.Child("guard").Exists() {
			return true
		}
	}
	return false
}

func (l *lowerer) switchArm(n syntax.Node, matched, result ir.Ref) ir.Ref {
	at, values, isDefault, arrow := lang.At(n), len(l.stack), false, n.Kind() == "switch_rule"
	child := n.First()
	for ; child.Kind() == "switch_label"; child = child.Next() {
		isDefault = isDefault || !child.First().Exists() || lastChild(child).Text() == "default"
		l.pushLabel(child, matched)
	}
	steps := len(l.stack)
	for ; child.Exists(); child = child.Next() {
		step := l.statement(child)
		if arrow && result != 0 && child.Kind() == "expression_statement" {
			step = l.b.Assign(lang.At(child), result, step)
		}
		l.stack.Step(step)
	}
	body := l.sequence(at, steps)
	if isDefault {
		// Values that share the default's arm only have to be evaluated.
		l.stack.Step(body)
		body = l.sequence(at, values)
	}
	return l.b.Case(at, l.stack.Pop(values), body, !arrow)
}

// pushLabel pushes a case's values, or its conditions if the switch matches patterns.
func (l *lowerer) pushLabel(n syntax.Node, matched ir.Ref) {
	mark := len(l.stack)
	for child := range n.Children {
		switch at := lang.At(child); {
		case child.Kind() == "pattern":
			l.stack.Step(l.pattern(child.First(), matched))
		case child.Kind() == "guard":
			l.stack.Step(l.b.And(at, l.sequence(at, mark), l.expression(child.First())))
		case matched != 0:
			l.stack.Step(l.b.Binary(at, ir.Equal, matched, l.expression(child)))
		default:
			l.stack.Step(l.expression(child))
		}
	}
}
