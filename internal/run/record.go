package run

import "time"

// A Record is a run as the store keeps it: the result, and what a later comparison needs.
type Record struct {
	Started time.Time `json:"started"`
	Result  Result    `json:"result"`
	// Files says how far each file was checked. A file in the run's scope that is not here did not exist.
	Files map[string]Check `json:"files"`
	// Anchors maps a finding's id to the part of its identity that survives a renamed file.
	Anchors map[string]string `json:"anchors"`
}

// Entry returns the run's line in the history.
func (r *Record) Entry() Entry { return Entry{Started: r.Started, Summary: r.Result.Summary} }

// Check is the set of checks that a whole file went through.
type Check uint8

// The checks.
const (
	CheckSecrets Check = 1 << iota
	CheckAnalyzer
	CheckScanner // another scanner's results for it were read
	CheckHunt    // a model hunted in all of it
	CheckDeps    // the packages that it pins were matched against the advisories
)
