package taint

import (
	"slices"
	"strings"

	"github.com/sluice/sluice/internal/analysis/ir"
	"github.com/sluice/sluice/internal/analysis/spec"
)

// A method call goes to the first of these that has it: the receiver's objects, its declared class
// and that class's subtypes, its library type, a guess by name, and what specs say of any receiver.

// A target is one thing that a call may run.
type target struct {
	function *function
	closure  *object
	// callee, if set, is a value to call in place of function.
	callee   *value
	receiver *value
}

func (s *solver) callMethod(c *call) *value {
	if c.isNew && c.receiver.class != nil {
		return s.callValue(s.load(c.receiver, c.name), c)
	}
	if s.traits.Messages {
		if field := s.attribute(c); field != nil {
			return field
		}
	}
	buffer := s.targets.get()
	defer s.targets.put(buffer)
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
		inexact = inexact || o.class != nil && !o.exact || o.table
	}
	if v.class != nil && inexact && len(targets) == 0 {
		if result := s.callOnClass(v.class, c); result != nil {
			return result
		}
	}
	node := s.libraryMember(v, c.name)
	if node == nil && s.traits.Messages && v.hasText() {
		node = s.library.Path("String").Member(c.name.text)
	}
	if len(targets) == 0 && v.class != nil && s.traits.Structs && s.frame.hot {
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
		if node == nil {
			if result := s.callExtension(c); result != nil {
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
	if o.table {
		return targets
	}
	if len(receiver.objects) > 1 {
		receiver = receiver.copy()
		receiver.objects, receiver.class = o.value().objects, o.class
	}
	of := o.class
	if o.defines != nil {
		of = o.defines
	}
	if of != nil && (o.peek(c.name) == nil || s.traits.Overloads) {
		m := s.member(of, c.name)
		switch fn := s.pickOverload(m.methods, c); {
		case o.class != nil && !o.exact:
			return targets
		case fn != nil && fn.Flags&(ir.Getter|ir.Abstract) == 0:
			return append(targets, target{function: fn, receiver: receiver})
		case s.traits.Overloads && !c.isNew:
			return targets
		}
	}
	if s.traits.Messages && !o.isCode() {
		return targets
	}
	if callee := s.memberOf(receiver, o, c.name); callee != nil && (len(callee.objects) > 0 || callee.lib != nil) {
		return append(targets, target{callee: callee, receiver: receiver})
	}
	if o.function != nil && s.traits.FunctionalInterfaces && (s.libraryMember(c.receiver, c.name) == nil || len(o.function.params) == len(c.args)) {
		return append(targets, target{callee: o.value()}) // a lambda has just one method
	}
	return targets
}

// callOnClass calls a method of an instance whose exact class is not known. It returns nil if the project has no such method.
func (s *solver) callOnClass(of *class, c *call) *value {
	m := s.member(of, c.name)
	declared := s.pickOverload(m.methods, c)
	if declared == nil || declared.Flags&ir.Getter != 0 {
		if m.field != nil || !s.traits.EnforcedTypes && !s.traits.Messages {
			if callee := s.load(c.receiver, c.name); !s.traits.Overloads && slices.ContainsFunc(callee.objects, (*object).isCode) {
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
				// Decoded input is seldom polymorphic, so this is more likely a service that was handed some.
				receiver.class, receiver.labels = fn.owner, mapLabels(receiver.labels, func(l *label) {
					l.marks |= (mergedFields | longShot) * marks(boolToInt(l.marks&standIn == 0))
				})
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
		if declared.lib != nil {
			s.checkSinks(declared.lib.Sinks, c, 0)
		}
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
	case field != nil && s.traits.Properties:
		callee := s.load(c.receiver, field)
		c.receiver, c.receiverRef = nil, 0
		return s.callValue(callee, c)
	case field != nil && len(c.args) == 0:
		return s.load(c.receiver, field)
	case field != nil && len(c.args) == 1 && s.traits.Overloads:
		s.store(c.receiver, field, c.args[0].value)
		return c.receiver
	case s.traits.Overloads && len(c.args) == 0 && c.name.text == "build":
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

// callOutside calls a method that the project does not define on the receiver. own is what the specs say of it, if anything.
func (s *solver) callOutside(c *call, own *spec.Node) *value {
	if own != nil && own.DescribesCall() {
		return s.callLibrary(own, own, c)
	}
	if own != nil && own.Constant != "" {
		return s.libValue(own)
	}
	v, any := c.receiver, s.ofAny(c.name)
	if (c.bare || v.lib == nil && v.class == nil && len(v.objects) == 0 && !v.hasText()) && s.frame.hot {
		if targets := s.guessTargets(c, any); targets != nil {
			return s.callTargets(targets, c.doubted(guessedCall))
		}
	}
	if any == nil || !any.DescribesCall() {
		if own == nil {
			own = any
		}
		if s.traits.Messages {
			return s.typedResult(s.unknownMessage(c), own, c)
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
		switch {
		case !fits || !isMethod || fn.Flags&ir.Abstract != 0 || fn.active > 0:
		case !c.bare:
			targets = append(targets, target{function: fn})
		case fn.owner != nil && fn.owner.Flags&ir.Abstract != 0: // a mixin that a framework adds
			targets = append(targets, target{function: fn, receiver: c.receiver})
		}
	}
	return targets
}
