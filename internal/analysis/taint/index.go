package taint

import (
	"slices"

	"github.com/sluice/sluice/internal/analysis/ir"
	"github.com/sluice/sluice/internal/finding"
)

// An Index is what the solver saw besides bugs.
type Index struct {
	Definitions []Definition
	Leads       []Lead
	Sinks       []*Sink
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
	Name string
}

// A Sink is a place where one rule could be broken.
type Sink struct {
	Place
	Rule     string
	Proof    Proof
	Evidence []Place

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
	calls map[edge]bool
	edges []edge
	leads map[Place]bool
	sinks map[hitKey]*Sink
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
	if x == nil || c.module == nil || c.name.text == "" || !slices.ContainsFunc(given, func(l label) bool { return l.marks.weight() == 0 }) {
		return
	}
	if at := (Place{c.module.Path, c.span}); !x.leads[at] {
		x.leads[at], x.Leads = true, append(x.Leads, Lead{at, c.name.text})
	}
}

// noteSink weighs one arrival of values at a sink.
func (s *solver) noteSink(c *call, rule string, args []argument, harm threats) {
	key := hitKey{c.module, c.span, rule, false}
	sink := s.indexer.sinks[key]
	if sink == nil {
		sink = &Sink{Place: Place{c.module.Path, c.span}, Rule: rule, Proof: Constant, function: c.function}
		s.indexer.sinks[key], s.indexer.Sinks = sink, append(s.indexer.Sinks, sink)
	}
	sink.open = sink.open || c.function == nil || s.frame.open
	for _, arg := range args {
		labels := s.deepLabels(arg.value)
		switch {
		case !s.accounted(arg.value, maxDepth) || threatsOf(labels)&harm != 0:
			sink.Proof = Unproven
		case len(labels) > 0:
			sink.Proof = min(sink.Proof, Cleared)
			for st := labels[0].step; st != nil && len(sink.Evidence) < maxSources; st = st.previous {
				if st.module != nil && st.kind != finding.StepCall {
					sink.Evidence = appendNew(sink.Evidence, Place{st.module.Path, st.span})
				}
			}
		}
	}
}

// accounted reports whether all of v is constants, numbers, or input that its labels describe.
func (s *solver) accounted(v *value, depth int) bool {
	if !v.isAccounted() || depth == 0 || slices.ContainsFunc(v.tuple, func(part *value) bool { return !s.accounted(part, depth-1) }) {
		return false
	}
	for _, o := range v.objects {
		if !o.known || o.global || slices.ContainsFunc(o.fields, func(c *cell) bool {
			return c.value != nil && c.name != s.names.length && !c.name.isTag && !s.accounted(c.value, depth-1)
		}) {
			return false
		}
	}
	return true
}

// openSinks runs each function that holds a sink which seems safe, assuming nothing of its callers, since some may be unseen.
func (s *solver) openSinks() {
	var opened []*function
	for _, sink := range s.indexer.Sinks {
		if fn := sink.function; sink.Proof != Unproven && fn != nil && (len(opened) == 0 || opened[len(opened)-1] != fn) {
			opened = append(opened, fn)
			s.schedule(fn, func() {
				s.opening = fn
				s.callHandler(handler{function: fn}, &route{entry: fn.entry}, nil)
			})
		}
	}
	s.drain()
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
