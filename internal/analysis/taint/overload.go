package taint

import (
	"slices"

	"github.com/sluice/sluice/internal/analysis/ir"
)

// pickOverload returns the method that fits a call's arguments best.
func (s *solver) pickOverload(methods []*function, c *call) (best *function) {
	if len(methods) == 0 {
		return nil
	}
	if len(methods) == 1 {
		return methods[0]
	}
	if s.traits.Messages {
		return pickBySide(methods, c)
	}
	if !s.traits.EnforcedTypes {
		// Only the last definition counts, unless it is a property's setter or a bare signature.
		for _, fn := range methods {
			if best == nil || fn.Flags&ir.Abstract == 0 && best.Flags&ir.Getter == 0 {
				best = fn
			}
		}
		return best
	}
	bestScore := -1 << 30
	for _, fn := range methods {
		score := 0
		if !fn.takes(len(c.args)) {
			continue
		}
		if len(fn.params) != len(c.args) || len(fn.params) > 0 && fn.params[len(fn.params)-1].Flags&ir.Rest != 0 {
			score = -1
		}
		for i := range min(len(fn.params), len(c.args)) {
			score += s.fit(c.args[i].value, s.typeIn(fn.module, fn.owner, fn.params[i].Type))
		}
		if fn.active > 0 {
			score-- // overloads mostly call each other, not themselves
		}
		if score > bestScore {
			best, bestScore = fn, score
		}
	}
	return best
}

// fit scores how well a value suits a declared type.
func (s *solver) fit(v, typ *value) int {
	isList := v.element != nil || len(v.objects) > 0 && v.objects[0].list
	isText := v.hasText() || v.lib != nil && v.lib.Text || v.lib == nil && v.class == nil && len(v.labels) > 0 && !isList
	switch {
	case isList || typ.element != nil:
		return 6*boolToInt(isList == (typ.element != nil)) - 3
	case v.class != nil && typ.class != nil:
		return 8*boolToInt(s.isSubtype(v.class, typ.class)) + boolToInt(v.class == typ.class) - 4
	case isText:
		return 4 * (boolToInt(typ.lib != nil && typ.lib.Text) - boolToInt(typ.class != nil || typ.lib != nil && typ.lib.Scalar))
	case v.kind == intKind || v.kind == boolKind:
		return 4 * boolToInt(typ.lib != nil && typ.lib.Scalar)
	case v.lib != nil && typ.lib != nil:
		return 4 * boolToInt(slices.Contains(v.lib.Lineage(), typ.lib))
	}
	return 0
}
