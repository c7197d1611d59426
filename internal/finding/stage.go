package finding

// A Stage is one part of a scan.
type Stage string

// The stages, in the order in which they run.
const (
	StageCode     Stage = "code"     // the repository's own code
	StageDeps     Stage = "deps"     // the packages that its manifests declare
	StageArtifact Stage = "artifact" // what a build of it holds
)

// Stage returns the stage that made the finding.
func (f *Finding) Stage() Stage {
	if f.Origin == OriginDeps || f.Origin == OriginArtifact {
		return Stage(f.Origin)
	}
	return StageCode
}
