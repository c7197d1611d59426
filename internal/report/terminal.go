package report

import (
	"io"

	"github.com/sluice/sluice/internal/i18n"
	"github.com/sluice/sluice/internal/phrase"
	"github.com/sluice/sluice/internal/run"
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
	for i := range result.Findings {
		if result.Findings[i].OnlyListed() {
			continue
		}
		if opensDependencies(result.Findings, i) {
			p.line(p.paint(bold, p.Say(phrase.DependencyLabel)+":"))
			p.line()
		}
		p.finding(&result.Findings[i], result.Sources, d)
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
