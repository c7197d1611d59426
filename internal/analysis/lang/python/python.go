// Package python lowers Python 2 and 3 to the IR, and resolves its imports.
package python

import (
	"sync"

	grammar "github.com/tree-sitter/tree-sitter-python/bindings/go"

	"github.com/sluice/sluice/internal/analysis/ir"
	"github.com/sluice/sluice/internal/analysis/lang"
	"github.com/sluice/sluice/internal/analysis/syntax"
)

// Language returns the front end.
func Language() *lang.Language {
	python := sync.OnceValue(func() *syntax.Grammar { return syntax.NewGrammar(grammar.Language()) })
	return &lang.Language{
		ID:         "python",
		Extensions: map[string]string{".py": "Python", ".pyw": "Python"},
		Traits:     lang.Traits{ExplicitReceiver: true, CallConstructs: true, OperatorMethods: true},
		Lower: func(b *ir.Builder, source lang.Source) (ir.Ref, error) {
			root, err := source.Parse(b, python())
			if err != nil {
				return 0, err
			}
			l := lowerer{b: b, path: source.Path, stack: make(lang.Stack, 0, 128)}
			return l.module(root), nil
		},
		NewResolver: newResolver,
	}
}

type node = syntax.Node

// A lowerer holds the state of one file.
type lowerer struct {
	// response is the newest call that makes a response whose type is set afterwards, to responseType.
	response     node
	responseType string

	b         *ir.Builder
	path      string
	stack     lang.Stack
	text      []byte
	wildcards []ir.Ref
	// imported holds the packages that "import a.b" has declared, and records the Record classes.
	imported, records map[string]bool
	frame
}

// A frame is the state that each function starts afresh.
type frame struct {
	inFunction bool
	// receiver is the variable that super() stands on.
	receiver  string
	nonlocals []string
	// entered receives what a context manager yields.
	entered ir.Ref
	// class is set directly inside a class's body.
	class *classScope
	loop  loopState
}

func (l *lowerer) module(root node) ir.Ref {
	if root.Kind() != "module" {
		return l.unknown(root)
	}
	l.topLevel(root)
	l.b.SetWildcards(l.wildcards)
	return l.b.Seq(at(root), l.stack.Pop(0)...)
}

// topLevel declares the definitions and imports that always run, and pushes the other statements.
func (l *lowerer) topLevel(block node) {
	for n := first(block); n.Exists(); n = next(n) {
		switch n.Kind() {
		case "function_definition", "class_definition", "decorated_definition":
			if name, value := l.definition(n); value != 0 {
				l.declare(name, value)
			}
		case "import_statement", "import_from_statement":
			l.stack.Step(l.importStatement(n, true))
		default:
			if n.Kind() == "if_statement" && lastName(n.Field("condition")) == "TYPE_CHECKING" && !n.Field("alternative").Exists() {
				l.topLevel(n.Field("consequence"))
			} else {
				l.stack.Step(l.statement(n))
			}
		}
	}
}

func (l *lowerer) declare(name node, value ir.Ref) {
	l.b.Decl(ir.Def{Name: name.Text(), Flags: ir.Const, Span: at(name), NameSpan: at(name), Value: value})
}

func (l *lowerer) unknown(n node) ir.Ref {
	mark := len(l.stack)
	for child := first(n); child.Exists(); child = next(child) {
		l.stack.Step(l.statement(child))
	}
	return l.b.Unknown(at(n), n.Kind(), l.stack.Pop(mark)...)
}

// sequence joins the steps pushed since mark.
func (l *lowerer) sequence(n node, mark int) ir.Ref {
	return l.stack.Sequence(l.b, at(n), mark)
}

func at(n node) ir.Span { return lang.At(n) }

// first and next step over backslash continuations, which the grammar keeps as nodes.
func first(n node) node { return skipContinuations(n.First()) }
func next(n node) node  { return skipContinuations(n.Next()) }

func skipContinuations(n node) node {
	for n.Kind() == "line_continuation" {
		n = n.Next()
	}
	return n
}

// lastName gives c for c, a.b.c, a.c(...) and a.c[...], and otherwise "".
func lastName(n node) string {
	switch n.Kind() {
	case "identifier":
		return n.Text()
	case "attribute", "member_type":
		return next(first(n)).Text()
	case "call", "subscript", "generic_type", "type", "decorator":
		return lastName(first(n))
	}
	return ""
}
