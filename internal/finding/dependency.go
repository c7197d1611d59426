package finding

import "github.com/sluice/sluice/internal/supply"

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

// A Dependency is the package that a finding of the deps or artifact stage is about.
type Dependency struct {
	supply.Package
	Relation supply.Relation `json:"relation,omitempty"`
	// Via is a direct dependency that brings a transitive one in, if the lockfile tells.
	Via         string `json:"via,omitempty"`
	Development bool   `json:"development,omitempty"`
	// Advisory is nil for a difference between an artifact and the manifests.
	Advisory *Advisory `json:"advisory,omitempty"`
	Reach    Reach     `json:"reach,omitempty"`
	// Uses are the first few places where the code imports or calls the package.
	Uses []Location `json:"uses,omitempty"`
	// Artifact is set when the run had one.
	Artifact *Shipped `json:"artifact,omitempty"`
	// Kind and Path say what a component of the artifact is, and where in the artifact it lies.
	Kind supply.Kind `json:"kind,omitempty"`
	Path string      `json:"path,omitempty"`
	// Pinned are the versions that the manifests have, for a component whose version is none of them.
	Pinned []string `json:"pinned,omitempty"`
}

// An Advisory is one flaw in a package. Its text is a stranger's.
type Advisory struct {
	ID string `json:"id"`
	// Aliases are the flaw's other ids.
	Aliases []string `json:"aliases,omitempty"`
	Summary string   `json:"summary,omitempty"`
	// Details is the start of the advisory's own description.
	Details string `json:"details,omitempty"`
	// Score is the CVSS base score, or 0.
	Score float64 `json:"score,omitempty"`
	// Unrated is set when no record gives a severity, so that the finding's is assumed.
	Unrated bool  `json:"unrated,omitempty"`
	CWEs    []int `json:"cwes,omitempty"`
	// Fixed is the lowest later version without the flaw. It is empty if there is none.
	Fixed string `json:"fixed,omitempty"`
	// Symbols are the affected functions, or in Go whole packages, where the advisory names them.
	Symbols   []string `json:"symbols,omitempty"`
	Malicious bool     `json:"malicious,omitempty"`
}

// Reach says how near the code comes to a package's flaw. No value means that the flaw is out of reach.
type Reach string

// The values, nearest first.
const (
	ReachCalled      Reach = "called"      // the code calls an affected symbol, as the finding's Trace shows
	ReachImported    Reach = "imported"    // the code imports the package
	ReachUnknown     Reach = "unknown"     // Sluice cannot tell
	ReachTransitive  Reach = "transitive"  // only other packages ask for it
	ReachDevelopment Reach = "development" // only tests or the build use it
)

// Shipped is what an artifact says of a declared package.
type Shipped struct {
	Presence Presence `json:"presence"`
	// Versions are those that the artifact holds, for OtherVersion.
	Versions []string `json:"versions,omitempty"`
}

// Presence says whether an artifact holds a package.
type Presence string

// The answers.
const (
	Confirmed    Presence = "confirmed"
	OtherVersion Presence = "other-version"
	Absent       Presence = "absent"
	// NotShown: the artifact names no package of that ecosystem, as with bundled scripts, or a part of it could not be read.
	NotShown Presence = "unknown"
)
