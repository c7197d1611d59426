package report

import (
	"io"
	"slices"

	"github.com/sluice/sluice/internal/finding"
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
	l := layOut(result.Findings, options.Verbose)
	for i := range l.full {
		if opensDependencies(l.full, i) {
			p.line(p.paint(bold, p.Say(phrase.DependencyLabel)+":"))
			p.line()
		}
		more := l.more[l.full[i].ID]
		p.finding(&l.full[i], result.Sources, d, more...)
		if more != nil {
			p.hang(bold, "    = ", bold, p.Say(i18n.Text{EN: "%s more flaws in this package:", One: "%s more flaw in this package:", JA: "このパッケージのほかの脆弱性 %s 件:"}, len(more)))
			for _, f := range more {
				p.hang(plain, "      - ", plain, p.Flaw(&f))
			}
		}
		p.line()
	}
	p.specs(result.Summary.Review)
	baseLimit := shortBaseList
	if options.Verbose {
		baseLimit = p.listLimit()
	}
	notes := slices.Concat(
		p.briefly(i18n.Text{EN: "The artifact holds %s packages that no manifest declares:", JA: "どのマニフェストにも宣言されていないパッケージ %s 件が成果物に含まれています:"}, l.undeclared),
		p.briefly(i18n.Text{
			EN:  "%s findings were there before, and do not block:",
			One: "%s finding was there before, and does not block:",
			JA:  "以前からある検出 %s 件はブロックしません:"}, l.backlog),
		p.Listed(result.Findings, p.listLimit(), baseLimit), p.Ignores(result, p.listLimit()))
	if heading, dismissed := p.Dismissed(result); len(dismissed) > 0 {
		notes = append(notes, phrase.List{Heading: heading, Items: phrase.Items(p.Voice, dismissed, p.listLimit(), p.Suppressed)})
	}
	p.lists(cyan, i18n.Text{EN: "note", JA: "補足"}, notes)
	p.lists(yellow, i18n.Text{EN: "warning", JA: "警告"}, p.Gaps(&result.Summary, p.listLimit()))
	p.summary(result)
	return p.flush()
}

// briefly gives findings a line each, under a heading that counts them.
func (p *printer) briefly(heading i18n.Text, findings []finding.Finding) []phrase.List {
	if len(findings) == 0 {
		return nil
	}
	return []phrase.List{{Heading: p.Say(heading, len(findings)), Items: p.Briefs(findings, p.listLimit())}}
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
		first := max(slices.IndexFunc(result.Findings, func(f finding.Finding) bool { return f.Blocks || f.NeedsPerson }), 0)
		facts = append(facts, phrase.Fact{
			Label: p.Say(i18n.Text{EN: "Details", JA: "詳細"}),
			Text:  "`sluice show " + p.Name(result.Findings[first].ID) + "`",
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
