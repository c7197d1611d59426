package javascript

import (
	"github.com/sluice/sluice/internal/analysis/ir"
	"github.com/sluice/sluice/internal/analysis/lang"
	"github.com/sluice/sluice/internal/analysis/syntax"
)

// fromRoot starts the name of a module that is relative to the project's root.
const fromRoot = "main:"

func (l *lowerer) importOf(at ir.Span, module string) ir.Ref {
	l.lastImport = l.b.Import(at, module)
	return l.lastImport
}

// requiredModule returns the module that a call of require or import names with a literal.
func requiredModule(call syntax.Node) (module string, ok bool) {
	callee := call.First().Text()
	if call.Kind() != "call_expression" || callee != "require" && callee != "import" && callee != "require.main.require" {
		return "", false
	}
	argument := call.Field("arguments").First()
	if !isPlainString(argument) {
		return "", false
	}
	if module = stringValue(argument); callee == "require.main.require" && isRelative(module) {
		module = fromRoot + module
	}
	return module, true
}

// defineRequired treats "const a = require(...)" and "const {a, b: c} = require(...)" as imports.
func (l *lowerer) defineRequired(target, value syntax.Node) bool {
	module, ok := requiredModule(unwrap(value))
	if !ok {
		return false
	}
	if target.Kind() == "identifier" {
		l.stack.Step(l.define(target, lang.At(target), l.importOf(lang.At(value), module)))
		return true
	}
	for member := range target.Children {
		renamed := member.Field("value").Kind() == "identifier" && !isComputed(member.Field("key"))
		if !renamed && member.Kind() != "shorthand_property_identifier_pattern" {
			return false
		}
	}
	for member := range target.Children {
		key, name := member, member
		if member.Kind() == "pair_pattern" {
			key, name = member.Field("key"), member.Field("value")
		}
		at := lang.At(member)
		l.stack.Step(l.define(name, at, l.load(at, l.importOf(lang.At(value), module), propertyName(key))))
	}
	return true
}

// specifierNames returns the two sides of "a as b", which are the same with no "as".
func specifierNames(n syntax.Node) (name, alias syntax.Node) {
	if name, alias = n.Field("name"), n.Field("alias"); !alias.Exists() {
		alias = name
	}
	return name, alias
}

func (l *lowerer) importStatement(n syntax.Node) ir.Ref {
	mark, source, clause := len(l.stack), n.Field("source"), n.Child("import_clause")
	if required := n.Child("import_require_clause"); required.Exists() {
		source = required.Field("source")
		return l.define(required.First(), lang.At(n), l.importOf(lang.At(source), stringValue(source)))
	}
	module := func() ir.Ref { return l.importOf(lang.At(source), stringValue(source)) }
	if !clause.Exists() {
		return module()
	}
	for part := range clause.Children {
		switch at := lang.At(part); part.Kind() {
		case "identifier":
			l.stack.Step(l.define(part, at, l.load(at, module(), "default")))
		case "namespace_import":
			l.stack.Step(l.define(part.First(), at, module()))
		case "named_imports":
			for specifier := range part.Children {
				name, alias := specifierNames(specifier)
				l.stack.Step(l.define(alias, lang.At(specifier), l.load(lang.At(specifier), module(), propertyName(name))))
			}
		}
	}
	return l.seq(n, mark)
}

func (l *lowerer) export(at ir.Span, name string, value ir.Ref) ir.Ref {
	return l.b.Assign(at, l.b.Load(at, l.b.Name(at, l.exports), name), value)
}

