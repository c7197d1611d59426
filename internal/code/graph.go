package code

import (
	"slices"
	"sort"

	"github.com/sluice/sluice/internal/analysis"
	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/identify"
)

// A Function is one of the analyzer's definitions, with what leads to it.
type Function struct {
	Name     string
	Location finding.Location
	Callers  []Caller
	// Routes are the entry points that it handles.
	Routes []finding.Route

	outer *Function
}

// A Caller is one call of a function.
type Caller struct {
	From *Function
	At   finding.Location
}

// A graph holds each file's functions in the order in which they start. Verdicts expire by it, so unlike
// the graph in package lookup it has only what the analyzer knows, whichever files a model may see.
type graph struct{ byPath map[string][]*Function }

func newGraph(solved *analysis.Result) *graph {
	g := &graph{map[string][]*Function{}}
	definitions := solved.Index.Definitions
	functions := make([]Function, len(definitions))
	for i, d := range definitions {
		functions[i].Name, functions[i].Location = d.Name, d.Location
		if !d.IsClass {
			g.byPath[d.Location.Path] = append(g.byPath[d.Location.Path], &functions[i])
		}
		for _, call := range d.Calls {
			functions[call.Callee].Callers = append(functions[call.Callee].Callers, Caller{&functions[i], call.Location})
		}
	}
	for _, inFile := range g.byPath {
		slices.SortStableFunc(inFile, func(a, b *Function) int { return identify.ByLocation(a.Location, b.Location) })
		for i := 1; i < len(inFile); i++ {
			inFile[i].outer = inFile[i-1].around(inFile[i].Location)
		}
	}
	for _, route := range solved.Routes {
		if f := g.enclosing(route.Location); f != nil {
			f.Routes = append(f.Routes, route)
		}
	}
	return g
}

// around returns f, or else the nearest function around it, that holds at.
func (f *Function) around(at finding.Location) *Function {
	for f != nil && !f.Location.Contains(at) {
		f = f.outer
	}
	return f
}

func (g *graph) enclosing(at finding.Location) *Function {
	inFile := g.byPath[at.Path]
	after := sort.Search(len(inFile), func(i int) bool {
		start := inFile[i].Location
		return start.StartLine > at.StartLine || start.StartLine == at.StartLine && start.StartColumn > at.StartColumn
	})
	if after == 0 {
		return nil
	}
	at.EndLine, at.EndColumn = at.StartLine, at.StartColumn
	return inFile[after-1].around(at)
}

// Enclosing returns the innermost function in which a location starts.
// It is nil at the top of a file, in a language that is not analyzed, and without the analyzer's index.
func (v *View) Enclosing(at finding.Location) *Function { return v.graph().enclosing(at) }

// Reaching yields a function and then those that lead to it, by calling or defining it, the nearest first.
func (f *Function) Reaching(yield func(*Function) bool) {
	seen := map[*Function]bool{nil: true, f: true}
	for queue := []*Function{f}; len(queue) > 0 && yield(queue[0]); queue = queue[1:] {
		next := []*Function{queue[0].outer}
		for _, caller := range queue[0].Callers {
			next = append(next, caller.From)
		}
		for _, other := range next {
			if !seen[other] {
				seen[other], queue = true, append(queue, other)
			}
		}
	}
}

// Calls counts the calls and routes that lead to a place, directly or not.
func (v *View) Calls(at finding.Location) (n int) {
	if function := v.Enclosing(at); function != nil {
		for f := range function.Reaching {
			n += len(f.Callers) + len(f.Routes)
		}
	}
	return n
}
