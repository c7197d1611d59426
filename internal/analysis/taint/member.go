package taint

import (
	"slices"

	"github.com/sluice/sluice/internal/analysis/ir"
	"github.com/sluice/sluice/internal/analysis/spec"
	"github.com/sluice/sluice/internal/finding"
)

func (s *solver) evalLoad(n *ir.Node) *value {
	if n.Flag == ir.FlagOrOuter {
		return s.readOuter(n)
	}
	owner, field := s.operand(n.A), s.nameAt(n.B)
	s.site = s.siteOf(n.Span)
	declared := s.traits.Properties && n.Flag&ir.FlagOrSelf != 0 && (owner.class != nil && s.member(owner.class, field).field != nil || s.libraryMember(owner, field) != nil)
	if n.Flag&ir.FlagOrSelf != 0 && !declared && !slices.ContainsFunc(owner.objects, func(o *object) bool { return s.ownMember(o, field) != nil }) {
		return owner
	}
	if s.node(n.A).Op == ir.OpSuper {
		if v := s.superMember(owner, field); v != nil {
			return v
		}
	}
	return s.load(owner, field)
}

func (s *solver) superMember(this *value, n *name) *value {
	if c := s.frame.class; c != nil {
		s.link(c)
		for _, base := range c.bases {
			if v := s.classMember(base, this, nil, n); v != nil {
				return v
			}
		}
	}
	return nil
}

// ownMember returns what an object has under a name, from itself or its class, or nil.
func (s *solver) ownMember(o *object, n *name) *value { return s.memberOf(o.value(), o, n) }

func (s *solver) memberOf(v *value, o *object, n *name) *value {
	if o.namespace != nil {
		return s.namespaceMember(o, n)
	}
	if c := o.defines; c != nil {
		if m := s.member(c, n); m.field != nil && m.field.Flags&ir.Static != 0 {
			return orUnknown(s.read(s.staticField(m, n)))
		}
	}
	if found := s.get(o, n); found != nil {
		return found
	}
	switch {
	case n == s.names.prototype && o.isCode():
		prototype := s.newObject()
		s.set(o, n, prototype.value())
		return prototype.value()
	case o.defines != nil:
		return s.classMember(o.defines, v, o, n)
	case o.class != nil:
		return s.classMember(o.class, v, o, n)
	}
	for depth := 0; depth < maxDepth && o.peek(s.names.parent) != nil && len(o.peek(s.names.parent).objects) > 0; depth++ {
		o = o.peek(s.names.parent).objects[0]
		if found := s.get(o, n); found != nil {
			return found
		}
	}
	return nil
}

// load reads a field.
func (s *solver) load(v *value, n *name) *value {
	if v == unknown && s.ofAny(n) == nil {
		return unknown
	}
	if len(v.objects) == 1 && v.objects[0].list && n.text == "length" {
		return s.lengthOf(v)
	}
	if inner := s.promoted(v, n); inner != nil {
		return s.load(inner, n)
	}
	at := s.site
	var result *value
	inherited, shadowed := v.labels, len(v.objects) > 0 && !v.is(mixed)
	if v.isRows() {
		inherited = nil
	}
	for _, o := range v.objects {
		found := s.memberOf(v, o, n)
		if o.isCode() {
			shadowed = shadowed && found != nil
		} else {
			if stored := o.peek(n) != nil; !stored {
				shadowed = false
				if self := s.get(o, s.names.self); self != nil {
					inherited = joinLabels(inherited, self.labels)
				}
			}
			if any := o.peek(s.names.any); any != nil && !o.list && (found == nil || !slices.ContainsFunc(found.objects, (*object).isCode)) {
				found = s.join(found, s.get(o, s.names.any).softened())
			}
		}
		result = s.join(result, found)
	}
	if shadowed {
		return s.sharedRead(result, at, n)
	}
	if result == nil && v.class != nil {
		result = s.classMember(v.class, v, nil, n)
	}
	s.site = at
	node := s.libraryMember(v, n)
	if result == nil && v.lib != nil && v.lib != s.library.Foreign && !v.is(made) && (node == nil || !node.IsType() && node.Source == nil && !node.DescribesCall()) {
		result = s.get(s.libState(v.lib), n)
	}
	if result == nil || result == unknown {
		result = s.libraryField(v, node, n)
	}
	if len(inherited) > 0 {
		result = s.inheritInto(result, inherited, v, node, n)
	}
	if node != nil && node.Source != nil && node.Source.Typed && v.class != nil {
		result = s.withDeclaredTypes(result, v.class)
	}
	return s.sharedRead(result, at, n)
}

