// Package gitlab writes a run in GitLab's SAST report format.
package gitlab

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/i18n"
	"github.com/sluice/sluice/internal/inert"
	"github.com/sluice/sluice/internal/phrase"
	"github.com/sluice/sluice/internal/rule"
	"github.com/sluice/sluice/internal/run"
)

const (
	// FileName is what GitLab jobs call the report by convention.
	FileName = "gl-sast-report.json"
	// Signature is near the start of every report that Marshal writes.
	Signature = `"analyzer":{"id":"sluice"`

	schemaVersion = "15.2.1"
	// timeLayout is UTC with no zone: the schema refuses RFC 3339.
	timeLayout  = "2006-01-02T15:04:05"
	maxName     = 255
	maxSolution = 7000
	maxSteps    = 100
	maxProblems = 100
)

// Marshal returns the findings that the run shows as a SAST report. Suppressed findings are left out,
// since GitLab has no way to mark one and would open it.
func Marshal(r *run.Result, language i18n.Language) ([]byte, error) {
	// GitLab renders descriptions as Markdown.
	voice := phrase.Voice{Language: language, Quote: inert.CodeSpan}
	out := report{Version: schemaVersion, Scan: describeScan(voice, &r.Summary), Vulnerabilities: make([]vulnerability, len(r.Findings))}
	for i := range r.Findings {
		out.Vulnerabilities[i] = describeFinding(voice, &r.Findings[i])
	}
	return inert.MarshalJSON(out, "")
}

func describeScan(v phrase.Voice, s *run.Summary) scan {
	sluice := tool{ID: "sluice", Name: "Sluice", Version: cmp.Or(s.Provenance.Version, "devel"), Vendor: vendor{"Sluice"}}
	started := s.Started()
	out := scan{
		Analyzer: sluice, Scanner: sluice, Type: "sast", Status: "success",
		StartTime: started.Format(timeLayout),
		EndTime:   started.Add(time.Duration(s.DurationMS) * time.Millisecond).Format(timeLayout),
	}
	level := "warn"
	if s.Stopped != nil && s.ExitCode != run.ExitPass {
		out.Status, level = "failure", "fatal"
	}
	add := func(level string, texts ...string) {
		for _, text := range texts {
			if text != "" {
				out.Messages = append(out.Messages, message{level, text})
			}
		}
	}
	add(level, v.Stop(s))
	add("warn", v.OtherLanguages(s), v.Unapproved(s.Gate.Unapproved))
	add("warn", phrase.Sentences(v.PackageGaps(s, maxProblems))...)
	add("warn", phrase.Items(v, s.Coverage.Problems, maxProblems, v.Problem)...)
	return out
}

func describeFinding(v phrase.Voice, f *finding.Finding) vulnerability {
	r := rule.Of(f)
	paragraphs := []string{v.Message(f)}
	for _, doubt := range f.Doubts {
		paragraphs = append(paragraphs, v.Doubt(doubt))
	}
	for _, remark := range v.Remarks(f) {
		if remark.Text != paragraphs[0] { // a model's explanation is both
			paragraphs = append(paragraphs, remark.Label+": "+remark.Text)
		}
	}
	out := vulnerability{
		ID:          uuid.NewSHA1(uuid.NameSpaceOID, []byte("sluice/"+f.ID)).String(),
		Name:        fmt.Sprintf("%.*s", maxName, phrase.Voice{Language: v.Language, Quote: inert.Line}.Title(f)),
		Description: strings.Join(append(paragraphs, v.Say(r.Risk)), "\n\n"),
		Severity:    [...]string{"Unknown", "Info", "Low", "Medium", "High", "Critical"}[f.Severity],
		Solution:    v.Repair(f),
		Identifiers: []identifier{{Type: "sluice_rule", Name: inert.Line(f.Rule), Value: f.Rule}},
		Location:    location{f.Location.Path, f.Location.StartLine, f.Location.EndLine, f.Function},
		Details:     details{ID: textDetail{"text", "Sluice ID", f.ID}, Flows: flows(f.Trace)},
	}
	// GitLab tells the findings of one line apart by the first identifier.
	if d := f.Dependency; d != nil {
		name := d.Name
		if d.Advisory != nil {
			name = d.Advisory.ID
		}
		out.Identifiers = append([]identifier{{Type: "sluice_package", Name: inert.Line(name), Value: inert.Line(d.Identity())}}, out.Identifiers...)
	}
	// To cut it short could end its code span, and set its text free.
	if len(out.Solution) > maxSolution {
		out.Solution = v.Say(r.Repair)
	}
	if f.Verdict.IsProposal() {
		out.Flags = []flag{{"flagged-as-likely-false-positive", "Sluice", v.Verdict(f.Verdict)}}
	}
	for _, cwe := range r.CWEs {
		number := strconv.Itoa(cwe)
		out.Identifiers = append(out.Identifiers, identifier{"cwe", "CWE-" + number, number, rule.CWEURL(cwe)})
	}
	return out
}

func flows(trace []finding.Step) *codeFlows {
	var nodes []flowNode
	for _, step := range phrase.Shorten(trace, maxSteps) {
		kind := "propagation"
		if step.Kind == finding.StepSource || step.Kind == finding.StepSink {
			kind = string(step.Kind)
		}
		if at := step.Location; at.Path != "" && at.StartLine > 0 {
			nodes = append(nodes, flowNode{"code-flow-node", kind, fileLocation{"file-location", at.Path, at.StartLine, at.EndLine}})
		}
	}
	if nodes == nil {
		return nil
	}
	return &codeFlows{"code-flows", "code_flows", [][]flowNode{nodes}}
}
