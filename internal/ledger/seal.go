package ledger

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/sluice/sluice/internal/code"
	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/rule"
)

// A Seal ties a verdict to the code that it was given for. No part of it depends on line numbers.
type Seal struct {
	// Code is a digest of the cited lines, and of the functions around the finding and the evidence.
	Code string `json:"code"`
	// Reach holds a short digest of each input, caller and route that leads to the finding, with spaces between.
	Reach string `json:"reach,omitempty"`
}

const (
	// maxListed is how many digests Reach lists. More than that are folded into one.
	maxListed = 24
	// maxCallers bounds the walk up the call graph.
	maxCallers = 1000
	// maxPlacings bounds the ways of finding evidence again that are tried, where a cited line has copies.
	maxPlacings = 64
)

// A Sealer makes and checks seals against one version of the code. It is not safe for concurrent use.
type Sealer struct {
	view    *code.View
	bodies  map[*code.Function]string
	callers map[*code.Function][]string
}

// NewSealer needs a view that has the analyzer's index.
func NewSealer(view *code.View) *Sealer {
	return &Sealer{view, map[*code.Function]string{}, map[*code.Function][]string{}}
}

// Entry makes the ledger's entry for a verdict on a finding.
func (s *Sealer) Entry(f *finding.Finding, verdict finding.Verdict, day string) Entry {
	verdict.Recorded = day
	return Entry{f.ID, f.Rule, f.Location.Path, verdict, Seal{s.code(f, verdict.Evidence), strings.Join(s.reach(f), " ")}}
}

// Holds reports whether an entry is still good for its finding. If so, the verdict has its evidence's present line numbers.
func (s *Sealer) Holds(e Entry, f *finding.Finding) (finding.Verdict, bool) {
	known := strings.Fields(e.Reach)
	if slices.ContainsFunc(s.reach(f), func(way string) bool { return !slices.Contains(known, way) }) {
		return e.Verdict, false
	}
	places, placings := make([][]int, len(e.Evidence)), 1
	for i, cited := range e.Evidence {
		places[i] = s.find(cited)
		placings = min(placings*len(places[i]), maxPlacings)
	}
	verdict := e.Verdict
	verdict.Evidence = slices.Clone(e.Evidence)
	for n := range placings {
		for i, lines := range places {
			verdict.Evidence[i].Line, n = lines[n%len(lines)], n/len(lines)
		}
		if s.code(f, verdict.Evidence) == e.Code {
			return verdict, true
		}
	}
	return e.Verdict, false
}

// find lists the lines that could be the cited one, the nearest first.
func (s *Sealer) find(cited finding.Evidence) []int {
	lines := slices.Clone(s.view.Copies(cited.Path, cited.Quote))
	if len(lines) == 0 { // the quote may be masked, or cut short
		for i, line := range s.view.Lines(cited.Path) {
			if code.Fits(code.Quote(line), cited.Quote) {
				lines = append(lines, i+1)
			}
		}
	}
	distance := func(line int) int { return max(line-cited.Line, cited.Line-line) }
	slices.SortStableFunc(lines, func(a, b int) int { return cmp.Compare(distance(a), distance(b)) })
	return lines
}

func (s *Sealer) code(f *finding.Finding, evidence []finding.Evidence) string {
	var parts []string
	switch d := f.Dependency; {
	case d != nil:
		parts = append([]string{d.Version, d.UseDigest, strconv.FormatBool(d.Development)}, d.Pinned...)
		for _, at := range d.Uses {
			parts = append(parts, s.text(at))
		}
	case !f.Placed():
		return code.Digest(f.Description.Message)
	default:
		parts = []string{s.around(f.Location)}
		for _, step := range f.Trace {
			parts = append(parts, s.text(step.Location))
		}
	}
	for _, cited := range evidence {
		parts = append(parts, s.around(s.view.WholeLines(cited.Location())))
	}
	digest := code.Digest(parts...)
	if rule.QuotesSecret(f) {
		return digest[:4] // enough to notice another value, and too little to confirm a guess
	}
	return digest
}

// around stands for a place and the function that holds it.
func (s *Sealer) around(at finding.Location) string {
	lines := s.view.LinesAt(at)
	if len(lines) == 0 {
		return s.text(finding.Location{Path: at.Path, StartLine: 1, EndLine: len(s.view.Lines(at.Path))})
	}
	function := s.view.Enclosing(at)
	if function == nil {
		// A new copy of the line could otherwise inherit the verdict.
		return s.text(at) + strconv.Itoa(len(s.view.Copies(at.Path, lines[0])))
	}
	if _, done := s.bodies[function]; !done {
		s.bodies[function] = s.text(function.Location)
	}
	return s.text(at) + s.bodies[function]
}

// text is a digest of a location's lines, without comment lines and the white space that has no meaning.
func (s *Sealer) text(at finding.Location) string {
	var kept strings.Builder
	var indents []int
	for _, line := range s.view.LinesAt(at) {
		words := code.Squeeze(line)
		if words == "" || code.IsComment(line) && !strings.HasPrefix(words, "*") {
			continue
		}
		if strings.HasSuffix(at.Path, ".py") {
			indent := len(line) - len(strings.TrimLeft(line, " \t"))
			outer, _ := slices.BinarySearch(indents, indent)
			indents = append(indents[:outer], indent)
			kept.WriteString(strings.Repeat("\t", len(indents)))
		}
		kept.WriteString(words)
	}
	return code.Digest(kept.String())
}

// reach lists the ways in which the outside leads to a finding.
func (s *Sealer) reach(f *finding.Finding) []string {
	var ways []string
	if f.Dependency != nil {
		for _, at := range f.Dependency.Uses {
			ways = append(ways, s.waysInto(at)...)
		}
		slices.Sort(ways)
		return shorten(slices.Compact(ways))
	}
	if !f.Placed() || rule.QuotesSecret(f) {
		return nil
	}
	for _, at := range f.Sources() {
		ways = append(ways, at.Path+s.text(at))
	}
	return append(shorten(ways), s.waysInto(f.Location)...)
}

// waysInto returns digests of the calls and routes that lead to a place.
func (s *Sealer) waysInto(at finding.Location) []string {
	function := s.view.Enclosing(at)
	if _, done := s.callers[function]; !done && function != nil {
		s.callers[function] = shorten(s.callsInto(function))
	}
	return s.callers[function]
}

// callsInto lists the calls and routes that lead to a function, directly or not.
func (s *Sealer) callsInto(function *code.Function) []string {
	var ways []string
	for f := range function.Reaching {
		for _, route := range f.Routes {
			ways = append(ways, fmt.Sprint(route.Method, route.Path, route.Guards))
		}
		for _, caller := range f.Callers {
			ways = append(ways, caller.At.Path+caller.From.Name+s.text(caller.At))
		}
		if len(ways) > maxCallers {
			break
		}
	}
	return ways
}

// shorten turns ways into digests. Equal ways get different ones, so that one more of them is noticed.
func shorten(ways []string) []string {
	digests, copies := make([]string, len(ways)), map[string]int{}
	for i, way := range ways {
		copies[way]++
		digests[i] = code.Digest(way, strconv.Itoa(copies[way]))[:8]
	}
	slices.Sort(digests)
	if len(digests) > maxListed {
		return []string{code.Digest(digests...)}
	}
	return digests
}
