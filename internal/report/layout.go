package report

import (
	"slices"

	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/rule"
	"github.com/sluice/sluice/internal/supply"
)

// A layout says which findings are shown in full, and which get a line each. The listed flaws are in none of its parts.
type layout struct {
	full []finding.Finding
	// more holds a package's further flaws, by the id of the one that is shown in full.
	more                map[string][]finding.Finding
	backlog, undeclared []finding.Finding
}

// splitBacklog parts the findings that ask for attention from those that were there before.
func splitBacklog(findings []finding.Finding) (fresh, backlog []finding.Finding) {
	for _, f := range findings {
		switch {
		case f.OnlyListed():
		case f.InBacklog():
			backlog = append(backlog, f)
		default:
			fresh = append(fresh, f)
		}
	}
	return fresh, backlog
}

func layOut(findings []finding.Finding, verbose bool) (l layout) {
	if l.full, l.backlog = splitBacklog(findings); verbose {
		return layout{full: slices.Concat(l.full, l.backlog)}
	}
	isPlainDifference := func(f finding.Finding) bool {
		return f.Rule == rule.UndeclaredComponent && !f.Blocks && !f.NeedsPerson && f.Verdict == nil && f.Expired == nil
	}
	if many := slices.DeleteFunc(slices.Clone(l.full), func(f finding.Finding) bool { return !isPlainDifference(f) }); len(many) > shortList {
		l.full, l.undeclared = slices.DeleteFunc(l.full, isPlainDifference), many
	}
	l.foldFlaws()
	return l
}

// foldFlaws puts a package's flaws under its worst one, but for those with a verdict or another call to show.
func (l *layout) foldFlaws() {
	type use struct {
		supply.Package
		manifest string
		call     finding.Location
	}
	worst := map[use]string{}
	l.more = map[string][]finding.Finding{}
	l.full = slices.DeleteFunc(l.full, func(f finding.Finding) bool {
		if f.Rule != rule.VulnerableDependency || f.Dependency == nil || f.Dependency.Advisory == nil || f.Verdict != nil || f.Expired != nil {
			return false
		}
		u := use{Package: f.Dependency.Package, manifest: f.Location.Path}
		if len(f.Trace) > 0 {
			u.call = f.Trace[len(f.Trace)-1].Location
		}
		id, folds := worst[u]
		if folds {
			l.more[id] = append(l.more[id], f)
		} else {
			worst[u] = f.ID
		}
		return folds
	})
}
