package run

import "github.com/sluice/sluice/internal/finding"

// A Review is what a model did in a run.
type Review struct {
	// Hunt is nil if the model only judged.
	Hunt    *Hunt   `json:"hunt,omitempty"`
	Judging Judging `json:"judging"`
	// Gaps are the areas and findings that the model was to check and did not.
	Gaps []Gap `json:"gaps"`
	// Calls counts this run's requests, and Reused the answers that came from the store.
	Calls  int `json:"calls"`
	Reused int `json:"reused"`
	// Untracked counts the source files in scope that were not sent, because git does not track them.
	Untracked int `json:"untracked,omitempty"`
	// Specs are never applied by Sluice.
	Specs []SpecSuggestion `json:"suggested_specs,omitempty"`
}

// A Hunt counts the areas of a review.
type Hunt struct {
	// Areas is the number asked for, of which Checked were.
	Areas   int `json:"areas"`
	Checked int `json:"checked"`
	// NotAsked counts the areas beyond the run's depth.
	NotAsked int `json:"not_asked,omitempty"`
	// Libraries counts the files that were left out as copies of a browser library.
	Libraries int `json:"library_files,omitempty"`
	// UnchangedFiles counts the files that an incremental hunt left as the last one found them.
	UnchangedFiles int `json:"unchanged_files,omitempty"`
	// Dropped counts the findings whose citations failed the check.
	Dropped int `json:"dropped"`
}

// Judging counts the findings that were for the model to judge, and those that it did.
type Judging struct {
	Findings int `json:"findings"`
	Judged   int `json:"judged"`
}

// A Gap is an area that was not checked, or a finding that was not judged.
type Gap struct {
	// Finding is the finding's id. It is empty for an area.
	Finding string    `json:"finding,omitempty"`
	Paths   []string  `json:"paths"`
	Reason  GapReason `json:"reason"`
	// Detail is the cause in English. It may quote a server.
	Detail string `json:"detail,omitempty"`
}

// A GapReason is one of those below, or the kind of a failed call, such as "refused" or "cost-limit".
type GapReason string

// The reasons that are Sluice's own.
const (
	GapQueued      GapReason = "queued"       // the task waits for a coding agent
	GapUnusable    GapReason = "unusable"     // the answer failed the checks, also after its repair
	GapTurns       GapReason = "turn-limit"   // the agent used all its turns
	GapNoRoom      GapReason = "no-room"      // no pack fits the model's window
	GapInterrupted GapReason = "interrupted"  // the user stopped the run
	GapMaxFindings GapReason = "max-findings" // worse findings took all the places
	GapWithheld    GapReason = "withheld"     // the finding's file may not be sent to a model
)

// A SpecSuggestion is a source, sink or sanitizer that a model saw and the analyzer lacks.
type SpecSuggestion struct {
	Kind string `json:"kind"`
	Call string `json:"call"`
	// Location is one use of it.
	Location finding.Location `json:"location"`
	// YAML is a whole spec file.
	YAML string `json:"yaml"`
}

// A Plan is what a review would do, and a guess at its cost.
type Plan struct {
	Model string `json:"model"`
	// Areas are the riskiest first. NotAsked counts those beyond the depth.
	Areas    []PlannedArea    `json:"areas"`
	NotAsked int              `json:"not_asked"`
	Findings []PlannedFinding `json:"findings"`
	// CodeTokens is the size of the areas' code as it is on disk.
	CodeTokens   int     `json:"code_tokens"`
	InputTokens  int     `json:"input_tokens"`
	OutputTokens int     `json:"output_tokens"`
	CostUSD      float64 `json:"cost_usd"`
	// Priced is false for a model that costs nothing by the token, and PriceAssumed is set if its price is unknown.
	Priced       bool    `json:"priced"`
	PriceAssumed bool    `json:"price_assumed"`
	BudgetUSD    float64 `json:"budget_usd"`
}

// A PlannedArea is one area of a plan.
type PlannedArea struct {
	Paths []string `json:"paths"`
	// Pieces are its files' ranges of lines.
	Pieces     []finding.Location `json:"pieces"`
	Risk       float64            `json:"risk"`
	Signals    []string           `json:"signals"`
	PackTokens int                `json:"pack_tokens"`
	// Stored is set when its answer is in the store, so that it costs nothing.
	Stored bool `json:"stored"`
}

// A PlannedFinding is one finding that the model would judge.
type PlannedFinding struct {
	ID                 string `json:"id"`
	FirstRequestTokens int    `json:"first_request_tokens"`
}

// The phases of a review.
const (
	PhaseHunt     Phase = "hunt"     // agents hunt in the areas
	PhaseVerdicts Phase = "verdicts" // the model and its skeptic judge findings
)

// A Notice is something that the user should know, such as where the code is about to go.
type Notice struct{ Message string }

// AreaDone carries what a hunt found in one area, as soon as it is saved. The findings have no ID yet,
// and have met neither the ledger nor the gate: each that the run shows comes again as Found.
type AreaDone struct {
	Paths    []string
	Findings []finding.Finding
}

func (Notice) event()   {}
func (AreaDone) event() {}

// UsesModel reports whether a phase is a review's.
func (p Phase) UsesModel() bool { return p == PhaseHunt || p == PhaseVerdicts }
