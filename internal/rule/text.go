package rule

import (
	"fmt"
	"slices"

	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/i18n"
)

// Text is what reports say about a rule. Its prose is Markdown, limited to inline code.
type Text struct {
	Title i18n.Text
	// Message heads a finding.
	Message i18n.Text
	// Sink labels the code at fault.
	Sink   i18n.Text
	Risk   i18n.Text
	Repair i18n.Text
	// Example has no comments, so it serves every language.
	Example Example
}

// An Example is a bug and its repair.
type Example struct {
	// Syntax names the programming language as a Markdown fence does.
	Syntax     string
	Vulnerable string
	Repaired   string
}

// Describe is Lookup for reports. A stored run can name a rule that this version lacks, which gets a general text.
func Describe(id string) Rule {
	if r, ok := Lookup(id); ok {
		return r
	}
	return Rule{ID: id, Severity: medium, Text: &unknownRule}
}

// Of describes a finding's rule. Another scanner's borrows the words of Sluice's rule for the same weakness.
func Of(f *finding.Finding) Rule {
	r, known := Lookup(f.Rule)
	if known && f.Origin == finding.OriginModel && f.Description != nil {
		r.CWEs = f.Description.CWEs
		return r
	}
	if d := f.Dependency; known && d != nil && d.Advisory != nil {
		r.CWEs = append(slices.DeleteFunc(slices.Clone(d.Advisory.CWEs), func(cwe int) bool { return cwe == r.CWEs[0] }), r.CWEs...)
		return r
	}
	if f.Description == nil || known && f.Scanner == nil {
		return Describe(f.Rule)
	}
	r = Rule{ID: f.Rule, CWEs: f.Description.CWEs, Severity: f.Severity, Text: &foreignRule}
	if kin := ByCWE(r.CWEs); len(kin) > 0 {
		r.Text = kin[0].Text
	}
	return r
}

// CWEURL returns the address of a weakness's definition.
func CWEURL(cwe int) string {
	return fmt.Sprintf("https://cwe.mitre.org/data/definitions/%d.html", cwe)
}

var foreignRule = Text{
	Title:   i18n.Text{EN: "Reported weakness", JA: "報告された弱点"},
	Message: i18n.Text{EN: "This code was reported", JA: "このコードが報告されました"},
	Sink:    i18n.Text{EN: "reported here", JA: "ここで検出されました"},
	Risk:    i18n.Text{EN: "Sluice has no rule of its own for this weakness.", JA: "この弱点に対応する Sluice のルールはありません。"},
	Repair:  i18n.Text{EN: "See the scanner's page for this rule.", JA: "スキャナーのルールの説明を参照してください。"},
}

var unknownRule = Text{
	Title:   i18n.Text{EN: "Unknown rule", JA: "不明なルール"},
	Message: i18n.Text{EN: "A rule that this version does not know reported this code", JA: "このバージョンにないルールによる検出です"},
	Sink:    i18n.Text{EN: "reported here", JA: "ここで検出されました"},
	Risk:    i18n.Text{EN: "This version of Sluice has no description of the rule.", JA: "このバージョンの Sluice には、このルールの説明がありません。"},
	Repair:  i18n.Text{EN: "Open the run with the version of Sluice that made it.", JA: "スキャンに使ったバージョンの Sluice で結果を開いてください。"},
}
