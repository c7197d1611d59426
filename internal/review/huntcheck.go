package review

import (
	"cmp"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/sluice/sluice/internal/area"
	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/lookup"
	"github.com/sluice/sluice/internal/rule"
)

const (
	maxSteps = 20
	// highestCWE is well past the last id in use.
	highestCWE = 2000
)

type claim struct {
	Title, Explanation, Recommendation string
	Trace                              []citation
	CWE                                number
	Severity                           finding.Severity
	Confidence                         finding.Confidence
}

// hunt checks a hunter's reply. earlier is what could be used of the reply before it.
//
// "No findings" is cheap to say, so a reply counts only if it quotes each file of the area.
// A model that cannot do the task, or that saw only part of the pack, fails at that.
func (c *checker) hunt(reply string, earlier *Answer) *Answer {
	var parsed struct {
		Examined   []citation
		Findings   []json.RawMessage
		Specs      []json.RawMessage
		Unfinished string
	}
	if !c.decode(reply, "findings", &parsed) {
		return nil
	}
	answer := &Answer{}
	var seen []finding.Location
	for i, data := range parsed.Findings {
		if f, ok := c.claim(fmt.Sprintf("findings[%d]", i), data); ok {
			answer.Findings, seen = append(answer.Findings, f), append(seen, f.Places()...)
		} else {
			answer.Dropped++
		}
	}
	var misquoted []string
	for _, cite := range parsed.Examined {
		if q, err := c.x.Quote(cite.File, int(cite.Line), cite.Quote); err != nil {
			misquoted = append(misquoted, err.Error())
		} else if strings.TrimSpace(cite.Note) != "" {
			seen = append(seen, q.Text.Locate(q.First, q.Last))
		}
	}
	for _, data := range parsed.Specs {
		if spec, ok := c.spec(data); ok {
			answer.Specs = append(answer.Specs, spec)
		}
	}
	if earlier != nil {
		// What the repair left out, and did not mend, was dropped.
		answer.Findings, answer.Specs = distinct(append(answer.Findings, earlier.Findings...)), append(answer.Specs, earlier.Specs...)
		answer.Dropped = max(answer.Dropped, earlier.Dropped-(len(answer.Findings)-len(distinct(earlier.Findings))))
	}

	for _, piece := range c.task.Pieces {
		if !slices.ContainsFunc(seen, func(at finding.Location) bool { return piece.Holds(at.Path, at.StartLine) }) {
			answer.Incomplete = "the answer does not show that every file was read"
			c.fault("examined needs a correct quote and a note from %s, lines %d-%d", piece.Path, piece.First, piece.Last)
		}
	}
	if answer.Incomplete != "" {
		for _, fault := range misquoted {
			c.fault("examined: %s", fault)
		}
	}
	if why := c.prose(parsed.Unfinished, longestTitle); !slices.Contains([]string{"", "no", "none", "false", "n/a", "empty"}, strings.ToLower(why)) {
		answer.Incomplete = "the model did not finish: " + why
		c.fault("unfinished is not empty; review the rest of the area, and empty it once you have")
	}
	if earlier != nil && earlier.Incomplete == "" {
		answer.Incomplete = ""
	}
	return answer
}

func (c *checker) claim(what string, data json.RawMessage) (finding.Finding, bool) {
	var bug claim
	if !c.unmarshal(what, data, &bug) {
		return finding.Finding{}, false
	}
	blank := func(text string) bool { return strings.TrimSpace(text) == "" }
	if blank(bug.Title) || blank(bug.Explanation) || blank(bug.Recommendation) || bug.Severity == 0 || bug.Confidence == 0 ||
		bug.CWE < 1 || bug.CWE > highestCWE || len(bug.Trace) == 0 || len(bug.Trace) > maxSteps {
		c.fault("%s needs a title, explanation, recommendation, severity, confidence, a real CWE number and a trace of 1 to %d steps", what, maxSteps)
		return finding.Finding{}, false
	}
	f := finding.Finding{Rule: rule.ForCWE(int(bug.CWE)), Origin: finding.OriginModel, Severity: bug.Severity, Confidence: bug.Confidence}
	var last lookup.Quotation
	sound := true
	for i, step := range bug.Trace {
		q, ok := c.quote(fmt.Sprintf("%s.trace[%d]", what, i), step)
		if sound = sound && ok; ok {
			last, f.Location = q, q.Text.Locate(q.First, q.Last)
			f.Trace = append(f.Trace, finding.Step{Kind: finding.StepFlow, Location: f.Location})
		}
	}
	isSecret := f.Rule == rule.Secret || f.Rule == rule.HardCodedKey
	switch {
	case !sound:
		return f, false
	case last.IsComment && !isSecret:
		c.fault("%s ends at a comment; its last step must be the faulty code", what)
		return f, false
	case !slices.ContainsFunc(f.Trace, func(s finding.Step) bool {
		return area.Area{Pieces: c.task.Pieces}.Holds(s.Location.Path, s.Location.StartLine)
	}):
		c.fault("%s has no step in the area", what)
		return f, false
	}
	prose := func(text string, longest int) string {
		if isSecret {
			text = hideLiterals(text, last.Lines())
		}
		return c.prose(text, longest)
	}
	for i := range f.Trace {
		f.Trace[i].Note = prose(bug.Trace[i].Note, longestTitle)
	}
	f.Trace[0].Kind, f.Trace[len(f.Trace)-1].Kind = finding.StepSource, finding.StepSink
	f.Description = &finding.Description{Title: prose(bug.Title, longestTitle), Message: prose(bug.Explanation, longestProse),
		Repair: prose(bug.Recommendation, longestProse), CWEs: []int{int(bug.CWE)}}
	return f, true
}

var literals = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile("\"([^\"]*)\"|'([^']*)'|[=:]\\s*([^\\s\"'(){}]+)\\s*$")
})

// hideLiterals masks a line's values in prose, for a credential that only the model recognised.
func hideLiterals(prose, line string) string {
	for _, m := range literals().FindAllStringSubmatch(line, -1) {
		if value := cmp.Or(m[1], m[2], m[3]); len(value) >= 4 {
			prose = regexp.MustCompile(`(^|\W)`+regexp.QuoteMeta(value)+`($|\W)`).ReplaceAllString(prose, "${1}******${2}")
		}
	}
	return prose
}
