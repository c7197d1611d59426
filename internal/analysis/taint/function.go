package taint

import (
	"slices"
	"strings"

	"github.com/sluice/sluice/internal/analysis/ir"
	"github.com/sluice/sluice/internal/analysis/spec"
	"github.com/sluice/sluice/internal/finding"
)

// A function is one of the project's functions, with what the solver has learned of it.
type function struct {
	*ir.Func
	module *module
	id     int32
	name   *name
	params []ir.Param
	// owner is the class that it is a method of, and home the object that it was stored in.
	owner *class
	home  *object
	// closure is the function as a value: the only one, or the latest if it captures variables.
	closure *object
	// calledAt holds its first few call sites, which show what it is used for.
	calledAt []site
	// entry is how the outside world calls it, and lib what a project's spec says of it.
	entry *spec.Entry
	lib   *spec.Node

	// active counts its activations on the stack, and the others how it has been run.
	active, exactRuns, pickingRuns, refinements, inPlaceRuns, outlines int32
	postponed, rooted                                                  bool
	// addsNothing: as middleware, it leaves nothing of interest on the request.
	addsNothing bool
	// called: the project calls it. seesSink: it, or something that it calls, holds a sink.
	called, seesSink bool
	// openPath: one of its routes has a path with variables, or an unknown one.
	openPath bool
	// setUpCredit is positive while its runs register routes, or store or make functions, so that each call matters.
	setUpCredit int
	ran         bool
	// hot: it finds input by itself.
	hot bool
	// sawRequest: it has run with a request as an argument.
	sawRequest bool
	// password indexes the parameter of that name if it follows another, such as a user's name, and is otherwise 0.
	password int
	// checked names the parameters that its route's description makes harmless.
	checked []string
	// reported: a gap names it already.
	reported bool
}

func (s *solver) initFunction(m *module, index int) {
	fn := &m.functions[index]
	s.functions++
	*fn = function{Func: &m.Funcs[index], module: m, id: s.functions}
	fn.name, fn.params = s.nameIn(m, fn.Name), m.Params[fn.Params.From:fn.Params.To]
	for i := range fn.params {
		if isPassword(strings.TrimPrefix(m.String(fn.params[i].Name), s.traits.Sigil)) {
			fn.password = i
			s.checkDefaultPassword(fn, &fn.params[i])
		}
	}
	if fn.Name != 0 {
		fn.name.functions = append(fn.name.functions, fn)
	}
}

// qualifiedName names a function for people, as "Orders.find" or "createApp.handler".
func (fn *function) qualifiedName() string {
	var parts []string
	for ; fn != nil && fn.Func != nil; fn = &fn.module.functions[fn.Parent] {
		if fn.Name != 0 {
			parts = append(parts, fn.name.text)
		}
		if fn.owner != nil {
			parts = append(parts, fn.owner.name.text)
			break
		}
	}
	slices.Reverse(parts)
	return strings.Join(parts, ".")
}

// nodes returns those of the function's body.
func (fn *function) nodes() []ir.Node {
	return fn.module.Nodes[max(0, int32(fn.Body)-fn.Size) : fn.Body+1]
}

// defineFunction evaluates a function's definition.
func (s *solver) defineFunction(fn *function) *value {
	closure := s.closureOf(fn)
	if !closure.global {
		if fn.closure == nil || !fn.closure.global {
			fn.closure = closure
		}
		if !fn.ran || s.frame.hot {
			s.loose = append(s.loose, closure)
		}
	}
	if fn.Annotations != 0 && s.frame.function != nil {
		s.annotate(fn, closure, nil)
	}
	return closure.value()
}

// closureOf captures a function's outer variables from the current frame.
func (s *solver) closureOf(fn *function) *object {
	captures := fn.module.List(fn.Captures)
	if len(captures) == 0 {
		return s.closureFor(fn)
	}
	o := s.newObject()
	o.function = fn
	for i := 0; i < len(captures); i += 2 {
		o.cell(s.captureName(i / 2)).value = s.box(int32(captures[i])).value()
	}
	if s.traits.ImplicitMembers && fn.Receiver == 0 && s.frame.this != nil {
		o.cell(s.names.receiver).value = s.frame.this
	}
	return o
}

func (s *solver) captureName(i int) *name {
	for len(s.captureNames) <= i {
		s.captureNames = append(s.captureNames, s.hiddenName(s.position(len(s.captureNames)).text))
	}
	return s.captureNames[i]
}

// closureFor returns a function as a value, away from where it is defined.
func (s *solver) closureFor(fn *function) *object {
	if fn.closure == nil {
		fn.closure = s.newObject()
		fn.closure.function, fn.closure.global = fn, true
	}
	return fn.closure
}

func (s *solver) classOf(fn *function) *class {
	if fn.owner != nil {
		return fn.owner
	}
	return s.classAt(fn.module, fn.Class)
}

