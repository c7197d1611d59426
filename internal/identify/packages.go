package identify

import (
	"slices"

	"github.com/sluice/sluice/internal/finding"
)

// AssignToPackages is Assign for the findings of the deps or the artifact stage, in any number of files.
// An id holds no version, so it outlives an upgrade that leaves the flaw in. Nor does it hold an artifact's name or paths.
func AssignToPackages(findings []finding.Finding) map[string]string {
	slices.SortStableFunc(findings, byPosition)
	anchors, twins := make(map[string]string, len(findings)), map[string]int{}
	for i := range findings {
		f := &findings[i]
		loose, path := digest(f.Origin, f.Rule, f.Dependency.Identity()), f.Location.Path
		if f.Origin == finding.OriginArtifact {
			path = ""
		}
		identity := digest(loose, path)
		f.ID = digest(identity, twins[identity])
		anchors[f.ID] = digest(loose, twins[identity])
		twins[identity]++
	}
	return anchors
}
