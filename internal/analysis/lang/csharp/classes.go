package csharp

import (
	"github.com/sluice/sluice/internal/analysis/ir"
	"github.com/sluice/sluice/internal/analysis/lang"
	"github.com/sluice/sluice/internal/analysis/syntax"
)

func declaresType(kind string) bool {
	switch kind {
	case "class_declaration", "struct_declaration", "interface_declaration", "enum_declaration", "record_declaration":
		return true
	}
	return false
}

func (l *lowerer) typeDeclaration(n syntax.Node) ir.Ref {
	outer, typeVariables, mark := l.context, l.beginTypeVariables(n), len(l.stack)
	def := l.definition(n)
	def.Flags &= ir.Abstract | ir.Partial
	bases := len(l.stack)
	switch n.Kind() {
	case "interface_declaration":
		def.Flags |= ir.Abstract
	case "enum_declaration":
		def.Flags |= ir.Enum
	}
	for base := range n.Child("base_list").Children {
		if base.Kind() == "primary_constructor_base_type" {
			base = base.First()
		}
		l.stack.Step(l.rawType(base))
	}
	l.b.BeginClass(def, l.stack.Pop(bases))
	l.stack.Pop(mark)

	l.context = context{class: n}
	if parameters := n.Child("parameter_list"); parameters.Exists() {
		l.primaryConstructor(n, parameters)
	}
	l.members(n.Field("body"))
	l.context, l.typeVariables = outer, l.typeVariables[:typeVariables]
	return l.b.EndClass()
}

// primaryConstructor keeps each parameter in a field, where the members find it.
func (l *lowerer) primaryConstructor(class, parameters syntax.Node) {
	b, at, mark := l.b, lang.At(parameters), len(l.stack)
	for parameter := range parameters.Children {
		if parameter.Kind() == "parameter" {
			field := l.definition(parameter)
			field.Flags, field.Type = ir.Const, l.typ(parameter.Field("type"))
			b.Field(field)
			l.stack.Pop(mark)
		}
	}
	outer := l.beginMethod(ir.Def{Name: constructor, Flags: ir.Constructor, Span: at, NameSpan: lang.At(class.Field("name"))}, syntax.Node{})
	l.parameters(parameters)
	for _, parameter := range l.locals[outer.locals:] {
		l.stack.Step(b.Assign(at, b.Load(at, b.Name(at, this), parameter.name), b.Name(at, parameter.name)))
	}
	bases := class.Child("base_list")
	if record := bases.Child("primary_constructor_base_type"); record.Exists() {
		bases = record
	}
	if arguments := bases.Child("argument_list"); arguments.Exists() {
		l.stack.Step(l.call(lang.At(arguments), b.Super(at, b.Name(at, this)), arguments))
	}
	b.Method(l.endFunc(outer, l.sequence(at, mark)))
}

func (l *lowerer) members(body syntax.Node) {
	for n := range body.Children {
		switch kind := n.Kind(); kind {
		case "method_declaration", "constructor_declaration", "destructor_declaration", "operator_declaration", "conversion_operator_declaration":
			if l.b.Method(l.method(n)); l.handlesMessage(n) {
				l.b.Method(l.delivery(n))
			}
		case "field_declaration", "event_field_declaration":
			l.fields(n)
		case "property_declaration", "event_declaration":
			l.property(n)
		case "indexer_declaration":
			l.indexer(n)
		case "enum_member_declaration":
			field := constant(n, ir.Static, 0)
			field.Type = l.rawType(l.class.Field("name"))
			l.b.Field(field)
		default:
			if declaresType(kind) {
				l.b.Field(constant(n, ir.Static, l.typeDeclaration(n)))
			} else if kind == "ERROR" || isConditional(kind) {
				l.members(n)
			}
		}
	}
}

func (l *lowerer) fields(n syntax.Node) {
	variables := n.Child("variable_declaration")
	for declarator := range variables.Children {
		if declarator.Kind() != "variable_declarator" {
			continue
		}
		mark, name := len(l.stack), declarator.Field("name")
		def := l.definition(n)
		def.Name, def.Span, def.NameSpan = spelling(name), lang.At(declarator), lang.At(name)
		l.field(def, variables.Field("type"), after(declarator, "="))
		l.stack.Pop(mark)
	}
}

// field adds a field whose value, if any, is an expression or a getter's body.
func (l *lowerer) field(def ir.Def, typ, value syntax.Node) {
	def.Flags &= ir.Static | ir.Const
	def.Type = l.typ(typ)
	at, isBody := lang.At(value), value.Kind() == "block" || value.Kind() == "arrow_expression_clause"
	switch def.Value = l.literal(value); {
	case def.Value != 0 || !value.Exists():
	case def.Flags&ir.Static != 0 && !isBody:
		outer := l.beginBlock()
		def.Value = l.valueOfType(value, typ)
		l.endBlock(outer)
	default:
		// A Getter as a field's value runs for each instance.
		mark, getter := len(l.stack), ir.Def{Flags: def.Flags&ir.Static | ir.Getter | ir.Private, Span: at, NameSpan: def.NameSpan}
		outer := l.beginMethod(getter, typ)
		l.pushBody(value)
		if def.Value = l.endFunc(outer, l.sequence(at, mark)); def.Flags&ir.Static != 0 {
			def.Value = l.b.Call(at, def.Value)
		}
	}
	l.b.Field(def)
}

// property is a field. A getter's body gives its value, and a setter's is the method NAME=.
func (l *lowerer) property(n syntax.Node) {
	mark, typ, value := len(l.stack), n.Field("type"), n.Field("value")
	def := l.definition(n)
	def.Flags |= ir.Const
	for accessor := range n.Field("accessors").Children {
		body := accessor.Field("body")
		switch {
		case accessor.Field("name").Text() != "get":
			def.Flags &^= ir.Const
			if body.Exists() {
				l.accessor(def, def.Name+"=", n, body)
			}
		case body.Exists():
			value = body
		}
	}
	if !value.Exists() {
		def.Flags &^= ir.Const // a constructor sets it
	}
	l.field(def, typ, value)
	l.stack.Pop(mark)
}

func (l *lowerer) indexer(n syntax.Node) {
	def := ir.Def{NameSpan: lang.At(n.Child(this))}
	if value := n.Field("value"); value.Exists() {
		l.accessor(def, "Item", n, value)
	}
	for accessor := range n.Field("accessors").Children {
		if accessor.Field("name").Text() == "get" {
			l.accessor(def, "Item", n, accessor.Field("body"))
		} else {
			l.accessor(def, "Item=", n, accessor.Field("body"))
		}
	}
}

// accessor adds a method for one body of a property or indexer.
func (l *lowerer) accessor(of ir.Def, name string, property, body syntax.Node) {
	mark, typ := len(l.stack), property.Field("type")
	def := ir.Def{Name: name, Flags: of.Flags&(ir.Static|ir.Private) | ir.Protected, Span: lang.At(body), NameSpan: of.NameSpan}
	if !body.Exists() {
		def.Flags, def.Span = def.Flags|ir.Abstract, of.NameSpan
	}
	outer := l.beginMethod(def, typ)
	l.parameters(property.Field("parameters"))
	if name[len(name)-1] == '=' {
		l.b.Param(ir.Def{Name: "value", Type: l.typ(typ), Span: of.NameSpan})
	}
	l.pushBody(body)
	l.b.Method(l.endFunc(outer, l.sequence(def.Span, mark)))
}
