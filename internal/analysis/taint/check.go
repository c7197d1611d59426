package taint

import (
	"slices"
	"strings"

	"github.com/sluice/sluice/internal/analysis/ir"
)

// Comparisons and tests give verdicts: what their outcome proves about the input in their operands.

func (s *solver) binary(op ir.Operator, left, right *value) *value {
	switch op {
	case ir.Equal:
		return s.equal(left, right)
	case ir.NotEqual:
		return asCondition(s.equal(left, right), falsy)
	case ir.In:
		return s.contains(right, left)
	case ir.Less, ir.LessEqual, ir.Greater, ir.GreaterEqual:
		return order(op, left, right)
	}
	if left.kind == intKind && right.kind == intKind {
		if op == ir.Divide && right.number != 0 && s.traits.EnforcedTypes {
			return intValue(int(left.number)/int(right.number)).softIf(left, right)
		}
		return arithmetic(op, int(left.number), int(right.number)).softIf(left, right)
	}
	if left.is(lastPlace) && op == ir.Add && right.kind == intKind {
		return &value{text: left.text, flags: lastPlace}
	}
	if left == unknown && right == unknown {
		return unknown
	}
	switch {
	case op == ir.Add && (left.tuple != nil || len(left.objects) > 0 && left.objects[0].list):
		list := s.newList()
		s.pushAll(list, left)
		s.pushAll(list, right)
		return list.value()
	case op == ir.Add:
		if !left.hasText() && !right.hasText() && len(s.asText(left).labels)+len(s.asText(right).labels) == 0 {
			return s.accountFor(unknown, left, right)
		}
		return s.concat(left, right)
	case !s.traits.OperatorMethods || op == ir.Subtract || op == ir.Arithmetic:
		return unknown
	case op == ir.Remainder:
		args := []argument{{value: right}}
		if right.tuple != nil {
			args = nil
			for _, element := range right.tuple {
				args = append(args, argument{value: element})
			}
		}
		return s.format(left, args, tainted(right.labels))
	case op == ir.Divide && left.kind != intKind && right.kind != intKind:
		joined := s.joinPath([]*value{left, right}, "path-join").copy()
		joined.lib, joined.flags = left.lib, joined.flags|left.flags&made
		return joined
	}
	return s.cast(tainted(s.labelsOfAll([]*value{left, right})), &value{lib: left.lib})
}

func arithmetic(op ir.Operator, a, b int) *value {
	switch {
	case op == ir.Add:
		return intValue(a + b)
	case op == ir.Subtract:
		return intValue(a - b)
	case op == ir.Multiply:
		return intValue(a * b)
	case op == ir.Divide && b != 0 && a%b == 0: // languages differ on what is left over
		return intValue(a / b)
	case op == ir.Remainder && b > 0 && a >= 0:
		return intValue(a % b)
	}
	return unknown
}

func order(op ir.Operator, left, right *value) *value {
	if left.kind == intKind && right.kind == intKind {
		a, b := left.number, right.number
		return boolValue([...]bool{a < b, a <= b, a > b, a >= b}[op-ir.Less]).softIf(left, right)
	}
	if left.kind == stringKind && len(right.labels) > 0 {
		left, right, op = right, left, [...]ir.Operator{ir.Greater, ir.GreaterEqual, ir.Less, ir.LessEqual}[op-ir.Less]
	}
	if right.kind == stringKind && len(right.text) == 1 && len(left.labels) > 0 {
		return characterOrder(op, left, right.text[0])
	}
	if left.verdict == nil || right.kind != intKind {
		return unknown
	}
	// An index is true from 0 on, and a length from 1.
	least := int32(1 - boolToInt(left.verdict.position))
	switch {
	case op == ir.GreaterEqual && right.number == least, op == ir.Greater && right.number == least-1:
		return asCondition(left, truthy)
	case op == ir.Less && right.number == least, op == ir.LessEqual && right.number == least-1:
		return asCondition(left, falsy)
	}
	return unknown
}

// characterOrder handles tests such as c >= 'a': each outcome rules out the characters on the other side.
func characterOrder(op ir.Operator, c *value, bound byte) *value {
	var passing, failing threats
	for i := range len(special) {
		if [...]bool{special[i] < bound, special[i] <= bound, special[i] > bound, special[i] >= bound}[op-ir.Less] {
			passing |= characters(special[i : i+1])
		} else {
			failing |= characters(special[i : i+1])
		}
	}
	return checked(factsOn(c.labels, failing), factsOn(c.labels, passing))
}

