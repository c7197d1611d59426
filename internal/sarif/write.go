// Package sarif reads other scanners' SARIF, and writes a run as SARIF 2.1.0 that GitHub code scanning accepts.
package sarif

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"net/url"
	"slices"
	"strings"

	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/i18n"
	"github.com/sluice/sluice/internal/inert"
	"github.com/sluice/sluice/internal/phrase"
	"github.com/sluice/sluice/internal/rule"
	"github.com/sluice/sluice/internal/run"
)

// Signature is near the start of every log that Marshal writes.
const Signature = `"driver":{"name":"Sluice"`

const schemaURI = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"

// limits bound a log. GitHub rejects an upload, or cuts it blindly, past its own.
type limits struct {
	results, steps, related, notifications int
	// gzipped has a margin, since the uploader compresses the log again in its own way.
	gzipped int
}

var gitHubLimits = limits{results: 25_000, steps: 1000, related: 99, notifications: 1000, gzipped: 9_500_000}

// Marshal returns the findings that the run shows, and those that it suppresses, as a SARIF log.
func Marshal(r *run.Result, language i18n.Language) ([]byte, error) {
	return marshalWithin(r, language, gitHubLimits)
}

// marshalWithin gives up the middles of traces, and then the least severe results, until the log is small enough.
func marshalWithin(r *run.Result, language i18n.Language, limit limits) ([]byte, error) {
	escaper := strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`, "{", "{{", "}", "}}")
	voice := phrase.Voice{
		Language: cmp.Or(language, i18n.English),
		// Brackets make links and braces make placeholders. Some viewers also read the text as Markdown.
		Quote: func(text string) string { return inert.CodeSpan(escaper.Replace(inert.Visible(text))) },
	}
	findings := slices.Concat(r.Findings, r.Suppressed)
	limit.results = min(limit.results, len(findings))
	for {
		data, err := inert.MarshalJSON(writer{voice, limit}.log(r, findings), "")
		if err != nil || limit.results == 0 || len(data) <= limit.gzipped || gzippedSize(data) <= limit.gzipped {
			return data, err
		}
		if limit.steps > 2 {
			limit.steps, limit.related = 2, 0
		} else {
			limit.results /= 2
		}
	}
}

// gzippedSize errs on the large side, by compressing at the fastest level.
func gzippedSize(data []byte) int {
	var packed bytes.Buffer
	// Neither a valid level nor a buffer can fail.
	packer, _ := gzip.NewWriterLevel(&packed, gzip.BestSpeed)
	_, _ = packer.Write(data)
	_ = packer.Close()
	return packed.Len()
}

type writer struct {
	phrase.Voice
	limit limits
}

func (w writer) log(r *run.Result, findings []finding.Finding) log {
	kept := findings[:w.limit.results]
	rules, index := w.rules(kept)
	results := make([]result, len(kept))
	for i := range kept {
		results[i] = w.result(&kept[i], index[kept[i].Rule], i >= len(r.Findings))
		// SARIF wants suppressions on all of a run's results or on none.
		if len(r.Suppressed) > 0 && results[i].Suppressions == nil {
			results[i].Suppressions = []suppression{}
		}
	}
	// There is no automationDetails, so that the uploader's own category applies.
	return log{Schema: schemaURI, Version: "2.1.0", Runs: []logRun{{
		Tool:       tool{driver{Name: "Sluice", Version: r.Summary.Provenance.Version, Rules: rules}},
		Language:   string(w.Language),
		ColumnKind: "unicodeCodePoints",
		Invocations: []invocation{{
			ExecutionSuccessful: r.Summary.ExitCode == run.ExitPass || r.Summary.ExitCode == run.ExitBlocked || r.Summary.Gate.Result == run.GateNeedsPerson,
			ExitCode:            r.Summary.ExitCode,
			Notifications:       w.notifications(r, len(findings)-len(kept)),
		}},
		Results: results,
	}}}
}

func (w writer) result(f *finding.Finding, ruleIndex int, suppressed bool) result {
	sentences := []string{w.Message(f)}
	for _, doubt := range f.Doubts {
		sentences = append(sentences, w.Doubt(doubt))
	}
	for _, remark := range w.Remarks(f) {
		sentences = append(sentences, w.Say(i18n.Text{EN: "%s: %s.", JA: "%s: %s。"}, remark.Label, strings.TrimRight(remark.Text, ".。")))
	}
	out := result{
		RuleID:              f.Rule,
		RuleIndex:           ruleIndex,
		Level:               level(f.Severity),
		Message:             message{Text: strings.Join(sentences, " ")},
		PartialFingerprints: fingerprints{LineHash: f.LineHash, ID: f.ID},
		Properties:          resultProperties{f.Severity.String(), securitySeverity(f.Severity), f.Confidence.String(), f.Blocks, f.NeedsPerson, f.Known, f.Verdict},
	}
	if f.OnlyListed() {
		out.Level = "note"
	}
	if f.Placed() || f.Dependency != nil { // GitHub refuses a result with no place, so a component has its path in the artifact
		out.Locations = []location{locate(f.Location, "")}
	}
	if steps := phrase.Shorten(f.Trace, w.limit.steps); len(steps) > 0 {
		r := rule.Of(f)
		flow := make([]threadFlowLocation, len(steps))
		for i, step := range steps {
			flow[i].Location = locate(step.Location, w.Step(step, r))
		}
		out.CodeFlows = []codeFlow{{[]threadFlow{{flow}}}}
	}
	for i, source := range f.OtherSources[:min(len(f.OtherSources), w.limit.related)] {
		related := locate(source, w.Say(phrase.OtherSource))
		related.ID = i + 1
		out.RelatedLocations = append(out.RelatedLocations, related)
	}
	if s := f.Suppression; s != nil {
		out.Suppressions = []suppression{{"inSource", "accepted", inert.Line(s.Reason), locate(s.Location, "")}}
		if !f.Placed() {
			out.Suppressions[0].Location = location{}
		}
	} else if suppressed {
		out.Suppressions = []suppression{{Kind: "external", Status: "accepted", Justification: inert.Line(f.Verdict.Reason)}}
	}
	return out
}

func (w writer) notifications(r *run.Result, dropped int) []notification {
	var notes []notification
	add := func(level, text string, at ...location) {
		if text != "" {
			notes = append(notes, notification{level, message{Text: text}, at})
		}
	}
	s := &r.Summary
	if s.ExitCode == run.ExitPass {
		add("warning", w.Stop(s))
	} else {
		add("error", w.Stop(s))
	}
	if dropped > 0 {
		add("warning", w.Say(i18n.Text{
			EN:  "%s findings are left out to stay within GitHub's limits. `findings.json` holds them all.",
			One: "%s finding is left out to stay within GitHub's limits. `findings.json` holds them all.",
			JA:  "GitHub の上限に収めるため、%s 件の検出を省略しました。全件は `findings.json` にあります。"}, dropped))
	}
	add("warning", w.OtherLanguages(s))
	for _, text := range phrase.Sentences(w.PackageGaps(s, w.limit.related)) {
		add("warning", text)
	}
	add("warning", w.Unapproved(s.Gate.Unapproved))
	for i, text := range phrase.Items(w.Voice, s.Coverage.Problems, w.limit.notifications, w.Problem) {
		if i == w.limit.notifications {
			add("warning", text)
		} else {
			add("warning", text, locate(finding.Location{Path: s.Coverage.Problems[i].Path}, ""))
		}
	}
	for _, text := range phrase.Items(w.Voice, r.IgnoreProblems, w.limit.notifications, w.IgnoreProblem) {
		add("note", text)
	}
	return notes
}

func locate(at finding.Location, text string) location {
	return location{
		Physical: physicalLocation{
			artifactLocation{uri(at.Path), "%SRCROOT%"},
			region{at.StartLine, at.StartColumn, at.EndLine, at.EndColumn},
		},
		Message: message{Text: text},
	}
}

// uri also encodes colons, or a first segment that has one would read as a scheme.
func uri(path string) string {
	return strings.ReplaceAll((&url.URL{Path: path}).EscapedPath(), ":", "%3A")
}
