package taint

import (
	"slices"

	"github.com/sluice/sluice/internal/analysis/ir"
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
	// bare: its receiver is not written.
	bare bool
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
	case callee.Op == ir.OpLoad && callee.Flag != ir.FlagOrSelf:
		c.receiver, c.receiverRef, c.name = s.operand(callee.A), ir.Ref(callee.A), s.methodName(c.name)
		c.nameAt = max(callee.End-min(callee.End, uint32(len(c.name.text))), n.Start)
		if c.bare = callee.Flag == ir.FlagOrOuter; c.bare {
			target = s.outerCallee(callee, c)
		}
	case callee.Op == ir.OpFree && s.traits.ImplicitMembers && !c.isNew && s.enclosingMethod(c.name) != nil:
		owner = s.enclosingMethod(c.name)
	default:
		target = s.operand(n.A)
		s.frame.generic = s.frame.generic || callee.Op == ir.OpLocal && target.lib != nil && !target.is(made) && s.isParameter(c.name)
	}
	if s.evalArguments(c, s.list(n.B)); s.dead {
		return unknown
	}
	if s.frame.open && s.frame.handler != nil {
		s.raise(unknown) // a proof must hold whichever call throws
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
	case target == nil:
		return s.throughDatabase(c, s.callMethod(c))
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

// callValue calls a function, a class or something from a library.
func (s *solver) callValue(callee *value, c *call) *value {
	switch callee = s.callable(callee); {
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
	if callee.kind == computedKind && s.frame.hot && s.carriesInput(c) {
		if targets := s.computedTargets(callee); targets != nil {
			return s.callTargets(targets, c.doubted(guessedCall))
		}
	}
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

// isParameter reports whether a name is a parameter of the running function or of one around it.
func (s *solver) isParameter(n *name) bool {
	for fn := s.frame.function; fn != nil && fn.Func != nil; fn = &fn.module.functions[fn.Parent] {
		if slices.ContainsFunc(fn.params, func(p ir.Param) bool { return s.nameIn(fn.module, p.Name) == n }) {
			return true
		}
	}
	return false
}
