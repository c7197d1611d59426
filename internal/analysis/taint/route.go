package taint

import (
	"slices"
	"strings"

	"github.com/sluice/sluice/internal/analysis/ir"
	"github.com/sluice/sluice/internal/analysis/spec"
)

// A router is a group of routes that share a path and middleware.
type router struct {
	prefix     string
	guards     []site
	pathGuards []pathGuard
	// enrichers are the middleware that store something on the request.
	enrichers []handler
	parent    mount
}

// A mount is a place in a router: only the middleware added before it applies.
type mount struct {
	router *router
	guards int
}

type route struct {
	entry        *spec.Entry
	method, path string
	handler      *function
	guards       []site
	mount
	// namedGuards are those that are declared outside the code.
	namedGuards []string
	// schema describes the fields of the handler's input.
	schema []argument
	// inherited: it was found by its base class, so a route with a path replaces it.
	inherited bool
}

type routeKey struct {
	handler      *function
	closure      *object
	method, path string
	router       *router
}

func (s *solver) mountOn(v *value) mount {
	if v != nil && s.openGroup != nil && isModule(v) {
		return mount{s.openGroup, len(s.openGroup.guards)}
	}
	if v == nil || len(v.objects) == 0 {
		return mount{}
	}
	o := v.objects[0]
	if o.router == nil {
		o.router = &router{}
	}
	return mount{o.router, len(o.router.guards)}
}

func joinRoute(prefix, path string) string {
	if prefix == "" || path == "" {
		return prefix + path
	}
	return strings.TrimSuffix(prefix, "/") + "/" + strings.TrimPrefix(path, "/")
}

// textsAt returns the strings at some places, each of which may be a list.
func (s *solver) textsAt(c *call, places []spec.Place) (texts []string) {
	for _, arg := range s.at(c, places) {
		elements, isList := s.positions(arg.value)
		if !isList {
			elements = []*value{arg.value}
		}
		for _, v := range elements {
			if v.hasText() {
				texts = append(texts, strings.ReplaceAll(v.text, hole, "…"))
			} else if v.lib != nil && !v.is(made) && httpMethodIn(v.lib.Name) != "" {
				texts = append(texts, httpMethodIn(v.lib.Name))
			}
		}
		if len(texts) == 0 && arg.ref != 0 && httpMethodIn(s.lastName(c.module, arg.ref).text) != "" && len(arg.value.objects) == 0 {
			texts = append(texts, httpMethodIn(s.lastName(c.module, arg.ref).text))
		}
	}
	return texts
}

func (s *solver) pathOf(entry *spec.Entry, c *call) string {
	for _, text := range s.textsAt(c, entry.Path) {
		if httpMethodIn(text) != text {
			return text
		}
	}
	return ""
}

func httpMethodIn(name string) string {
	name = strings.ToUpper(name[strings.LastIndexByte(name, '.')+1:])
	for _, affix := range []string{"DO_", "DO", "ADD_", "ON_", "METHOD"} {
		name = strings.TrimPrefix(name, affix)
	}
	if name = strings.TrimSuffix(name, "MAPPING"); slices.Contains([]string{"GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS"}, name) {
		return name
	}
	return ""
}

func (s *solver) newRoute(entry *spec.Entry, c *call, fn *function) *route {
	r := &route{entry: entry, path: s.pathOf(entry, c), handler: fn, mount: s.mountOn(c.receiver)}
	for _, method := range entry.Method {
		if r.method == "" && method.Word != "" {
			r.method = method.Word
		} else if r.method == "" {
			r.method = strings.ToUpper(strings.Join(s.textsAt(c, []spec.Place{method.Place}), ","))
		}
	}
	if method, path, ok := strings.Cut(r.path, " "); ok && httpMethodIn(method) == method {
		r.method, r.path = method, strings.TrimSpace(path)
	}
	if r.method == "" {
		r.method = httpMethodIn(c.name.text)
	}
	if r.method == "" && entry.Methods != nil {
		r.method = httpMethodIn(fn.name.text)
	}
	if r.method == "" {
		r.method = "ANY"
	}
	if r.path == "" && (r.method == "RPC" || r.method == "TOOL" && entry.Call == nil) {
		r.path = fn.name.text
	}
	r.guards, r.schema = s.sitesOf(c, s.at(c, entry.Guards)), s.at(c, entry.Schema)
	return r
}

