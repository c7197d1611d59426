package javascript

import (
	"iter"
	"strings"

	"github.com/sluice/sluice/internal/analysis/ir"
	"github.com/sluice/sluice/internal/analysis/lang"
	"github.com/sluice/sluice/internal/analysis/syntax"
)

// boundNames iterates over the variables that a pattern binds.
func boundNames(pattern syntax.Node) iter.Seq[syntax.Node] {
	return func(yield func(syntax.Node) bool) { visitNames(pattern, yield) }
}

func visitNames(n syntax.Node, yield func(syntax.Node) bool) bool {
	switch n.Kind() {
	case "identifier", "shorthand_property_identifier_pattern":
		return yield(n)
	case "pair_pattern":
		return visitNames(n.Field("value"), yield)
	case "assignment_pattern", "object_assignment_pattern":
		return visitNames(n.Field("left"), yield)
	case "object_pattern", "array_pattern", "rest_pattern":
		for child := n.First(); child.Exists(); child = child.Next() {
			if !visitNames(child, yield) {
				return false
			}
		}
	}
	return true
}

func isPattern(n syntax.Node) bool {
	return n.Kind() == "object_pattern" || n.Kind() == "array_pattern"
}

// keep pushes a step that saves value, and returns a ref that may be read many times.
func (l *lowerer) keep(at ir.Span, value ir.Ref) ir.Ref {
	temp := l.b.Temp(at)
	l.stack.Push(l.b.Assign(at, temp, value))
	return temp
}

// bind pushes the steps that store value in a variable, member or pattern.
func (l *lowerer) bind(at ir.Span, target syntax.Node, value ir.Ref) {
	switch target.Kind() {
	case "assignment_pattern", "object_assignment_pattern":
		left := target.Field("left")
		l.bind(at, left, l.b.Or(at, value, l.named(target.Field("right"), left)))
	case "object_pattern", "array_pattern":
		if first := target.First(); !first.Exists() || first.Next().Exists() {
			value = l.keep(at, value)
		}
		if target.Kind() == "object_pattern" {
			l.bindFields(target, value)
		} else {
			l.bindElements(target, value)
		}
	default:
		l.stack.Push(l.store(at, target, value))
	}
}

func (l *lowerer) bindFields(pattern syntax.Node, object ir.Ref) {
	for member := range pattern.Children {
		at := lang.At(member)
		switch member.Kind() {
		case "pair_pattern":
			if key := member.Field("key"); isComputed(key) {
				l.bind(at, member.Field("value"), l.b.Index(at, object, l.expr(key.First())))
			} else {
				l.bind(at, member.Field("value"), l.load(at, object, propertyName(key)))
			}
		case "object_assignment_pattern":
			l.bind(at, member, l.load(at, object, member.Field("left").Text()))
		case "rest_pattern":
			l.bind(at, member.First(), l.b.Object(at, 0, l.b.Spread(at, object, true)))
		default:
			l.bind(at, member, l.load(at, object, member.Text()))
		}
	}
}

func (l *lowerer) bindElements(pattern syntax.Node, list ir.Ref) {
	text, start := pattern.Text(), lang.At(pattern).Start
	index, end := 0, start
	for element := range pattern.Children {
		at := lang.At(element)
		// The tree holds no commas, so holes show only in the text.
		index += strings.Count(text[end-start:at.Start-start], ",")
		end = at.End
		if element.Kind() == "rest_pattern" {
			l.bind(at, element.First(), l.b.Array(at, 0, l.b.Spread(at, list, false)))
		} else {
			l.bind(at, element, l.b.Index(at, list, l.b.Int(at, int64(index))))
		}
	}
}

// store assigns to a variable or member. An exported variable stays in step with its export.
func (l *lowerer) store(at ir.Span, target syntax.Node, value ir.Ref) ir.Ref {
	stored := l.b.Assign(at, l.expr(target), value)
	if l.live != nil && target.Kind() == "identifier" && l.live[target.Text()] {
		return l.b.Assign(at, l.b.Load(lang.At(target), l.b.Name(at, exportsName), target.Text()), stored)
	}
	return stored
}

func (l *lowerer) assignment(n syntax.Node) ir.Ref {
	at, left := lang.At(n), n.Field("left")
	if call := l.listenerCall(n); call != 0 {
		return call
	}
	if !isPattern(left) {
		return l.store(at, left, l.named(n.Field("right"), left))
	}
	mark := len(l.stack)
	value := l.keep(at, l.expr(n.Field("right")))
	l.bind(at, left, value)
	l.stack.Push(value)
	return l.seq(n, mark)
}
