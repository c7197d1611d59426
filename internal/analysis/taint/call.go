package taint

import (
	"slices"
	"strings"

	"github.com/sluice/sluice/internal/analysis/ir"
	"github.com/sluice/sluice/internal/analysis/spec"
)

// A call is a call, a store or a return, with its values. Its refs belong to the current frame.
type call struct {
	site
	name *name
	// nameAt is where a method's name starts, which may be lines into a chain of calls.
	nameAt uint32
	args   []argument
	// rest stands for arguments that were spread from a list of unknown length, and restNamed for those from an object.
	rest, restNamed                   *value
	receiver, result, stored          *value
	receiverRef, resultRef, storedRef ir.Ref
	// unused: nothing reads its result.
	unused, isNew bool
}

type argument struct {
	value   *value
	ref     ir.Ref
	keyword *name
}

// positional counts the arguments with no keyword, which come first.
func (c *call) positional() int {
	n := 0
	for n < len(c.args) && c.args[n].keyword == nil {
		n++
	}
	return n
}

// inputs returns the values of all arguments.
func (c *call) inputs() []*value {
	values := make([]*value, 0, len(c.args)+2)
	for _, arg := range c.args {
		values = append(values, arg.value)
	}
	for _, rest := range [...]*value{c.rest, c.restNamed} {
		if rest != nil {
			values = append(values, rest)
		}
	}
	return values
}

func (s *solver) evalCall(n *ir.Node) *value {
	c := s.calls.get()
	*c = call{site: s.siteOf(n.Span), isNew: n.Flag&ir.FlagNew != 0, nameAt: n.Start, args: c.args[:0], unused: s.unused == n}
	result := s.makeCall(n, c)
	s.calls.put(c)
	return result
}

func (s *solver) makeCall(n *ir.Node, c *call) *value {
	callee := s.node(n.A)
	c.name = s.lastName(c.module, ir.Ref(n.A))
	var target *value
	var owner *class
	switch {
	case callee.Op == ir.OpLoad && callee.Flag == 0:
		c.receiver, c.receiverRef = s.operand(callee.A), ir.Ref(callee.A)
		c.nameAt = max(callee.End-min(callee.End, uint32(len(c.name.text))), n.Start)
	case callee.Op == ir.OpFree && s.traits.ImplicitMembers && !c.isNew && s.enclosingMethod(c.name) != nil:
		owner = s.enclosingMethod(c.name)
	default:
		target = s.operand(n.A)
	}
	if s.evalArguments(c, s.list(n.B)); s.dead {
		return unknown
	}
	s.site = c.site
	switch {
	case callee.Op == ir.OpSuper:
		c.name = s.names.constructor
		return s.callSuper(target, c)
	case c.receiver != nil && s.node(callee.A).Op == ir.OpSuper:
		return s.callSuper(c.receiver, c)
	case owner != nil:
		if c.receiver = s.instanceIn(owner); s.frame.hot {
			c.receiver = s.ownInstance(owner)
		}
		return s.callMethod(c)
	case c.receiver != nil:
		return s.callMethod(c)
	}
	return s.callValue(target, c)
}

func (s *solver) evalArguments(c *call, refs []ir.Ref) {
	var named []argument
	for _, ref := range refs {
		n, v := s.node(int32(ref)), s.eval(ref)
		switch {
		case n.Op == ir.OpKeyword:
			named = append(named, argument{v, ir.Ref(n.A), s.nameAt(n.B)})
		case n.Op == ir.OpSpread && n.Flag&ir.FlagKeywords != 0:
			named = s.spreadNamed(c, named, v, ref)
		case n.Op == ir.OpSpread:
			elements, known := s.positions(v)
			if !known || c.rest != nil {
				c.rest = s.join(c.rest, s.element(v, ir.Items))
				continue
			}
			for _, element := range elements {
				c.args = append(c.args, argument{value: element, ref: ref})
			}
		case c.rest != nil:
			c.rest = s.join(c.rest, v)
		default:
			c.args = append(c.args, argument{value: v, ref: ref})
		}
	}
	c.args = append(c.args, named...)
}

