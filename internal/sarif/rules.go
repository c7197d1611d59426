package sarif

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/i18n"
	"github.com/sluice/sluice/internal/phrase"
	"github.com/sluice/sluice/internal/rule"
)

// maxWeaknesses leaves room for "security" among the 20 tags that GitHub accepts for a rule.
const maxWeaknesses = 19

// rules describes the whole catalogue, and returns each rule's index by id.
//
// GitHub ranks an alert by its rule alone. So a rule takes the rank of its worst open finding:
// no alert is understated, and a rule that found only minor things raises no alarm.
func (w writer) rules(findings []finding.Finding) ([]descriptor, map[string]int) {
	all := rule.All()
	index := make(map[string]int, len(all))
	for i, r := range all {
		index[r.ID] = i
	}
	severity, confidence := map[string]finding.Severity{}, map[string]finding.Confidence{}
	for i := range findings {
		f := &findings[i]
		if _, known := index[f.Rule]; !known {
			index[f.Rule] = len(all)
			all = append(all, rule.Of(f))
		}
		// GitHub reads weaknesses from the rule alone, and a model names its own.
		for _, cwe := range rule.Of(f).CWEs {
			if r := &all[index[f.Rule]]; f.Origin == finding.OriginModel && !slices.Contains(r.CWEs, cwe) && len(r.CWEs) < maxWeaknesses {
				r.CWEs = append(slices.Clip(r.CWEs), cwe)
			}
		}
		if f.Suppression == nil && !f.Verdict.Dismisses() && !f.OnlyListed() {
			severity[f.Rule] = max(severity[f.Rule], f.Severity)
			confidence[f.Rule] = max(confidence[f.Rule], f.Confidence)
		} else if f.OnlyListed() {
			severity[f.Rule] = max(severity[f.Rule], finding.SeverityLow)
			confidence[f.Rule] = max(confidence[f.Rule], f.Confidence)
		}
	}
	descriptors := make([]descriptor, len(all))
	for i, r := range all {
		descriptors[i] = w.describe(r, cmp.Or(severity[r.ID], r.Severity), cmp.Or(confidence[r.ID], finding.ConfidenceHigh))
	}
	return descriptors, index
}

func (w writer) describe(r rule.Rule, severity finding.Severity, confidence finding.Confidence) descriptor {
	d := descriptor{
		ID:                   r.ID,
		Name:                 identifier(r.Title.EN),
		ShortDescription:     message{Text: w.plain(r.Title)},
		FullDescription:      message{Text: w.plain(r.Risk)},
		Help:                 message{Text: w.plain(r.Repair), Markdown: w.RuleMarkdown(r) + "\n" + phrase.CWELinks(r)},
		DefaultConfiguration: configuration{level(r.Severity)},
		Properties:           ruleProperties{[]string{"security"}, confidence.String(), securitySeverity(severity)},
	}
	for _, cwe := range r.CWEs[:min(len(r.CWEs), maxWeaknesses)] {
		d.HelpURI = cmp.Or(d.HelpURI, rule.CWEURL(cwe))
		d.Properties.Tags = append(d.Properties.Tags, fmt.Sprintf("external/cwe/cwe-%03d", cwe))
	}
	return d
}

// plain doubles the braces in a rule's prose, which SARIF would take for placeholders.
func (w writer) plain(text i18n.Text) string {
	return strings.ReplaceAll(strings.ReplaceAll(w.Say(text), "{", "{{"), "}", "}}")
}

// identifier turns "Open redirect" into "OpenRedirect", the form that SARIF asks of a rule's name.
func identifier(title string) string {
	var name strings.Builder
	for word := range strings.FieldsFuncSeq(title, func(r rune) bool { return strings.ContainsRune(" -()", r) }) {
		name.WriteString(strings.ToUpper(word[:1]) + word[1:])
	}
	return name.String()
}

func level(severity finding.Severity) string {
	switch {
	case severity >= finding.SeverityHigh:
		return "error"
	case severity == finding.SeverityMedium:
		return "warning"
	}
	return "note"
}

// securitySeverity is a figure well inside GitHub's band of the same name. Info has no band, which 0.0 says.
func securitySeverity(severity finding.Severity) string {
	return [...]string{
		finding.SeverityInfo:     "0.0",
		finding.SeverityLow:      "2.0",
		finding.SeverityMedium:   "5.5",
		finding.SeverityHigh:     "8.0",
		finding.SeverityCritical: "9.5",
	}[severity]
}
