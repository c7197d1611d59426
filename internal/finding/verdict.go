package finding

import (
	"fmt"
	"strings"
)

// A Verdict says whether a finding is a real bug, why, and who decided. A finding with none is "likely".
type Verdict struct {
	Result Result `json:"result"`
	// Reason is plain text. It may quote the repository, so it is as untrusted as the code.
	Reason string `json:"reason"`
	// Evidence holds the lines that the verdict rests on. The verdict expires when one of them changes.
	Evidence []Evidence `json:"evidence,omitempty"`
	By       Decider    `json:"by"`
	// Name is the person's or the model's.
	Name string `json:"name,omitempty"`
	// Confidence is a model's own estimate, from 0 to 1.
	Confidence float64 `json:"confidence,omitempty"`
	// Skeptic says what the second pass made of a model's dismissal.
	Skeptic Skeptic `json:"skeptic,omitempty"`
	// Recorded is the day on which the verdict entered the ledger, as in "2027-01-02". It is empty for one that is not there.
	Recorded string `json:"recorded,omitempty"`
}

// Result is a verdict in one word.
type Result string

// The verdicts.
const (
	Exploitable Result = "exploitable"
	Benign      Result = "benign"
	Uncertain   Result = "uncertain"
)

// UnmarshalText reads a verdict's name in any letter case.
func (r *Result) UnmarshalText(text []byte) error {
	switch result := Result(strings.ToLower(string(text))); result {
	case Exploitable, Benign, Uncertain:
		*r = result
		return nil
	}
	return fmt.Errorf("unknown verdict %q; use exploitable, benign or uncertain", text)
}

// A Decider is the kind of judge that gave a verdict.
type Decider string

// The judges.
const (
	ByPerson   Decider = "person"
	ByAnalyzer Decider = "analyzer"
	ByModel    Decider = "model"
)

// Skeptic is the outcome of the pass that attacks a model's dismissal. It is empty if there was none.
type Skeptic string

// The outcomes.
const (
	SkepticAgreed    Skeptic = "agreed"
	SkepticSameAgent Skeptic = "agreed-same-agent" // one coding agent may have played both parts
	SkepticDisagreed Skeptic = "disagreed"         // the verdict is then Uncertain
)

// Evidence is one cited line.
type Evidence struct {
	Path string `json:"path"`
	Line int    `json:"line"`
	// Quote is text from that line, with secrets masked.
	Quote string `json:"quote"`
}

// Location returns the place of the cited line.
func (e Evidence) Location() Location {
	return Location{Path: e.Path, StartLine: e.Line, EndLine: e.Line}
}

// Is reports whether there is a verdict and it has this result.
func (v *Verdict) Is(result Result) bool { return v != nil && v.Result == result }

// IsProposal reports whether v is a model's dismissal that is not in the ledger.
func (v *Verdict) IsProposal() bool { return v.Is(Benign) && v.By == ByModel && v.Recorded == "" }

// Dismisses reports whether v suppresses its finding: it is benign in the ledger, or by the analyzer's proof.
func (v *Verdict) Dismisses() bool { return v.Is(Benign) && !v.IsProposal() }
