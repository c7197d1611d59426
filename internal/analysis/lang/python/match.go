package python

import "github.com/sluice/sluice/internal/analysis/ir"

// matchStatement lowers to a Switch on the subject when every case lists plain values,
// and otherwise to a Switch over conditions that bind as they test.
func (l *lowerer) matchStatement(n node) ir.Ref {
	mark, body := len(l.stack), n.Field("body")
	for subject := first(n); subject.FieldName() == "subject"; subject = next(subject) {
		l.stack.Push(l.expression(subject))
	}
	var subject ir.Ref
	if subjects := l.stack.Pop(mark); len(subjects) == 1 {
		subject = subjects[0]
	} else {
		subject = l.b.Tuple(at(n), subjects...)
	}
	plain := true
	for clause := first(body); clause.Exists(); clause = next(clause) {
		plain = plain && next(first(clause)).Kind() == "block" && (isWildcard(first(clause)) || isValuePattern(first(clause)))
	}
	if !plain {
		subject = l.keep(at(n), subject)
	}
	neededLabel, cases := l.loop.needsLabel, len(l.stack)
	l.loop.needsLabel = true
	for clause := first(body); clause.Exists(); clause = next(clause) {
		values := len(l.stack)
		if plain {
			l.pushValues(first(clause))
		} else {
			l.stack.Step(l.caseCondition(clause, subject))
		}
		consequence := l.block(clause.Field("consequence"))
		l.stack.Push(l.b.Case(at(clause), l.stack.Pop(values), consequence, false))
	}
	l.loop.needsLabel = neededLabel
	if !plain {
		subject = 0
	}
	l.stack.Push(l.b.Switch(at(n), subject, l.stack.Pop(cases)...))
	return l.sequence(n, mark)
}

func isWildcard(pattern node) bool { return pattern.Text() == "_" }

func isValuePattern(n node) bool {
	switch n.Kind() {
	case "string", "concatenated_string", "integer", "float", "true", "false", "none", "complex_pattern":
		return true
	case "dotted_name":
		return next(first(n)).Exists()
	case "case_pattern", "union_pattern":
		for child := range n.Tokens {
			if child.Kind() != "|" && !isValuePattern(child) {
				return false
			}
		}
		return true
	}
	return false
}

func (l *lowerer) pushValues(n node) {
	switch n.Kind() {
	case "case_pattern", "union_pattern":
		for child := first(n); child.Exists(); child = next(child) {
			l.pushValues(child)
		}
	case "dotted_name":
		l.stack.Push(l.dotted(at(n), n.Text()))
	default:
		l.stack.Push(l.expression(n))
	}
}

// caseCondition returns 0 for a case that always matches and binds nothing.
func (l *lowerer) caseCondition(clause node, subject ir.Ref) ir.Ref {
	var test ir.Ref
	if next(first(clause)).Kind() == "case_pattern" {
		test = l.sequencePattern(clause, subject)
	} else {
		test = l.pattern(first(clause), subject)
	}
	return l.both(clause, test, l.expression(clause.Field("guard")))
}

// pattern returns the condition under which the variable subject matches, or 0 if it always does.
func (l *lowerer) pattern(n node, subject ir.Ref) ir.Ref {
	b, span := l.b, at(n)
	switch n.Kind() {
	case "":
		return 0
	case "case_pattern":
		if n.Child("-").Exists() {
			return l.undecided(n)
		}
		return l.pattern(first(n), subject)
	case "as_pattern":
		return l.both(n, l.pattern(first(n), subject), l.capture(next(first(n)), subject))
	case "union_pattern":
		test := b.Bool(span, false)
		if n.Child("-").Exists() || n.Child("_").Exists() {
			test = l.undecided(n)
		}
		for choice := first(n); choice.Exists(); choice = next(choice) {
			test = b.Or(span, test, l.pattern(choice, subject))
		}
		return test
	case "list_pattern", "tuple_pattern":
		return l.sequencePattern(n, subject)
	case "dict_pattern":
		return l.mappingPattern(n, subject)
	case "class_pattern":
		return l.classPattern(n, subject)
	case "dotted_name":
		if !isValuePattern(n) {
			return l.capture(first(n), subject)
		}
		return b.Binary(span, ir.Equal, subject, l.dotted(span, n.Text()))
	}
	return b.Binary(span, ir.Equal, subject, l.expression(n))
}

// undecided is a condition that may go either way.
func (l *lowerer) undecided(n node) ir.Ref { return l.b.Number(at(n)) }

func (l *lowerer) capture(name node, value ir.Ref) ir.Ref {
	return l.b.Seq(at(name), l.assign(at(name), name, value), l.b.Bool(at(name), true))
}

// part matches a pattern against a part of the subject.
func (l *lowerer) part(pattern node, value ir.Ref) ir.Ref {
	mark := len(l.stack)
	test := l.pattern(pattern, l.keep(at(pattern), value))
	if test == 0 {
		test = l.b.Bool(at(pattern), true)
	}
	l.stack.Push(test)
	return l.sequence(pattern, mark)
}

func (l *lowerer) sequencePattern(n node, subject ir.Ref) ir.Ref {
	test, position := l.undecided(n), int64(0)
	for item := first(n); item.Kind() == "case_pattern"; item = next(item) {
		if splat := first(item); splat.Kind() == "splat_pattern" {
			test, position = l.both(n, test, l.capture(first(splat), l.rest(splat, subject, position))), -1
			continue
		}
		test = l.both(n, test, l.part(item, l.nth(item, subject, position)))
		if position >= 0 {
			position++
		}
	}
	return test
}

func (l *lowerer) mappingPattern(n node, subject ir.Ref) ir.Ref {
	test := l.undecided(n)
	var key node
	for item := first(n); item.Exists(); item = next(item) {
		switch item.Kind() {
		case "splat_pattern":
			test = l.both(n, test, l.capture(first(item), subject))
		case "case_pattern":
			value := l.b.Element(at(item), subject, ir.Values)
			if name, ok := plainString(key); ok {
				value = l.b.Index(at(item), subject, l.b.String(at(key), name))
			}
			test = l.both(n, test, l.part(item, value))
		}
		key = item
	}
	return test
}

func (l *lowerer) classPattern(n node, subject ir.Ref) ir.Ref {
	test := l.b.TypeTest(at(n), subject, l.dotted(at(first(n)), first(n).Text()))
	for item := next(first(n)); item.Exists(); item = next(item) {
		if keyword := first(item); keyword.Kind() == "keyword_pattern" {
			test = l.both(n, test, l.part(next(first(keyword)), l.b.Load(at(item), subject, first(keyword).Text())))
		} else {
			test = l.both(n, test, l.pattern(item, subject))
		}
	}
	return test
}