// sharedRead shows in a trace where input was read back from long-lived state.
func (s *solver) sharedRead(v *value, at site, n *name) *value {
	if len(v.labels) == 0 || v.labels[0].marks&sharedState == 0 || v.labels[0].step.kind == finding.StepShared {
		return v
	}
	return s.stepped(v, finding.StepShared, at, n.text)
}

// libraryMember returns what the specs say of a member of v's own type, or nil.
func (s *solver) libraryMember(v *value, n *name) *spec.Node {
	if v.lib != nil {
		if node := v.lib.Member(n.text); node != nil {
			return node
		}
	}
	c := v.class
	if c == nil && len(v.objects) > 0 {
		c = v.objects[0].defines
	}
	if c == nil {
		return nil
	}
	return s.libMember(c, n)
}

func (s *solver) libraryField(owner *value, node *spec.Node, n *name) *value {
	if node == nil {
		if node = s.ofAny(n); node == nil || node.Source == nil && !node.IsType() {
			return s.undescribedField(owner, n)
		}
	}
	if node.Session {
		return s.session(node)
	}
	v := s.libValue(node)
	if owner.is(guessed) {
		v = &value{lib: node, flags: guessed}
	}
	if node.Source != nil {
		return s.fromSourceField(v, node, owner, n)
	}
	if len(owner.objects) > 0 && node.IsType() && slices.ContainsFunc(owner.objects[0].fields, isTag) {
		v = s.embodied(s.instanceOf(node))
		copyTags(owner.objects[0], v.objects[0])
	}
	return v
}

func (s *solver) undescribedField(owner *value, n *name) *value {
	switch {
	case owner.kind == stringKind && n.text == "length":
		return intValue(len(owner.text)).softIf(owner)
	case owner.lib == nil || owner.is(made) || len(owner.labels) > 0:
		return unknown
	case s.traits.MultipleResults && len(n.text) > 3 && n.text[:3] == "Err":
		return &value{truth: truthy, flags: soft} // by convention, an error value
	}
	return s.libValue(nil)
}

// inheritInto adds to a field's value the input that its whole object carries.
func (s *solver) inheritInto(field *value, whole []label, owner *value, node *spec.Node, n *name) *value {
	if len(field.objects) > 0 && field.objects[0].function != nil {
		return field
	}
	if node == nil || !node.DescribesCall() {
		node = s.ofAny(n)
	}
	var labels []label
	switch {
	case node != nil && len(node.Builtins) > 0 && node.Builtins[0].Does == "length" && owner.class == nil && n.text == "length":
		return checked(nil, factsOn(whole, anything))
	case node != nil && len(node.Guards) > 0 && node.Guards[0].At[0].Kind == spec.Receiver:
		return s.applyGuards(node.Guards, &call{receiver: owner, result: unknown})
	case node != nil && len(node.Flows) > 0 && (node.Flows[0].As == "host" || node != n.any):
		labels = transform(whole, node.Flows[0], n.hash)
	case node != nil && node.Neutral && node != n.any:
		return field
	default:
		labels = s.extendSource(derive(whole, fieldOf, n.hash))
	}
	if owner.class != nil && threatsOf(labels) != 0 {
		// That some field of an object held input says little about this one.
		labels = mapLabels(labels, func(l *label) { l.marks |= longShot * marks(boolToInt(l.marks&mergedFields != 0)) })
	}
	c := field.withLabels(joinLabels(field.labels, labels)).copy()
	c.kind, c.text, c.truth, c.flags = unknownKind, "", 0, c.flags&^(soft|literal)
	if owner.class != nil {
		if m := s.member(owner.class, n); m.field != nil {
			typ := s.typeIn(m.owner.module, m.owner, m.field.Type)
			if slices.ContainsFunc(m.owner.module.List(m.field.Annotations), func(ref ir.Ref) bool {
				lib := s.annotationType(m.owner.module, m.owner, ref)
				return lib != nil && lib.Scalar
			}) {
				c.labels = nil
			}
			c.lib = nil
			return s.cast(c, typ)
		}
	}
	return s.settled(c)
}

