package ruby

import (
	"strings"

	"github.com/sluice/sluice/internal/analysis/ir"
)

// identifier is a variable, or else a call with no arguments.
func (l *lowerer) identifier(span ir.Span, name string) ir.Ref {
	switch {
	case l.isLocal(name):
		return l.b.Name(span, name)
	case name == "new" && l.method.flags&ir.Static != 0:
		return l.b.New(span, l.self(span))
	case name == "raise" || name == "fail":
		return l.b.Throw(span, 0)
	}
	return l.halting(span, name, l.b.Call(span, l.b.LoadOrOuter(span, l.self(span), name)))
}

func (l *lowerer) call(n node) ir.Ref {
	receiver, method, arg := n.Field("receiver"), n.Field("method"), first(n.Field("arguments"))
	name, span := method.Text(), at(n)
	switch {
	case method.Kind() == "super":
		return l.superCall(n)
	case !method.Exists():
		name = "call"
	case isSend(name) && word(arg) != "":
		method, name, arg = arg, word(arg), next(arg)
	}
	if !receiver.Exists() {
		return l.bareCall(n, method, name, arg)
	}
	if special := l.specialCall(n, receiver, name, arg); special != 0 {
		return special
	}
	mark := len(l.stack)
	if name == "new" {
		class := l.constructed(receiver)
		l.arguments(arg)
		l.blockArgument(n, name)
		return l.b.New(span, class, l.stack.Pop(mark)...)
	}
	plain, changes := strings.CutSuffix(name, "!")
	if changes = changes && changesText(plain) && l.isPlace(receiver); changes {
		name = plain
	}
	owner := l.expression(receiver)
	switch name {
	case "perform_in", "perform_at":
		arg = next(arg) // the time
		fallthrough
	case "perform_later", "perform_now", "perform_async":
		if receiver.Field("method").Text() == "set" {
			owner = l.b.Seq(at(receiver), owner, l.expression(receiver.Field("receiver")))
		}
		owner, name = l.b.New(at(receiver), owner), "perform" // a queue makes this call
	case "each_key":
		owner, name = l.send(at(receiver), owner, "keys"), "each"
	case "merge", "reverse_merge", "deep_merge":
		owner = l.send(at(receiver), owner, "dup") // specs describe the form that changes its receiver
	}
	callee := l.b.Load(ir.Span{Start: span.Start, End: max(at(method).End, at(receiver).End)}, owner, name)
	l.arguments(arg)
	l.blockArgument(n, name)
	call := l.b.Call(span, callee, l.stack.Pop(mark)...)
	switch {
	case changes:
		return l.b.Assign(span, l.target(receiver), call)
	case name == "match":
		return l.matched(span, call)
	case (name == "draw" || name == "append" || name == "prepend") && receiver.Field("method").Text() == "routes":
		l.stack.Push(call)
		l.routes(n.Field("block").Field("body"), engineScope(receiver.Field("receiver")))
		return l.sequence(n, mark)
	}
	return call
}

func isSend(method string) bool {
	return method == "send" || method == "public_send" || method == "__send__" || method == "try" || method == "try!"
}

// changesText reports whether a method's "!" form stores its result in the receiver.
func changesText(method string) bool {
	switch method {
	case "gsub", "sub", "tr", "delete", "strip", "lstrip", "rstrip", "chomp", "downcase", "upcase", "squish", "map", "collect", "select", "filter":
		return true
	}
	return false
}

// constructed lowers the receiver of "new".
func (l *lowerer) constructed(receiver node) ir.Ref {
	if receiver.Field("method").Text() == "class" && receiver.Field("receiver").Kind() == "self" && l.class != nil {
		return l.ownClass(at(receiver))
	}
	return l.expression(receiver)
}

// specialCall lowers the methods of every object that are operations of the IR, and otherwise returns 0.
func (l *lowerer) specialCall(n, receiver node, name string, arg node) ir.Ref {
	span, block := at(n), n.Field("block")
	if block.Exists() {
		if memo := next(first(block.Field("parameters"))); name == "each_with_object" && arg.Exists() && memo.Kind() == "identifier" {
			start := l.b.Assign(span, l.variable(at(memo), memo.Text()), l.expression(arg))
			each := l.send(span, l.expression(receiver), "each", l.b.Keyword(at(block), blockName, l.block(block, name)))
			return l.b.Seq(span, start, each, l.b.Name(at(memo), memo.Text()))
		}
		return 0
	}
	switch {
	case arg.Exists():
		if kind := arg.Kind(); (name == "is_a?" || name == "kind_of?" || name == "instance_of?") && (kind == "constant" || kind == "scope_resolution") {
			return l.b.TypeTest(span, l.expression(receiver), l.expression(arg))
		}
		if name == "permit" || name == "expect" && arg.Kind() == "pair" && !next(arg).Exists() && arg.Field("value").Kind() == "array" {
			return l.permitted(n, name, arg)
		}
		if name == "exclude?" {
			return l.b.Not(span, l.send(span, l.expression(receiver), "include?", l.expression(arg)))
		}
	case name == "freeze":
		return l.expression(receiver)
	case name == "nil?":
		return l.b.Binary(span, ir.Equal, l.expression(receiver), l.b.Null(span))
	case name == "blank?" || name == "empty?":
		return l.b.Not(span, l.send(span, l.expression(receiver), "present?"))
	case name == "class" && receiver.Kind() == "self":
		return l.ownClass(span)
	}
	return 0
}

