package run

import (
	"time"

	"github.com/sluice/sluice/internal/finding"
)

// SchemaVersion is the version of the JSON files' shape.
const SchemaVersion = 1

// Exit codes.
const (
	ExitPass       = 0 // everything asked for was checked, and nothing blocks
	ExitBlocked    = 1 // a finding blocks
	ExitError      = 2 // Sluice could not run
	ExitIncomplete = 3 // nothing blocks, but the run is not a pass
)

// A Summary is how a run ended. It is the content of summary.json.
type Summary struct {
	SchemaVersion int `json:"schema_version"`
	// RunID starts with the time in UTC, as in "20270102-094130-3fa9c1".
	RunID   string  `json:"run_id"`
	Subject Subject `json:"subject"`
	Status  Status  `json:"status"`
	// Stopped says why Status is not "completed". Otherwise it is null.
	Stopped     *Stop      `json:"stopped"`
	ExitCode    int        `json:"exit_code"`
	Counts      Counts     `json:"counts"`
	Gate        Gate       `json:"gate"`
	Coverage    Coverage   `json:"coverage"`
	DurationMS  int64      `json:"duration_ms"`
	TotalTokens int64      `json:"total_tokens"`
	CostUSD     float64    `json:"cost_usd"`
	Provenance  Provenance `json:"provenance"`
	// Outputs are the report files that were written before the summary.
	Outputs []Output `json:"outputs"`
	// Review is set when a model took part.
	Review *Review `json:"review,omitempty"`
	// Triage is set for a run that judged other scanners' findings, and reported none of its own.
	Triage bool `json:"triage,omitempty"`
	// Diff is set when only what a change introduces could block.
	Diff *Diff `json:"diff,omitempty"`
	// Shard is set when the run holds only a share of the findings.
	Shard Shard `json:"shard,omitzero"`
}

// A Diff is the change that a run was held to.
type Diff struct {
	// Base is the revision as the user named it, and Commit is where the change forks from it.
	Base   string `json:"base"`
	Commit string `json:"commit"`
	// PolicyChanges say what the change alters in the policy, ledger, baseline, specs and ignore comments.
	PolicyChanges []PolicyChange `json:"policy_changes,omitempty"`
	// Accepted is set when those changes applied to this run.
	Accepted bool `json:"accepted,omitempty"`
	// LeftOut are the changed source files that were left out on purpose, but for tests and fixtures that no checked code imports.
	LeftOut []LeftOut `json:"left_out,omitempty"`
}

// LeftOut is a changed source file that the analyzer did not get.
type LeftOut struct {
	Path   string     `json:"path"`
	Reason SkipReason `json:"reason"`
	// Imported is set when checked code imports it.
	Imported bool `json:"imported,omitempty"`
}

// A PolicyChange is the lines, entries or ignore comments that one file gains and loses.
type PolicyChange struct {
	Path    string   `json:"path"`
	Added   []string `json:"added,omitempty"`
	Removed []string `json:"removed,omitempty"`
}

// Subject is the code that a run looked at.
type Subject struct {
	// Root is the absolute path that findings' paths start from.
	Root string `json:"root"`
	// Commit is empty outside git and before the first commit.
	Commit string `json:"commit"`
	// Dirty is set when the working tree differs from Commit.
	Dirty bool `json:"dirty"`
	// Paths are the files and folders that were named, from Root. It is empty for all of Root.
	Paths []string `json:"paths,omitempty"`
	// LinkBase is the web address that a path is added to, to link to the code.
	LinkBase string `json:"link_base,omitempty"`
}

// Status says whether a run did all that was asked. Findings do not change it.
type Status string

// The statuses.
const (
	StatusCompleted  Status = "completed"
	StatusIncomplete Status = "incomplete"
	StatusError      Status = "error"
)

// A Stop says why a run is not complete.
type Stop struct {
	Reason StopReason `json:"reason"`
	// Message is the error's own English text, for StopError.
	Message string `json:"message,omitempty"`
	// Items are the files of StopChangeUnchecked, or the shards of StopShardMissing.
	Items []string `json:"items,omitempty"`
}

// StopReason is the cause of a Stop.
type StopReason string