// extendSource widens a source's span over the expression that picks a part of it, as from req.query to req.query.id.
func (s *solver) extendSource(labels []label) []label {
	for i := range labels {
		if st := labels[i].step; st.kind == finding.StepSource && st.module == s.site.module && st.span.Start >= s.site.span.Start && st.span.End < s.site.span.End {
			labels[i].step = &step{module: st.module, span: ir.Span{Start: st.span.Start, End: s.site.span.End}, kind: st.kind, subject: st.subject}
		}
	}
	return labels
}

// store writes a field.
func (s *solver) store(owner *value, n *name, v *value) {
	if owner.class != nil {
		m := s.member(owner.class, n)
		switch {
		case m.field == nil:
		case m.field.Flags&ir.Static != 0 && s.traits.EnforcedTypes:
			s.share(s.staticField(m, n), v)
			return
		default:
			if v = s.cast(v, s.typeIn(m.owner.module, m.owner, m.field.Type)); s.traits.Structs {
				s.learnFunctions(m, n, v)
			}
		}
		if !s.traits.EnforcedTypes || m.field != nil && m.field.Type == 0 {
			s.learnStore(owner.class, n, v)
		}
	}
	for _, o := range owner.objects {
		s.storeIn(owner, o, n, v)
	}
}

func (s *solver) storeIn(owner *value, o *object, n *name, v *value) {
	for _, held := range v.objects {
		if fn := held.function; fn != nil && fn.home == nil && fn.owner == nil && (o.global || !s.frame.hot) {
			fn.home = o
			s.setUps += boolToInt(o.global)
		}
	}
	switch {
	case o.table:
		s.saveColumn(o, n, v, &call{site: s.site, name: n, nameAt: s.site.span.Start})
		return
	case o.namespace != nil:
		m := o.namespace.module
		if m == nil {
			m = s.packageOwner(o.namespace.pkg, n, s.frame.module)
		}
		if m != nil {
			s.share(s.global(m, n), v)
		}
		return
	case o.defines != nil:
		if m := s.member(o.defines, n); m.field != nil && m.field.Flags&ir.Static != 0 {
			s.share(s.staticField(m, n), v)
			return
		}
	case !o.global && o.peek(n) == nil && (len(owner.labels) > 0 || owner.lib != nil && owner.lib.HasSources() || o.peek(s.names.self) != nil):
		// Other paths must still find what the field held before.
		o.cell(n).value = s.load(owner, n)
	}
	if len(owner.objects) > 1 {
		s.add(o, n, v)
	} else {
		s.set(o, n, v)
	}
}

// absorb makes the objects of v carry input as a whole, as a buffer does after a write.
func (s *solver) absorb(v *value, labels []label) {
	if s.prover != nil {
		s.forget(v)
	}
	if len(labels) == 0 {
		return
	}
	for _, o := range v.objects {
		if !o.isCode() {
			s.add(o, s.names.self, tainted(labels))
		}
	}
}

// fill makes every field of v hold input, as decoding into it does.
func (s *solver) fill(v *value, labels []label, depth int) {
	s.absorb(v, labels)
	for _, o := range v.objects {
		if o.isCode() || depth == 0 {
			continue
		}
		if o.list {
			s.unorder(o)
		}
		for _, c := range o.fields {
			if c.value != nil && !c.name.hidden {
				part := derive(labels, fieldOf, c.name.hash)
				s.fill(c.value, part, depth-1)
				s.store(v, c.name, s.join(c.value, tainted(part)))
			}
		}
	}
}

// bound returns a function whose receiver is fixed.
func (s *solver) bound(closure *object, receiver *value) *value {
	if closure.function.Receiver == 0 {
		return closure.value()
	}
	o := s.copyOfClosure(closure)
	o.cell(s.names.receiver).value = receiver
	return o.value()
}

// partial returns a function whose receiver, unless that is null, and first arguments are fixed.
func (s *solver) partial(callee, receiver *value, args []*value) *value {
	if len(callee.objects) != 1 || callee.objects[0].function == nil {
		return callee
	}
	o := s.copyOfClosure(callee.objects[0])
	if receiver.kind != nullKind && o.function.Receiver != 0 {
		o.cell(s.names.receiver).value = receiver
	}
	if len(args) > 0 {
		o.cell(s.names.leading).value = &value{tuple: args}
	}
	return o.value()
}

func (s *solver) copyOfClosure(closure *object) *object {
	o := s.newObject()
	o.function = closure.function
	for _, c := range closure.fields {
		o.cell(c.name).value = c.value
	}
	return o
}
