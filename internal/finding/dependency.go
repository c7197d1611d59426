package finding

import "github.com/sluice/sluice/internal/supply"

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
	// UseCount is the number of all such places. UseDigest changes when they do, and not when their lines shift.
	UseCount  int    `json:"use_count,omitempty"`
	UseDigest string `json:"use_digest,omitempty"`
	// Artifact is set when the run had one.
	Artifact *Shipped `json:"artifact,omitempty"`
	// Kind and Path say what a component of the artifact is, and where in the artifact it lies.
	Kind supply.Kind `json:"kind,omitempty"`
	Path string      `json:"path,omitempty"`
	// Pinned are the versions that the manifests have, for a component whose version is none of them.
	Pinned []string `json:"pinned,omitempty"`
}

// Identity stands for the package and its flaw, in any version.
func (d *Dependency) Identity() string {
	identity := string(d.Ecosystem) + " " + d.Key().Name
	if d.Advisory != nil {
		identity += " " + d.Advisory.ID
	}
	return identity
}

// InProduction reports whether the package is one of the project's own choosing that runs in production, for all that is known.
func (d *Dependency) InProduction() bool {
	return d.Kind != supply.System && d.Kind != supply.Runtime && (!d.Development || d.Artifact != nil && d.Artifact.Presence == Confirmed)
}

// Unreached reports whether the finding is a package's flaw that the code was not shown to reach, in a version that it is known to use.
// That does not make it safe.
func (f *Finding) Unreached() bool {
	return f.Dependency != nil && f.Dependency.Advisory != nil && f.Confidence == ConfidenceLow
}

// OnlyListed reports whether reports give the finding just a line: it is unreached, and neither the gate nor a verdict makes more of it.
func (f *Finding) OnlyListed() bool {
	return f.Unreached() && !f.Blocks && !f.NeedsPerson && f.Verdict == nil && f.Expired == nil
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
	// Relapses are the versions above Fixed that have the flaw too, lowest first, as when it was fixed on several branches.
	Relapses []Relapse `json:"relapses,omitempty"`
	// Symbols are the affected functions, or in Go whole packages, where the advisory names them.
	Symbols   []string `json:"symbols,omitempty"`
	Malicious bool     `json:"malicious,omitempty"`
}

// A Relapse is a stretch of versions that have a flaw.
type Relapse struct {
	Introduced string `json:"introduced"`
	// Fixed is empty if no later version is known to be without the flaw.
	Fixed string `json:"fixed,omitempty"`
}

// Reach says how near the code comes to a package's flaw. None of the values means that the flaw is out of reach.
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
