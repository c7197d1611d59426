package csharp

import (
	"strings"

	"github.com/sluice/sluice/internal/analysis/ir"
	"github.com/sluice/sluice/internal/analysis/lang"
	"github.com/sluice/sluice/internal/analysis/syntax"
)

func (l *lowerer) expression(n syntax.Node) ir.Ref { return l.valueOfType(n, syntax.Node{}) }

// valueOfType lowers an expression where the type typ, if any, is expected. That is what new() makes.
func (l *lowerer) valueOfType(n, typ syntax.Node) ir.Ref {
	b, at := l.b, lang.At(n)
	switch n.Kind() {
	case "":
		return 0
	case "identifier", "generic_name":
		return l.variable(n)
	case "invocation_expression":
		return l.invocation(n)
	case "member_access_expression", "qualified_name", "conditional_access_expression":
		return l.member(n)
	case this:
		return b.Name(at, this)
	case "base":
		return b.Super(at, b.Name(at, this))
	case "parenthesized_expression", "await_expression", "checked_expression", "ref_expression", "argument", "constant_pattern",
		"makeref_expression", "reftype_expression":
		return l.valueOfType(lastOperand(n), typ)
	case "binary_expression":
		return l.binary(n, typ)
	case "assignment_expression":
		return l.assignment(n)
	case "prefix_unary_expression", "postfix_unary_expression":
		return l.unary(n)
	case "conditional_expression":
		return b.If(at, l.expression(n.Field("condition")), l.valueOfType(n.Field("consequence"), typ), l.valueOfType(n.Field("alternative"), typ))
	case "cast_expression", "refvalue_expression":
		return b.Cast(at, l.valueOfType(n.Field("value"), n.Field("type")), l.typ(n.Field("type")))
	case "as_expression":
		return b.Cast(at, l.expression(n.Field("left")), l.typ(n.Field("right")))
	case "is_expression":
		return b.TypeTest(at, l.expression(n.Field("left")), l.rawType(n.Field("right")))
	case "is_pattern_expression":
		return l.matches(at, l.expression(n.Field("expression")), n.Field("pattern"))
	case "switch_expression":
		return l.switchExpression(n, typ)
	case "element_access_expression":
		return l.index(at, l.expression(n.Field("expression")), n.Field("subscript"))
	case "interpolated_string_expression":
		return l.interpolated(n)
	case "lambda_expression", "anonymous_method_expression":
		return l.closure(n, lastOperand(n))
	case "query_expression":
		return l.query(n)
	case "throw_expression":
		return b.Throw(at, l.expression(operand(n)))
	case "tuple_expression":
		return l.tuple(n, unwrapped(typ))
	case "range_expression":
		return b.Binary(at, ir.Arithmetic, l.sequence(at, l.pushValues(n, syntax.Node{})), 0)
	case "declaration_expression":
		return l.declare(n.Field("name"), n.Field("type"))
	case "typeof_expression":
		return l.rawType(n.Field("type"))
	case "predefined_type", "alias_qualified_name", "nullable_type", "array_type":
		return l.rawType(n)
	case "preproc_if":
		return l.conditional(n)
	}
	if value := l.literal(n); value != 0 {
		return value
	}
	return l.creation(n, typ)
}

// damaged lowers what it can of an ERROR node, or of a piece of syntax that is left inside one.
func (l *lowerer) damaged(n syntax.Node) ir.Ref {
	return l.b.Unknown(lang.At(n), n.Kind(), l.stack.Pop(l.pushStatements(n))...)
}

// pushValues keeps each child's position, even where it lowers to nothing.
func (l *lowerer) pushValues(n, typ syntax.Node) (mark int) {
	mark = len(l.stack)
	for child := range n.Tokens {
		if isOperand(child) {
			value := l.valueOfType(child, typ)
			l.stack.Push(value)
		}
	}
	return mark
}

func (l *lowerer) variable(n syntax.Node) ir.Ref {
	at, name := lang.At(n), spelling(n)
	if name == emptyCollection {
		return l.b.Array(at, 0)
	}
	if variable := l.local(name); variable.byReference {
		return l.b.Cast(at, l.target(n), l.typ(variable.typ))
	}
	return l.b.Name(at, name)
}

