package taint

import (
	"path"
	"slices"
	"strings"

	"github.com/sluice/sluice/internal/analysis/ir"
)

// A script is a file's top-level code where each request runs it afresh. Its parameters are its
// variables. They live in a scope, which it shares with the code that includes it and that it includes.

// scripts indexes a project's scripts.
type scripts struct {
	all []*function
	// free holds the names that some file uses without declaring them, as a function uses a script's variable.
	free     map[*name]bool
	included map[inclusion][]*function
	// left holds the variables that a script set in its last run, once it has had all its runs.
	left map[*function][]assignment
}

type inclusion struct{ folder, pattern string }

// A scriptRun is what a script's frame has besides a function's.
type scriptRun struct {
	scope *object
	// shared are the variables that functions may read, and what was last shown to those.
	shared []sharedVariable
}

type sharedVariable struct {
	param *ir.Param
	shown *value
}

// runScripts runs each script that no earlier one has included.
func (s *solver) runScripts() {
	for _, m := range s.modules {
		for i := range m.functions {
			if fn := &m.functions[i]; i > 0 && fn.Flags&ir.Script != 0 {
				s.scripts.all = append(s.scripts.all, fn)
			}
		}
	}
	if s.scripts.all == nil {
		return
	}
	s.scripts.free, s.scripts.included, s.scripts.left = map[*name]bool{}, map[inclusion][]*function{}, map[*function][]assignment{}
	for _, m := range s.modules {
		for i := range m.Nodes {
			if n := &m.Nodes[i]; n.Op == ir.OpFree {
				s.scripts.free[s.nameIn(m, ir.Str(n.B))] = true
			}
		}
	}
	for _, fn := range s.scripts.all {
		if fn.rooted = true; !fn.ran && s.ctx.Err() == nil {
			s.schedule(fn, func() { s.runScript(fn, s.newObject()) })
			s.drain()
		}
	}
}

// runScript runs a script on the variables in scope, and leaves its own there.
func (s *solver) runScript(fn *function, scope *object) *value {
	caller := s.frame
	f := &frame{module: fn.module, function: fn, slots: make([]cell, fn.Slots), script: &scriptRun{scope: scope}}
	f.hot, f.exit = caller.hot, s.fork()
	for i := range f.slots {
		f.slots[i].born = s.epoch
	}
	s.frame, fn.ran = f, true
	s.depth++
	fn.active++
	for i := range fn.params {
		p := &fn.params[i]
		v := scope.peek(s.nameIn(fn.module, p.Name))
		if v == nil {
			v = s.unsetVariable(p, scope)
		}
		if s.setParameter(p, v); s.scripts.free[s.nameIn(fn.module, p.Name)] {
			f.script.shared = append(f.script.shared, sharedVariable{p, v})
		}
	}
	s.eval(fn.Body)
	result := s.finish(&f.exit, unknown)
	if !s.dead {
		s.leaveVariables()
	}
	fn.active--
	s.depth--
	s.frame, caller.hot = caller, f.hot
	return s.resume(orUnknown(result), f.thrown, s.dead)
}

// unsetVariable looks in the table that the includer turned into variables. Failing that, it guesses
// a type from what other code has under the name. Their input is not this request's.
func (s *solver) unsetVariable(p *ir.Param, scope *object) *value {
	if table := scope.peek(s.names.any); table != nil {
		s.site = s.siteOf(p.Span)
		return s.index(table, stringValue(strings.TrimPrefix(s.frame.module.String(p.Name), s.traits.Sigil))).softened()
	}
	outer := s.outer(s.frame.module, p.Name)
	if outer.cell == nil {
		return outer.value
	}
	if v := outer.cell.value; v != nil && (v.class != nil || v.lib != nil) {
		return v.withLabels(nil)
	}
	return unknown
}

func (s *solver) variable(p *ir.Param) *value {
	if p.Flags&ir.Boxed != 0 {
		return orUnknown(s.box(p.Slot).peek(s.names.boxed))
	}
	return orUnknown(s.frame.slots[p.Slot].value)
}

// shareVariables lets functions see what the running script has put in the variables that they use.
func (s *solver) shareVariables() {
	for i := range s.frame.script.shared {
		shared := &s.frame.script.shared[i]
		v := s.variable(shared.param)
		if v == shared.shown || v == unknown {
			continue
		}
		if shared.shown = v; len(v.objects) > 0 && v.class == nil && v.lib == nil && !v.objects[0].isCode() && !v.objects[0].global {
			v = s.clone(v) // so that the script's own collection stays exact
		}
		if outer := s.outer(s.frame.module, shared.param.Name); outer.cell != nil {
			s.share(outer.cell, v)
		}
	}
}

// leaveVariables puts the running script's variables in its scope.
func (s *solver) leaveVariables() {
	s.shareVariables()
	fn, scope := s.frame.function, s.frame.script.scope
	s.steps += len(fn.params)
	for i := range fn.params {
		n := s.nameIn(fn.module, fn.params[i].Name)
		if v := s.variable(&fn.params[i]); v != unknown || scope.peek(n) != nil {
			s.write(scope.cell(n), v)
		}
	}
}

