package analysis

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/sluice/sluice/internal/analysis/ir"
	"github.com/sluice/sluice/internal/analysis/taint"
	"github.com/sluice/sluice/internal/comment"
	"github.com/sluice/sluice/internal/finding"
)

// sources reads the files that results cite, once each.
type sources struct {
	read  func(path string) ([]byte, error)
	files map[string]*source
	err   error
	// guards remembers each list of guards, since most routes repeat one.
	guards     map[string]guardFacts
	guardNames map[taint.Place]string
}

type source struct {
	text  []byte
	lines *finding.Lines
}

func (s *sources) file(path string) *source {
	if s.files[path] == nil {
		text, err := s.read(path)
		if err != nil && s.err == nil {
			s.err = fmt.Errorf("%s could not be read again, so it may have changed during the scan; scan again: %w", path, err)
		}
		s.files[path] = &source{text, finding.NewLines(path, text)}
	}
	return s.files[path]
}

func (s *sources) text(path string, span ir.Span) []byte {
	text := s.file(path).text
	end := min(int(span.End), len(text))
	return text[min(int(span.Start), end):end]
}

// code returns the text of a place with its comments blanked.
func (s *sources) code(at taint.Place) string {
	return comment.Blank(at.Path, string(s.text(at.Path, at.Span)))
}

// line returns the text around a place, from the start of its first line to the end of its last, within reason.
func (s *sources) line(at taint.Place) []byte {
	const reach = 200
	before := s.text(at.Path, ir.Span{Start: at.Start - min(at.Start, reach), End: at.Start})
	end := min(at.End, at.Start+reach)
	after, _, _ := bytes.Cut(s.text(at.Path, ir.Span{Start: end, End: end + reach}), []byte{'\n'})
	return s.text(at.Path, ir.Span{Start: at.Start - uint32(len(before)-bytes.LastIndexByte(before, '\n')-1), End: end + uint32(len(after))})
}

func (s *sources) locate(at taint.Place) finding.Location {
	return s.file(at.Path).lines.Locate(int(at.Start), int(at.End))
}

// describe gives the solver's results their lines and columns, and puts them in order.
func describe(outputs []*solution, others []finding.Finding, read func(string) ([]byte, error)) (*Result, error) {
	s := &sources{read: read, files: map[string]*source{}, guards: map[string]guardFacts{}, guardNames: map[taint.Place]string{}}
	result := &Result{Findings: slices.Clone(others)}
	for _, out := range outputs {
		if out == nil {
			continue
		}
		routes := make([]finding.Route, len(out.Routes))
		for i, route := range out.Routes {
			routes[i] = s.route(route)
		}
		handlers := handlersByFile(out.Routes, routes)
		for i := range out.Bugs {
			f := s.finding(&out.Bugs[i])
			handlers.rankByCaller(&f, &out.Bugs[i])
			result.Findings = append(result.Findings, f)
		}
		facts := s.factsOfRoutes(out.Routes, routes)
		result.Routes, result.Findings = append(result.Routes, routes...), slices.Concat(result.Findings, oddRoutes(facts), absentControls(facts, out.project))
		result.Gaps = append(result.Gaps, out.Gaps...)
		if out.Index != nil {
			s.addToIndex(&result.Index, out.Index)
		}
	}
	slices.SortStableFunc(result.Findings, func(a, b finding.Finding) int {
		return cmp.Or(strings.Compare(a.Location.Path, b.Location.Path), a.Location.StartLine-b.Location.StartLine,
			strings.Compare(a.Rule, b.Rule), int(b.Confidence-a.Confidence), a.Location.StartColumn-b.Location.StartColumn)
	})
	result.Findings = slices.CompactFunc(result.Findings, sameBug)
	result.Findings = withoutSideEffects(result.Findings)
	byPlace := func(a, b finding.Route) int {
		return cmp.Or(strings.Compare(a.Location.Path, b.Location.Path), a.Location.StartLine-b.Location.StartLine,
			a.Location.StartColumn-b.Location.StartColumn, strings.Compare(a.Path, b.Path), strings.Compare(a.Method, b.Method))
	}
	slices.SortStableFunc(result.Routes, byPlace)
	result.Routes = slices.CompactFunc(result.Routes, func(a, b finding.Route) bool { return byPlace(a, b) == 0 })
	return result, s.err
}

