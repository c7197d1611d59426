package java

import (
	"strings"

	"github.com/sluice/sluice/internal/analysis/ir"
	"github.com/sluice/sluice/internal/analysis/lang"
	"github.com/sluice/sluice/internal/analysis/syntax"
)

func (l *lowerer) expression(n syntax.Node) ir.Ref {
	b, at := l.b, lang.At(n)
	switch n.Kind() {
	case "":
		return 0
	case "identifier":
		return l.name(n)
	case "method_invocation":
		if rewritten := l.rewrittenCall(n); rewritten != 0 {
			return rewritten
		}
		return l.call(at, l.callee(n), n.Field("arguments"))
	case "field_access":
		return l.fieldAccess(n)
	case "this":
		return l.self(at)
	case "super":
		return l.super(at)
	case "parenthesized_expression":
		return l.expression(n.First())
	case "binary_expression":
		return l.binary(n)
	case "assignment_expression":
		return l.assignment(n)
	case "unary_expression":
		return l.unary(n)
	case "update_expression":
		return l.increment(n)
	case "ternary_expression":
		return b.If(at, l.expression(n.Field("condition")), l.expression(n.Field("consequence")), l.expression(n.Field("alternative")))
	case "cast_expression":
		return b.Cast(at, l.expression(n.Field("value")), l.typ(n.Field("type")))
	case "instanceof_expression":
		return l.instanceOf(n)
	case "array_access":
		return b.Index(at, l.expression(n.Field("array")), l.expression(n.Field("index")))
	case "object_creation_expression":
		return l.creation(n)
	case "array_creation_expression":
		return l.arrayCreation(n)
	case "array_initializer", "element_value_array_initializer":
		return b.Array(at, 0, l.stack.Pop(l.pushExpressions(n))...)
	case "lambda_expression":
		return l.lambda(n)
	case "method_reference":
		return l.methodReference(n)
	case "class_literal":
		return l.typ(n.First())
	case "switch_expression":
		return l.switchExpression(n)
	case "template_expression":
		return l.template(n)
	case "annotation", "marker_annotation":
		return l.annotation(n)
	case "type_identifier", "scoped_type_identifier", "scoped_identifier", "generic_type", "array_type":
		return l.rawType(n)
	}
	if literal := l.literal(n); literal != 0 {
		return literal
	}
	return l.damaged(n)
}

// damaged lowers what it can of an ERROR node, or of a piece of syntax that is left inside one.
func (l *lowerer) damaged(n syntax.Node) ir.Ref {
	return l.b.Unknown(lang.At(n), n.Kind(), l.stack.Pop(l.pushStatements(n))...)
}

// pushExpressions keeps each child's position, even where it lowers to nothing.
func (l *lowerer) pushExpressions(n syntax.Node) (mark int) {
	mark = len(l.stack)
	for child := range n.Children {
		value := l.expression(child)
		l.stack.Push(value)
	}
	return mark
}

func (l *lowerer) call(at ir.Span, callee ir.Ref, arguments syntax.Node) ir.Ref {
	return l.b.Call(at, callee, l.stack.Pop(l.pushExpressions(arguments))...)
}

func (l *lowerer) callee(n syntax.Node) ir.Ref {
	object, name := n.Field("object"), n.Field("name")
	switch {
	case !object.Exists():
		return l.bareMethod(name)
	case object.Next().Kind() == "super": // Interface.super.method()
		return l.b.Load(between(object, name), l.super(lang.At(object)), name.Text())
	}
	return l.b.Load(between(object, name), l.expression(object), name.Text())
}

// bareMethod names a method that is called with no receiver. A variable of the same name does not hide it.
func (l *lowerer) bareMethod(n syntax.Node) ir.Ref {
	at, name := lang.At(n), n.Text()
	if l.inPage && name == printCall {
		return l.printer(at)
	}
	if l.anonymous.methods[name] {
		return l.b.Load(at, l.self(at), name)
	}
	if _, hidden := l.local(name); !hidden {
		return l.name(n)
	}
	for _, path := range l.staticImports[:min(len(l.staticImports), maxLocals)] {
		if path.Field("name").Text() == name {
			return l.imported(path)
		}
	}
	if l.instance {
		return l.b.Load(at, l.b.Name(at, this), name)
	}
	return l.b.Load(at, l.b.Name(at, l.class), name)
}

func (l *lowerer) self(at ir.Span) ir.Ref {
	if l.anonymous.base.Exists() {
		return l.b.Name(at, anonymousThis)
	}
	return l.b.Name(at, this)
}

func (l *lowerer) super(at ir.Span) ir.Ref {
	if l.anonymous.base.Exists() {
		return l.b.Cast(at, 0, l.rawType(l.anonymous.base))
	}
	return l.b.Super(at, l.b.Name(at, this))
}

func (l *lowerer) fieldAccess(n syntax.Node) ir.Ref {
	b, at, object, field := l.b, lang.At(n), n.Field("object"), n.Field("field")
	switch name := field.Text(); {
	case name == this && object.Text() == l.class:
		return b.Name(at, this)
	case name == this:
		return b.Cast(at, b.Load(at, b.Name(at, this), outerInstance), l.expression(object))
	case object.Kind() == this && l.anonymous.base.Exists():
		return b.Name(at, name)
	case object.Kind() == "super": // fields are not overridden
		return b.Load(at, l.self(lang.At(object)), name)
	}
	return b.Load(at, l.expression(object), field.Text())
}

