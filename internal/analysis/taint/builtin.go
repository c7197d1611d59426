package taint

import (
	"slices"
	"strings"

	"github.com/sluice/sluice/internal/analysis/ir"
	"github.com/sluice/sluice/internal/analysis/spec"
)

// operands are the values that a spec hands to a built-in operation.
type operands []argument

// at returns an operand, or null if it is not there.
func (o operands) at(i int) *value {
	if i < len(o) {
		return o[i].value
	}
	return null
}

func (o operands) from(i int) (values []*value) {
	for _, arg := range o[min(i, len(o)):] {
		values = append(values, arg.value)
	}
	return values
}

// callBuiltins runs the first of a node's built-ins that applies, or returns nil.
func (s *solver) callBuiltins(node *spec.Node, c *call) *value {
	for _, builtin := range node.Builtins {
		if !s.applies(&builtin.Conditions, c) {
			continue
		}
		var with operands
		if builtin.With != nil {
			with = s.at(c, builtin.With)
		} else if with = s.at(c, defaultOperands); c.receiver != nil && isModule(c.receiver) && !strings.HasPrefix(node.Name, "*") {
			with = with[1:]
		}
		s.site = c.site
		for _, group := range [...]func(spec.Operation, operands, *call) *value{s.textOperation, s.collectionOperation, s.callbackOperation, s.checkOperation} {
			if result := group(builtin.Does, with, c); result != nil {
				return s.accountForOperation(builtin.Does, with, result)
			}
		}
	}
	return nil
}

func isModule(v *value) bool {
	return v.lib != nil && !v.is(made) && len(v.labels)+len(v.objects) == 0 || len(v.objects) > 0 && v.objects[0].namespace != nil
}

// Each group of operations returns nil for one that is not its own.

func (s *solver) textOperation(op spec.Operation, with operands, c *call) *value {
	first := with.at(0)
	switch op {
	case "text":
		if first.hasText() && len(first.objects) == 0 && threatsOf(first.labels)&shaped == 0 {
			return first
		}
		return s.concat(first)
	case "number":
		if first.kind == intKind {
			return first
		}
		return unknown
	case "concat":
		if len(first.objects) > 0 && first.objects[0].list {
			list := s.newList()
			for _, part := range with.from(0) {
				s.pushAll(list, part)
			}
			return list.value()
		}
		return s.concat(with.from(0)...)
	case "format":
		return s.format(first, s.formatArguments(with[min(1, len(with)):], c), s.join(c.rest, c.restNamed))
	case "join":
		return s.joinText(first, with.at(1))
	case "split":
		return s.split(first, with.at(1), s.argumentsKey(c))
	case "substring":
		return s.substring(first, with.at(1), with.at(2), s.argumentsKey(c))
	case "char-at":
		return charAt(s.asText(first), with.at(1))
	case "lower", "upper", "trim":
		return changeText(s.asText(first), op)
	case "length":
		return s.lengthOf(first)
	case "build":
		return s.build(with, c, with.from(1)...)
	case "build-format":
		return s.build(with, c, s.format(with.at(1), s.formatArguments(with[min(2, len(with)):], c), c.rest))
	case "path-join", "path-append", "path-concat":
		return s.joinPath(with.from(0), op)
	case "url-resolve":
		return tainted(s.labelsOfAll(with.from(0)))
	}
	return nil
}

func (s *solver) formatArguments(given operands, c *call) []argument {
	args := slices.Clone(given)
	if len(args) == 1 && s.traits.ImplicitMembers {
		if elements, ok := s.positions(args[0].value); ok {
			args = args[:0]
			for _, element := range elements {
				args = append(args, argument{value: element})
			}
		}
	}
	return append(args, c.args[c.positional():]...)
}

func changeText(text *value, op spec.Operation) *value {
	if !text.hasText() {
		return tainted(mapLabels(text.labels, func(l *label) { l.threats &^= shaped }))
	}
	changed := text.copy()
	switch op {
	case "lower":
		changed.text = strings.ToLower(text.text)
	case "upper":
		changed.text = strings.ToUpper(text.text)
	default:
		changed.text, changed.flags = strings.TrimSpace(text.text), changed.flags|soft // other characters may go too
	}
	return changed
}

