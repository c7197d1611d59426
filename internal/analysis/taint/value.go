package taint

import (
	"slices"
	"strconv"
	"strings"

	"github.com/sluice/sluice/internal/analysis/spec"
)

// A value is all that is known of an expression. It never changes; the objects that it points to do.
type value struct {
	labels  []label
	objects []*object
	tuple   []*value
	// text is a string constant, or a string's shape with a hole for each unknown part.
	text string
	// lib and class are its type, and element the type of its elements.
	lib     *spec.Node
	class   *class
	element *value
	// verdict holds what its being true or false proves.
	verdict *verdict
	number  int32
	kind    kind
	truth   truth
	flags   valueFlags
}

type kind uint8

const (
	unknownKind kind = iota
	shapeKind
	// computedKind is a member that was picked by a name of which text is the shape.
	computedKind
	nullKind
	boolKind
	intKind
	stringKind
)

type truth int8

const (
	falsy  truth = -1
	truthy truth = 1
)

type valueFlags uint8

const (
	// soft: the constant or truth is only likely, so it cannot make a branch dead.
	soft valueFlags = 1 << iota
	// made: it is an instance of lib, not the function or module itself.
	made
	// mixed: it is one of several values.
	mixed
	// guessed: lib comes from a parameter's name.
	guessed
	// literal: its text is written in the source.
	literal
	// accounted: see isAccounted. An operation that does not pass this on only costs a proof.
	accounted
	// lastPlace: it is the index of the last occurrence of text, or just past it.
	lastPlace
)

const hole = "\x00"

var (
	unknown    = &value{}
	null       = &value{kind: nullKind, truth: falsy}
	softNull   = &value{kind: nullKind, truth: falsy, flags: soft}
	trueValue  = &value{kind: boolKind, number: 1, truth: truthy}
	falseValue = &value{kind: boolKind, truth: falsy}
)

func truthOf(holds bool) truth {
	if holds {
		return truthy
	}
	return falsy
}

func boolValue(b bool) *value {
	if b {
		return trueValue
	}
	return falseValue
}

func intValue(n int) *value {
	if int(int32(n)) != n {
		return unknown
	}
	return &value{kind: intKind, number: int32(n), truth: truthOf(n != 0)}
}

func stringValue(text string) *value {
	return &value{kind: stringKind, text: text, truth: truthOf(text != "")}
}

func tainted(labels []label) *value {
	if len(labels) == 0 {
		return unknown
	}
	return &value{labels: labels}
}

func (v *value) is(flag valueFlags) bool { return v.flags&flag != 0 }
func (v *value) constant() bool          { return v.kind >= nullKind }
func (v *value) exact() bool             { return v.constant() && !v.is(soft) }
func (v *value) hasText() bool           { return v.kind == stringKind || v.kind == shapeKind }

// decided returns the truth that a branch may rely on.
func (v *value) decided() truth {
	if v.is(soft) {
		return 0
	}
	return v.truth
}

func (v *value) copy() *value {
	c := *v
	return &c
}

func (v *value) withLabels(labels []label) *value {
	if len(labels)+len(v.labels) == 0 {
		return v
	}
	c := v.copy()
	c.labels = labels
	return c
}

func (v *value) softened() *value {
	if v == null {
		return softNull
	}
	if v.is(soft) || v.truth == 0 && !v.constant() {
		return v
	}
	c := v.copy()
	c.flags |= soft
	return c
}

// loosened is softened for a constant that is one of several, all of them accounted for.
func (s *solver) loosened(v *value) *value { return s.accountFor(v.softened(), v) }

// softIf softens a result that was computed from a soft value.
func (v *value) softIf(from ...*value) *value {
	for _, operand := range from {
		if operand.is(soft) {
			return v.softened()
		}
	}
	return v
}

// shape returns the value as text.
func (v *value) shape() string {
	switch v.kind {
	case stringKind, shapeKind:
		return v.text
	case intKind:
		return strconv.Itoa(int(v.number))
	}
	return hole
}

func sameConstant(a, b *value) bool {
	return a.kind == b.kind && a.number == b.number && a.text == b.text
}

// join returns a value that may be either. A nil value is none at all.
func (s *solver) join(a, b *value) *value {
	switch {
	case a == b || b == nil:
		return a
	case a == nil:
		return b
	}
	j := value{labels: joinLabels(a.labels, b.labels), lib: a.lib, class: a.class, element: a.element, flags: a.flags & (made | guessed)}
	if j.lib == nil || j.lib == s.library.Foreign && b.lib != nil {
		j.lib, j.flags = b.lib, b.flags&(made|guessed)
	}
	if j.class == nil {
		j.class = b.class
	}
	if j.element == nil {
		j.element = b.element
	}
	joinConstants(&j, a, b)
	s.joinObjects(&j, a, b)
	s.joinTuples(&j, a, b)
	if a.verdict != nil || b.verdict != nil {
		j.verdict = joinVerdicts(a, b)
	}
	if len(j.labels) > 0 {
		j.flags |= mixed
	}
	if s.prover != nil && a.isAccounted() && b.isAccounted() && len(a.objects)+len(b.objects) <= maxRecords {
		j.flags |= accounted
	}
	switch {
	case j.equals(a):
		return a
	case j.equals(b):
		return b
	case j.equals(unknown):
		return unknown
	}
	return j.copy()
}

