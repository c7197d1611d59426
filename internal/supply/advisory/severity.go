package advisory

import (
	"strings"

	cvss20 "github.com/pandatix/go-cvss/20"
	cvss30 "github.com/pandatix/go-cvss/30"
	cvss31 "github.com/pandatix/go-cvss/31"
	cvss40 "github.com/pandatix/go-cvss/40"

	"github.com/sluice/sluice/internal/finding"
)

// rate takes the highest score among the vectors. Words count only when there is no vector.
func (f *Flaw) rate(ratings []string) {
	for _, rating := range ratings {
		if score, ok := score(rating); ok && (f.Vector == "" || score > f.Score) {
			f.Score, f.Vector = score, rating
		}
		f.Severity = max(f.Severity, worded(rating))
	}
	switch {
	case f.Vector != "":
		name, _ := cvss31.Rating(f.Score) // a parsed vector's score is in range
		f.Severity = worded(name)
	case f.Severity == 0:
		f.Severity, f.Unrated = finding.SeverityHigh, true
	}
}

func score(vector string) (float64, bool) {
	switch version, _, _ := strings.Cut(vector, "/"); version {
	case "CVSS:4.0":
		return scoreBy(vector, cvss40.ParseVector, (*cvss40.CVSS40).Score)
	case "CVSS:3.1":
		return scoreBy(vector, cvss31.ParseVector, (*cvss31.CVSS31).BaseScore)
	case "CVSS:3.0":
		return scoreBy(vector, cvss30.ParseVector, (*cvss30.CVSS30).BaseScore)
	}
	return scoreBy(vector, cvss20.ParseVector, (*cvss20.CVSS20).BaseScore) // version 2 has no prefix
}

func scoreBy[T any](vector string, parse func(string) (T, error), score func(T) float64) (float64, bool) {
	parsed, err := parse(vector)
	if err != nil {
		return 0, false
	}
	return score(parsed), true
}

// worded reads the words of CVSS, GitHub, the distributions and RustSec's notices. It returns 0 for any other.
func worded(word string) finding.Severity {
	switch strings.ToLower(word) {
	case "critical":
		return finding.SeverityCritical
	case "high", "important":
		return finding.SeverityHigh
	case "medium", "moderate", "unsound":
		return finding.SeverityMedium
	case "low", "unmaintained":
		return finding.SeverityLow
	case "none", "negligible", "unimportant", "notice":
		return finding.SeverityInfo
	}
	return 0
}
