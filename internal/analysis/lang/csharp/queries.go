package csharp

import (
	"github.com/sluice/sluice/internal/analysis/ir"
	"github.com/sluice/sluice/internal/analysis/lang"
	"github.com/sluice/sluice/internal/analysis/syntax"
)

// query lowers a LINQ query to one round of its loops, which stands for any.
func (l *lowerer) query(n syntax.Node) ir.Ref {
	defer l.endBlock(l.beginBlock())
	b, at, mark := l.b, lang.At(n), len(l.stack)
	results := l.keep(at, b.Array(at, 0))
	steps, selected := len(l.stack), b.Temp(at)
	for clause := range n.Children {
		switch here, value := lang.At(clause), lastOperand(clause); clause.Kind() {
		case "from_clause", "join_clause":
			name, typ := clause.First(), clause.Field("type")
			if typ.Exists() {
				name = name.Next()
			}
			l.stack.Step(l.bind(here, name, typ, b.Element(here, l.expression(after(clause, "in")), ir.Values)))
			l.stack.Step(l.expression(after(clause, "on")))
			l.stack.Step(l.expression(after(clause, "equals")))
			if group := clause.Child("join_into_clause").First(); group.Exists() {
				l.stack.Step(l.bind(here, group, syntax.Node{}, b.Array(here, 0, l.variable(name))))
			}
		case "let_clause":
			l.stack.Step(l.bind(here, clause.First(), syntax.Node{}, l.expression(value)))
		case "where_clause":
			l.stack.Step(b.If(here, l.expression(value), 0, b.Continue(here, "")))
		case "select_clause":
			l.stack.Step(b.Assign(here, selected, l.expression(value)))
		case "group_clause":
			l.stack.Step(l.expression(value))
			l.stack.Step(b.Assign(here, selected, b.Array(here, 0, l.expression(operand(clause)))))
		case "identifier": // into
			l.stack.Step(l.bind(here, clause, syntax.Node{}, selected))
		default:
			l.pushValues(clause, syntax.Node{})
		}
	}
	l.stack.Step(b.Call(at, b.Load(at, results, "Add"), selected))
	l.stack.Step(b.Loop(at, 0, l.sequence(at, steps), 0, false))
	l.stack.Step(results)
	return l.sequence(at, mark)
}