func (v *value) equals(o *value) bool {
	return sameConstant(v, o) && v.truth == o.truth && v.flags == o.flags && v.lib == o.lib && v.class == o.class &&
		v.element == o.element && v.verdict == o.verdict && slices.Equal(v.labels, o.labels) &&
		slices.Equal(v.objects, o.objects) && slices.Equal(v.tuple, o.tuple)
}

func joinConstants(j, a, b *value) {
	if a.truth == b.truth {
		j.truth = a.truth
	}
	if a.kind == nullKind {
		a, b = b, a
	}
	switch {
	case sameConstant(a, b):
		j.kind, j.number, j.text = a.kind, a.number, a.text
		j.flags |= a.flags & b.flags & literal
	case b.kind == nullKind && a.kind != unknownKind:
		j.kind, j.number, j.text = a.kind, a.number, a.text
		j.flags |= soft | a.flags&literal
	case a.hasText() && b.hasText():
		if j.text = joinShapes(a.text, b.text); j.text != "" {
			j.kind = shapeKind
		}
	}
	if j.truth != 0 || j.constant() {
		j.flags |= (a.flags | b.flags) & soft
	}
}

// joinShapes keeps what two texts start and end with.
func joinShapes(a, b string) string {
	head := 0
	for head < len(a) && head < len(b) && a[head] == b[head] {
		head++
	}
	tail := 0
	for tail < len(a)-head && tail < len(b)-head && a[len(a)-1-tail] == b[len(b)-1-tail] {
		tail++
	}
	prefix, suffix := strings.TrimRight(a[:head], hole), strings.TrimLeft(a[len(a)-tail:], hole)
	if hostIsFixed(a) && hostIsFixed(b) && !hostIsFixed(prefix+hole+suffix) {
		return prefix + hole + "/" + hole + suffix
	}
	if prefix == "" && suffix == "" {
		return ""
	}
	return prefix + hole + suffix
}

func (s *solver) joinObjects(j, a, b *value) {
	j.objects = a.objects
	if len(j.objects) == 0 {
		j.objects = b.objects
		return
	}
	for _, o := range b.objects {
		switch {
		case slices.Contains(j.objects, o):
		case len(j.objects) < maxRecords || len(j.objects) < maxObjects && (o.global || o.function != nil || o.class != nil && s.starting):
			j.objects = append(slices.Clip(j.objects), o)
		case !o.global:
			// An object that holds input matters more than one that does not.
			if !s.holdsInput(o.value()) {
				continue
			}
			if at := slices.IndexFunc(j.objects, func(have *object) bool { return !have.isCode() && !s.holdsInput(have.value()) }); at >= 0 {
				j.objects = slices.Clone(j.objects)
				j.objects[at] = o
			} else {
				j.labels = joinLabels(j.labels, s.folded(o))
			}
		}
	}
}

// folded returns the input in an object that is about to be forgotten.
func (s *solver) folded(o *object) []label {
	s.stamp++
	return marked(s.collectInto(nil, o.value(), true, 2), mergedFields*marks(boolToInt(!o.list)))
}

func (s *solver) joinTuples(j, a, b *value) {
	if len(a.tuple) < len(b.tuple) {
		a, b = b, a
	}
	if len(a.tuple) == 0 {
		return
	}
	j.tuple = make([]*value, len(a.tuple))
	for i, element := range a.tuple {
		switch {
		case i < len(b.tuple):
			element = s.join(element, b.tuple[i])
		case b.kind != nullKind:
			element = s.join(element, s.resultAt(b, i))
		}
		j.tuple[i] = element
	}
	j.labels = nil // they are in the elements now
}

// resultAt returns one of several results of a call whose value is not a tuple. Specs
// speak of the first result, and give their verdict as the last.
func (s *solver) resultAt(v *value, i int) *value {
	switch {
	case i == 0:
		return v
	case !s.traits.EnforcedTypes:
		return tainted(derive(v.labels, fieldOf, uint64(i)))
	case v.verdict != nil:
		return &value{verdict: v.verdict}
	}
	return unknown
}

// isAccounted reports whether v holds nothing but constants, numbers, its objects, and the input that its labels describe.
func (v *value) isAccounted() bool { return v.exact() || v.is(accounted) }
