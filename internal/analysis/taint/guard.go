package taint

import (
	"slices"

	"github.com/sluice/sluice/internal/analysis/spec"
)

// addGuards handles a call that names middleware: for the routes just declared or, in a class's own code, for its handlers.
func (s *solver) addGuards(entry *spec.Entry, c *call) {
	sites, owner := s.sitesOf(c, s.at(c, entry.Guards)), s.frame.class
	if entry.Only == nil && entry.Except == nil {
		for _, r := range s.latestRoutes {
			r.guards = append(r.guards, sites...)
		}
		return
	}
	if owner == nil {
		return
	}
	for _, at := range sites {
		if !slices.ContainsFunc(owner.guards, func(have filterRule) bool { return have.site == at }) {
			owner.guards = append(owner.guards, filterRule{site: at})
		}
	}
	// A call with no middleware of its own limits what the start of its chain named.
	for i := range owner.guards {
		if rule := &owner.guards[i]; rule.module == c.module && rule.span.Start >= c.span.Start && rule.span.End <= c.span.End {
			rule.only, rule.except = appendNew(rule.only, s.textsAt(c, entry.Only)...), appendNew(rule.except, s.textsAt(c, entry.Except)...)
			rule.limited = rule.limited || len(s.at(c, entry.Only)) > 0
		}
	}
}

// classGuards returns the middleware that a handler's class and its bases have named for it.
func classGuards(fn *function) (sites []site) {
	if fn.owner == nil {
		return nil
	}
	for _, c := range slices.Backward(fn.owner.lineage) {
		for _, rule := range c.guards {
			if rule.covers(fn) {
				sites = append(sites, rule.site)
			}
		}
	}
	return sites
}
