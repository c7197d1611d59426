package golang

import (
	"go/ast"
	"go/token"
	"slices"

	"github.com/sluice/sluice/internal/analysis/ir"
)

func (l *lowerer) expr(e ast.Expr) ir.Ref {
	if e == nil || !l.enter(e) {
		return 0
	}
	defer l.leave()
	switch e := e.(type) {
	case *ast.Ident:
		return l.ident(e)
	case *ast.SelectorExpr:
		return l.selector(e)
	case *ast.CallExpr:
		return l.call(e)
	case *ast.BasicLit:
		return l.basicLit(e)
	case *ast.CompositeLit:
		return l.composite(e, &literalType{})
	case *ast.FuncLit:
		return l.lowerFunc(ir.Def{Span: l.at(e), NameSpan: l.span(e.Pos(), e.Pos()+token.Pos(len("func")))}, nil, e.Type, e.Body)
	case *ast.BinaryExpr:
		return l.binary(e)
	case *ast.UnaryExpr:
		return l.unary(e)
	case *ast.ParenExpr:
		return l.expr(e.X)
	case *ast.StarExpr:
		return l.expr(e.X)
	case *ast.IndexExpr:
		if l.isType(e.Index) {
			return l.expr(e.X)
		}
		return l.Index(l.at(e), l.expr(e.X), l.expr(e.Index))
	case *ast.IndexListExpr:
		return l.expr(e.X)
	case *ast.SliceExpr:
		return l.slice(e)
	case *ast.TypeAssertExpr:
		return l.Cast(l.at(e), l.expr(e.X), l.typ(e.Type))
	case *ast.BadExpr:
		return l.Unknown(l.at(e), "ERROR")
	}
	return l.typ(e)
}

func (l *lowerer) ident(e *ast.Ident) ir.Ref {
	at := l.at(e)
	switch m := l.meanings[e.Name]; m.kind {
	case typeName:
		return l.Name(at, m.global)
	case foreignName:
		switch e.Name {
		case "nil":
			return l.Null(at)
		case "true", "false":
			return l.Bool(at, e.Name == "true")
		case "iota":
			return l.Number(at)
		}
	}
	if e.Name == "_" {
		return 0
	}
	return l.Name(at, e.Name)
}

func (l *lowerer) selector(e *ast.SelectorExpr) ir.Ref {
	if name, ok := e.X.(*ast.Ident); ok && l.meanings[name.Name].kind == foreignName {
		l.qualifiers[name.Name] = true
	}
	return l.Load(l.at(e), l.expr(e.X), e.Sel.Name)
}

// isType reports whether e is certainly a type.
func (l *lowerer) isType(e ast.Expr) bool {
	switch e := ast.Unparen(e).(type) {
	case *ast.ArrayType, *ast.MapType, *ast.ChanType, *ast.FuncType, *ast.StructType, *ast.InterfaceType:
		return true
	case *ast.StarExpr:
		return l.isType(e.X)
	case *ast.Ident:
		kind := l.meanings[e.Name].kind
		return kind == typeName || kind == opaqueType ||
			kind == foreignName && (isNumeric(e.Name) || e.Name == "string" || e.Name == "bool" || e.Name == "any")
	}
	return false
}

// mayBeType is isType, and also takes a name from another file for a type.
func (l *lowerer) mayBeType(e ast.Expr) bool {
	name, _ := baseName(e)
	return l.isType(e) || name != "" && name != "true" && name != "false" && !l.isLocal(e)
}

func (l *lowerer) unary(e *ast.UnaryExpr) ir.Ref {
	if e.Op == token.NOT {
		return l.Not(l.at(e), l.condition(e.X))
	}
	at, operand := l.at(e), l.expr(e.X)
	switch e.Op {
	case token.ARROW:
		return l.Element(at, operand, ir.Values)
	case token.SUB:
		return l.Binary(at, ir.Subtract, l.Int(at, 0), operand)
	case token.XOR:
		return l.Binary(at, ir.Arithmetic, l.Int(at, 0), operand)
	}
	return operand
}

func (l *lowerer) binary(e *ast.BinaryExpr) ir.Ref {
	switch e.Op {
	case token.ADD:
		return l.sum(e)
	case token.LAND:
		return l.And(l.at(e), l.condition(e.X), l.condition(e.Y))
	case token.LOR:
		return l.Or(l.at(e), l.condition(e.X), l.condition(e.Y))
	}
	return l.Binary(l.at(e), operator(e.Op), l.expr(e.X), l.expr(e.Y))
}

// condition lowers a boolean. A map of booleans is Go's set, so a lookup tests membership.
func (l *lowerer) condition(e ast.Expr) ir.Ref {
	lookup, ok := ast.Unparen(e).(*ast.IndexExpr)
	if !ok || !l.enter(e) {
		return l.expr(e)
	}
	defer l.leave()
	return l.Binary(l.at(e), ir.In, l.expr(lookup.Index), l.expr(lookup.X))
}

// sum lowers a + b + c with a loop, since text is often joined in very long chains.
func (l *lowerer) sum(e *ast.BinaryExpr) ir.Ref {
	terms := make([]ast.Expr, 0, 8)
	for link := e; ; {
		terms = append(terms, link.Y)
		left, ok := link.X.(*ast.BinaryExpr)
		if !ok || left.Op != token.ADD {
			terms = append(terms, link.X)
			break
		}
		link = left
	}
	mark, isText := len(l.pending), false
	for _, term := range slices.Backward(terms) {
		literal, ok := term.(*ast.BasicLit)
		isText = isText || ok && literal.Kind == token.STRING
		l.pending.Push(l.expr(term))
	}
	at, parts := l.at(e), l.pending.Pop(mark)
	if isText || len(parts) > maxTerms {
		return l.Concat(at, parts...)
	}
	total := parts[0]
	for _, part := range parts[1:] {
		total = l.Binary(at, ir.Add, total, part)
	}
	return total
}

// maxTerms is the length past which a sum is taken for text, to keep the tree shallow.
const maxTerms = 32

func operator(op token.Token) ir.Operator {
	switch op {
	case token.ADD, token.ADD_ASSIGN, token.INC:
		return ir.Add
	case token.SUB, token.SUB_ASSIGN, token.DEC:
		return ir.Subtract
	case token.MUL, token.MUL_ASSIGN:
		return ir.Multiply
	case token.QUO, token.QUO_ASSIGN:
		return ir.Divide
	case token.EQL:
		return ir.Equal
	case token.NEQ:
		return ir.NotEqual
	case token.LSS:
		return ir.Less
	case token.LEQ:
		return ir.LessEqual
	case token.GTR:
		return ir.Greater
	case token.GEQ:
		return ir.GreaterEqual
	}
	return ir.Arithmetic
}

func (l *lowerer) slice(e *ast.SliceExpr) ir.Ref {
	at, whole := l.at(e), l.expr(e.X)
	if e.Low == nil && e.High == nil {
		return whole
	}
	callee, mark := l.Load(at, whole, sliceMember), len(l.pending)
	if e.Low == nil {
		l.pending.Push(l.Int(at, 0))
	}
	for _, bound := range [...]ast.Expr{e.Low, e.High, e.Max} {
		if bound != nil {
			l.pending.Push(l.expr(bound))
		}
	}
	return l.Call(at, callee, l.pending.Pop(mark)...)
}