// sitesOf returns where middleware is written, taking list literals apart.
func (s *solver) sitesOf(c *call, args []argument) (sites []site) {
	for _, arg := range args {
		if arg.ref == 0 || arg.value.constant() && !s.traits.NamedCallables {
			continue
		}
		refs := []ir.Ref{arg.ref}
		if n := s.node(int32(arg.ref)); n.Op == ir.OpArray || n.Op == ir.OpTuple {
			refs = s.list(n.A)
		}
		for _, ref := range refs {
			sites = appendNew(sites, site{module: c.module, span: s.node(int32(ref)).Span})
		}
	}
	return sites
}

// addRoute registers the last of a call's handlers, behind the others. It reports whether there was one.
func (s *solver) addRoute(entry *spec.Entry, c *call, args []argument) bool {
	last := len(args) - 1
	for last >= 0 && len(s.handlersIn(args[last].value, entry)) == 0 {
		last--
	}
	if last < 0 {
		return false
	}
	var chain []handler
	for _, arg := range slices.Concat(s.at(c, entry.Guards), args[:last]) {
		chain = append(chain, s.handlersIn(s.published(arg.value), entry)...)
	}
	guards := s.sitesOf(c, args[:last])
	for ref := args[last].ref; s.node(int32(ref)).Op == ir.OpCall && len(s.list(s.node(int32(ref)).B)) > 0; {
		// A handler that is wrapped where it is registered is guarded by its wrappers.
		wrapper := s.node(int32(ref))
		guards = append(guards, site{module: c.module, span: s.node(wrapper.A).Span})
		inner := s.list(wrapper.B)
		ref = inner[len(inner)-1]
	}
	for _, h := range s.handlersIn(s.published(args[last].value), entry) {
		r := s.newRoute(entry, c, h.function)
		r.guards = slices.Concat(r.guards, guards, s.annotationSites(h.function))
		s.register(r, chain, h)
	}
	return true
}

// register lists a route, and schedules its handler to run after its middleware.
func (s *solver) register(r *route, chain []handler, h handler) {
	s.setUps++
	if r.method == "RPC" && s.traits.MultipleResults && !s.takesMessage(h.function) {
		return
	}
	key := routeKey{h.function, h.closure, r.method, r.path, r.router}
	if s.registered[key] || len(s.registered) > 50*int(s.functions) {
		return
	}
	s.registered[key] = true
	if r.entry.Role == "" || r.entry.Role == "route" {
		s.routes = append(s.routes, r)
	}
	if r.entry.Role == "" || r.entry.Role == "route" || r.entry.Renders != nil || r.entry.Returns != nil {
		if fn := h.function; fn.entry == nil && len(r.entry.Returns)+len(r.entry.Renders) > 0 {
			fn.id, s.functions = s.functions+1, s.functions+1 // its earlier summaries did not check its result
		}
		h.function.entry = r.entry
		h.function.openPath = h.function.openPath || r.path == "" || strings.ContainsAny(r.path, "<{:*(…[")
	}
	if h.closure != nil {
		s.published(h.closure.value())
	}
	// Only middleware that stores something on the request needs to run before each handler.
	var enrichers []handler
	for _, before := range chain {
		if before.function.storesInFirstParameter() {
			enrichers = append(enrichers, before)
		} else if key := (routeKey{handler: before.function, closure: before.closure}); !s.registered[key] {
			s.registered[key] = true
			s.schedule(before.function, func() { s.callHandler(before, &route{entry: r.entry}, nil) })
		}
	}
	s.schedule(h.function, func() {
		shared := map[string]*value{}
		for _, before := range append(r.enrichers(), enrichers...) {
			if !before.function.addsNothing && len(r.entry.Params) > 0 {
				s.maybe(func() *value { return s.callHandler(before, &route{entry: r.entry}, shared) })
				before.function.addsNothing = !s.wasEnriched(shared[r.entry.Params[0]])
			}
		}
		s.callHandler(h, r, shared)
	})
}

// wasEnriched reports whether a request has gained input of its own, or something to call.
func (s *solver) wasEnriched(request *value) bool {
	return request != nil && slices.ContainsFunc(request.objects[0].fields, func(c *cell) bool {
		v := c.value
		return v != nil && request.lib.Member(c.name.text) == nil && (s.holdsInput(v) || v.class != nil || v.lib != nil && v.lib.IsType())
	})
}

