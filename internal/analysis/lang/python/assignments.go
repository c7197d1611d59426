package python

import (
	"slices"
	"strings"

	"github.com/sluice/sluice/internal/analysis/ir"
)

func (l *lowerer) assignment(n node) ir.Ref {
	left, right := n.Field("left"), n.Field("right")
	if !right.Exists() {
		return 0
	}
	value := l.expression(right)
	if annotation := n.Field("type"); annotation.Exists() {
		value = l.b.Cast(at(right), value, l.typeOf(annotation))
	}
	return l.assign(at(n), left, value)
}

func (l *lowerer) augmentedAssignment(n node) ir.Ref {
	operator := operatorOf(strings.TrimSuffix(n.Field("operator").Kind(), "="))
	return l.b.Update(at(n), l.target(n.Field("left")), operator, l.expression(n.Field("right")))
}

// variable declares a name that is being assigned, and returns it.
func (l *lowerer) variable(name node) ir.Ref {
	if !slices.Contains(l.nonlocals, name.Text()) {
		l.b.Declare(name.Text(), ir.WholeFunction)
	}
	return l.b.Name(at(name), name.Text())
}

func (l *lowerer) target(n node) ir.Ref {
	if n.Kind() == "identifier" {
		return l.variable(n)
	}
	return l.expression(n)
}

// assign stores value in a target or pattern, and gives the value.
func (l *lowerer) assign(span ir.Span, target node, value ir.Ref) ir.Ref {
	return l.bind(span, target, value, false)
}

// bind is assign. If local is set, the names belong to the open block.
func (l *lowerer) bind(span ir.Span, target node, value ir.Ref, local bool) ir.Ref {
	switch target.Kind() {
	case "identifier":
		if local {
			l.b.Declare(target.Text(), ir.FromHere)
			return l.b.Assign(span, l.b.Name(at(target), target.Text()), value)
		}
	case "as_pattern_target", "parenthesized_expression":
		return l.bind(span, first(target), value, local)
	case "pattern_list", "tuple_pattern", "list_pattern", "tuple", "list", "expression_list":
		if only := first(target); target.Kind() == "tuple_pattern" && !next(only).Exists() && !strings.Contains(target.Text(), ",") {
			return l.bind(span, only, value, local)
		}
		return l.unpack(span, target, value, local)
	case "subscript":
		if slice := target.Field("subscript"); slice.Kind() == "slice" {
			anywhere := l.b.Seq(at(slice), l.block(slice), l.b.Number(at(slice)))
			return l.b.Assign(span, l.b.Index(at(target), l.expression(first(target)), anywhere), l.b.Element(span, value, ir.Items))
		}
	}
	return l.b.Assign(span, l.target(target), value)
}

func (l *lowerer) unpack(span ir.Span, pattern node, value ir.Ref, local bool) ir.Ref {
	mark := len(l.stack)
	whole := l.keep(span, value)
	position := int64(0)
	for part := first(pattern); part.Exists(); part = next(part) {
		if kind := part.Kind(); kind == "list_splat_pattern" || kind == "list_splat" {
			l.stack.Push(l.bind(span, first(part), l.rest(part, whole, position), local))
			position = -1
		} else {
			l.stack.Push(l.bind(span, part, l.nth(part, whole, position), local))
		}
		if position >= 0 {
			position++
		}
	}
	l.stack.Push(whole)
	return l.sequence(pattern, mark)
}

// nth reads one position of a sequence; a negative one is unknown.
func (l *lowerer) nth(n node, sequence ir.Ref, position int64) ir.Ref {
	if position < 0 {
		return l.b.Element(at(n), sequence, ir.Values)
	}
	return l.b.Index(at(n), sequence, l.b.Int(at(n), position))
}

func (l *lowerer) rest(n node, sequence ir.Ref, from int64) ir.Ref {
	return l.callMethod(n, sequence, sliceMethod, l.b.Int(at(n), from))
}