func (s *solver) spreadNamed(c *call, named []argument, v *value, ref ir.Ref) []argument {
	if len(v.objects) != 1 || len(v.labels) > 0 || slices.ContainsFunc(v.objects[0].fields, func(f *cell) bool { return f.name.hidden && f.value != nil }) {
		c.restNamed = s.join(c.restNamed, v)
		return named
	}
	for _, field := range v.objects[0].fields {
		if field.value != nil {
			named = append(named, argument{s.settled(field.value), ref, field.name})
		}
	}
	return named
}

// enclosingMethod returns the class around the current code that has a method of the name.
func (s *solver) enclosingMethod(n *name) *class {
	for c := s.frame.class; c != nil; c = c.outer {
		if len(s.member(c, n).methods) > 0 || s.libMember(c, n) != nil || s.accessor(c, n) != nil {
			return c
		}
	}
	return nil
}

func (s *solver) callSuper(this *value, c *call) *value {
	owner := s.frame.class
	if owner == nil {
		return s.callUnknown(c)
	}
	s.link(owner)
	c.receiver, c.receiverRef = this, 0
	for _, base := range owner.bases {
		if c.name == s.names.constructor {
			s.initialize(base, this, c)
			return unknown
		}
		if fn := s.pickOverload(s.member(base, c.name).methods, c); fn != nil {
			return s.callFunction(fn, nil, c)
		}
	}
	if fn := s.frame.function; fn != nil && fn.Flags&ir.Constructor != 0 && (c.name == s.names.constructor || c.name == fn.name) {
		for _, lib := range owner.libs {
			s.checkSinks(lib.Sinks, c, 0)
		}
		s.absorb(this, s.labelsOfAll(c.inputs()))
		return unknown
	}
	return s.callOutside(c, s.libMember(owner, c.name))
}

// A target is one thing that a call may run.
type target struct {
	function *function
	closure  *object
	// callee, if set, is a value to call in place of function.
	callee   *value
	receiver *value
}

func (s *solver) callMethod(c *call) *value {
	var buffer [4]target
	if inner := s.delegate(c.receiver, c.name); inner != nil {
		c.receiver, c.receiverRef = inner, 0
	}
	v := c.receiver
	if v.class != nil && len(v.objects) == 0 && c.receiverRef != 0 && s.frame.hot && s.mayStore(c) {
		v = s.embodied(v)
		s.replace(c.receiverRef, v)
		c.receiver = v
	}
	targets, inexact := buffer[:0], len(v.objects) == 0
	for _, o := range v.objects {
		targets = s.targetsIn(targets, o, c)
		inexact = inexact || o.class != nil && !o.exact
	}
	if v.class != nil && inexact && len(targets) == 0 {
		if result := s.callOnClass(v.class, c); result != nil {
			return result
		}
	}
	node := s.libraryMember(v, c.name)
	if len(targets) == 0 && v.class != nil && s.traits.StructuralInterfaces && s.frame.hot {
		if m := s.member(v.class, c.name); m.field != nil {
			if stored := s.read(s.storedFunctions(m, c.name)); stored != nil {
				return s.callValue(stored, c)
			}
		}
	}
	if len(targets) == 0 {
		if v.class != nil && node == nil {
			if result := s.callAccessor(v.class, c); result != nil {
				return result
			}
		}
		return s.callOutside(c, node)
	}
	return s.callTargets(targets, c)
}

// mayStore reports whether a method call could put input into its receiver.
func (s *solver) mayStore(c *call) bool {
	return slices.ContainsFunc(c.args, func(arg argument) bool {
		return len(arg.value.labels)+len(arg.value.objects) > 0 || arg.value.lib != nil && arg.value.lib.HasSources()
	})
}

// targetsIn adds what a method call runs if its receiver is the object o.
func (s *solver) targetsIn(targets []target, o *object, c *call) []target {
	receiver := c.receiver
	if len(receiver.objects) > 1 {
		receiver = receiver.copy()
		receiver.objects, receiver.class = o.value().objects, o.class
	}
	of := o.class
	if o.defines != nil {
		of = o.defines
	}
	if of != nil && (o.peek(c.name) == nil || s.traits.ImplicitMembers) {
		m := s.member(of, c.name)
		switch fn := s.pickOverload(m.methods, c); {
		case o.class != nil && !o.exact:
			return targets
		case fn != nil && fn.Flags&(ir.Getter|ir.Abstract) == 0:
			return append(targets, target{function: fn, receiver: receiver})
		case s.traits.ImplicitMembers && !c.isNew:
			return targets
		}
	}
	if callee := s.memberOf(receiver, o, c.name); callee != nil && (len(callee.objects) > 0 || callee.lib != nil) {
		return append(targets, target{callee: callee, receiver: receiver})
	}
	if o.function != nil && s.traits.ImplicitMembers && s.libraryMember(c.receiver, c.name) == nil || o.function != nil && s.traits.ImplicitMembers && len(o.function.params) == len(c.args) {
		return append(targets, target{callee: o.value()}) // a lambda has just one method
	}
	return targets
}

