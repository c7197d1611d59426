// Package java lowers Java to the IR, with its JSP pages and MyBatis mappers.
//
// Fields and methods are declared in no scope: a bare name that is not a local stays
// free, and the solver looks for it in the enclosing classes.
package java

import (
	grammar "github.com/tree-sitter/tree-sitter-java/bindings/go"

	"github.com/sluice/sluice/internal/analysis/ir"
	"github.com/sluice/sluice/internal/analysis/lang"
	"github.com/sluice/sluice/internal/analysis/syntax"
)

// Language returns the Java front end.
func Language() *lang.Language {
	java := syntax.NewGrammar(grammar.Language())
	return &lang.Language{
		ID:          "java",
		Extensions:  map[string]string{".java": "Java", ".jsp": "JSP"},
		Claims:      claims,
		Traits:      lang.Traits{ImplicitMembers: true, Overloads: true, FunctionalInterfaces: true, DottedPackages: true, EnforcedTypes: true, Prelude: []string{"java.lang"}},
		Lower:       func(b *ir.Builder, source lang.Source) (ir.Ref, error) { return lower(b, source, java) },
		NewResolver: func([]string, map[string][]byte) lang.Resolver { return resolve },
	}
}

func lower(b *ir.Builder, source lang.Source, java *syntax.Grammar) (ir.Ref, error) {
	l := lowerer{b: b, stack: make(lang.Stack, 0, 64), locals: make([]local, 0, 32)}
	if isXML(source.Path) {
		l.mapperFile(source.Text)
		return 0, nil
	}
	var jsp *page
	if isPage(source.Path) {
		jsp = readPage(source.Text)
		source.Text = jsp.java
	}
	root, err := source.Parse(b, java)
	if err != nil {
		return 0, err
	}
	if jsp != nil {
		l.pageFile(jsp, root)
		return 0, nil
	}
	return l.file(root), nil
}

// Names that the lowering makes up. No source can spell those in angle brackets.
const (
	this           = "this"
	constructor    = "<init>"
	staticBlock    = "<clinit>"
	instanceBlock  = "<block>"
	anonymousThis  = "<this>"
	switchLabel    = "<switch>"
	otherArguments = "<arguments>"
)

type lowerer struct {
	b     *ir.Builder
	stack lang.Stack
	// locals and typeVariables are those in scope, innermost last.
	locals        []local
	typeVariables []string
	// staticImports are the qualified names of the members imported one by one.
	staticImports []syntax.Node
	inPage        bool
	// mapStruct: the file imports that library.
	mapStruct bool
	// servesGRPC: the method that is about to begin is a service's.
	servesGRPC bool
	// takesBody: the method whose parameters are being read handles a request with a body.
	takesBody bool
	context
}

// context is what the code being lowered is inside of.
type context struct {
	// class names the innermost class that has a name, and instance says whether its "this" is in scope.
	class    string
	instance bool
	// anonymous is the innermost class, if that has no name.
	anonymous anonymousClass
	// yielded holds the value of the innermost switch expression.
	yielded ir.Ref
}

type local struct {
	name     string
	declared declaredType
}

// sequence pops the refs pushed since mark as one node.
func (l *lowerer) sequence(at ir.Span, mark int) ir.Ref {
	return l.stack.Sequence(l.b, at, mark)
}

func (l *lowerer) beginBlock() (outerLocals int) {
	l.b.BeginBlock()
	return len(l.locals)
}

func (l *lowerer) endBlock(outerLocals int) {
	l.b.EndBlock()
	l.locals = l.locals[:outerLocals]
}

// declare makes a local variable, and returns it as a target.
func (l *lowerer) declare(name syntax.Node, declared declaredType) ir.Ref {
	l.b.Declare(name.Text(), ir.FromHere)
	l.locals = append(l.locals, local{name.Text(), declared})
	return l.name(name)
}

// maxLocals bounds a search of the locals, so that a method with thousands of them costs linear time.
const maxLocals = 256

func (l *lowerer) local(name string) (declaredType, bool) {
	for i := len(l.locals) - 1; i >= max(0, len(l.locals)-maxLocals); i-- {
		if l.locals[i].name == name {
			return l.locals[i].declared, true
		}
	}
	return declaredType{}, false
}

func (l *lowerer) name(n syntax.Node) ir.Ref { return l.b.Name(lang.At(n), n.Text()) }

// between spans from the start of first to the end of last.
func between(first, last syntax.Node) ir.Span {
	at := lang.At(first)
	at.End = max(at.End, lang.At(last).End)
	return at
}

func lastChild(n syntax.Node) (last syntax.Node) {
	for child := range n.Children {
		last = child
	}
	return last
}
