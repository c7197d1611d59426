package report

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/i18n"
	"github.com/sluice/sluice/internal/inert"
	"github.com/sluice/sluice/internal/phrase"
	"github.com/sluice/sluice/internal/rule"
	"github.com/sluice/sluice/internal/run"
)

const (
	markdownSignature = "<!-- sluice report -->"
	// markdownBudget keeps a report under 1 MiB, past which GitHub drops a job summary whole.
	markdownBudget = 1_000_000
	markdownList   = 100
	markdownWidth  = 110
)

// A page is a Markdown report being written.
type page struct {
	phrase.Voice
	bytes.Buffer
	// code draws snippets into drawn.
	code     *printer
	drawn    strings.Builder
	linkBase string
}

func markdown(result *run.Result, language i18n.Language) []byte {
	return markdownWithin(result, language, markdownBudget)
}

func markdownWithin(result *run.Result, language i18n.Language, budget int) []byte {
	p := &page{Voice: phrase.Voice{Language: language, Quote: inert.CodeSpan}, linkBase: result.Summary.Subject.LinkBase}
	p.code = newPrinter(&p.drawn, Options{Language: language, Width: markdownWidth})
	p.summary(result)
	fresh, backlog := splitBacklog(result.Findings)
	full := slices.Concat(fresh, backlog)
	p.overview(full)
	p.lists("", p.Listed(result.Findings, markdownList, markdownList))
	for i := range full {
		fitted := p.Len()
		if i == len(fresh) {
			p.printf("## %s\n\n", p.Say(phrase.BacklogLabel))
		} else if i < len(fresh) && opensDependencies(full, i) {
			p.printf("## %s\n\n", p.Say(phrase.DependencyLabel))
		}
		p.finding(i+1, &full[i], result.Sources)
		if p.Len() > budget {
			p.Truncate(fitted)
			p.printf("%s\n", p.Say(i18n.Text{
				EN:  "**%s more findings do not fit in this report.** The JSON report holds them all.",
				One: "**%s more finding does not fit in this report.** The JSON report holds them all.",
				JA:  "**残り %s 件はこのレポートに収まりません**。全件は JSON レポートにあります。"}, len(full)-i))
			break
		}
	}
	p.specs(result.Summary.Review, budget)
	p.dismissed(result, budget)
	return append(bytes.TrimRight(p.Bytes(), "\n"), '\n')
}

func (p *page) printf(format string, args ...any) { fmt.Fprintf(&p.Buffer, format, args...) }

func (p *page) item(label, text string) { p.printf("- **%s:** %s\n", label, text) }

// link makes text a link to a place, if the report has a base for links.
func (p *page) link(text string, at finding.Location) string {
	if p.linkBase == "" {
		return text
	}
	return "[" + text + "](" + phrase.Link(p.linkBase, at) + ")"
}

func (p *page) place(f *finding.Finding, quote func(string) string) string {
	if !f.Placed() {
		return quote(phrase.Place(f.Location))
	}
	return p.link(quote(phrase.Place(f.Location)), f.Location)
}

func (p *page) evidence(v *finding.Verdict) {
	for _, e := range v.Evidence {
		p.printf("  - %s %s\n", p.link(p.Quote(phrase.Place(e.Location())), e.Location()), p.Sentence(e.Quote))
	}
}

func (p *page) dismissed(result *run.Result, budget int) {
	heading, dismissed := p.Dismissed(result)
	if len(dismissed) > 0 {
		p.printf("## %s\n\n%s\n\n", p.Say(i18n.Text{EN: "Dismissed", JA: "除外した検出"}), heading)
	}
	for i, f := range dismissed {
		fitted := p.Len()
		p.printf("- %s\n", p.Suppressed(f))
		if p.evidence(f.Verdict); p.Len() > budget {
			p.Truncate(fitted)
			p.printf("- %s\n", phrase.Items(p.Voice, dismissed[i:], 0, p.Suppressed)[0])
			return
		}
	}
}

