package taint

import (
	"slices"
	"strings"

	"github.com/sluice/sluice/internal/analysis/ir"
	"github.com/sluice/sluice/internal/analysis/spec"
)

// at returns the values that are present at some places of a call.
func (s *solver) at(c *call, places []spec.Place) (found []argument) {
	for i := range places {
		start := len(found)
		found = s.appendPlace(found, c, &places[i])
		for _, field := range places[i].Fields {
			parts := slices.Clone(found[start:])
			found = found[:start]
			for _, part := range parts {
				if v := s.fieldAt(part.value, field); v != nil {
					found = append(found, argument{value: v, ref: s.memberRef(part.ref, field)})
				}
			}
		}
	}
	return found
}

func (s *solver) appendPlace(found []argument, c *call, p *spec.Place) []argument {
	count := c.positional()
	present := func(v *value, ref ir.Ref) []argument {
		if v == nil {
			return found
		}
		return append(found, argument{value: v, ref: ref})
	}
	switch p.Kind {
	case spec.Arg:
		if p.Index < count {
			return append(found, c.args[p.Index])
		}
		return present(c.rest, 0)
	case spec.ArgsFrom:
		found = append(found, c.args[min(p.Index, count):count]...)
		return present(c.rest, 0)
	case spec.AllArgs:
		found = append(found, c.args...)
		found = present(c.restNamed, 0)
		return present(c.rest, 0)
	case spec.LastArg:
		if count > 0 && c.rest == nil {
			return append(found, c.args[count-1])
		}
		return present(c.rest, 0)
	case spec.Keyword:
		if p.Name == "*" {
			return present(c.restNamed, 0)
		}
		for _, arg := range c.args[count:] {
			if arg.keyword.text == p.Name {
				return append(found, arg)
			}
		}
		if c.restNamed != nil && len(c.restNamed.objects) > 0 {
			return present(c.restNamed.objects[0].peek(s.name(p.Name)), 0)
		}
		return found
	case spec.Receiver:
		return present(c.receiver, c.receiverRef)
	case spec.Return:
		return present(c.result, c.resultRef)
	}
	return present(c.stored, c.storedRef)
}

// fieldAt returns a field of an options object, or nil if it is not there.
func (s *solver) fieldAt(v *value, field string) (found *value) {
	if field == "*" {
		return s.element(v, ir.Values)
	}
	n := s.name(field)
	if index := slices.Index(s.names.positions, n); index >= 0 && v.tuple != nil {
		return s.tuplePart(v, index)
	}
	whole := v.labels
	for _, o := range v.objects {
		if self := o.peek(s.names.self); self != nil && o.peek(n) == nil {
			whole = joinLabels(whole, self.labels)
		}
		if !o.isCode() {
			found = s.join(found, s.get(o, n))
		}
	}
	if found == nil && v.class != nil && len(s.member(v.class, n).methods) > 0 {
		return s.closureFor(s.member(v.class, n).methods[0]).value()
	}
	if found == nil {
		// Only input that may be an object has fields.
		parts := mapLabels(whole, func(l *label) {
			l.threats *= threats(boolToInt(l.threats&shaped != 0 && l.marks&(mergedFields|standIn) == 0))
		})
		if len(parts) > 0 && !s.traits.EnforcedTypes {
			return s.settled(tainted(derive(parts, fieldOf, n.hash)))
		}
	}
	return found
}

// memberRef narrows ref to a member, if it is an object literal that has it.
func (s *solver) memberRef(ref ir.Ref, field string) ir.Ref {
	if n := s.node(int32(ref)); n.Op == ir.OpObject {
		for _, member := range s.list(n.A) {
			if m := s.node(int32(member)); m.Op == ir.OpKeyword && s.nameAt(m.B).text == field {
				return ir.Ref(m.A)
			}
		}
	}
	return ref
}

