package taint

import "github.com/sluice/sluice/internal/analysis/ir"

// A list keeps its elements by position while its length is known, and otherwise under names.any.

func (s *solver) newList(elements ...*value) *object {
	o := s.newObject()
	o.list, o.known = true, true
	o.cell(s.names.length).value = s.smallInts[0]
	for _, element := range elements {
		s.push(o, element)
	}
	return o
}

// listOf returns a list of unknown length.
func (s *solver) listOf(element *value) *value {
	o := s.newObject()
	o.list = true
	o.cell(s.names.any).value = element
	return o.value()
}

// length returns a list's length, or -1.
func (s *solver) length(o *object) int {
	if n := o.peek(s.names.length); n != nil && n.kind == intKind && (!n.is(soft) || o.global) && o.peek(s.names.any) == nil {
		return int(n.number)
	}
	return -1
}

// positions returns the elements of a tuple, or of a list whose order is known.
func (s *solver) positions(v *value) ([]*value, bool) {
	if v.tuple != nil {
		return v.tuple, true
	}
	if len(v.objects) != 1 || len(v.labels) > 0 || s.length(v.objects[0]) < 0 {
		return nil, false
	}
	elements := make([]*value, s.length(v.objects[0]))
	for i := range elements {
		elements[i] = orUnknown(s.get(v.objects[0], s.position(i)))
	}
	return elements, true
}

func (s *solver) push(o *object, v *value) {
	if n := s.length(o); n >= 0 && n < maxListed && !o.global && (s.loopDepth == 0 || o.born == s.epoch) {
		s.set(o, s.position(n), v)
		s.set(o, s.names.length, s.smallInts[n+1])
		return
	}
	o.list = o.list || o.class == nil
	s.add(o, s.names.any, v)
}

// unorder forgets where in a list each element is.
func (s *solver) unorder(o *object) {
	if o.global || o.peek(s.names.length) == nil {
		return
	}
	all := o.peek(s.names.any)
	for _, c := range o.fields {
		if !c.name.hidden && c.value != nil {
			all = s.join(all, c.value)
			s.write(c, nil)
		}
	}
	s.write(o.cell(s.names.length), nil)
	s.write(o.cell(s.names.any), all)
}

// reorder makes a list whose order is known hold just these elements.
func (s *solver) reorder(o *object, elements []*value) {
	for i := len(elements); i < s.length(o); i++ {
		s.write(o.cell(s.position(i)), nil)
	}
	for i, element := range elements {
		s.write(o.cell(s.position(i)), element)
	}
	s.write(o.cell(s.names.length), intValue(len(elements)))
}

func (s *solver) pushAll(o *object, from *value) {
	if elements, ok := s.positions(from); ok {
		for _, element := range elements {
			s.push(o, element)
		}
	} else if len(from.objects) == 1 && from.objects[0].peek(s.names.length) != nil && len(from.labels) == 0 && s.length(o) >= 0 {
		// It keeps its first elements in order, though more may follow.
		for i := 0; from.objects[0].peek(s.position(i)) != nil; i++ {
			s.push(o, s.get(from.objects[0], s.position(i)))
		}
		s.add(o, s.names.any, orUnknown(s.join(s.get(from.objects[0], s.names.any), s.get(from.objects[0], s.names.self))))
	} else if from.kind != nullKind {
		s.add(o, s.names.any, s.element(from, ir.Items))
	}
}

func (s *solver) evalArray(n *ir.Node) *value {
	refs := s.list(n.A)
	values := s.evalAll(refs)
	o := s.newList()
	for i, ref := range refs {
		if s.node(int32(ref)).Op == ir.OpSpread {
			s.pushAll(o, values[i])
		} else {
			s.push(o, values[i])
		}
	}
	return s.cast(o.value(), s.typeHere(n.B))
}

