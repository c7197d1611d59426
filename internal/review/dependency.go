package review

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/sluice/sluice/internal/finding"
)

const (
	// longestAdvisory is the most code points of an advisory's description that a pack holds.
	longestAdvisory = 2500
	// buildLines is how much of each build file a pack shows.
	buildLines = 80
)

// DependencyQuestion returns what a model or an agent can settle about a finding of the deps or artifact stage. It holds no outside text.
//
// It is empty where there is nothing to ask. A call of an affected symbol is known already. And no reading of the project's
// code can clear a package that the code does not import, since other packages may call it.
func DependencyQuestion(f *finding.Finding) string {
	switch d := f.Dependency; {
	case d == nil || f.Confidence != finding.ConfidenceMedium:
		return ""
	case d.Advisory == nil:
		return "Does this repository's own build explain why the artifact differs from its manifests in this way, and is the difference harmless?"
	case d.Reach == finding.ReachImported:
		return "Which functions, options or inputs does the advisory say are affected? Does this project reach them, directly or through the parts of the package that it uses, with anything that an attacker controls?"
	}
	return ""
}

func dependencyPrompt(d *finding.Dependency) string {
	if d.Advisory == nil {
		return "package-difference.md"
	}
	return "package-advisory.md"
}

// dependencyPack gathers an advisory and the code that uses its package, or a difference and the files that build the artifact.
// It returns nil if the finding itself does not fit.
func (r *Reviewer) dependencyPack(f *finding.Finding, room int) *pack {
	p, d := &pack{x: r.x, room: room}, f.Dependency
	p.list("The finding", describeDependency(f, min(longestAdvisory, room)), 10)
	if p.text.Len() == 0 {
		return nil
	}
	if d.Advisory == nil {
		r.addBuild(p, f)
		return p
	}
	var uses []string
	for _, at := range d.Uses {
		if text, err := r.x.Text(at.Path); err == nil && at.StartLine <= len(text.Lines) {
			uses = append(uses, quoted(text, at.StartLine))
		}
	}
	p.list(fmt.Sprintf("Where the analyzer saw the package used: %d of %d places, and it can miss some", len(uses), d.UseCount), slices.Compact(uses), len(uses))
	p.section("The code around them")
	for _, at := range d.Uses {
		if !p.holds(at.Path, at.StartLine) {
			p.around(at.Path, at.StartLine, callerReach)
		}
	}
	return p
}

func (r *Reviewer) addBuild(p *pack, f *finding.Finding) {
	if p.section("The pin"); f.Placed() {
		p.code(f.Location.Path, f.Location.StartLine-2, f.Location.StartLine+2)
	}
	name := f.Dependency.Name
	var mentions []string
	for _, match := range r.x.Uses(name[strings.LastIndexAny(name, "/:")+1:]) {
		mentions = append(mentions, quoted(match.Text, match.Line))
	}
	p.list("Lines that mention the package", mentions, mostFacts)
	p.section("Build files")
	for _, file := range r.x.Paths() {
		base := strings.ToLower(path.Base(file))
		if strings.Contains(base, "dockerfile") || slices.Contains([]string{"containerfile", "makefile", "build.sh", ".goreleaser.yaml", ".goreleaser.yml"}, base) {
			p.code(file, 1, buildLines)
		}
	}
}

func describeDependency(f *finding.Finding, longest int) []string {
	d := f.Dependency
	lines := []string{"- the package: " + clip(fmt.Sprintf("%s %s (%s)", d.Name, d.Version, d.Ecosystem), longestTitle)}
	if f.Placed() {
		lines = append(lines, "- declared in "+clip(f.Location.Path, longestTitle))
	}
	a := d.Advisory
	switch {
	case a == nil && len(d.Pinned) > 0:
		return append(lines, "- the artifact holds that version at "+clip(d.Path, longestTitle), "- the manifests pin "+clip(strings.Join(d.Pinned, ", "), longestTitle))
	case a == nil:
		return append(lines, "- the artifact holds it at "+clip(d.Path, longestTitle), "- no manifest declares it")
	}
	lines = append(lines, "- the advisory: "+clip(a.ID+" "+a.Summary, 2*longestTitle), "- it says: "+cmp.Or(clip(a.Details, longest), "no more"))
	if len(a.Symbols) > 0 {
		lines = append(lines, "- affected: "+clip(strings.Join(a.Symbols, ", "), 3*longestTitle))
	}
	return lines
}
