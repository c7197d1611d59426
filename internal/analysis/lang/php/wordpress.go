package php

import (
	"strings"

	"github.com/sluice/sluice/internal/analysis/ir"
	"github.com/sluice/sluice/internal/analysis/lang"
	"github.com/sluice/sluice/internal/analysis/syntax"
)

// storedValue lowers a read or write of WordPress's options or metadata as one of a table, whose column is the key.
// It gives none if the key is computed.
func (l *lowerer) storedValue(n syntax.Node, function string) ir.Ref {
	verb, store, _ := strings.Cut(function, "_")
	b, at, mark, key := l.b, lang.At(n), len(l.stack), n.Field("arguments").First()
	var owner syntax.Node
	if store != "option" {
		owner, key = key, key.Next()
	}
	column, ok := plainString(key.First())
	if !ok || column == "" {
		return 0
	}
	l.stack.Step(l.expression(owner.First()))
	table, value := b.Name(at, "<"+store+">"), l.expression(key.Next().First())
	if verb == "get" {
		l.stack.Step(value)
		l.stack.Step(b.Index(at, b.Call(at, b.Load(at, table, "first")), b.String(lang.At(key), column)))
	} else {
		l.stack.Step(b.Call(at, b.Load(at, table, "update"), b.Object(at, 0, b.Keyword(at, column, value))))
	}
	return l.sequence(at, mark)
}
