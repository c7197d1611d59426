package taint

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/sluice/sluice/internal/analysis/spec"
	"github.com/sluice/sluice/internal/finding"
)

// A value with no label may be harmless or merely unknown. To prove a sink safe, the solver also
// tracks which values it can account for in full. Only operations that are exact pass that on:
// checks, hand-made escaping, shared state and summaries in outline do not.

// noteSink weighs one arrival of values at a sink.
func (s *solver) noteSink(c *call, rule string, args []argument, harm threats) {
	if len(args) == 0 {
		return
	}
	key := hitKey{c.module, c.span, rule, false}
	sink := s.indexer.sinks[key]
	if sink == nil {
		sink = &Sink{Place: Place{c.module.Path, c.span}, Rule: rule, Proof: Constant, function: c.function}
		s.indexer.sinks[key], s.indexer.Sinks = sink, append(s.indexer.Sinks, sink)
	}
	// A run that assumes nothing of the callers covers all others, unless the function captures variables.
	if fn := c.function; fn != nil && fn.Captures == 0 && !s.frame.open {
		return
	}
	sink.open = sink.open || c.function == nil || s.frame.open
	for _, arg := range args {
		labels := s.deepLabels(arg.value)
		switch {
		case !s.accounted(arg.value, maxDepth) || threatsOf(labels)&harm != 0 || harm&command != 0 && !s.isPlainCommand(arg.value, c):
			sink.Proof = Unproven
		case len(labels) > 0:
			sink.Proof = min(sink.Proof, Cleared)
			for st := labels[0].step; st != nil && len(sink.Evidence) < maxSources; st = st.previous {
				if st.module != nil && st.kind != finding.StepCall && st.span != c.span {
					sink.Evidence = appendNew(sink.Evidence, Place{st.module.Path, st.span})
				}
			}
		}
	}
}

// accounted reports whether all of v is constants, numbers, or input that its labels describe.
func (s *solver) accounted(v *value, depth int) bool {
	if !v.isAccounted() && v.tuple == nil || depth == 0 || slices.ContainsFunc(v.tuple, func(part *value) bool { return !s.accounted(part, depth-1) }) {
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

// openSinks runs each function that holds a sink, assuming nothing of its callers, since some may be unseen.
func (s *solver) openSinks(wanted func(path string) bool) {
	opened := map[*function]bool{}
	s.proving = true
	for _, sink := range s.indexer.Sinks {
		if fn := sink.function; sink.Proof != Unproven && fn != nil && !opened[fn] && (wanted == nil || wanted(sink.Path)) {
			opened[fn] = true
			s.schedule(fn, func() {
				s.opening = fn
				s.callHandler(handler{function: fn}, &route{entry: fn.entry}, nil)
			})
		}
	}
	s.drain()
}

// accountFor marks a result as accounted for if proofs are wanted and all that it was made from is.
func (s *solver) accountFor(result *value, from ...*value) *value {
	if s.prover == nil || result.isAccounted() || slices.ContainsFunc(from, func(v *value) bool { return !s.accounted(v, maxDepth) }) {
		return result
	}
	c := result.copy()
	c.flags |= accounted
	return c
}

func (v *value) unaccounted() *value {
	if !v.is(accounted) {
		return v
	}
	c := v.copy()
	c.flags &^= accounted
	return c
}

// accountForOperation passes on what a built-in keeps: all of its operands, or their constants only.
func (s *solver) accountForOperation(op spec.Operation, with operands, result *value) *value {
	if s.prover == nil || len(result.objects) > 0 {
		return result
	}
	switch op {
	case "number", "length":
		if result.exact() {
			return result
		}
		return s.chosenNumber(result)
	case "split", "substring", "char-at", "lower", "upper", "trim", "replace", "replace-first", "replace-regex", "format":
		if len(s.labelsOfAll(with.from(0))) == 0 {
			return s.accountFor(result, with.from(0)...)
		}
		return result.unaccounted()
	}
	return result
}

// accountForFlow accounts for a sanitizer's result by assuming the worst of its input.
func (s *solver) accountForFlow(flow *spec.Flow, inputs []argument, result *value) *value {
	if s.prover == nil || flow.As == "same" {
		return result
	}
	if flow.Clears != nil || flow.Escapes != "" {
		worst := label{threats: anyText | shaped, marks: standIn, id: rootIdentity(0), step: &step{module: s.site.module, span: s.site.span}}
		return s.accountFor(result.withLabels(joinLabels(result.labels, transform([]label{worst}, flow, 0))))
	}
	for _, input := range inputs {
		v := input.value
		// A library's object may give what it reads from elsewhere.
		isHandle := v.lib != nil && v.lib.IsType() && !v.lib.Text && !v.lib.Scalar && flow.As != "normalized"
		if (!isModule(v) || isHandle && flow.From != nil) && (isHandle || !s.accounted(v, maxDepth) || len(s.deepLabels(v)) > 0) {
			return result
		}
	}
	return s.accountFor(result)
}

// runsItsArguments matches a command in which even a quoted word may be run.
var runsItsArguments = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\b(?:\w{0,2}sh|su|sudo|eval|exec|env|xargs|watch|nohup|nice|timeout|find|awk|sed|python\w*|perl|ruby|node|php|cmd|powershell|docker|kubectl)\b| -[ce] `)
})

// isPlainCommand reports whether a command names its own program, expands no variable, and takes each input as one word of data.
func (s *solver) isPlainCommand(v *value, c *call) bool {
	text := s.asText(v)
	if len(text.labels) > 0 && len(v.objects) == 0 && (strings.HasPrefix(text.shape(), hole) || strings.ContainsAny(text.text, `"'`)) {
		return false
	}
	if slices.ContainsFunc(text.labels, func(l label) bool {
		return l.threats&characters(" ") != 0 && (l.escaped&command != 0 && l.marks&shellWord == 0 || runsItsArguments().MatchString(text.text))
	}) {
		return false
	}
	return !strings.ContainsAny(text.text, "$%") && !slices.ContainsFunc(c.args, func(arg argument) bool {
		return arg.keyword != nil && arg.keyword.text == "env" || !arg.value.hasText() && s.fieldAt(arg.value, "env") != nil
	})
}

// chosenNumber is a number that an attacker may pick. It is harmless, unless it is turned into a character.
func (s *solver) chosenNumber(v *value) *value {
	l := label{threats: untrusted, marks: standIn, id: rootIdentity(0), step: &step{module: s.site.module, span: s.site.span}}
	return s.accountFor(v.withLabels([]label{l}))
}
