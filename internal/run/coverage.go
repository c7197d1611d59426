package run

import "github.com/sluice/sluice/internal/finding"

// Coverage is what a run checked, skipped or failed on, and why.
type Coverage struct {
	// Stages are the stages that ran.
	Stages []Stage `json:"stages"`
	// Files and Lines count the source code that the analyzer checked, wholly or in part.
	Files int `json:"files"`
	Lines int `json:"lines"`
	// SecretFiles counts the text files that were searched for secrets.
	SecretFiles int `json:"secret_files"`
	// Languages splits the source code in scope by language, most lines first.
	Languages []Language `json:"languages"`
	// Skipped counts the files that were left out on purpose, most files first.
	Skipped []Skipped `json:"skipped"`
	// Problems are the files and functions that should have been checked and were not, or not wholly. They are in path order.
	Problems []Problem `json:"problems"`
	// Scanners are the runs of other programs whose results were judged.
	Scanners []Scanner `json:"scanners,omitempty"`
	// Deps and Artifact are set when those stages ran, and Advisories when they had a source.
	Deps       *Deps       `json:"deps,omitempty"`
	Artifact   *Artifact   `json:"artifact,omitempty"`
	Advisories *Advisories `json:"advisories,omitempty"`
	// UncheckedManifests counts the manifests and lockfiles that a scan saw without the deps stage.
	UncheckedManifests int `json:"unchecked_manifests,omitempty"`
	// Failures say in English why the deps or artifact stage did not check all that it should.
	Failures []string `json:"failures,omitempty"`
	// After a stage blocked, policy stopped the stages in NotRun, and kept the model from those in NotJudged.
	NotRun    []Stage `json:"not_run,omitempty"`
	NotJudged []Stage `json:"not_judged,omitempty"`
}

// A Scanner is one run of another program.
type Scanner struct {
	Name string `json:"name"`
	// Results counts what it reported. Of those, Unplaced have no place in the repository, and Excluded are out of scope.
	Results  int `json:"results"`
	Unplaced int `json:"unplaced,omitempty"`
	Excluded int `json:"excluded,omitempty"`
	// Failure says in English why the scanner did not run, or did not finish.
	Failure string `json:"failure,omitempty"`
}

// A Stage is one part of a scan.
type Stage = finding.Stage

// The stages.
const (
	StageCode     = finding.StageCode
	StageDeps     = finding.StageDeps
	StageArtifact = finding.StageArtifact
)

// Language is the amount of source code in one language.
type Language struct {
	Name  string `json:"name"`
	Files int    `json:"files"`
	Lines int    `json:"lines"`
	// Analyzed is false for a language that was only searched for secrets.
	Analyzed bool `json:"analyzed"`
}

// Skipped is the number of files left out for one reason.
type Skipped struct {
	Reason SkipReason `json:"reason"`
	Files  int        `json:"files"`
}

// SkipReason says why a file was left out on purpose.
type SkipReason string

// The reasons. Tests and fixtures are still searched for secrets.
const (
	SkipTest       SkipReason = "test"
	SkipFixture    SkipReason = "fixture"
	SkipGenerated  SkipReason = "generated"
	SkipMinified   SkipReason = "minified"
	SkipTranslated SkipReason = "translated"
	SkipVendored   SkipReason = "vendored"
	SkipExcluded   SkipReason = "excluded" // by --exclude, .sluiceignore or the config
	SkipBinary     SkipReason = "binary"
	SkipLink       SkipReason = "link"      // a symbolic link to something that is scanned under its own name, or to no source code
	SkipSubmodule  SkipReason = "submodule" // another git repository inside this one
)

// A Problem is a file or function that was not checked, or not wholly.
type Problem struct {
	Path   string        `json:"path"`
	Reason ProblemReason `json:"reason"`
	// Function is set when only that function is affected.
	Function string `json:"function,omitempty"`
	// Detail is the cause in English, such as "syntax error at line 12". It may be empty.
	Detail string `json:"detail,omitempty"`
}

// ProblemReason says what went wrong with a file.
type ProblemReason string

// The reasons.
const (
	ProblemUnreadable  ProblemReason = "unreadable"   // it could not be opened or read
	ProblemTooLarge    ProblemReason = "too-large"    // it is past the size limit
	ProblemNotText     ProblemReason = "not-text"     // it is named as source code but holds binary data
	ProblemBadLink     ProblemReason = "bad-link"     // a symbolic link that loops, dangles or leaves the tree
	ProblemNotAnalyzed ProblemReason = "not-analyzed" // the analyzer gave up on the whole file
	ProblemPartial     ProblemReason = "partial"      // the analyzer left out some of the file
	ProblemUnfinished  ProblemReason = "unfinished"   // the analyzer did not reach the end of Function
)
