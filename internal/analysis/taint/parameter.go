package taint

import (
	"slices"
	"strings"

	"github.com/sluice/sluice/internal/analysis/ir"
	"github.com/sluice/sluice/internal/analysis/spec"
)

// parameterSpec returns what a parameter's type, annotations and default value say of it.
func (s *solver) parameterSpec(fn *function, p *ir.Param) (source *spec.Source, injected bool) {
	owner := s.classOf(fn)
	typ := s.typeIn(fn.module, owner, p.Type)
	for _, t := range [...]*value{typ, typ.element} {
		if t == nil || t.lib == nil || t.lib == s.library.Foreign {
			continue
		}
		for _, lib := range t.lib.Lineage() {
			if injected = injected || lib.Injected; source == nil {
				source = lib.ParameterSource
			}
		}
	}
	if named := s.ofAny(s.lastName(fn.module, p.Type)); named != nil && named.Injected {
		injected = true
	} else if c := typ.class; c != nil && s.traits.Properties {
		// Nothing can be decoded into an interface.
		s.link(c)
		injected = c.Flags&ir.Abstract != 0 || slices.ContainsFunc(c.libs, func(lib *spec.Node) bool { return lib.Injected })
	}
	if p.Annotations == 0 && p.Default == 0 {
		return source, injected
	}
	for _, ref := range append(slices.Clone(fn.module.List(p.Annotations)), p.Default) {
		if lib := s.annotationType(fn.module, s.classOf(fn), ref); lib != nil {
			if injected = injected || lib.Injected; lib.AnnotationSource != nil {
				return lib.AnnotationSource, false
			}
		}
	}
	return source, injected
}

// dependencyOf returns the function that a parameter's default or annotation names as its provider, as in Depends(f).
func (s *solver) dependencyOf(fn *function, p *ir.Param) (dependency *function) {
	m := fn.module
	for _, ref := range append(slices.Clone(m.List(p.Annotations)), p.Default) {
		if n := m.Nodes[ref]; n.Op == ir.OpCall && len(m.List(ir.List(n.B))) > 0 && isTypeExpression(m.File, m.List(ir.List(n.B))[0]) && s.depth < maxCallDepth {
			s.isolated(m.top, func() {
				if v := s.eval(m.List(ir.List(n.B))[0]); len(v.objects) == 1 && v.objects[0].function != fn {
					dependency = v.objects[0].function
				}
			})
		}
	}
	return dependency
}

func (s *solver) annotationType(m *module, c *class, ref ir.Ref) *spec.Node {
	if n := m.Nodes[ref]; n.Op == ir.OpCall {
		ref = ir.Ref(n.A)
	}
	if lib := s.typeIn(m, c, ref).lib; lib != nil && lib != s.library.Foreign {
		return lib
	}
	return s.ofAny(s.lastName(m, ref))
}

// provided returns what the outside world passes to one of a function's parameters.
func (s *solver) provided(fn *function, i int, entry *spec.Entry, path string, shared map[string]*value) *value {
	p := &fn.params[i]
	typ := s.typeIn(fn.module, s.classOf(fn), p.Type)
	source, injected := s.parameterSpec(fn, p)
	for _, ref := range fn.module.List(p.Annotations) {
		// A decorator such as @Req() may say what a parameter is.
		if lib := s.annotationType(fn.module, s.classOf(fn), ref); lib != nil && lib.IsType() && source == nil && (typ.lib == nil || !typ.lib.IsType()) {
			return s.embodied(s.instanceOf(lib.Type()))
		}
	}
	if dependency := s.dependencyOf(fn, p); dependency != nil && injected && entry != nil {
		s.depth += maxCallDepth / 4 // providers may name each other
		defer func() { s.depth -= maxCallDepth / 4 }()
		return s.maybe(func() *value { return s.callHandler(handler{function: dependency}, &route{entry: entry}, nil) })
	}
	var given string
	switch {
	case source != nil:
		given = string(source.Holds)
		if given == "" {
			given = "text"
		}
	case entry == nil, slices.Contains(fn.checked, fn.module.String(p.Name)):
	case i < len(entry.Params) && (p.Type == 0 || entry.Rest == "" || !s.traits.Properties):
		given = entry.Params[i]
	case !injected && (typ.lib == nil || !typ.lib.IsType() || typ.lib.Text || typ.element != nil):
		given = string(entry.Rest)
	}
	isInput := given == "text" || given == "data" || given == "entry-name"
	switch {
	case isInput && (!injected || source != nil) && (entry == nil || !namedInPath(entry.Typed, path, fn.module.String(p.Name))):
		l := s.newInput(spec.Holds(given), rootIdentity(mix(uint64(fn.id), uint64(i))<<1|1), site{module: fn.module, span: p.Span}, fn.module.String(p.Name))
		if source != nil {
			l.clear(clearedBy(source.Clears))
			l.marks |= weakSource * marks(boolToInt(source.Weak))
		}
		if entry != nil && namedInPath(entry.Segments, path, fn.module.String(p.Name)) {
			l.clear(anyPath)
		}
		if entry != nil {
			l.marks |= validated*marks(boolToInt(entry.Validated)) | weakSource*marks(boolToInt(entry.Weak)) | guessedSource*marks(boolToInt(entry.Named != nil))
		}
		return tainted([]label{l})
	case isInput || given == "" || given == "_":
		if entry == nil || typ.lib == nil || !typ.lib.IsType() || typ.lib.Text || typ.lib.Scalar {
			return unknown
		}
		return s.embodied(typ)
	case shared[given] != nil:
		return shared[given]
	}
	if typ.lib == nil || !typ.lib.IsType() {
		typ = &value{lib: s.library.Path(given), flags: made | guessed*valueFlags(boolToInt(entry.Named != nil))}
	}
	v := s.embodied(typ)
	if shared != nil {
		shared[given] = v
	}
	return v
}

func namedInPath(finder *spec.Pattern, path, param string) bool {
	return finder != nil && slices.ContainsFunc(finder.Regexp().FindAllStringSubmatch(path, -1), func(groups []string) bool { return slices.Contains(groups[1:], param) })
}

// conventionFor returns the entry that a function's parameter names suggest, or nil.
func (s *solver) conventionFor(fn *function) (best *spec.Entry) {
	for _, entry := range s.library.Conventions {
		fits := entry.Named != nil && len(fn.params) >= len(entry.Named) && (entry.File == nil || spec.MatchAny(entry.File, fn.module.Path))
		for i := 0; fits && i < len(entry.Named); i++ {
			fits = false
			for choice := range strings.SplitSeq(entry.Named[i], "|") {
				fits = fits || choice == strings.TrimLeft(fn.module.String(fn.params[i].Name), "_") || choice == "*"
			}
			// A declared type of the project's own says that the name means something else.
			fits = fits && s.typeIn(fn.module, s.classOf(fn), fn.params[i].Type).class == nil
		}
		if fits && (best == nil || len(entry.Named) > len(best.Named)) {
			best = entry
		}
	}
	return best
}

func (s *solver) hasSourceParameter(fn *function) bool {
	for i := range fn.params {
		if source, _ := s.parameterSpec(fn, &fn.params[i]); source != nil {
			return true
		}
	}
	return false
}
