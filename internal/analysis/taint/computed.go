package taint

import (
	"slices"
	"strings"
)

// Dispatchers often build a function's name, as in getattr(self, "handle_" + kind). A call of
// such a member goes to every function whose name starts that way.

const leastPrefix = 3

// computedMember returns the member of a module or instance that a partly known key names, or nil.
func computedMember(of, key *value) *value {
	prefix, _, _ := strings.Cut(key.text, hole)
	isData := len(of.labels) > 0 || of.lib != nil && of.is(made) || slices.ContainsFunc(of.objects, func(o *object) bool { return o.class == nil && o.namespace == nil })
	if key.kind != shapeKind || len(prefix) < leastPrefix || isData || strings.ContainsAny(prefix, " :./-") {
		return nil
	}
	return &value{kind: computedKind, text: prefix, element: of}
}

func (s *solver) computedTargets(member *value) (targets []target) {
	owner := orUnknown(member.element)
	for _, m := range s.modules {
		if len(owner.objects) > 0 && owner.objects[0].namespace != nil && !slices.Contains(owner.objects, m.globals) {
			continue
		}
		s.steps += len(m.functions) / 16
		for i := 1; i < len(m.functions); i++ {
			fn := &m.functions[i]
			if !strings.HasPrefix(fn.name.text, member.text) || fn.Parent != 0 || (fn.owner == nil) != (owner.class == nil) {
				continue
			}
			if fn.owner == nil || s.isSubtype(fn.owner, owner.class) || s.isSubtype(owner.class, fn.owner) {
				targets = append(targets, target{function: fn, receiver: owner})
			}
		}
	}
	if len(targets) > maxComputed {
		return nil
	}
	return targets
}
