package ruby

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/sluice/sluice/internal/analysis/ir"
)

// Rails declares methods and filters by calls in a class's body. No spec could say that, so they are lowered here.

func isFilter(macro string) bool {
	return strings.HasSuffix(macro, "_action") || strings.HasSuffix(macro, "_filter") || macro == "skip_forgery_protection"
}

// railsMacro declares the method that a macro stands for, and reports whether it leaves nothing else to run.
func (l *lowerer) railsMacro(n node, macro string) bool {
	arg := first(n.Field("arguments"))
	name := word(arg)
	switch {
	case isFilter(macro):
		if code := filterCode(n); code.Exists() {
			l.methodFrom(code, l.filterName(code), at(n.Field("method")), ir.Private)
		}
		return true
	case name == "":
	case macro == "scope" && codeOf(next(arg)).Exists():
		l.methodFrom(codeOf(next(arg)), name, at(arg), ir.Static)
		return true
	case macro == "has_many" || macro == "has_and_belongs_to_many":
		l.association(n, arg, camelize(singular(name)))
	case macro == "belongs_to" || macro == "has_one":
		l.association(n, arg, camelize(name))
	}
	return false
}

// codeOf gives the lambda or block that n is, in any spelling.
func codeOf(n node) node {
	if macro := macroName(n); macro == "lambda" || macro == "proc" {
		return n.Field("block")
	}
	switch n.Kind() {
	case "lambda":
		return n
	case "parenthesized_statements":
		return codeOf(first(n))
	}
	return node{}
}

// association declares a method that gives records of a model.
func (l *lowerer) association(call, name node, model string) {
	span := at(name)
	model = cmp.Or(word(option(call, "class_name")), model)
	l.b.Method(l.function(ir.Def{Name: word(name), Span: span, NameSpan: span, Flags: ir.Private}, func() ir.Ref {
		return l.b.Return(span, l.b.Cast(span, l.b.Number(span), l.constant(span, strings.Split(strings.TrimPrefix(model, "::"), "::"))))
	}))
}

// constant reads A::B from its names.
func (l *lowerer) constant(span ir.Span, names []string) ir.Ref {
	ref := l.b.Name(span, names[0])
	for _, name := range names[1:] {
		ref = l.b.Load(span, ref, name)
	}
	return ref
}

func filterCode(call node) node {
	if block := call.Field("block"); block.Exists() {
		return block
	}
	return codeOf(first(call.Field("arguments")))
}

func (l *lowerer) filterName(code node) string {
	return "<filter " + l.class.name + " " + strconv.Itoa(int(at(code).Start)) + ">"
}

// filter lowers a call such as before_action to an annotation of its class.
func (l *lowerer) filter(n node) ir.Ref {
	mark, method := len(l.stack), n.Field("method")
	l.class.filters = addNames(l.class.filters, n)
	if code := filterCode(n); code.Exists() {
		if l.class.filters == nil {
			l.class.filters = map[string]bool{}
		}
		l.class.filters[l.filterName(code)] = true
		l.stack.Push(l.b.String(at(method), l.filterName(code)))
	}
	for arg := first(n.Field("arguments")); arg.Exists(); arg = next(arg) {
		span := at(arg)
		switch key := word(arg.Field("key")); {
		case arg.Kind() == "simple_symbol":
			span.Start++ // a route shows its guards by their text
			l.stack.Push(l.b.String(span, word(arg)))
		case key == "only" || key == "except":
			l.stack.Push(l.expression(arg))
		case key != "":
			l.stack.Push(l.b.Keyword(span, key, l.b.Number(span)))
		}
	}
	return l.b.Call(at(n), l.b.Name(at(method), method.Text()), l.stack.Pop(mark)...)
}

// halting ends a filter at a call that sends the response, since the action will not run after it.
func (l *lowerer) halting(span ir.Span, method string, call ir.Ref) ir.Ref {
	if l.method.halts && (method == "head" || method == "render" || strings.HasPrefix(method, "redirect_") || strings.HasPrefix(method, "render_") && method != "render_to_string") {
		return l.b.Seq(span, call, l.b.Throw(span, 0))
	}
	return call
}

// permitted lowers strong parameters to a hash of the keys that they name. It returns 0 if some are computed.
func (l *lowerer) permitted(n node, method string, keys node) ir.Ref {
	required := keys.Field("key")
	if method == "expect" {
		keys = first(keys.Field("value"))
	}
	nameOf := func(key node) string { return cmp.Or(word(key), word(key.Field("key"))) }
	for key := keys; key.Exists(); key = next(key) {
		if nameOf(key) == "" {
			return 0
		}
	}
	span, mark, source := at(n), len(l.stack), l.b.Temp(at(n))
	owner := l.expression(n.Field("receiver"))
	if method == "expect" {
		owner = l.send(span, owner, "require", l.b.String(at(required), word(required)))
	}
	start := l.b.Assign(span, source, owner)
	for key := keys; key.Exists(); key = next(key) {
		l.stack.Push(l.b.String(at(key), nameOf(key)))
	}
	check := l.send(span, source, "permit", l.stack.Pop(mark)...)
	for key := keys; key.Exists(); key = next(key) {
		l.stack.Push(l.b.Keyword(at(key), nameOf(key), l.b.Index(at(key), source, l.b.String(at(key), nameOf(key)))))
	}
	return l.b.Seq(span, start, check, l.b.Object(span, 0, l.stack.Pop(mark)...))
}