// include runs the scripts that a path may name. Outside a script, the call's named arguments are the variables, and table may hold more.
func (s *solver) include(file, table *value, c *call) *value {
	targets := s.scriptsAt(file)
	if len(targets) == 0 {
		return unknown
	}
	named, scope := c.args[c.positional():], s.newObject()
	if s.frame.script != nil {
		s.leaveVariables()
		scope = s.frame.script.scope
	}
	for _, arg := range named {
		scope.cell(arg.keyword).value = arg.value
	}
	if table.kind != nullKind {
		s.write(scope.cell(s.names.any), table)
	}
	f := s.alternatives()
	for _, fn := range targets {
		s.indexer.noteCall(c.site, fn)
		s.next(&f, s.includeScript(fn, scope))
	}
	result := orUnknown(s.merge(&f))
	for _, arg := range named {
		if v := scope.peek(arg.keyword); v != arg.value {
			s.replace(arg.ref, orUnknown(v))
		}
	}
	if fn := s.frame.function; s.frame.script != nil {
		for i := range fn.params {
			if v := scope.peek(s.nameIn(fn.module, fn.params[i].Name)); v != nil {
				s.setParameter(&fn.params[i], v.softened())
			}
		}
		for i, shared := range s.frame.script.shared {
			s.frame.script.shared[i].shown = s.variable(shared.param)
		}
	}
	return result.softened()
}

// includeScript runs a script while its budget lasts or it is given input. After that it repeats what its last run set.
func (s *solver) includeScript(fn *function, scope *object) *value {
	s.checkBudget()
	if fn.active > 0 || s.depth >= maxCallDepth {
		return unknown
	}
	left, spent := s.scripts.left[fn]
	if spent && fn.refinements < maxRefinements && s.frame.hot && s.givesInput(scope, fn) {
		fn.refinements++
		return s.runScript(fn, scope)
	}
	if spent {
		for _, set := range left {
			s.write(scope.cell(set.cell.name), set.value)
		}
		return unknown
	}
	if fn.inPlaceRuns++; fn.inPlaceRuns*(fn.Size+runCost) < includeBudget {
		return s.runScript(fn, scope)
	}
	// The last run starts from nothing, so that what it sets belongs to no one includer.
	own := s.newObject()
	s.maybe(func() *value {
		s.runScript(fn, own)
		for _, c := range own.fields {
			if c.value != nil && len(c.value.objects) > 0 {
				left = append(left, assignment{c, s.published(c.value)})
			} else if c.value != nil {
				left = append(left, assignment{c, c.value})
			}
		}
		return nil
	})
	s.scripts.left[fn] = left
	return s.includeScript(fn, scope)
}

func (s *solver) givesInput(scope *object, fn *function) bool {
	return s.holdsInput(orUnknown(scope.peek(s.names.any))) || slices.ContainsFunc(fn.params, func(p ir.Param) bool {
		return s.holdsInput(orUnknown(scope.peek(s.nameIn(fn.module, p.Name))))
	})
}

// scriptsAt returns the scripts that a path may name. Where it starts is seldom known, so its end decides.
func (s *solver) scriptsAt(file *value) []*function {
	if !file.hasText() || threatsOf(file.labels)&anyPath != 0 || s.scripts.all == nil {
		return nil
	}
	key := inclusion{path.Dir(s.frame.module.Path), file.text}
	found, known := s.scripts.included[key]
	if !known {
		found = s.findScripts(key)
		s.scripts.included[key] = found
	}
	return found
}

func (s *solver) findScripts(at inclusion) (found []*function) {
	relative := strings.TrimLeft(at.pattern, hole+"/")
	end := path.Clean("/" + relative)[1:]
	stem := strings.TrimSuffix(end, path.Ext(end))
	if strings.Trim(stem, hole+"/") == "" {
		return nil
	}
	glob := strings.NewReplacer(hole, "*", "*", `\*`, "?", `\?`, "[", `\[`, `\`, "/")
	beside, pattern := glob.Replace(path.Join(at.folder, relative)), glob.Replace(end)
	suffix, names, nearest := end[strings.LastIndex(end, hole)+1:], strings.Count(end, "/")+1, -1
	for _, fn := range s.scripts.all {
		file := fn.module.Path
		if !strings.HasSuffix(file, suffix) {
			continue
		}
		start := len(file)
		for range names {
			start = strings.LastIndexByte(file[:max(start, 0)], '/')
		}
		if matches, _ := path.Match(pattern, file[start+1:]); !matches {
			continue
		}
		// Of several, the one beside the includer wins, and then those under the nearest folder above it.
		nearness := 0
		if isBeside, _ := path.Match(beside, file); isBeside {
			nearness = len(at.folder) + 3
		} else if strings.HasPrefix(at.folder+"/", file[:start+1]) {
			nearness = start + 2
		}
		if nearness > nearest {
			found, nearest = nil, nearness
		}
		if nearness == nearest {
			found = append(found, fn)
		}
	}
	if len(found) > maxTargets {
		return nil
	}
	return found
}