// The causes.
const (
	StopNothingChecked  StopReason = "nothing-checked"  // no source file was analyzed
	StopOtherLanguages  StopReason = "other-languages"  // most source lines are in Coverage.Languages that are not analyzed
	StopMostlyFailed    StopReason = "mostly-failed"    // most source files are in Coverage.Problems
	StopScannerFailed   StopReason = "scanner-failed"   // one of Coverage.Scanners has a Failure
	StopStageFailed     StopReason = "stage-failed"     // Coverage.Failures say why
	StopChangeUnchecked StopReason = "change-unchecked" // the change touches source code that could not be analyzed, or marks it as generated
	StopShardMissing    StopReason = "shard-missing"    // a merge lacks some shards
	StopTasksQueued     StopReason = "tasks-queued"     // Review.Gaps wait for a coding agent
	StopLimit           StopReason = "limit"            // a limit on the model left Review.Gaps
	StopReviewFailed    StopReason = "review-failed"    // the model failed at Review.Gaps
	StopUntracked       StopReason = "untracked"        // the hunt got no source code, since git tracks none of it
	StopInterrupted     StopReason = "interrupted"      // the user stopped the run
	StopError           StopReason = "error"            // Sluice could not run
)

// Counts are the numbers of findings.
type Counts struct {
	// Findings is the number shown, which the five severities add up to.
	Findings int `json:"findings"`
	Critical int `json:"critical"`
	High     int `json:"high"`
	Medium   int `json:"medium"`
	Low      int `json:"low"`
	Info     int `json:"info"`
	// Hidden is the number below MinConfidence.
	Hidden int `json:"hidden"`
	// Suppressed is the number that ignore comments excuse.
	Suppressed int `json:"suppressed"`
	// Dismissed is the number that are benign in the ledger, or by the analyzer's proof. They are not shown.
	Dismissed int `json:"dismissed,omitempty"`
	// Of the findings shown, Exploitable and Uncertain have those verdicts, and Proposals are benign by a model.
	Exploitable int `json:"exploitable,omitempty"`
	Uncertain   int `json:"uncertain,omitempty"`
	Proposals   int `json:"proposals,omitempty"`
	// Expired is the number shown whose verdict in the ledger no longer holds.
	Expired int `json:"expired,omitempty"`
	// Known is the number shown that are in the baseline, or in the base of the change.
	Known int `json:"known,omitempty"`
	// Listed is the number shown that are flaws in packages which the code was not seen to reach, and which do not block.
	Listed int `json:"listed,omitempty"`
}

// Gate is the policy that a run was held to, and the outcome.
type Gate struct {
	Result GateResult `json:"result"`
	// FailOn is the least severity that blocks, or "none".
	FailOn string `json:"fail_on"`
	// StageFailOn holds the stages that ran with another.
	StageFailOn map[Stage]string `json:"stage_fail_on,omitempty"`
	// MinConfidence is the least confidence that is shown.
	MinConfidence finding.Confidence `json:"min_confidence,omitempty"`
	// Blocking is the number of findings with Blocks set.
	Blocking int `json:"blocking"`
	// NeedsPerson is the number of findings with NeedsPerson set.
	NeedsPerson int `json:"needs_person,omitempty"`
	// AllowIncomplete is set when unchecked code was acceptable.
	AllowIncomplete bool `json:"allow_incomplete,omitempty"`
	// Unapproved is set when some of the repository's own policy was not applied, for want of approval.
	Unapproved *Unapproved `json:"unapproved,omitempty"`
}

// GateResult is the exit code in a word.
type GateResult string

// The outcomes.
const (
	GatePassed      GateResult = "passed"
	GateBlocked     GateResult = "blocked"
	GateNeedsPerson GateResult = "needs-person"
	GateIncomplete  GateResult = "incomplete"
	GateError       GateResult = "error"
)

// Unapproved is the part of a repository's policy that did not apply. --yes approves it.
type Unapproved struct {
	// Files are the policy files, such as ".sluiceignore". Nothing in them hid a finding.
	Files []string `json:"files,omitempty"`
	// IgnoreComments is the number of comments that would have suppressed a finding.
	IgnoreComments int `json:"ignore_comments,omitempty"`
}

// Provenance says what made the findings. With no model, only Version is set.
type Provenance struct {
	// Version is Sluice's own.
	Version        string `json:"version"`
	Provider       string `json:"provider"`
	ModelRequested string `json:"model_requested"`
	ModelUsed      string `json:"model_used"`
	PromptVersion  string `json:"prompt_version"`
}

// An Output is one report file.
type Output struct {
	// Path is the file's name inside the output folder, or the path as the user gave it.
	Path   string `json:"path"`
	SHA256 string `json:"sha256"`
}

// An Entry is one line of a repository's history.
type Entry struct {
	Started time.Time `json:"started"`
	Summary Summary   `json:"summary"`
}