func (s *solver) applies(conditions *spec.Conditions, c *call) bool {
	for _, condition := range conditions.When {
		if !s.holds(condition, c) {
			return false
		}
	}
	return !slices.ContainsFunc(conditions.Unless, func(condition *spec.Condition) bool { return s.holds(condition, c) })
}

func (s *solver) holds(condition *spec.Condition, c *call) bool {
	return slices.ContainsFunc(s.at(c, condition.At), func(arg argument) bool { return s.passes(arg.value, condition, c) })
}

func (s *solver) passes(v *value, test *spec.Condition, c *call) bool {
	switch {
	case test.Is != nil && !isOneOf(v, test.Is),
		test.Literal && (v.kind != stringKind || v.text == "" || !v.is(literal)),
		test.Isa != nil && !s.isa(v, test.Isa),
		test.Tagged != "" && !s.tagged(v, test.Tagged),
		test.Tainted && len(s.deepLabels(v)) == 0,
		test.Returns != nil && !s.alwaysReturns(v, test.Returns, c):
		return false
	case test.Matches != nil && s.traits.Structs && (v.element != nil || v.class != nil && v.class.Fields.To > v.class.Fields.From):
		return false // a struct or a collection is not text
	case test.Matches != nil:
		text := s.asText(v)
		if elements, isList := s.positions(v); isList && len(text.labels) == 0 {
			return slices.ContainsFunc(elements, func(v *value) bool { return v.hasText() && test.Matches.Regexp().MatchString(v.text) })
		}
		return (text.hasText() || text.kind == intKind || len(text.labels) > 0) && test.Matches.Regexp().MatchString(text.shape())
	}
	return true
}

func isOneOf(v *value, constants []spec.Constant) bool {
	return slices.ContainsFunc(constants, func(constant spec.Constant) bool {
		switch want := constant.Value.(type) {
		case nil:
			return v.kind == nullKind
		case bool:
			return v.kind == boolKind && (v.number != 0) == want
		case int:
			return v.kind == intKind && int(v.number) == want
		case string:
			return v.kind == stringKind && strings.EqualFold(v.text, want)
		}
		return false
	})
}

func (s *solver) isa(v *value, paths []spec.Path) bool {
	if v.lib != nil && v.lib.Isa(paths) {
		return true
	}
	c := s.asType(v).class
	if c == nil {
		if c = v.class; c == nil {
			return false
		}
	}
	s.link(c)
	return slices.ContainsFunc(c.libs, func(lib *spec.Node) bool { return lib.Isa(paths) })
}

func (s *solver) tagName(tag string) *name {
	n := s.hiddenName("tag " + tag)
	n.isTag = true
	return n
}

func (s *solver) tagged(v *value, tag string) bool {
	n := s.tagName(tag)
	return slices.ContainsFunc(v.objects, func(o *object) bool {
		held := s.get(o, n)
		return held != nil && held.kind != nullKind
	})
}

// alwaysReturns reports whether v is a function, or an object whose methods all are, that gives one of the constants.
func (s *solver) alwaysReturns(v *value, constants []spec.Constant, c *call) bool {
	var functions []*object
	for _, o := range v.objects {
		switch {
		case o.function != nil:
			functions = append(functions, o)
		case o.class != nil:
			for _, fn := range o.class.methods {
				functions = append(functions, s.closureFor(fn))
			}
		}
		for _, field := range o.fields {
			if field.value != nil && !field.name.hidden && len(field.value.objects) == 1 && field.value.objects[0].function != nil {
				functions = append(functions, field.value.objects[0])
			}
		}
	}
	return len(functions) == 1 && func() bool {
		var frame outcome
		var result *value
		fn := functions[0].function
		if fn.active > 0 {
			return false
		}
		s.isolated(s.frame, func() {
			frame, result = s.execute(fn, s.bind(fn, functions[0], &call{site: c.site, rest: unknown}), false)
		})
		return frame.thrown == nil && result.exact() && isOneOf(result, constants) && (result.kind != nullKind || fn.Flags&ir.Calls == 0)
	}()
}
