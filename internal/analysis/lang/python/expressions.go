package python

import (
	"slices"

	"github.com/sluice/sluice/internal/analysis/ir"
	"github.com/sluice/sluice/internal/analysis/lang"
)

// sliceMethod is the member that x[a:b] calls. The core spec gives it its meaning.
const sliceMethod = "__getslice__"

func (l *lowerer) expression(n node) ir.Ref {
	b, span := l.b, at(n)
	switch n.Kind() {
	case "":
		return 0
	case "identifier":
		return l.name(span, n.Text())
	case "attribute":
		return b.Load(span, l.expression(first(n)), n.Field("attribute").Text())
	case "call":
		return l.call(n)
	case "string", "concatenated_string":
		return l.stringLiteral(n)
	case "integer":
		return l.integer(span, n.Text(), 1)
	case "float", "complex_pattern":
		return b.Number(span)
	case "true", "false":
		return b.Bool(span, n.Kind() == "true")
	case "none":
		return b.Null(span)
	case "ellipsis":
		return 0
	case "assignment":
		return l.assignment(n)
	case "augmented_assignment":
		return l.augmentedAssignment(n)
	case "named_expression":
		return l.assign(span, first(n), l.expression(n.Field("value")))
	case "as_pattern":
		return l.assign(span, n.Field("alias"), l.expression(first(n)))
	case "subscript":
		return l.subscript(n)
	case "binary_operator":
		return l.binary(n)
	case "unary_operator":
		return l.unary(n)
	case "boolean_operator":
		left, right := l.expression(first(n)), l.expression(n.Field("right"))
		if n.Field("operator").Kind() == "and" {
			return b.And(span, left, right)
		}
		return b.Or(span, left, right)
	case "not_operator":
		return b.Not(span, l.expression(first(n)))
	case "comparison_operator":
		return l.comparison(n)
	case "conditional_expression":
		condition := next(first(n))
		return b.If(span, l.expression(condition), l.expression(first(n)), l.expression(next(condition)))
	case "parenthesized_expression", "await", "type", "list_splat", "parenthesized_list_splat", "list_splat_pattern",
		"dictionary_splat", "chevron", "if_clause":
		return l.expression(first(n))
	case "list", "set":
		return b.Array(span, 0, l.stack.Pop(l.pushElements(n))...)
	case "tuple", "expression_list", "pattern_list", "slice":
		return l.tuple(n)
	case "dictionary":
		return b.Object(span, 0, l.stack.Pop(l.pushElements(n))...)
	case "list_comprehension", "set_comprehension", "generator_expression", "dictionary_comprehension":
		return l.comprehension(n)
	case "lambda":
		return l.lambda(n)
	case "yield":
		return l.yield(n)
	case "generic_type", "union_type", "member_type", "constrained_type", "splat_type":
		return l.typeOf(n)
	}
	return l.unknown(n)
}

// name reads a variable. Directly inside a class's body, that may be an earlier member.
func (l *lowerer) name(span ir.Span, name string) ir.Ref {
	if l.class != nil && slices.Contains(l.class.members, name) {
		return l.b.Load(span, l.classRef(span, l.class), name)
	}
	return l.b.Name(span, name)
}

// pushElements pushes the arguments, elements or entries under n, and returns their mark.
func (l *lowerer) pushElements(n node) int {
	mark := len(l.stack)
	for child := first(n); child.Exists(); child = next(child) {
		l.stack.Push(l.element(child))
	}
	return mark
}

func (l *lowerer) element(n node) ir.Ref {
	switch n.Kind() {
	case "keyword_argument":
		return l.b.Keyword(at(n), first(n).Text(), l.expression(n.Field("value")))
	case "list_splat", "parenthesized_list_splat", "dictionary_splat":
		return l.b.Spread(at(n), l.expression(first(n)), n.Kind() == "dictionary_splat")
	case "pair":
		if key, ok := plainString(first(n)); ok && key != "" {
			return l.b.Keyword(at(n), key, l.expression(n.Field("value")))
		}
		return l.b.Entry(at(n), l.expression(first(n)), l.expression(n.Field("value")))
	}
	return l.expression(n)
}

func (l *lowerer) tuple(n node) ir.Ref {
	elements := l.stack.Pop(l.pushElements(n))
	if n.Child("list_splat").Exists() {
		return l.b.Array(at(n), 0, elements...)
	}
	return l.b.Tuple(at(n), elements...)
}

func (l *lowerer) call(n node) ir.Ref {
	function, arguments := first(n), n.Field("arguments")
	if test := l.affixTest(n); test != 0 {
		return test
	}
	if queued := l.queuedCall(n); queued != 0 {
		return queued
	}
	var callee ir.Ref
	switch {
	case l.isSuper(n):
		return l.b.Super(at(n), l.b.Name(at(n), l.receiver))
	case function.Kind() == "attribute" && l.isSuper(first(function)) && lastName(function) == "__init__":
		callee = l.call(first(function))
	default:
		callee = l.expression(function)
	}
	if arguments.Kind() != "generator_expression" {
		mark := l.pushElements(arguments)
		if n == l.response && !keywordOf(n, "content_type").Exists() {
			l.stack.Push(l.b.Keyword(at(n), "content_type", l.b.String(at(n), l.responseType)))
		}
		return l.b.Call(at(n), callee, l.stack.Pop(mark)...)
	}
	if name := function.Text(); (name == "any" || name == "all") && !next(next(first(arguments))).Exists() {
		return l.quantifier(n, callee, arguments)
	}
	return l.b.Call(at(n), callee, l.comprehension(arguments))
}

