// Package secrets finds credentials in text and masks them.
//
// One pass looks for keywords, and a detector reads only the text around its keyword.
// A detector that reads far says where it stopped and is not called again before that
// place, which keeps the cost linear. A value that could be a secret but probably is not
// gets low confidence, so that it is masked without being shown.
package secrets

import (
	"bytes"
	"cmp"
	"slices"

	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/textual"
)

// A Match is one secret. Start and End are the byte span of its value.
type Match struct {
	Start, End int
	// Kind names the sort of secret, such as "AWS access key".
	Kind       string
	Severity   finding.Severity
	Confidence finding.Confidence
}

// Scan returns the secrets in text, sorted and without overlaps. The text is UTF-8 with
// "\n" line ends. The slash-separated path tells the file's format, and whether it is a
// test or an example, so it should start at the scanned root.
// Scan is safe for concurrent use.
func Scan(path string, text []byte) []Match {
	s := scanner{text: text, file: describe(path)}
	s.credentialFile()
	keywords().run(&s)
	return merge(s.found)
}

// A rank is a severity with a confidence. The zero rank means "no secret".
type rank struct {
	severity   finding.Severity
	confidence finding.Confidence
}

var (
	certain  = rank{finding.SeverityHigh, finding.ConfidenceHigh}
	probable = rank{finding.SeverityHigh, finding.ConfidenceMedium}
	notable  = rank{finding.SeverityMedium, finding.ConfidenceMedium} // shown, but passes the default gate
	doubtful = rank{finding.SeverityMedium, finding.ConfidenceLow}    // masked, but not shown by default
)

// evidence is what a match rests on. Where matches overlap, the stronger kind decides.
type evidence int

const (
	byName   evidence = iota // a name such as "password" stands before the value
	byPlace                  // the value sits where a URL or a file format keeps its secret
	byFormat                 // the value itself has a known format
)

type candidate struct {
	Match
	evidence evidence
}

// A scanner holds the state of one call to Scan.
type scanner struct {
	text  []byte
	file  file
	found []candidate
}

func (s *scanner) report(start, end int, kind string, r rank, e evidence) {
	if r != (rank{}) && start < end {
		s.found = append(s.found, candidate{Match{start, end, kind, r.severity, r.confidence}, e})
	}
}

// nearby reports whether one of the lower-case words stands within a few lines of a place.
func (s *scanner) nearby(at int, words ...string) bool {
	const reach = 200
	return textual.HoldsAny(string(bytes.ToLower(s.text[max(0, at-reach):min(len(s.text), at+reach)])), words...)
}

// merge joins overlapping candidates, so that no part of either is left unmasked.
func merge(found []candidate) []Match {
	slices.SortStableFunc(found, func(a, b candidate) int { return cmp.Compare(a.Start, b.Start) })
	var matches []Match
	for i := 0; i < len(found); {
		best, start, end := found[i], found[i].Start, found[i].End
		for i++; i < len(found) && found[i].Start < end; i++ {
			next := found[i]
			end = max(end, next.End)
			if cmp.Or(cmp.Compare(next.evidence, best.evidence), cmp.Compare(next.Confidence, best.Confidence)) > 0 {
				best = next
			}
		}
		best.Start, best.End = start, end
		matches = append(matches, best.Match)
	}
	return matches
}