// callOnClass calls a method of an instance whose exact class is not known. It returns nil if the project has no such method.
func (s *solver) callOnClass(of *class, c *call) *value {
	m := s.member(of, c.name)
	declared := s.pickOverload(m.methods, c)
	if declared == nil || declared.Flags&ir.Getter != 0 {
		if m.field != nil || !s.traits.EnforcedTypes {
			if callee := s.load(c.receiver, c.name); !s.traits.ImplicitMembers && slices.ContainsFunc(callee.objects, (*object).isCode) {
				return s.callValue(callee, c)
			}
		}
		return nil
	}
	var targets []target
	if declared.Flags&ir.Abstract == 0 {
		targets = append(targets, target{function: declared, receiver: c.receiver})
	}
	hot := s.frame.hot && s.carriesInput(c)
	if declared.Flags&(ir.Static|ir.Private) == 0 && (hot || len(targets) == 0) || s.traits.StructuralInterfaces && len(targets) == 0 {
		for _, methods := range s.overridesOf(of, m, c.name) {
			if fn := s.pickOverload(methods, c); fn != nil && fn != declared && len(targets) <= maxTargets {
				receiver := c.receiver.copy()
				receiver.class = fn.owner
				targets = append(targets, target{function: fn, receiver: receiver})
			}
		}
	}
	resultType := s.resultType(declared)
	switch {
	case len(targets) == 0 && s.libraryMember(c.receiver, c.name) != nil:
		return s.cast(s.callOutside(c, s.libraryMember(c.receiver, c.name)), resultType)
	case len(targets) == 0 || !hot && len(targets) > 1:
		if any := s.ofAny(c.name); any != nil && len(targets) == 0 {
			s.checkSinks(any.Sinks, c, guessedSink) // only a library can implement it
		}
		s.checkAnnotatedSinks(declared, c)
		s.runCallbacks(c, nil)
		return s.cast(tainted(derive(c.receiver.labels, madeFrom, c.name.hash)), resultType)
	case len(targets) > maxTargets:
		s.noteGap(declared, "too many implementations")
		return s.cast(s.callUnknown(c), resultType)
	case len(targets) > 2:
		return s.callTargets(targets, c.doubted(guessedCall))
	}
	return s.callTargets(targets, c)
}

// checkAnnotatedSinks is the place for sinks of methods that have no body.
func (s *solver) checkAnnotatedSinks(fn *function, c *call) {
	if fn.lib != nil {
		s.checkSinks(fn.lib.Sinks, c, 0)
	}
}

func (s *solver) carriesInput(c *call) bool {
	values := c.inputs()
	if c.receiver != nil {
		values = append(values, c.receiver)
	}
	return slices.ContainsFunc(values, func(v *value) bool {
		return s.isInput(v) || slices.ContainsFunc(v.objects, func(o *object) bool { return o.function != nil && !o.global && s.capturesInput(o) })
	})
}

func (c *call) doubted(doubt marks) *call {
	d := *c
	d.args = slices.Clone(c.args)
	for i, arg := range d.args {
		d.args[i].value = arg.value.withLabels(marked(arg.value.labels, doubt))
	}
	return &d
}

func (s *solver) callAccessor(of *class, c *call) *value {
	field := s.accessor(of, c.name)
	switch {
	case field != nil && len(c.args) == 0:
		return s.load(c.receiver, field)
	case field != nil && len(c.args) == 1 && s.traits.ImplicitMembers:
		s.store(c.receiver, field, c.args[0].value)
		return c.receiver
	case s.traits.ImplicitMembers && len(c.args) == 0 && c.name.text == "build":
		return c.receiver
	}
	return nil
}

