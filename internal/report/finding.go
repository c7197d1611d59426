package report

import (
	"io"
	"math"
	"strconv"
	"strings"

	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/i18n"
	"github.com/sluice/sluice/internal/inert"
	"github.com/sluice/sluice/internal/phrase"
	"github.com/sluice/sluice/internal/rule"
	"github.com/sluice/sluice/internal/run"
	"github.com/sluice/sluice/internal/supply/advisory"
)

// A detail says how much of a finding to show.
type detail struct{ steps, context, spanLines, otherSources int }

var (
	brief   = detail{steps: 6, spanLines: 3, otherSources: 3}
	verbose = detail{steps: math.MaxInt, spanLines: 3, otherSources: math.MaxInt}
	whole   = detail{steps: math.MaxInt, context: run.ContextLines, spanLines: 20, otherSources: math.MaxInt}
)

var (
	confidenceLabel  = i18n.Text{EN: "confidence", JA: "確度"}
	otherInputsLabel = i18n.Text{EN: "other inputs", JA: "ほかの入力元"}
	inFunction       = i18n.Text{EN: "%s in %s", JA: "%s（%s 内）"}
)

// Show writes one finding in full: every step with the code around it, the risk and the repair.
func Show(w io.Writer, f finding.Finding, sources run.Sources, options Options) error {
	p := newPrinter(w, options)
	r := rule.Of(&f)
	p.finding(&f, sources, whole)
	p.line()
	p.section(phrase.RiskLabel, p.Say(r.Risk))
	if d := f.Dependency; d != nil && d.Advisory != nil && d.Advisory.Details != "" {
		p.section(i18n.Text{EN: "The advisory says", JA: "アドバイザリーの説明"}, inert.Line(strings.Join(strings.Fields(d.Advisory.Details), " ")))
	}
	if f.Scanner != nil {
		p.section(i18n.Text{EN: "The scanner says", JA: "スキャナーの説明"}, inert.Line(f.Description.Message))
		p.prose(0, phrase.CWEs(r))
	} else if len(r.CWEs) > 0 {
		p.prose(0, p.Say(i18n.Text{EN: "%s. For an example: `sluice explain %s`", JA: "%s。修正例: `sluice explain %s`"}, phrase.CWEs(r), r.ID))
	}
	p.prose(0, p.Say(i18n.Text{
		EN: "To record your verdict: `sluice mark %s benign|exploitable --reason TEXT`",
		JA: "判定を記録するには: `sluice mark %s benign|exploitable --reason 理由`"}, inert.Line(f.ID)))
	if f.Suppression == nil && f.Scanner == nil && f.Dependency == nil {
		p.prose(0, p.Say(i18n.Text{
			EN: "If this code is safe, say why in a comment above it: `sluice:ignore %s REASON`",
			JA: "問題のないコードであれば、直前の行のコメントに理由を書いてください: `sluice:ignore %s 理由`"}, inert.Line(f.Rule)))
	}
	return p.flush()
}

func (p *printer) section(title i18n.Text, text string) {
	p.line(p.paint(bold, p.Say(title)))
	p.prose(2, text)
	p.line()
}

// repair answers for the flaws that are folded under f too.
func (p *printer) repair(f *finding.Finding, folded []finding.Finding) string {
	if len(folded) == 0 {
		return p.Repair(f)
	}
	flaws := []*finding.Advisory{f.Dependency.Advisory}
	for _, other := range folded {
		flaws = append(flaws, other.Dependency.Advisory)
	}
	version, left := advisory.Upgrade(f.Dependency.Ecosystem, flaws)
	return p.RepairAll(*f, version, left)
}

func (p *printer) finding(f *finding.Finding, sources run.Sources, d detail, folded ...finding.Finding) {
	r := rule.Of(f)
	s, marks := p.snippet(f, r, sources, d)

	p.headline(severityStyle(f.Severity), p.Severity(f.Severity)+"["+inert.Line(f.Rule)+"]: ", p.Headline(f))
	place := inert.Line(phrase.Position(f.Location))
	if f.Function != "" {
		place = p.Say(inFunction, place, p.Name(f.Function))
	}
	p.line(spaces(s.gutter), p.paint(blue, "--> "), place)
	s.draw(marks, f.Location.Path)
	s.margin("", "│", "")

	note := func(label i18n.Text, text string) {
		p.hang(bold, spaces(s.gutter)+" = "+p.Say(label)+": ", plain, text)
	}
	if len(f.OtherSources) > 0 {
		note(otherInputsLabel, otherSources(p.Voice, f, d))
	}
	for _, doubt := range f.Doubts {
		note(i18n.Text{EN: "doubt", JA: "不確かな点"}, p.Doubt(doubt))
	}
	if f.Suppression != nil {
		note(i18n.Text{EN: "suppressed", JA: "抑制の理由"}, inert.Line(f.Suppression.Reason))
	}
	for _, remark := range p.Remarks(f) {
		p.hang(bold, spaces(s.gutter)+" = "+strings.ToLower(remark.Label)+": ", plain, remark.Text)
	}
	if f.Verdict != nil {
		for _, e := range f.Verdict.Evidence {
			note(i18n.Text{EN: "evidence", JA: "根拠"}, inert.Line(phrase.Place(e.Location()))+"  "+p.Sentence(e.Quote))
		}
	}
	note(i18n.Text{EN: "repair", JA: "修正方法"}, p.repair(f, folded))
	status := p.paint(dim, "id "+inert.Line(f.ID)+" · "+p.Say(confidenceLabel)+" "+p.Confidence(f.Confidence))
	if standing, colour := p.Standing(f), yellow; standing != "" {
		if f.Blocks {
			colour = red
		}
		status += p.paint(dim, " · ") + p.paint(colour, standing)
	}
	p.line(spaces(s.gutter), p.paint(bold, " = "), status)
}

