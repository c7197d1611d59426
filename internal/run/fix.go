package run

import "github.com/sluice/sluice/internal/finding"

// A Fix is a model's repair of one finding.
type Fix struct {
	Finding string `json:"finding"`
	// Queued is set while the task waits for a coding agent.
	Queued bool `json:"queued"`
	// Summary is what the model says of its patch, or why it gave none.
	Summary string `json:"summary"`
	// Patch is a unified diff, from the repository's top level. It may be empty.
	Patch string `json:"patch"`
	// Check is what the analyzer makes of the patched code, and Introduces is what it finds there anew.
	Check       FixCheck          `json:"check,omitempty"`
	Introduces  []finding.Finding `json:"introduces,omitempty"`
	TotalTokens int               `json:"total_tokens"`
	CostUSD     float64           `json:"cost_usd"`
}

// A FixCheck says whether a patch removes the analyzer's finding.
type FixCheck string

// The outcomes.
const (
	FixGone       FixCheck = "gone"
	FixDoubtful   FixCheck = "doubtful" // it remains, with low confidence
	FixRemains    FixCheck = "remains"
	FixUnreadable FixCheck = "unreadable" // the patched code cannot be analyzed
	FixUnchecked  FixCheck = "unchecked"  // the finding is not the analyzer's
)

// Sound reports whether there is a patch, and the analyzer has nothing against it.
func (f *Fix) Sound() bool {
	return (f.Check == FixGone || f.Check == FixUnchecked) && len(f.Introduces) == 0
}
