package csharp

import (
	"strings"

	"github.com/sluice/sluice/internal/analysis/ir"
	"github.com/sluice/sluice/internal/analysis/lang"
	"github.com/sluice/sluice/internal/analysis/syntax"
)

// definition reads a declaration's name and modifiers. Its attributes stay on the stack, for the caller to pop.
func (l *lowerer) definition(n syntax.Node) ir.Def {
	name, mark := n.Field("name"), len(l.stack)
	def := ir.Def{Name: spelling(name), Span: lang.At(n), NameSpan: lang.At(name)}
	public := l.class.Kind() == "interface_declaration" || n.Child("explicit_interface_specifier").Exists()
	for child := range n.Children {
		switch child.Kind() {
		case "modifier":
			def.Flags |= modifierFlags(child.Text())
			public = public || child.Text() == "public"
		case "attribute_list":
			def.Flags |= l.pushAttributes(child)
		}
	}
	if !public && def.Flags&ir.Protected == 0 {
		def.Flags |= ir.Private
	}
	def.Annotations = l.stack[mark:]
	return def
}

func modifierFlags(modifier string) ir.Flags {
	switch modifier {
	case "static":
		return ir.Static
	case "const":
		return ir.Static | ir.Const
	case "readonly":
		return ir.Const
	case "protected", "internal":
		return ir.Protected
	case "abstract":
		return ir.Abstract
	case "partial":
		return ir.Partial
	}
	return 0
}

// pushAttributes pushes a call for each attribute, and returns the flags that they imply.
func (l *lowerer) pushAttributes(list syntax.Node) (flags ir.Flags) {
	for attribute := range list.Children {
		name := attribute.Field("name")
		switch short := strings.TrimSuffix(spelling(name), "Attribute"); {
		case short == "NonAction" || short == "NonHandler":
			flags = ir.Protected
		case short != "" && !onlyDocuments(short):
			mark := len(l.stack)
			for argument := range attribute.Child("attribute_argument_list").Children {
				l.stack.Step(l.attributeArgument(argument))
			}
			l.stack.Step(l.b.Call(lang.At(attribute), l.attributeType(name, short+"Attribute"), l.stack.Pop(mark)...))
		}
	}
	return flags
}

// onlyDocuments reports whether an attribute is for tools, so that no route should list it as a guard.
func onlyDocuments(name string) bool {
	switch name {
	case "Obsolete", "SuppressMessage", "Description", "ApiExplorerSettings", "Tags":
		return true
	}
	return strings.HasPrefix(name, "Produces") || strings.HasPrefix(name, "Swagger")
}

func (l *lowerer) attributeType(n syntax.Node, name string) ir.Ref {
	if n.Kind() == "qualified_name" {
		return l.b.Load(lang.At(n), l.rawType(n.First()), name)
	}
	return l.b.TypeName(lang.At(n), name)
}

func (l *lowerer) attributeArgument(n syntax.Node) ir.Ref {
	at, value := lang.At(n), lastOperand(n)
	switch {
	case n.Child("=").Exists() || n.Child(":").Exists():
		return l.b.Keyword(at, spelling(n.First()), l.expression(value))
	case value.Kind() == "assignment_expression":
		return l.b.Keyword(at, spelling(value.Field("left")), l.expression(value.Field("right")))
	}
	return l.expression(value)
}

// attributeValue returns the first argument of a declaration's attribute.
func attributeValue(declaration syntax.Node, name string) syntax.Node {
	for list := declaration.First(); list.Kind() == "attribute_list"; list = list.Next() {
		for attribute := range list.Children {
			if strings.TrimSuffix(spelling(attribute.Field("name")), "Attribute") == name {
				return lastOperand(attribute.Child("attribute_argument_list").First())
			}
		}
	}
	return syntax.Node{}
}

// pushValidation does for a method what the framework does before it calls it: it refuses a parameter that does not match its pattern.
func (l *lowerer) pushValidation(method syntax.Node) {
	b := l.b
	for parameter := range method.Field("parameters").Children {
		pattern := attributeValue(parameter, "RegularExpression")
		// A controller with views is only told, and has to ask.
		if !pattern.Exists() || spelling(l.class.Child("base_list").First()) == "Controller" && !strings.Contains(method.Text(), "ModelState") {
			continue
		}
		at := lang.At(pattern)
		whole := b.Concat(at, b.String(at, "^(?:"), l.expression(pattern), b.String(at, ")$"))
		matches := b.Call(at, b.Load(at, b.TypeName(at, "Regex"), "IsMatch"), l.variable(parameter.Field("name")), whole)
		l.stack.Step(b.If(at, matches, 0, b.Throw(at, 0)))
	}
}
