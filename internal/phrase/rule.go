package phrase

import (
	"fmt"
	"strings"

	"github.com/sluice/sluice/internal/inert"
	"github.com/sluice/sluice/internal/rule"
)

// RuleMarkdown is a rule's page, without a heading.
func (v Voice) RuleMarkdown(r rule.Rule) string {
	page := fmt.Sprintf("%s\n\n**%s:** %s\n", v.Say(r.Risk), v.Say(RepairLabel), v.Say(r.Repair))
	if example := r.Example; example.Vulnerable != "" {
		page += fmt.Sprintf("\n%s:\n\n%s\n\n%s:\n\n%s\n",
			v.Say(VulnerableLabel), inert.CodeBlock(example.Syntax, example.Vulnerable),
			v.Say(RepairedLabel), inert.CodeBlock(example.Syntax, example.Repaired))
	}
	return page
}

// CWEs lists a rule's weaknesses.
func CWEs(r rule.Rule) string {
	return joinCWEs(r, func(cwe int) string { return fmt.Sprintf("CWE-%d", cwe) })
}

// CWELinks lists a rule's weaknesses as Markdown links.
func CWELinks(r rule.Rule) string {
	return joinCWEs(r, func(cwe int) string { return fmt.Sprintf("[CWE-%d](%s)", cwe, rule.CWEURL(cwe)) })
}

func joinCWEs(r rule.Rule, spell func(int) string) string {
	names := make([]string, len(r.CWEs))
	for i, cwe := range r.CWEs {
		names[i] = spell(cwe)
	}
	return strings.Join(names, ", ")
}
