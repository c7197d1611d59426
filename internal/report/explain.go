package report

import (
	"io"
	"strings"

	"github.com/sluice/sluice/internal/i18n"
	"github.com/sluice/sluice/internal/phrase"
	"github.com/sluice/sluice/internal/rule"
)

var (
	ruleLabel     = i18n.Text{EN: "Rule", JA: "ルール"}
	severityLabel = i18n.Text{EN: "Severity", JA: "深刻度"}
	locationLabel = i18n.Text{EN: "Location", JA: "場所"}
)

// Explain writes one rule's risk, repair and example.
func Explain(w io.Writer, r rule.Rule, options Options) error {
	p := newPrinter(w, options)
	p.headline(severityStyle(r.Severity), r.ID+": ", p.Say(r.Title))
	p.prose(0, p.Say(i18n.Text{EN: "Default severity: %s", JA: "既定の深刻度: %s"}, p.Severity(r.Severity))+" · "+phrase.CWEs(r))
	p.line()
	p.section(phrase.RiskLabel, p.Say(r.Risk))
	p.section(phrase.RepairLabel, p.Say(r.Repair))
	p.example(red, phrase.VulnerableLabel, r.Example.Vulnerable)
	p.example(green, phrase.RepairedLabel, r.Example.Repaired)
	for _, cwe := range r.CWEs {
		p.line(p.paint(dim, rule.CWEURL(cwe)))
	}
	return p.flush()
}

func (p *printer) example(s style, title i18n.Text, code string) {
	p.line(p.paint(s, p.Say(title)))
	for line := range strings.SplitSeq(code, "\n") {
		p.line(p.paint(s, "  │"), " ", strings.ReplaceAll(line, "\t", tab))
	}
	p.line()
}

// Rules writes the list of rules.
func Rules(w io.Writer, options Options) error {
	p := newPrinter(w, options)
	rows := [][]cell{append(p.header(ruleLabel, severityLabel), cell{bold, "CWE"}, cell{bold, p.Say(i18n.Text{EN: "Title", JA: "名称"})})}
	for _, r := range rule.All() {
		rows = append(rows, []cell{
			{plain, r.ID}, {severityStyle(r.Severity), p.Severity(r.Severity)},
			{dim, strings.ReplaceAll(phrase.CWEs(r), "CWE-", "")}, {plain, p.Say(r.Title)},
		})
	}
	p.table(0, rows)
	p.line()
	p.prose(0, p.Say(i18n.Text{
		EN: "`sluice explain RULE` gives a rule's risk, its repair and an example.",
		JA: "各ルールのリスク、修正方法、コード例は `sluice explain ルール` で確認できます。"}))
	return p.flush()
}
