package taint

import (
	"slices"

	"github.com/sluice/sluice/internal/analysis/ir"
)

// outerCallee returns what a call with no written receiver runs if its receiver lacks the method, or nil.
func (s *solver) outerCallee(callee *ir.Node, c *call) *value {
	of := c.receiver.class
	if of == nil && len(c.receiver.objects) > 0 {
		of = c.receiver.objects[0].defines
	}
	for _, owner := range [...]*class{of, s.frame.class} {
		if owner != nil && (len(s.member(owner, c.name).methods) > 0 || s.libMember(owner, c.name) != nil) {
			if of == nil {
				c.receiver = s.cast(c.receiver, owner.instance)
			}
			return nil
		}
	}
	outer := s.outer(s.frame.module, ir.Str(callee.B))
	if outer.cell != nil {
		return s.read(outer.cell)
	}
	c.receiver, c.receiverRef = nil, 0
	return outer.value
}

// attribute returns the field that a call with no arguments and no method reads, or nil.
func (s *solver) attribute(c *call) *value {
	v := c.receiver
	if len(c.args) > 0 || c.rest != nil || c.isNew || v.class != nil && len(s.member(v.class, c.name).methods) > 0 {
		return nil
	}
	if !slices.ContainsFunc(v.objects, func(o *object) bool { return !o.isCode() && (!o.known || v.lib != nil) && o.peek(c.name) != nil }) {
		return nil
	}
	return s.load(v, c.name)
}

// fillAttribute stores a named argument of a generated constructor.
func (s *solver) fillAttribute(this *value, field *name, v *value) {
	if !s.traits.Messages || s.callProperty(this, 0, field.text, "=", argument{value: v}) == nil {
		s.store(this, field, v)
	}
}

// unknownMessage is a call that nothing describes. On one of the project's objects it is most likely a
// generated attribute or a framework's method, and neither gives back what the object's other fields hold.
func (s *solver) unknownMessage(c *call) *value {
	own := *c
	v, reads := c.receiver, len(c.args) == 0 && c.rest == nil && c.restNamed == nil
	switch {
	case v.class != nil && reads:
		return s.load(v, c.name)
	case v.class != nil:
		s.forget(v)
		own.receiver = nil
	case reads:
		// A parameter with attributes is a record, not text.
		own.receiver = v.withLabels(asDesigned(v.labels, unknown, 0))
	}
	return s.callUnknown(&own)
}

// pickBySide returns the first of the methods that belongs to the receiver's side, class or instance.
func pickBySide(methods []*function, c *call) *function {
	onClass := c.receiver != nil && len(c.receiver.objects) > 0 && c.receiver.objects[0].defines != nil
	at := slices.IndexFunc(methods, func(fn *function) bool { return fn.Flags&ir.Static != 0 == onClass })
	return methods[max(at, 0)]
}

// pairOf returns the two values that a block with two parameters takes from each element of a collection.
func (s *solver) pairOf(collection, element *value) []*value {
	if element.tuple != nil || len(collection.objects) > 0 && collection.objects[0].list {
		return []*value{s.index(element, s.smallInts[0]), s.index(element, s.smallInts[1])}
	}
	return []*value{s.element(collection, ir.Keys), element}
}

// instanceFor returns an unknown instance of v's class that also stands for a collection of them.
func (s *solver) instanceFor(v *value) *value {
	of := v.class
	if of == nil {
		of = s.asType(v).class
	}
	if of == nil {
		return unknown
	}
	return &value{class: of, element: of.instance}
}
