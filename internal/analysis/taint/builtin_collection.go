package taint

import (
	"slices"
	"strings"

	"github.com/sluice/sluice/internal/analysis/ir"
	"github.com/sluice/sluice/internal/analysis/spec"
)

func (s *solver) collectionOperation(op spec.Operation, with operands, c *call) *value {
	first := with.at(0)
	switch op {
	case "list":
		if len(with) == 1 && s.traits.Overloads && (first.element != nil || len(first.objects) > 0 && first.objects[0].list) {
			return s.clone(first)
		}
		if c.rest != nil {
			return s.listOf(s.element(s.newList(with.from(0)...).value(), ir.Values))
		}
		return s.newList(with.from(0)...).value()
	case "dict":
		dict := s.newDict()
		for i := 0; i+1 < len(with); i += 2 {
			s.put(dict, with.at(i), with.at(i+1))
		}
		return s.withKeywords(dict, c)
	case "copy":
		if first.kind == nullKind || first.kind == intKind {
			return s.withKeywords(s.newCollection(c), c)
		}
		return s.withKeywords(s.clone(first), c)
	case "keys":
		return s.listOf(s.element(first, ir.Keys))
	case "values":
		return s.listOf(s.element(first, ir.Values))
	case "entries":
		return s.listOf(&value{tuple: []*value{s.element(first, ir.Keys), s.element(first, ir.Values)}})
	case "get":
		return s.lookUp(first, with.at(1), with[min(2, len(with)):], c)
	case "element":
		return s.element(first, ir.Values)
	case "merge", "append", "extend", "insert", "put":
		return s.grow(op, with, c)
	case "remove", "pop", "shift", "clear":
		return s.shrink(op, with)
	}
	return nil
}

func (s *solver) newDict() *value {
	o := s.newObject()
	o.known = true
	return o.value()
}

// newCollection makes an empty collection that becomes a list or a map by its use.
func (s *solver) newCollection(c *call) *value {
	if lower := strings.ToLower(c.name.text); strings.Contains(lower, "map") || strings.Contains(lower, "dict") || strings.Contains(lower, "table") {
		return s.newDict()
	}
	return s.newList().value()
}

func (s *solver) withKeywords(dict *value, c *call) *value {
	for _, arg := range c.args[c.positional():] {
		dict = s.withIdentity(0, dict, arg.value)
		s.store(dict, arg.keyword, arg.value)
	}
	if c.restNamed != nil {
		dict = s.withIdentity(0, dict, c.restNamed)
		s.copyFields(dict, c.restNamed)
	}
	return dict
}

func (s *solver) lookUp(from, key *value, fallback operands, c *call) *value {
	found := s.element(from, ir.Values)
	if len(c.args) > 0 {
		found = s.index(from, key)
	} else if len(from.objects) == 0 || !from.objects[0].list && len(found.labels) == 0 {
		found = s.join(found, from) // a holder of one value is that value
	}
	if len(fallback) > 0 && !slices.ContainsFunc(fallback.at(0).objects, (*object).isCode) {
		return s.join(found, fallback.at(0))
	}
	s.runCallbacks(c, nil)
	return found
}

func (s *solver) grow(op spec.Operation, with operands, c *call) *value {
	if len(with) == 0 {
		return unknown
	}
	items := with.from(1)
	target := with.at(0)
	if op == "append" && target.hasText() && len(target.objects) == 0 {
		target = s.concat(with.from(0)...)
		s.replace(with[0].ref, target)
		return target
	}
	for _, item := range items {
		target = s.withIdentity(with[0].ref, target, item)
	}
	switch op {
	case "put":
		s.put(target, with.at(1), with.at(2))
		s.runCallbacks(c, nil)
		if target.lib != nil && target.lib.IsType() || !s.traits.EnforcedTypes {
			return target
		}
		return unknown
	case "merge":
		for _, source := range items {
			s.copyFields(target, source)
		}
		return s.withKeywords(target, c)
	}
	for _, o := range target.objects {
		if o.isCode() {
			continue
		}
		if op == "insert" || len(target.objects) > 1 || s.traits.Overloads && len(items) == 2 {
			s.unorder(o)
		}
		if len(o.fields) == 0 && o.class == nil && !o.global && s.isFreshList(target) {
			o.list = true
			o.cell(s.names.length).value = s.smallInts[0]
		}
		for _, item := range items {
			if op == "extend" {
				s.pushAll(o, item)
			} else {
				s.push(o, item)
			}
		}
	}
	return target
}

// isFreshList reports whether an object with no fields was made empty by a library, and is not merely unknown.
func (s *solver) isFreshList(v *value) bool {
	return v.lib != nil && v.truth == truthy && len(v.labels) == 0
}

func (s *solver) shrink(op spec.Operation, with operands) *value {
	from, key := with.at(0), with.at(1)
	if len(from.objects) != 1 || from.objects[0].global || from.objects[0].isCode() {
		return s.takenFrom(from, key, op)
	}
	o := from.objects[0]
	elements, ordered := s.positions(from)
	at := -1
	switch {
	case op == "clear":
		for _, c := range o.fields {
			s.write(c, nil)
		}
		if o.list {
			s.write(o.cell(s.names.length), s.smallInts[0])
		}
		return unknown
	case key.kind == stringKind && !o.list:
		taken := s.index(from, key)
		if c := o.find(s.name(key.text)); c != nil && key.exact() {
			s.write(c, nil)
		}
		return taken
	case key.kind == intKind && key.exact():
		at = int(key.number)
	case op == "shift":
		at = 0
	case op == "pop" && key.kind == nullKind:
		at = len(elements) - 1
	case op == "remove" && len(key.labels) > 0:
		at = slices.IndexFunc(elements, func(v *value) bool { return len(v.labels) == 1 && v.labels[0].id == key.labels[0].id })
	}
	if !ordered || at < 0 || at >= len(elements) || s.loopDepth > 0 {
		s.unorder(o)
		return s.takenFrom(from, key, op)
	}
	taken := elements[at]
	s.reorder(o, slices.Delete(elements, at, at+1))
	return s.cast(taken, s.elementType(from))
}

func (s *solver) takenFrom(from, key *value, op spec.Operation) *value {
	switch {
	case op == "clear":
		return unknown
	case key.kind == stringKind:
		return s.index(from, key)
	}
	return s.element(from, ir.Values)
}
