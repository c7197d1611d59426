package taint

import (
	"slices"
	"strings"

	"github.com/sluice/sluice/internal/analysis/ir"
	"github.com/sluice/sluice/internal/analysis/spec"
)

// A handler is a function that the outside world calls.
type handler struct {
	function *function
	closure  *object
	receiver *value
}

// An annotation is an evaluated decorator or annotation.
type annotation struct {
	*call
	node *spec.Node
}

// annotations evaluates decorators in the current frame. node is nil for one that no spec knows.
func (s *solver) annotations(list ir.List) (all []annotation) {
	for _, ref := range s.frame.module.List(list) {
		all = append(all, s.annotationAt(ref))
	}
	return all
}

func (s *solver) annotationAt(ref ir.Ref) annotation {
	n := s.node(int32(ref))
	c := &call{site: s.siteOf(n.Span), name: s.lastName(s.frame.module, ref), nameAt: n.Start}
	callee := int32(ref)
	if n.Op == ir.OpCall {
		callee = n.A
		s.evalArguments(c, s.list(n.B))
	}
	var node *spec.Node
	if target := s.node(callee); target.Op == ir.OpLoad {
		c.receiver, c.receiverRef = s.operand(target.A), ir.Ref(target.A)
		node = s.load(c.receiver, c.name).lib
	} else {
		node = s.operand(callee).lib
	}
	if node == nil || node == s.library.Foreign {
		node = s.ofAny(c.name)
	}
	s.dead = false
	return annotation{c, node}
}

// annotate finds the routes that a function's decorators, and its class's, declare. It returns the path and guards that they share.
func (s *solver) annotate(fn *function, closure *object, ofClass []annotation) (base route) {
	own := s.annotations(fn.Annotations)
	var declared []*route
	for i, a := range slices.Concat(ofClass, own) {
		onClass, isEntry := i < len(ofClass), false
		if a.node != nil && !onClass {
			s.checkSinks(a.node.Sinks, a.call, 0)
		}
		for _, entry := range s.entriesOf(a) {
			switch isEntry = true; {
			case entry.Role == "prefix" && !onClass && declared != nil && declared[0].path == "":
				declared[0].path = s.pathOf(entry, a.call)
			case entry.Role == "prefix" || onClass && entry.Methods == nil:
				base.path = nestedPath(entry, base.path, s.pathOf(entry, a.call), fn, onClass)
			case !onClass || spec.MatchAny(entry.Methods, fn.name.text):
				declared = append(declared, s.newRoute(entry, a.call, fn))
			default:
				continue
			}
			break
		}
		if !isEntry {
			base.guards = append(base.guards, a.site)
		}
	}
	for _, r := range declared {
		r.path, r.guards = nestedPath(r.entry, base.path, r.path, fn, false), append(slices.Clone(base.guards), r.guards...)
		s.register(r, nil, handler{function: fn, closure: closure})
	}
	return base
}

func (s *solver) entriesOf(a annotation) (entries []*spec.Entry) {
	if a.node != nil {
		for _, entry := range a.node.AnnotationEntries {
			if s.applies(&entry.Conditions, a.call) {
				entries = append(entries, entry)
			}
		}
	}
	return entries
}

// inheritedAnnotations evaluates a base's annotations for use in another file, where their refs mean nothing.
func (s *solver) inheritedAnnotations(base *class) []annotation {
	all := s.annotations(base.Annotations)
	for _, a := range all {
		for i := range a.args {
			a.args[i].ref = 0
		}
	}
	return all
}

// nestedPath returns path under prefix. A template that is absolute, or is a class's, replaces its prefix.
func nestedPath(entry *spec.Entry, prefix, path string, fn *function, onClass bool) string {
	if !entry.Template || fn.owner == nil || prefix+path == "" && !onClass {
		return joinRoute(prefix, path)
	}
	if path = strings.TrimPrefix(path, "~"); onClass || strings.HasPrefix(path, "/") {
		prefix = ""
	}
	path = strings.ReplaceAll(joinRoute(prefix, path), "[controller]", strings.TrimSuffix(fn.owner.name.text, "Controller"))
	return "/" + strings.TrimPrefix(strings.ReplaceAll(path, "[action]", strings.TrimSuffix(fn.name.text, "Async")), "/")
}

// findClassEntries finds the routes among a class's methods.
func (s *solver) findClassEntries(c *class) {
	ofClass := s.annotations(c.Annotations)
	for _, a := range ofClass {
		if a.node != nil {
			s.checkSinks(a.node.Sinks, a.call, 0)
		}
	}
	for _, base := range c.lineage {
		if s.traits.Properties && base != c && base.Annotations != 0 && base.canEvaluate() {
			s.isolated(base.frame, func() { ofClass = append(s.inheritedAnnotations(base), ofClass...) })
		}
	}
	shared := make([]route, len(c.methods))
	for i, fn := range c.methods {
		if fn.Annotations != 0 || len(ofClass) > 0 {
			shared[i] = s.annotate(fn, fn.closure, ofClass)
		}
	}
	for _, lib := range c.merged().libs {
		for _, ancestor := range lib.Lineage() {
			for _, entry := range ancestor.BaseEntries {
				hidden := ir.Constructor | ir.Abstract
				if entry.Public {
					hidden |= ir.Private | ir.Protected | ir.Static
				}
				for i, fn := range c.methods {
					if fn.entry == nil && fn.Flags&hidden == 0 && spec.MatchAny(entry.Methods, fn.name.text) {
						r := s.newRoute(entry, &call{name: fn.name}, fn)
						r.path, r.guards, r.inherited = joinRoute(shared[i].path, r.path), shared[i].guards, true
						s.register(r, nil, handler{function: fn})
					}
				}
			}
		}
	}
}

