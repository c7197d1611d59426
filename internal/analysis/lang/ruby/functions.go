package ruby

import (
	"strconv"

	"github.com/sluice/sluice/internal/analysis/ir"
)

// A methodScope is the state that a method shares with its blocks.
type methodScope struct {
	id         int32
	name       string
	parameters node
	flags      ir.Flags
	// yields: it uses its block. halts: a response from it ends the request.
	yields, halts bool
	// catches: it is a def, which its blocks can return from. leftEarly: one of them returns a value.
	catches, leftEarly bool
}

func (l *lowerer) newMethod(name string) *methodScope {
	l.methods++
	return &methodScope{id: l.methods, name: name}
}

// function builds a method, which sees no outer variable.
func (l *lowerer) function(def ir.Def, body func() ir.Ref) ir.Ref {
	outerFrame, outerMethod, mark := l.frame, l.method, len(l.shadowed)
	l.frame, l.method = frame{hasSelf: true, lendsSelf: true}, l.newMethod(def.Name)
	l.method.flags, l.method.halts = def.Flags, l.class != nil && l.class.filters[def.Name]
	l.b.BeginFunc(def)
	l.b.Receiver(ir.Def{Name: selfName, Span: def.NameSpan})
	code := body()
	if l.method.yields {
		l.b.Param(ir.Def{Name: blockName, Flags: ir.ByName, Span: def.NameSpan})
	}
	l.forget(mark)
	l.frame, l.method = outerFrame, outerMethod
	return l.b.EndFunc(code)
}

func (l *lowerer) definedMethod(n node, flags ir.Flags) ir.Ref {
	name := n.Field("name")
	return l.function(ir.Def{Name: name.Text(), Span: at(n), NameSpan: at(name), Flags: flags}, func() ir.Ref {
		mark := len(l.stack)
		l.method.parameters, l.method.catches = n.Field("parameters"), true
		l.parameters(l.method.parameters, true)
		result := l.expression(n.Field("body"))
		if l.method.leftEarly {
			l.b.Declare(earlyResult, ir.WholeFunction)
			kept := l.b.Temp(at(name))
			l.stack.Push(l.b.Assign(at(name), kept, result))
			result = l.b.If(at(name), 0, kept, l.b.Name(at(name), earlyResult))
		}
		if view := l.viewFolder(); view != "" && flags == 0 {
			kept := l.b.Temp(at(name))
			l.stack.Push(l.b.Assign(at(name), kept, result))
			l.stack.Push(l.renderView(at(name), view+"/"+name.Text(), 0))
			result = kept
		}
		l.stack.Push(l.b.Return(lastStatement(n), result))
		return l.sequence(n, mark)
	})
}

// lastStatement gives the span of the code whose value a method or block returns.
func lastStatement(n node) ir.Span {
	body := n.Field("body")
	if kind := body.Kind(); kind != "body_statement" && kind != "block_body" {
		return at(n)
	}
	for child := first(body); child.Exists() && !isClause(child); child = next(child) {
		n = child
	}
	return at(n)
}

// methodFrom adds a block or lambda to the class as a method.
func (l *lowerer) methodFrom(code node, name string, nameSpan ir.Span, flags ir.Flags) {
	l.b.Method(l.function(ir.Def{Name: name, Span: at(code), NameSpan: nameSpan, Flags: flags}, func() ir.Ref {
		return l.blockBody(code, len(l.stack), code.Field("parameters"))
	}))
}

// block lowers a block or lambda. One in a class's body or at the top of a file is most often run
// later on an instance, so it gets a self of its own.
func (l *lowerer) block(n node, method string) ir.Ref {
	outer, shadowed, mark, span := l.frame, len(l.shadowed), len(l.stack), at(n)
	l.frame = frame{hasSelf: true, lendsSelf: true, inBlock: l.method.catches && n.Kind() != "lambda" && method != "lambda"}
	l.b.BeginFunc(ir.Def{Span: span, NameSpan: ir.Span{Start: span.Start, End: span.Start + 1}})
	if !outer.lendsSelf {
		l.b.Declare(selfName, ir.WholeFunction)
		l.stack.Push(l.b.Assign(span, l.self(span), l.b.Cast(span, l.b.Number(span), l.ownClass(span))))
	}
	parameters := n.Field("parameters")
	if element := first(parameters); next(element).Kind() == "identifier" && (method == "each_with_index" || method == "with_index" || method == "each_with_object") {
		l.parameter(element, 0, false)
		if extra := next(element); method != "each_with_object" {
			l.stack.Push(l.b.Assign(at(extra), l.newVariable(at(extra), extra.Text()), l.b.Number(at(extra))))
		}
		parameters = node{}
	}
	body := l.blockBody(n, mark, parameters)
	l.forget(shadowed)
	l.frame = outer
	return l.b.EndFunc(body)
}

