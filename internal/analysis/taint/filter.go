package taint

import (
	"slices"

	"github.com/sluice/sluice/internal/analysis/ir"
	"github.com/sluice/sluice/internal/analysis/spec"
)

// A filterRule says that a method runs before a class's handlers, or no longer does.
type filterRule struct {
	site
	method       *name
	only, except []string
	// limited: it applies only to the handlers in only.
	limited, conditional, removes bool
}

func (r *filterRule) covers(handler *function) bool {
	return (!r.limited || slices.Contains(r.only, handler.name.text)) && !slices.Contains(r.except, handler.name.text)
}

// filterRulesOf returns the rules that the annotations of c and its bases give, oldest first.
func (s *solver) filterRulesOf(c *class) []filterRule {
	rules, known := s.filterRules[c]
	if known || !s.library.HasFilters {
		return rules
	}
	s.filterRules[c] = nil // bases may form a cycle
	s.link(c)
	for _, base := range slices.Backward(c.bases) {
		rules = append(rules, s.filterRulesOf(base)...)
	}
	for _, part := range c.definitions() {
		s.isolated(part.frame, func() {
			for _, a := range s.annotations(part.Annotations) {
				for _, entry := range s.entriesOf(a) {
					if entry.Role == "filter" || entry.Role == "unfilter" {
						rules = append(rules, s.declaredFilters(entry, a.call)...)
					}
				}
			}
		})
	}
	s.filterRules[c] = rules[max(0, len(rules)-maxFilters):]
	return s.filterRules[c]
}

func (s *solver) declaredFilters(entry *spec.Entry, c *call) (rules []filterRule) {
	rule := filterRule{
		only: s.textsAt(c, entry.Only), except: s.textsAt(c, entry.Except),
		limited: len(s.at(c, entry.Only)) > 0, conditional: len(s.at(c, entry.Depends)) > 0, removes: entry.Role == "unfilter",
	}
	for _, arg := range s.at(c, entry.Handlers) {
		if arg.value.kind == stringKind {
			rule.site, rule.method = site{module: c.module, span: s.node(int32(arg.ref)).Span}, s.name(arg.value.text)
			rules = append(rules, rule)
		}
	}
	return rules
}

// filtersBefore returns the rules whose methods run before a handler, in order.
func (s *solver) filtersBefore(fn *function) (filters []*filterRule) {
	rules := s.filterRulesOf(fn.owner)
	for i := range rules {
		rule := &rules[i]
		applies := rule.covers(fn)
		if applies || !rule.removes { // declaring a filter again replaces it
			filters = slices.DeleteFunc(filters, func(f *filterRule) bool { return f.method == rule.method })
		}
		if applies && !rule.removes {
			filters = append(filters, rule)
		}
	}
	return filters
}

// runFilters calls a handler's filters on its receiver, so that it finds what they stored and proved.
func (s *solver) runFilters(fn *function, receiver *value) {
	for _, f := range s.filtersBefore(fn) {
		c := &call{site: f.site, name: f.method, receiver: receiver}
		method := s.pickOverload(s.member(fn.owner, f.method).methods, c)
		switch {
		case method == nil || method == fn || method.Flags&ir.Abstract != 0:
		case f.conditional:
			s.maybe(func() *value { return s.callFunction(method, nil, c) })
		default:
			s.callFunction(method, nil, c)
			s.dead = false // one that always throws is left for a subclass to replace
		}
	}
}