// use adds middleware to a router, or mounts other routers on it.
func (s *solver) use(entry *spec.Entry, c *call, args []argument) {
	path, on := s.pathOf(entry, c), s.mountOn(c.receiver)
	var guards []site
	mounted := false
	for _, arg := range args {
		if v := arg.value; len(v.objects) > 0 && v.objects[0].router != nil && v.lib != nil && v.objects[0].router != on.router {
			if child := v.objects[0].router; child.parent.router == nil {
				via := &router{prefix: path, guards: guards, parent: on}
				child.parent = mount{via, len(guards)}
			}
			mounted = true
			continue
		}
		guards = append(guards, s.sitesOf(c, []argument{arg})...)
		for _, h := range s.handlersIn(s.published(arg.value), entry) {
			s.register(&route{entry: entry, handler: h.function}, nil, h)
			if on.router != nil && len(on.router.enrichers) < maxChain && h.function.storesInFirstParameter() {
				on.router.enrichers = append(on.router.enrichers, h)
			}
		}
	}
	if on.router != nil && !mounted {
		if path == "" || path == "/" || path == "*" {
			on.router.guards = appendNew(on.router.guards, guards...)
		} else {
			on.router.pathGuards = append(on.router.pathGuards, pathGuard{strings.TrimRight(path, "/*") + "/", guards, len(s.routes)})
		}
	}
}

// A pathGuard is middleware for the later routes of one router under a path.
type pathGuard struct {
	path   string
	guards []site
	after  int
}

// group makes a router under the receiver, and gives it to the call's callbacks.
func (s *solver) group(entry *spec.Entry, c *call, args []argument, result *value) *value {
	if result.lib == nil && c.receiver != nil {
		result = c.receiver
	}
	group := s.embodied(result)
	child := &router{prefix: s.pathOf(entry, c), guards: s.sitesOf(c, s.at(c, entry.Guards))}
	if c.receiver != nil && (s.openGroup != nil || !isModule(c.receiver)) {
		child.parent = s.mountOn(c.receiver)
	}
	group.objects[0].router = child
	outer := s.openGroup
	s.openGroup = child
	defer func() { s.openGroup = outer }()
	for _, arg := range args {
		for _, h := range s.handlersIn(arg.value, entry) {
			s.maybe(func() *value { return s.invoke(h.closureValue(s), c.site, group) })
		}
	}
	return group
}

func (h handler) closureValue(s *solver) *value {
	if h.closure != nil {
		return h.closure.value()
	}
	return s.closureFor(h.function).value()
}

// resolve returns a route's whole path and all of its guards.
func (s *solver) resolve(index int) (path string, guards []site) {
	r := s.routes[index]
	path, guards = r.path, slices.Concat(r.guards, classGuards(r.handler))
	for at, depth := r.mount, 0; at.router != nil && depth < maxDepth*2; at, depth = at.router.parent, depth+1 {
		var here []site
		for _, guard := range at.router.pathGuards {
			if (guard.after <= index || depth > 0) && (strings.HasPrefix(path, guard.path) || path == guard.path[:len(guard.path)-1]) {
				here = append(here, guard.guards...)
			}
		}
		path, guards = joinRoute(at.router.prefix, path), slices.Concat(at.router.guards[:at.guards], here, guards)
	}
	return path, guards
}

func (m mount) enrichers() (all []handler) {
	for depth := 0; m.router != nil && depth < maxDepth; m, depth = m.router.parent, depth+1 {
		all = slices.Concat(m.router.enrichers, all)
	}
	return all[max(0, len(all)-maxChain):]
}

func (fn *function) storesInFirstParameter() bool {
	nodes := fn.module.Nodes
	return len(fn.params) > 0 && slices.ContainsFunc(fn.nodes(), func(n ir.Node) bool {
		return n.Op == ir.OpAssign && nodes[n.A].Op == ir.OpLoad && nodes[nodes[n.A].A].Op != ir.OpLoad && ir.Str(nodes[nodes[n.A].A].B) == fn.params[0].Name
	})
}

// takesMessage tells an RPC from its server's other methods: it ends in a message or a stream, and returns an error.
func (s *solver) takesMessage(fn *function) bool {
	if len(fn.params) == 0 || len(fn.params) > 2 || fn.Result == 0 {
		return false
	}
	last := fn.params[len(fn.params)-1]
	typ := s.typeIn(fn.module, fn.owner, last.Type)
	return last.Type != 0 && typ.element == nil && (typ.lib == nil || typ.lib == s.library.Foreign)
}
