package javascript

import (
	"github.com/sluice/sluice/internal/analysis/ir"
	"github.com/sluice/sluice/internal/analysis/lang"
	"github.com/sluice/sluice/internal/analysis/syntax"
)

func (l *lowerer) operate(at ir.Span, token string, left, right ir.Ref) ir.Ref {
	switch token {
	case "&&":
		return l.b.And(at, left, right)
	case "||", "??":
		return l.b.Or(at, left, right)
	case "in":
		return l.b.Binary(at, ir.In, left, right)
	case "instanceof":
		return l.b.TypeTest(at, left, right)
	}
	return l.b.Binary(at, lang.Operator(token), left, right)
}

func (l *lowerer) binary(n syntax.Node) ir.Ref {
	at, token, left, right := lang.At(n), n.Field("operator").Kind(), n.Field("left"), n.Field("right")
	if op := lang.Operator(token); op == ir.Equal || op == ir.NotEqual {
		tested, name := typeofOperand(left), right
		if !tested.Exists() {
			tested, name = typeofOperand(right), left
		}
		if tested.Exists() && name.Kind() == "string" {
			test := l.typeTest(at, tested, stringValue(name))
			if op == ir.NotEqual {
				return l.b.Not(at, test)
			}
			return test
		}
	}
	return l.operate(at, token, l.expr(left), l.expr(right))
}

// typeofOperand returns the x of "typeof x".
func typeofOperand(n syntax.Node) syntax.Node {
	if n = unwrap(n); n.Kind() == "unary_expression" && n.Field("operator").Kind() == "typeof" {
		return n.Field("argument")
	}
	return syntax.Node{}
}

// typeTest is true when typeof gives name for the value.
func (l *lowerer) typeTest(at ir.Span, value syntax.Node, name string) ir.Ref {
	if name == "undefined" {
		return l.b.Binary(at, ir.Equal, l.expr(value), l.b.Null(at))
	}
	if class := primitiveClass(name); class != "" {
		return l.b.TypeTest(at, l.expr(value), l.b.Name(at, class))
	}
	return l.b.Seq(at, l.expr(value), 0)
}

func (l *lowerer) unary(n syntax.Node) ir.Ref {
	b, at, argument := l.b, lang.At(n), n.Field("argument")
	value := l.expr(argument)
	switch n.Field("operator").Kind() {
	case "!":
		return b.Not(at, value)
	case "-":
		return b.Binary(at, ir.Subtract, b.Int(at, 0), value)
	case "+":
		return b.Binary(at, ir.Subtract, value, b.Int(at, 0))
	case "~":
		// ~x is -1 - x, which keeps "~list.indexOf(x)" a test against -1.
		return b.Binary(at, ir.Subtract, b.Int(at, -1), value)
	case "void":
		return b.Seq(at, value, b.Null(at))
	case "delete":
		if argument.Kind() == "member_expression" {
			value = b.Assign(at, value, b.Null(at))
		}
	}
	return b.Seq(at, value, 0)
}

// update lowers ++ and --. Both subtract, since adding could join strings.
func (l *lowerer) update(n syntax.Node, valueUsed bool) ir.Ref {
	at, operator, step := lang.At(n), n.Field("operator"), int64(1)
	if operator.Kind() == "++" {
		step = -1
	}
	updated := l.b.Update(at, l.expr(n.Field("argument")), ir.Subtract, l.b.Int(at, step))
	if valueUsed && lang.At(operator).Start != at.Start {
		return l.b.Binary(at, ir.Subtract, updated, l.b.Int(at, -step))
	}
	return updated
}
