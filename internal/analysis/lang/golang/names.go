package golang

import (
	"bytes"
	"go/ast"
	"unicode/utf8"

	"github.com/sluice/sluice/internal/analysis/ir"
)

// A meaning is what a name stands for, as far as this file shows.
type meaning struct {
	kind nameKind
	// underlying and global describe a type: its definition, and the Decl that holds it.
	underlying ast.Expr
	global     string
}

type nameKind uint8

const (
	foreignName nameKind = iota // built in, imported, or a value of the package
	localName
	typeName
	opaqueType // a type parameter or a local interface
)

type shadowed struct {
	name string
	was  meaning
}

// names mirrors the builder's scopes, which bind too late to tell a type from a value.
type names struct {
	meanings map[string]meaning
	undo     []shadowed
	// addressed holds every name that follows an ampersand.
	addressed map[string]bool
	// hoisted types become Decls once no function is open.
	hoisted []ir.Def
}

func (n *names) define(name string, m meaning) {
	n.undo = append(n.undo, shadowed{name, n.meanings[name]})
	n.meanings[name] = m
}

func (n *names) forget(mark int) {
	for i := len(n.undo) - 1; i >= mark; i-- {
		n.meanings[n.undo[i].name] = n.undo[i].was
	}
	n.undo = n.undo[:mark]
}

func (l *lowerer) openBlock() (mark int) {
	l.BeginBlock()
	return len(l.undo)
}

func (l *lowerer) closeBlock(mark int) {
	l.EndBlock()
	l.forget(mark)
}

// declare makes a local variable, and returns it as a target.
func (l *lowerer) declare(name *ast.Ident) ir.Ref {
	if name.Name == "_" {
		return 0
	}
	l.Declare(name.Name, ir.FromHere)
	l.define(name.Name, meaning{kind: localName})
	return l.Name(l.at(name), name.Name)
}

// isLocal reports whether e is a local variable or a field of one.
func (l *lowerer) isLocal(e ast.Expr) bool {
	for {
		switch x := e.(type) {
		case *ast.SelectorExpr:
			e = x.X
		case *ast.StarExpr:
			e = x.X
		case *ast.Ident:
			return l.meanings[x.Name].kind == localName
		default:
			return false
		}
	}
}

// addressedNames finds the variables that a call such as Scan(&n) may change unseen. Reading
// the text is cheaper than a second walk, and a name too many only costs a constant.
func addressedNames(text []byte) map[string]bool {
	found := map[string]bool{}
	for {
		_, rest, ok := bytes.Cut(text, []byte("&"))
		if !ok {
			return found
		}
		end := 0
		for end < len(rest) && isWordByte(rest[end]) {
			end++
		}
		if !found[string(rest[:end])] {
			found[string(rest[:end])] = true
		}
		text = rest[end:]
	}
}

func isWordByte(c byte) bool {
	return 'a' <= c|0x20 && c|0x20 <= 'z' || '0' <= c && c <= '9' || c == '_' || c >= utf8.RuneSelf
}