func (p *page) summary(result *run.Result) {
	s := &result.Summary
	p.printf("%s\n# %s\n\n", markdownSignature, p.Say(i18n.Text{EN: "Sluice report", JA: "Sluice レポート"}))
	p.printf("**%s:** %s\n\n", p.Outcome(s.Gate.Result), p.Gate(s))
	p.lists("> ", p.Gaps(s, markdownList))
	for _, fact := range p.Facts(s) {
		p.item(fact.Label, fact.Text)
	}
	if s.Subject.Commit != "" {
		p.item(p.Say(i18n.Text{EN: "Commit", JA: "コミット"}), commit(p.Voice, s.Subject))
	}
	p.item(p.Say(i18n.Text{EN: "Run", JA: "実行 ID"}), p.Name(s.RunID))
	p.printf("\n")
	p.lists("", p.Ignores(result, markdownList))
}

func (p *page) lists(prefix string, lists []phrase.List) {
	for _, list := range lists {
		p.printf("%s%s\n", prefix, list.Heading)
		for _, item := range list.Items {
			p.printf("%s- %s\n", prefix, item)
		}
		p.printf("\n")
	}
}

func (p *page) overview(findings []finding.Finding) {
	if len(findings) == 0 {
		return
	}
	p.printf("## %s\n\n| # | %s | %s | %s | %s |\n|--:|---|---|---|---|\n", p.Say(phrase.FindingsLabel),
		p.Say(severityLabel), p.Say(ruleLabel), p.Say(locationLabel), p.Say(i18n.Text{EN: "Gate", JA: "判定"}))
	cells := phrase.Voice{Language: p.Language, Quote: inert.CodeCell}
	for i, f := range findings[:min(len(findings), markdownList)] {
		var gate []string
		if f.Verdict != nil {
			gate = append(gate, p.Result(f.Verdict.Result))
		}
		if standing := p.Standing(&f); standing != "" {
			gate = append(gate, standing)
		}
		p.printf("| %d | %s | %s | %s | %s |\n", i+1, p.Severity(f.Severity), cells.Title(&f), p.place(&f, inert.CodeCell), p.Language.Join(gate))
	}
	if len(findings) > markdownList {
		p.printf("\n%s\n", p.Say(i18n.Text{EN: "The table holds the worst %s of %s.", JA: "表には、%[2]s 件のうち深刻度の高い %[1]s 件を載せています。"}, markdownList, len(findings)))
	}
	p.printf("\n")
}

func (p *page) finding(number int, f *finding.Finding, sources run.Sources) {
	r := rule.Of(f)
	place := p.place(f, p.Quote)
	if f.Function != "" {
		place = p.Say(inFunction, place, p.Name(f.Function))
	}
	p.printf("### %d. %s: %s\n\n", number, p.Title(f), place)
	if f.Origin != finding.OriginModel { // its message is among the remarks
		p.printf("%s\n\n", p.Message(f))
	}

	p.drawn.Reset()
	s, marks := p.code.snippet(f, r, sources, detail{steps: 20, spanLines: brief.spanLines})
	s.draw(marks, "")
	_ = p.code.flush() // a strings.Builder never fails
	if len(marks) > 0 {
		p.printf("%s\n\n", inert.CodeBlock("text", p.drawn.String()))
	}

	for _, remark := range p.Remarks(f) {
		p.item(remark.Label, remark.Text)
	}
	if f.Verdict != nil {
		p.evidence(f.Verdict)
	}
	p.item(p.Say(severityLabel), p.Severity(f.Severity))
	p.item(p.Say(i18n.Text{EN: "Confidence", JA: "確度"}), p.Confidence(f.Confidence))
	for _, doubt := range f.Doubts {
		p.printf("  - %s\n", p.Doubt(doubt))
	}
	if len(f.OtherSources) > 0 {
		p.item(p.Say(i18n.Text{EN: "Other inputs", JA: "ほかの入力元"}), otherSources(p.Voice, f, brief))
	}
	p.item(p.Say(phrase.RiskLabel), p.Say(r.Risk))
	p.item(p.Say(phrase.RepairLabel), p.Repair(f))
	p.item(p.Say(ruleLabel), p.Name(f.Rule)+" "+phrase.CWELinks(r))
	p.item("ID", p.Name(f.ID))
	p.printf("\n")
}
