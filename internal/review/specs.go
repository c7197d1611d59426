package review

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/sluice/sluice/internal/analysis"
	"github.com/sluice/sluice/internal/lookup"
	"github.com/sluice/sluice/internal/rule"
	"github.com/sluice/sluice/internal/run"
)

// libraryPath has no wildcards, so that a suggestion means one function and nothing can break out of its YAML.
var libraryPath = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[A-Za-z_$@][\w$/-]{0,80}(\.[\w$/-]{1,80}){0,10}$`) })

// spec turns a hunter's description of a library function into a spec. A bad one is not worth a repair, so it is no fault.
func (c *checker) spec(data json.RawMessage) (run.SpecSuggestion, bool) {
	var s struct {
		citation
		Kind, Call    string
		Argument, CWE number
	}
	if json.Unmarshal(data, &s) != nil || !libraryPath().MatchString(s.Call) {
		return run.SpecSuggestion{}, false
	}
	q, err := c.x.Quote(s.File, int(s.Line), s.Quote)
	if err != nil || q.IsComment || !strings.Contains(q.Lines(), lookup.ShortName(s.Call)) {
		return run.SpecSuggestion{}, false
	}
	id, kind, entry := rule.ForCWE(int(s.CWE)), strings.ToLower(s.Kind), ""
	switch {
	case kind == "source":
		entry = fmt.Sprintf("{at: %q}", s.Call)
	case rule.OnlyHunted(id) || id == rule.BrokenAccessControl:
		return run.SpecSuggestion{}, false
	case kind == "sink":
		entry = fmt.Sprintf("{call: %q, at: arg%d, rule: %s}", s.Call, s.Argument, id)
	case kind == "sanitizer":
		entry = fmt.Sprintf("{call: %q, clears: %s}", s.Call, id)
	default:
		return run.SpecSuggestion{}, false
	}
	language := strings.NewReplacer("typescript", "javascript", "c#", "csharp", "jsp", "java").Replace(strings.ToLower(analysis.Language(q.Text.Path)))
	library, _, _ := strings.Cut(s.Call, ".")
	c.cited = append(c.cited, q.Text.Path)
	return run.SpecSuggestion{Kind: kind, Call: s.Call, Location: q.Text.Locate(q.First, q.Last),
		YAML: fmt.Sprintf("library: %q\nlanguage: %s\n%ss:\n  - %s\n", library, language, kind, entry)}, language != ""
}

// newSpecs keeps one of each suggestion that the analyzer would accept and does not have.
func (h *Hunt) newSpecs(all []run.SpecSuggestion) (kept []run.SpecSuggestion) {
	for _, s := range all {
		known := s.Kind == "sink" && slices.ContainsFunc(h.r.x.Sinks(s.Location.Path), func(sink analysis.Sink) bool {
			return overlaps(sink.Location, s.Location) && strings.Contains(s.YAML, "rule: "+sink.Rule)
		})
		if known || slices.ContainsFunc(kept, func(k run.SpecSuggestion) bool { return k.YAML == s.YAML }) {
			continue
		}
		if trial, err := analysis.New(analysis.Options{Specs: map[string][]byte{"suggested.yaml": []byte(s.YAML)}}); err == nil {
			trial.Close()
			kept = append(kept, s)
		}
	}
	return kept
}