func (l *lowerer) blockBody(n node, mark int, parameters node) ir.Ref {
	if !n.Field("parameters").Exists() {
		l.implicitParameters(n)
	}
	l.parameters(parameters, false)
	if n.Kind() == "lambda" {
		n = n.Field("body")
	}
	l.stack.Push(l.b.Return(lastStatement(n), l.expression(n.Field("body"))))
	return l.sequence(n, mark)
}

// implicitParameters declares it, _1 and _2 for a block that uses them.
func (l *lowerer) implicitParameters(block node) {
	for _, name := range [...]string{"it", "_1", "_2"} {
		if (name != "it" || !l.isLocal(name)) && uses(block.Field("body"), name, block.Kind() == "lambda") {
			l.note(name)
			l.b.Param(ir.Def{Name: name, Span: at(block)})
		}
	}
}

// uses reports whether code reads a bare name outside its inner blocks.
func uses(n node, name string, isOwnBlock bool) bool {
	switch n.Kind() {
	case "identifier":
		return n.Text() == name && n.FieldName() != "method"
	case "block", "do_block":
		if !isOwnBlock {
			return false
		}
	}
	for child := range n.Children {
		if uses(child, name, false) {
			return true
		}
	}
	return false
}

// parameters declares a list of them, and pushes the steps that unpack them.
func (l *lowerer) parameters(list node, ofMethod bool) {
	for i, p := 0, first(list); p.Exists(); i, p = i+1, next(p) {
		if p.FieldName() == "locals" {
			l.newVariable(at(p), p.Text())
		} else {
			l.parameter(p, i, ofMethod)
		}
	}
}

// The names of the parameters that *, ** and ... stand for.
const (
	restName        = "*"
	keywordRestName = "**"
)

func (l *lowerer) parameter(p node, position int, ofMethod bool) {
	def := ir.Def{Name: p.Field("name").Text(), Span: at(p)}
	switch p.Kind() {
	case "identifier":
		def.Name = p.Text()
	case "optional_parameter":
		def.Value = l.expression(p.Field("value"))
	case "keyword_parameter":
		if def.Flags = ir.ByName; p.Field("value").Exists() {
			def.Value = l.expression(p.Field("value"))
		}
	case "splat_parameter", "forward_parameter":
		if def.Flags = ir.Rest; def.Name == "" {
			def.Name = restName
		}
	case "hash_splat_parameter":
		if def.Flags = ir.KeywordRest; def.Name == "" {
			def.Name = keywordRestName
		}
	case "block_parameter":
		if def.Name != "" && ofMethod {
			l.stack.Push(l.b.Assign(def.Span, l.newVariable(def.Span, def.Name), l.ownBlock(def.Span)))
		} else if def.Name != "" {
			l.newVariable(def.Span, def.Name)
		}
		return
	case "destructured_parameter":
		def.Name = "<" + strconv.Itoa(position) + ">"
		l.b.Param(def)
		l.stack.Push(l.unpack(p, l.b.Name(def.Span, def.Name)))
		return
	default:
		return
	}
	l.note(def.Name)
	l.b.Param(def)
	if p.Kind() == "forward_parameter" {
		l.b.Param(ir.Def{Name: keywordRestName, Span: def.Span, Flags: ir.KeywordRest})
	}
}

// ownBlock reads the block that the method was given.
func (l *lowerer) ownBlock(span ir.Span) ir.Ref {
	l.method.yields = true
	return l.b.Name(span, blockName)
}

// superCall passes on the method's own parameters when it has no list of arguments.
func (l *lowerer) superCall(n node) ir.Ref {
	span, mark := at(n), len(l.stack)
	callee := l.b.Super(span, l.self(span))
	if l.method.flags&ir.Constructor == 0 {
		callee = l.b.Load(span, callee, l.method.name)
	}
	if n.Field("arguments").Exists() {
		l.arguments(first(n.Field("arguments")))
	} else {
		l.forwardParameters(span)
	}
	l.blockArgument(n, "")
	return l.b.Call(span, callee, l.stack.Pop(mark)...)
}

func (l *lowerer) forwardParameters(span ir.Span) {
	for p := first(l.method.parameters); p.Exists(); p = next(p) {
		switch name := p.Field("name").Text(); p.Kind() {
		case "identifier":
			l.stack.Push(l.b.Name(span, p.Text()))
		case "optional_parameter":
			l.stack.Push(l.b.Name(span, name))
		case "keyword_parameter":
			l.stack.Push(l.b.Keyword(span, name, l.b.Name(span, name)))
		case "splat_parameter", "hash_splat_parameter":
			if name != "" {
				l.stack.Push(l.b.Spread(span, l.b.Name(span, name), p.Kind() != "splat_parameter"))
			}
		}
	}
}
