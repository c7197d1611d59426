package taint

import (
	"slices"

	"github.com/sluice/sluice/internal/analysis/ir"
)

// bareMember returns the method, or the library base's field, that a bare name means in the enclosing classes, or nil.
func (s *solver) bareMember(n *name) *value {
	for c := s.frame.class; c != nil; c = c.outer {
		if len(s.member(c, n).methods) > 0 || s.libMember(c, n) != nil {
			return s.load(s.instanceIn(c), n)
		}
	}
	return nil
}

// nestedClass returns the class of the name that c, its bases or the classes around it hold, or nil.
func (s *solver) nestedClass(c *class, n *name) *value {
	for ; c != nil; c = c.outer {
		if m := s.member(c, n); m.field != nil && m.owner.module.Nodes[m.field.Value].Op == ir.OpClass {
			return s.read(s.staticField(m, n))
		}
	}
	return nil
}

// callProperty runs a property's or indexer's method. It returns nil if the owner has none.
func (s *solver) callProperty(owner *value, ownerRef ir.Ref, method, suffix string, args ...argument) *value {
	if !s.traits.Properties && (!s.traits.Messages || suffix == "") || owner.class == nil && owner.lib == nil {
		return nil
	}
	n := s.name(method + suffix)
	if owner.class == nil || len(s.member(owner.class, n).methods) == 0 {
		if node := s.libraryMember(owner, n); suffix != "" || node == nil || !node.DescribesCall() {
			return nil
		}
	}
	return s.callMethod(&call{site: s.site, name: n, nameAt: s.site.span.Start, receiver: owner, receiverRef: ownerRef, args: args})
}

// callExtension calls the project's extension method that fits a call best. It returns nil if none does.
func (s *solver) callExtension(c *call) *value {
	var candidates []*function
	for _, fn := range c.name.functions {
		if fn.Flags&ir.Extension != 0 && len(candidates) < 4*maxTargets && s.extends(fn, c.receiver) {
			candidates = append(candidates, fn)
		}
	}
	if candidates == nil {
		return nil
	}
	static := *c
	static.receiver, static.receiverRef = nil, 0
	static.args = slices.Concat([]argument{{value: c.receiver, ref: c.receiverRef}}, c.args)
	if fn := s.pickOverload(candidates, &static); fn != nil && fn.takes(len(static.args)) {
		return s.callFunction(fn, nil, &static)
	}
	return nil
}

// extends reports whether v may be an extension method's receiver. Only a known type outweighs a built-in of the same name.
func (s *solver) extends(fn *function, v *value) bool {
	typ := s.typeIn(fn.module, fn.owner, fn.params[0].Type)
	if typ.class != nil && v.class != nil {
		return s.isSubtype(v.class, typ.class)
	}
	if any := s.ofAny(fn.name); any != nil && len(any.Builtins)+len(any.Flows) > 0 || isModule(v) && !v.lib.IsType() {
		return false
	}
	return typ.class == nil || v.lib == nil && !v.hasText()
}

// takes reports whether a function can be called with so many arguments.
func (fn *function) takes(count int) bool {
	if count >= len(fn.params) {
		return count == len(fn.params) || len(fn.params) > 0 && fn.params[len(fn.params)-1].Flags&ir.Rest != 0
	}
	return fn.params[count].Default != 0 || fn.params[count].Flags&ir.Rest != 0
}