func (l *lowerer) bareCall(n, method node, name string, arg node) ir.Ref {
	span, mark := at(n), len(l.stack)
	switch block := n.Field("block"); {
	case (name == "lambda" || name == "proc") && block.Exists():
		return l.block(block, name)
	case name == "loop" && block.Exists():
		return l.loop(n, l.b.Bool(span, true), block.Field("body"), false)
	case name == "block_given?":
		return l.ownBlock(span)
	case name == "require" && word(arg) != "":
		return l.b.Import(span, word(arg))
	case name == "require_relative" && word(arg) != "":
		return l.b.Import(span, "./"+word(arg))
	}
	l.arguments(arg)
	l.blockArgument(n, name)
	switch {
	case name == "raise" || name == "fail":
		return l.b.Throw(span, l.sequence(n, mark))
	case name == "new" && l.method.flags&ir.Static != 0:
		return l.b.New(span, l.self(span), l.stack.Pop(mark)...)
	}
	call := l.b.Call(span, l.b.LoadOrOuter(at(method), l.self(span), name), l.stack.Pop(mark)...)
	if view := l.explicitView(n, name); view != 0 {
		call = l.b.Seq(span, view, call)
	}
	return l.halting(span, name, call)
}

// arguments pushes arg and those after it. Pairs are keywords, unless one of them has a computed key.
func (l *lowerer) arguments(arg node) {
	for checked := false; arg.Exists(); arg = next(arg) {
		if arg.Kind() == "pair" && !checked {
			if checked = true; hasComputedKey(arg) {
				l.stack.Push(l.hash(at(arg), arg))
				for kind := next(arg).Kind(); kind == "pair" || kind == "hash_splat_argument"; kind = next(arg).Kind() {
					arg = next(arg)
				}
				continue
			}
		}
		l.stack.Push(l.expression(arg))
		if arg.Kind() == "forward_argument" {
			l.stack.Push(l.spread(arg, keywordRestName))
		}
	}
}

func hasComputedKey(pair node) bool {
	for ; pair.Exists(); pair = next(pair) {
		if pair.Kind() == "pair" && word(pair.Field("key")) == "" {
			return true
		}
	}
	return false
}

func (l *lowerer) blockArgument(call node, method string) {
	if block := call.Field("block"); block.Exists() {
		l.stack.Push(l.b.Keyword(at(block), blockName, l.block(block, method)))
		if (method == "XML" || method == "parse") && expandsEntities(block.Field("body")) {
			l.stack.Push(l.b.Keyword(at(block), "<noent>", l.b.Bool(at(block), true)))
		}
	}
}

// expandsEntities reports whether a block that configures Nokogiri turns on an option that loads entities. Specs see the keyword <noent>.
func expandsEntities(body node) bool {
	for statement := first(body); statement.Exists(); statement = next(statement) {
		for call := statement; call.Kind() == "call"; call = call.Field("receiver") {
			if option := call.Field("method").Text(); option == "noent" || option == "dtdload" {
				return true
			}
		}
	}
	return false
}

// passedBlock lowers &code, where &:name calls that method of its argument.
func (l *lowerer) passedBlock(n node) ir.Ref {
	span, code := at(n), first(n)
	switch {
	case !code.Exists() || code.Text() == "_" && !l.isLocal("_"):
		return l.ownBlock(span)
	case code.Kind() != "simple_symbol":
		return l.expression(code)
	}
	l.b.BeginFunc(ir.Def{Span: span, NameSpan: span})
	l.b.Param(ir.Def{Name: "item", Span: span})
	return l.b.EndFunc(l.b.Return(span, l.send(span, l.b.Name(span, "item"), word(code))))
}

// spread lowers *list and **hash, whose operand may be left out.
func (l *lowerer) spread(n node, anonymous string) ir.Ref {
	if operand := first(n); operand.Exists() {
		return l.b.Spread(at(n), l.expression(operand), anonymous == keywordRestName)
	}
	return l.b.Spread(at(n), l.b.Name(at(n), anonymous), anonymous == keywordRestName)
}

// matched keeps a match for $1 and $~ to read.
func (l *lowerer) matched(span ir.Span, match ir.Ref) ir.Ref {
	return l.b.Assign(span, l.variable(span, lastMatch), match)
}

// option returns the value of a call's keyword argument.
func option(call node, key string) node {
	for arg := first(call.Field("arguments")); arg.Exists(); arg = next(arg) {
		if arg.Kind() == "pair" && word(arg.Field("key")) == key {
			return arg.Field("value")
		}
	}
	return node{}
}
