package php

import (
	"strings"

	"github.com/sluice/sluice/internal/analysis/ir"
	"github.com/sluice/sluice/internal/analysis/lang"
	"github.com/sluice/sluice/internal/analysis/syntax"
)

func (l *lowerer) expression(n syntax.Node) ir.Ref {
	b, at := l.b, lang.At(n)
	switch n.Kind() {
	case "", "text_interpolation", "variadic_placeholder":
		return 0
	case "variable_name":
		return l.variable(at, n.Text())
	case "name", "qualified_name", "relative_name":
		return l.constant(n)
	case "string", "encapsed_string", "heredoc", "nowdoc":
		return l.joined(n)
	case "integer":
		return l.integer(n)
	case "float":
		return b.Number(at)
	case "boolean":
		return b.Bool(at, strings.EqualFold(n.Text(), "true"))
	case "null":
		return b.Null(at)
	case "array_creation_expression":
		return l.array(n)
	case "parenthesized_expression", "error_suppression_expression", "clone_expression", "by_ref":
		return l.expression(n.First())
	case "subscript_expression":
		return l.subscript(n)
	case "member_access_expression", "nullsafe_member_access_expression":
		return l.member(at, l.expression(n.Field("object")), n.Field("name"), "$")
	case "scoped_property_access_expression":
		return b.Load(at, l.classNamed(n.Field("scope")), n.Field("name").Text())
	case "class_constant_access_expression":
		if name := n.First().Next(); !strings.EqualFold(name.Text(), "class") {
			return l.member(at, l.classNamed(n.First()), name, "")
		}
		return l.classNamed(n.First())
	case "function_call_expression":
		return l.functionCall(n)
	case "member_call_expression", "nullsafe_member_call_expression":
		if validation := l.validation(n); validation != 0 {
			return validation
		}
		return l.call(n, l.method(n, l.expression(n.Field("object"))))
	case "scoped_call_expression":
		return l.scopedCall(n)
	case "object_creation_expression":
		return l.creation(n)
	case "assignment_expression", "reference_assignment_expression":
		return l.assign(at, n.Field("left"), l.expression(n.Field("right")))
	case "augmented_assignment_expression":
		return l.augmentedAssignment(n)
	case "binary_expression":
		if isJoined(n) {
			return l.joined(n)
		}
		return l.operation(at, n.Field("operator").Kind(), n.Field("left"), n.Field("right"))
	}
	return l.rarerExpression(n)
}

func (l *lowerer) rarerExpression(n syntax.Node) ir.Ref {
	b, at := l.b, lang.At(n)
	switch n.Kind() {
	case "unary_op_expression":
		if strings.HasPrefix(n.Text(), "!") {
			return b.Not(at, l.expression(n.First()))
		} else if strings.HasPrefix(n.Text(), "-") {
			return b.Binary(at, ir.Subtract, b.Int(at, 0), l.expression(n.First()))
		}
		return b.Binary(at, ir.Arithmetic, 0, l.expression(n.First()))
	case "update_expression":
		if n.Child("++").Exists() {
			return b.Update(at, l.expression(n.First()), ir.Add, b.Int(at, 1))
		}
		return b.Update(at, l.expression(n.First()), ir.Subtract, b.Int(at, 1))
	case "conditional_expression":
		if !n.Field("body").Exists() {
			return b.Or(at, l.expression(n.Field("condition")), l.expression(n.Field("alternative")))
		}
		return b.If(at, l.expression(n.Field("condition")), l.expression(n.Field("body")), l.expression(n.Field("alternative")))
	case "cast_expression":
		return l.converted(at, n.Field("type").Text(), l.expression(n.Field("value")))
	case "anonymous_function", "arrow_function":
		return l.closure(n)
	case "match_expression":
		return l.match(n)
	case "variadic_unpacking":
		return b.Spread(at, l.expression(n.First()), false)
	case "include_expression", "include_once_expression", "require_expression", "require_once_expression":
		return l.include(n)
	case "print_intrinsic":
		return l.echo(at, "print", n.First())
	case "shell_command_expression":
		return l.builtIn(at, "shell_exec", l.joined(n))
	case "throw_expression":
		return b.Throw(at, l.expression(n.First()))
	case "yield_expression":
		if value := n.First(); value.Kind() != "array_element_initializer" {
			return b.Yield(at, b.Element(at, l.expression(value), ir.Values))
		}
		return b.Yield(at, l.expression(n.First()))
	case "dynamic_variable_name":
		return b.Seq(at, l.expression(n.First()), b.Number(at))
	case "sequence_expression", "array_element_initializer":
		mark := len(l.stack)
		for part := range n.Children {
			l.stack.Step(l.expression(part))
		}
		return l.sequence(at, mark)
	}
	mark := len(l.stack)
	for child := range n.Children {
		l.stack.Step(l.statement(child))
	}
	return b.Unknown(at, n.Kind(), l.stack.Pop(mark)...)
}

