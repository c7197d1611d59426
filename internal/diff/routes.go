package diff

import (
	"slices"
	"strings"

	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/identify"
	"github.com/sluice/sluice/internal/rule"
)

// A route is one way in. Its guards are sorted.
type route struct {
	method, path string
	guards       []string
}

// routes lists the ways in to a finding, the most guarded first. One that input does not decide has none.
func (s Side) routes(f *finding.Finding) []route {
	if !f.Placed() || rule.QuotesSecret(f) || len(f.Trace) == 0 && f.Scanner == nil {
		return nil
	}
	var routes []route
	for _, r := range s.View.Routes(f) {
		var guards []string
		for _, guard := range r.Guards {
			guards = append(guards, identify.Normalize(guard))
		}
		slices.Sort(guards)
		routes = append(routes, route{r.Method, r.Path, slices.Compact(guards)})
	}
	slices.SortStableFunc(routes, func(a, b route) int { return len(b.guards) - len(a.guards) })
	return routes
}

// guards tells apart findings that read the same, by what stands in front of them.
func (s Side) guards(f *finding.Finding) string {
	var all []string
	for _, r := range s.routes(f) {
		all = append(all, "\x00"+strings.Join(r.guards, "\n"))
	}
	slices.Sort(all)
	return strings.Join(all, "")
}

// opens reports whether now has a route that before lacks, or one that has lost a guard. A route may change its path.
func opens(now, before []route) bool {
	// take pairs each route with an old one that fits, and returns the rest.
	take := func(fits func(now, old route) bool) (rest []route) {
		for _, r := range now {
			if i := slices.IndexFunc(before, func(old route) bool { return fits(r, old) }); i >= 0 {
				before = slices.Delete(before, i, i+1)
			} else {
				rest = append(rest, r)
			}
		}
		return rest
	}
	same := func(r, old route) bool { return r.path != "" && r.path == old.path && r.method == old.method }
	guarded := func(r, old route) bool { return within(old.guards, r.guards) }
	now = take(func(r, old route) bool { return same(r, old) && guarded(r, old) })
	if len(take(same)) < len(now) {
		return true
	}
	slices.Reverse(now) // the least guarded have the least choice
	return len(take(guarded)) > 0
}