func (l *lowerer) exportStatement(n syntax.Node) ir.Ref {
	b, at, source := l.b, lang.At(n), n.Field("source")
	module := func() ir.Ref { return l.importOf(lang.At(source), stringValue(source)) }
	if declaration := n.Field("declaration"); declaration.Exists() {
		return l.exportDeclaration(n, declaration)
	}
	if value := n.Field("value"); value.Kind() == "class" {
		return l.export(at, "default", l.classExpression(value, n.Child("default"), n))
	} else if value.Exists() {
		return l.export(at, "default", l.named(value, n.Child("default")))
	}
	if clause := n.Child("export_clause"); clause.Exists() {
		mark := len(l.stack)
		for specifier := range clause.Children {
			name, alias := specifierNames(specifier)
			if at = lang.At(specifier); source.Exists() {
				l.stack.Push(l.export(at, propertyName(alias), l.load(at, module(), propertyName(name))))
			} else {
				l.stack.Push(l.export(at, propertyName(alias), l.name(name)))
			}
		}
		return l.seq(n, mark)
	}
	switch namespace := n.Child("namespace_export"); {
	case namespace.Exists():
		return l.export(at, propertyName(namespace.First()), module())
	case source.Exists():
		return b.Call(at, b.Load(at, b.Name(at, "Object"), "assign"), b.Name(at, l.exports), module())
	case n.Child("=").Exists():
		return b.Assign(at, b.Name(at, exportsName), l.expr(n.First()))
	}
	return 0
}

func (l *lowerer) exportDeclaration(n, declaration syntax.Node) ir.Ref {
	mark, name := len(l.stack), declaration.Field("name")
	switch declaration.Kind() {
	case "interface_declaration", "type_alias_declaration":
		l.noteType(declaration, true)
		return 0
	case "ambient_declaration", "function_signature":
		return 0
	case "lexical_declaration", "variable_declaration":
		l.stack.Step(l.statement(declaration))
		l.exportVariables(declaration)
		return l.seq(n, mark)
	case "class_declaration", "abstract_class_declaration":
		l.stack.Step(l.classDeclaration(declaration, n))
	case "import_alias":
		name = declaration.First()
		fallthrough
	default:
		l.stack.Step(l.statement(declaration))
	}
	if name = outermost(name); n.Child("default").Exists() {
		l.stack.Push(l.export(lang.At(name), "default", l.name(name)))
	} else {
		l.stack.Push(l.export(lang.At(name), name.Text(), l.name(name)))
	}
	return l.seq(n, mark)
}

func (l *lowerer) exportVariables(declaration syntax.Node) {
	changes := declaration.Field("kind").Kind() != "const" && l.b.AtTop()
	if changes && l.live == nil {
		l.live = map[string]bool{}
	}
	for declarator := range declaration.Children {
		for name := range boundNames(declarator.Field("name")) {
			l.stack.Push(l.export(lang.At(name), name.Text(), l.name(name)))
			if changes {
				l.live[name.Text()] = true
			}
		}
	}
}

// outermost returns the a of a.b.c.
func outermost(name syntax.Node) syntax.Node {
	for name.Field("object").Exists() {
		name = name.Field("object")
	}
	return name
}

// namespace lowers a TypeScript namespace to an object that its exports are written to.
func (l *lowerer) namespace(n syntax.Node) ir.Ref {
	const inner = "#namespace"
	b, mark, name, outer := l.b, len(l.stack), n.Field("name"), l.exports
	at := lang.At(name)
	l.declare(variable(outermost(name)), ir.WholeBlock)
	object := l.openNamespace(name)
	b.BeginBlock()
	b.Declare(inner, ir.WholeBlock)
	l.stack.Push(b.Assign(at, b.Name(at, inner), object))
	l.exports = inner
	l.statements(n.Field("body").First())
	l.exports = outer
	b.EndBlock()
	return l.seq(n, mark)
}

// openNamespace is "name = name || {}" for each level, since a namespace may add to an earlier one or to a class.
func (l *lowerer) openNamespace(name syntax.Node) ir.Ref {
	if parent := name.Field("object"); parent.Exists() {
		l.stack.Push(l.openNamespace(parent))
	}
	at := lang.At(name)
	return l.b.Assign(at, l.expr(name), l.b.Or(at, l.expr(name), l.b.Object(at, 0)))
}
