package review

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/sluice/sluice/internal/agent"
	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/lookup"
	"github.com/sluice/sluice/internal/rule"
)

const (
	// findingTokens is the most that a finding's pack holds. The tools fetch whatever else matters.
	findingTokens = 3000
	// callerDepth is how many calls up a pack looks for entry points, and maxReachers how many functions it visits.
	callerDepth, maxReachers = 4, 50
	// callersShown is how many callers get their code shown, and callerReach how many lines before the call.
	callersShown, callerReach = 3, 24
)

// findingPack gathers the function around a finding, its trace, the routes and guards that lead to it,
// the helpers that it calls, and its callers. It returns nil if the finding's own line does not fit.
func (r *Reviewer) findingPack(f *finding.Finding, room, reach int) *pack {
	p := &pack{x: r.x, room: room}
	at := f.Location
	line := max(at.StartLine, 1)
	p.list("The finding", r.describe(f), 10)
	if p.section("The code around it"); !p.around(at.Path, line, reach) {
		return nil
	}
	var steps []string
	for _, step := range f.Trace {
		if text, err := r.x.Text(step.Location.Path); err == nil && step.Location.StartLine >= 1 && step.Location.StartLine <= len(text.Lines) {
			steps = append(steps, quoted(text, step.Location.StartLine))
		}
	}
	p.list("The reported path, from the source", slices.Compact(steps), 15)

	function := r.x.Enclosing(at.Path, line)
	reachers := reachers(function)
	var routes, guards []string
	for _, route := range r.x.Routes() {
		if d := r.x.Enclosing(route.Location.Path, route.Location.StartLine); d != nil && slices.Contains(reachers, d) {
			routes, guards = append(routes, agent.Route(route)), append(guards, route.Guards...)
		}
	}
	p.list("Routes that the analyzer saw lead here", routes, 6)
	var callers []string
	if function != nil {
		for _, call := range function.Callers {
			callers = append(callers, fmt.Sprintf("- %s in %s", agent.Place(call.From.Path, call.Line), cmp.Or(call.From.Name, "an unnamed function")))
		}
	}
	p.list("Calls of its function that the analyzer saw", callers, 10)

	text, _ := r.x.Text(at.Path) // its code is in the pack, so it can be read
	if len(f.Trace) == 0 {
		p.list("Other uses of the name that the line sets", r.uses(text, line), mostFacts)
	}
	p.list("Versions of libraries that the file imports", r.versions(text), mostFacts)

	p.section("Related code")
	for _, step := range f.Trace {
		if !p.holds(step.Location.Path, step.Location.StartLine) {
			p.around(step.Location.Path, max(step.Location.StartLine, 1), callerReach)
		}
	}
	if function != nil {
		// The calls just before the finding are the likeliest to make or check its value.
		for _, call := range slices.Backward(function.Calls) {
			if call.Line <= max(at.EndLine, line) {
				p.definition(call.To, longestHelper)
			}
		}
		for _, call := range function.Callers[:min(len(function.Callers), callersShown)] {
			p.around(call.From.Path, call.Line, callerReach)
		}
	}
	p.guards(guards)
	return p
}

func (r *Reviewer) describe(f *finding.Finding) []string {
	about := rule.Of(f)
	var cwes []string
	for _, cwe := range about.CWEs {
		cwes = append(cwes, fmt.Sprintf("CWE-%d", cwe))
	}
	lines := []string{fmt.Sprintf("- %s (%s) at %s", clip(f.Rule, longestTitle), cmp.Or(strings.Join(cwes, ", "), "no CWE"), agent.Place(f.Location.Path, f.Location.StartLine))}
	message := about.Message.EN
	if f.Description != nil && f.Origin != finding.OriginAnalyzer {
		message = cmp.Or(f.Description.Message, message)
	}
	lines = append(lines, "- reported as: "+clip(r.x.Redact(message, f.Location.Path), 3*longestTitle))
	for _, doubt := range f.Doubts {
		lines = append(lines, "- the analyzer's doubt: "+string(doubt))
	}
	return lines
}

// reachers returns a function and those that lead to it.
func reachers(function *lookup.Definition) []*lookup.Definition {
	if function == nil {
		return nil
	}
	all := []*lookup.Definition{function}
	for depth, start := 0, 0; depth < callerDepth; depth++ {
		level := all[start:]
		start = len(all)
		for _, d := range level {
			for _, call := range d.Callers {
				if len(all) < maxReachers && !slices.Contains(all, call.From) {
					all = append(all, call.From)
				}
			}
		}
	}
	return all
}
