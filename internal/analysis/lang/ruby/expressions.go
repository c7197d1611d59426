package ruby

import (
	"strconv"

	"github.com/sluice/sluice/internal/analysis/ir"
	"github.com/sluice/sluice/internal/analysis/lang"
)

// expression lowers any node, since every statement has a value.
func (l *lowerer) expression(n node) ir.Ref {
	span := at(n)
	switch n.Kind() {
	case "":
		return l.b.Null(span)
	case "identifier":
		return l.identifier(span, n.Text())
	case "call":
		return l.call(n)
	case "constant":
		l.mention(n)
		return l.b.Name(span, n.Text())
	case "scope_resolution":
		return l.scoped(n)
	case "self":
		if l.hasSelf {
			return l.b.Name(span, selfName)
		}
		return l.ownClass(span)
	case "instance_variable":
		return l.b.Load(span, l.self(span), n.Text())
	case "class_variable":
		return l.b.Load(span, l.ownClass(span), n.Text())
	case "global_variable":
		return l.global(n)
	case "element_reference":
		return l.element(n)
	case "assignment":
		return l.assignment(n)
	case "operator_assignment":
		return l.update(n)
	case "binary":
		return l.binary(n)
	case "unary":
		return l.unary(n)
	case "pair":
		return l.pair(n)
	case "splat_argument", "forward_argument":
		return l.spread(n, restName)
	case "hash_splat_argument":
		return l.spread(n, keywordRestName)
	case "block_argument":
		return l.b.Keyword(span, blockName, l.passedBlock(n))
	case "lambda":
		return l.block(n, "")
	case "super":
		return l.superCall(n)
	case "yield":
		mark := len(l.stack)
		l.arguments(first(first(n)))
		return l.b.Call(span, l.ownBlock(span), l.stack.Pop(mark)...)
	case "method", "singleton_method":
		return l.definedMethod(n, 0)
	case "class", "module":
		_, class := l.definedClass(n)
		return class
	}
	if literal := l.literal(n); literal != 0 {
		return literal
	}
	return l.statement(n)
}

func (l *lowerer) scoped(n node) ir.Ref {
	name := n.Field("name")
	l.mention(name)
	if scope := n.Field("scope"); scope.Exists() {
		return l.b.Load(at(n), l.expression(scope), name.Text())
	}
	return l.b.LoadOrOuter(at(n), 0, name.Text())
}

func (l *lowerer) global(n node) ir.Ref {
	name := n.Text()
	if len(name) == 2 && ('1' <= name[1] && name[1] <= '9' || name[1] == '&') {
		name = lastMatch // a group holds no more than the whole match
	}
	return l.b.Name(at(n), name)
}

// element lowers a[i], and the slices a[i, n] and a[i..j].
func (l *lowerer) element(n node) ir.Ref {
	object := n.Field("object")
	span, key, owner := at(n), next(object), l.expression(object)
	if kind := key.Kind(); key.Exists() && !next(key).Exists() && kind != "range" && kind != "regex" && kind != "pair" && kind != "splat_argument" && !isQuery(object, key) {
		return l.b.Index(span, owner, l.expression(key))
	}
	mark := len(l.stack)
	l.arguments(key)
	return l.send(span, owner, "[]", l.stack.Pop(mark)...)
}

func (l *lowerer) binary(n node) ir.Ref {
	span, left, right := at(n), n.Field("left"), n.Field("right")
	operator := n.Field("operator").Kind()
	if operator == "<<" {
		// Each link of a << b << c adds to a.
		mark := len(l.stack)
		owner := l.appended(n)
		return l.send(span, owner, operator, l.stack.Pop(mark)...)
	}
	first := l.expression(left)
	if operator == "%" && right.Kind() == "array" {
		mark := len(l.stack)
		l.arguments(right.First())
		return l.send(span, first, operator, l.stack.Pop(mark)...)
	}
	return l.operate(span, operator, first, l.expression(right))
}

// appended pushes the items of a chain of <<, and returns what they are added to.
func (l *lowerer) appended(n node) ir.Ref {
	if n.Kind() != "binary" || n.Field("operator").Kind() != "<<" {
		return l.expression(n)
	}
	owner := l.appended(n.Field("left"))
	l.stack.Push(l.expression(n.Field("right")))
	return owner
}

func (l *lowerer) operate(span ir.Span, operator string, left, right ir.Ref) ir.Ref {
	op := lang.Operator(operator)
	switch operator {
	case "&&", "and":
		return l.b.And(span, left, right)
	case "||", "or":
		return l.b.Or(span, left, right)
	case "=~":
		return l.matched(span, l.send(span, left, "match", right))
	case "!~":
		return l.b.Not(span, l.send(span, left, "match", right))
	case "===", "&", "<<", "-":
		return l.send(span, left, operator, right)
	case "|":
		op = ir.Union
	}
	return l.b.Binary(span, op, left, right)
}

func (l *lowerer) unary(n node) ir.Ref {
	span, operand := at(n), n.Field("operand")
	switch n.Field("operator").Kind() {
	case "!", "not":
		return l.b.Not(span, l.expression(operand))
	case "defined?":
		return l.b.Number(span) // its operand does not run
	case "+", "-":
		if value, err := strconv.ParseInt(n.Text(), 0, 32); err == nil {
			return l.b.Int(span, value)
		}
		if operand.Kind() == "string" {
			return l.expression(operand)
		}
	}
	return l.b.Binary(span, ir.Subtract, l.b.Int(span, 0), l.expression(operand))
}

// isQuery reports whether brackets run something, as in Dir[pattern] and Sequel's DB["select ..."].
func isQuery(object, key node) bool {
	return object.Text() == "Dir" || object.Text() == "DB" && key.Kind() == "string"
}
