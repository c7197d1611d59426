package report

import (
	"io"
	"strings"

	"github.com/sluice/sluice/internal/i18n"
	"github.com/sluice/sluice/internal/threat"
)

var componentLabel = i18n.Text{EN: "Component", JA: "コンポーネント"}

// Components lists the components of a threat library, whose text is inert.
func Components(w io.Writer, components []threat.Component, options Options) error {
	p := newPrinter(w, options)
	rows := [][2]string{{p.Say(componentLabel), p.Say(i18n.Text{EN: "Applies when", JA: "該当する場面"})}}
	for _, c := range components {
		rows = append(rows, [2]string{c.ID, c.When + p.definedIn(c.Entry)})
	}
	return p.componentRows(rows, "COMPONENT...")
}

// Suggestions lists components with the reasons for them.
func Suggestions(w io.Writer, suggestions []threat.Suggestion, options Options) error {
	p := newPrinter(w, options)
	rows := [][2]string{{p.Say(componentLabel), p.Say(i18n.Text{EN: "Why", JA: "理由"})}}
	for _, s := range suggestions {
		rows = append(rows, [2]string{s.ID, strings.Join(s.Reasons, "; ") + p.definedIn(s.Entry)})
	}
	return p.componentRows(rows, strings.Join(threat.IDs(suggestions), " "))
}

// componentRows writes a header and rows whose second column wraps, and then the next command.
func (p *printer) componentRows(rows [][2]string, arguments string) error {
	width := 0
	for _, row := range rows {
		width = max(width, columns(row[0])+2)
	}
	for i, row := range rows {
		labelStyle, textStyle := cyan, plain
		if i == 0 {
			labelStyle, textStyle = bold, bold
		}
		p.hang(labelStyle, row[0]+spaces(width-columns(row[0])), textStyle, row[1])
	}
	p.line()
	p.line(p.Say(i18n.Text{EN: "Next: sluice threats review %s", JA: "次の手順: sluice threats review %s"}, arguments))
	return p.flush()
}

func (p *printer) definedIn(entry threat.Entry) string {
	if entry.Source == "" {
		return ""
	}
	return p.Say(i18n.Text{EN: " (from %s)", JA: "（%s で定義）"}, entry.Source)
}

// ThreatReview writes a review's threats and then its countermeasures.
func ThreatReview(w io.Writer, review *threat.Review, options Options) error {
	p := newPrinter(w, options)
	var ids []string
	for _, c := range review.Components {
		ids = append(ids, c.ID)
	}
	p.hang(severityStyle(review.Risk), p.Say(i18n.Text{EN: "Risk level: %s  ", JA: "リスクレベル: %s  "}, p.Severity(review.Risk)), plain, p.Language.Join(ids))
	p.line()
	p.line(p.paint(bold, p.Say(i18n.Text{EN: "Threats (%s)", JA: "脅威（%s 件）"}, len(review.Threats))))
	for _, t := range review.Threats {
		p.line()
		p.hang(severityStyle(t.Severity), p.Severity(t.Severity)+"["+t.ID+"]: ", bold, t.Title+p.definedIn(t.Entry))
		p.prose(2, t.Attack)
		p.hang(plain, "  ", dim, t.Cited())
		p.hang(dim, p.Say(i18n.Text{EN: "  counter with: ", JA: "  対策: "}), plain, p.Language.Join(t.Countermeasures))
		if len(t.Rules) > 0 {
			p.hang(dim, p.Say(i18n.Text{EN: "  rules: ", JA: "  ルール: "}), plain, p.Language.Join(t.Rules))
		}
	}
	p.line()
	p.line(p.paint(bold, p.Say(i18n.Text{EN: "Countermeasures (%s)", JA: "対策（%s 件）"}, len(review.Countermeasures))))
	for _, c := range review.Countermeasures {
		p.line()
		p.hang(cyan, c.ID+": ", bold, c.Title+p.definedIn(c.Entry))
		p.prose(2, c.How)
		p.hang(plain, "  ", dim, c.Cited())
	}
	return p.flush()
}
