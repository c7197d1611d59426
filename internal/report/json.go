package report

import (
	"io"

	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/i18n"
	"github.com/sluice/sluice/internal/inert"
	"github.com/sluice/sluice/internal/phrase"
	"github.com/sluice/sluice/internal/rule"
	"github.com/sluice/sluice/internal/run"
)

// A FindingsFile is the content of findings.json.
type FindingsFile struct {
	SchemaVersion int `json:"schema_version"`
	// RunID is the same as in summary.json.
	RunID string `json:"run_id"`
	// Status is "completed" only if no findings means that nothing was found.
	Status run.Status `json:"status"`
	// Findings are the ones shown, worst first.
	Findings []DescribedFinding `json:"findings"`
	// Suppressed are the findings that an ignore comment excuses, or a verdict dismisses.
	Suppressed []DescribedFinding `json:"suppressed"`
	// IgnoreProblems are the ignore comments that suppress nothing.
	IgnoreProblems []run.IgnoreProblem `json:"ignore_problems"`
}

// A DescribedFinding is a finding with its rule's words, in the report's language.
type DescribedFinding struct {
	finding.Finding
	Title   string `json:"title"`
	Message string `json:"message"`
	Repair  string `json:"repair"`
	// CWEs are the weakness ids, the closest first.
	CWEs []int `json:"cwes"`
	// Code is the first line of the location, with secrets masked.
	Code string `json:"code,omitempty"`
}

func findingsJSON(result *run.Result, language i18n.Language) ([]byte, error) {
	voice := phrase.Voice{Language: language, Quote: inert.CodeSpan}
	describe := func(findings []finding.Finding) []DescribedFinding {
		described := make([]DescribedFinding, len(findings))
		for i := range findings {
			f := &findings[i]
			r := rule.Of(f)
			code, _ := result.Sources.Line(f.Location.Path, f.Location.StartLine)
			described[i] = DescribedFinding{*f, voice.Title(f), voice.Message(f), voice.Repair(f), orEmpty(r.CWEs), code}
		}
		return described
	}
	return inert.MarshalJSON(FindingsFile{
		SchemaVersion:  run.SchemaVersion,
		RunID:          result.Summary.RunID,
		Status:         result.Summary.Status,
		Findings:       describe(result.Findings),
		Suppressed:     describe(result.Suppressed),
		IgnoreProblems: orEmpty(result.IgnoreProblems),
	}, "  ")
}

// SummaryLine writes a summary as one line of JSON.
func SummaryLine(w io.Writer, summary run.Summary) error { return JSONLine(w, withLists(summary)) }

// JSONLine writes any value as one line of JSON that is safe in a terminal or CI log.
func JSONLine(w io.Writer, value any) error {
	data, err := inert.MarshalJSON(value, "")
	if err != nil {
		return err
	}
	_, err = w.Write(data)
	return err
}

// withLists spares readers a null where the schema promises a list.
func withLists(s run.Summary) run.Summary {
	c := &s.Coverage
	c.Stages, c.Languages, c.Skipped, c.Problems = orEmpty(c.Stages), orEmpty(c.Languages), orEmpty(c.Skipped), orEmpty(c.Problems)
	s.Outputs = orEmpty(s.Outputs)
	return s
}

func orEmpty[T any](list []T) []T {
	if list == nil {
		return []T{}
	}
	return list
}
