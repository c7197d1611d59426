package golang

import (
	"go/ast"
	"go/token"
	"strings"

	"github.com/sluice/sluice/internal/analysis/ir"
)

// gotoPrefix sets the label that a goto breaks out of apart from the label as written.
const gotoPrefix = "goto "

// statements pushes the steps of a list. A jump forward leaves all the steps before its label.
func (l *lowerer) statements(list []ast.Stmt) {
	mark := len(l.pending)
	for _, s := range list {
		if labeled, ok := s.(*ast.LabeledStmt); ok {
			name := labeled.Label.Name
			if passed, seen := l.labels[name]; seen && !passed {
				at := l.span(list[0].Pos(), s.Pos())
				l.pending.Push(l.Label(at, gotoPrefix+name, l.popSeq(at, mark)))
			}
			l.noteLabel(name, true)
		}
		l.statement(s)
	}
}

func (l *lowerer) noteLabel(name string, passed bool) {
	if l.labels == nil {
		l.labels = map[string]bool{}
	}
	l.labels[name] = passed
}

// lowered returns one statement as a single ref.
func (l *lowerer) lowered(s ast.Stmt) ir.Ref {
	if s == nil {
		return 0
	}
	mark := len(l.pending)
	l.statement(s)
	if len(l.pending) == mark+1 {
		return l.pending.Pop(mark)[0]
	}
	return l.popSeq(l.at(s), mark)
}

// statement pushes the steps of s.
func (l *lowerer) statement(s ast.Stmt) {
	if s == nil || !l.enter(s) {
		return
	}
	defer l.leave()
	switch s := s.(type) {
	case *ast.AssignStmt:
		l.assignment(s)
	case *ast.ExprStmt:
		l.pending.Step(l.expr(s.X))
	case *ast.ReturnStmt:
		l.pending.Push(l.returnStmt(s))
	case *ast.DeclStmt:
		if group, ok := s.Decl.(*ast.GenDecl); ok {
			l.localGroup(group)
		}
	case *ast.IncDecStmt:
		at := l.at(s)
		l.pending.Push(l.Update(at, l.expr(s.X), operator(s.Tok), l.Int(at, 1)))
	case *ast.GoStmt:
		l.aside(s.Call)
	case *ast.DeferStmt:
		l.aside(s.Call)
	case *ast.SendStmt:
		at := l.at(s)
		l.pending.Push(l.Call(at, l.Load(at, l.expr(s.Chan), sendMember), l.expr(s.Value)))
	case *ast.LabeledStmt:
		l.pending.Push(l.Label(l.at(s), s.Label.Name, l.lowered(s.Stmt)))
	case *ast.BranchStmt:
		l.branch(s)
	case *ast.BadStmt:
		l.pending.Push(l.Unknown(l.at(s), "ERROR"))
	default:
		scope := l.openBlock()
		l.compound(s)
		l.closeBlock(scope)
	}
}

// compound pushes the steps of a statement that has a scope of its own.
func (l *lowerer) compound(s ast.Stmt) {
	switch s := s.(type) {
	case *ast.BlockStmt:
		l.statements(s.List)
	case *ast.IfStmt:
		l.statement(s.Init)
		l.pending.Push(l.If(l.at(s), l.condition(s.Cond), l.lowered(s.Body), l.lowered(s.Else)))
	case *ast.ForStmt:
		l.statement(s.Init)
		at, condition := l.at(s), l.expr(s.Cond)
		if s.Cond == nil {
			condition = l.Bool(at, true)
		}
		l.pending.Push(l.Loop(at, condition, l.lowered(s.Body), l.lowered(s.Post), false))
	case *ast.RangeStmt:
		l.rangeStmt(s)
	case *ast.SwitchStmt:
		l.switchStmt(s)
	case *ast.TypeSwitchStmt:
		l.typeSwitch(s)
	case *ast.SelectStmt:
		l.selectStmt(s)
	}
}

// aside runs a go or defer call in place. What follows must not depend on it: it may exit, or loop for ever.
func (l *lowerer) aside(call *ast.CallExpr) { l.pending.Push(l.If(l.at(call), 0, l.expr(call), 0)) }

func (l *lowerer) returnStmt(s *ast.ReturnStmt) ir.Ref {
	at, mark := l.at(s), len(l.pending)
	for _, e := range s.Results {
		if l.isPredicate {
			l.pending.Push(l.condition(e))
		} else {
			l.pending.Push(l.expr(e))
		}
	}
	if len(s.Results) == 0 {
		for _, name := range l.results {
			if name.Name == "_" {
				l.pending.Push(0)
			} else {
				l.pending.Push(l.Name(at, name.Name))
			}
		}
	}
	switch values := l.pending.Pop(mark); len(values) {
	case 0:
		return l.Return(at, 0)
	case 1:
		return l.Return(at, values[0])
	default:
		return l.Return(at, l.Tuple(at, values...))
	}
}

func (l *lowerer) branch(s *ast.BranchStmt) {
	label := ""
	if s.Label != nil {
		label = s.Label.Name
	}
	switch {
	case s.Tok == token.BREAK:
		l.pending.Push(l.Break(l.at(s), label))
	case s.Tok == token.CONTINUE:
		l.pending.Push(l.Continue(l.at(s), label))
	case s.Tok == token.GOTO && !l.labels[label]: // a jump back is ignored
		l.noteLabel(label, false)
		l.pending.Push(l.Break(l.at(s), gotoPrefix+label))
	}
}

func (l *lowerer) rangeStmt(s *ast.RangeStmt) {
	at, collection := l.at(s.X), l.expr(s.X)
	if !isPlace(s.X) || s.Key == nil {
		held := l.Temp(at)
		l.pending.Push(l.Assign(at, held, collection))
		collection = held
	}
	mark, define := len(l.pending), s.Tok == token.DEFINE
	header := l.span(s.For, s.X.End())
	if name, _ := baseName(s.Key); s.Key != nil && name != "_" {
		part := ir.Keys
		if s.Value == nil && !namesIndex(name) {
			part = ir.Items
		}
		l.pending.Push(l.store(header, s.Key, l.Element(at, collection, part), define))
	}
	if s.Value != nil {
		l.pending.Push(l.store(header, s.Value, l.Element(at, collection, ir.Values), define))
	}
	l.statement(s.Body)
	l.pending.Push(l.Loop(l.at(s), 0, l.popSeq(l.at(s.Body), mark), 0, false))
}

// namesIndex tells a slice's index from the item of a channel or iterator, in a loop with one variable.
func namesIndex(name string) bool {
	return len(name) == 1 && strings.ContainsAny(name, "ijknxy") || strings.HasSuffix(name, "dx") || strings.HasSuffix(name, "ndex")
}

// isPlace reports whether e is a variable or a field of one, and so may be read twice.
func isPlace(e ast.Expr) bool {
	for {
		selector, ok := e.(*ast.SelectorExpr)
		if !ok {
			_, ok = e.(*ast.Ident)
			return ok
		}
		e = selector.X
	}
}
