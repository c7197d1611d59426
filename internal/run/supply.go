package run

import (
	"time"

	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/supply"
)

// A Package is one declared dependency, with what the run learnt of it.
type Package struct {
	supply.Dependency
	// Checked is set when it was matched against the advisories. One that is unpinned is not, nor a private one without a local database.
	Checked bool `json:"checked"`
	// Artifact is set when the run had one.
	Artifact *finding.Shipped `json:"artifact,omitempty"`
}

// Deps is what the deps stage read.
type Deps struct {
	// Manifests are the manifests and lockfiles, in path order.
	Manifests []Manifest `json:"manifests"`
	// Packages counts the dependencies that were matched against the advisories. The Unpinned and the Private were not.
	Packages int `json:"packages"`
	Unpinned int `json:"unpinned,omitempty"`
	Private  int `json:"private,omitempty"`
}

// A Manifest is one file that declares dependencies.
type Manifest struct {
	Path string `json:"path"`
	// Packages counts all that it declares, of which Unpinned have no version.
	Packages int `json:"packages"`
	Unpinned int `json:"unpinned,omitempty"`
	// Failure says in English why it could not be read.
	Failure string `json:"failure,omitempty"`
	// Note says in English what it leaves open, such as the packages that its own bring in.
	Note string `json:"note,omitempty"`
}

// An Artifact is what the artifact stage read.
type Artifact struct {
	// Name is the path or reference as the user gave it, and Format what it turned out to be.
	Name   string `json:"name"`
	Format string `json:"format,omitempty"`
	Digest string `json:"digest,omitempty"`
	// The numbers of components of each kind.
	Libraries int `json:"libraries"`
	Runtime   int `json:"runtime"`
	System    int `json:"system"`
	// Unmatched counts those that were not matched against the advisories, as they are private or have no version.
	Unmatched int `json:"unmatched,omitempty"`
	// Gaps say in English which parts of it were not read in full.
	Gaps []string `json:"gaps,omitempty"`
}

// Advisories says where a run's advisories came from.
type Advisories struct {
	// Source is the API's host. It is empty for the local database.
	Source string `json:"source,omitempty"`
	// Updated is the time of the local database's oldest part in use, and AgeDays its age at the run.
	Updated time.Time `json:"updated,omitzero"`
	AgeDays int       `json:"age_days,omitempty"`
}