func (s *solver) annotationSites(fn *function) (sites []site) {
	if fn.owner != nil && len(s.filterRulesOf(fn.owner)) > 0 {
		for _, f := range s.filtersBefore(fn) {
			sites = append(sites, f.site)
		}
		return sites
	}
	lists := []ir.List{fn.Annotations}
	if fn.owner != nil && fn.owner.module == fn.module {
		lists = []ir.List{fn.owner.Annotations, fn.Annotations}
	}
	for _, list := range lists {
		for _, ref := range fn.module.List(list) {
			sites = append(sites, site{module: fn.module, span: fn.module.Nodes[ref].Span})
		}
	}
	return sites
}

// findFileEntries finds the routes that a file's name and exports declare.
func (s *solver) findFileEntries(m *module) {
	for _, entry := range s.library.Conventions {
		if !spec.MatchAny(entry.File, m.Path) {
			continue
		}
		exports := m.globals.value()
		if m.Exports != 0 {
			exports = orUnknown(s.global(m, s.nameIn(m, m.Exports)).value)
		}
		for _, o := range exports.objects {
			for _, field := range o.fields {
				if field.value == nil || !spec.MatchAny(entry.Methods, field.name.text) {
					continue
				}
				for _, h := range s.handlersIn(field.value, entry) {
					r := s.newRoute(entry, &call{name: field.name}, h.function)
					s.register(r, nil, h)
				}
			}
		}
	}
}

// handlersIn returns the functions that a value offers as handlers.
func (s *solver) handlersIn(v *value, entry *spec.Entry) (handlers []handler) {
	v = s.callable(v)
	of := v.class
	for _, o := range v.objects {
		switch {
		case o.function != nil:
			handlers = append(handlers, handler{function: o.function, closure: o})
		case o.defines != nil:
			of, v = o.defines, nil
		case o.class == nil:
			for _, field := range o.fields {
				if field.value != nil && !o.isCode() && (o.list || spec.MatchAny(entry.Methods, field.name.text)) {
					for _, held := range field.value.objects {
						if held.function != nil {
							handlers = append(handlers, handler{function: held.function, closure: held})
						}
					}
				}
			}
		}
	}
	if of != nil {
		s.link(of)
		for _, ancestor := range of.lineage {
			for _, fn := range ancestor.methods {
				if spec.MatchAny(entry.Methods, fn.name.text) && fn.Flags&ir.Abstract == 0 && slices.Contains(s.member(of, fn.name).methods, fn) {
					handlers = append(handlers, handler{function: fn, receiver: v})
				}
			}
		}
	}
	return handlers
}

// callEntries handles a call that registers handlers. It returns nil if no entry applies.
func (s *solver) callEntries(entries []*spec.Entry, typed *spec.Node, c *call) *value {
	for _, entry := range entries {
		if !s.applies(&entry.Conditions, c) {
			continue
		}
		args := s.at(c, entry.Handlers)
		result := s.typedResult(unknown, typed, c)
		switch entry.Role {
		case "callback":
			for _, arg := range args {
				for _, h := range s.handlersIn(arg.value, entry) {
					s.maybe(func() *value { return s.callHandler(h, &route{entry: entry}, nil) })
				}
			}
		case "middleware":
			s.use(entry, c, args)
		case "group":
			result = s.group(entry, c, args, result)
		case "guard":
			s.addGuards(entry, c)
		default:
			before := len(s.routes)
			added := s.addRoute(entry, c, args)
			if s.latestRoutes = s.routes[before:]; !added && c.receiver != nil && strings.HasPrefix(typed.Name, "*") {
				continue
			}
		}
		return result
	}
	return nil
}

// callHandler calls a handler with what its entry provides. shared holds the parameters that earlier middleware got.
func (s *solver) callHandler(h handler, r *route, shared map[string]*value) *value {
	fn, entry := h.function, r.entry
	if entry != nil && len(fn.params) > len(entry.Params)+1 {
		// An error handler is registered like any other, and has one more parameter in front.
		if named := s.conventionFor(fn); named != nil && len(named.Params) > len(entry.Params) {
			entry = named
		}
	}
	c := &call{name: fn.name, receiver: h.receiver, rest: unknown}
	if c.receiver == nil && fn.owner != nil && fn.Flags&ir.Static == 0 && (entry != nil || fn.hot) {
		if c.receiver = s.embodied(fn.owner.instance); entry != nil {
			s.runFilters(fn, c.receiver)
		}
	}
	for i := range fn.params {
		v, p := s.conform(s.provided(fn, i, entry, r.path, shared), r.schema), &fn.params[i]
		if p.Flags&ir.Rest != 0 {
			c.rest = v
			break
		}
		if p.Flags&ir.KeywordRest != 0 {
			c.restNamed = v
			break
		}
		if c.args = append(c.args, argument{value: v}); p.Flags&ir.ByName != 0 {
			c.args[len(c.args)-1].keyword = s.nameIn(fn.module, p.Name)
		}
	}
	if c.receiver == nil && fn.owner != nil {
		c.receiver = s.receiverFor(fn, nil)
	}
	if fn.Flags&ir.Abstract != 0 && fn.owner != nil {
		c.site = site{fn.module, fn.NameSpan, nil}
		return orUnknown(s.callOnClass(fn.owner, c))
	}
	if h.closure == nil {
		h.closure = fn.closure
	}
	return s.enter(fn, s.bind(fn, h.closure, c), c)
}
