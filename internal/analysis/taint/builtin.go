package taint

import (
	"strings"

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
// Each group of operations returns nil for one that is not its own.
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
		for _, group := range [...]func(spec.Operation, operands, *call) *value{s.textOperation, s.collectionOperation, s.callbackOperation, s.checkOperation, s.templateOperation} {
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

func (s *solver) checkOperation(op spec.Operation, with operands, c *call) *value {
	first, second := with.at(0), with.at(1)
	switch op {
	case "equals":
		return s.equal(first, second).softIf(s.foldsCase(c))
	case "contains":
		return s.contains(first, second)
	case "index-of":
		return s.indexOf(first, second)
	case "index-of-any":
		return &value{verdict: &verdict{ifFalse: factsOn(s.ownLabels(first), characters(second.text)), position: true}}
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
		if second.text == "/" && len(with) > 1 {
			s.slashTest = slashTest{c.site, with[0].ref}
		}
		return s.endsWith(first, second)
	case "truth":
		return asCondition(first, truthy)
	case "relative":
		return tainted(marked(derive(s.ownLabels(second), madeFrom, c.name.hash), relative))
	case "type-test":
		return s.typeTest(first, s.asType(second))
	case "instance":
		return s.instanceFor(first)
	case "assert":
		s.prove(first.follows(truthy)...)
		return unknown
	case "regex", "matcher":
		return s.newRegex(op, first, second, c)
	case "regex-search", "regex-match", "regex-full":
		return s.match(first, second, op == "regex-match", op == "regex-full", c)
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
	case "include":
		return s.include(first, second, c)
	case "evaluate":
		return s.evaluate(first, second, c)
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

func (s *solver) newRegex(op spec.Operation, source, second *value, c *call) *value {
	o := s.newObject()
	if len(source.objects) == 1 && source.objects[0].peek(s.names.pattern) != nil {
		source = source.objects[0].peek(s.names.pattern)
	}
	o.cell(s.names.pattern).value = source.withLabels(nil)
	switch {
	case op == "matcher":
		o.cell(s.names.subject).value = second
		o.cell(s.names.self).value = s.match(o.value(), second, false, false, c)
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
