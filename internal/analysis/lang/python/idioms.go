package python

import (
	"strings"

	"github.com/sluice/sluice/internal/analysis/ir"
)

// These idioms are rewritten to equivalents that the solver can read. Each method returns 0 for any other code.

// exactTypeTest lowers type(x) == T and its variants.
func (l *lowerer) exactTypeTest(n node) ir.Ref {
	call := first(n)
	if call.Kind() != "call" || first(call).Text() != "type" || next(call).Kind() != "identifier" || next(next(call)).Exists() {
		return 0
	}
	operator := operatorOf(n.Field("operators").Kind())
	if operator != ir.Equal && operator != ir.NotEqual {
		return 0
	}
	test := l.b.TypeTest(at(n), l.expression(first(call.Field("arguments"))), l.expression(next(call)))
	if operator == ir.NotEqual {
		return l.b.Not(at(n), test)
	}
	return test
}

// pairedItem gives one item of enumerate(xs) or zip(xs, ys), so that its parts stay apart.
func (l *lowerer) pairedItem(call node) ir.Ref {
	if call.Kind() != "call" {
		return 0
	}
	one := first(call.Child("argument_list"))
	two := next(one)
	plain := func(n node) bool { return n.Exists() && n.Kind() != "keyword_argument" && n.Kind() != "list_splat" }
	switch name := first(call).Text(); {
	case name == "enumerate" && plain(one) && !next(two).Exists():
		l.stack.Step(l.element(two))
		return l.b.Tuple(at(call), l.b.Number(at(call)), l.item(one))
	case name == "zip" && plain(one) && plain(two) && !next(two).Exists():
		return l.b.Tuple(at(call), l.item(one), l.item(two))
	}
	return 0
}

// affixTest lowers text.startswith((a, b)) to one test for each prefix, and endswith likewise.
func (l *lowerer) affixTest(call node) ir.Ref {
	method, choices := first(call), first(call.Child("argument_list"))
	if choices.Kind() != "tuple" || !first(choices).Exists() || next(choices).Exists() || method.Kind() != "attribute" {
		return 0
	}
	name := lastName(method)
	if name != "startswith" && name != "endswith" || len(choices.Text()) > maxUnrolledText {
		return 0
	}
	mark := len(l.stack)
	text, test := l.keep(at(method), l.expression(first(method))), l.b.Bool(at(call), false)
	for choice := first(choices); choice.Exists(); choice = next(choice) {
		test = l.b.Or(at(call), test, l.callMethod(call, text, name, l.element(choice)))
	}
	l.stack.Push(test)
	return l.sequence(call, mark)
}

// An unrolled test is lowered once for each constant, so both are kept small.
const maxUnrolledText, maxUnrolledCharacters = 200, 32

// unrolledQuantifier lowers any(c in text for c in CONSTANTS) to one test for each constant, and all likewise.
func (l *lowerer) unrolledQuantifier(quantifier string, generator node) ir.Ref {
	test := first(generator)
	target, constants := next(test).Field("left"), next(test).Field("right")
	if len(generator.Text()) > maxUnrolledText || strings.Contains(test.Text(), "for") {
		return 0
	}
	var values []ir.Ref
	switch constants.Kind() {
	case "string":
		if !constants.Child("interpolation").Exists() && len(constants.Text()) <= maxUnrolledCharacters {
			l.pushStringParts(constants)
		}
		for _, character := range string(l.text) {
			values = append(values, l.b.String(at(constants), string(character)))
		}
		l.text = l.text[:0]
	case "list", "tuple", "set":
		for constant := first(constants); constant.Exists(); constant = next(constant) {
			if constant.Kind() != "string" || constant.Child("interpolation").Exists() {
				return 0
			}
			values = append(values, l.stringLiteral(constant))
		}
	}
	if len(values) == 0 {
		return 0
	}
	span := at(generator)
	result := l.b.Bool(span, quantifier == "all")
	l.b.BeginBlock()
	for _, value := range values {
		round := l.b.Seq(span, l.bind(at(target), target, value, true), l.expression(test))
		if quantifier == "all" {
			result = l.b.And(span, result, round)
		} else {
			result = l.b.Or(span, result, round)
		}
	}
	l.b.EndBlock()
	return result
}
