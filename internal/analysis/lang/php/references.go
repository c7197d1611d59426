package php

import (
	"strings"

	"github.com/sluice/sluice/internal/analysis/ir"
	"github.com/sluice/sluice/internal/analysis/lang"
	"github.com/sluice/sluice/internal/analysis/syntax"
)

// maxReferences bounds the write-backs at each return.
const maxReferences = 8

// A reference is a by-reference parameter, and the box that it came in.
type reference struct {
	at   ir.Span
	name string
	box  ir.Ref
}

// isReference reports whether a parameter is &$name, and is not of a class, whose instances are shared anyway.
func isReference(parameter syntax.Node) bool {
	return parameter.Kind() == "simple_parameter" && parameter.Field("reference_modifier").Exists() && parameter.Field("type").Kind() != "named_type"
}

// writesTo reports whether a function's body assigns a variable as a whole, or walks it to do so.
// Its elements need no help, since the caller sees the same array.
func writesTo(body, variable string) bool {
	for {
		_, rest, found := strings.Cut(body, variable)
		if !found {
			return false
		}
		body = strings.TrimLeft(rest, " \t")
		if strings.HasPrefix(body, ".=") || strings.HasPrefix(body, "as ") || strings.HasPrefix(body, "=") && !strings.HasPrefix(body, "==") {
			return true
		}
	}
}

// unbox pushes the read of an ir.Reference parameter's value.
func (l *lowerer) unbox(at ir.Span, name string) {
	b, box := l.b, l.b.Temp(at)
	l.stack.Step(b.Assign(at, box, b.Name(at, name)))
	l.stack.Step(b.Assign(at, b.Name(at, name), b.Load(at, box, ir.Given)))
	l.references = append(l.references, reference{at, name, box})
}

// pushWriteBacks hands the by-reference parameters back to the caller.
func (l *lowerer) pushWriteBacks() {
	for _, r := range l.references {
		l.stack.Step(l.b.Assign(r.at, l.b.Load(r.at, r.box, r.name), l.b.Name(r.at, r.name)))
	}
}

// walkInPlace lowers array_walk($list, function (&$item) {...}) as a map whose function returns the item. It gives none for another walk.
func (l *lowerer) walkInPlace(at ir.Span, first syntax.Node) ir.Ref {
	list, callback := first.First(), first.Next().First()
	if list.Kind() != "variable_name" || !isReference(callback.Field("parameters").First()) || callback.Field("body").Kind() != "compound_statement" {
		return 0
	}
	inner := l.closureScope(callback)
	inner.item = parameterName(callback.Field("parameters").First())
	return l.assign(lang.At(list), list, l.builtIn(at, "array_map", l.functionBody(callback, 0, inner), l.expression(list)))
}
