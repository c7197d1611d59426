package threat

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/sluice/sluice/internal/finding"
)

// A Review is what can go wrong in some components, and what to build against it.
type Review struct {
	// Risk is the severity of the worst threat, or info if there is none.
	Risk       finding.Severity `json:"risk_level"`
	Components []Component      `json:"components"`
	// Threats has the worst first, and Countermeasures follows its order.
	Threats         []Threat         `json:"threats"`
	Countermeasures []Countermeasure `json:"countermeasures"`
}

// Review reviews the components with the given ids. Its only error is an *UnknownComponentError.
func (l *Library) Review(ids []string) (*Review, error) {
	components, err := l.choose(ids)
	if err != nil {
		return nil, err
	}
	r := &Review{Risk: finding.SeverityInfo, Components: components, Threats: []Threat{}, Countermeasures: []Countermeasure{}}
	chosen := map[string]bool{}
	for _, c := range components {
		chosen[c.ID] = true
	}
	for _, t := range l.threats.items {
		if t.Components = slices.DeleteFunc(slices.Clone(t.Components), func(id string) bool { return !chosen[id] }); len(t.Components) > 0 {
			r.Threats, r.Risk = append(r.Threats, t), max(r.Risk, t.Severity)
		}
	}
	slices.SortStableFunc(r.Threats, func(a, b Threat) int { return cmp.Compare(b.Severity, a.Severity) })
	listed := map[string]bool{}
	for _, t := range r.Threats {
		for _, id := range t.Countermeasures {
			if !listed[id] {
				r.Countermeasures, listed[id] = append(r.Countermeasures, *l.countermeasures.find(id)), true
			}
		}
	}
	return r, nil
}

// A Check is one countermeasure to confirm in code that has been written.
// None ever passes by itself: a scan can show that a countermeasure is missing, but not that it is there.
type Check struct {
	Countermeasure
	// Severity is that of the worst of Threats.
	Severity finding.Severity `json:"severity"`
	Threats  []string         `json:"threats"`
	Rules    []string         `json:"rules,omitempty"`
	// Findings are the ids of the findings that suggest it is missing.
	Findings []string `json:"findings,omitempty"`
}

// Checklist returns the checks for the components with the given ids: those with findings first, then the worst first.
// Its only error is an *UnknownComponentError.
func (l *Library) Checklist(ids []string, findings []finding.Finding) ([]Check, error) {
	r, err := l.Review(ids)
	if err != nil {
		return nil, err
	}
	checks, byID := make([]Check, len(r.Countermeasures)), map[string]*Check{}
	for i, c := range r.Countermeasures {
		checks[i], byID[c.ID] = Check{Countermeasure: c}, &checks[i]
	}
	for _, t := range r.Threats {
		var found []string
		for _, f := range t.among(findings) {
			found = append(found, f.ID)
		}
		for _, id := range t.Countermeasures {
			c := byID[id]
			c.Severity, c.Threats = max(c.Severity, t.Severity), append(c.Threats, t.ID)
			c.Rules, c.Findings = union(c.Rules, t.Rules), union(c.Findings, found)
		}
	}
	slices.SortStableFunc(checks, func(a, b Check) int { return cmp.Compare(min(len(b.Findings), 1), min(len(a.Findings), 1)) })
	return checks, nil
}

func union(a, b []string) []string {
	all := slices.Concat(a, b)
	slices.Sort(all)
	return slices.Compact(all)
}

// among returns the findings of a threat's rules. One from a model or another scanner counts by its weakness too.
func (t *Threat) among(findings []finding.Finding) (matched []*finding.Finding) {
	sameWeakness := func(cwe int) bool {
		return slices.ContainsFunc(t.CWE, func(id string) bool { return strings.TrimPrefix(id, "CWE-") == strconv.Itoa(cwe) })
	}
	for i := range findings {
		f := &findings[i]
		if slices.Contains(t.Rules, f.Rule) || f.Description != nil && slices.ContainsFunc(f.Description.CWEs, sameWeakness) {
			matched = append(matched, f)
		}
	}
	return matched
}
