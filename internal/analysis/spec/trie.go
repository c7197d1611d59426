package spec

import (
	"cmp"
	"path"
	"slices"
	"strings"
)

// A Node is one library path with everything that the specs say of it.
type Node struct {
	// Name is the whole path, and ID is unique within a Library.
	Name string
	ID   uint32
	Effects

	library  *Library
	children map[string]*Node
	patterns []*Node
	supers   []*Node
	members  map[string]*Node
	// lowered holds the children by their names in lower case, once that is needed.
	lowered map[string]*Node
	sources int8
}

// Effects are what happens when a path is read, called, assigned, extended or used as a type.
type Effects struct {
	Scalar, Text, Injected, Neutral, Reads, Writes, Session bool
	// Constant is the text of a library constant.
	Constant                                  string
	Source, AnnotationSource, ParameterSource *Source
	Fills                                     []*Source
	Sinks, SetSinks                           []*Sink
	Flows                                     []*Flow
	Guards                                    []*Guard
	Tags, SetTags                             []*Tag
	Entries, AnnotationEntries, BaseEntries   []*Entry
	Builtins                                  []*Builtin
}

// DescribesCall reports whether the specs say what a call does with its inputs.
func (e *Effects) DescribesCall() bool {
	return e.Neutral || e.Source != nil || len(e.Fills)+len(e.Sinks)+len(e.Flows)+len(e.Guards)+len(e.Tags)+len(e.Entries)+len(e.Builtins) > 0
}

func (e *Effects) add(other *Effects) {
	e.Scalar, e.Text = e.Scalar || other.Scalar, e.Text || other.Text
	e.Injected, e.Neutral = e.Injected || other.Injected, e.Neutral || other.Neutral
	e.Reads, e.Writes, e.Session = e.Reads || other.Reads, e.Writes || other.Writes, e.Session || other.Session
	keepFirst(&e.Constant, other.Constant)
	keepFirst(&e.Source, other.Source)
	keepFirst(&e.AnnotationSource, other.AnnotationSource)
	keepFirst(&e.ParameterSource, other.ParameterSource)
	union(&e.Fills, other.Fills...)
	union(&e.Sinks, other.Sinks...)
	union(&e.SetSinks, other.SetSinks...)
	union(&e.Flows, other.Flows...)
	union(&e.Guards, other.Guards...)
	union(&e.Tags, other.Tags...)
	union(&e.SetTags, other.SetTags...)
	union(&e.Entries, other.Entries...)
	union(&e.AnnotationEntries, other.AnnotationEntries...)
	union(&e.BaseEntries, other.BaseEntries...)
	union(&e.Builtins, other.Builtins...)
}

func keepFirst[T comparable](into *T, other T) { *into = cmp.Or(*into, other) }

func union[T comparable](into *[]T, items ...T) {
	for _, item := range items {
		if !slices.Contains(*into, item) {
			*into = append(*into, item)
		}
	}
}

func (n *Node) last() string { return n.Name[strings.LastIndexByte(n.Name, '.')+1:] }

// Lineage returns n and every type whose members it has, nearest first.
func (n *Node) Lineage() []*Node {
	lineage := []*Node{n}
	for i := 0; i < len(lineage); i++ {
		union(&lineage, lineage[i].supers...)
	}
	return lineage
}

// IsType reports whether the specs know any member of n.
func (n *Node) IsType() bool { return len(n.children)+len(n.supers) > 0 }

// Type returns the node that stands for n's values, so that calls which return one type agree.
func (n *Node) Type() *Node {
	if len(n.children) == 0 && len(n.supers) == 1 {
		return n.supers[0]
	}
	return n
}

// HasSources reports whether some member of n is input, as a request's members are.
func (n *Node) HasSources() bool {
	if n.sources == 0 {
		n.sources = -1
		for _, ancestor := range n.Lineage() {
			for _, child := range ancestor.children {
				if child.Source != nil || len(child.Fills) > 0 || child.hasSourceChild() {
					n.sources = 1
				}
			}
		}
	}
	return n.sources > 0
}

func (n *Node) hasSourceChild() bool {
	for _, ancestor := range n.Lineage() {
		for _, child := range ancestor.children {
			if child.Source != nil {
				return true
			}
		}
	}
	return false
}

// Member returns what the specs say of n's member, its own and inherited, or nil.
func (n *Node) Member(name string) *Node {
	if !n.IsType() {
		return nil
	}
	member, known := n.members[name]
	if known {
		return member
	}
	var matches []*Node
	for _, ancestor := range n.Lineage() {
		if child := ancestor.child(name); child != nil {
			union(&matches, child)
		}
		for _, pattern := range ancestor.patterns {
			if ok, _ := path.Match(pattern.last(), name); ok {
				union(&matches, pattern)
			}
		}
	}
	if n.members == nil {
		n.members = map[string]*Node{}
	}
	n.members[name] = n.library.combine(matches)
	return n.members[name]
}

func (n *Node) child(name string) *Node {
	if child := n.children[name]; child != nil || !n.library.ignoresCase {
		return child
	}
	if n.lowered == nil {
		n.lowered = make(map[string]*Node, len(n.children))
		for spelled, child := range n.children {
			if lower := strings.ToLower(spelled); n.lowered[lower] == nil || n.lowered[lower].Name < child.Name {
				n.lowered[lower] = child
			}
		}
	}
	return n.lowered[strings.ToLower(name)]
}

// Isa reports whether n is one of the paths, or has all the members of one.
func (n *Node) Isa(paths []Path) bool {
	return slices.ContainsFunc(n.Lineage(), func(ancestor *Node) bool {
		return slices.ContainsFunc(paths, func(p Path) bool { return slices.Contains(p.Spellings, ancestor.Name) })
	})
}