func (s *solver) lengthOf(v *value) *value {
	if v.kind == stringKind {
		return intValue(len(v.text)).softIf(v)
	}
	if elements, ok := s.positions(v); ok {
		return intValue(len(elements)).softened()
	}
	return checked(nil, v.follows(falsy))
}

// build appends text to a builder. With no builder among the operands, it makes one.
func (s *solver) build(with operands, c *call, parts ...*value) *value {
	if c.isNew {
		o := s.newObject()
		o.known = true
		o.cell(s.names.self).value = s.concat(slices.DeleteFunc(with.from(0), func(v *value) bool { return v.kind == intKind })...)
		return o.value()
	}
	if len(with) == 0 {
		return unknown
	}
	builder := with.at(0)
	if len(builder.objects) == 0 {
		builder = s.embodied(builder)
		builder.objects[0].cell(s.names.self).value = unknown
		s.replace(with[0].ref, builder)
	}
	for _, o := range builder.objects {
		contents := s.get(o, s.names.self)
		if contents == nil {
			if contents = stringValue(""); !o.known {
				contents = contents.softened()
			}
		}
		if built := s.concat(append([]*value{contents}, parts...)...); len(builder.objects) == 1 {
			s.set(o, s.names.self, built)
		} else {
			s.add(o, s.names.self, built)
		}
	}
	return builder
}

