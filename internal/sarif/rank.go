package sarif

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/rule"
)

// severity takes the most exact of the places where scanners say it. A level cannot tell critical from high.
func (r *inputRun) severity(in *inputResult, described *inputRule) finding.Severity {
	for _, properties := range []map[string]any{in.Properties, described.Properties} {
		stated := text(properties["security-severity"])
		if score, err := strconv.ParseFloat(stated, 64); err == nil && score > 0 && score <= 10 {
			return scored(score)
		}
		if severity := named(stated, text(properties["issue_severity"]), text(properties["severity"])); severity != 0 {
			return severity
		}
	}
	if severity := named(texts(described.Properties["tags"])...); severity != 0 {
		return severity
	}
	if strings.EqualFold(r.Tool.Driver.Name, "Brakeman") { // its level is its confidence
		if kin := rule.ByCWE(cwes(in, described)); len(kin) > 0 {
			return kin[0].Severity
		}
		return finding.SeverityHigh
	}
	if in.Kind != "" && in.Kind != "fail" {
		return finding.SeverityInfo
	}
	switch cmp.Or(in.Level, r.override(described), described.DefaultConfiguration.Level) {
	case "error":
		return finding.SeverityHigh
	case "note":
		return finding.SeverityLow
	case "none":
		return finding.SeverityInfo
	}
	return finding.SeverityMedium
}

func (r *inputRun) override(described *inputRule) string {
	for _, invocation := range r.Invocations {
		for _, o := range invocation.RuleConfigurationOverrides {
			if id := text(o.Descriptor.ID); id != "" && id == described.ID || id == "" && at(r.Tool.Driver.Rules, o.Descriptor.Index) == described {
				return o.Configuration.Level
			}
		}
	}
	return ""
}

func scored(score float64) finding.Severity {
	switch {
	case score >= 9:
		return finding.SeverityCritical
	case score >= 7:
		return finding.SeverityHigh
	case score >= 4:
		return finding.SeverityMedium
	}
	return finding.SeverityLow
}

// named returns the first of the words that is a severity, or 0.
func named(words ...string) (severity finding.Severity) {
	for _, word := range words {
		if word != "" && len(word) <= len("critical") && severity.UnmarshalText([]byte(word)) == nil {
			break
		}
	}
	return severity
}

// cwes finds weakness ids in tags such as "CWE-89: Title" and "external/cwe/cwe-089", in a cwe property, and in taxonomies.
func cwes(in *inputResult, described *inputRule) []int {
	var ids []int
	add := func(word string, bare bool) {
		word, prefixed := strings.CutPrefix(strings.TrimPrefix(strings.ToLower(word), "external/cwe/"), "cwe-")
		digits := word[:len(word)-len(strings.TrimLeft(word, "0123456789"))]
		if id, err := strconv.Atoi(digits); err == nil && id > 0 && (prefixed || bare) && !slices.Contains(ids, id) {
			ids = append(ids, id)
		}
	}
	for _, properties := range []map[string]any{in.Properties, described.Properties} {
		for _, word := range texts(properties["cwe"]) {
			add(word, true)
		}
		for _, word := range texts(properties["tags"]) {
			add(word, false)
		}
	}
	references := slices.Clone(in.Taxa)
	for _, relationship := range described.Relationships {
		references = append(references, relationship.Target)
	}
	for _, reference := range references {
		add(text(reference.ID), reference.ToolComponent != nil && strings.EqualFold(reference.ToolComponent.Name, "CWE"))
	}
	return ids
}