func (s *solver) equal(a, b *value) *value {
	if a.constant() && !b.constant() || len(a.labels) == 0 && len(b.labels) > 0 {
		a, b = b, a
	}
	switch {
	case a.exact() && b.exact() && (a.kind == b.kind || a.kind == nullKind || b.kind == nullKind):
		return boolValue(sameConstant(a, b))
	case b.kind == nullKind:
		result := asCondition(a, falsy)
		if result.truth == truthy || result.truth == falsy && a.is(soft) {
			return result.softened() // a false value need not be null
		}
		return result
	case b.kind == boolKind:
		return asCondition(a, b.truth).softened()
	case b.kind == intKind && a.verdict != nil && a.verdict.position && b.number == 0:
		return checked(a.verdict.atStart, nil)
	case b.kind == intKind && a.verdict != nil && b.number == -int32(boolToInt(a.verdict.position)):
		return asCondition(a, falsy).softened()
	}
	labels, others := s.ownLabels(a), s.ownLabels(b)
	if len(labels) == 0 {
		return unknown
	}
	if len(others) > 0 {
		// Two hosts are compared to see whether a URL stays on this site.
		if labels[0].marks&others[0].marks&hostName == 0 && others[0].marks&weakSource == 0 {
			return s.sameAsItsSafeForm(labels, others)
		}
		return checked(equalFacts(slices.Concat(labels, others)), nil)
	}
	var ifFalse []fact
	switch {
	case b.kind != stringKind:
	case b.text == "__proto__":
		ifFalse = factsOn(labels, prototypeKey|prototypeRef)
	case b.text == "..":
		ifFalse = factsOn(slices.DeleteFunc(slices.Clone(labels), func(l label) bool { return l.id.kind != elementOf }), pathClimb)
	case len(b.text) == 1 && labels[0].id.kind == elementOf:
		return checked(factsOn(labels, lacking(characters(b.text))), factsOn(labels, characters(b.text)))
	}
	return checked(equalFacts(labels), ifFalse)
}

// sameAsItsSafeForm handles tests such as basename(x) == x: each side is as harmless as the other.
func (s *solver) sameAsItsSafeForm(a, b []label) *value {
	return checked(append(factsOn(a, ^threatsOf(b)), factsOn(b, ^threatsOf(a))...), nil)
}

// trustedHosts says that the hosts among some inputs are allowed ones, which makes their whole URLs safe.
func trustedHosts(labels []label) (facts []fact) {
	for _, l := range labels {
		if l.marks&hostName != 0 {
			facts = append(facts, fact{id: l.id.url(), clears: anyHost})
		}
	}
	return facts
}

// equalFacts says that the attacker did not choose these values.
func equalFacts(labels []label) []fact {
	facts := append(factsOn(labels, anything), trustedHosts(labels)...)
	for _, l := range labels {
		if l.marks&normalized != 0 {
			facts = append(facts, fact{id: l.id.original(), clears: anyPath})
		}
	}
	return facts
}