func (s *solver) evalObject(n *ir.Node) *value {
	typ, o := s.typeHere(n.B), s.newObject()
	members := s.list(n.A)
	o.known = typ == unknown || typ.element != nil || !s.traits.EnforcedTypes && typ.class == nil
	if typ.class != nil && typ.class.Flags&ir.Abstract == 0 {
		o.class, o.exact = typ.class, true
	}
	v := s.cast(o.value(), typ)
	for i, ref := range members {
		member := s.node(int32(ref))
		var key *value
		if member.Op == ir.OpEntry {
			key = s.operand(member.B)
		}
		content := s.eval(ref)
		s.site = s.siteOf(member.Span)
		switch {
		case member.Op == ir.OpKeyword:
			if typ != unknown {
				s.checkStore(v, 0, s.nameAt(member.B), content, s.site, ir.Ref(member.A))
			}
			s.store(v, s.nameAt(member.B), content)
		case member.Op == ir.OpEntry:
			s.put(v, key, content)
		case member.Op == ir.OpSpread:
			s.copyFields(v, content)
		case o.class != nil && i < len(s.instanceFields(o.class)):
			s.store(v, s.instanceFields(o.class)[i], content)
		default:
			s.push(o, content)
		}
	}
	return v
}

// copyFields gives target the fields of source.
func (s *solver) copyFields(target, source *value) {
	for _, from := range source.objects {
		for _, c := range from.fields {
			switch {
			case c.value == nil || from.function != nil && c.name.hidden:
			case !c.name.hidden && len(source.objects) == 1:
				s.store(target, c.name, s.get(from, c.name))
			case c.name != s.names.length:
				for _, o := range target.objects {
					s.add(o, c.name, s.get(from, c.name))
				}
			}
		}
	}
	if len(source.labels) > 0 {
		s.checkOverwrite(target, source)
		s.fill(target, source.labels, 1)
	}
	if len(source.labels)+len(source.objects) == 0 && source.kind != nullKind || s.prover != nil && !s.accounted(source, maxDepth) {
		s.forget(target)
	}
}

// keyName returns the field that a key names, or nil if that is not known.
func (s *solver) keyName(key *value) *name {
	switch {
	case key.kind == stringKind && key.truth != 0:
		return s.name(key.text)
	case key.kind == intKind && !key.is(soft) && key.number >= 0:
		s.pruned++
		return s.position(int(key.number))
	}
	return nil
}

func (s *solver) evalIndex(n *ir.Node) *value {
	v, key := s.operand(n.A), s.operand(n.B)
	s.site = s.siteOf(n.Span)
	if s.traits.MultipleResults && key.kind == intKind && s.node(n.A).Op == ir.OpLocal && s.node(n.A).B == 0 {
		return s.tuplePart(v, int(key.number)) // only multiple results are taken out of a temporary
	}
	if item := s.callProperty(v, ir.Ref(n.A), "Item", "", argument{value: key, ref: ir.Ref(n.B)}); item != nil {
		return item
	}
	return s.index(v, key)
}

// index is v[key].
func (s *solver) index(v, key *value) *value {
	n := s.keyName(key)
	switch {
	case v.tuple != nil && key.kind == intKind && n != nil:
		return s.tuplePart(v, int(key.number))
	case v.isRows() && key.kind == intKind:
		return s.element(v, ir.Values).withLabels(orUnknown(s.get(v.objects[0], s.names.columns)).labels)
	case v.kind == stringKind:
		return s.accountFor(charAt(v, key), v)
	case v.isAccounted() && len(v.objects)+len(v.tuple)+len(v.labels) == 0:
		return s.accountFor(unknown)
	case n == nil || v.tuple != nil:
		return s.anyValue(v, key)
	}
	var found *value
	switch {
	case len(v.objects) > 0 && v.objects[0].list:
		for _, o := range v.objects {
			found = s.join(found, s.join(s.get(o, n), s.get(o, s.names.any)))
			if self := s.get(o, s.names.self); self != nil {
				found = s.join(found, tainted(derive(self.labels, fieldOf, n.hash)))
			}
		}
		if len(v.labels) > 0 {
			found = s.join(found, tainted(derive(v.labels, fieldOf, n.hash)))
		}
	case len(v.labels) > 0 && len(v.objects) == 0:
		found = s.settled(tainted(s.extendSource(derive(v.labels, fieldOf, n.hash))))
	default:
		found = s.load(v, n)
	}
	return s.cast(orUnknown(found), s.elementType(v))
}

