package report

import (
	"io"

	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/i18n"
	"github.com/sluice/sluice/internal/phrase"
	"github.com/sluice/sluice/internal/rule"
	"github.com/sluice/sluice/internal/run"
	"github.com/sluice/sluice/internal/supply"
)

// shortBaseList is how many of a base image's flaws are shown without -v.
const shortBaseList = 3

// Terminal writes a run's findings, in their order, and then its summary.
func Terminal(w io.Writer, result *run.Result, options Options) error {
	p := newPrinter(w, options)
	d := brief
	if options.Verbose {
		d = verbose
	}
	var others map[*finding.Finding][]*finding.Finding
	folded := map[*finding.Finding]bool{}
	if !options.Verbose {
		others, folded = foldFlaws(result.Findings)
	}
	for i := range result.Findings {
		if result.Findings[i].OnlyListed() || folded[&result.Findings[i]] {
			continue
		}
		if opensDependencies(result.Findings, i) {
			p.line(p.paint(bold, p.Say(phrase.DependencyLabel)+":"))
			p.line()
		}
		p.finding(&result.Findings[i], result.Sources, d)
		if more := others[&result.Findings[i]]; more != nil {
			p.hang(bold, "    = ", bold, p.Say(i18n.Text{EN: "%s more flaws in this package:", One: "%s more flaw in this package:", JA: "このパッケージのほかの脆弱性 %s 件:"}, len(more)))
			for _, f := range more {
				p.hang(plain, "      - ", plain, p.Flaw(f))
			}
		}
		p.line()
	}
	p.specs(result.Summary.Review)
	baseLimit := shortBaseList
	if options.Verbose {
		baseLimit = p.listLimit()
	}
	notes := append(p.Listed(result.Findings, p.listLimit(), baseLimit), p.Ignores(result, p.listLimit())...)
	if heading, dismissed := p.Dismissed(result); len(dismissed) > 0 {
		notes = append(notes, phrase.List{Heading: heading, Items: phrase.Items(p.Voice, dismissed, p.listLimit(), p.Suppressed)})
	}
	p.lists(cyan, i18n.Text{EN: "note", JA: "補足"}, notes)
	p.lists(yellow, i18n.Text{EN: "warning", JA: "警告"}, p.Gaps(&result.Summary, p.listLimit()))
	p.summary(result)
	return p.flush()
}

// foldFlaws puts a package's flaws under its worst one, but for those with a trace or a verdict to show.
func foldFlaws(findings []finding.Finding) (others map[*finding.Finding][]*finding.Finding, folded map[*finding.Finding]bool) {
	type declaration struct {
		supply.Package
		path string
	}
	worst := map[declaration]*finding.Finding{}
	others, folded = map[*finding.Finding][]*finding.Finding{}, map[*finding.Finding]bool{}
	for i := range findings {
		f := &findings[i]
		if f.Rule != rule.VulnerableDependency || f.Dependency == nil || f.OnlyListed() || len(f.Trace) > 0 || f.Verdict != nil || f.Expired != nil {
			continue
		}
		if d := (declaration{f.Dependency.Package, f.Location.Path}); worst[d] == nil {
			worst[d] = f
		} else {
			others[worst[d]], folded[f] = append(others[worst[d]], f), true
		}
	}
	return others, folded
}

func (p *printer) lists(s style, label i18n.Text, lists []phrase.List) {
	cut := false
	for _, list := range lists {
		p.hang(s, p.Say(label)+": ", plain, list.Heading)
		for _, item := range list.Items {
			p.hang(plain, "  - ", plain, item)
		}
		cut = cut || len(list.Items) > p.listLimit()
	}
	if cut {
		p.hang(plain, "  ", dim, p.Say(i18n.Text{EN: "`-v` lists them all.", JA: "`-v` を付けるとすべて表示します。"}))
	}
	if len(lists) > 0 {
		p.line()
	}
}

func (p *printer) summary(result *run.Result) {
	s := &result.Summary
	facts := p.Facts(s)
	if len(result.Findings) > 0 {
		facts = append(facts, phrase.Fact{
			Label: p.Say(i18n.Text{EN: "Details", JA: "詳細"}),
			Text:  "`sluice show " + p.Name(result.Findings[0].ID) + "`",
		})
	}
	outcome := p.Outcome(s.Gate.Result)
	labels := columns(outcome)
	for _, fact := range facts {
		labels = max(labels, columns(fact.Label))
	}
	pad := func(label string) string { return label + spaces(labels+2-columns(label)) }
	for _, fact := range facts {
		p.hang(bold, pad(fact.Label), plain, fact.Text)
	}
	p.hang(outcomeStyle(s.Gate.Result), pad(outcome), bold, p.Gate(s))
}

func outcomeStyle(result run.GateResult) style {
	switch result {
	case run.GatePassed:
		return green
	case run.GateIncomplete, run.GateNeedsPerson:
		return yellow
	}
	return red
}
