// Package ruby lowers Ruby to the IR. Constants are found by name across the project, as an autoloader finds them.
package ruby

import (
	"bytes"
	"sync"

	grammar "github.com/tree-sitter/tree-sitter-ruby/bindings/go"

	"github.com/sluice/sluice/internal/analysis/ir"
	"github.com/sluice/sluice/internal/analysis/lang"
	"github.com/sluice/sluice/internal/analysis/syntax"
)

// Language returns the front end.
func Language() *lang.Language {
	ruby := sync.OnceValue(func() *syntax.Grammar { return syntax.NewGrammar(grammar.Language()) })
	return &lang.Language{
		ID:         "ruby",
		Extensions: map[string]string{".rb": "Ruby", ".rake": "Ruby", ".ru": "Ruby"},
		Traits:     lang.Traits{ImplicitMembers: true, OperatorMethods: true, OpenClasses: true, Messages: true, Blocks: true},
		Lower: func(b *ir.Builder, source lang.Source) (ir.Ref, error) {
			source.Text = nameBlockArguments(source.Text)
			root, err := source.Parse(b, ruby())
			if err != nil {
				return 0, err
			}
			l := lowerer{
				b: b, path: source.Path, root: root, stack: make(lang.Stack, 0, 128),
				locals: map[string]int32{}, mentioned: map[string]bool{}, methods: 1, method: &methodScope{id: 1},
			}
			return l.program(), nil
		},
		NewResolver: newResolver,
	}
}

// Names that no source can spell. Specs give the callees their meaning.
const (
	blockName   = "<block>"
	regexName   = "<regex>"
	renderName  = "<render>"
	routeName   = "<route>"
	earlyResult = "<result>"
	lastMatch   = "$~"
	selfName    = "self"
)

type node = syntax.Node

// A lowerer holds the state of one file.
type lowerer struct {
	b     *ir.Builder
	path  string
	root  node
	stack lang.Stack
	text  []byte
	// locals maps each variable in scope to its method's number, and shadowed undoes that.
	locals   map[string]int32
	shadowed []shadow
	methods  int32
	// heredocs maps the start of each <<NAME to its body.
	heredocs map[uint32]node
	// mentioned holds the constants whose files are already imported.
	mentioned map[string]bool
	// repeating: the code is being lowered for the second time.
	repeating bool
	class     *classScope
	method    *methodScope
	frame
}

type shadow struct {
	name   string
	method int32
}

// A frame is the state that each method and block starts afresh.
type frame struct {
	// inBlock: "return" leaves the method around it.
	inBlock, inLoop bool
	// hasSelf: the variable self exists. lendsSelf: blocks see the same one.
	hasSelf, lendsSelf bool
}

// nameBlockArguments turns a lone " &" at the end of a line into "&_", since the grammar does not know it there.
func nameBlockArguments(text []byte) []byte {
	const lone = " &\n"
	copied := false
	for i := bytes.Index(text, []byte(lone)); i >= 0; {
		if bytes.HasPrefix(bytes.TrimLeft(text[i+len(lone):], " \t"), []byte(")")) {
			if !copied {
				text, copied = bytes.Clone(text), true
			}
			copy(text[i:], "&_")
		}
		skip := bytes.Index(text[i+1:], []byte(lone))
		if i += 1 + skip; skip < 0 {
			break
		}
	}
	return text
}

func (l *lowerer) program() ir.Ref {
	var rest []node
	for n := first(l.root); n.Exists(); n = next(n) {
		l.member(n, placement{}, &rest)
	}
	for _, n := range rest {
		l.stack.Step(l.expression(n))
	}
	if isRouteFile(l.path) {
		l.routes(l.root, routeScope{})
	}
	return l.b.Seq(at(l.root), l.stack.Pop(0)...)
}

func (l *lowerer) isLocal(name string) bool { return l.locals[name] == l.method.id }

// note records that name is a variable until the innermost function ends.
func (l *lowerer) note(name string) {
	l.shadowed = append(l.shadowed, shadow{name, l.locals[name]})
	l.locals[name] = l.method.id
}

func (l *lowerer) forget(mark int) {
	for i := len(l.shadowed) - 1; i >= mark; i-- {
		l.locals[l.shadowed[i].name] = l.shadowed[i].method
	}
	l.shadowed = l.shadowed[:mark]
}

// variable gives a variable to assign to, and declares it if it is new.
func (l *lowerer) variable(span ir.Span, name string) ir.Ref {
	if !l.isLocal(name) {
		return l.newVariable(span, name)
	}
	return l.b.Name(span, name)
}

func (l *lowerer) newVariable(span ir.Span, name string) ir.Ref {
	l.note(name)
	l.b.Declare(name, ir.WholeFunction)
	return l.b.Name(span, name)
}

func (l *lowerer) self(span ir.Span) ir.Ref {
	span.End = span.Start
	if l.hasSelf {
		return l.b.Name(span, selfName)
	}
	return l.ownClass(span)
}

// ownClass names the innermost class, if there is one.
func (l *lowerer) ownClass(span ir.Span) ir.Ref {
	if l.class == nil {
		return 0
	}
	return l.b.Name(span, l.class.name)
}

func (l *lowerer) unknown(n node) ir.Ref {
	mark := len(l.stack)
	for child := first(n); child.Exists(); child = next(child) {
		l.stack.Step(l.expression(child))
	}
	return l.b.Unknown(at(n), n.Kind(), l.stack.Pop(mark)...)
}

// sequence joins the steps pushed since mark. With none, it is nil.
func (l *lowerer) sequence(n node, mark int) ir.Ref {
	if len(l.stack) == mark {
		return l.b.Null(at(n))
	}
	return l.b.Seq(at(n), l.stack.Pop(mark)...)
}

// send calls a method.
func (l *lowerer) send(span ir.Span, receiver ir.Ref, method string, args ...ir.Ref) ir.Ref {
	return l.b.Call(span, l.b.Load(span, receiver, method), args...)
}

func at(n node) ir.Span { return lang.At(n) }

// first and next step over the bodies of heredocs, which the grammar leaves wherever their line ends.
func first(n node) node { return skipHeredocs(n.First()) }
func next(n node) node  { return skipHeredocs(n.Next()) }

func skipHeredocs(n node) node {
	for n.Kind() == "heredoc_body" {
		n = n.Next()
	}
	return n
}
