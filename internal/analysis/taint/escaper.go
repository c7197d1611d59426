package taint

import (
	"slices"
	"strings"
)

// A hand-written escaper has paths that seem to let input through: it returns text that needed no change,
// or quotes by hand on another platform. What it does on its main path is taken for what it does.

// escapeKinds are the threats that one kind of escaping ends together, by the one that tells it.
var escapeKinds = [...]struct{ telling, all threats }{{htmlTag, escapable}, {command, command}, {sqlQuoted, sqlQuoted | xpathQuoted}}

func (fn *function) isEscaper() bool {
	named := func(text string) bool {
		at := max(strings.Index(text, "escape"), strings.Index(text, "Escape"))
		return at >= 0 && !strings.EqualFold(text[max(at-2, 0):at], "un")
	}
	return named(fn.name.text) || fn.owner != nil && named(fn.owner.name.text) && len(fn.params) == 1
}

// escapedThroughout returns an escaper's result with each input as safe as its safest form.
func escapedThroughout(result *value) *value {
	return result.withLabels(mapLabels(result.labels, func(l *label) {
		root := l.id
		for root.kind != fieldOf && root.parent != nil {
			root = root.parent
		}
		for _, kind := range escapeKinds {
			if slices.ContainsFunc(result.labels, func(other label) bool {
				return other.id.within(root.hash) && (other.escaped|^other.threats)&kind.telling != 0
			}) && l.threats&kind.telling != 0 {
				l.escape(kind.all)
			}
		}
	}))
}
