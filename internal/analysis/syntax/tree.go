package syntax

import (
	"fmt"
	"math"
	"strings"
)

// node is one entry of a tree in preorder. next is the index just past its subtree.
type node struct {
	kind, field      uint16
	start, end, next uint32
}

// A Tree is a parsed file. It leaves out comments and the tokens ( ) { } [ ] , ; . and quotes.
type Tree struct {
	grammar *Grammar
	text    string
	nodes   []node
	reply
}

// Root returns the node that spans the file.
func (t *Tree) Root() Node { return Node{t, 0, 1} }

// Damage says which part of the file the tree does not hold faithfully, or returns "".
func (t *Tree) Damage() string {
	line := func(offset uint32) int { return strings.Count(t.text[:offset], "\n") + 1 }
	switch {
	case t.firstTooDeep != math.MaxUint32:
		return fmt.Sprintf("nesting deeper than %d at line %d", MaxDepth, line(t.firstTooDeep))
	case t.firstError != math.MaxUint32:
		return fmt.Sprintf("syntax error at line %d", line(t.firstError))
	}
	return ""
}

// A Node is a place in a tree. The zero Node stands for "no such node": every
// method works on it, so lookups chain without checks.
type Node struct {
	tree *Tree
	at   uint32
	// end is the index just past the node's last sibling.
	end uint32
}

// Exists reports whether n is a node.
func (n Node) Exists() bool { return n.tree != nil }

// kindID folds tree-sitter's error symbol, 65535, into the last entry of the grammar's tables.
func (n Node) kindID() int { return min(int(n.tree.nodes[n.at].kind), len(n.tree.grammar.kinds)-1) }

// Kind is the grammar's name for the node, a token's own text, or "ERROR".
func (n Node) Kind() string {
	if n.tree == nil {
		return ""
	}
	return n.tree.grammar.kinds[n.kindID()]
}

// Named reports whether n is a rule of the grammar, not a keyword or operator.
func (n Node) Named() bool { return n.tree != nil && n.tree.grammar.named[n.kindID()] }

// FieldName is the field of its parent that n fills, or "".
func (n Node) FieldName() string {
	if n.tree == nil {
		return ""
	}
	return n.tree.grammar.fields[n.tree.nodes[n.at].field]
}

// Span returns the node's byte offsets.
func (n Node) Span() (start, end uint32) {
	if n.tree == nil {
		return 0, 0
	}
	return n.tree.nodes[n.at].start, n.tree.nodes[n.at].end
}

// Text returns the node's source without copying it.
func (n Node) Text() string {
	if n.tree == nil {
		return ""
	}
	start, end := n.Span()
	return n.tree.text[start:end]
}

func (n Node) firstToken() Node {
	if n.tree == nil || n.tree.nodes[n.at].next == n.at+1 {
		return Node{}
	}
	return Node{n.tree, n.at + 1, n.tree.nodes[n.at].next}
}

func (n Node) nextToken() Node {
	if n.tree == nil || n.tree.nodes[n.at].next >= n.end {
		return Node{}
	}
	return Node{n.tree, n.tree.nodes[n.at].next, n.end}
}

func (n Node) skipTokens() Node {
	for n.tree != nil && !n.Named() {
		n = n.nextToken()
	}
	return n
}

// First returns the first named child.
func (n Node) First() Node { return n.firstToken().skipTokens() }

// Next returns the next named sibling.
func (n Node) Next() Node { return n.nextToken().skipTokens() }

// Children iterates over the named children: for child := range n.Children.
func (n Node) Children(yield func(Node) bool) {
	for child := n.First(); child.tree != nil && yield(child); {
		child = child.Next()
	}
}

// Tokens iterates over all children, keywords and operators too.
func (n Node) Tokens(yield func(Node) bool) {
	for child := n.firstToken(); child.tree != nil && yield(child); {
		child = child.nextToken()
	}
}

// Field returns the first child in the named field.
func (n Node) Field(name string) Node {
	child := n.firstToken()
	for child.tree != nil && child.FieldName() != name {
		child = child.nextToken()
	}
	return child
}

// Child returns the first child of a kind, which may be a keyword such as "static".
func (n Node) Child(kind string) Node {
	child := n.firstToken()
	for child.tree != nil && child.Kind() != kind {
		child = child.nextToken()
	}
	return child
}

// String prints the subtree as an S-expression.
func (n Node) String() string {
	if !n.Named() {
		return fmt.Sprintf("%q", n.Kind())
	}
	parts := []string{n.Kind()}
	for child := range n.Tokens {
		parts = append(parts, strings.TrimPrefix(child.FieldName()+":"+child.String(), ":"))
	}
	return "(" + strings.Join(parts, " ") + ")"
}
