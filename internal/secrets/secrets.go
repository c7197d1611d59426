// Package secrets finds credentials in text and masks them.
package secrets

import (
	"regexp"
	"sync"

	"github.com/sluice/sluice/internal/finding"
)

// A Match is one secret. Start and End are the byte span of its value.
type Match struct {
	Start, End int
	// Kind names the sort of secret, such as "AWS access key".
	Kind       string
	Severity   finding.Severity
	Confidence finding.Confidence
}

var awsKey = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`AKIA[A-Z2-7]{16}`) })

// Scan returns the secrets in text, sorted and without overlaps. The text is UTF-8 with
// "\n" line ends, and path is its slash-separated name inside the repository.
// Scan is safe for concurrent use.
func Scan(path string, text []byte) []Match {
	var matches []Match
	for _, at := range awsKey().FindAllIndex(text, -1) {
		matches = append(matches, Match{at[0], at[1], "AWS access key", finding.SeverityHigh, finding.ConfidenceHigh})
	}
	return matches
}
