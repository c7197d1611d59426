// Package csharp lowers C# to the IR.
//
// Members are declared in no scope: a bare name that is not a local stays free, and the
// solver looks for it in the enclosing classes. A task is the value that it gives.
package csharp

import (
	"bytes"
	"cmp"

	grammar "github.com/tree-sitter/tree-sitter-c-sharp/bindings/go"

	"github.com/sluice/sluice/internal/analysis/ir"
	"github.com/sluice/sluice/internal/analysis/lang"
	"github.com/sluice/sluice/internal/analysis/syntax"
)

// Language returns the C# front end.
func Language() *lang.Language {
	csharp := syntax.NewGrammar(grammar.Language())
	return &lang.Language{
		ID:         "csharp",
		Extensions: map[string]string{".cs": "C#"},
		Traits: lang.Traits{
			ImplicitMembers: true, Overloads: true, FunctionalInterfaces: true, DottedPackages: true, EnforcedTypes: true,
			Properties: true, HiddenImports: true,
			// Specs import under this name the namespaces that projects often use globally.
			Prelude: []string{"global"},
		},
		Lower:       func(b *ir.Builder, source lang.Source) (ir.Ref, error) { return lower(b, source, csharp) },
		NewResolver: func([]string, map[string][]byte) lang.Resolver { return resolve },
	}
}

func lower(b *ir.Builder, source lang.Source, csharp *syntax.Grammar) (ir.Ref, error) {
	l := lowerer{b: b, text: source.Text, stack: make(lang.Stack, 0, 64), locals: make([]local, 0, 32)}
	text, lost := simplify(l.text, false)
	tree, err := source.Parser.Parse(source.Context, csharp, text)
	if (err != nil || tree.Damage() != "") && bytes.Contains(l.text, []byte("#endif")) {
		// The grammar takes #if only around whole statements, members and expressions.
		text, lost = simplify(l.text, true)
		tree, err = source.Parser.Parse(source.Context, csharp, text)
	}
	if err != nil {
		return 0, err
	}
	b.SetDamage(cmp.Or(tree.Damage(), lost))
	l.file(tree.Root())
	return 0, nil
}

// Names that the lowering makes up. No source can spell those in angle brackets.
const (
	this        = "this"
	constructor = "<init>"
	staticBlock = "<clinit>"
	// referent is the field that holds the value of a ref or out argument.
	referent = "<ref>"
)

type lowerer struct {
	b *ir.Builder
	// text is the source as it was before simplify.
	text  []byte
	stack lang.Stack
	// locals and typeVariables are those in scope, innermost last.
	locals        []local
	typeVariables []string
	context
}

// context is what the code being lowered is inside of.
type context struct {
	// class is the innermost type's declaration, and result the type that the innermost function returns.
	class, result syntax.Node
	// instance says whether "this" is in scope.
	instance bool
}

type local struct {
	name string
	typ  syntax.Node
	// byReference: the variable holds an object with the field referent.
	byReference bool
}

// sequence pops the refs pushed since mark as one node.
func (l *lowerer) sequence(at ir.Span, mark int) ir.Ref {
	return l.stack.Sequence(l.b, at, mark)
}

// keep pushes an assignment of value to a new Temp, and returns that.
func (l *lowerer) keep(at ir.Span, value ir.Ref) ir.Ref {
	temp := l.b.Temp(at)
	l.stack.Step(l.b.Assign(at, temp, value))
	return temp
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
func (l *lowerer) declare(name, typ syntax.Node) ir.Ref {
	l.b.Declare(spelling(name), ir.FromHere)
	l.locals = append(l.locals, local{name: spelling(name), typ: typ})
	return l.b.Name(lang.At(name), spelling(name))
}

// bind declares a variable that holds value.
func (l *lowerer) bind(at ir.Span, name, typ syntax.Node, value ir.Ref) ir.Ref {
	typed := l.b.Cast(at, value, l.typ(typ))
	return l.b.Assign(at, l.declare(name, typ), typed)
}

// maxLocals bounds a search of the locals, so that a method with thousands of them costs linear time.
const maxLocals = 256

func (l *lowerer) local(name string) local {
	for i := len(l.locals) - 1; i >= max(0, len(l.locals)-maxLocals); i-- {
		if l.locals[i].name == name {
			return l.locals[i]
		}
	}
	return local{}
}

// spelling returns the name that a node ends in, without type arguments or an "@".
func spelling(n syntax.Node) string {
	switch n.Kind() {
	case "generic_name":
		return spelling(n.First())
	case "qualified_name", "alias_qualified_name", "member_access_expression", "member_binding_expression":
		return spelling(n.Field("name"))
	case "conditional_access_expression":
		return spelling(lastChild(n))
	}
	name := n.Text()
	if name != "" && name[0] == '@' {
		return name[1:]
	}
	return name
}

func lastChild(n syntax.Node) (last syntax.Node) {
	for child := range n.Children {
		last = child
	}
	return last
}

// after returns the child that follows a token. Unlike Next, it finds "this" and "base" too.
func after(n syntax.Node, token string) syntax.Node {
	found := false
	for child := range n.Tokens {
		if found {
			return child
		}
		found = child.Kind() == token
	}
	return syntax.Node{}
}

func isOperand(n syntax.Node) bool { return n.Named() || n.Kind() == this || n.Kind() == "base" }

// operand returns the first child that is not a keyword or operator.
func operand(n syntax.Node) syntax.Node {
	for child := range n.Tokens {
		if isOperand(child) {
			return child
		}
	}
	return syntax.Node{}
}

func lastOperand(n syntax.Node) (last syntax.Node) {
	for child := range n.Tokens {
		if isOperand(child) {
			last = child
		}
	}
	return last
}
