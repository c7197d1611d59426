package lang

import "github.com/sluice/sluice/internal/analysis/ir"

// A Stack holds the operands of every list that a front end is building, so that no list allocates.
// A list's mark is the stack's length at its start.
type Stack []ir.Ref

// Push adds an operand, even an absent one.
func (s *Stack) Push(ref ir.Ref) { *s = append(*s, ref) }

// Step adds a statement or operand, unless it is absent.
func (s *Stack) Step(ref ir.Ref) {
	if ref != 0 {
		s.Push(ref)
	}
}

// Pop removes what was added since mark. The result is valid until the next addition.
func (s *Stack) Pop(mark int) []ir.Ref {
	refs := (*s)[mark:]
	*s = (*s)[:mark]
	return refs
}

// Sequence pops what was added since mark as one node, which is absent if there was nothing.
func (s *Stack) Sequence(b *ir.Builder, at ir.Span, mark int) ir.Ref {
	if len(*s) == mark {
		return 0
	}
	return b.Seq(at, s.Pop(mark)...)
}

// Operator returns the meaning that an arithmetic or comparison token has in most languages.
func Operator(token string) ir.Operator {
	switch token {
	case "+":
		return ir.Add
	case "-":
		return ir.Subtract
	case "*":
		return ir.Multiply
	case "/":
		return ir.Divide
	case "%":
		return ir.Remainder
	case "==", "===":
		return ir.Equal
	case "!=", "!==", "<>":
		return ir.NotEqual
	case "<":
		return ir.Less
	case "<=":
		return ir.LessEqual
	case ">":
		return ir.Greater
	case ">=":
		return ir.GreaterEqual
	}
	return ir.Arithmetic
}
