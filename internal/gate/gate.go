// Package gate holds a run to its policy: which findings block, and what the exit code is.
package gate

import (
	"fmt"
	"strings"

	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/run"
	"github.com/sluice/sluice/internal/suggest"
)

// Never is the value of FailOn that no finding reaches. Its name is "none".
const Never = finding.SeverityCritical + 1

// The policy of a run that sets none.
const (
	DefaultFailOn        = finding.SeverityHigh
	DefaultMinConfidence = finding.ConfidenceMedium
)

// A Policy is what a run is held to.
type Policy struct {
	// FailOn is the least severity that blocks.
	FailOn finding.Severity
	// MinConfidence is the least confidence that is shown. A finding that blocks is always shown.
	MinConfidence finding.Confidence
	// AllowIncomplete accepts unchecked code.
	AllowIncomplete bool
}

// ParseFailOn reads a severity's name, or "none".
func ParseFailOn(name string) (finding.Severity, error) {
	if strings.EqualFold(name, "none") {
		return Never, nil
	}
	var severity finding.Severity
	if severity.UnmarshalText([]byte(name)) != nil {
		return 0, fmt.Errorf("unknown severity %q; %s", name, suggest.Hint(name, []string{"critical", "high", "medium", "low", "info", "none"}))
	}
	return severity, nil
}

// Apply sorts findings into result's shown, hidden and suppressed lists, keeping their order,
// and completes the summary, whose Stopped must be set by now.
func (p Policy) Apply(result *run.Result, findings []finding.Finding) {
	summary := &result.Summary
	summary.Gate.FailOn = "none"
	if p.FailOn != Never {
		summary.Gate.FailOn = p.FailOn.String()
	}
	var open []finding.Finding
	for _, f := range findings {
		if f.Suppression != nil {
			result.Suppressed = append(result.Suppressed, f)
			continue
		}
		if f.Blocks = f.Severity >= p.FailOn && f.Confidence >= finding.ConfidenceMedium; f.Blocks {
			summary.Gate.Blocking++
		}
		open = append(open, f)
	}
	Show(result, open, p.MinConfidence)

	summary.Status = run.StatusCompleted
	if summary.Stopped != nil {
		summary.Status = run.StatusIncomplete
	}
	switch {
	case summary.Gate.Blocking > 0:
		summary.ExitCode, summary.Gate.Result = run.ExitBlocked, run.GateBlocked
	case summary.Stopped != nil && !p.AllowIncomplete:
		summary.ExitCode, summary.Gate.Result = run.ExitIncomplete, run.GateIncomplete
	default:
		summary.ExitCode, summary.Gate.Result = run.ExitPass, run.GatePassed
	}
}

// Show splits the findings that are not suppressed into result's shown and hidden ones, and counts them.
// It leaves the outcome alone.
func Show(result *run.Result, findings []finding.Finding, least finding.Confidence) {
	result.Findings, result.Hidden = []finding.Finding{}, nil
	var bySeverity [Never]int
	for _, f := range findings {
		if f.Confidence < least && !f.Blocks {
			result.Hidden = append(result.Hidden, f)
			continue
		}
		result.Findings = append(result.Findings, f)
		bySeverity[f.Severity]++
	}
	result.Summary.Gate.MinConfidence = least
	result.Summary.Counts = run.Counts{
		Findings: len(result.Findings), Hidden: len(result.Hidden), Suppressed: len(result.Suppressed),
		Critical: bySeverity[finding.SeverityCritical], High: bySeverity[finding.SeverityHigh],
		Medium: bySeverity[finding.SeverityMedium], Low: bySeverity[finding.SeverityLow], Info: bySeverity[finding.SeverityInfo],
	}
}