func (s *solver) callTargets(targets []target, c *call) *value {
	if len(targets) == 1 {
		return s.callTarget(targets[0], c)
	}
	f := s.alternatives()
	for _, t := range targets {
		s.next(&f, s.callTarget(t, c))
	}
	return orUnknown(s.merge(&f))
}

func (s *solver) callTarget(t target, c *call) *value {
	on := s.calls.get()
	own := on.args
	*on = *c
	on.receiver = t.receiver
	defer func() {
		on.args = own
		s.calls.put(on)
	}()
	if t.callee != nil {
		if on.receiver != nil && len(on.receiver.objects) > 0 && on.receiver.objects[0].namespace != nil {
			on.receiver, on.receiverRef = nil, 0
		}
		return s.callValue(t.callee, on)
	}
	return s.callFunction(t.function, t.closure, on)
}

// callValue calls a function, a class or something from a library.
func (s *solver) callValue(callee *value, c *call) *value {
	switch {
	case len(callee.objects) == 1 && callee.objects[0].isCode():
		return s.callObject(callee.objects[0], c)
	case slices.ContainsFunc(callee.objects, (*object).isCode):
		var targets []target
		for _, o := range callee.objects {
			if o.isCode() {
				targets = append(targets, target{callee: o.value(), receiver: c.receiver})
			}
		}
		return s.callTargets(targets, c)
	case len(callee.objects) > 0 && callee.objects[0].resolves:
		for _, v := range c.inputs() {
			s.add(callee.objects[0], s.names.boxed, v)
		}
		return unknown
	case callee.class != nil && len(s.member(callee.class, s.name("__call__")).methods) > 0:
		c.receiver, c.name = callee, s.name("__call__")
		return s.callMethod(c)
	case callee.lib == nil || callee.lib == s.library.Foreign:
		return s.callNameless(callee, c)
	case callee.is(made):
		c.receiver, c.receiverRef = callee, 0
		if node := callee.lib.Member("call"); node != nil {
			return s.callLibrary(node, node, c)
		}
		return s.cast(s.callUnknown(c), s.instanceOf(callee.lib))
	}
	if len(callee.labels) > 0 && callee.lib.Source == nil {
		c.receiver = callee
	}
	return s.callLibrary(callee.lib, callee.lib, c)
}

// callNameless calls a value that nothing is known of.
func (s *solver) callNameless(callee *value, c *call) *value {
	if len(callee.labels) > 0 {
		c.receiver, c.receiverRef = callee, 0
	}
	if s.run != nil && s.frame.hot && s.isParameter(c.name) {
		s.run.handed = joinLabels(s.run.handed, s.labelsOfAll(c.inputs()))
	}
	if node := s.ofAny(c.name); node != nil && node.Neutral && c.receiver == nil {
		s.runCallbacks(c, nil)
		return unknown
	}
	result := s.callUnknown(c)
	if c.isNew {
		result = s.embodied(result)
		result.lib, result.flags = s.library.Foreign, result.flags|made
	}
	return result
}

func (s *solver) callObject(o *object, c *call) *value {
	switch {
	case o.defines != nil && (c.isNew || s.traits.CallConstructs):
		if o.defines.Flags&ir.Enum != 0 && !c.isNew {
			return o.defines.instance
		}
		return s.construct(o.defines, c)
	case o.defines != nil && len(c.args) == 1:
		return s.cast(c.args[0].value, o.defines.instance)
	case o.function == nil:
		return unknown
	case c.isNew:
		this := s.newObject()
		this.cell(s.names.parent).value = s.ownMember(o, s.names.prototype)
		init := *c
		init.receiver, init.isNew = this.value(), false
		if result := s.callFunction(o.function, o, &init); len(result.objects) > 0 {
			return s.join(this.value(), result)
		}
		return this.value()
	}
	return s.callFunction(o.function, o, c)
}

