package taint

import (
	"cmp"
	"slices"

	"github.com/sluice/sluice/internal/analysis/ir"
	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/rule"
)

// Output is what the solver found. Its places are byte offsets, since the solver never sees source text.
type Output struct {
	Bugs   []Bug
	Routes []Route
	Gaps   []Gap
	Index  *Index
}

// A Place is a span of a file.
type Place struct {
	Path string
	ir.Span
}

// A Bug is a finding before it has lines and columns.
type Bug struct {
	Rule       string
	Severity   finding.Severity
	Confidence finding.Confidence
	Doubts     []finding.Doubt
	Place
	// NameAt is where the sink's name starts, and ArgumentEnd where its dangerous argument ends.
	NameAt, ArgumentEnd uint32
	Subject, Function   string
	// Body spans the enclosing function, and Callers are some calls of it.
	Body         ir.Span
	Callers      []Place
	Trace        []Step
	OtherSources []Place
	// MoreSources: inputs may arrive that are not listed.
	MoreSources bool
}

// A Step is one place on a trace. A trace ends with its sink only if that is not the bug's own place.
type Step struct {
	Place
	Kind    finding.StepKind
	Subject string
}

// A Route is an entry point.
type Route struct {
	Framework, Method, Path, Handler string
	Place                            Place
	Guards                           []Place
	NamedGuards                      []string
	// Body spans the handler, and ClassHead its class up to the first method.
	Body, ClassHead Place
}

// A Gap is a function where the solver met one of its bounds and was less exact.
type Gap struct {
	Path     string
	Function string
	Reason   string
	// Failed is set when the function was not analyzed to its end.
	Failed bool
}

func (s *solver) output() *Output {
	out := &Output{Gaps: s.gaps}
	if s.indexer != nil {
		out.Index = s.finishIndex()
	}
	for _, h := range s.found {
		if !h.real {
			continue
		}
		callers := h.unsafeCallers()
		if callers == nil {
			out.Bugs = append(out.Bugs, h.bug())
		}
		for _, l := range callers {
			atCall := hit{site: l.step.last().site(), rule: h.rule, sink: h.sink, subject: h.function.qualifiedName(), best: l, lesser: h.lesser}
			bug := atCall.bug()
			bug.Trace = append(bug.Trace, Step{Place{h.module.Path, h.span}, finding.StepSink, h.subject})
			out.Bugs = append(out.Bugs, bug)
		}
	}
	withPath, mounted := map[*function]bool{}, map[*function]bool{}
	for _, r := range s.routes {
		withPath[r.handler] = withPath[r.handler] || !r.inherited
		mounted[r.handler] = mounted[r.handler] || r.router != nil && r.router.parent.router != nil
	}
	for i, r := range s.routes {
		// The same code may have run once before the solver knew where its router is mounted.
		if r.inherited && withPath[r.handler] || r.router == nil && mounted[r.handler] {
			continue
		}
		path, guards := s.resolve(i)
		fn := r.handler
		route := Route{
			Framework: r.entry.Library(), Method: r.method, Path: path, Handler: fn.qualifiedName(), NamedGuards: r.namedGuards,
			Place: Place{fn.module.Path, cmp.Or(fn.NameSpan, fn.Span)}, Body: Place{fn.module.Path, fn.Span}, ClassHead: Place{Path: fn.module.Path},
		}
		if c := fn.owner; c != nil && c.module == fn.module && c.Span.End >= fn.Span.End && len(c.methods) > 0 {
			route.ClassHead.Span = ir.Span{Start: c.Span.Start, End: c.methods[0].Span.Start}
		}
		for _, guard := range guards {
			route.Guards = append(route.Guards, Place{guard.module.Path, guard.span})
		}
		out.Routes = append(out.Routes, route)
	}
	return out
}

func (h *hit) bug() Bug {
	catalogued, _ := rule.Lookup(h.rule)
	bug := Bug{
		Rule: h.rule, Severity: catalogued.Severity, Confidence: h.best.marks.confidence(), Place: Place{h.module.Path, h.span},
		NameAt: h.nameAt, ArgumentEnd: h.argumentEnd, Subject: h.subject, Function: h.function.qualifiedName(),
	}
	if h.function != nil {
		bug.Body = h.function.Span
		for _, at := range h.function.calledAt {
			bug.Callers = append(bug.Callers, Place{at.module.Path, at.span})
		}
	}
	if h.rule == string(h.sink.Rule) || h.rule == rule.ZipSlip {
		bug.Severity = cmp.Or(h.sink.Severity, bug.Severity)
	}
	bug.Confidence = min(bug.Confidence, cmp.Or(h.sink.Confidence, finding.ConfidenceHigh))
	if h.best.marks&exported != 0 || h.fixedName && !h.freeName {
		bug.Severity = min(bug.Severity, finding.SeverityMedium)
	}
	if h.lesser {
		bug.Severity, bug.Confidence = finding.SeverityLow, finding.ConfidenceLow
	}
	for _, row := range doubtTable {
		if h.best.marks&row.mark != 0 && (row.mark != sharedState || h.best.marks&stored == 0) {
			bug.Doubts = append(bug.Doubts, row.doubt)
		}
	}
	if h.best.step == nil {
		return bug
	}
	bug.Trace, bug.MoreSources = trace(h.best.step), len(h.sources) >= h.sourceLimit
	// Every layer of a program is a chance to have missed a check.
	layers := len(slices.CompactFunc(slices.Clone(bug.Trace), func(a, b Step) bool { return a.Path == b.Path }))
	if drop := finding.Confidence(max(layers/longPath, len(bug.Trace)/(maxTrace/2))); drop > 0 {
		bug.Confidence, bug.Doubts = max(bug.Confidence-drop, finding.ConfidenceLow), appendNew(bug.Doubts, finding.DoubtLongShot)
	}
	for _, source := range h.sources {
		if at := (Place{source.module.Path, source.span}); at != bug.Trace[0].Place {
			bug.OtherSources = append(bug.OtherSources, at)
		}
	}
	return bug
}

// trace lists the steps from the source to last. A very long one keeps its source and its end.
func trace(last *step) (steps []Step) {
	visible := func(st *step) Step { return Step{Place{st.module.Path, st.span}, st.kind, st.subject} }
	budget := 20 * maxTrace
	var walk func(from, stop *step)
	walk = func(from, stop *step) {
		for st := from; st != stop && st.previous != nil && len(steps) < maxTrace && budget > 0; st = st.previous {
			if budget--; st.inner != nil {
				walk(st.inner, st.stop)
			} else {
				steps = append(steps, visible(st))
			}
		}
	}
	walk(last, nil)
	steps = append(steps, visible(last.source()))
	slices.Reverse(steps)
	return steps
}
