package csharp

import (
	"cmp"

	"github.com/sluice/sluice/internal/analysis/ir"
	"github.com/sluice/sluice/internal/analysis/lang"
	"github.com/sluice/sluice/internal/analysis/syntax"
)

// creation lowers the expressions that make an object or a collection, where typ is the type expected.
func (l *lowerer) creation(n, typ syntax.Node) ir.Ref {
	b, at, mark := l.b, lang.At(n), len(l.stack)
	switch n.Kind() {
	case "object_creation_expression":
		return l.construct(n, n.Field("type"))
	case "implicit_object_creation_expression":
		return l.construct(n, typ)
	case "anonymous_object_creation_expression":
		return l.anonymous(n)
	case "array_creation_expression", "stackalloc_expression":
		typ = n.Field("type")
		l.pushValues(typ.Field("rank"), syntax.Node{})
		l.stack.Step(l.array(at, n.Child("initializer_expression"), typ))
		return l.sequence(at, mark)
	case "implicit_array_creation_expression", "implicit_stackalloc_expression":
		return l.array(at, n.Child("initializer_expression"), syntax.Node{})
	case "initializer_expression", "element_binding_expression":
		return l.array(at, n, typ)
	case "with_expression":
		l.stack.Step(b.Spread(at, l.expression(operand(n)), true))
		for change := range n.Children {
			if change.Kind() == "with_initializer" {
				l.stack.Step(b.Keyword(lang.At(change), spelling(change.First()), l.expression(after(change, "="))))
			}
		}
		return b.Object(at, 0, l.stack.Pop(mark)...)
	}
	return l.damaged(n)
}

func (l *lowerer) array(at ir.Span, items, typ syntax.Node) ir.Ref {
	if text := l.characters(items); text != "" {
		return l.b.String(at, text)
	}
	mark, element := len(l.stack), elementType(typ)
	for item := range items.Tokens {
		if spread := lastOperand(item); item.Kind() == "argument" && spread.Kind() == "range_expression" {
			l.stack.Step(l.b.Spread(lang.At(item), l.expression(operand(spread)), false))
		} else if isOperand(item) {
			l.stack.Step(l.valueOfType(item, element))
		}
	}
	return l.b.Array(at, l.typ(typ), l.stack.Pop(mark)...)
}

func (l *lowerer) construct(n, typ syntax.Node) ir.Ref {
	b, at, mark := l.b, lang.At(n), len(l.stack)
	if typ.Kind() == "nullable_type" || n.Kind() != "object_creation_expression" {
		typ = unwrapped(typ)
	}
	object := l.withArguments(at, n.Child("argument_list"), func(values []ir.Ref) ir.Ref { return b.New(at, l.rawType(typ), values...) })
	if elementType(typ).Exists() {
		object = b.Cast(at, object, l.typ(typ))
	}
	initializer := n.Child("initializer_expression")
	if !initializer.Exists() {
		return object
	}
	object = l.keep(at, object)
	l.pushInitializers(object, initializer, elementType(typ))
	l.stack.Step(object)
	return l.sequence(at, mark)
}

// pushInitializers sets the members of object, a Temp, or adds elements of the type element to it.
func (l *lowerer) pushInitializers(object ir.Ref, initializer, element syntax.Node) {
	b := l.b
	for item := range initializer.Children {
		at, left, right := lang.At(item), item.Field("left"), item.Field("right")
		switch mark := len(l.stack); {
		case item.Kind() == "initializer_expression":
			l.pushValues(item, element)
			l.stack.Step(b.Call(at, b.Load(at, object, "Add"), l.stack.Pop(mark)...))
		case item.Kind() != "assignment_expression":
			l.stack.Step(b.Call(at, b.Load(at, object, "Add"), l.valueOfType(item, element)))
		case left.Kind() == "element_binding_expression":
			l.stack.Step(b.Assign(at, l.index(at, object, left), l.valueOfType(right, element)))
		case right.Kind() == "initializer_expression":
			member := l.keep(at, b.Load(at, object, spelling(left)))
			l.pushInitializers(member, right, syntax.Node{})
			l.stack.Step(b.Assign(at, b.Load(at, object, spelling(left)), member))
		default:
			l.stack.Step(b.Assign(at, b.Load(lang.At(left), object, spelling(left)), l.expression(right)))
		}
	}
}

// tuple makes an object that holds each value under its position and its name, which the expected type may give.
func (l *lowerer) tuple(n, typ syntax.Node) ir.Ref {
	b, at, mark, declared := l.b, lang.At(n), len(l.stack), typ.Child("tuple_element")
	var members []ir.Ref
	position := int64(0)
	for item := range n.Children {
		value := l.keep(lang.At(item), l.valueOfType(item, declared.Field("type")))
		members = append(members, b.Entry(at, b.Int(at, position), value))
		name := cmp.Or(declared.Field("name"), item.Field("name"), lastOperand(item))
		if name.Kind() == "identifier" || name.Kind() == "member_access_expression" {
			members = append(members, b.Keyword(at, spelling(name), value))
		}
		declared, position = declared.Next(), position+1
	}
	l.stack.Step(b.Object(at, 0, members...))
	return l.sequence(at, mark)
}

// anonymous lowers new { A = a, b.B }, whose names, signs and values the grammar leaves side by side.
func (l *lowerer) anonymous(n syntax.Node) ir.Ref {
	mark := len(l.stack)
	var pending, name syntax.Node
	flush := func() {
		if !name.Exists() {
			name = pending
		}
		if pending.Kind() == "assignment_expression" && name == pending {
			name, pending = pending.Field("left"), pending.Field("right")
		}
		if pending.Exists() {
			l.stack.Step(l.b.Keyword(lang.At(pending), spelling(name), l.expression(pending)))
			name = syntax.Node{}
		}
	}
	for child := range n.Tokens {
		if child.Kind() == "=" {
			name, pending = pending, syntax.Node{}
		} else if isOperand(child) {
			flush()
			pending = child
		}
	}
	flush()
	return l.b.Object(lang.At(n), 0, l.stack.Pop(mark)...)
}
