package taint

import (
	"path"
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
	shapes bool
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
		at := slices.IndexFunc(h.byCaller, func(have label) bool { return have.step.module == l.step.module && have.step.span == l.step.span })
		if at < 0 {
			h.byCaller = append(h.byCaller, l)
		} else if l.marks.weight() < h.byCaller[at].marks.weight() {
			h.byCaller[at] = l
		}
	} else {
		h.shapes = true
	}
	if l.step == nil || len(h.sources) >= maxSources || l.marks.confidence() == finding.ConfidenceLow {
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
		h = &hit{site: c.site, rule: key.rule, sink: sink, subject: c.name.text, nameAt: c.nameAt, lesser: key.lesser}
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

// checkSinks reports the sinks that a call breaks, and whether any of them fits the call.
func (s *solver) checkSinks(sinks []*spec.Sink, c *call, doubt marks) (fits bool) {
	for _, sink := range sinks {
		follows := spec.FollowsData(sink.Rule)
		if follows && !s.frame.hot && s.indexer == nil || sink.File != nil && !spec.MatchAny(sink.File, c.module.Path) || sink.Form == "keyed-write" {
			continue
		}
		if !s.applies(&sink.Conditions, c) {
			if follows && s.indexer != nil {
				s.noteSink(c, string(sink.Rule), s.at(c, sink.At), harmOf(sink.Rule)) // its conditions prove nothing
			}
			continue
		}
		fits = true
		places := sink.At
		if places == nil && c.stored != nil {
			places = theStored
		}
		args := s.at(c, places)
		if follows && s.indexer != nil {
			s.noteSink(c, string(sink.Rule), args, harmOf(sink.Rule)|shaped*threats(boolToInt(sink.Form == "query")))
		}
		switch {
		case !follows:
			var shown argument
			if len(args) > 0 && (sink.At != nil || sink.Rule == rule.HardCodedKey) {
				shown = args[0]
			}
			s.hitAt(hitKey{c.module, c.span, string(sink.Rule), false}, c, sink, shown).offer(label{marks: doubt})
		case sink.Form == "argv":
			s.checkArgv(sink, c, args, doubt)
		default:
			for _, arg := range args {
				s.checkArgument(sink, c, arg, doubt)
			}
		}
	}
	return fits
}

func (s *solver) checkArgument(sink *spec.Sink, c *call, arg argument, doubt marks) {
	harm := harmOf(sink.Rule)
	switch sink.Form {
	case "query":
		s.checkQuery(sink, c, arg, arg.value, doubt, maxDepth)
		return
	case "deep":
		s.report(sink, string(sink.Rule), c, arg, s.deepLabels(arg.value), harm, doubt)
		return
	case "segment":
		harm &^= pathAbsolute
	}
	if v := arg.value; sink.Rule == rule.XSS && !s.traits.EnforcedTypes && !v.hasText() {
		// A list is sent as data, and so, most likely, is whatever an unknown service returned.
		if len(v.objects) > 0 && v.objects[0].list && len(v.labels) == 0 {
			return
		}
		arg.value = v.withLabels(mapLabels(v.labels, func(l *label) {
			l.marks |= longShot * marks(boolToInt(l.marks&unknownCall != 0))
			if c.resultRef != 0 && l.threats&shaped != 0 && l.marks&standIn == 0 {
				l.clear(harm)
			}
		}))
	}
	if sink.Rule == rule.SSRF {
		s.report(sink, rule.SSRF, c, arg, s.ownLabels(arg.value), requestPath, doubt)
	}
	s.report(sink, string(sink.Rule), c, arg, s.ownLabels(arg.value), harm, doubt)
}

func (s *solver) report(sink *spec.Sink, id string, c *call, arg argument, labels []label, harm threats, doubt marks) {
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
		s.arrive(reach{h, l, harm})
	}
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
func (h *hit) settled() bool { return len(h.sources) >= maxSources && h.shapes }

func (h *hit) passedOn(l label) bool {
	return !h.shapes && h.function != nil && l.step != nil && l.step.kind == finding.StepCall && len(h.byCaller) < maxCallers
}

// unsafeCallers returns the inputs to report at their calls and not at the sink: those
// of a plain wrapper that other code calls safely, where the wrapper is not the mistake.
func (h *hit) unsafeCallers() []label {
	if h.shapes || !slices.ContainsFunc(h.function.calledAt, func(at site) bool {
		return !slices.ContainsFunc(h.byCaller, func(l label) bool { return l.step.module == at.module && l.step.span == at.span })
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

func (s *solver) checkQuery(sink *spec.Sink, c *call, arg argument, v *value, doubt marks, depth int) {
	s.report(sink, string(sink.Rule), c, arg, s.settled(v).labels, shaped, doubt)
	for _, o := range v.objects {
		for _, field := range o.fields {
			switch {
			case field.value == nil || depth == 0 || o.isCode() || o.class != nil:
			case field.name.text == "$where" || field.name.text == "$function":
				s.report(sink, string(sink.Rule), c, arg, s.deepLabels(field.value), nosqlScript, doubt)
			case !slices.Contains([]string{"$eq", "$ne", "$in", "$nin", "$gt", "$gte", "$lt", "$lte", "$regex", "$set"}, field.name.text):
				s.steps++
				s.checkBudget()
				s.checkQuery(sink, c, arg, field.value, doubt, depth-2)
			}
		}
	}
}

// A word is one of a program's arguments. If many is set, it stands for any number of them.
type word struct {
	argument
	many bool
}

func (s *solver) words(args []argument) (words []word) {
	for _, arg := range args {
		v := arg.value
		isList := len(v.objects) > 0 && v.objects[0].list
		if !isList && v.tuple == nil {
			words = append(words, word{arg, v.element != nil || arg.ref == 0})
			continue
		}
		for _, element := range v.tuple {
			words = append(words, word{argument{value: s.settled(element), ref: arg.ref}, false})
		}
		var rest *value
		for i := 0; isList && i < maxListed; i++ {
			var element *value
			for _, o := range v.objects {
				if held := o.peek(s.position(i)); held != nil && held.kind != nullKind {
					element = s.join(element, s.settled(held))
				}
				if i == 0 {
					rest = s.join(s.join(rest, s.get(o, s.names.any)), s.get(o, s.names.self))
				}
			}
			if element != nil {
				words = append(words, word{argument{value: element, ref: arg.ref}, false})
			}
		}
		if rest != nil {
			words = append(words, word{argument{value: rest, ref: arg.ref}, true})
		}
	}
	return words
}

// scriptFlags are the options after which a shell or interpreter takes a script.
var scriptFlags = []string{"-c", "/c", "/k", "-lc", "-ic", "-ec", "-command", "-e", "--eval"}

var (
	shells = []string{"sh", "bash", "zsh", "dash", "ksh", "ash", "fish", "cmd", "powershell", "pwsh", "python", "python3", "node", "perl", "ruby", "php", "su"}
	// plainPrograms have no option that runs code or writes a file.
	plainPrograms = []string{"echo", "printf", "ls", "dir", "cat", "head", "tail", "wc", "which", "id", "whoami", "uname", "stat", "du", "df", "ping", "host", "nslookup", "sleep"}
	wrappers      = []string{"sudo", "env", "nohup", "nice", "timeout", "xargs"}
)

func (s *solver) checkArgv(sink *spec.Sink, c *call, args []argument, doubt marks) {
	// A program that is not known may be a shell.
	wantsProgram, isShell, mayBeShell, wantsScript, optionsEnded, harmless := true, false, false, false, false, false
	for _, w := range s.words(args) {
		text := s.asText(w.value)
		lower := strings.ToLower(text.shape())
		switch {
		case wantsProgram || wantsScript || w.many && isShell:
			s.report(sink, rule.CommandInjection, c, w.argument, text.labels, command, doubt)
		case !optionsEnded && !harmless:
			s.report(sink, rule.ArgumentInjection, c, w.argument, text.labels, option, doubt)
		}
		isFlag := slices.Contains(scriptFlags, lower) || text.kind == shapeKind && len(text.labels) == 0 && strings.HasSuffix(lower, hole+"c")
		if wantsProgram {
			program := strings.TrimSuffix(path.Base(strings.ReplaceAll(lower, `\`, "/")), ".exe")
			wantsProgram, isShell = slices.Contains(wrappers, program), slices.Contains(shells, program) || len(text.labels) > 0
			mayBeShell = isShell || strings.Contains(program, hole)
			harmless = slices.Contains(plainPrograms, program)
			continue
		}
		wantsScript = wantsScript && strings.HasPrefix(lower, "/") || mayBeShell && (isFlag || lower == hole && len(text.labels) == 0 && !w.many && w.value.is(soft))
		optionsEnded = optionsEnded || lower == "--"
	}
}

// checkStore reports the sinks that owner.field = v breaks, and applies its tags.
func (s *solver) checkStore(owner *value, ownerRef ir.Ref, field *name, v *value, at site, ref ir.Ref) {
	node, doubt := s.libraryMember(owner, field), marks(0)
	if node == nil || len(node.SetSinks)+len(node.SetTags) == 0 {
		if node, doubt = s.ofAny(field), guessedSink; node == nil || len(node.SetSinks)+len(node.SetTags) == 0 || owner.class != nil {
			return
		}
	}
	c := &call{site: at, name: field, nameAt: at.span.Start, receiver: owner, receiverRef: ownerRef, stored: v, storedRef: ref}
	c.args = []argument{{value: stringValue(field.text)}}
	s.checkSinks(node.SetSinks, c, doubt)
	s.applyTags(node.SetTags, c)
}

// checkAssignedName reports the sinks that setting a top-level variable breaks, as a settings file does.
func (s *solver) checkAssignedName(n *name, v *value, at site, ref ir.Ref) {
	if node := s.ofAny(n); node != nil && len(node.SetSinks) > 0 {
		s.checkSinks(node.SetSinks, &call{site: at, name: n, nameAt: at.span.Start, stored: v, storedRef: ref}, 0)
	}
}

// checkKeyedStore is checkStore for owner[key] = v.
func (s *solver) checkKeyedStore(owner *value, ownerRef ir.Ref, key, v *value, at site, ref ir.Ref) {
	if key.kind == stringKind {
		s.checkStore(owner, ownerRef, s.name(key.text), v, at, ref)
		return
	}
	c := &call{site: at, name: s.lastName(at.module, ownerRef), nameAt: at.span.Start, receiver: owner, stored: v, storedRef: ref, args: []argument{{value: key}}}
	if node := s.libraryMember(owner, s.name("?")); node != nil {
		s.checkSinks(node.SetSinks, c, 0)
	}
	if s.keyedWrite != nil && threatsOf(key.labels)&untrusted != 0 {
		s.report(s.keyedWrite, string(s.keyedWrite.Rule), c, argument{}, s.settled(owner).labels, prototypeRef, 0)
	}
}
