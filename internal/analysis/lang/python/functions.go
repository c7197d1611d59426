package python

import (
	"strconv"

	"github.com/sluice/sluice/internal/analysis/ir"
)

// definition lowers a function or class with its decorators. The value is 0 if there is nothing to define.
func (l *lowerer) definition(n node) (name node, value ir.Ref) {
	var decorated node
	if n.Kind() == "decorated_definition" {
		decorated, n = n, n.Field("definition")
	}
	if n.Kind() == "class_definition" {
		return n.Field("name"), l.classDefinition(n, decorated)
	}
	return n.Field("name"), l.function(n, decorated, false)
}

// pushDecorators pushes the decorators of a decorated definition, and returns their mark.
func (l *lowerer) pushDecorators(decorated node) int {
	mark := len(l.stack)
	for decorator := first(decorated); decorator.Kind() == "decorator"; decorator = next(decorator) {
		l.stack.Step(l.expression(first(decorator)))
	}
	return mark
}

func (l *lowerer) function(n, decorated node, method bool) ir.Ref {
	name, body := n.Field("name"), n.Field("body")
	def := ir.Def{Name: name.Text(), Span: at(n), NameSpan: at(name)}
	hasReceiver, manager, abstract := method, false, false
	for decorator := first(decorated); decorator.Kind() == "decorator"; decorator = next(decorator) {
		switch word := lastName(decorator); word {
		case "overload":
			return 0
		case "staticmethod":
			def.Flags, hasReceiver = def.Flags|ir.Static, false
		case "classmethod":
			def.Flags |= ir.Static
		case "property", "cached_property", "hybrid_property", "reify":
			def.Flags |= ir.Getter
		case "setter", "deleter":
			def.Name += "." + word // so that it does not hide the getter
		case "abstractmethod":
			abstract = true
		case "contextmanager", "asynccontextmanager":
			manager = true
		case "task", "shared_task":
			hasReceiver = hasReceiver || keywordOf(first(decorator), "bind").Text() == "True"
		}
	}
	switch {
	case !method:
		def.Flags = 0
	case def.Name == "__init__":
		def.Flags |= ir.Constructor
	case isStub(body, abstract):
		def.Flags, body = def.Flags|ir.Abstract, node{}
	}
	if !manager {
		def.Type = l.typeOf(n.Field("return_type"))
	}
	mark := l.pushDecorators(decorated)
	def.Annotations = l.stack[mark:]
	outer := l.beginSignature(def, n.Field("parameters"), hasReceiver, mark)
	if manager {
		l.entered = l.b.Temp(at(name))
	}
	l.stack.Step(l.block(body))
	if manager {
		l.stack.Push(l.b.Return(at(name), l.entered))
	}
	return l.endFunction(outer, l.sequence(n, mark))
}

// isStub reports whether a method's body only says that subclasses supply it.
func isStub(body node, abstract bool) bool {
	statement := first(body)
	if statement.Kind() == "expression_statement" && isDocstring(statement) {
		statement = next(statement)
	}
	if next(statement).Exists() {
		return false
	}
	switch statement.Kind() {
	case "", "pass_statement":
		return abstract
	case "raise_statement":
		return lastName(first(statement)) == "NotImplementedError"
	}
	return statement.Text() == "..."
}

func (l *lowerer) lambda(n node) ir.Ref {
	mark, body := len(l.stack), n.Field("body")
	outer := l.beginSignature(ir.Def{Span: at(n), NameSpan: at(n)}, n.Field("parameters"), false, mark)
	l.stack.Push(l.b.Return(at(body), l.expression(body)))
	return l.endFunction(outer, l.sequence(n, mark))
}

func (l *lowerer) beginFunction(def ir.Def) (outer frame) {
	outer = l.frame
	l.b.BeginFunc(def)
	l.frame = frame{inFunction: true, receiver: outer.receiver}
	return outer
}

func (l *lowerer) endFunction(outer frame, body ir.Ref) ir.Ref {
	l.frame = outer
	return l.b.EndFunc(body)
}

// beginSignature opens a function and declares its parameters. It drops what was pushed
// since mark, and pushes the steps that unpack patterns.
func (l *lowerer) beginSignature(def ir.Def, parameters node, hasReceiver bool, mark int) (outer frame) {
	// In f(date: date, now=now) the right-hand names belong to the scope outside. The IR allows that for globals.
	outside := len(l.stack)
	for p := first(parameters); p.Exists(); p = next(p) {
		var typ, value ir.Ref
		if !l.inFunction {
			typ = l.declaredType(p.Field("type"), p.Field("value"))
			if preset := p.Field("value"); preset.Kind() == "identifier" {
				value = l.expression(preset)
			}
		}
		l.stack = append(l.stack, typ, value)
	}
	outer = l.beginFunction(def)
	unpacking := len(l.stack)
	for p := first(parameters); p.Exists(); p, outside, hasReceiver = next(p), outside+2, false {
		l.parameter(p, ir.Def{Type: l.stack[outside], Value: l.stack[outside+1]}, hasReceiver)
	}
	l.stack = append(l.stack[:mark], l.stack[unpacking:]...)
	return outer
}

func (l *lowerer) parameter(n node, def ir.Def, receiver bool) {
	name := n
	switch n.Kind() {
	case "keyword_separator", "positional_separator":
		return
	case "typed_parameter", "default_parameter", "typed_default_parameter":
		name = first(n)
	}
	switch name.Kind() {
	case "list_splat_pattern":
		def.Flags, name = ir.Rest, first(name)
	case "dictionary_splat_pattern":
		def.Flags, name = ir.KeywordRest, first(name)
	case "tuple_pattern":
		l.patternParameter(name)
		return
	}
	def.Name, def.Span = name.Text(), at(name)
	annotation, preset := n.Field("type"), n.Field("value")
	if def.Type == 0 {
		def.Type = l.declaredType(annotation, preset)
	}
	if def.Value == 0 && preset.Text() == def.Name {
		def.Name += "=" // lambda x=x: only captures the outer x
	} else if def.Value == 0 {
		def.Value = l.expression(preset)
	}
	if def.Flags != 0 && def.Type != 0 {
		def.Type = l.b.Generic(at(annotation), 0, def.Type)
	}
	def.Annotations = l.stack.Pop(l.pushMetadata(annotation))
	if receiver && def.Flags == 0 {
		l.receiver = def.Name
		l.b.Receiver(ir.Def{Name: def.Name, Span: def.Span})
		l.stack = append(l.stack, def.Annotations...)
		l.stack.Step(def.Value)
		return
	}
	l.b.Param(def)
}

// patternParameter declares a parameter, and pushes the step that unpacks it if it is a pattern.
func (l *lowerer) patternParameter(pattern node) {
	span := at(pattern)
	if pattern.Kind() == "identifier" {
		l.b.Param(ir.Def{Name: pattern.Text(), Span: span})
		return
	}
	hidden := strconv.Itoa(int(span.Start))
	l.b.Param(ir.Def{Name: hidden, Span: span})
	l.stack.Push(l.assign(span, pattern, l.b.Name(span, hidden)))
}
