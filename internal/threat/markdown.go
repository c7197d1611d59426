package threat

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sluice/sluice/internal/inert"
)

// maxEvidence is how many findings a threat lists in Markdown.
const maxEvidence = 5

// The start of a page, by which an update knows it when the markers are gone.
const (
	pageTitle   = "# Threat model"
	riskLabel   = "Risk level: "
	riskMeaning = ", that of the worst threat that applies."
)

// Markdown renders the model as an inert page. It has no dates or line numbers, so that a committed copy changes only
// with its subject, and no tables, whose rows a formatter would rewrite.
func (m *Model) Markdown() string {
	var p page
	p.heading(pageTitle)
	p.line("%s**%s**%s Entry points: %d. Components: %d. Threats: %d.",
		riskLabel, m.Risk, riskMeaning, len(m.EntryPoints), len(m.Components), len(m.Threats))
	if len(m.Gaps) > 0 {
		p.heading("## What this model could not see")
		for _, gap := range m.Gaps {
			p.line("- %s", inert.CodeSpan(gap))
		}
	}
	p.heading("## Components")
	for _, c := range m.Components {
		p.line("- %s: %s", inert.CodeSpan(c.ID), c.said(c.Title))
	}
	if len(m.Components) == 0 {
		p.line("None was recognised, so this model says nothing of the risk. Name some: `sluice threats list` shows them.")
	}
	p.entryPoints(m.EntryPoints)
	p.heading("## Threats")
	p.line("A scan can show that a threat is real, but not that it is dealt with.")
	for _, t := range m.Threats {
		p.threat(t)
	}
	p.heading("## Countermeasures")
	for _, c := range m.Countermeasures {
		p.line("%s%s: %s. %s (%s)", unticked, inert.CodeSpan(c.ID), c.said(c.Title), c.said(c.How), c.Cited())
	}
	return strings.Join(p.lines, "\n") + "\n"
}

// Cited names a countermeasure's effort and requirements.
func (c Countermeasure) Cited() string {
	if len(c.ASVS) == 0 {
		return c.Effort + " effort"
	}
	return c.Effort + " effort; ASVS " + strings.Join(c.ASVS, ", ")
}

// Cited names a threat's categories and weaknesses.
func (t Threat) Cited() string { return strings.Join(slices.Concat(t.STRIDE, t.CWE, t.OWASP), ", ") }

// said sets an entry's own text. A team's is code, so that it can hold no link, image, mention or marker.
func (e Entry) said(text string) string {
	if e.Source != "" {
		return inert.CodeSpan(text)
	}
	return text
}

type page struct{ lines []string }

func (p *page) line(format string, args ...any) {
	p.lines = append(p.lines, fmt.Sprintf(format, args...))
}

func (p *page) heading(text string) {
	if n := len(p.lines); n > 0 && p.lines[n-1] != "" {
		p.line("")
	}
	p.lines = append(p.lines, text, "")
}

func (p *page) entryPoints(entries []EntryPoint) {
	p.heading("## Entry points")
	if len(entries) == 0 {
		p.line("None was found.")
	}
	for _, e := range entries {
		guards := "**no guard seen**"
		if len(e.Guards) > 0 {
			guards = "behind " + spans(e.Guards)
		}
		if len(e.Components) > 0 {
			guards += "; part of " + spans(e.Components)
		}
		p.line("- %s in %s: %s", inert.CodeSpan(routeName(e.Route)), inert.CodeSpan(e.Location.Path), guards)
	}
}

func (p *page) threat(t Assessment) {
	p.heading("### " + t.said(t.Title) + " (" + inert.CodeSpan(t.ID) + ")")
	p.line("- Severity: **%s** (%s)", t.Severity, t.Cited())
	p.line("- Attack: %s", t.said(t.Attack))
	if t.Source != "" {
		p.line("- Defined in: %s", inert.CodeSpan(t.Source))
	}
	p.line("- Applies to: %s", spans(t.Components))
	switch t.Status {
	case Found:
		var places []string
		for _, f := range t.Findings[:min(len(t.Findings), maxEvidence)] {
			places = append(places, fmt.Sprintf("%s %s in %s", inert.CodeSpan(f.Rule), inert.CodeSpan(f.ID), inert.CodeSpan(f.Path)))
		}
		if more := len(t.Findings) - len(places); more > 0 {
			places = append(places, fmt.Sprintf("and %d more", more))
		}
		p.line("- Scan: **found** %s", strings.Join(places, ", "))
	case NoFinding:
		p.line("- Scan: no finding of %s", spans(t.Rules))
	case Unchecked:
		p.line("- Scan: unchecked; read the code")
	}
	p.line("- Countermeasures: %s", spans(t.Countermeasures))
}

func spans(texts []string) string {
	set := make([]string, len(texts))
	for i, text := range texts {
		set[i] = inert.CodeSpan(text)
	}
	return strings.Join(set, ", ")
}
