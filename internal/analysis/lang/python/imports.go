package python

import (
	"path"
	"strings"

	"github.com/sluice/sluice/internal/analysis/ir"
)

// importStatement binds the imported names: as declarations if top is set, and otherwise by the steps that it returns.
func (l *lowerer) importStatement(n node, top bool) ir.Ref {
	mark, from := len(l.stack), n.Field("module_name")
	for item := first(n); item.Exists(); item = next(item) {
		if item.Kind() == "wildcard_import" {
			l.wildcards = append(l.wildcards, l.b.Import(at(from), moduleName(from)))
		}
		if item.FieldName() != "name" {
			continue
		}
		name, alias := item, item.Field("alias")
		if alias.Exists() {
			name = first(item)
		}
		var value ir.Ref
		switch {
		case from.Exists():
			value = l.importedMember(at(item), moduleName(from), name.Text(), top)
		case alias.Exists():
			value = l.b.Import(at(item), moduleName(name))
		default:
			value = l.importedPackage(name, top)
		}
		if !alias.Exists() {
			alias = first(name)
		}
		if value != 0 && top {
			l.declare(alias, value)
		} else if value != 0 {
			l.stack.Push(l.assign(at(item), alias, value))
		}
	}
	return l.sequence(n, mark)
}

func moduleName(n node) string {
	if name := n.Text(); !strings.ContainsAny(name, " \t\\") {
		return name
	}
	return strings.Join(strings.Fields(strings.ReplaceAll(n.Text(), `\`, " ")), "")
}

// importedPackage gives a for "import a.b", or 0 if the file has declared it already.
func (l *lowerer) importedPackage(name node, top bool) ir.Ref {
	root := first(name)
	if next(root).Exists() {
		l.stack.Push(l.b.Import(at(name), moduleName(name)))
	}
	if top {
		if l.imported[root.Text()] {
			return 0
		}
		if l.imported == nil {
			l.imported = map[string]bool{}
		}
		l.imported[root.Text()] = true
	}
	return l.b.Import(at(root), root.Text())
}

func (l *lowerer) importedMember(span ir.Span, module, member string, top bool) ir.Ref {
	// A package that imports from itself means a submodule, not the name that it is about to bind.
	if folder, file := path.Split(l.path); top && file == "__init__.py" {
		if module == "." {
			return l.b.Import(span, "."+member)
		}
		if strings.HasSuffix("/"+folder, "/"+strings.ReplaceAll(module, ".", "/")+"/") {
			return l.b.Import(span, module+"."+member)
		}
	}
	return l.b.Load(span, l.b.Import(span, module), member)
}
