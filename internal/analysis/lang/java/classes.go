package java

import (
	"github.com/sluice/sluice/internal/analysis/ir"
	"github.com/sluice/sluice/internal/analysis/lang"
	"github.com/sluice/sluice/internal/analysis/syntax"
)

func declaresType(kind string) bool {
	switch kind {
	case "class_declaration", "interface_declaration", "enum_declaration", "record_declaration", "annotation_type_declaration":
		return true
	}
	return false
}

func (l *lowerer) typeDeclaration(n syntax.Node) ir.Ref {
	outer, typeVariables := l.context, l.beginTypeVariables(n)
	mark := len(l.stack)
	def := l.definition(n)
	def.Flags = def.Flags&ir.Abstract | classFlags(n)
	bases := len(l.stack)
	if def.Flags&ir.Enum != 0 {
		l.stack.Step(l.qualified(def.NameSpan, "java.lang.Enum"))
	}
	for child := range n.Children {
		switch child.Kind() {
		case "superclass":
			l.stack.Step(l.rawType(child.First()))
		case "super_interfaces", "extends_interfaces":
			for base := range child.First().Children {
				l.stack.Step(l.rawType(base))
			}
		}
	}
	l.b.BeginClass(def, l.stack.Pop(bases))
	l.stack.Pop(mark)

	l.context = context{class: def.Name}
	for component := range n.Field("parameters").Children {
		field := l.parameterDefinition(component)
		field.Flags = ir.Const
		l.b.Field(field)
		l.stack.Pop(mark)
	}
	l.members(n, n.Field("body"))
	l.lombokBuilder(n)
	l.context, l.typeVariables = outer, l.typeVariables[:typeVariables]
	return l.b.EndClass()
}

func classFlags(n syntax.Node) ir.Flags {
	switch n.Kind() {
	case "interface_declaration", "annotation_type_declaration":
		return ir.Abstract
	case "enum_declaration":
		return ir.Enum | ir.Record
	case "record_declaration":
		return ir.Record
	}
	// Lombok writes these classes' constructors, which fill the fields in order.
	if annotated(n, "AllArgsConstructor", "RequiredArgsConstructor", "Value", "Data").Exists() {
		return ir.Record
	}
	return 0
}

func (l *lowerer) members(class, body syntax.Node) {
	b, mapper, action := l.b, isMapper(class), actionOf(class, body)
	for n := range body.Children {
		switch at := lang.At(n); n.Kind() {
		case "method_declaration", "constructor_declaration", "annotation_type_element_declaration":
			l.servesGRPC = servesGRPC(class, n)
			b.Method(l.method(n, 0))
			l.listener(class, n)
			if mapper && n.Field("parameters").First().Exists() {
				b.Method(l.gatherer(n))
			}
		case "compact_constructor_declaration":
			b.Method(l.compactConstructor(n, class.Field("parameters")))
		case "field_declaration":
			l.fields(n, 0, action)
		case "constant_declaration":
			l.fields(n, ir.Static|ir.Const, nil)
		case "static_initializer":
			outer := l.beginFunc(ir.Def{Name: staticBlock, Flags: ir.Static | ir.Private, Span: at, NameSpan: lang.At(n.Child("static"))})
			b.Method(l.endFunc(outer, l.statement(n.First())))
		case "block":
			b.Field(ir.Def{Name: instanceBlock, Span: at, Value: l.initializer(n, l.statement)})
		case "enum_constant":
			b.Field(constant(n, ir.Static, l.instantiate(at, class.Field("name"), n.Field("arguments"), n.Field("body"))))
		case "enum_body_declarations", "ERROR":
			l.members(class, n)
		default:
			if declaresType(n.Kind()) {
				b.Field(constant(n, ir.Static, l.typeDeclaration(n)))
			}
		}
	}
}

