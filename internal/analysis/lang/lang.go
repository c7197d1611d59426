// Package lang is the contract between a language's front end and the rest of the analyzer.
// A front end knows its grammar and the IR, and nothing of libraries or taint.
package lang

import (
	"context"

	"github.com/sluice/sluice/internal/analysis/ir"
	"github.com/sluice/sluice/internal/analysis/syntax"
)

// A Language is one front end.
type Language struct {
	// ID is the language's name in specs.
	ID string
	// Extensions maps each lower-case file extension, dot included, to the name that people use.
	Extensions map[string]string
	// Claims names the kind of a file that the front end takes whatever its extension, or returns "". It may be nil.
	Claims func(path string) string
	Traits Traits
	// Lower builds the file and returns its top-level code. The builder is already Reset.
	// Text that parses only in part is lowered as far as it goes, with SetDamage.
	Lower func(b *ir.Builder, source Source) (ir.Ref, error)
	// Manifest reports whether a file that is not source helps to resolve imports. It may be nil.
	Manifest func(path string) bool
	// NewResolver prepares to resolve imports among the project's source files, in path order.
	NewResolver func(paths []string, manifests map[string][]byte) Resolver
}

// Traits are the few ways in which languages give the same IR different meanings.
type Traits struct {
	// ImplicitMembers: a bare name may be a member of an enclosing class, or of its receiver "this".
	ImplicitMembers bool
	// ExplicitReceiver: a method read from its class takes the receiver as its first argument.
	ExplicitReceiver bool
	// CallConstructs: calling a class makes an instance. Otherwise that converts a value to the type.
	CallConstructs bool
	// EnforcedTypes: a declared type holds at run time, so an int holds no text.
	EnforcedTypes bool
	// StructuralInterfaces: a type implements an interface by having its methods.
	StructuralInterfaces bool
	// Overloads: methods have names apart from fields, one name may have several, an array may stand
	// for variable arguments, and a missing getter or setter is a generated one.
	Overloads bool
	// FunctionalInterfaces: a function value is an object with one method, and an anonymous class may be a callback.
	FunctionalInterfaces bool
	// DottedPackages: code may name a package with no import, and specs name classes by their packages.
	DottedPackages bool
	// Structs: a type holds the types that it embeds in fields, and fields often hold functions.
	Structs bool
	// MultipleResults: a call gives several results, of which the last may be an error.
	MultipleResults bool
	// OperatorMethods: "/", "*" and "|" may join paths, strings and collections.
	OperatorMethods bool
	// Properties: fields and methods share one set of names, and a bare name may be any of them, even a library
	// base's. Storing a field calls the method NAME= if there is one, and indexing calls Item or Item=.
	Properties bool
	// HiddenImports: other files or the build may import packages for a file, so a name that leads nowhere may be in any.
	HiddenImports bool
	// OpenClasses: a class with a library class's qualified name adds to that class.
	OpenClasses bool
	// Messages: a call with no arguments reads a field, a store runs the method "NAME=" if there is one,
	// a class's own methods have names apart from those of its instances, and text has the library type String.
	Messages bool
	// Blocks: keyword arguments fill only ByName parameters, and the others make one last positional
	// argument. The keyword "<block>" holds a callback, which takes a pair apart if it has two parameters.
	Blocks bool
	// LooseNames: a function or class that is not found as spelled may differ in letter case, or be in a namespace.
	LooseNames bool
	// NamedCallables: a string may stand for the function or middleware that it names.
	NamedCallables bool
	// DelimitedPatterns: a regular expression is written between delimiters, with its flags after them.
	DelimitedPatterns bool
	// Sigil starts the names of variables and fields, and is no part of the key or column that stands for one.
	Sigil string
	// Prelude lists the modules whose members every file sees, such as java.lang.
	Prelude []string
}

// A Source is a file to lower. Its text is UTF-8 with "\n" line ends.
type Source struct {
	Path    string
	Text    []byte
	Context context.Context
	Parser  *syntax.Parser
}

// Parse parses the source with a tree-sitter grammar, and records any damage in b.
func (s Source) Parse(b *ir.Builder, grammar *syntax.Grammar) (syntax.Node, error) {
	tree, err := s.Parser.Parse(s.Context, grammar, s.Text)
	if err != nil {
		return syntax.Node{}, err
	}
	b.SetDamage(tree.Damage())
	return tree.Root(), nil
}

// At returns a node's span.
func At(n syntax.Node) ir.Span {
	start, end := n.Span()
	return ir.Span{Start: start, End: end}
}

// A Resolver says what the module of an Import means in the file at path from.
type Resolver func(from, module string) Target

// A Target is where an import may lead. The first of File, Package and Library that exists wins.
type Target struct {
	// File is the path of a source file of the project.
	File string
	// Package is a name that files of the project may have given to SetPackage.
	Package string
	// Prefix, if set, says that a member which the target lacks may be the module Prefix+member.
	// A target with only a Prefix is a folder of modules.
	Prefix string
	// Library is the module's name in specs.
	Library string
}
