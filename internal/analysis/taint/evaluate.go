package taint

import (
	"go/ast"
	"go/parser"
)

// evaluate runs a constant string of code on the variables in scope, as programs do to give a call a time limit.
// It follows only names, members and calls, which Go's parser reads in any of our languages, and otherwise returns nil.
func (s *solver) evaluate(code, scope *value, c *call) *value {
	if code.kind != stringKind || !s.frame.hot {
		return nil
	}
	tree, err := parser.ParseExpr(code.text)
	if err != nil {
		return nil
	}
	var eval func(ast.Expr) *value
	eval = func(e ast.Expr) *value {
		switch e := e.(type) {
		case *ast.Ident:
			if v := s.fieldAt(scope, e.Name); v != nil {
				return v
			}
			return s.libValue(s.library.Root.Member(e.Name))
		case *ast.SelectorExpr:
			return s.load(eval(e.X), s.name(e.Sel.Name))
		case *ast.CallExpr:
			inner := &call{site: c.site, name: c.name, nameAt: c.nameAt}
			for _, arg := range e.Args {
				inner.args = append(inner.args, argument{value: eval(arg)})
			}
			return s.callValue(eval(e.Fun), inner)
		}
		return unknown
	}
	return eval(tree)
}
