package php

import (
	"strings"

	"github.com/sluice/sluice/internal/analysis/ir"
	"github.com/sluice/sluice/internal/analysis/lang"
	"github.com/sluice/sluice/internal/analysis/syntax"
)

const constructor = "__construct"

// class holds the qualified names of the class being lowered and of its parent.
type class struct{ className, parentName string }

// classDeclaration lowers a class, interface, trait or enum. The traits that it uses are among its bases.
func (l *lowerer) classDeclaration(n syntax.Node) ir.Ref {
	name, body, outer := n.Field("name"), n.Field("body"), l.class
	def := ir.Def{Name: name.Text(), Span: lang.At(n), NameSpan: lang.At(name), Annotations: l.attributes(n)}
	switch {
	case n.Kind() == "enum_declaration":
		def.Flags = ir.Enum
	case n.Kind() == "interface_declaration" || n.Child("abstract_modifier").Exists():
		def.Flags = ir.Abstract
	}
	if l.class = (class{}); name.Exists() {
		l.className = l.prefix + name.Text()
	}
	if parent := n.Child("base_clause").First(); parent.Exists() {
		l.parentName = l.qualify(parent.Text())
	}
	mark := len(l.stack)
	l.pushBases(n.Child("base_clause"))
	for member := range body.Children {
		if member.Kind() == "use_declaration" {
			l.pushBases(member)
		}
	}
	l.pushBases(n.Child("class_interface_clause"))
	l.b.BeginClass(def, l.stack.Pop(mark))
	around := l.function
	l.function = &function{arrow: true}
	for member := range body.Children {
		l.classMember(member)
	}
	l.class, l.function = outer, around
	return l.b.EndClass()
}

func (l *lowerer) pushBases(list syntax.Node) {
	for base := range list.Children {
		if isName(base) {
			l.needs(lang.At(base), l.qualify(base.Text()))
			l.stack.Step(l.classNamed(base))
		}
	}
}

func (l *lowerer) classMember(n syntax.Node) {
	var flags ir.Flags
	if n.Child("static_modifier").Exists() {
		flags = ir.Static
	}
	switch n.Kind() {
	case "method_declaration":
		l.methodDeclaration(n, flags)
		l.formRules(n)
	case "property_declaration":
		for element := range n.Children {
			if element.Kind() != "property_element" {
				continue
			}
			var marks []ir.Ref
			if l.isClientProperty(n, element) {
				marks = append(marks, l.b.Name(lang.At(element), clientMark))
			}
			l.field(element, flags, l.propertyType(n), l.expression(element.Field("default_value")), marks...)
		}
		for hook := range n.Child("property_hook_list").Children {
			l.b.Method(l.functionBody(hook, ir.Private, &function{hasThis: true}))
		}
	case "const_declaration":
		for element := range n.Children {
			if element.Kind() == "const_element" {
				l.field(element, ir.Static|ir.Const, 0, l.expression(element.First().Next()))
			}
		}
	case "enum_case":
		l.b.Field(ir.Def{Name: n.Field("name").Text(), Flags: ir.Static | ir.Const, Span: lang.At(n), Type: l.b.Name(lang.At(n), l.className)})
	}
}

func (l *lowerer) field(element syntax.Node, flags ir.Flags, typ, value ir.Ref, annotations ...ir.Ref) {
	l.b.Field(ir.Def{Name: element.First().Text(), Flags: flags, Span: lang.At(element), Type: typ, Value: value, Annotations: annotations})
}

func (l *lowerer) methodDeclaration(n syntax.Node, flags ir.Flags) {
	if strings.EqualFold(n.Field("name").Text(), constructor) {
		flags |= ir.Constructor
		for parameter := range n.Field("parameters").Children {
			if parameter.Kind() == "property_promotion_parameter" {
				l.b.Field(ir.Def{Name: parameterName(parameter), Span: lang.At(parameter), Type: l.classType(parameter.Field("type"))})
			}
		}
	}
	if !n.Field("body").Exists() {
		flags |= ir.Abstract
	}
	switch strings.ToLower(n.Child("visibility_modifier").Text()) {
	case "private":
		flags |= ir.Private
	case "protected":
		flags |= ir.Protected
	}
	l.b.Method(l.functionBody(n, flags, &function{hasThis: true}))
}
