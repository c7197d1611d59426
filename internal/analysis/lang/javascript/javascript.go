// Package javascript lowers JavaScript and TypeScript, with JSX, to the IR.
//
// CommonJS and ES modules share one model: each file has a global "#exports", which is what
// importing the file gives. Names that start with "#" are the front end's own.
package javascript

import (
	"path"
	"strings"

	jsgrammar "github.com/tree-sitter/tree-sitter-javascript/bindings/go"
	tsgrammar "github.com/tree-sitter/tree-sitter-typescript/bindings/go"

	"github.com/sluice/sluice/internal/analysis/ir"
	"github.com/sluice/sluice/internal/analysis/lang"
	"github.com/sluice/sluice/internal/analysis/syntax"
)

const exportsName = "#exports"

// Language returns the front end.
func Language() *lang.Language {
	js := syntax.NewGrammar(jsgrammar.Language())
	ts := syntax.NewGrammar(tsgrammar.LanguageTypescript())
	tsx := syntax.NewGrammar(tsgrammar.LanguageTSX())
	return &lang.Language{
		ID: "javascript",
		Extensions: map[string]string{
			".js": "JavaScript", ".jsx": "JavaScript", ".mjs": "JavaScript", ".cjs": "JavaScript",
			".ts": "TypeScript", ".tsx": "TypeScript", ".mts": "TypeScript", ".cts": "TypeScript", ".vue": "Vue",
		},
		Lower: func(b *ir.Builder, source lang.Source) (ir.Ref, error) {
			name, grammar := strings.ToLower(source.Path), js
			var vue *component
			if path.Ext(name) == ".vue" {
				vue = readComponent(source.Path, source.Text)
				name, source.Text = name+vue.extension, vue.script
			}
			switch extension := path.Ext(name); extension {
			case ".ts", ".mts", ".cts":
				if path.Ext(strings.TrimSuffix(name, extension)) == ".d" {
					return 0, nil
				}
				grammar = ts
			case ".tsx":
				grammar = tsx
			}
			root, err := source.Parse(b, grammar)
			if err != nil {
				return 0, err
			}
			l := lowerer{b: b, stack: make(lang.Stack, 0, 64), exports: exportsName}
			body := l.program(root)
			if vue != nil {
				vue.lowerTemplate(b)
			}
			return body, nil
		},
		Manifest:    isManifest,
		NewResolver: newResolver,
	}
}

type lowerer struct {
	b     *ir.Builder
	stack lang.Stack
	frame frame
	// exports names the object that "export" writes to: the file's, or a namespace.
	exports string
	// live lists the exported variables that may be assigned again.
	live map[string]bool
	// values lists the names that the top of the file declares, and types its interfaces and aliases.
	values []string
	types  []typeDeclaration
	// serves: the file starts with "use server". exporting: an export's own function is yet to be lowered.
	serves, exporting bool
	// lastImport is the newest Import node.
	lastImport ir.Ref
	// resolvers is the newest object that holds GraphQL resolvers, and resolver the newest member that is one.
	resolvers, resolver syntax.Node
	// checkedHandler is the newest route handler that runs after checks of checkedFields.
	checkedHandler syntax.Node
	checkedFields  []checkedField
}

// A frame is what the innermost function that is not an arrow has been seen to use.
type frame struct {
	this, arguments bool
	// class is what "this" means in a static field or block.
	class string
}

func (l *lowerer) program(root syntax.Node) ir.Ref {
	l.b.Decl(ir.Def{Name: exportsName, Value: l.b.Object(ir.Span{}, 0)})
	l.b.SetExports(exportsName)
	l.serves = usesServer(root)
	l.statements(root.First())
	l.declareTypes()
	return l.seq(root, 0)
}

func (l *lowerer) seq(n syntax.Node, mark int) ir.Ref {
	return l.stack.Sequence(l.b, lang.At(n), mark)
}

// unknown keeps whatever can be lowered of text that did not parse.
func (l *lowerer) unknown(n syntax.Node) ir.Ref {
	mark := len(l.stack)
	for child := range n.Children {
		l.stack.Step(l.statement(child))
	}
	return l.b.Unknown(lang.At(n), n.Kind(), l.stack.Pop(mark)...)
}

// variable is the IR's name for an identifier. Renaming "exports" everywhere lets a local one hide the module's.
func variable(n syntax.Node) string {
	if name := n.Text(); name != "exports" {
		return name
	}
	return exportsName
}

func (l *lowerer) name(n syntax.Node) ir.Ref { return l.b.Name(lang.At(n), variable(n)) }

func (l *lowerer) declare(name string, visibility ir.Visibility) {
	if l.b.AtTop() {
		l.values = append(l.values, name)
	}
	l.b.Declare(name, visibility)
}

// define binds a name that never changes. At the top of a file that takes no statement.
func (l *lowerer) define(name syntax.Node, at ir.Span, value ir.Ref) ir.Ref {
	if !name.Exists() {
		return value
	}
	l.declare(variable(name), ir.WholeBlock)
	if !l.b.AtTop() || variable(name) == exportsName {
		return l.b.Assign(at, l.name(name), value)
	}
	l.b.Decl(ir.Def{Name: name.Text(), Flags: ir.Const, Span: at, NameSpan: lang.At(name), Value: value})
	return 0
}
