package run

import (
	"cmp"
	"slices"
	"time"
)

// A Batch is how the scans of several repositories ended. It is the content of batch-summary.json.
type Batch struct {
	SchemaVersion int `json:"schema_version"`
	// ExitCode is 2 if any scan could not run, else 1 if any is blocked, else 3 if any is not a pass or a shard is missing.
	ExitCode int   `json:"exit_code"`
	Shard    Shard `json:"shard,omitzero"`
	// MissingShards is set by a merge that lacks some.
	MissingShards []string `json:"missing_shards,omitempty"`
	// Repositories are in the order of their folders.
	Repositories []BatchEntry `json:"repositories"`
}

// A BatchEntry is one repository's scan.
type BatchEntry struct {
	// Path is as the user gave it, and Folder holds the reports, beside batch-summary.json.
	Path    string  `json:"path"`
	Folder  string  `json:"folder"`
	Summary Summary `json:"summary"`
}

// Conclude sorts the repositories and sets the exit code.
func (b *Batch) Conclude() {
	b.SchemaVersion, b.Repositories = SchemaVersion, append([]BatchEntry{}, b.Repositories...)
	slices.SortFunc(b.Repositories, func(x, y BatchEntry) int { return cmp.Compare(x.Folder, y.Folder) })
	b.ExitCode = b.Summary(time.Time{}).ExitCode
}

// Summary adds the batch up, as if it were one run that ended as its worst.
func (b *Batch) Summary(now time.Time) *Summary {
	s := NewSummary(now)
	s.Status, s.Gate.Result = StatusCompleted, GatePassed
	if b.MissingShards != nil {
		s.Status, s.ExitCode, s.Gate.Result = StatusIncomplete, ExitIncomplete, GateIncomplete
		s.Stopped = &Stop{Reason: StopShardMissing, Items: b.MissingShards}
	}
	rank := func(code int) int { return slices.Index([]int{ExitPass, ExitIncomplete, ExitBlocked, ExitError}, code) }
	for _, e := range b.Repositories {
		one, sum := e.Summary, &s.Counts
		if s.Gate.FailOn = cmp.Or(s.Gate.FailOn, one.Gate.FailOn); rank(one.ExitCode) > rank(s.ExitCode) {
			s.Status, s.Stopped, s.ExitCode, s.Gate.Result = one.Status, one.Stopped, one.ExitCode, one.Gate.Result
		}
		s.Gate.Blocking, s.Gate.NeedsPerson = s.Gate.Blocking+one.Gate.Blocking, s.Gate.NeedsPerson+one.Gate.NeedsPerson
		sum.Findings, sum.Critical, sum.High = sum.Findings+one.Counts.Findings, sum.Critical+one.Counts.Critical, sum.High+one.Counts.High
		sum.Medium, sum.Low, sum.Info = sum.Medium+one.Counts.Medium, sum.Low+one.Counts.Low, sum.Info+one.Counts.Info
		s.DurationMS, s.TotalTokens, s.CostUSD = s.DurationMS+one.DurationMS, s.TotalTokens+one.TotalTokens, s.CostUSD+one.CostUSD
	}
	return &s
}
