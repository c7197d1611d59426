package taint

import (
	"slices"

	"github.com/sluice/sluice/internal/analysis/ir"
	"github.com/sluice/sluice/internal/finding"
)

// bind matches a call's arguments to a function's inputs.
func (s *solver) bind(fn *function, closure *object, c *call) []*value {
	inputs := make([]*value, firstParameter+len(fn.params))
	args := c.args
	receiver := c.receiver
	if closure != nil {
		closure.called = true
		if fixed := closure.peek(s.names.receiver); fixed != nil {
			receiver = fixed
		}
		if leading := closure.peek(s.names.leading); leading != nil {
			for _, v := range slices.Backward(leading.tuple) {
				args = append([]argument{{value: v}}, args...)
			}
		}
		if fn.Captures != 0 {
			inputs[closureInput] = closure.value()
		}
	}
	isInstanceMethod := fn.Receiver != 0 && fn.Flags&ir.Static == 0
	if onClass := receiver == nil || len(receiver.objects) > 0 && receiver.objects[0].defines != nil; onClass && isInstanceMethod && fn.owner != nil {
		if receiver = nil; len(args) > 0 && args[0].keyword == nil && (s.traits.ExplicitReceiver && c.receiver != nil || s.traits.EnforcedTypes && len(args) > len(fn.params)) {
			receiver, args = args[0].value, args[1:]
		}
	}
	if fn.Receiver != 0 || fn.Captures != 0 && s.traits.ImplicitMembers {
		inputs[receiverInput] = s.passed(s.receiverFor(fn, receiver), fn, c.site)
	}
	params := inputs[firstParameter:]
	s.distribute(fn, args, c, params)
	owner := s.classOf(fn)
	for i, v := range params {
		if v != nil {
			params[i] = s.passed(s.cast(v, s.typeIn(fn.module, owner, fn.params[i].Type)), fn, c.site)
		}
	}
	return inputs
}

func (s *solver) receiverFor(fn *function, given *value) *value {
	switch {
	case fn.Flags&ir.Static != 0 && fn.owner != nil && (given == nil || len(given.objects) == 0 || given.objects[0].defines == nil):
		return fn.owner.object.value()
	case given != nil && given != unknown:
		return given
	case fn.owner != nil:
		return fn.owner.instance
	case fn.home != nil && fn.home.global:
		return fn.home.value()
	}
	return unknown
}

func (s *solver) distribute(fn *function, args []argument, c *call, params []*value) {
	var extra, extraNamed *object
	next := 0
	for _, arg := range args {
		at := next
		if arg.keyword != nil {
			at = slices.IndexFunc(fn.params, func(p ir.Param) bool {
				return s.nameIn(fn.module, p.Name) == arg.keyword && (!s.traits.Blocks || p.Flags&ir.ByName != 0)
			})
		}
		switch {
		case at < 0 && arg.keyword == s.names.block:
		case at >= 0 && at < len(params) && fn.params[at].Flags&(ir.Rest|ir.KeywordRest) == 0 && (arg.keyword != nil || fn.params[at].Flags&ir.ByName == 0):
			params[at] = arg.value
			next += boolToInt(arg.keyword == nil)
		case arg.keyword != nil:
			if extraNamed == nil {
				extraNamed = s.newObject()
			}
			s.set(extraNamed, arg.keyword, arg.value)
		default:
			if extra == nil {
				extra = s.newList()
			}
			s.push(extra, arg.value)
		}
	}
	restNamed := c.restNamed
	if s.traits.Blocks && (extraNamed != nil || restNamed != nil && c.rest == nil) && next < len(params) && !s.takesKeywords(fn) {
		options := restNamed
		if restNamed = nil; extraNamed != nil {
			options = s.join(options, extraNamed.value())
		}
		switch flags := fn.params[next].Flags; {
		case flags&(ir.Rest|ir.ByName) == 0:
			params[next] = options
		case extra == nil:
			extra = s.newList(options)
		default:
			s.push(extra, options)
		}
	}
	for i, p := range fn.params {
		switch {
		case params[i] != nil:
		case p.Flags&ir.Rest != 0:
			params[i] = s.restList(extra, c.rest, len(args) == len(params))
		case p.Flags&ir.KeywordRest != 0:
			if params[i] = c.restNamed; extraNamed != nil {
				params[i] = s.join(params[i], extraNamed.value())
			}
			params[i] = orUnknown(params[i])
		case restNamed != nil:
			if params[i] = s.load(restNamed, s.nameIn(fn.module, p.Name)); c.rest != nil && p.Flags&ir.ByName == 0 {
				params[i] = s.join(params[i], c.rest)
			}
		case c.rest != nil && (p.Flags&ir.ByName == 0 || c.rest == unknown):
			params[i] = c.rest
		case p.Default == 0:
			params[i] = null
		}
	}
}

func (s *solver) takesKeywords(fn *function) bool {
	return slices.ContainsFunc(fn.params, func(p ir.Param) bool {
		return p.Flags&(ir.KeywordRest|ir.ByName) != 0 && s.nameIn(fn.module, p.Name) != s.names.block
	})
}

func (s *solver) restList(extra *object, rest *value, single bool) *value {
	switch {
	case extra == nil && (rest == nil || rest == unknown):
		return unknown
	case extra == nil:
		return s.listOf(rest)
	case rest != nil:
		s.add(extra, s.names.any, rest)
	case single && s.traits.Overloads:
		// An array in the last place is the list itself.
		if only := extra.peek(s.position(0)); only != nil && (only.element != nil || len(only.objects) > 0 && only.objects[0].list) {
			return only
		}
	}
	return extra.value()
}

// passed returns an argument as the callee gets it.
func (s *solver) passed(v *value, fn *function, at site) *value {
	if v.verdict != nil {
		v = v.copy()
		v.verdict = nil
	}
	if at.module == nil {
		return v
	}
	return s.stepped(s.settled(v), finding.StepCall, at, fn.name.text)
}
