package golang

import (
	"go/ast"
	"go/token"

	"github.com/sluice/sluice/internal/analysis/ir"
)

func (l *lowerer) assignment(s *ast.AssignStmt) {
	at := l.at(s)
	if s.Tok == token.ASSIGN || s.Tok == token.DEFINE {
		l.assignAll(at, s.Lhs, s.Rhs, s.Tok == token.DEFINE, nil)
		return
	}
	l.pending.Push(l.Update(at, l.expr(s.Lhs[0]), operator(s.Tok), l.expr(s.Rhs[0])))
}

// assignAll pushes the steps of an assignment or a declaration. It lowers
// every value before any target, so that x := x reads the outer variable.
func (l *lowerer) assignAll(at ir.Span, targets, values []ast.Expr, define bool, declared ast.Expr) {
	if len(values) == 1 && len(targets) > 1 {
		l.unpack(at, targets, values[0], define)
		return
	}
	typ, first := l.typ(declared), len(l.pending)
	for i, e := range values {
		var value ir.Ref
		if name, ok := targets[min(i, len(targets)-1)].(*ast.Ident); ok && define {
			value = l.initial(name, e)
		} else {
			value = l.expr(e)
		}
		l.pending.Push(l.Cast(l.at(e), value, typ))
	}
	for i, target := range targets[:min(len(targets), len(values))] {
		value := l.pending[first+i]
		if define || len(values) == 1 {
			value = l.store(at, target, value, define)
			l.pending[first+i] = value
			continue
		}
		held := l.Temp(at)
		l.pending[first+i] = l.Assign(at, held, value)
		l.pending.Push(l.store(at, target, held, false))
	}
}

// unpack assigns the several results of one expression.
func (l *lowerer) unpack(at ir.Span, targets []ast.Expr, e ast.Expr, define bool) {
	if value, found, ok := l.commaOK(e); ok {
		// The test comes first, since the value may replace what it tests.
		l.pending.Step(l.store(at, targets[1], found, define))
		l.pending.Step(l.store(at, targets[0], value, define))
		return
	}
	results := l.Temp(l.at(e))
	l.pending.Push(l.Assign(at, results, l.expr(e)))
	for i, target := range targets {
		if name, ok := target.(*ast.Ident); !ok || name.Name != "_" {
			l.pending.Push(l.store(at, target, l.Index(l.at(e), results, l.Int(at, int64(i))), define))
		}
	}
}

// commaOK lowers the two results of a lookup, an assertion or a receive. They share their
// operands, so that the test says something about the variable and not about a copy.
func (l *lowerer) commaOK(e ast.Expr) (value, found ir.Ref, ok bool) {
	at := l.at(e)
	switch e := ast.Unparen(e).(type) {
	case *ast.IndexExpr:
		table, key := l.expr(e.X), l.expr(e.Index)
		return l.Index(at, table, key), l.Binary(at, ir.In, key, table), true
	case *ast.TypeAssertExpr:
		operand, typ := l.expr(e.X), l.typ(e.Type)
		return l.Cast(at, operand, typ), l.typeTest(at, operand, typ), true
	case *ast.UnaryExpr:
		return l.expr(e), 0, true
	}
	return 0, 0, false
}

func (l *lowerer) typeTest(at ir.Span, value, typ ir.Ref) ir.Ref {
	if typ == 0 {
		return 0
	}
	return l.TypeTest(at, value, typ)
}

func (l *lowerer) store(at ir.Span, target ast.Expr, value ir.Ref, define bool) ir.Ref {
	switch target := ast.Unparen(target).(type) {
	case *ast.Ident:
		if define {
			return l.assign(at, l.declare(target), value)
		}
	case *ast.StarExpr:
		// A pointer is the value that it points to, so *p = v must also change that value in place.
		pointer, held := l.expr(target.X), l.Temp(at)
		inPlace := l.Call(at, l.Load(at, pointer, storeMember), held)
		return l.Seq(at, l.Assign(at, held, value), inPlace, l.assign(at, pointer, held))
	}
	return l.assign(at, l.expr(target), value)
}

func (l *lowerer) assign(at ir.Span, target, value ir.Ref) ir.Ref {
	if target == 0 {
		return value
	}
	return l.Assign(at, target, value)
}
