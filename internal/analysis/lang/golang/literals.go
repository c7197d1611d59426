package golang

import (
	"go/ast"
	"go/token"
	"strconv"

	"github.com/sluice/sluice/internal/analysis/ir"
)

func (l *lowerer) basicLit(e *ast.BasicLit) ir.Ref {
	at := l.at(e)
	switch e.Kind {
	case token.STRING, token.CHAR:
		return l.String(at, unquote(e.Value))
	case token.INT:
		if n, err := strconv.ParseInt(e.Value, 0, 64); err == nil {
			return l.Int(at, n)
		}
	}
	return l.Number(at)
}

// unquote gives "" for a malformed literal, which the parser has already reported.
func unquote(literal string) string {
	text, _ := strconv.Unquote(literal)
	return text
}

// A literalType is the type of a composite literal. It is lowered once, however many literals leave it out.
type literalType struct {
	syntax ast.Expr
	ref    ir.Ref
}

func (l *lowerer) composite(e *ast.CompositeLit, typ *literalType) ir.Ref {
	if e.Type != nil {
		typ = &literalType{syntax: e.Type}
	}
	if typ.ref == 0 {
		typ.ref = l.typ(typ.syntax)
	}
	under := typ.syntax
	if pointer, ok := under.(*ast.StarExpr); ok {
		under = pointer.X
	}
	under = l.underlying(under)
	_, isList := under.(*ast.ArrayType)
	_, isMap := under.(*ast.MapType)
	element := literalType{syntax: elementOf(under)}
	mark := len(l.pending)
	for _, member := range e.Elts {
		pair, keyed := member.(*ast.KeyValueExpr)
		if !keyed {
			// Only a slice's elements may leave out their type and their key.
			inner, ok := member.(*ast.CompositeLit)
			isList = isList || ok && inner.Type == nil
			l.pending.Push(l.member(member, &element))
			continue
		}
		switch field, ok := pair.Key.(*ast.Ident); {
		case isList:
			l.pending.Push(l.Spread(l.at(pair), l.Array(l.at(pair), 0, l.member(pair.Value, &element)), false))
		case ok && !isMap:
			l.pending.Push(l.Keyword(l.at(pair), field.Name, l.member(pair.Value, &element)))
		default:
			l.pending.Push(l.Entry(l.at(pair), l.expr(pair.Key), l.member(pair.Value, &element)))
		}
	}
	if isList {
		return l.Array(l.at(e), typ.ref, l.pending.Pop(mark)...)
	}
	return l.Object(l.at(e), typ.ref, l.pending.Pop(mark)...)
}

func (l *lowerer) member(e ast.Expr, typ *literalType) ir.Ref {
	inner, ok := e.(*ast.CompositeLit)
	if !ok || !l.enter(e) {
		return l.expr(e)
	}
	defer l.leave()
	return l.composite(inner, typ)
}