// member reads a member whose name is written out, with sigil in front, or computed.
func (l *lowerer) member(at ir.Span, object ir.Ref, name syntax.Node, sigil string) ir.Ref {
	if name.Kind() == "name" {
		return l.b.Load(at, object, sigil+name.Text())
	}
	return l.b.Index(at, object, l.expression(name))
}

// converted is value after a cast to a type.
func (l *lowerer) converted(at ir.Span, typ string, value ir.Ref) ir.Ref {
	switch strings.ToLower(typ) {
	case "int", "integer", "float", "double", "real":
		return l.builtIn(at, "intval", value)
	case "bool", "boolean":
		return l.b.Not(at, l.b.Not(at, value))
	case "string", "binary":
		return l.b.Concat(at, value)
	}
	return value
}

func (l *lowerer) operation(at ir.Span, operator string, left, right syntax.Node) ir.Ref {
	b := l.b
	switch operator {
	case "==", "===":
		return l.equality(at, left, right, operator == "==")
	case "!=", "<>", "!==":
		return b.Not(at, l.equality(at, left, right, operator != "!=="))
	case "instanceof":
		if isName(right) {
			return b.TypeTest(at, l.expression(left), l.classNamed(right))
		}
	}
	x, y := l.expression(left), l.expression(right)
	op := lang.Operator(operator)
	switch operator {
	case "&&", "and":
		return b.And(at, x, y)
	case "||", "or", "??":
		return b.Or(at, x, y)
	case "+":
		if left.Kind() == "array_creation_expression" || right.Kind() == "array_creation_expression" {
			return l.builtIn(at, "array_merge", x, y)
		}
		op, y = ir.Subtract, b.Binary(at, ir.Subtract, b.Int(at, 0), y) // Add would join strings
	case "|":
		if isName(right) && (isName(left) || left.Kind() == "binary_expression") {
			return b.Concat(at, x, y) // specs read a set of flags as the text of their names
		}
	case "/":
		op = ir.Arithmetic // its result may be a fraction
	}
	return b.Binary(at, op, x, y)
}

func (l *lowerer) equality(at ir.Span, left, right syntax.Node, loose bool) ir.Ref {
	if kind := left.Kind(); kind == "null" || kind == "integer" {
		left, right = right, left
	}
	switch {
	case loose && right.Kind() == "null":
		return l.b.Not(at, l.expression(left))
	case right.Text() == "1" && hasPrefixFold(strings.TrimPrefix(left.Text(), `\`), "preg_match("):
		return l.b.Not(at, l.b.Not(at, l.expression(left)))
	}
	return l.b.Binary(at, ir.Equal, l.expression(left), l.expression(right))
}

func (l *lowerer) match(n syntax.Node) ir.Ref {
	mark, subject := len(l.stack), l.subject(n)
	for arm := range n.Field("body").Children {
		values := len(l.stack)
		for value := range arm.Field("conditional_expressions").Children {
			l.stack.Step(l.expression(value))
		}
		result := l.expression(arm.Field("return_expression"))
		l.stack.Step(l.b.Case(lang.At(arm), l.stack.Pop(values), result, false))
	}
	if at := lang.At(n); !n.Field("body").Child("match_default_expression").Exists() {
		l.stack.Step(l.b.Case(at, nil, l.b.Throw(at, 0), false))
	}
	return l.b.Switch(lang.At(n), subject, l.stack.Pop(mark)...)
}

// subject lowers what a switch or match compares with. For true it gives none, which makes the cases conditions.
func (l *lowerer) subject(n syntax.Node) ir.Ref {
	if value := n.Field("condition").First(); !strings.EqualFold(value.Text(), "true") {
		return l.expression(value)
	}
	return 0
}
