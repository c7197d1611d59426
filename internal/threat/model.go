package threat

import (
	"slices"

	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/rule"
)

// A Request says what a threat model is to cover.
type Request struct {
	// Components are ids. The model also covers those that Task suggests, and, if there is no id, those that Facts do.
	Components []string
	Task       string
	Facts      Facts
}

// A Model is a review set against a repository's real entry points and findings.
type Model struct {
	Risk            finding.Severity `json:"risk_level"`
	Components      []Suggestion     `json:"components"`
	EntryPoints     []EntryPoint     `json:"entry_points"`
	Threats         []Assessment     `json:"threats"`
	Countermeasures []Countermeasure `json:"countermeasures"`
	// Gaps say what the model could not see.
	Gaps []string `json:"gaps"`
}

// An EntryPoint is a route, with those of the model's components that it seems to belong to.
type EntryPoint struct {
	finding.Route
	Components []string `json:"components,omitempty"`
}

// An Assessment is a threat with what a scan says of it.
type Assessment struct {
	Threat
	Status   Status     `json:"status"`
	Findings []Evidence `json:"findings,omitempty"`
}

// A Status is what a scan says of a threat. None of them means that the threat is dealt with.
type Status string

// The statuses.
const (
	// Found means that one of the threat's rules has a finding, somewhere in the scanned code.
	Found Status = "found"
	// NoFinding means that the analyzer looked with the threat's rules, and found nothing.
	NoFinding Status = "no-finding"
	// Unchecked means that only reading the code can tell.
	Unchecked Status = "unchecked"
)

// Evidence points to a finding.
type Evidence struct {
	ID   string `json:"id"`
	Rule string `json:"rule"`
	Path string `json:"path"`
	Line int    `json:"line"`
}

// Model builds a threat model. Its only error is an *UnknownComponentError.
func (l *Library) Model(request Request) (*Model, error) {
	return l.model(request, nil)
}

// model covers the earlier components too.
func (l *Library) model(request Request, earlier []string) (*Model, error) {
	suggestions := l.Suggest(request.Task, request.Facts)
	ids := slices.Concat(earlier, request.Components)
	for _, s := range suggestions {
		if len(request.Components) == 0 || s.fromTask {
			ids = append(ids, s.ID)
		}
	}
	review, err := l.Review(ids)
	if err != nil {
		return nil, err
	}
	facts := request.Facts
	m := &Model{
		Risk: review.Risk, Countermeasures: review.Countermeasures, Gaps: append([]string{}, facts.Gaps...),
		Components: []Suggestion{}, EntryPoints: []EntryPoint{}, Threats: []Assessment{},
	}
	if facts.LeftOut {
		m.Gaps = append(m.Gaps, "Findings that are suppressed or of low confidence are left out.")
	}
	for _, c := range review.Components {
		s := Suggestion{Component: c, Reasons: []string{}}
		if i := slices.IndexFunc(suggestions, func(s Suggestion) bool { return s.ID == c.ID }); i >= 0 {
			s = suggestions[i]
		}
		m.Components = append(m.Components, s)
	}
	for i, r := range describe(facts.Routes) {
		entry := EntryPoint{Route: facts.Routes[i]}
		for _, c := range review.Components {
			if c.signs.fit(r) {
				entry.Components = append(entry.Components, c.ID)
			}
		}
		m.EntryPoints = append(m.EntryPoints, entry)
	}
	for _, t := range review.Threats {
		m.Threats = append(m.Threats, assess(t, facts))
	}
	return m, nil
}

// IDs returns the ids of the suggested components.
func IDs(suggestions []Suggestion) (ids []string) {
	for _, s := range suggestions {
		ids = append(ids, s.ID)
	}
	return ids
}

func assess(t Threat, facts Facts) Assessment {
	a := Assessment{Threat: t, Status: Unchecked}
	for _, f := range t.among(facts.Findings) {
		a.Findings = append(a.Findings, Evidence{f.ID, f.Rule, f.Location.Path, f.Location.StartLine})
	}
	if len(a.Findings) > 0 {
		a.Status = Found
	} else if facts.Scanned && slices.ContainsFunc(t.Rules, checkedInCode) {
		a.Status = NoFinding
	}
	return a
}

// checkedInCode reports whether every scan of the code applies a rule. The others need a model, advisories or an artifact.
func checkedInCode(id string) bool { return !rule.OnlyHunted(id) && !rule.IsAboutPackages(id) }
