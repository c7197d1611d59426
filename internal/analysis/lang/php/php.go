// Package php lowers PHP to the IR.
//
// A file's top-level code is one Script function. Its classes, functions and constants are declared
// for the whole project under their qualified names. Variables and properties keep their "$", which
// sets them apart from functions and methods, and a function's global variable is a free name.
package php

import (
	grammar "github.com/tree-sitter/tree-sitter-php/bindings/go"

	"github.com/sluice/sluice/internal/analysis/ir"
	"github.com/sluice/sluice/internal/analysis/lang"
	"github.com/sluice/sluice/internal/analysis/syntax"
)

// Language returns the PHP front end.
func Language() *lang.Language {
	php := syntax.NewGrammar(grammar.LanguagePHP())
	return &lang.Language{
		ID:          "php",
		Extensions:  map[string]string{".php": "PHP", ".phtml": "PHP"},
		Traits:      lang.Traits{LooseNames: true, NamedCallables: true, DelimitedPatterns: true, Sigil: "$"},
		Lower:       func(b *ir.Builder, source lang.Source) (ir.Ref, error) { return 0, lower(b, source, php) },
		NewResolver: newResolver,
	}
}

func lower(b *ir.Builder, source lang.Source, php *syntax.Grammar) error {
	root, err := parse(b, source, php)
	if err != nil {
		return err
	}
	l := lowerer{b: b, path: source.Path, text: source.Text, stack: make(lang.Stack, 0, 64), namespace: &namespace{}}
	l.findMarkup(root)
	l.file(root)
	return nil
}

// Names that the lowering makes up. No source can spell those in angle brackets, and core.yaml gives them meaning.
const (
	this          = "$this"
	appendCall    = "<append>"
	callableCheck = "<callable>"
	removeCall    = "<remove>"
	// objectMark annotates a parameter whose type is a class, which no request fills with text.
	objectMark = "<object>"
)

type lowerer struct {
	b     *ir.Builder
	path  string
	text  []byte
	stack lang.Stack
	// hoisted are the declarations that wait until no function is open.
	hoisted []hoisted
	// markup is the text outside the PHP tags, in order.
	markup        []ir.Span
	defines       int
	usesSession   bool
	checksEndings func() bool
	*namespace
	*function
	class
}

type hoisted struct {
	node      syntax.Node
	namespace *namespace
}

// sequence pops the refs pushed since mark as one node.
func (l *lowerer) sequence(at ir.Span, mark int) ir.Ref {
	return l.stack.Sequence(l.b, at, mark)
}

// builtIn calls a function of the language, or one that stands for a statement.
func (l *lowerer) builtIn(at ir.Span, name string, args ...ir.Ref) ir.Ref {
	return l.b.Call(at, l.b.Name(at, name), args...)
}

func lastChild(n syntax.Node) (last syntax.Node) {
	for child := range n.Children {
		last = child
	}
	return last
}
