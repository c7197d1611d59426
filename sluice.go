// Package sluice finds the security bugs that an attacker can really reach, and shows the proof.
//
// [Scan] is what the sluice command runs. It uses no model and no network unless [Options] ask for them,
// runs none of the scanned code, and writes nothing unless [Options] ask for it. [Triage] judges other scanners' findings.
package sluice

import (
	"context"

	"github.com/sluice/sluice/internal/pipeline"
	"github.com/sluice/sluice/internal/run"
)

// Options configure a scan. The zero value scans the current folder under the default gate,
// lets nothing in the repository hide a finding, and keeps nothing.
type Options struct {
	// Paths are the files and folders to scan, all in one repository.
	Paths []string
	// Include brings back files that are left out by default, such as tests.
	// Its patterns are written as in .gitignore, from the repository's top level.
	Include []string
	// Exclude leaves files out, and wins over Include. A file in Paths is scanned all the same.
	Exclude []string

	// Stages are the stages to run. If it is empty, they are StageCode, StageDeps if Advisories
	// has a database or a mirror, and StageArtifact if there is an Artifact.
	Stages []Stage
	// Artifact is a build of the code: a binary, archive, folder, image or SBOM.
	Artifact string
	// Advisories is where those two stages find advisories. UserAdvisories returns the command's.
	Advisories Advisories

	// FailOn is the least severity that blocks, or FailNever. If zero, it is the policy's, or else high.
	FailOn Severity
	// MinConfidence is the least confidence that is shown. If zero, it is the policy's, or else medium.
	MinConfidence Confidence
	// AllowIncomplete lets a scan pass although most of the code went unchecked.
	AllowIncomplete bool

	// With names installed scanners to run as well, "semgrep" or "opengrep". Their findings join Sluice's own.
	With []string
	// Offline keeps those from fetching rules, and the scan from asking for advisories or images.
	Offline bool
	// TriagedSARIF asks for Result.TriagedSARIF.
	TriagedSARIF bool

	// Diff is a git revision. Only what the change since then introduces can block,
	// and the repository's policy, ledger and baseline count as they are in that revision.
	Diff string
	// AcceptPolicyChanges makes them count as the change has them.
	AcceptPolicyChanges bool
	// BaseSARIF are the other scanners' files for that revision, which make it exact which of their findings are new.
	BaseSARIF []string
	// BaselineFile is read in place of the repository's .sluice/baseline.json, and needs no approval.
	BaselineFile string
	// WriteBaseline is a file to write the open findings to. They are then this run's baseline.
	WriteBaseline string
	// Record adds the run's verdicts to the repository's .sluice/verdicts.json.
	Record bool
	// Shard keeps only a share of the findings.
	Shard Shard

	// Review adds a model, which hunts for what rules cannot see and judges the findings.
	// If it is nil, no code leaves the machine. Answers are kept in StateDir.
	Review *Review

	// PolicyFile is read in place of the repository's .sluice/config.yaml, and needs no approval.
	PolicyFile string
	// NoConfig disregards the repository's config, specs, ledger, baseline, ignore file and ignore comments.
	NoConfig bool
	// Approved lets all of those hide findings, for this scan only.
	Approved bool
	// AskApproval is called at most once, when they would hide findings and are not approved yet.
	// A yes is remembered in StateDir. If it is nil, the answer is no.
	AskApproval func(ApprovalRequest) bool

	// StateDir is the folder that keeps runs and approvals. If empty, none are kept or read.
	StateDir string
	// NoHistory keeps this run out of StateDir.
	NoHistory bool
	// CacheDir is the folder that keeps parsed files between scans. If empty, there is no cache.
	CacheDir string
	// Outputs are the files that the caller writes reports to. Inside the repository,
	// they are not scanned and do not make the tree dirty.
	Outputs []string

	// OnEvent receives the scan's events one at a time, from any goroutine. The scan waits for it.
	OnEvent func(Event)
}

// Scan finds, judges and gates. Findings are no error: Result.Summary.ExitCode says whether they block.
//
// The result is never nil. When the scan could not run, or ctx ended it, Scan returns
// the error with a result whose summary says the same. If only the review was cut short,
// Summary.Review is set and the result holds all that was found. Several scans may run at once.
func Scan(ctx context.Context, options Options) (*Result, error) {
	return pipeline.Scan(ctx, pipeline.Options(options))
}

// Triage judges and gates the findings in other scanners' SARIF 2.1.0 files, as Scan does its own.
// Options.Paths may name the one folder that the scanners ran in.
func Triage(ctx context.Context, sarifFiles []string, options Options) (*Result, error) {
	return pipeline.Triage(ctx, sarifFiles, pipeline.Options(options))
}

// Fix asks the model of options.Review for a patch that repairs a finding of an earlier result, and analyzes
// the patched code in memory. It changes no file.
func Fix(ctx context.Context, earlier *Result, f Finding, options Options) (*Patch, error) {
	return pipeline.Fix(ctx, pipeline.Options(options), earlier, f)
}

// Version returns the version of Sluice in this program.
func Version() string { return run.Version() }
