package python

import (
	"strings"

	"github.com/sluice/sluice/internal/analysis/ir"
)

// A classScope is a class whose body is being lowered.
type classScope struct {
	name   string
	outer  *classScope
	record bool
	// members are the fields and classes so far, which the rest of the body reads by bare name.
	members []string
}

func (l *lowerer) classRef(span ir.Span, class *classScope) ir.Ref {
	if class.outer == nil {
		return l.b.Name(span, class.name)
	}
	return l.b.Load(span, l.classRef(span, class.outer), class.name)
}

func (l *lowerer) classDefinition(n, decorated node) ir.Ref {
	name := n.Field("name")
	def := ir.Def{Name: name.Text(), Span: at(n), NameSpan: at(name), Flags: l.classFlags(n, decorated)}
	if def.Flags&ir.Record != 0 {
		if l.records == nil {
			l.records = map[string]bool{}
		}
		l.records[def.Name] = true
	}
	mark := l.pushDecorators(decorated)
	bases := len(l.stack)
	for base := first(n.Field("superclasses")); base.Exists(); base = next(base) {
		switch {
		case base.Kind() == "keyword_argument" || base.Text() == "object" || lastName(base) == "Generic":
		case base.Kind() == "subscript":
			l.stack.Step(l.expression(first(base)))
		default:
			l.stack.Step(l.expression(base))
		}
	}
	def.Annotations = l.stack[mark:bases]
	l.b.BeginClass(def, l.stack[bases:])
	l.stack.Pop(mark)
	outer := l.class
	l.class = &classScope{name: def.Name, outer: outer, record: def.Flags&ir.Record != 0}
	l.member(n.Field("body"))
	l.class = outer
	return l.b.EndClass()
}

func (l *lowerer) classFlags(n, decorated node) (flags ir.Flags) {
	for decorator := first(decorated); decorator.Kind() == "decorator"; decorator = next(decorator) {
		switch lastName(decorator) {
		case "dataclass", "define", "frozen", "mutable", "attrs", "s":
			flags |= ir.Record
		}
	}
	bases := n.Field("superclasses")
	for base := first(bases); base.Exists(); base = next(base) {
		switch name := lastName(base); name {
		case "BaseModel", "BaseSettings", "SQLModel", "NamedTuple", "TypedDict", "Struct":
			flags |= ir.Record
		case "Enum", "IntEnum", "StrEnum", "Flag", "IntFlag", "TextChoices", "IntegerChoices":
			return ir.Enum
		case "Protocol", "ABC":
			flags |= ir.Abstract
		default:
			if l.records[name] {
				flags |= ir.Record
			}
		}
	}
	if first(bases).Exists() && onlyDeclaresFields(n.Field("body")) {
		flags |= ir.Record
	}
	return flags
}

// onlyDeclaresFields recognises a record whose base is in another file: it has a field with a type and no value, and no plain method.
func onlyDeclaresFields(body node) (declares bool) {
	for member := first(body); member.Exists(); member = next(member) {
		if member.Kind() == "function_definition" {
			return false
		}
		field := first(member)
		declares = declares || field.Kind() == "assignment" && !field.Field("right").Exists()
	}
	return declares
}

func (l *lowerer) member(n node) {
	switch n.Kind() {
	case "function_definition":
		l.b.Method(l.function(n, node{}, true))
	case "class_definition", "decorated_definition":
		if inner := n.Field("definition"); inner.Kind() == "function_definition" {
			if method := l.function(inner, n, true); method != 0 {
				l.b.Method(method)
			}
		} else if name, class := l.definition(n); class != 0 {
			l.addField(ir.Def{Name: name.Text(), Flags: ir.Static | ir.Const, Span: at(name), Value: class})
		}
	case "block", "if_statement", "elif_clause", "else_clause", "try_statement", "except_clause", "finally_clause":
		for child := first(n); child.Exists(); child = next(child) {
			l.member(child)
		}
	case "", "pass_statement", "identifier", "attribute":
	default:
		if value := first(n); value.Kind() == "assignment" && first(value).Kind() == "identifier" {
			l.field(value)
		} else if n.Kind() != "expression_statement" || !isDocstring(n) && value.Kind() != "ellipsis" {
			// Other code in a class's body becomes a method that nothing calls.
			outer := l.beginFunction(ir.Def{Name: "<body>", Flags: ir.Static | ir.Private, Span: at(n), NameSpan: at(n)})
			l.b.Method(l.endFunction(outer, l.statement(n)))
		}
	}
}

func (l *lowerer) field(assignment node) {
	name, annotation, value := first(assignment), assignment.Field("type"), assignment.Field("right")
	def := ir.Def{Name: name.Text(), Span: at(assignment), NameSpan: at(name), Type: l.declaredType(annotation, value)}
	declared := annotation.Exists() && lastName(annotation) != "ClassVar"
	attribute := l.class.record && value.Kind() == "call" && strings.HasPrefix(value.Text(), "attr")
	switch instance := attribute || declared && (l.class.record || !value.Exists()); {
	case value.Kind() == "assignment" && first(value).Kind() == "identifier":
		l.field(value)
		def.Flags, def.Value = ir.Static, l.expression(first(value))
	case !instance:
		def.Flags, def.Value = ir.Static, l.expression(value)
	case value.Kind() == "string" || !first(value).Exists() && value.Kind() != "identifier":
		def.Value = l.expression(value)
	default:
		outer := l.frame
		l.frame = frame{inFunction: true}
		def.Value = l.b.Initializer(at(value), "<self>", func() ir.Ref { return l.expression(value) })
		l.frame = outer
	}
	def.Annotations = l.stack.Pop(l.pushMetadata(annotation))
	l.addField(def)
}

// maxMembers keeps the search for a bare name short in a class that is a long table of constants.
const maxMembers = 256

func (l *lowerer) addField(def ir.Def) {
	l.b.Field(def)
	if def.Flags&ir.Static != 0 && len(l.class.members) < maxMembers {
		l.class.members = append(l.class.members, def.Name)
	}
}
