package threat

import (
	"cmp"
	"slices"
	"strings"

	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/glob"
	"github.com/sluice/sluice/internal/inert"
)

// signs are what shows that a component is present.
type signs struct {
	// keywords are looked for in a task, and routes in a route's path and handler.
	keywords, routes []term
	entryPoints      []string
	libraries        []string
	files            glob.List
	rules            []string
}

var entryPointKinds = []string{"http", "parameter", "rpc", "websocket", "tool"}

// A Suggestion is a component that seems to apply.
type Suggestion struct {
	Component
	// Reasons are inert. There is at most one for each kind of sign.
	Reasons []string `json:"reasons"`

	weight   int
	fromTask bool
}

// Suggest returns the components that a task's text or a repository's facts point to, the likeliest first. Either may be empty.
func (l *Library) Suggest(task string, facts Facts) []Suggestion {
	text, routes := searchable(task), describe(facts.Routes)
	libraries := make([]dependency, len(facts.Libraries))
	for i, name := range facts.Libraries {
		key := libraryKey(name)
		libraries[i] = dependency{name, key, key[strings.LastIndexByte(key, ':')+1:]}
	}
	suggestions := []Suggestion{}
	for _, c := range l.components.items {
		s := Suggestion{Component: c}
		s.add("the task says", matching(c.signs.keywords, func(p term) (string, bool) {
			return `"` + p.written + `"`, p.in(text)
		}))
		s.weight, s.fromTask = s.weight*taskWeight, s.weight > 0
		s.add("entry point", matching(routes, func(r route) (string, bool) { return r.name, c.signs.fit(r) }))
		s.add("library", matching(libraries, func(d dependency) (string, bool) { return d.name, c.signs.uses(d) }))
		s.add("file", matching(facts.Files, func(name string) (string, bool) {
			selected, _ := c.signs.files.Decide(name, false)
			return name, selected
		}))
		s.add("finding of", matching(facts.Findings, func(f finding.Finding) (string, bool) {
			return f.Rule, slices.Contains(c.signs.rules, f.Rule)
		}))
		if s.weight > 0 {
			suggestions = append(suggestions, s)
		}
	}
	slices.SortStableFunc(suggestions, func(a, b Suggestion) int { return cmp.Compare(b.weight, a.weight) })
	return suggestions
}

const (
	maxExamples = 3
	// taskWeight ranks one word of the task above all that the repository can show.
	taskWeight = 5 * maxExamples
)

// matching returns the names of the first few items that match.
func matching[T any](items []T, match func(T) (string, bool)) (names []string) {
	for _, item := range items {
		if name, ok := match(item); ok && !slices.Contains(names, name) {
			if names = append(names, name); len(names) == maxExamples {
				break
			}
		}
	}
	return names
}

func (s *Suggestion) add(kind string, examples []string) {
	if len(examples) > 0 {
		s.weight += len(examples)
		s.Reasons = append(s.Reasons, inert.Line(kind+" "+strings.Join(examples, ", ")))
	}
}

// A route is an entry point, ready to be matched.
type route struct {
	name, words string
	kinds       []string
}

func describe(routes []finding.Route) []route {
	described := make([]route, len(routes))
	for i, r := range routes {
		kinds := []string{"http"}
		switch {
		case r.Method == "TOOL":
			kinds[0] = "tool"
		case r.Method == "RPC":
			kinds[0] = "rpc"
		case r.Method == "WS":
			kinds[0] = "websocket"
		case r.Method == "RESOURCE" || strings.ContainsAny(r.Path, "{<[") || strings.Contains(r.Path, "/:"):
			kinds = append(kinds, "parameter")
		}
		described[i] = route{routeName(r), searchable(r.Path) + searchable(r.Handler), kinds}
	}
	return described
}

func routeName(r finding.Route) string { return r.Method + " " + cmp.Or(r.Path, r.Handler, "?") }

func (s *signs) fit(r route) bool {
	return slices.ContainsFunc(r.kinds, func(kind string) bool { return slices.Contains(s.entryPoints, kind) }) ||
		slices.ContainsFunc(s.routes, func(p term) bool { return p.in(r.words) })
}

// A dependency is a library, ready to be matched.
type dependency struct{ name, key, artifact string }

// uses takes a pattern for a whole name, a Maven artifact without its group, or the start of a name if it ends in *.
func (s *signs) uses(d dependency) bool {
	return slices.ContainsFunc(s.libraries, func(pattern string) bool {
		if start, ok := strings.CutSuffix(pattern, "*"); ok {
			return strings.HasPrefix(d.key, start) || strings.HasPrefix(d.artifact, start)
		}
		// A Go module's major version and its packages follow a slash.
		rest, ok := strings.CutPrefix(d.key, pattern)
		return d.artifact == pattern || ok && (rest == "" || rest[0] == '/' && strings.Contains(pattern, "/"))
	})
}

func libraryKey(name string) string {
	return strings.TrimPrefix(strings.ReplaceAll(strings.ToLower(name), "_", "-"), "github.com/")
}
