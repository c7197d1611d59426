package advisory

import (
	"slices"

	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/supply"
)

// maxRelapses is more than the branches that any project keeps up. Past it, no fix is claimed.
const maxRelapses = 32

// relapses returns the stretches of versions above a fix that have the flaw again.
func (all orders) relapses(s *subject, group []hit, fixed string) (found []finding.Relapse) {
	if fixed == "" {
		return nil
	}
	o := all.of(s.key.Ecosystem, ecosystemRange)
	var starts []string
	for _, h := range group {
		for _, e := range h.entries {
			for _, r := range e.ranges {
				for _, event := range r.Events {
					if event.Introduced != "" && event.Introduced != "0" && o.sign(event.Introduced, fixed) > 0 {
						starts = append(starts, event.Introduced)
					}
				}
			}
		}
	}
	slices.SortStableFunc(starts, o.sign)
	for _, start := range starts {
		if fixed == "" || o.sign(start, fixed) <= 0 {
			continue
		}
		if fixed = ""; len(found) < maxRelapses {
			fixed = all.fixed(&subject{key: s.key, version: start}, group)
		}
		found = append(found, finding.Relapse{Introduced: start, Fixed: fixed})
	}
	return found
}

// Upgrade returns the lowest version that fixes all of one package's flaws that can be fixed, and the ids of those that it leaves in.
// The highest of their fixes will not do: it may lie on a branch where another flaw was fixed later.
func Upgrade(ecosystem supply.Ecosystem, flaws []*finding.Advisory) (version string, left []string) {
	base, _ := split(ecosystem)
	o := orders{}.of(base, ecosystemRange)
	// fixFrom returns the lowest version, from the one chosen so far, without the flaw.
	fixFrom := func(a *finding.Advisory) string {
		if version == "" || a.Fixed == "" || o.sign(a.Fixed, version) > 0 {
			return a.Fixed
		}
		for _, r := range a.Relapses {
			if o.sign(r.Introduced, version) <= 0 && (r.Fixed == "" || o.sign(version, r.Fixed) < 0) {
				return r.Fixed
			}
		}
		return version
	}
	// A version is taken only once, so this ends even where a stranger's versions have no true order.
	taken := map[string]bool{"": true}
	for rose := true; rose; {
		rose, left = false, nil
		for _, a := range flaws {
			if fix := fixFrom(a); !taken[fix] {
				version, taken[fix], rose = fix, true, true
			} else if fix != version || fix == "" {
				left = append(left, a.ID)
			}
		}
	}
	return version, left
}
