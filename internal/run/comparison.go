package run

import "github.com/sluice/sluice/internal/finding"

// A Comparison is what changed between two runs. Each list is worst first.
type Comparison struct {
	Before Entry `json:"before"`
	After  Entry `json:"after"`
	// New and StillOpen are findings of the later run.
	New       []finding.Finding `json:"new"`
	StillOpen []finding.Finding `json:"still_open"`
	// Fixed are findings of the earlier run whose code was checked again, or deleted.
	Fixed []finding.Finding `json:"fixed"`
	// NotChecked are findings of the earlier run whose code the later run did not check.
	NotChecked []finding.Finding `json:"not_checked"`
	// Suppressed are findings that the earlier run showed and an ignore comment now excuses.
	Suppressed []finding.Finding `json:"suppressed"`
}
