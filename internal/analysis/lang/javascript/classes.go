package javascript

import (
	"github.com/sluice/sluice/internal/analysis/ir"
	"github.com/sluice/sluice/internal/analysis/lang"
	"github.com/sluice/sluice/internal/analysis/syntax"
)

// classDeclaration defines a class and runs its static blocks.
func (l *lowerer) classDeclaration(n, export syntax.Node) ir.Ref {
	mark, name := len(l.stack), n.Field("name")
	l.stack.Step(l.define(name, lang.At(n), l.class(n, name, export)))
	l.staticBlocks(n, name)
	return l.seq(n, mark)
}

func (l *lowerer) classExpression(n, name, export syntax.Node) ir.Ref {
	mark := len(l.stack)
	l.staticBlocks(n, name)
	l.stack.Push(l.class(n, name, export))
	return l.seq(n, mark)
}

func (l *lowerer) staticBlocks(class, name syntax.Node) {
	outer := l.frame
	l.frame = frame{class: definition(class, name).Name}
	for member := range class.Field("body").Children {
		if member.Kind() == "class_static_block" {
			l.stack.Step(l.block(member.Field("body")))
		}
	}
	l.frame = outer
}

// class lowers a class. Decorators written before "export" belong to that statement, which is export.
func (l *lowerer) class(n, name, export syntax.Node) ir.Ref {
	def := definition(n, name)
	def.Annotations = l.decorators(l.decorators(nil, export), n)
	if n.Kind() == "abstract_class_declaration" {
		def.Flags = ir.Abstract
	}
	l.b.BeginClass(def, l.bases(n.Child("class_heritage")))
	outer := l.frame
	var decorators []ir.Ref // TypeScript's grammar puts a method's decorators beside it
	for member := range n.Field("body").Children {
		switch member.Kind() {
		case "decorator":
			decorators = append(decorators, l.expr(member))
		case "method_definition", "abstract_method_signature":
			l.method(member, decorators)
			decorators = decorators[:0]
		case "field_definition", "public_field_definition":
			l.field(member, def.Name)
		case "ERROR":
			decorators = append(decorators, l.unknown(member))
		}
	}
	if len(decorators) > 0 {
		l.b.Field(ir.Def{Name: "#damaged", Flags: ir.Static, Annotations: decorators})
	}
	l.frame = outer
	return l.b.EndClass()
}

// bases lowers what a class extends and implements. The result is valid until the next push.
func (l *lowerer) bases(heritage syntax.Node) []ir.Ref {
	mark := len(l.stack)
	for clause := range heritage.Children {
		switch clause.Kind() {
		case "extends_clause":
			l.stack.Step(l.expr(clause.Field("value")))
		case "implements_clause":
			l.pushTypes(clause)
		default:
			l.stack.Step(l.expr(clause))
		}
	}
	return l.stack.Pop(mark)
}

func methodDefinition(n syntax.Node) ir.Def {
	def := definition(n, n.Field("name"))
	for token := range n.Tokens {
		if token.FieldName() == "name" {
			break
		}
		switch token.Kind() {
		case "static":
			def.Flags |= ir.Static
		case "static get":
			def.Flags |= ir.Static | ir.Getter
		case "get":
			def.Flags |= ir.Getter
		case "set":
			def.Name = "#set " + def.Name // so that reading the property does not find it
		case "accessibility_modifier":
			if token.Text() == "private" {
				def.Flags |= ir.Private
			}
		}
	}
	if !n.Field("body").Exists() {
		def.Flags |= ir.Abstract
	}
	if n.Field("name").Kind() == "private_property_identifier" {
		def.Flags |= ir.Private
	}
	return def
}

func (l *lowerer) method(n syntax.Node, decorators []ir.Ref) {
	def := methodDefinition(n)
	def.Annotations = l.decorators(decorators, n)
	if def.Name == "constructor" {
		def.Flags |= ir.Constructor
		for parameter := range n.Field("parameters").Children {
			if target, _, _ := splitParameter(parameter); isParameterProperty(parameter) {
				l.b.Field(ir.Def{Name: target.Text(), Span: lang.At(target), Type: l.typ(parameter.Field("type"))})
			}
		}
	}
	l.b.Method(l.function(n, def))
}

func (l *lowerer) field(n syntax.Node, class string) {
	name, value := n.Field("name"), n.Field("value")
	if !name.Exists() {
		name = n.Field("property")
	}
	def := definition(n, name)
	def.Type, def.Annotations = l.typ(n.Field("type")), l.decorators(nil, n)
	if value.Exists() && n.Child("readonly").Exists() {
		def.Flags = ir.Const
	}
	switch kind := value.Kind(); {
	case n.Child("static").Exists():
		def.Flags |= ir.Static
		l.frame = frame{class: class}
		def.Value = l.named(value, name)
	case kind == "" || kind == "string" || kind == "number" || kind == "true" || kind == "false" || kind == "null":
		def.Value = l.expr(value)
	default:
		l.frame = frame{}
		def.Value = l.b.Initializer(lang.At(value), "this", func() ir.Ref { return l.named(value, name) })
	}
	l.b.Field(def)
}

func (l *lowerer) enum(n syntax.Node) ir.Ref {
	def := definition(n, n.Field("name"))
	def.Flags = ir.Enum
	l.b.BeginClass(def, nil)
	for member := range n.Field("body").Children {
		field := definition(member, member)
		if member.Kind() == "enum_assignment" {
			field = definition(member, member.Field("name"))
			field.Value = l.expr(member.Field("value"))
		} else {
			field.Value = l.b.Number(field.Span)
		}
		field.Flags = ir.Static | ir.Const
		l.b.Field(field)
	}
	return l.b.EndClass()
}