func (s *solver) resultType(fn *function) *value {
	return s.typeIn(fn.module, s.classOf(fn), fn.Result)
}

// A function's inputs are its receiver, its closure and then its parameters. A nil parameter takes its default.
const (
	receiverInput = iota
	closureInput
	firstParameter
)

func (s *solver) callFunction(fn *function, closure *object, c *call) *value {
	s.indexer.noteCall(c.site, fn)
	if s.frame.script != nil {
		s.shareVariables()
	}
	fn.called = fn.called || c.function != fn
	s.sinksSeen += boolToInt(fn.seesSink)
	if fn.lib != nil {
		if fn.lib.Neutral || len(fn.lib.Flows)+len(fn.lib.Guards) > 0 || fn.lib.Source != nil {
			return s.callLibrary(fn.lib, fn.lib, c)
		}
		s.checkSinks(fn.lib.Sinks, c, 0)
	}
	if closure == nil {
		closure = fn.closure
	}
	if fn.Size <= 4*inlineSize && len(fn.calledAt) < maxSources && c.module != nil {
		fn.calledAt = appendNew(fn.calledAt, c.site)
	}
	inputs := s.bind(fn, closure, c)
	if fn.password > 0 {
		s.checkFixedPassword(inputs[firstParameter+fn.password], c)
	}
	if fn.takesReferences() {
		return s.enterByReference(fn, inputs, c)
	}
	return s.enter(fn, inputs, c)
}

func (s *solver) returned(v *value, at site, subject string) *value {
	if v.tuple == nil {
		return s.stepped(v, finding.StepReturn, at, subject)
	}
	parts := make([]*value, len(v.tuple))
	for i, part := range v.tuple {
		parts[i] = s.stepped(part, finding.StepReturn, at, subject)
	}
	return &value{tuple: parts}
}

// execute runs a function's body on its inputs, and returns how it went and its result.
func (s *solver) execute(fn *function, inputs []*value, hot bool) (outcome, *value) {
	f := s.frames.get()
	*f = frame{module: fn.module, function: fn, slots: slices.Grow(f.slots[:0], int(fn.Slots))[:fn.Slots], this: inputs[receiverInput]}
	f.class, f.hot = s.classOf(fn), hot
	f.open, s.opening = s.opening == fn, nil
	f.exit = s.fork()
	f.exit.leavesFrame = true
	for i := range f.slots {
		f.slots[i] = cell{born: s.epoch}
	}
	caller, loopDepth := s.frame, s.loopDepth
	s.frame, s.loopDepth, fn.ran = f, 0, true
	s.depth++
	fn.active++
	if closure := inputs[closureInput]; closure != nil && len(closure.objects) > 0 {
		captures := fn.module.List(fn.Captures)
		for i := 0; i < len(captures); i += 2 {
			f.slots[captures[i+1]].value = closure.objects[0].peek(s.captureName(i / 2))
		}
	}
	if fn.Receiver != 0 {
		s.setParameter(&fn.module.Params[fn.Receiver], f.this)
	}
	for i, v := range inputs[firstParameter:] {
		if v == nil {
			v = s.cast(s.eval(fn.params[i].Default), s.typeHere(int32(fn.params[i].Type)))
		}
		fn.sawRequest = fn.sawRequest || v.lib != nil && v.lib.HasSources()
		s.setParameter(&fn.params[i], v)
	}
	sinksSeen := s.sinksSeen
	s.eval(fn.Body)
	fn.seesSink = fn.seesSink || s.sinksSeen != sinksSeen
	result := orUnknown(s.finish(&f.exit, null))
	fn.active--
	s.depth--
	s.frame, s.loopDepth = caller, loopDepth
	switch {
	case f.yielded != nil:
		result, s.dead = f.yielded.value(), false
	case fn.Body == 0:
		result = unknown
	case len(result.labels) > 0 && s.prover == nil && fn.isEscaper():
		result = escapedThroughout(result)
	}
	ended := f.outcome
	if !f.lent {
		s.frames.put(f)
	}
	return ended, s.cast(result, s.resultType(fn))
}

func (s *solver) setParameter(p *ir.Param, v *value) {
	if p.Flags&ir.Boxed != 0 {
		s.set(s.box(p.Slot), s.names.boxed, v)
	} else {
		s.write(&s.frame.slots[p.Slot], v)
	}
}

// invoke calls a value on behalf of a library. Parameters past args are unknown.
func (s *solver) invoke(callee *value, at site, args ...*value) *value {
	c := &call{site: at, name: s.names.call, nameAt: at.span.Start, rest: unknown}
	for _, arg := range args {
		c.args = append(c.args, argument{value: arg})
	}
	if callee.lib != nil && len(callee.objects) == 0 {
		c.rest = nil
	}
	return s.callValue(callee, c)
}