// contains is true when container has item as an element, a key or a substring.
func (s *solver) contains(container, item *value) *value {
	if container.kind == stringKind && item.kind == stringKind {
		return boolValue(strings.Contains(container.text, item.text)).softIf(container, item)
	}
	if !s.frame.hot {
		return unknown
	}
	inside, wanted := s.ownLabels(container), s.ownLabels(item)
	if len(inside) == 0 {
		var ifFalse []fact
		if elements, _ := s.positions(container); slices.ContainsFunc(elements, func(v *value) bool { return v.text == "__proto__" }) {
			ifFalse = factsOn(wanted, prototypeKey|prototypeRef)
		}
		return checked(equalFacts(wanted), ifFalse)
	}
	if inside[0].marks&ancestor != 0 && len(wanted) == 0 {
		return checked(equalFacts(inside), nil)
	}
	if item.kind != stringKind {
		return unknown
	}
	switch {
	case strings.HasPrefix(strings.Trim(item.text, `/\`), "..") && len(item.text) <= 4:
		return checked(nil, noClimbing(inside))
	case item.text == "__proto__":
		return checked(nil, factsOn(inside, prototypeKey))
	case len(item.text) == 1:
		return checked(nil, factsOn(inside, characters(item.text)))
	}
	return unknown
}

// noClimbing follows from a path having no "..". A relative one is then inside its folder.
func noClimbing(labels []label) (facts []fact) {
	for _, l := range labels {
		switch {
		case l.marks&relative != 0:
			facts = append(facts, fact{id: l.id.original(), clears: anyPath})
		case l.id.kind == madeFrom && l.marks&normalized == 0:
			facts = append(facts, fact{id: l.id.parent, clears: pathClimb}) // its pieces, or its text with other slashes
		default:
			facts = append(facts, fact{id: l.id, clears: pathClimb})
		}
	}
	return facts
}

func (s *solver) indexOf(container, item *value) *value {
	found := s.contains(container, item)
	if found.verdict == nil && len(container.labels) == 0 {
		return unknown
	}
	return &value{verdict: &verdict{found.follows(truthy), found.follows(falsy), true, s.startsWith(container, item, false).follows(truthy)}}
}

// startsWith is true when text starts with prefix. If whole is set, they are compared as paths, name by name.
func (s *solver) startsWith(text, prefix *value, whole bool) *value {
	if text.kind == stringKind && prefix.kind == stringKind && !whole {
		return boolValue(strings.HasPrefix(text.text, prefix.text)).softIf(text, prefix)
	}
	labels, start := s.ownLabels(text), s.asText(prefix)
	if labels = confinedBy(start.labels, labels); len(labels) == 0 {
		return unknown
	}
	shape := start.shape()
	var ifTrue, ifFalse []fact
	for _, l := range labels {
		if l.marks&normalized == 0 || strings.HasPrefix(shape, "..") || shape == "/" {
			continue
		}
		if whole || strings.HasSuffix(shape, "/") || strings.HasSuffix(shape, `\`) {
			ifTrue = append(ifTrue, fact{id: l.id.original(), clears: anyPath})
		} else {
			ifTrue = append(ifTrue, fact{id: l.id.original(), marks: loosePrefix})
		}
	}
	switch {
	case shape == "/":
		ifTrue, ifFalse = append(ifTrue, factsOn(labels, startsWithHost|option)...), factsOn(labels, pathAbsolute|startsWithSlashes)
	case shape == "//":
		ifFalse = factsOn(labels, startsWithSlashes)
	case shape == "-":
		ifFalse = factsOn(labels, option)
	case strings.HasPrefix(shape, ".."):
		ifFalse = noClimbing(slices.DeleteFunc(slices.Clone(labels), func(l label) bool { return l.marks&(normalized|relative) == 0 }))
	case !whole && hostIsFixed(shape):
		ifTrue = append(ifTrue, factsOn(labels, requestHost|redirect|option)...)
	case shape == hole:
		for _, l := range labels {
			ifTrue = append(ifTrue, fact{id: l.id, marks: unknownPrefix})
		}
	case shape != "" && shape[0] != '-':
		ifTrue = append(ifTrue, factsOn(labels, option)...)
	}
	return checked(ifTrue, ifFalse)
}

func (s *solver) endsWith(text, suffix *value) *value {
	if text.kind == stringKind && suffix.kind == stringKind {
		return boolValue(strings.HasSuffix(text.text, suffix.text)).softIf(text, suffix)
	}
	if shape := suffix.shape(); len(suffix.labels) == 0 && (strings.HasPrefix(shape, ".") || shape == hole) {
		return checked(trustedHosts(s.ownLabels(text)), nil)
	}
	return unknown
}

// confinedBy returns the inputs in a text that a prefix can confine. A folder that the attacker chooses
// confines what was joined to it, though not itself, and proves nothing of any other text.
func confinedBy(prefix, text []label) []label {
	confined := text
	for _, chosen := range prefix {
		same := func(l label) bool { return l.id.original().hash == chosen.id.original().hash }
		switch {
		case chosen.threats&anyPath == 0:
		case slices.ContainsFunc(text, same):
			confined = slices.DeleteFunc(slices.Clone(confined), same)
		case chosen.marks&mergedFields == 0:
			return nil
		}
	}
	return confined
}
