// Package gate holds a run to its policy: which findings block, and what the exit code is.
package gate

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/rule"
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

// Rules are the part of a policy that each stage has for itself.
type Rules struct {
	// FailOn is the least severity that blocks.
	FailOn finding.Severity
	// ReachableOnly lets a finding pass unless it has a trace, is exploitable, or is a leaked credential.
	ReachableOnly bool
	// Uncertain is what another scanner's finding, or a critical flaw that nothing was seen to reach, does while it is undecided or uncertain.
	Uncertain Action
	// WhenBlocked is what becomes of the later stages once this one blocks.
	WhenBlocked Sequel
}

// A Sequel is how much of the later stages a blocked stage stops. A greater value stops more.
type Sequel int

// The sequels. The zero value is the default.
const (
	Continue Sequel = iota - 1
	SkipModel
	Stop
)

// ParseSequel reads a sequel's name.
func ParseSequel(name string) (Sequel, error) {
	names := []string{"continue", "skip-model", "stop"}
	if i := slices.Index(names, strings.ToLower(name)); i >= 0 {
		return Continue + Sequel(i), nil
	}
	return 0, fmt.Errorf("unknown choice %q; %s", name, suggest.Hint(name, names))
}

// A Policy is what a run is held to.
type Policy struct {
	// Rules are the code stage's.
	Rules
	Deps, Artifact Rules
	// RequireApproval lets only a person dismiss a finding.
	RequireApproval bool
	// MinConfidence is the least confidence that is shown. A finding that blocks is always shown.
	MinConfidence finding.Confidence
	// AllowIncomplete accepts unchecked code.
	AllowIncomplete bool
}

// An Action is what a finding does to the run. A greater value is stricter.
type Action int

// The actions. The zero value is the default for Policy.Uncertain.
const (
	Pass Action = iota - 1
	Review
	Block
)

