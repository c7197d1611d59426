package sluice

import (
	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/gate"
	"github.com/sluice/sluice/internal/llm"
	"github.com/sluice/sluice/internal/pipeline"
	"github.com/sluice/sluice/internal/run"
)

type (
	// A Result holds a run's Summary, its Findings (worst first), those Hidden or Suppressed,
	// its Routes, and the masked Sources that the findings cite.
	Result = run.Result
	// A Summary is how a run ended: its Status, ExitCode, Counts, Gate and Coverage.
	Summary = run.Summary
	// Coverage is what a run checked, skipped or failed on.
	Coverage = run.Coverage
	// A Finding is one bug at one place: its ID, Rule, Severity, Confidence, Location and Trace.
	Finding = finding.Finding
	// A Stage is one part of a scan. Finding.Stage returns the one that made a finding.
	Stage = finding.Stage
	// Advisories names the Dir of a local advisory database, and the URL of a mirror.
	Advisories = pipeline.Advisories
	// A Dependency is the package that a finding is about, with its Advisory, its Reach, and what the Artifact says.
	Dependency = finding.Dependency
	// A Package is one of Result.Packages: a dependency that a manifest declares.
	Package = run.Package
	// A Verdict is a finding's Result (Exploitable, Benign or Uncertain), with its Reason, its Evidence and who decided.
	Verdict = finding.Verdict
	// Evidence is one line that a verdict cites.
	Evidence = finding.Evidence
	// A Shard is share number Index of Count, from 1. The zero value is the whole.
	Shard = run.Shard
	// A Location is a span of one file. Lines and columns start at 1.
	Location = finding.Location
	// A Step is one place that data passes on its way to a sink.
	Step = finding.Step
	// A Route is an entry point, with the guards in front of it.
	Route = finding.Route
	// Severity says how bad a bug is. A greater value is worse.
	Severity = finding.Severity
	// Confidence says how sure Sluice is of a bug. A greater value is surer.
	Confidence = finding.Confidence
	// A Review names a Model, and says how far it is to go.
	Review = pipeline.Review
	// A Model is a connection: a Profile, or a Provider ("anthropic", "openai" or "agent") with a Model and BaseURL.
	Model = llm.Choice
	// A Plan is the Areas and Findings that a review would put to the model, and its likely cost.
	Plan = run.Plan
	// A Patch is what Fix returns: the Patch itself, and the analyzer's Check of it.
	Patch = run.Fix
	// An ApprovalRequest names the Files, or counts the IgnoreComments, with which the repository at Root would hide findings.
	ApprovalRequest = pipeline.ApprovalRequest
)

type (
	// An Event is a Progress, PhaseDone, Notice, Warning, AreaDone, Found or Finished. Later versions may add kinds.
	Event = run.Event
	// Progress says that Done of a Phase's Total steps are done.
	Progress = run.Progress
	// PhaseDone gives a Phase's Duration.
	PhaseDone = run.PhaseDone
	// A Warning's Message is a mishap that does not stop the scan.
	Warning = run.Warning
	// A Notice's Message is something to tell the user, such as where the code is about to go.
	Notice = run.Notice
	// AreaDone carries a hunt's new Findings in one area, before they have ids or verdicts.
	AreaDone = run.AreaDone
	// Found carries one Finding that the scan shows.
	Found = run.Found
	// Finished carries the Summary. It is always the last event.
	Finished = run.Finished
)

// The severities, and the value of Options.FailOn that lets every finding pass.
const (
	SeverityInfo     = finding.SeverityInfo
	SeverityLow      = finding.SeverityLow
	SeverityMedium   = finding.SeverityMedium
	SeverityHigh     = finding.SeverityHigh
	SeverityCritical = finding.SeverityCritical
	FailNever        = gate.Never
)

// The stages.
const (
	StageCode     = finding.StageCode
	StageDeps     = finding.StageDeps
	StageArtifact = finding.StageArtifact
)

// The values of Verdict.Result.
const (
	Exploitable = finding.Exploitable
	Benign      = finding.Benign
	Uncertain   = finding.Uncertain
)

// The confidences.
const (
	ConfidenceLow    = finding.ConfidenceLow
	ConfidenceMedium = finding.ConfidenceMedium
	ConfidenceHigh   = finding.ConfidenceHigh
)

// The values of Summary.ExitCode.
const (
	ExitPass       = run.ExitPass       // everything asked for was checked, and nothing blocks
	ExitBlocked    = run.ExitBlocked    // a finding blocks
	ExitError      = run.ExitError      // the scan could not run
	ExitIncomplete = run.ExitIncomplete // nothing blocks, but the scan is not a pass
)

// AllFindings is the value of Review.MaxFindings that sets no bound.
const AllFindings = pipeline.AllFindings
