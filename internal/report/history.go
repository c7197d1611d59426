package report

import (
	"io"

	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/i18n"
	"github.com/sluice/sluice/internal/inert"
	"github.com/sluice/sluice/internal/phrase"
	"github.com/sluice/sluice/internal/run"
)

// History writes one line for each run, in the order given. Times are shown in their own zone.
func History(w io.Writer, entries []run.Entry, options Options) error {
	p := newPrinter(w, options)
	if len(entries) == 0 {
		p.prose(0, p.Say(i18n.Text{EN: "This repository has no runs yet. Start with `sluice scan`.", JA: "このリポジトリの実行履歴はまだありません。`sluice scan` を実行してください。"}))
		return p.flush()
	}
	rows := [][]cell{p.header(
		i18n.Text{EN: "Run", JA: "実行 ID"}, i18n.Text{EN: "Started", JA: "開始日時"}, i18n.Text{EN: "Commit", JA: "コミット"},
		i18n.Text{EN: "Scope", JA: "対象"}, i18n.Text{EN: "Gate", JA: "判定"}, phrase.FindingsLabel)}
	for i := range entries {
		rows = append(rows, p.entry(&entries[i]))
	}
	p.table(0, rows)
	return p.flush()
}

func (p *printer) entry(e *run.Entry) []cell {
	s := &e.Summary
	scope, counts := ".", p.Counts(s.Counts)
	if len(s.Subject.Paths) > 0 {
		scope = p.Language.Join(phrase.Items(p.Voice, s.Subject.Paths, 2, p.Name))
	}
	if s.Status == run.StatusError {
		counts = "-"
	}
	return []cell{
		{plain, inert.Line(s.RunID)}, {dim, e.Started.Format("2006-01-02 15:04")}, {plain, commit(p.Voice, s.Subject)},
		{plain, scope}, {outcomeStyle(s.Gate.Result), p.Outcome(s.Gate.Result)}, {plain, counts},
	}
}

func commit(v phrase.Voice, subject run.Subject) string {
	if subject.Commit == "" {
		return "-"
	}
	short := v.Quote(subject.Commit[:min(len(subject.Commit), 8)])
	if subject.Dirty {
		return v.Say(i18n.Text{EN: "%s+changes", JA: "%s+変更あり"}, short)
	}
	return short
}

// Compare writes what changed between two runs.
func Compare(w io.Writer, c *run.Comparison, options Options) error {
	p := newPrinter(w, options)
	p.table(0, [][]cell{
		append(p.header(i18n.Text{EN: "Before", JA: "比較元"}), p.entry(&c.Before)...),
		append(p.header(i18n.Text{EN: "After", JA: "比較先"}), p.entry(&c.After)...),
	})
	p.line()
	var totals []string
	for _, group := range []struct {
		title    i18n.Text
		style    style
		findings []finding.Finding
		always   bool
	}{
		{i18n.Text{EN: "%s new", JA: "新規 %s 件"}, red, c.New, true},
		{i18n.Text{EN: "%s fixed", JA: "修正済み %s 件"}, green, c.Fixed, true},
		{i18n.Text{EN: "%s still open", JA: "未修正 %s 件"}, yellow, c.StillOpen, true},
		{i18n.Text{EN: "%s now suppressed", JA: "新たに抑制 %s 件"}, cyan, c.Suppressed, false},
		{i18n.Text{EN: "%s not checked again", JA: "再検査なし %s 件"}, yellow, c.NotChecked, false},
	} {
		title := p.Say(group.title, len(group.findings))
		if group.always || len(group.findings) > 0 {
			totals = append(totals, title)
		}
		if len(group.findings) > 0 {
			p.line(p.paint(group.style, title))
			p.findingTable(group.findings)
			p.line()
		}
	}
	p.hang(plain, "", bold, p.Language.Join(totals))
	return p.flush()
}

func (p *printer) findingTable(findings []finding.Finding) {
	rows := make([][]cell, len(findings))
	for i := range findings {
		f := &findings[i]
		rows[i] = []cell{
			{dim, inert.Line(f.ID)}, {severityStyle(f.Severity), p.Severity(f.Severity)},
			{plain, inert.Line(f.Rule)}, {plain, inert.Line(phrase.Place(f.Location))},
		}
		if f.Dependency != nil { // one line declares all of a package's flaws
			rows[i] = append(rows[i], cell{plain, p.Title(f)})
		}
	}
	p.table(2, rows)
}
