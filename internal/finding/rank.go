package finding

import (
	"fmt"
	"slices"
	"strings"
)

// Severity says how bad a bug is. A greater value is worse.
type Severity int

// The severities. The zero value means "not set".
const (
	SeverityInfo Severity = iota + 1
	SeverityLow
	SeverityMedium
	SeverityHigh
	SeverityCritical
)

// Confidence says how sure Sluice is of a bug. A greater value is surer.
type Confidence int

// The confidences. The zero value means "not set".
const (
	ConfidenceLow Confidence = iota + 1
	ConfidenceMedium
	ConfidenceHigh
)

var (
	severityNames   = []string{"", "info", "low", "medium", "high", "critical"}
	confidenceNames = []string{"", "low", "medium", "high"}
)

func (s Severity) String() string   { return severityNames[s] }
func (c Confidence) String() string { return confidenceNames[c] }

// MarshalText writes the severity's name.
func (s Severity) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// MarshalText writes the confidence's name.
func (c Confidence) MarshalText() ([]byte, error) { return []byte(c.String()), nil }

// UnmarshalText reads a severity's name in any letter case.
func (s *Severity) UnmarshalText(text []byte) error {
	return parseRank(s, "severity", severityNames, text)
}

// UnmarshalText reads a confidence's name in any letter case.
func (c *Confidence) UnmarshalText(text []byte) error {
	return parseRank(c, "confidence", confidenceNames, text)
}

func parseRank[T ~int](rank *T, what string, names []string, text []byte) error {
	i := slices.Index(names, strings.ToLower(string(text)))
	if i < 1 {
		return fmt.Errorf("unknown %s %q; use one of %s", what, text, strings.Join(names[1:], ", "))
	}
	*rank = T(i)
	return nil
}
