package diff

import "github.com/sluice/sluice/internal/finding"

// CompareDependencies is Compare for the flaws of packages. An upgrade that leaves a flaw in does not introduce it, nor does a renamed lockfile.
func CompareDependencies(base, head []finding.Finding) []Match {
	matches, taken := make([]Match, len(head)), make([]bool, len(base))
	for _, key := range []func(*finding.Finding) [2]string{
		func(f *finding.Finding) [2]string { return [2]string{f.Location.Path, f.Dependency.Version} },
		func(f *finding.Finding) [2]string { return [2]string{f.Location.Path} },
		func(*finding.Finding) [2]string { return [2]string{} },
	} {
		type likeness struct {
			flaw  string
			place [2]string
		}
		free := map[likeness][]int{}
		for j := range base {
			if k := (likeness{base[j].Dependency.Identity(), key(&base[j])}); !taken[j] {
				free[k] = append(free[k], j)
			}
		}
		for i := range head {
			f := &head[i]
			if k := (likeness{f.Dependency.Identity(), key(f)}); matches[i].Before == nil && len(free[k]) > 0 {
				before := &base[free[k][0]]
				taken[free[k][0]], free[k] = true, free[k][1:]
				matches[i] = Match{before, outranks(f, before) || comesNearer(f.Dependency, before.Dependency)}
			}
		}
	}
	return matches
}

// comesNearer reports whether a change adds a call of an affected symbol, or takes a package into production.
func comesNearer(now, before *finding.Dependency) bool {
	return now.Reach == finding.ReachCalled && (before.Reach != finding.ReachCalled || now.UseCount > before.UseCount) ||
		before.Development && !now.Development
}
