package javascript

import (
	"strings"

	"github.com/sluice/sluice/internal/analysis/ir"
	"github.com/sluice/sluice/internal/analysis/lang"
	"github.com/sluice/sluice/internal/analysis/syntax"
)

func (l *lowerer) expr(n syntax.Node) ir.Ref {
	b, at := l.b, lang.At(n)
	switch n.Kind() {
	case "":
		return 0
	case "identifier", "shorthand_property_identifier", "shorthand_property_identifier_pattern":
		if n.Text() == "arguments" {
			l.frame.arguments = true
		}
		return l.name(n)
	case "member_expression", "nested_identifier":
		return l.member(n)
	case "call_expression":
		return l.call(n)
	case "string":
		return b.String(at, stringValue(n))
	case "template_string":
		return l.template(n)
	case "number":
		return l.number(n)
	case "true", "false":
		return b.Bool(at, n.Kind() == "true")
	case "null", "undefined":
		return b.Null(at)
	case "regex":
		pattern := n.Field("pattern")
		return b.Call(at, b.Name(at, "RegExp"), b.String(lang.At(pattern), pattern.Text()), b.String(at, n.Field("flags").Text()))
	case "object":
		return l.object(n)
	case "array":
		return b.Array(at, 0, l.list(n)...)
	case "this":
		return l.this(at)
	case "super":
		return b.Super(at, l.this(at))
	case "subscript_expression":
		if index := n.Field("index"); index.Kind() == "string" {
			return l.load(at, l.expr(n.Field("object")), stringValue(index))
		}
		return b.Index(at, l.expr(n.Field("object")), l.expr(n.Field("index")))
	case "new_expression":
		return b.New(at, l.expr(n.Field("constructor")), l.list(n.Field("arguments"))...)
	case "spread_element":
		return b.Spread(at, l.expr(n.First()), false)
	case "parenthesized_expression", "await_expression", "non_null_expression", "satisfies_expression", "instantiation_expression",
		"jsx_expression", "decorator":
		return l.expr(n.First())
	case "as_expression":
		return b.Cast(at, l.expr(n.First()), l.typ(n.First().Next()))
	case "type_assertion":
		return b.Cast(at, l.expr(n.First().Next()), l.typ(n.First().First()))
	case "arrow_function", "function_expression", "generator_function", "class":
		return l.named(n, syntax.Node{})
	case "assignment_expression":
		return l.assignment(n)
	case "augmented_assignment_expression":
		target := l.expr(n.Field("left"))
		return b.Assign(at, target, l.operate(at, strings.TrimSuffix(n.Field("operator").Kind(), "="), target, l.expr(n.Field("right"))))
	case "update_expression":
		return l.update(n, true)
	case "binary_expression":
		return l.binary(n)
	case "unary_expression":
		return l.unary(n)
	case "ternary_expression":
		return b.If(at, l.expr(n.Field("condition")), l.expr(n.Field("consequence")), l.expr(n.Field("alternative")))
	case "sequence_expression":
		return b.Seq(at, l.list(n)...)
	case "yield_expression":
		return l.yield(n)
	case "jsx_element", "jsx_self_closing_element":
		return l.element(n)
	case "internal_module":
		return l.namespace(n)
	case "import":
		return b.Name(at, "require")
	case "meta_property":
		return 0
	case "private_property_identifier":
		return b.String(at, n.Text())
	}
	return l.unknown(n)
}

// list lowers the children of n. The result is valid until the next push.
func (l *lowerer) list(n syntax.Node) []ir.Ref {
	mark := len(l.stack)
	for child := range n.Children {
		l.stack.Push(l.expr(child))
	}
	return l.stack.Pop(mark)
}

// unwrap skips the syntax around an expression that does not change its value.
func unwrap(n syntax.Node) syntax.Node {
	for n.Kind() == "parenthesized_expression" || n.Kind() == "await_expression" {
		n = n.First()
	}
	return n
}

func (l *lowerer) this(at ir.Span) ir.Ref {
	if l.frame.class != "" {
		return l.b.Name(at, l.frame.class)
	}
	l.frame.this = true
	return l.b.Name(at, "this")
}

func (l *lowerer) member(n syntax.Node) ir.Ref {
	object, property := n.Field("object"), n.Field("property").Text()
	if property == "exports" && object.Text() == "module" {
		return l.b.Name(lang.At(n), exportsName)
	}
	if property == "shape" && n.FieldName() != "function" && n.FieldName() != "left" && object.Kind() == "identifier" {
		return l.b.LoadOrSelf(lang.At(n), l.expr(object), property) // a Zod schema stands for its own fields
	}
	return l.load(lang.At(n), l.expr(object), property)
}

// load reads a field. A module with no default export is its own.
func (l *lowerer) load(at ir.Span, object ir.Ref, field string) ir.Ref {
	if field == "default" && object == l.lastImport {
		return l.b.LoadOrSelf(at, object, field)
	}
	return l.b.Load(at, object, field)
}

func (l *lowerer) call(n syntax.Node) ir.Ref {
	if module, ok := requiredModule(n); ok {
		return l.importOf(lang.At(n), module)
	}
	callee, arguments := l.wordValidator(n), n.Field("arguments")
	if callee == 0 {
		callee = l.expr(n.Field("function"))
	}
	if arguments.Kind() == "template_string" {
		return l.taggedTemplate(n, callee, arguments)
	}
	l.noteChecks(arguments)
	return l.b.Call(lang.At(n), callee, l.list(arguments)...)
}

// yield gives its operand, as it does under the runners that treat it as await.
func (l *lowerer) yield(n syntax.Node) ir.Ref {
	mark, at := len(l.stack), lang.At(n)
	value := l.keep(at, l.expr(n.First()))
	if n.Child("*").Exists() {
		l.stack.Push(l.b.Yield(at, l.b.Element(at, value, ir.Values)))
	} else {
		l.stack.Push(l.b.Yield(at, value))
	}
	l.stack.Push(value)
	return l.seq(n, mark)
}