// ParseAction reads an action's name.
func ParseAction(name string) (Action, error) {
	names := []string{"pass", "review", "block"}
	if i := slices.Index(names, strings.ToLower(name)); i >= 0 {
		return Pass + Action(i), nil
	}
	return 0, fmt.Errorf("unknown action %q; %s", name, suggest.Hint(name, names))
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

// Dismisses reports whether a finding's verdict suppresses it.
func (p Policy) Dismisses(f *finding.Finding) bool {
	return f.Verdict.Dismisses() && (!p.RequireApproval || f.Verdict.By == finding.ByPerson)
}

// Contested reports whether a model proposes to dismiss what Sluice found with high confidence. Only a person settles that.
func Contested(f *finding.Finding) bool {
	return f.Verdict.IsProposal() && f.Confidence == finding.ConfidenceHigh && f.Origin != finding.OriginModel
}

// Of returns a stage's rules.
func (p Policy) Of(stage run.Stage) Rules {
	switch stage {
	case run.StageDeps:
		return p.Deps
	case run.StageArtifact:
		return p.Artifact
	}
	return p.Rules
}

// Blocks reports whether a finding fails the gate.
func (p Policy) Blocks(f finding.Finding) bool {
	return f.Suppression == nil && !p.Dismisses(&f) && p.action(&f) == Block
}

// action is the gate's table, for a finding that is not suppressed.
func (p Policy) action(f *finding.Finding) Action {
	rules := p.Of(f.Stage())
	grave := f.Unreached() && f.Severity == finding.SeverityCritical && f.Dependency.InProduction()
	switch {
	case f.Severity < rules.FailOn:
		return Pass
	case f.Rule == rule.MaliciousPackage && f.Dependency != nil:
		return Block
	case f.Known != "":
		return Pass
	case f.Verdict.Is(finding.Exploitable):
		return Block
	case rules.ReachableOnly && len(f.Trace) == 0 && !rule.QuotesSecret(f), f.Confidence < finding.ConfidenceMedium && !grave:
		return Pass
	case f.Verdict.Is(finding.Benign) && (p.RequireApproval || Contested(f)):
		return Review
	case f.Verdict.Is(finding.Benign):
		return Pass
	case f.Origin == finding.OriginScanner, grave:
		return rules.Uncertain
	}
	return Block
}

// Apply sorts findings into result's shown, hidden and suppressed lists,
// and completes the summary, whose Stopped must be set by now.
func (p Policy) Apply(result *run.Result, findings []finding.Finding) {
	g := &result.Summary.Gate
	g.FailOn, g.AllowIncomplete = p.failOn(), p.AllowIncomplete
	for i, stage := range result.Summary.Coverage.Stages {
		switch name := p.Of(stage).failOn(); {
		case i == 0:
			g.FailOn = name
		case name != g.FailOn && g.StageFailOn == nil:
			g.StageFailOn = map[run.Stage]string{stage: name}
		case name != g.FailOn:
			g.StageFailOn[stage] = name
		}
	}
	var open []finding.Finding
	for _, f := range findings {
		if f.Suppression != nil || p.Dismisses(&f) {
			result.Suppressed = append(result.Suppressed, f)
			continue
		}
		action := p.action(&f)
		f.Blocks, f.NeedsPerson = action == Block, action == Review
		open = append(open, f)
	}
	Show(result, open, p.MinConfidence)
	Conclude(result)
}

func (r Rules) failOn() string {
	if r.FailOn == Never {
		return "none"
	}
	return r.FailOn.String()
}

// Conclude sets the status and the exit code, from findings that have been through the gate.
func Conclude(result *run.Result) {
	summary := &result.Summary
	g := &summary.Gate
	g.Blocking = count(result.Findings, func(f *finding.Finding) bool { return f.Blocks })
	g.NeedsPerson = count(result.Findings, func(f *finding.Finding) bool { return f.NeedsPerson })
	summary.Status = run.StatusCompleted
	if summary.Stopped != nil {
		summary.Status = run.StatusIncomplete
	}
	switch {
	case g.Blocking > 0:
		summary.ExitCode, g.Result = run.ExitBlocked, run.GateBlocked
	case summary.Stopped != nil && !g.AllowIncomplete:
		summary.ExitCode, g.Result = run.ExitIncomplete, run.GateIncomplete
	case g.NeedsPerson > 0:
		summary.ExitCode, g.Result = run.ExitIncomplete, run.GateNeedsPerson
	default:
		summary.ExitCode, g.Result = run.ExitPass, run.GatePassed
	}
}

// Show splits the findings that are not suppressed into result's shown and hidden ones, and counts them.
// It moves a model's proposals to the front, and findings in dependencies, the backlog and those only listed to the back.
// It leaves the outcome alone.
func Show(result *run.Result, findings []finding.Finding, least finding.Confidence) {
	var proposals, dependencies, backlog, listed []finding.Finding
	others := make([]finding.Finding, 0, len(findings))
	result.Hidden = nil
	for _, f := range findings {
		switch {
		case f.OnlyListed() && least < finding.ConfidenceHigh:
			listed = append(listed, f)
		case f.Confidence < least && !f.Blocks && !f.NeedsPerson && !f.Verdict.Is(finding.Exploitable):
			result.Hidden = append(result.Hidden, f)
		case f.Verdict.IsProposal():
			proposals = append(proposals, f)
		case f.InBacklog():
			backlog = append(backlog, f)
		case f.InDependency:
			dependencies = append(dependencies, f)
		default:
			others = append(others, f)
		}
	}
	shown := slices.Insert(append(others, slices.Concat(dependencies, backlog, listed)...), 0, proposals...)
	var bySeverity [Never]int
	for i := range shown {
		bySeverity[shown[i].Severity]++
	}
	commented := count(result.Suppressed, func(f *finding.Finding) bool { return f.Suppression != nil })
	result.Findings, result.Summary.Gate.MinConfidence = shown, least
	result.Summary.Counts = run.Counts{
		Findings: len(shown), Hidden: len(result.Hidden), Suppressed: commented, Dismissed: len(result.Suppressed) - commented,
		Critical: bySeverity[finding.SeverityCritical], High: bySeverity[finding.SeverityHigh],
		Medium: bySeverity[finding.SeverityMedium], Low: bySeverity[finding.SeverityLow], Info: bySeverity[finding.SeverityInfo],
		Proposals:   len(proposals),
		Exploitable: count(shown, func(f *finding.Finding) bool { return f.Verdict.Is(finding.Exploitable) }),
		Uncertain:   count(shown, func(f *finding.Finding) bool { return f.Verdict.Is(finding.Uncertain) }),
		Expired:     count(shown, func(f *finding.Finding) bool { return f.Expired != nil }),
		Known:       count(shown, func(f *finding.Finding) bool { return f.Known != "" }),
		Listed:      count(shown, (*finding.Finding).OnlyListed),
	}
}

func count(findings []finding.Finding, is func(*finding.Finding) bool) (n int) {
	for i := range findings {
		if is(&findings[i]) {
			n++
		}
	}
	return n
}
