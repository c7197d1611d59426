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
			l.push(l.bind(here, name, typ, b.Element(here, l.expression(after(clause, "in")), ir.Values)))
			l.push(l.expression(after(clause, "on")))
			l.push(l.expression(after(clause, "equals")))
			if group := clause.Child("join_into_clause").First(); group.Exists() {
				l.push(l.bind(here, group, syntax.Node{}, b.Array(here, 0, l.variable(name))))
			}
		case "let_clause":
			l.push(l.bind(here, clause.First(), syntax.Node{}, l.expression(value)))
		case "where_clause":
			l.push(b.If(here, l.expression(value), 0, b.Continue(here, "")))
		case "select_clause":
			l.push(b.Assign(here, selected, l.expression(value)))
		case "group_clause":
			l.push(l.expression(value))
			l.push(b.Assign(here, selected, b.Array(here, 0, l.expression(operand(clause)))))
		case "identifier": // into
			l.push(l.bind(here, clause, syntax.Node{}, selected))
		default:
			l.pushValues(clause, syntax.Node{})
		}
	}
	l.push(b.Call(at, b.Load(at, results, "Add"), selected))
	l.push(b.Loop(at, 0, l.sequence(at, steps), 0, false))
	l.push(results)
	return l.sequence(at, mark)
}
