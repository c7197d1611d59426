package taint

import (
	"slices"
	"strings"

	"github.com/sluice/sluice/internal/analysis/ir"
	"github.com/sluice/sluice/internal/analysis/spec"
	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/rule"
)

// A hit is one rule broken at one place.
type hit struct {
	site
	rule string
	sink *spec.Sink
	// subject names the sink, nameAt is where that name starts, and argumentEnd where the dangerous value ends.
	subject             string
	nameAt, argumentEnd uint32
	// best is the most certain input that arrives. It has no step for a rule that follows no data.
	best    label
	sources []*step
	// lesser: only the path of a request can be chosen, not its host.
	lesser bool
	// byCaller holds the best input from each call of the function, if it hands its argument to the sink as it is.
	byCaller []label
	// shapes: the function has a hand in what reaches the sink.
	shapes      bool
	sourceLimit int
	// generic: its callers choose the sink.
	generic bool
	// fixedName and freeName: a path has arrived whose last name the code sets, and one whose last name input does.
	fixedName, freeName bool
	// real: more than a stand-in has arrived.
	real bool
}

type hitKey struct {
	module *module
	span   ir.Span
	rule   string
	lesser bool
}

func (h *hit) offer(l label) {
	if !h.real || l.marks.weight() < h.best.marks.weight() {
		h.best, h.real = l, true
	}
	if h.passedOn(l) {
		at := slices.IndexFunc(h.byCaller, func(have label) bool { return have.step.last().site() == l.step.last().site() })
		if at < 0 {
			h.byCaller = append(h.byCaller, l)
		} else if l.marks.weight() < h.byCaller[at].marks.weight() {
			h.byCaller[at] = l
		}
	} else {
		h.shapes = true
	}
	if l.step == nil || len(h.sources) >= h.sourceLimit || l.marks.confidence() == finding.ConfidenceLow {
		return
	}
	source := l.step.source()
	if !slices.ContainsFunc(h.sources, func(have *step) bool { return have.module == source.module && have.span == source.span }) {
		h.sources = append(h.sources, source)
	}
}

func (s *solver) hitAt(key hitKey, c *call, sink *spec.Sink, arg argument) *hit {
	h := s.hits[key]
	if h == nil {
		h = &hit{site: c.site, rule: key.rule, sink: sink, subject: c.name.text, nameAt: c.nameAt, lesser: key.lesser, sourceLimit: maxSources}
		if s.indexer != nil {
			h.sourceLimit = maxIndexedSources
		}
		if arg.ref != 0 {
			span := s.node(int32(arg.ref)).Span
			if h.argumentEnd = span.End; !spec.FollowsData(sink.Rule) && span.End > span.Start {
				h.span, h.nameAt = span, span.Start
			}
		}
		if c.receiverRef != 0 && s.isPlace(int32(c.receiverRef)) {
			h.subject = strings.TrimPrefix(s.lastName(c.module, c.receiverRef).text+"."+h.subject, ".")
		}
		s.hits[key] = h
		s.found = append(s.found, h)
	}
	return h
}

func (s *solver) report(sink *spec.Sink, id string, c *call, arg argument, labels []label, harm threats, doubt marks) {
	if arg.value != nil && slices.ContainsFunc(labels, func(l label) bool { return l.marks&exported != 0 }) {
		labels = asDesigned(labels, s.asText(arg.value), harm)
	}
	for _, l := range labels {
		if l.threats&harm == 0 {
			continue
		}
		key := hitKey{c.module, c.span, id, harm == requestPath}
		if harm&anyPath != 0 && l.marks&entryName != 0 {
			key.rule = rule.ZipSlip
		}
		l.marks |= doubt
		h := s.hitAt(key, c, sink, arg)
		h.shapes = h.shapes || arg.ref == 0 || s.node(int32(arg.ref)).Op != ir.OpLocal
		h.generic = h.generic || s.frame.generic
		if id == rule.PathTraversal && l.marks&standIn == 0 && arg.value != nil {
			fixed := hasFixedName(s.asText(arg.value).shape())
			h.fixedName, h.freeName = h.fixedName || fixed, h.freeName || !fixed
		}
		s.arrive(reach{h, l, harm})
	}
}

// hasFixedName reports whether a path ends in more known text than an extension, so that input picks only among files of that name.
func hasFixedName(shape string) bool {
	end := shape[strings.LastIndex(shape, hole)+1:]
	return strings.LastIndexByte(end, '.') > 1 && !strings.HasPrefix(end, ".")
}

// arrive records that input reaches a sink.
func (s *solver) arrive(r reach) {
	if l := r.label; l.marks&standIn == 0 {
		l.marks = r.counted()
		r.hit.offer(l)
	}
	if !r.hit.lesser && r.counted().weight() <= mediumDoubt && !r.hit.settled() {
		s.noteReach(r)
	}
}

// settled reports whether further input can tell nothing new.
func (h *hit) settled() bool { return len(h.sources) >= h.sourceLimit && h.shapes }

func (h *hit) passedOn(l label) bool {
	if h.shapes || h.function == nil || l.step == nil || len(h.byCaller) >= maxCallers {
		return false
	}
	if h.generic {
		return l.step.last().kind == finding.StepCall
	}
	// A wrapper that input reaches by replayed calls has many ways in, and is the better place for one finding.
	return l.step.kind == finding.StepCall && l.marks&guessedCall == 0
}

// unsafeCallers returns the inputs to report at their calls and not at the sink: those
// of a plain wrapper that other code calls safely or hands the sink to, where the wrapper is not the mistake.
func (h *hit) unsafeCallers() []label {
	if h.shapes || !h.generic && !slices.ContainsFunc(h.function.calledAt, func(at site) bool {
		return !slices.ContainsFunc(h.byCaller, func(l label) bool { return l.step.last().site() == at })
	}) {
		return nil
	}
	return h.byCaller
}

// counted returns the marks that matter at this kind of sink.
func (r reach) counted() marks {
	counted := r.label.marks
	if r.harm&anyHost == 0 {
		counted &^= unknownPrefix
	}
	if r.harm&anyPath == 0 {
		counted &^= loosePrefix
	}
	return counted
}