func (s *solver) collectionOperation(op spec.Operation, with operands, c *call) *value {
	first := with.at(0)
	switch op {
	case "list":
		if len(with) == 1 && s.traits.ImplicitMembers && (first.element != nil || len(first.objects) > 0 && first.objects[0].list) {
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
		if op == "insert" || len(target.objects) > 1 || s.traits.ImplicitMembers && len(items) == 2 {
			s.unorder(o)
		}
		if len(o.fields) == 0 && o.exact == (o.class != nil) && o.class == nil && !o.global && s.isFreshList(target) {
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

func (s *solver) callbackOperation(op spec.Operation, with operands, c *call) *value {
	first, function := with.at(0), with.at(1)
	switch op {
	case "each", "map", "filter", "find", "some", "every":
		if len(function.objects) == 0 && function.lib == nil && function != unknown || len(function.objects) > 0 && !function.objects[0].isCode() {
			return tainted(first.labels) // a query, not a walk over a collection
		}
		return s.walk(op, first, function, c)
	case "reduce":
		total := with.at(2)
		for range 2 {
			total = s.join(total, s.maybe(func() *value { return s.invoke(function, c.site, total, s.element(first, ir.Values)) }))
		}
		return total
	case "then":
		var result *value
		for _, callback := range with.from(1) {
			result = s.join(result, s.maybe(func() *value { return s.invoke(callback, c.site, first) }))
			first = unknown // the others handle a failure
		}
		return orUnknown(result)
	case "promise":
		settle := s.newObject()
		settle.resolves = true
		s.maybe(func() *value { return s.invoke(first, c.site, settle.value(), unknown) })
		return orUnknown(s.get(settle, s.names.boxed)).softened()
	case "call":
		if len(first.objects) == 0 && first.lib == nil {
			return s.callUnknown(c)
		}
		return s.maybe(func() *value { return s.invoke(first, c.site, with.from(1)...) })
	case "apply":
		inner := &call{site: c.site, name: c.name, nameAt: c.nameAt, rest: s.element(function, ir.Values)}
		if elements, ok := s.positions(function); ok {
			return s.invoke(first, c.site, elements...)
		}
		return s.callValue(first, inner)
	case "bind":
		return s.partial(first, function, with.from(2))
	case "partial":
		return s.partial(first, null, with.from(1))
	}
	return nil
}

// walk calls a function on the elements of a collection.
func (s *solver) walk(op spec.Operation, collection, function *value, c *call) *value {
	element := s.element(collection, ir.Values)
	args := []*value{element}
	if s.traits.ImplicitMembers && len(function.objects) > 0 && function.objects[0].function != nil && len(function.objects[0].function.params) == 2 {
		args = []*value{s.element(collection, ir.Keys), element}
	}
	s.loopDepth++
	var proved []fact
	result := s.maybe(func() *value {
		before := len(s.facts)
		v := s.invoke(function, c.site, args...)
		proved = slices.Clone(s.facts[before:])
		return v
	})
	s.loopDepth--
	switch op {
	case "map":
		return s.listOf(result)
	case "filter":
		return s.listOf(settle(result.follows(truthy), element))
	case "find":
		found := settle(result.follows(truthy), element).softened().copy()
		found.truth, found.verdict = 0, &verdict{ifTrue: result.follows(truthy)}
		return found
	case "some":
		return checked(result.follows(truthy), forAll(result.follows(falsy)))
	case "every":
		return checked(forAll(result.follows(truthy)), result.follows(falsy))
	}
	s.prove(forAll(proved)...)
	return unknown
}

// forAll turns facts about each element into facts about the collection.
func forAll(facts []fact) []fact {
	facts = slices.Clone(facts)
	for i, f := range facts {
		if f.id.kind == elementOf && f.id.key == 0 {
			facts[i].id = f.id.parent
		}
	}
	return facts
}

func (s *solver) checkOperation(op spec.Operation, with operands, c *call) *value {
	first, second := with.at(0), with.at(1)
	switch op {
	case "equals":
		return s.equal(first, second).softIf(s.foldsCase(c))
	case "contains":
		return s.contains(first, second)
	case "index-of":
		return s.indexOf(first, second)
	case "last-index-of":
		place := s.indexOf(first, second).copy()
		if second.kind == stringKind && len(second.text) == 1 {
			place.text, place.flags = second.text, lastPlace
		}
		return place
	case "starts-with", "inside":
		return s.startsWith(first, second, op == "inside")
	case "require-inside":
		s.prove(s.startsWith(first, second, true).follows(truthy)...)
		return s.settled(first)
	case "absolute":
		return checked(nil, factsOn(s.ownLabels(first), pathAbsolute))
	case "ends-with":
		return s.endsWith(first, second)
	case "relative":
		return tainted(marked(derive(s.ownLabels(second), madeFrom, c.name.hash), relative))
	case "type-test":
		return s.typeTest(first, s.asType(second))
	case "assert":
		s.prove(first.follows(truthy)...)
		return unknown
	case "regex", "matcher":
		return s.newRegex(op, first, second)
	case "regex-search", "regex-match", "regex-full":
		return s.match(first, second, op == "regex-match", op == "regex-full", s.argumentsKey(c))
	case "replace", "replace-first", "replace-regex":
		return s.replaceText(first, second, with.at(2), op == "replace-regex", op != "replace-first", c)
	case "exit":
		s.raise(unknown)
		s.dead = true
		return unknown
	case "error":
		return &value{labels: s.labelsOfAll(with.from(0)), truth: truthy}
	case "setting":
		return s.setting(with, c)
	case "import":
		if first.kind == stringKind {
			return s.importModule(c.module, first.text)
		}
		return unknown
	}
	return nil
}

// foldsCase is soft when a comparison ignores letter case, so that constants cannot decide it.
func (s *solver) foldsCase(c *call) *value {
	if strings.Contains(c.name.text, "Case") || strings.Contains(c.name.text, "Fold") {
		return trueValue.softened()
	}
	return trueValue
}

func (s *solver) newRegex(op spec.Operation, source, second *value) *value {
	o := s.newObject()
	if len(source.objects) == 1 && source.objects[0].peek(s.names.pattern) != nil {
		source = source.objects[0].peek(s.names.pattern)
	}
	o.cell(s.names.pattern).value = source.withLabels(nil)
	switch {
	case op == "matcher":
		o.cell(s.names.subject).value = second
		o.cell(s.names.self).value = s.match(o.value(), second, false, false, 0)
	case strings.Contains(second.text, "g"):
		o.cell(s.names.everywhere).value = trueValue
	}
	return o.value()
}

// setting reads a key of the project's configuration files. A deployment may override it, so it is soft.
func (s *solver) setting(with operands, c *call) *value {
	if key := with.at(0); key.kind == stringKind {
		if text, ok := s.settings()[key.text]; ok {
			return stringValue(text).softened()
		}
	}
	if c.receiver != nil && len(s.deepLabels(c.receiver)) > 0 {
		return s.index(c.receiver, with.at(0))
	}
	if fallback := with.at(1); fallback.kind != nullKind {
		return fallback.softened()
	}
	return unknown
}
