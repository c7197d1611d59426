package template

import (
	"slices"
	"strings"
)

// Element, in a path, stands for any element of a collection.
const Element = "[]"

// Past these bounds, further values of one expression and further steps of one path are dropped.
const (
	maxValues = 16
	maxPath   = 12
)

// A Value is one thing that an expression may hold.
type Value struct {
	// Path leads from the template's context to the value, by field names.
	Path []string
	// Input is set if the path names the request's own data, so that the context does not matter.
	Input bool
	// Escaped: it is escaped for HTML. Whole: its fields are printed too. Guessed: it went through an unknown function.
	Escaped, Whole, Guessed bool
	// raw: it is marked as needing no escaping.
	raw bool
}

// Name is the path as a template would spell it.
func (v Value) Name() string {
	return strings.ReplaceAll(strings.Join(v.Path, "."), "."+Element, Element)
}

func (v Value) equals(o Value) bool {
	return slices.Equal(v.Path, o.Path) && v.Escaped == o.Escaped && v.Whole == o.Whole && v.Guessed == o.Guessed && v.raw == o.raw
}

type values []Value

// wholeContext is the context itself.
func wholeContext() values { return values{{}} }

func (vs values) or(others values) values {
	vs = slices.Clip(vs)
	for _, other := range others {
		if len(vs) < maxValues && !slices.ContainsFunc(vs, other.equals) {
			vs = append(vs, other)
		}
	}
	return vs
}

func (vs values) with(change func(*Value)) values {
	vs = slices.Clone(vs)
	for i := range vs {
		change(&vs[i])
	}
	return vs
}

func (vs values) field(path ...string) values {
	return vs.with(func(v *Value) {
		v.Path = slices.Concat(v.Path, path)
		v.Path = v.Path[:min(len(v.Path), maxPath)]
	})
}

func (vs values) guessed() values { return vs.with(func(v *Value) { v.Guessed = true }) }

// under reports whether the value's path starts with one of the dotted prefixes.
func (v Value) under(prefixes []string) bool {
	name := strings.Join(v.Path, ".")
	return slices.ContainsFunc(prefixes, func(prefix string) bool {
		rest, ok := strings.CutPrefix(name, prefix)
		return ok && (rest == "" || rest[0] == '.')
	})
}
