package rule

import (
	"fmt"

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

// CWEURL returns the address of a weakness's definition.
func CWEURL(cwe int) string {
	return fmt.Sprintf("https://cwe.mitre.org/data/definitions/%d.html", cwe)
}

var unknownRule = Text{
	Title:   i18n.Text{EN: "Unknown rule", JA: "不明なルール"},
	Message: i18n.Text{EN: "A rule that this version does not know reported this code", JA: "このバージョンにないルールによる検出です"},
	Sink:    i18n.Text{EN: "reported here", JA: "ここで検出されました"},
	Risk:    i18n.Text{EN: "This version of Sluice has no description of the rule.", JA: "このバージョンの Sluice には、このルールの説明がありません。"},
	Repair:  i18n.Text{EN: "Open the run with the version of Sluice that made it.", JA: "スキャンに使ったバージョンの Sluice で結果を開いてください。"},
}