func (l *lowerer) binary(n syntax.Node) ir.Ref {
	at, left, right := lang.At(n), l.expression(n.Field("left")), l.expression(n.Field("right"))
	switch token := n.Field("operator").Kind(); token {
	case "&&":
		return l.b.And(at, left, right)
	case "||":
		return l.b.Or(at, left, right)
	default:
		return l.b.Binary(at, lang.Operator(token), left, right)
	}
}

func (l *lowerer) unary(n syntax.Node) ir.Ref {
	at, operand := lang.At(n), l.expression(n.Field("operand"))
	token := n.Field("operator").Kind()
	if token == "!" {
		return l.b.Not(at, operand)
	}
	return l.b.Binary(at, lang.Operator(token), l.b.Int(at, 0), operand)
}

func (l *lowerer) increment(n syntax.Node) ir.Ref {
	b, at, step, undo := l.b, lang.At(n), ir.Add, ir.Subtract
	if n.Child("--").Exists() {
		step, undo = undo, step
	}
	updated := b.Update(at, l.expression(n.First()), step, b.Int(at, 1))
	if lang.At(n.First()).Start > at.Start {
		return updated
	}
	return b.Binary(at, undo, updated, b.Int(at, 1))
}

func (l *lowerer) assignment(n syntax.Node) ir.Ref {
	at, left, right := lang.At(n), n.Field("left"), n.Field("right")
	target, value := l.expression(left), l.expression(right)
	if token := n.Field("operator").Kind(); token != "=" {
		return l.b.Update(at, target, lang.Operator(strings.TrimSuffix(token, "=")), value)
	}
	if declared, ok := l.local(left.Text()); ok {
		value = l.b.Cast(lang.At(right), value, l.declaredType(declared))
	}
	return l.b.Assign(at, target, value)
}

func (l *lowerer) creation(n syntax.Node) ir.Ref {
	b, at, class, arguments, body := l.b, lang.At(n), n.Field("type"), n.Field("arguments"), n.Child("class_body")
	qualifier := n.First()
	if qualifier.FieldName() != "" {
		return l.instantiate(at, class, arguments, body)
	}
	if body.Exists() {
		return b.Seq(at, l.expression(qualifier), l.instantiate(at, class, arguments, body))
	}
	// outer.new Inner()
	outer, inner := b.Temp(at), b.Temp(at)
	return b.Seq(at,
		b.Assign(at, outer, l.expression(qualifier)),
		b.Assign(at, inner, b.New(at, b.Load(at, outer, class.Text()), l.stack.Pop(l.pushExpressions(arguments))...)),
		b.Assign(at, b.Load(at, inner, outerInstance), outer),
		inner)
}

// outerInstance is the field in which the solver keeps the instance that an inner one belongs to.
const outerInstance = "<outer>"

func (l *lowerer) construct(at ir.Span, class, arguments syntax.Node) ir.Ref {
	return l.b.New(at, l.rawType(class), l.stack.Pop(l.pushExpressions(arguments))...)
}

func (l *lowerer) arrayCreation(n syntax.Node) ir.Ref {
	at, mark, typ := lang.At(n), len(l.stack), l.typ(n.Field("type"))
	for child := range n.Children {
		switch child.Kind() {
		case "dimensions_expr":
			l.stack.Step(l.expression(lastChild(child)))
			typ = l.b.Generic(lang.At(child), 0, typ)
		case "dimensions":
			typ = l.arrayOf(typ, child)
		}
	}
	l.stack.Step(l.b.Array(at, typ, l.stack.Pop(l.pushExpressions(n.Field("value")))...))
	return l.sequence(at, mark)
}

func (l *lowerer) methodReference(n syntax.Node) ir.Ref {
	b, at, mark, owner := l.b, lang.At(n), len(l.stack), n.First()
	constructs := n.Child("new").Exists()
	if !constructs && !namesVariable(owner) {
		return b.Load(at, l.expression(owner), lastChild(n).Text())
	}
	outer := l.beginFunc(ir.Def{Span: at, NameSpan: at})
	b.Param(ir.Def{Name: otherArguments, Flags: ir.Rest, Span: at})
	l.captureThis(at)
	arguments := b.Spread(at, b.Name(at, otherArguments), false)
	if constructs {
		l.stack.Step(b.Return(at, b.New(at, l.rawType(owner), arguments)))
	} else {
		l.stack.Step(b.Return(at, b.Call(at, b.Load(at, l.name(owner), lastChild(n).Text()), arguments)))
	}
	return l.endFunc(outer, l.sequence(at, mark))
}

// namesVariable tells items and ALLOWED from a type such as Item, by convention.
func namesVariable(n syntax.Node) bool {
	name := n.Text()
	return n.Kind() == "identifier" && name != "" && (name[0] >= 'a' || len(name) > len("UUID") && name == strings.ToUpper(name))
}
