package golang

import (
	"go/ast"
	"go/token"

	"github.com/sluice/sluice/internal/analysis/ir"
)

// clause pushes one Case, whose values are pending from the index values on.
// head, if any, pushes the first steps of its body.
func (l *lowerer) clause(s ast.Stmt, values int, body []ast.Stmt, head func()) {
	scope, steps := l.openBlock(), len(l.pending)
	if head != nil {
		head()
	}
	l.statements(body)
	l.closeBlock(scope)
	falls := false
	if len(body) > 0 {
		last, ok := body[len(body)-1].(*ast.BranchStmt)
		falls = ok && last.Tok == token.FALLTHROUGH
	}
	at := l.at(s)
	code := l.popSeq(at, steps)
	l.pending.Push(l.Case(at, l.pending.Pop(values), code, falls))
}

func (l *lowerer) switchStmt(s *ast.SwitchStmt) {
	l.statement(s.Init)
	subject, cases := l.expr(s.Tag), len(l.pending)
	for _, c := range s.Body.List {
		if c, ok := c.(*ast.CaseClause); ok {
			values := len(l.pending)
			for _, value := range c.List {
				l.pending.Push(l.expr(value))
			}
			l.clause(c, values, c.Body, nil)
		}
	}
	l.pending.Push(l.Switch(l.at(s), subject, l.pending.Pop(cases)...))
}

func (l *lowerer) typeSwitch(s *ast.TypeSwitchStmt) {
	l.statement(s.Init)
	var variable, assertion ast.Expr
	switch head := s.Assign.(type) {
	case *ast.AssignStmt:
		variable, assertion = head.Lhs[0], head.Rhs[0]
	case *ast.ExprStmt:
		assertion = head.X
	}
	at := l.at(s.Assign)
	subject := l.expr(assertion)
	if x, ok := assertion.(*ast.TypeAssertExpr); !ok || !isPlace(x.X) {
		held := l.Temp(at)
		l.pending.Push(l.Assign(at, held, subject))
		subject = held
	}
	cases := len(l.pending)
	for _, c := range s.Body.List {
		c, ok := c.(*ast.CaseClause)
		if !ok {
			continue
		}
		values, value := len(l.pending), subject
		for _, e := range c.List {
			if name, ok := e.(*ast.Ident); ok && name.Name == "nil" {
				l.pending.Push(l.Binary(l.at(e), ir.Equal, subject, l.Null(l.at(e))))
				continue
			}
			typ := l.typ(e)
			l.pending.Push(l.typeTest(l.at(e), subject, typ))
			if len(c.List) == 1 {
				value = l.Cast(at, subject, typ)
			}
		}
		l.clause(c, values, c.Body, func() {
			if variable != nil {
				l.pending.Push(l.store(at, variable, value, true))
			}
		})
	}
	l.pending.Push(l.Switch(l.at(s), 0, l.pending.Pop(cases)...))
}

func (l *lowerer) selectStmt(s *ast.SelectStmt) {
	cases := len(l.pending)
	for _, c := range s.Body.List {
		if c, ok := c.(*ast.CommClause); ok {
			values := len(l.pending)
			if c.Comm != nil {
				l.pending.Push(0)
			}
			l.clause(c, values, c.Body, func() { l.statement(c.Comm) })
		}
	}
	l.pending.Push(l.Switch(l.at(s), 0, l.pending.Pop(cases)...))
}