func (l *lowerer) member(n syntax.Node) ir.Ref {
	switch inner := n.First(); {
	case inner.Kind() == "is_pattern_expression":
		return l.misreadTest(n, inner)
	case inner.Kind() == "member_access_expression" && spelling(n) == "Value" && (spelling(inner) == "First" || spelling(inner) == "Last"):
		return l.b.Element(lang.At(n), l.expression(operand(inner)), ir.Values) // an end of a linked list
	}
	at, owner := lang.At(n), l.expression(operand(n))
	if subscript := n.Child("element_binding_expression"); n.Kind() == "conditional_access_expression" && lastChild(n) == subscript {
		return l.index(at, owner, subscript)
	}
	switch name := spelling(n); name {
	case "Length", "Count":
		return l.b.Binary(at, ir.Arithmetic, owner, 0)
	case "Value", "Result", "Success": // a task, a nullable, a dictionary's entry or a match is the value that it holds
		return l.b.LoadOrSelf(at, owner, name)
	case "Item1", "Item2", "Item3", "Item4", "Item5", "Item6", "Item7":
		return l.b.Index(at, owner, l.b.Int(at, int64(name[len("Item")]-'1')))
	default:
		return l.b.Load(at, owner, name)
	}
}

func (l *lowerer) index(at ir.Span, owner ir.Ref, subscript syntax.Node) ir.Ref {
	if key := lastOperand(subscript.First()); key.Kind() == "range_expression" {
		return l.b.Call(at, l.b.Load(at, owner, "Slice"), l.expression(key))
	}
	for key := range subscript.Children {
		owner = l.b.Index(at, owner, l.expression(key))
	}
	return owner
}

func (l *lowerer) binary(n, typ syntax.Node) ir.Ref {
	at, left, right := lang.At(n), l.expression(n.Field("left")), l.valueOfType(n.Field("right"), typ)
	switch token := n.Field("operator").Kind(); token {
	case "&&":
		return l.b.And(at, left, right)
	case "||", "??":
		return l.b.Or(at, left, right)
	default:
		return l.b.Binary(at, lang.Operator(token), left, right)
	}
}

func (l *lowerer) unary(n syntax.Node) ir.Ref {
	b, at, value := l.b, lang.At(n), operand(n)
	prefix := lang.At(value).Start > at.Start
	switch {
	case n.Child("++").Exists() || n.Child("--").Exists():
		step, undo := ir.Add, ir.Subtract
		if n.Child("--").Exists() {
			step, undo = undo, step
		}
		updated := b.Update(at, l.target(value), step, b.Int(at, 1))
		if prefix {
			return updated
		}
		return b.Binary(at, undo, updated, b.Int(at, 1))
	case !prefix || n.Child("&").Exists() || n.Child("*").Exists():
		return l.expression(value)
	case n.Child("!").Exists():
		return b.Not(at, l.expression(value))
	}
	return b.Binary(at, lang.Operator(n.Text()[:1]), b.Int(at, 0), l.expression(value))
}

// target lowers a place that is written to.
func (l *lowerer) target(n syntax.Node) ir.Ref {
	switch at := lang.At(n); n.Kind() {
	case "identifier":
		name := l.b.Name(at, spelling(n))
		if l.local(spelling(n)).byReference {
			return l.b.Load(at, name, referent)
		}
		return name
	case "member_access_expression":
		return l.b.Load(at, l.expression(operand(n)), spelling(n))
	}
	return l.expression(n)
}

// store assigns value to a place, a declaration or a tuple of those.
func (l *lowerer) store(at ir.Span, place syntax.Node, value ir.Ref) ir.Ref {
	switch place.Kind() {
	case "tuple_expression":
		return l.parts(at, place, value, func(item syntax.Node, part ir.Ref) ir.Ref { return l.store(lang.At(item), lastOperand(item), part) })
	case "declaration_expression":
		return l.bind(at, place.Field("name"), place.Field("type"), value)
	case "identifier":
		if place.Text() == "_" {
			return value
		}
		value = l.b.Cast(at, value, l.typ(l.local(spelling(place)).typ))
	}
	return l.b.Assign(at, l.target(place), value)
}

func (l *lowerer) assignment(n syntax.Node) ir.Ref {
	at, left := lang.At(n), n.Field("left")
	right := n.Field("right")
	switch token, value := n.Field("operator").Kind(), l.valueOfType(right, l.local(left.Text()).typ); {
	case token == "=" || right.Kind() == "lambda_expression" || right.Kind() == "anonymous_method_expression":
		return l.store(at, left, value)
	case token == "??=":
		target := l.target(left)
		return l.b.Assign(at, target, l.b.Or(at, target, value))
	default:
		return l.b.Update(at, l.target(left), lang.Operator(strings.TrimSuffix(token, "=")), value)
	}
}
