package taint

import (
	"strconv"

	"github.com/zeebo/xxh3"

	"github.com/sluice/sluice/internal/analysis/ir"
	"github.com/sluice/sluice/internal/analysis/spec"
)

// A name is an interned field, method or variable name.
type name struct {
	text string
	hash uint64
	// hidden fields are the solver's own, and are no part of a collection.
	hidden, isTag bool
	// any is what the specs say of this member of any receiver, once anyKnown is set.
	any      *spec.Node
	anyKnown bool
	// table caches the name of the table that it stands for.
	table *name
	// column holds the input that is stored in any table's column of this name.
	column []label
	// defined is the spelling with which the project defines a method of this name.
	defined *name
	// functions are the project's functions of this name.
	functions []*function
}

// names holds the fields that the solver itself gives meaning to.
type names struct {
	// any holds what was stored under unknown keys, and keys those keys.
	any, keys *name
	// self holds the object as text, such as a builder's contents or a decoded body.
	self *name
	// length is a list's length, while its order is known.
	length *name
	// boxed is a shared variable's value, and receiver and leading a bound function's first inputs.
	boxed, receiver, leading *name
	// rows is what a cursor last selected, and columns all the input in a table.
	rows, columns *name
	// pattern and subject belong to regular expressions.
	pattern, subject, everywhere *name
	// parent is an object's prototype, and outer the instance that an inner class's instance was made in.
	parent, outer, prototype *name
	this, constructor, call  *name
	// block is the keyword of a callback that follows a call's arguments.
	block     *name
	positions []*name
}

func (s *solver) initNames() {
	hidden := func(text string) *name { return s.hiddenName(text) }
	s.names = names{
		any: hidden("any"), keys: hidden("keys"), self: hidden("self"), length: hidden("length"), boxed: hidden("boxed"),
		receiver: hidden("receiver"), leading: hidden("leading"), pattern: hidden("pattern"), subject: hidden("subject"), everywhere: hidden("everywhere"),
		rows: hidden("rows"), columns: hidden("columns"),
		parent: hidden("parent"), outer: s.name("<outer>"), prototype: s.name("prototype"), this: s.name("this"), constructor: s.name("<init>"), call: s.name("call"),
	}
	s.names.block = s.name("<block>")
	s.names.outer.hidden, s.names.block.hidden = true, true // front ends name them too
}

func (s *solver) name(text string) *name {
	hash := xxh3.HashString(text)
	n := s.interned[hash]
	if n == nil {
		n = &name{text: text, hash: hash}
		s.interned[hash] = n
	}
	return n
}

func (s *solver) hiddenName(text string) *name {
	n := s.name(hole + text)
	n.hidden = true
	return n
}

func (s *solver) position(i int) *name {
	if i < 0 || i > 4*maxListed {
		return s.name(strconv.Itoa(i))
	}
	for len(s.names.positions) <= i {
		s.names.positions = append(s.names.positions, s.name(strconv.Itoa(len(s.names.positions))))
	}
	return s.names.positions[i]
}

// ofAny returns what the specs say of a member of any receiver, or nil.
func (s *solver) ofAny(n *name) *spec.Node {
	if !n.anyKnown {
		n.any, n.anyKnown = s.library.Any.Member(n.text), true
	}
	return n.any
}

func (s *solver) nameIn(m *module, str ir.Str) *name {
	entry := &m.strings[str]
	if entry.name == nil {
		entry.name = s.name(m.String(str))
	}
	return entry.name
}
