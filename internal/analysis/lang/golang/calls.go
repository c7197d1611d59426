package golang

import (
	"go/ast"

	"github.com/sluice/sluice/internal/analysis/ir"
)

func (l *lowerer) call(e *ast.CallExpr) ir.Ref {
	at, callee := l.at(e), ast.Unparen(e.Fun)
	switch fun := callee.(type) {
	case *ast.Ident:
		if len(e.Args) > 0 {
			if ref, ok := l.builtin(at, fun, e); ok {
				return ref
			}
		}
	case *ast.IndexExpr:
		// f[T](x) and table[key](x) look alike. A key is nearly always a variable or a literal.
		if l.mayBeType(fun.Index) && !l.isLocal(fun.X) {
			callee = fun.X
		}
	case *ast.ArrayType, *ast.MapType, *ast.ChanType, *ast.FuncType, *ast.StructType, *ast.InterfaceType:
		if len(e.Args) == 1 {
			return l.expr(e.Args[0])
		}
	}
	function, mark := l.expr(callee), len(l.pending)
	l.arguments(e, 0)
	return l.Call(at, function, l.pending.Pop(mark)...)
}

// arguments pushes a call's arguments, from the one at index first.
func (l *lowerer) arguments(e *ast.CallExpr, first int) {
	for i, arg := range e.Args[first:] {
		value := l.expr(arg)
		if e.Ellipsis.IsValid() && first+i == len(e.Args)-1 {
			value = l.Spread(l.at(arg), value, false)
		}
		l.pending.Push(value)
	}
}

// builtin lowers the built-in functions and conversions that a spec cannot describe.
func (l *lowerer) builtin(at ir.Span, name *ast.Ident, e *ast.CallExpr) (ir.Ref, bool) {
	kind, first := l.meanings[name.Name].kind, e.Args[0]
	switch {
	case kind == opaqueType:
		return l.expr(first), true
	case kind != foreignName:
		return 0, false
	}
	switch name.Name {
	case "append":
		mark := len(l.pending)
		l.pending.Push(l.Spread(l.at(first), l.expr(first), false))
		l.arguments(e, 1)
		return l.Array(at, 0, l.pending.Pop(mark)...), true
	case "make":
		return l.makeCall(at, e), true
	case "new":
		if l.mayBeType(first) {
			return l.zero(at, first, l.typ(first), true), true
		}
		return l.expr(first), true
	case "panic":
		return l.Throw(at, l.expr(first)), true
	case "any", "error", "byte", "rune":
		return l.expr(first), true
	}
	if isNumeric(name.Name) || name.Name == "bool" {
		return l.Cast(at, l.expr(first), l.typ(name)), true
	}
	return 0, false
}

func (l *lowerer) makeCall(at ir.Span, e *ast.CallExpr) ir.Ref {
	mark := len(l.pending)
	for _, size := range e.Args[1:] {
		switch size.(type) {
		case *ast.BasicLit, *ast.Ident:
		default:
			l.pending.Step(l.expr(size))
		}
	}
	under := l.underlying(e.Args[0])
	_, filled := under.(*ast.ChanType) // by another goroutine
	if _, isSlice := under.(*ast.ArrayType); isSlice && len(e.Args) > 1 {
		length, ok := e.Args[1].(*ast.BasicLit)
		filled = !ok || length.Value != "0"
	}
	l.pending.Push(l.collection(at, under, l.typ(e.Args[0]), filled))
	return l.popSeq(at, mark)
}
