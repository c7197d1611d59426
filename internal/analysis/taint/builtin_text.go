package taint

import (
	"slices"
	"strings"

	"github.com/sluice/sluice/internal/analysis/spec"
	"github.com/sluice/sluice/internal/rule"
)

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
		if s.prover != nil {
			s.noteSink(c, rule.PathTraversal, with, anyPath) // other scanners report a path where it is made
		}
		return s.joinPath(with.from(0), op)
	case "url-resolve":
		return tainted(s.labelsOfAll(with.from(0)))
	}
	return nil
}

func (s *solver) formatArguments(given operands, c *call) []argument {
	args := slices.Clone(given)
	if len(args) == 1 && s.traits.Overloads {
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
