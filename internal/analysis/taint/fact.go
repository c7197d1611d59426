package taint

import "slices"

// A fact says that, on the current path, an input and all that is made from it lacks some threats.
type fact struct {
	id     *identity
	clears threats
	marks  marks
}

// A verdict holds the facts that follow from a value being true, and from its being false.
type verdict struct {
	ifTrue, ifFalse []fact
	// position: the value is an index, true when it is not negative. atStart follows from its being 0.
	position bool
	atStart  []fact
}

func factsOn(labels []label, clears threats) []fact {
	if clears == 0 || len(labels) == 0 {
		return nil
	}
	facts := make([]fact, len(labels))
	for i, l := range labels {
		facts[i] = fact{id: l.id, clears: clears}
	}
	return facts
}

// proven returns what the facts say of one input.
func proven(facts []fact, id *identity) (clears threats, found marks) {
	for ancestor := id; ancestor != nil; ancestor = ancestor.parent {
		for i := range facts {
			if facts[i].id.hash == ancestor.hash {
				clears, found = clears|facts[i].clears, found|facts[i].marks
			}
		}
	}
	return clears, found
}

// intersect returns the facts that hold on both of two paths.
func intersect(a, b []fact) (common []fact) {
	if len(a) == 0 || len(b) == 0 {
		return nil
	}
	if slices.Equal(a, b) {
		return a
	}
	for _, side := range [...][2][]fact{{a, b}, {b, a}} {
		for _, f := range side[0] {
			theirs, theirMarks := proven(side[1], f.id)
			if theirs == 0 && theirMarks == 0 {
				continue
			}
			ours, ourMarks := proven(side[0], f.id)
			// Different checks may end the same harm, and a harmless input has passed every check.
			f.clears, f.marks = ^(anything.without(ours) | anything.without(theirs)), ourMarks&theirMarks
			if ours == anything || theirs == anything {
				f.marks = ourMarks | theirMarks
			}
			common = addFacts(common, 0, f)
		}
	}
	return common
}

// addFacts appends the facts that say more than list[from:] does.
func addFacts(list []fact, from int, facts ...fact) []fact {
	for _, f := range facts {
		if known, marks := proven(list[from:], f.id); f.clears&^known != 0 || f.marks&^marks != 0 && known != anything {
			list = append(list, f)
		}
	}
	return list
}

// prove adds facts to the current path.
func (s *solver) prove(facts ...fact) {
	if len(s.facts)-s.floor < maxLiveFacts {
		s.facts = addFacts(s.facts, s.floor, facts...)
	}
}

// settled returns v less the threats that the current path has ruled out.
func (s *solver) settled(v *value) *value {
	if len(v.labels) == 0 || len(s.facts) == s.floor {
		return v
	}
	return settle(s.facts[s.floor:], v)
}

func settle(facts []fact, v *value) *value {
	if !slices.ContainsFunc(v.labels, func(l label) bool {
		clears, found := proven(facts, l.id)
		return (l.threats|l.escaped)&clears != 0 || found&^l.marks != 0
	}) {
		return v
	}
	return v.unaccounted().withLabels(mapLabels(v.labels, func(l *label) {
		clears, found := proven(facts, l.id)
		l.clear(clears)
		l.marks |= found
	}))
}

// follows returns the facts that follow from v having a truth. An empty input is harmless.
func (v *value) follows(t truth) []fact {
	switch {
	case v.verdict != nil && t == truthy:
		return v.verdict.ifTrue
	case v.verdict != nil:
		return v.verdict.ifFalse
	case t == falsy && !v.is(mixed):
		return equalFacts(v.labels)
	}
	return nil
}

// under prepares a path's value for a merge, which will forget the path's facts: the value
// keeps them, for whoever finds that it has a truth which only this path gives.
func (s *solver) under(facts []fact, v *value, isResult bool) *value {
	if len(facts) == 0 {
		return v
	}
	if v = settle(facts, v); v.tuple == nil && v.verdict == nil && v.truth == 0 && (!isResult || len(v.labels)+len(v.objects) > 0) {
		return v // no test of it will tell the paths apart
	}
	facts = slices.Clone(facts)
	c := v.copy()
	c.verdict = &verdict{ifTrue: concatFacts(facts, v.follows(truthy)), ifFalse: concatFacts(facts, v.follows(falsy))}
	if v.tuple != nil {
		c.tuple = make([]*value, len(v.tuple))
		for i, element := range v.tuple {
			c.tuple[i] = s.under(facts, element, isResult)
		}
	}
	return c
}

func concatFacts(a, b []fact) []fact {
	if len(b) > 0 {
		return strongest(addFacts(slices.Clip(a), 0, b...))
	}
	return strongest(a)
}

// strongest keeps a few of the facts. Those that an empty input gave go first, as they are the most common and the least use.
func strongest(facts []fact) []fact {
	if len(facts) > maxFacts {
		facts = slices.DeleteFunc(slices.Clone(facts), func(f fact) bool { return f.clears == anything && f.id.kind == madeFrom })
	}
	return facts[max(0, len(facts)-maxFacts):]
}

func joinVerdicts(a, b *value) *verdict {
	side := func(t truth) []fact {
		switch {
		case a.truth == -t:
			return b.follows(t)
		case b.truth == -t:
			return a.follows(t)
		}
		return intersect(a.follows(t), b.follows(t))
	}
	ifTrue, ifFalse := side(truthy), side(falsy)
	if len(ifTrue)+len(ifFalse) == 0 {
		return nil
	}
	return &verdict{ifTrue: ifTrue, ifFalse: ifFalse}
}

// checked is the result of a check.
func checked(ifTrue, ifFalse []fact) *value {
	if len(ifTrue)+len(ifFalse) == 0 {
		return unknown
	}
	return &value{verdict: &verdict{ifTrue: ifTrue, ifFalse: ifFalse}}
}

// asCondition returns a boolean that is true when v has the truth t.
func asCondition(v *value, t truth) *value {
	result := checked(v.follows(t), v.follows(-t))
	if v.truth == 0 {
		return result
	}
	if result == unknown {
		return boolValue(v.truth == t).softIf(v)
	}
	result.truth, result.flags = truthOf(v.truth == t), v.flags&soft
	return result
}