func (l *lowerer) fields(n syntax.Node, flags ir.Flags, of *action) {
	for declarator := range n.Children {
		if declarator.Kind() != "variable_declarator" {
			continue
		}
		mark, name := len(l.stack), declarator.Field("name")
		def := l.definition(n)
		def.Name, def.Span, def.NameSpan = name.Text(), lang.At(declarator), lang.At(name)
		def.Flags = (def.Flags | flags) & (ir.Static | ir.Const)
		if validated(n) {
			l.stack.Step(l.qualified(def.NameSpan, oneOfFew))
		} else if def.Flags&ir.Static == 0 && of.binds(n, def.Name) {
			l.stack.Step(l.qualified(def.NameSpan, strutsParameter))
		}
		def.Annotations = l.stack[mark:]
		def.Type = l.declaredType(declaredType{n.Field("type"), declarator.Field("dimensions")})
		def.Value = l.fieldValue(declarator.Field("value"), def.Flags&ir.Static != 0)
		l.b.Field(def)
		l.stack.Pop(mark)
	}
}

func (l *lowerer) fieldValue(n syntax.Node, static bool) ir.Ref {
	if literal := l.literal(n); literal != 0 || !n.Exists() {
		return literal
	}
	if !static {
		return l.initializer(n, l.expression)
	}
	defer l.endBlock(l.beginBlock())
	return l.expression(n)
}

func (l *lowerer) initializer(n syntax.Node, lower func(syntax.Node) ir.Ref) ir.Ref {
	locals := len(l.locals)
	l.instance = true
	value := l.b.Initializer(lang.At(n), this, func() ir.Ref { return lower(n) })
	l.instance, l.locals = false, l.locals[:locals]
	return value
}

type anonymousClass struct {
	base    syntax.Node
	methods map[string]bool
}

// instantiate makes an instance of class, or of the anonymous subclass with the given body.
// That is an object whose methods are closures, and whose fields are variables that they share.
func (l *lowerer) instantiate(at ir.Span, class, arguments, body syntax.Node) ir.Ref {
	if !body.First().Exists() {
		return l.construct(at, class, arguments)
	}
	b, outer, anonymous := l.b, l.anonymous, anonymousClass{class, map[string]bool{}}
	for member := range body.Children {
		if member.Kind() == "method_declaration" {
			anonymous.methods[member.Field("name").Text()] = true
		}
	}
	var object ir.Ref
	if arguments.First().Exists() || len(anonymous.methods) == 0 {
		object = l.construct(at, class, arguments)
	}

	defer l.endBlock(l.beginBlock())
	b.Declare(anonymousThis, ir.FromHere)
	l.anonymous = anonymous
	mark := len(l.stack)
	for member := range body.Children {
		switch member.Kind() {
		case "method_declaration", "block":
		case "field_declaration":
			l.stack.Step(l.variables(member))
		case "static_initializer":
			l.stack.Step(l.statement(member.First()))
		default:
			l.stack.Step(l.statement(member))
		}
	}
	if len(anonymous.methods) > 0 {
		object = l.withMethods(at, object, body)
	}
	l.stack.Step(b.Assign(at, l.self(at), object))
	for member := range body.Children {
		if member.Kind() == "block" {
			l.pushSetUp(member)
		}
	}
	l.stack.Step(l.self(at))
	l.anonymous = outer
	return l.sequence(at, mark)
}

func (l *lowerer) withMethods(at ir.Span, constructed ir.Ref, body syntax.Node) ir.Ref {
	mark := len(l.stack)
	if constructed != 0 {
		l.stack.Step(l.b.Spread(at, constructed, true))
	}
	for member := range body.Children {
		if member.Kind() == "method_declaration" {
			l.stack.Step(l.b.Keyword(lang.At(member), member.Field("name").Text(), l.method(member, 0)))
		}
	}
	return l.b.Object(at, l.rawType(l.anonymous.base), l.stack.Pop(mark)...)
}

// pushSetUp lowers the block of new HashMap<>() {{ put(k, v); }}, whose bare calls are to the new object.
func (l *lowerer) pushSetUp(block syntax.Node) {
	for statement := range block.Children {
		call := statement.First()
		if statement.Kind() != "expression_statement" || call.Kind() != "method_invocation" || call.Field("object").Exists() {
			l.stack.Step(l.statement(statement))
			continue
		}
		name := call.Field("name")
		l.stack.Step(l.call(lang.At(call), l.b.Load(lang.At(name), l.self(lang.At(name)), name.Text()), call.Field("arguments")))
	}
}