// headline wraps to the margin, since a hanging indent under a long rule id would leave little room.
func (p *printer) headline(s style, label, text string) {
	for i, line := range wrap(label+text, p.proseWidth) {
		if i == 0 {
			n := min(len(label), len(line))
			p.line(p.paint(s, line[:n]), p.paint(bold, line[n:]))
		} else {
			p.line(p.paint(bold, line))
		}
	}
}

func otherSources(v phrase.Voice, f *finding.Finding, d detail) string {
	return v.Language.Join(phrase.Items(v, f.OtherSources, d.otherSources, func(at finding.Location) string {
		return v.Quote(phrase.Place(at))
	}))
}

// snippet turns a finding's trace, or its one place, into marks, and returns what can draw them.
func (p *printer) snippet(f *finding.Finding, r rule.Rule, sources run.Sources, d detail) (*snippet, []mark) {
	steps := f.Trace
	if d == brief {
		steps = withoutObviousSteps(steps)
	}
	// A name inside a label needs setting off from the words around it.
	voice := phrase.Voice{Language: p.Language, Quote: func(name string) string { return "`" + inert.Line(name) + "`" }}
	marks := make([]mark, 0, min(len(steps), d.steps))
	next, hint := 0, ": sluice show "+inert.Line(f.ID)
	for _, i := range keySteps(steps, d.steps) {
		m := mark{at: steps[i].Location, underline: "-", style: blue, label: voice.Step(steps[i], r)}
		if steps[i].Note != "" {
			m.label = p.Step(steps[i], r)
		}
		switch steps[i].Kind {
		case finding.StepSource:
			m.underline, m.style = "^", green
		case finding.StepSink:
			m.underline, m.style = "^", severityStyle(f.Severity)
		}
		if i > next {
			m.skipped = p.Say(i18n.Text{EN: "%s more steps", One: "%s more step", JA: "%s ステップを省略"}, i-next) + hint
			hint = ""
		}
		marks, next = append(marks, m), i+1
	}
	if len(marks) == 0 && f.Placed() && f.Location.StartLine > 0 {
		marks = []mark{{at: f.Location, underline: "^", style: severityStyle(f.Severity), label: p.Say(r.Sink)}}
	}

	highest := 0
	for _, m := range marks {
		highest = max(highest, m.at.StartLine, m.at.EndLine)
	}
	gutter := max(len(strconv.Itoa(highest+d.context)), 3)
	return &snippet{p, sources, d.context, d.spanLines, gutter}, marks
}

// keySteps picks the positions of at most limit steps. Early assignments go first, since the
// last one often builds the dangerous text; then the middle of the trace goes.
func keySteps(steps []finding.Step, limit int) []int {
	excess := len(steps) - limit
	kept := make([]int, 0, len(steps))
	for i, step := range steps {
		if excess > 0 && step.Kind == finding.StepAssign && i < len(steps)-2 {
			excess--
		} else {
			kept = append(kept, i)
		}
	}
	return phrase.Shorten(kept, limit)
}

// withoutObviousSteps drops each assignment on a line that a neighbouring step already shows.
func withoutObviousSteps(steps []finding.Step) []finding.Step {
	sameLine := func(a, b finding.Location) bool { return a.Path == b.Path && a.StartLine == b.StartLine }
	kept := make([]finding.Step, 0, len(steps))
	for i, step := range steps {
		if step.Kind == finding.StepAssign && len(kept) > 0 && i+1 < len(steps) &&
			(sameLine(step.Location, kept[len(kept)-1].Location) || sameLine(step.Location, steps[i+1].Location)) {
			continue
		}
		kept = append(kept, step)
	}
	return kept
}
