package lookup

import (
	"slices"
	"strings"

	"github.com/sluice/sluice/internal/analysis"
	"github.com/sluice/sluice/internal/finding"
)

// A Definition is a function or a class.
type Definition struct {
	// Name is qualified where the analyzer read the file. It is empty for an anonymous function.
	Name        string
	IsClass     bool
	Path        string
	First, Last int
	// Guessed is set when the definition and its calls were found by their text alone.
	Guessed bool

	// Calls lead out of it, and Callers into it.
	Calls, Callers []Call
}

// A Call is one place where a function calls another.
type Call struct {
	From, To *Definition
	// Line is in From's file.
	Line int
}

type graph struct {
	// byPath lists a file's definitions by their first line, the outer before the inner.
	byPath map[string][]*Definition
	byName map[string][]*Definition
	routes []finding.Route
	leads  map[string][]analysis.Lead
	sinks  map[string][]analysis.Sink
}

func (x *Index) newGraph() *graph {
	g := &graph{byPath: map[string][]*Definition{}, byName: map[string][]*Definition{},
		leads: map[string][]analysis.Lead{}, sinks: map[string][]analysis.Sink{}}
	known := x.solved.Index
	all := make([]*Definition, len(known.Definitions))
	for i, d := range known.Definitions {
		if at := d.Location; x.Has(at.Path) {
			all[i] = &Definition{Name: d.Name, IsClass: d.IsClass, Path: at.Path, First: at.StartLine, Last: at.EndLine}
			g.add(all[i])
		}
	}
	for i, d := range known.Definitions {
		for _, call := range d.Calls {
			link(all[i], all[call.Callee], call.Location.StartLine)
		}
	}
	var outlined []*Text
	for _, name := range x.paths {
		if g.byPath[name] != nil || x.Role(name) != Own || KindOf(name) != Source {
			continue
		}
		if text, err := x.Text(name); err == nil {
			outlined = append(outlined, text)
			for _, d := range outline(text) {
				g.add(d)
			}
		}
	}
	for _, definitions := range g.byPath {
		slices.SortStableFunc(definitions, func(a, b *Definition) int {
			if a.First != b.First {
				return a.First - b.First
			}
			return b.Last - a.Last
		})
	}
	for _, text := range outlined {
		g.guessCalls(text)
	}

	for _, route := range x.solved.Routes {
		if name := route.Location.Path; x.Has(name) {
			route.Path, route.Guards = x.Redact(route.Path, name), slices.Clone(route.Guards)
			for i, guard := range route.Guards {
				route.Guards[i] = x.Redact(guard, name)
			}
			g.routes = append(g.routes, route)
		}
	}
	for _, lead := range known.Leads {
		g.leads[lead.Location.Path] = append(g.leads[lead.Location.Path], lead)
	}
	for _, sink := range known.Sinks {
		if sink.Likely {
			g.sinks[sink.Location.Path] = append(g.sinks[sink.Location.Path], sink)
		}
	}
	return g
}

func (g *graph) add(d *Definition) {
	g.byPath[d.Path] = append(g.byPath[d.Path], d)
	if d.Name != "" {
		g.byName[ShortName(d.Name)] = append(g.byName[ShortName(d.Name)], d)
	}
}

func link(from, to *Definition, line int) {
	if from != nil && to != nil {
		call := Call{from, to, line}
		from.Calls, to.Callers = append(from.Calls, call), append(to.Callers, call)
	}
}

// ShortName drops a name's qualifiers.
func ShortName(name string) string { return name[strings.LastIndexAny(name, `.:#/\>`)+1:] }

// Definitions returns a file's functions and classes by their first line, the outer before the inner.
func (x *Index) Definitions(path string) []*Definition { return x.graph().byPath[path] }

// Named returns the definitions of a name. A qualifier narrows them if any has it.
func (x *Index) Named(name string) []*Definition {
	all := x.graph().byName[ShortName(name)]
	qualified := slices.DeleteFunc(slices.Clone(all), func(d *Definition) bool { return !strings.HasSuffix("."+d.Name, "."+name) })
	if len(qualified) > 0 {
		return qualified
	}
	return all
}

// Enclosing returns the innermost function around a line, or nil.
func (x *Index) Enclosing(path string, line int) *Definition { return x.graph().enclosing(path, line) }

func (g *graph) enclosing(path string, line int) *Definition {
	definitions := g.byPath[path]
	after, _ := slices.BinarySearchFunc(definitions, line+1, func(d *Definition, first int) int { return d.First - first })
	for _, d := range slices.Backward(definitions[:after]) {
		if !d.IsClass && line <= d.Last {
			return d
		}
	}
	return nil
}