// anyValue is v[key] for an unknown key. A table of constants stays clean whoever picks the key.
func (s *solver) anyValue(v, key *value) *value {
	if member := computedMember(v, key); member != nil {
		return member
	}
	found := s.element(v, ir.Values)
	if v.lib != nil && found == unknown {
		found = s.libraryField(v, v.lib.Member("?"), s.names.any)
	}
	if len(key.labels) > 0 && len(found.labels) == 0 && len(v.labels) == 0 && len(s.element(v, ir.Keys).labels) == 0 {
		// Finding something proves the key to be one of the table's own, or of its prototype's.
		found = found.copy()
		found.truth, found.verdict = 0, &verdict{ifTrue: factsOn(key.labels, harms&^(prototypeKey|prototypeRef|untrusted|shaped))}
	}
	if s.keyedWrite != nil && threatsOf(key.labels)&prototypeKey != 0 && len(v.labels) == 0 {
		reached := mapLabels(key.labels, func(l *label) {
			l.threats, l.escaped = prototypeRef*threats(boolToInt(l.threats&prototypeKey != 0)), 0
		})
		found = found.withLabels(joinLabels(found.labels, reached))
	}
	return found
}

func (s *solver) elementType(v *value) *value {
	if v.element != nil {
		return v.element
	}
	if v.class != nil {
		if s.link(v.class); v.class.underlying != nil {
			return orUnknown(v.class.underlying.element)
		}
	}
	return unknown
}

// element returns any one value or key of a collection.
func (s *solver) element(v *value, part ir.Part) *value {
	if v.isRows() {
		return s.cast(v.objects[0].value(), s.elementType(v))
	}
	var found *value
	if s.prover != nil && !s.accounted(v, 2) {
		found = unknown
	} else if s.prover != nil && len(v.objects)+len(v.tuple) == 0 && len(v.labels) == 0 {
		return s.accountFor(unknown)
	}
	for _, element := range v.tuple {
		found = s.join(found, s.settled(element))
	}
	whole := v.labels
	for _, o := range v.objects {
		if o.function != nil || o.defines != nil {
			continue
		}
		if self := s.get(o, s.names.self); self != nil {
			whole = joinLabels(whole, self.labels)
		}
		if part == ir.Keys || part == ir.Items && !o.list {
			found = s.join(found, s.get(o, s.names.keys))
			continue
		}
		found = s.join(found, s.get(o, s.names.any))
		s.steps += len(o.fields)
		for _, c := range o.fields[:min(len(o.fields), 8*maxListed)] {
			if !c.name.hidden && c.value != nil {
				found = s.join(found, s.settled(c.value))
			}
		}
	}
	if whole = mapLabels(whole, func(l *label) { l.threats &^= prototypeRef }); len(whole) > 0 {
		labels := derive(whole, elementOf, uint64(boolToInt(part == ir.Keys)))
		if part == ir.Keys {
			labels = mapLabels(labels, func(l *label) { l.clear(shaped) })
		}
		found = s.join(found, s.settled(tainted(labels)))
	}
	if (found == nil || found == unknown) && v.lib != nil && v.lib.IsType() && !v.lib.Text && part != ir.Keys && v.element == nil {
		return s.instanceOf(v.lib) // specs give a collection's path to its elements
	}
	if found = s.loosened(orUnknown(found)); part == ir.Keys {
		return found
	}
	return s.cast(found, s.elementType(v))
}

// put is v[key] = content.
func (s *solver) put(v, key, content *value) {
	if n := s.keyName(key); n != nil {
		if len(v.objects) == 1 && v.objects[0].list && key.kind == intKind && int(key.number) >= s.length(v.objects[0]) && !v.objects[0].global {
			s.write(v.objects[0].cell(s.names.length), unknown)
		}
		s.store(v, n, content)
		return
	}
	for _, o := range v.objects {
		if o.namespace != nil {
			continue
		}
		s.add(o, s.names.any, content)
		if labels := s.ownLabels(key); len(labels) > 0 {
			s.add(o, s.names.keys, tainted(labels))
		}
	}
}

// clone returns a shallow copy of a collection.
func (s *solver) clone(v *value) *value {
	if len(v.objects) == 0 && v.tuple == nil || v.isRows() {
		return v
	}
	var o *object
	if v.tuple != nil || v.objects[0].list {
		o = s.newList()
		s.pushAll(o, v)
	} else {
		o = s.newObject()
		o.class = v.class
		s.copyFields(o.value(), v)
	}
	c := o.value().copy()
	c.lib, c.element, c.flags = v.lib, v.element, v.flags&made
	return c
}
