package taint

import (
	"slices"
	"strings"

	"github.com/sluice/sluice/internal/analysis/ir"
	"github.com/sluice/sluice/internal/analysis/spec"
	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/rule"
)

// checkSinks reports the sinks that a call breaks, and whether any of them fits the call.
func (s *solver) checkSinks(sinks []*spec.Sink, c *call, doubt marks) (fits bool) {
	for _, sink := range sinks {
		follows := sink.Follows()
		if follows && len(c.args) > 0 && !c.args[0].value.constant() && (doubt == 0 || c.args[0].value.hasText()) && harmOf(sink.Rule)&exportedHarms != 0 {
			s.sinksSeen++
		}
		if follows && !s.frame.hot && s.prover == nil || sink.File != nil && !spec.MatchAny(sink.File, c.module.Path) || sink.Form == "keyed-write" || sink.Form == "backtracking" {
			continue
		}
		if !s.applies(&sink.Conditions, c) || sink.Form == "secret-prefix" && !s.signsByPrefix(c.function) {
			if follows && s.prover != nil {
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
		if follows && s.prover != nil {
			s.noteSink(c, string(sink.Rule), args, harmOf(sink.Rule)|shaped*threats(boolToInt(sink.Form == "query")))
		}
		if s.prover != nil && follows && (doubt == 0 || len(sink.When) > 0) {
			if noted := s.indexer.sinks[hitKey{c.module, c.span, string(sink.Rule), false}]; noted != nil {
				noted.Likely = true
			}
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
	case "statement":
		if v := arg.value; len(v.objects) > 0 && v.objects[0].list {
			arg.value = s.index(v, s.smallInts[0])
		}
	case "segment":
		harm &^= pathAbsolute
	}
	switch sink.Rule {
	case rule.XSS:
		s.report(sink, rule.DataExposure, c, arg, s.deepLabels(arg.value), internals, doubt)
	case rule.MassAssignment:
		// Only a whole body lets the caller pick the fields.
		whole := arg.value.labels
		for _, o := range arg.value.objects {
			whole = joinLabels(whole, orUnknown(o.peek(s.names.self)).labels)
		}
		s.report(sink, rule.MassAssignment, c, arg, slices.DeleteFunc(slices.Clone(s.settled(tainted(whole)).labels), s.isPartOrValidated), harm, doubt)
		return
	}
	if v := arg.value; sink.Rule == rule.XSS && !s.traits.EnforcedTypes && !v.hasText() {
		// A list is sent as data, and so, most likely, is whatever an unknown service returned.
		if len(v.objects) > 0 && v.objects[0].list && len(v.labels) == 0 || v.isRows() {
			return
		}
		arg.value = v.withLabels(mapLabels(v.labels, func(l *label) {
			l.marks |= longShot * marks(boolToInt(l.marks&unknownCall != 0))
			if c.resultRef != 0 && l.threats&shaped != 0 && l.marks&standIn == 0 {
				l.clear(harm)
			}
		}))
	}
	if sink.Rule == rule.SQLInjection && s.frame.handler != nil && s.prover == nil {
		if labels := s.ownLabels(arg.value); threatsOf(labels)&harm != 0 {
			s.raise(tainted(marked(labels, unknownCall))) // a database's error quotes the query
		}
	}
	if sink.Rule == rule.SSRF {
		s.report(sink, rule.SSRF, c, arg, s.ownLabels(arg.value), requestPath, doubt)
	}
	s.report(sink, string(sink.Rule), c, arg, s.ownLabels(arg.value), harm, doubt)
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

func (s *solver) isPartOrValidated(l label) bool {
	return l.marks&(validated|mergedFields) != 0 || l.id.kind == elementOf || l.id.kind == fieldOf && l.id.parent != nil && l.id.depth > 1 && s.interned[l.id.key] != nil && !strings.Contains(strings.ToLower(s.interned[l.id.key].text), "json")
}

var (
	overwriteSink = &spec.Sink{Rule: rule.MassAssignment, Severity: finding.SeverityMedium, Confidence: finding.ConfidenceMedium}
	// callerFields say who is acting, or with what rights.
	callerFields = []string{"username", "userid", "owner", "ownerid", "authorid", "tenantid", "role", "isadmin"}
)

// checkOverwrite reports a whole body that is merged over a field in which the code has said who is acting.
func (s *solver) checkOverwrite(target, source *value) {
	if threatsOf(source.labels)&shaped == 0 || len(target.objects) != 1 || s.site.module != s.frame.module {
		return
	}
	for _, field := range target.objects[0].fields {
		v := field.value
		if v != nil && v.kind != nullKind && (v.kind != stringKind || v.text != "") && threatsOf(v.labels)&shaped == 0 &&
			slices.Contains(callerFields, strings.ToLower(strings.ReplaceAll(field.name.text, "_", ""))) {
			whole := slices.DeleteFunc(slices.Clone(source.labels), s.isPartOrValidated)
			s.report(overwriteSink, rule.MassAssignment, &call{site: s.site, name: field.name, nameAt: s.site.span.Start}, argument{}, whole, shaped, 0)
		}
	}
}