func (l *lowerer) isSuper(n node) bool {
	return l.receiver != "" && n.Kind() == "call" && first(n).Text() == "super"
}

func (l *lowerer) callMethod(n node, receiver ir.Ref, name string, arguments ...ir.Ref) ir.Ref {
	return l.b.Call(at(n), l.b.Load(at(n), receiver, name), arguments...)
}

func (l *lowerer) subscript(n node) ir.Ref {
	key := n.Field("subscript")
	if lastName(first(n)) == "Annotated" {
		return l.annotatedAlias(n)
	}
	object := l.expression(first(n))
	if key.Kind() != "slice" || next(key).Exists() {
		return l.b.Index(at(n), object, l.key(n))
	}
	var bounds [3]ir.Ref
	colons := 0
	for token := range key.Tokens {
		if token.Kind() == ":" {
			colons++
		} else if token.Named() && token.Kind() != "line_continuation" && colons < len(bounds) && bounds[colons] == 0 {
			bounds[colons] = l.expression(token)
		}
	}
	start, end, stride := bounds[0], bounds[1], bounds[2]
	if stride != 0 {
		unknown := l.b.Seq(at(key), start, end, stride, l.b.Number(at(key)))
		return l.callMethod(n, object, sliceMethod, unknown, l.b.Number(at(key)))
	}
	if start == 0 {
		start = l.b.Int(at(key), 0)
	}
	if end == 0 {
		return l.callMethod(n, object, sliceMethod, start)
	}
	return l.callMethod(n, object, sliceMethod, start, end)
}

// key gives what is between a subscript's brackets.
func (l *lowerer) key(subscript node) ir.Ref {
	key := subscript.Field("subscript")
	if !next(key).Exists() {
		return l.expression(key)
	}
	mark := len(l.stack)
	for ; key.Exists(); key = next(key) {
		l.stack.Push(l.expression(key))
	}
	return l.b.Tuple(at(subscript), l.stack.Pop(mark)...)
}

func operatorOf(token string) ir.Operator {
	switch token {
	case "|":
		return ir.Union
	case "is":
		return ir.Equal
	case "is not":
		return ir.NotEqual
	case "in", "not in":
		return ir.In
	}
	return lang.Operator(token)
}

func (l *lowerer) binary(n node) ir.Ref {
	operator, right := operatorOf(n.Field("operator").Kind()), n.Field("right")
	result := l.b.Binary(at(n), operator, l.expression(first(n)), l.expression(right))
	if operator != ir.Divide || right.Kind() == "integer" || right.Kind() == "float" {
		return result
	}
	// The left side often comes from settings that have no known type. If the result holds text at all, it is a path.
	return l.b.Cast(at(n), result, l.b.Load(at(n), l.b.Import(at(n), "pathlib"), "Path"))
}

func (l *lowerer) unary(n node) ir.Ref {
	operator, operand := n.Field("operator").Kind(), first(n)
	if operator == "-" && operand.Kind() == "integer" {
		return l.integer(at(n), operand.Text(), -1)
	}
	if operator == "-" {
		return l.b.Binary(at(n), ir.Subtract, l.b.Int(at(n), 0), l.expression(operand))
	}
	return l.b.Binary(at(n), ir.Arithmetic, l.b.Int(at(n), 0), l.expression(operand))
}

// comparison lowers a < b < c to a < b and b < c.
func (l *lowerer) comparison(n node) ir.Ref {
	if test := l.exactTypeTest(n); test != 0 {
		return test
	}
	var result ir.Ref
	left := l.expression(first(n))
	for token := range n.Tokens {
		if token.FieldName() != "operators" {
			continue
		}
		right, kept := l.expression(next(token)), ir.Ref(0)
		if next(next(token)).Exists() {
			kept = l.b.Temp(at(next(token)))
			right = l.b.Assign(at(next(token)), kept, right)
		}
		test := l.b.Binary(at(n), operatorOf(token.Kind()), left, right)
		if token.Kind() == "not in" {
			test = l.b.Not(at(n), test)
		}
		result, left = l.both(n, result, test), kept
	}
	return result
}

// both joins two conditions, of which either may be absent.
func (l *lowerer) both(n node, left, right ir.Ref) ir.Ref {
	if left == 0 || right == 0 {
		return max(left, right)
	}
	return l.b.And(at(n), left, right)
}

func (l *lowerer) yield(n node) ir.Ref {
	value := l.expression(first(n))
	if n.Child("from").Exists() {
		value = l.b.Element(at(n), value, ir.Items)
	}
	if l.entered != 0 {
		return l.b.Assign(at(n), l.entered, value)
	}
	return l.b.Yield(at(n), value)
}
