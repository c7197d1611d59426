package taint

import (
	"strings"

	"github.com/sluice/sluice/internal/analysis/ir"
	"github.com/sluice/sluice/internal/analysis/spec"
)

// asText returns v as a string: its shape and the input in it.
func (s *solver) asText(v *value) *value {
	if len(v.objects)+len(v.tuple) == 0 {
		return s.settled(v)
	}
	text := &value{labels: s.deepLabels(v)}
	if v.hasText() {
		text.kind, text.text = shapeKind, v.text
	}
	for _, o := range v.objects {
		if self := o.peek(s.names.self); self != nil && self.hasText() && len(v.objects) == 1 {
			text.kind, text.text, text.flags = self.kind, self.text, self.flags&(soft|literal)
		}
	}
	return s.accountFor(text, v)
}

// concat joins strings, and works out what the text before each input leaves it able to do.
func (s *solver) concat(parts ...*value) *value { return s.accountFor(s.concatShapes(parts), parts...) }

func (s *solver) concatShapes(parts []*value) *value {
	result := value{kind: stringKind, flags: literal}
	var buffer [128]byte
	text := buffer[:0]
	for _, part := range parts {
		part = s.asText(part)
		shape := part.shape()
		if len(part.labels) > 0 {
			before := string(text)
			result.labels = joinLabels(result.labels, mapLabels(part.labels, func(l *label) { placeAfter(l, before, shape, len(result.labels) > 0) }))
		}
		if part.kind != stringKind && part.kind != intKind {
			result.kind = shapeKind
		}
		result.flags = result.flags&(part.flags|soft) | part.flags&soft
		if shape != hole || len(text) == 0 || text[len(text)-1] != 0 {
			text = append(text, shape...)
		}
	}
	result.text = shorten(text)
	switch {
	case result.kind == stringKind:
		result.truth = truthOf(result.text != "")
	case result.text == hole:
		return tainted(result.labels)
	default:
		result.flags = 0
	}
	if len(text) > maxText {
		result.kind, result.flags, result.truth = shapeKind, 0, 0
	}
	return result.copy()
}

// shorten keeps a long text's two ends, and whether a quote is open between them.
func shorten(text []byte) string {
	if len(text) <= maxText {
		return string(text)
	}
	const head, tail = maxText / 3, maxText / 2
	dropped := strings.Count(string(text[head:len(text)-tail]), "'")
	return string(text[:head]) + hole + strings.Repeat("'", dropped%2) + string(text[len(text)-tail:])
}

// joinText joins a list's elements with a separator.
func (s *solver) joinText(list, separator *value) *value {
	elements, known := s.positions(list)
	if !known {
		return tainted(s.concat(s.element(list, ir.Items), separator).labels)
	}
	parts := make([]*value, 0, 2*len(elements))
	for i, element := range elements {
		if i > 0 {
			parts = append(parts, separator)
		}
		parts = append(parts, element)
	}
	return s.concat(parts...)
}

var slash = stringValue("/")

// joinPath joins the parts of a path. In path-join an absolute part discards those before it, and path-append resolves "..".
func (s *solver) joinPath(parts []*value, op spec.Operation) *value {
	restarts, cleans := op == "path-join", op == "path-append"
	var pieces []*value
	var absolute []label
	for i, part := range parts {
		if i > 0 && parts[i-1].shape() != "/" {
			pieces = append(pieces, slash)
		}
		pieces = append(pieces, part)
		if restarts {
			absolute = joinLabels(absolute, s.asText(part).labels)
		}
	}
	joined := s.concat(pieces...)
	return joined.withLabels(mapLabels(joined.labels, func(l *label) {
		for _, part := range absolute {
			if part.id == l.id {
				l.threats |= part.threats & pathAbsolute
			}
		}
		if cleans && len(parts) > 0 && parts[0].shape() == "/" && l.threats&pathClimb != 0 {
			l.threats = l.threats&^pathClimb | pathAbsolute // nothing climbs above the root
		}
		if cleans {
			l.marks |= normalized
		}
	}))
}

func charAt(text, index *value) *value {
	if text.kind == stringKind && index.kind == intKind && index.number >= 0 && int(index.number) < len(text.text) {
		return stringValue(text.text[index.number:index.number+1]).softIf(text, index)
	}
	return tainted(derive(text.labels, elementOf, 0))
}

func (s *solver) substring(text, start, end *value, key uint64) *value {
	if len(text.objects) > 0 && text.objects[0].list || text.tuple != nil {
		if elements, known := s.positions(text); known && start.kind == intKind && start.number >= 0 && int(start.number) <= len(elements) && end.kind == nullKind {
			return s.newList(elements[start.number:]...).value()
		}
		return s.listOf(s.element(text, ir.Values))
	}
	text = s.asText(text)
	bound := func(v *value, otherwise int) int {
		switch {
		case v.kind == nullKind:
			return otherwise
		case v.kind != intKind:
			return -1
		case v.number < 0:
			return len(text.text) + int(v.number)
		}
		return min(int(v.number), len(text.text))
	}
	if from, to := bound(start, 0), bound(end, len(text.text)); text.kind == stringKind && from >= 0 && from <= to {
		return stringValue(text.text[from:to]).softIf(text, start, end)
	}
	part := partOf(text, key)
	if start.is(lastPlace) && (start.text == "." || start.text == "/") {
		part = part.withLabels(mapLabels(part.labels, func(l *label) { l.clear(anyPath) })) // an extension or a base name
	}
	return part
}

// partOf returns some piece of a text. It has lost whatever context made its input safe.
func partOf(text *value, key uint64) *value {
	return tainted(mapLabels(text.labels, func(l *label) {
		l.id, l.marks = l.id.child(madeFrom, key), l.marks&^(normalized|relative)
		if text.kind == shapeKind && l.threats&pathClimb != 0 {
			l.threats = (l.threats | anyPath | anyHost).without(^l.threats &^ harms)
		}
	}))
}

func (s *solver) split(text, separator *value, key uint64) *value {
	if text = s.asText(text); text.kind == stringKind && separator.kind == stringKind && separator.text != "" && strings.Count(text.text, separator.text) < maxListed {
		list := s.newList()
		for piece := range strings.SplitSeq(text.text, separator.text) {
			s.push(list, stringValue(piece).softened())
		}
		return list.value()
	}
	pieces := partOf(text, key)
	if separator.kind == stringKind && len(separator.text) == 1 {
		pieces = pieces.withLabels(mapLabels(pieces.labels, func(l *label) { l.clear(characters(separator.text) &^ characters(" ")) }))
	}
	return pieces
}