// withoutSideEffects drops a minor finding, such as a test that a file exists, where the
// same function does worse with the same input. One repair ends both.
func withoutSideEffects(findings []finding.Finding) []finding.Finding {
	type flow struct {
		rule, path, function string
		source               finding.Location
	}
	flowOf := func(f finding.Finding) flow { return flow{f.Rule, f.Location.Path, f.Function, f.Trace[0].Location} }
	worse := map[flow]finding.Confidence{}
	for _, f := range findings {
		if f.Trace != nil && f.Severity > finding.SeverityLow {
			worse[flowOf(f)] = max(worse[flowOf(f)], f.Confidence)
		}
	}
	return slices.DeleteFunc(findings, func(f finding.Finding) bool {
		return f.Trace != nil && f.Severity <= finding.SeverityLow && worse[flowOf(f)] > finding.ConfidenceLow
	})
}

// sameBug reports whether two neighbours are one mistake, as nested or chained sinks on a line are.
func sameBug(a, b finding.Finding) bool {
	x, y := a.Location, b.Location
	overlap := (x.StartColumn < y.EndColumn || y.EndLine > y.StartLine) && (y.StartColumn < x.EndColumn || x.EndLine > x.StartLine)
	return a.Rule == b.Rule && x.Path == y.Path && x.StartLine == y.StartLine && overlap
}

func (s *sources) finding(bug *taint.Bug) finding.Finding {
	at := bug.Place
	spansLines := func(from, to uint32) bool {
		return bytes.IndexByte(s.text(at.Path, ir.Span{Start: from, End: to}), '\n') >= 0
	}
	// Point at the sink itself, not at the chain of calls before it or the callback after it.
	if bug.NameAt > at.Start && spansLines(at.Start, bug.NameAt) {
		at.Start = bug.NameAt
	}
	if bug.ArgumentEnd > at.Start && spansLines(bug.ArgumentEnd, at.End) {
		at.End = bug.ArgumentEnd
	}
	f := finding.Finding{
		Rule: bug.Rule, Severity: bug.Severity, Confidence: bug.Confidence, Origin: finding.OriginAnalyzer,
		Location: s.locate(at), Function: bug.Function, Subject: bug.Subject, Doubts: bug.Doubts,
	}
	for _, start := range [...]uint32{bug.Start, max(bug.NameAt, bug.Start)} {
		for _, end := range [...]uint32{bug.End, cmp.Or(bug.ArgumentEnd, bug.End)} {
			if end > start {
				f.Layouts = append(f.Layouts, s.locate(taint.Place{Path: at.Path, Span: ir.Span{Start: start, End: end}}))
			}
		}
	}
	s.rankByUse(&f, bug)
	for _, step := range bug.Trace {
		f.Trace = appendStep(f.Trace, finding.Step{Kind: step.Kind, Location: s.locate(step.Place), Subject: step.Subject})
	}
	if f.Trace != nil && f.Trace[len(f.Trace)-1].Kind != finding.StepSink {
		f.Trace = append(f.Trace, finding.Step{Kind: finding.StepSink, Location: f.Location, Subject: f.Subject})
	}
	for _, other := range bug.OtherSources {
		f.OtherSources = append(f.OtherSources, s.locate(other))
	}
	return f
}

// appendStep leaves out a step that adds nothing to the one before it on the same line.
func appendStep(trace []finding.Step, step finding.Step) []finding.Step {
	if len(trace) > 0 && step.Kind != finding.StepSink {
		last := trace[len(trace)-1].Location
		if last.Path == step.Location.Path && last.StartLine == step.Location.StartLine && (step.Kind != finding.StepCall || last == step.Location) {
			return trace
		}
	}
	return append(trace, step)
}

func (s *sources) route(r taint.Route) finding.Route {
	route := finding.Route{Framework: r.Framework, Method: r.Method, Path: r.Path, Handler: r.Handler, Location: s.locate(r.Place), Guards: slices.Clone(r.NamedGuards)}
	for _, guard := range r.Guards {
		name, known := s.guardNames[guard]
		if !known {
			name = guardName(string(s.text(guard.Path, guard.Span)))
			s.guardNames[guard] = name
		}
		if name != "" {
			route.Guards = append(route.Guards, name)
		}
	}
	return route
}

// guardName shortens middleware as it is written to something that fits in a table.
func guardName(written string) string {
	const longest = 60
	name := strings.TrimPrefix(strings.Join(strings.Fields(written), " "), "@")
	head, _, _ := strings.Cut(name, "(")
	switch head = strings.TrimSpace(head); {
	case head == "" || head == "func" || head == "async" || strings.HasSuffix(head, "function") || strings.Contains(head, "=>") || strings.HasPrefix(head, "lambda"):
		return "(inline)"
	case len(name) > longest:
		return strings.ToValidUTF8(head[:min(len(head), longest)], "") + "(…)"
	}
	return strings.TrimSuffix(name, "()")
}
