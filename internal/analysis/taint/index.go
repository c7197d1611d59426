package taint

import (
	"cmp"
	"slices"

	"github.com/sluice/sluice/internal/analysis/ir"
)

// An Index is what the solver saw besides bugs.
type Index struct {
	Definitions []Definition
	Leads       []Lead
	Sinks       []*Sink
	// Unresolved counts the calls that led neither to the project nor to a spec, and Unlowered the syntax with no lowering, by name.
	Unresolved, Unlowered map[string]Tally
}

// A Tally is a count, with the first place.
type Tally struct {
	Place
	Count int
}

func tally(all map[string]Tally, name string, at Place) {
	all[name] = Tally{cmp.Or(all[name].Place, at), all[name].Count + 1}
}

// A Definition is a function or a class.
type Definition struct {
	Place
	Name    string
	IsClass bool
	Calls   []Call
}

// A Call leads to one of an Index's Definitions.
type Call struct {
	Place
	Callee int
}

// A Lead is an unknown call that input reaches.
type Lead struct {
	Place
	Name, Call string
}

// A Sink is a place where one rule could be broken.
type Sink struct {
	Place
	Rule     string
	Proof    Proof
	Evidence []Place
	Likely   bool

	function *function
	// open: it was seen in a run that assumed nothing of its function's callers.
	open bool
}

// A Proof says why a sink is safe.
type Proof int

// The proofs, weakest first.
const (
	Unproven Proof = iota
	Cleared
	Constant
)

// An indexer collects an Index during a solution. A nil one collects nothing.
type indexer struct {
	Index
	calls             map[edge]bool
	edges             []edge
	leads, unresolved map[Place]bool
	sinks             map[hitKey]*Sink
}

type edge struct {
	site
	callee *function
}

func (x *indexer) noteCall(at site, callee *function) {
	if e := (edge{at, callee}); x != nil && at.function != nil && !x.calls[e] {
		x.calls[e], x.edges = true, append(x.edges, e)
	}
}

func (x *indexer) noteLead(c *call, given []label) {
	if x == nil || c.module == nil || c.name.text == "" {
		return
	}
	at := Place{c.module.Path, c.span}
	path := func() string {
		if c.receiver == nil || c.receiver.lib == nil || c.receiver.lib.Name == "" || c.receiver.lib.Name[0] == '?' {
			return c.name.text
		}
		return c.receiver.lib.Name + "." + c.name.text
	}
	if !x.unresolved[at] {
		x.unresolved[at] = true
		tally(x.Unresolved, path(), at)
	}
	if !x.leads[at] && slices.ContainsFunc(given, func(l label) bool { return l.marks.weight() == 0 }) {
		x.leads[at], x.Leads = true, append(x.Leads, Lead{at, c.name.text, path()})
	}
}

func (s *solver) finishIndex() *Index {
	index := &s.indexer.Index
	for _, sink := range index.Sinks {
		if !sink.open || slices.ContainsFunc(s.gaps, func(gap Gap) bool { return gap.Failed && gap.Path == sink.Path }) {
			sink.Proof, sink.Evidence = Unproven, nil
		}
	}
	at := map[*function]int{}
	for _, m := range s.modules {
		for _, n := range m.Nodes {
			if n.Op == ir.OpUnknown {
				tally(index.Unlowered, m.String(ir.Str(n.B)), Place{m.Path, n.Span})
			}
		}
		for _, c := range m.classes[1:] {
			index.Definitions = append(index.Definitions, Definition{Place: Place{m.Path, c.Span}, Name: c.name.text, IsClass: true})
		}
		for i := 1; i < len(m.functions); i++ {
			if fn := &m.functions[i]; fn.Name != 0 || fn.Flags&ir.Getter == 0 {
				at[fn] = len(index.Definitions)
				index.Definitions = append(index.Definitions, Definition{Place: Place{m.Path, fn.Span}, Name: fn.qualifiedName()})
			}
		}
	}
	for _, e := range s.indexer.edges {
		from, known := at[e.function]
		if to, found := at[e.callee]; known && found {
			index.Definitions[from].Calls = append(index.Definitions[from].Calls, Call{Place{e.module.Path, e.span}, to})
		}
	}
	return index
}
