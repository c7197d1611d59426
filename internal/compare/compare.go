// Package compare says what changed between two runs of one repository.
package compare

import (
	"cmp"
	"slices"

	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/identify"
	"github.com/sluice/sluice/internal/repo"
	"github.com/sluice/sluice/internal/run"
)

// Tree is what the repository knows and the two runs do not.
type Tree struct {
	// Renames maps a path in the earlier run to its path in the later one.
	Renames map[string]string
	// Exists reports whether a file is there now. One that a run did not list may be ignored, and not deleted.
	Exists func(path string) bool
}

// Runs compares two runs. Findings that neither run shows are left out.
func Runs(before, after *run.Record, tree Tree) run.Comparison {
	c := comparer{before, after, tree}
	earlier, later := before.Result.All(), after.Result.All()
	shownBefore, shownAfter := len(before.Result.Findings), len(after.Result.Findings)

	result := run.Comparison{Before: before.Entry(), After: after.Entry(),
		New: []finding.Finding{}, StillOpen: []finding.Finding{}, Fixed: []finding.Finding{},
		NotChecked: []finding.Finding{}, Suppressed: []finding.Finding{}}
	partners, taken := c.pair(earlier, later)
	for i, f := range earlier {
		j, paired := partners[i]
		switch {
		case paired && j < shownAfter:
			result.StillOpen = append(result.StillOpen, later[j])
		case i >= shownBefore:
		case paired && j >= shownAfter+len(after.Result.Hidden):
			result.Suppressed = append(result.Suppressed, later[j])
		case paired:
			result.StillOpen = append(result.StillOpen, later[j])
		case c.checkedAgain(f):
			result.Fixed = append(result.Fixed, f)
		default:
			result.NotChecked = append(result.NotChecked, f)
		}
	}
	for j, f := range later[:shownAfter] {
		if !taken[j] {
			result.New = append(result.New, f)
		}
	}
	identify.Sort(result.StillOpen)
	identify.Sort(result.Suppressed)
	return result
}

type comparer struct {
	before, after *run.Record
	Tree
}

// pair maps the index of each earlier finding to that of the same finding later.
func (c comparer) pair(earlier, later []finding.Finding) (partners map[int]int, taken map[int]bool) {
	partners, taken = map[int]int{}, map[int]bool{}
	by := func(earlierKey, laterKey func(finding.Finding) string) {
		free := map[string][]int{}
		for j, f := range later {
			if key := laterKey(f); key != "" && !taken[j] {
				free[key] = append(free[key], j)
			}
		}
		for i, f := range earlier {
			if _, paired := partners[i]; paired {
				continue
			}
			if key := earlierKey(f); len(free[key]) > 0 {
				partners[i], taken[free[key][0]] = free[key][0], true
				free[key] = free[key][1:]
			}
		}
	}
	id := func(f finding.Finding) string { return f.ID }
	by(id, id)
	by(func(f finding.Finding) string { return c.before.Anchors[f.ID] + c.Renames[f.Location.Path] },
		func(f finding.Finding) string { return c.after.Anchors[f.ID] + f.Location.Path })
	// Git does not see a move to an untracked file, and a plain folder has no git.
	moved := func(own, other *run.Record) func(finding.Finding) string {
		return func(f finding.Finding) string {
			if !absent(other, f.Location.Path) {
				return ""
			}
			return own.Anchors[f.ID]
		}
	}
	by(moved(c.before, c.after), moved(c.after, c.before))
	// A renamed function changes both the id and the anchor.
	by(func(f finding.Finding) string {
		return lineKey(c.before, f, cmp.Or(c.Renames[f.Location.Path], f.Location.Path))
	}, func(f finding.Finding) string { return lineKey(c.after, f, f.Location.Path) })
	return partners, taken
}

// lineKey stands for a finding anywhere in the file at path. It is empty if the run kept none of its code.
func lineKey(record *run.Record, f finding.Finding, path string) string {
	if f.Dependency != nil { // its line holds the package's other flaws too
		return ""
	}
	text, lines := "", record.Result.Sources[f.Location.Path]
	for n := f.Location.StartLine; n <= min(f.Location.EndLine, f.Location.StartLine+len(lines)); n++ {
		text += lines[n]
	}
	if text = identify.Normalize(text); text == "" {
		return ""
	}
	return f.Rule + "\n" + path + "\n" + text
}

// CheckedAgain reports whether a run would have seen an earlier finding, were it still there.
func CheckedAgain(record *run.Record, f finding.Finding, exists func(path string) bool) bool {
	return comparer{after: record, Tree: Tree{Exists: exists}}.checkedAgain(f)
}

// checkedAgain reports whether the later run would have seen the finding, were it still there.
func (c comparer) checkedAgain(f finding.Finding) bool {
	if !c.after.Result.Summary.Shard.Holds(f.ID) {
		return false
	}
	if f.Stage() != run.StageCode {
		return c.packageCheckedAgain(f)
	}
	need := run.CheckAnalyzer
	if f.Origin == finding.OriginSecrets {
		need = run.CheckSecrets
	}
	if f.Origin == finding.OriginModel {
		need = run.CheckHunt
	}
	if f.Scanner != nil {
		need = run.CheckScanner
		ran := slices.ContainsFunc(c.after.Result.Summary.Coverage.Scanners, func(s run.Scanner) bool { return s.Name == f.Scanner.Name })
		if !ran || !f.Placed() {
			return ran
		}
	}
	paths := []string{f.Location.Path}
	for _, step := range f.Trace {
		paths = append(paths, step.Location.Path)
	}
	inScope := false
	for _, path := range paths {
		if _, listed := c.after.Files[path]; !listed && c.Renames[path] != "" {
			path = c.Renames[path]
		}
		if c.after.Files[path]&need == 0 && (!absent(c.after, path) || c.Exists(path)) {
			return false
		}
		inScope = inScope || covers(c.after, path)
	}
	return inScope
}

func (c comparer) packageCheckedAgain(f finding.Finding) bool {
	result, path := &c.after.Result, f.Location.Path
	switch coverage := &result.Summary.Coverage; {
	case !slices.Contains(coverage.Stages, f.Stage()) || coverage.Failures != nil:
		return false
	case f.Origin == finding.OriginArtifact:
		return true
	case c.after.Files[path]&run.CheckDeps == 0:
		return absent(c.after, path) && !c.Exists(path)
	}
	// To drop a package's pin does not fix its flaw.
	return f.Dependency == nil || !slices.ContainsFunc(result.Packages, func(p run.Package) bool {
		return !p.Checked && !p.Local && p.Path == path && p.Key() == f.Dependency.Key()
	})
}

// absent reports whether a run looked where path would be, and did not find it.
func absent(record *run.Record, path string) bool {
	_, listed := record.Files[path]
	return !listed && covers(record, path) &&
		!slices.ContainsFunc(record.Result.Summary.Coverage.Problems, func(p run.Problem) bool { return repo.Contains(p.Path, path) })
}

func covers(record *run.Record, path string) bool {
	named := record.Result.Summary.Subject.Paths
	return len(named) == 0 || slices.ContainsFunc(named, func(folder string) bool { return repo.Contains(folder, path) })
}