// callOutside calls a method that the project does not define on the receiver. own is what the specs say of it, if anything.
func (s *solver) callOutside(c *call, own *spec.Node) *value {
	if own != nil && own.DescribesCall() {
		return s.callLibrary(own, own, c)
	}
	v, any := c.receiver, s.ofAny(c.name)
	if v.lib == nil && v.class == nil && len(v.objects) == 0 && !v.hasText() && s.frame.hot {
		if targets := s.guessTargets(c, any); targets != nil {
			return s.callTargets(targets, c.doubted(guessedCall))
		}
	}
	if any == nil || !any.DescribesCall() {
		if own == nil {
			own = any
		}
		return s.typedResult(s.callUnknown(c), own, c)
	}
	if own == nil {
		own = any
	}
	return s.callLibrary(any, own, c)
}

// guessTargets picks methods by name alone, when the name is distinctive and the call carries input.
func (s *solver) guessTargets(c *call, any *spec.Node) (targets []target) {
	candidates := c.name.functions
	distinctive := len(c.name.text) >= 9 || len(c.name.text) >= 5 && (strings.Contains(c.name.text, "_") || strings.ToLower(c.name.text[1:]) != c.name.text[1:])
	if len(candidates) == 0 || len(candidates) > maxGuesses || !distinctive || len(c.receiver.labels) > 0 ||
		any != nil && len(any.Builtins)+len(any.Flows) > 0 || !s.carriesInput(c) {
		return nil
	}
	for _, fn := range candidates {
		fits := len(fn.params) >= c.positional() || len(fn.params) > 0 && fn.params[len(fn.params)-1].Flags&(ir.Rest|ir.KeywordRest) != 0
		isMethod := fn.owner != nil || fn.home != nil
		if fits && isMethod && fn.Flags&ir.Abstract == 0 && fn.active == 0 {
			targets = append(targets, target{function: fn})
		}
	}
	return targets
}

// pickOverload returns the method that fits a call's arguments best.
func (s *solver) pickOverload(methods []*function, c *call) (best *function) {
	if len(methods) == 0 {
		return nil
	}
	if len(methods) == 1 {
		return methods[0]
	}
	if !s.traits.EnforcedTypes {
		// Only the last definition counts, unless it is a property's setter or a bare signature.
		for _, fn := range methods {
			if best == nil || fn.Flags&ir.Abstract == 0 && best.Flags&ir.Getter == 0 {
				best = fn
			}
		}
		return best
	}
	bestScore := -1 << 30
	for _, fn := range methods {
		score := 0
		if variadic := len(fn.params) > 0 && fn.params[len(fn.params)-1].Flags&ir.Rest != 0; variadic && len(c.args) >= len(fn.params)-1 {
			score = -1
		} else if len(fn.params) != len(c.args) {
			continue
		}
		for i := range min(len(fn.params), len(c.args)) {
			score += s.fit(c.args[i].value, s.typeIn(fn.module, fn.owner, fn.params[i].Type))
		}
		if fn.active > 0 {
			score-- // overloads mostly call each other, not themselves
		}
		if score > bestScore {
			best, bestScore = fn, score
		}
	}
	return best
}

// fit scores how well a value suits a declared type.
func (s *solver) fit(v, typ *value) int {
	isList := v.element != nil || len(v.objects) > 0 && v.objects[0].list
	isText := v.hasText() || v.lib != nil && v.lib.Text || v.lib == nil && v.class == nil && len(v.labels) > 0 && !isList
	switch {
	case isList || typ.element != nil:
		return 6*boolToInt(isList == (typ.element != nil)) - 3
	case v.class != nil && typ.class != nil:
		return 8*boolToInt(s.isSubtype(v.class, typ.class)) + boolToInt(v.class == typ.class) - 4
	case isText:
		return 4 * (boolToInt(typ.lib != nil && typ.lib.Text) - boolToInt(typ.class != nil || typ.lib != nil && typ.lib.Scalar))
	case v.kind == intKind || v.kind == boolKind:
		return 4 * boolToInt(typ.lib != nil && typ.lib.Scalar)
	case v.lib != nil && typ.lib != nil:
		return 4 * boolToInt(slices.Contains(v.lib.Lineage(), typ.lib))
	}
	return 0
}

// isParameter reports whether a name is a parameter of the running function or of one around it.
func (s *solver) isParameter(n *name) bool {
	for fn := s.frame.function; fn != nil && fn.Func != nil; fn = &fn.module.functions[fn.Parent] {
		if slices.ContainsFunc(fn.params, func(p ir.Param) bool { return s.nameIn(fn.module, p.Name) == n }) {
			return true
		}
	}
	return false
}
