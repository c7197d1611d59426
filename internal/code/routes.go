package code

import (
	"slices"
	"strings"

	"github.com/sluice/sluice/internal/finding"
)

// Routes lists the routes by which input gets to a finding: those that lead to both its sink and one of its inputs.
// If none does, as with stored data, it lists those that lead to either.
func (v *View) Routes(f *finding.Finding) []finding.Route {
	toSink := v.handlers(v.Enclosing(f.Location))
	var toSource []*Function
	feeds, asked := map[*Function]bool{}, map[*Function]bool{}
	for _, at := range f.Sources() {
		if function := v.Enclosing(at); !asked[function] {
			asked[function] = true
			for _, handler := range v.handlers(function) {
				if !feeds[handler] {
					feeds[handler], toSource = true, append(toSource, handler)
				}
			}
		}
	}
	handlers := slices.DeleteFunc(slices.Clone(toSink), func(handler *Function) bool { return !feeds[handler] })
	if len(handlers) == 0 {
		handlers = slices.Concat(toSink, toSource)
	}
	var routes []finding.Route
	for _, handler := range handlers {
		for _, route := range handler.Routes {
			route.Guards = slices.DeleteFunc(slices.Clone(route.Guards), handler.declaresRoute)
			routes = append(routes, route)
		}
	}
	return routes
}

// handlers lists the functions with routes that lead to a function.
func (v *View) handlers(function *Function) []*Function {
	if function == nil {
		return nil
	}
	if known, ok := v.handlersOf.Load(function); ok {
		return known.([]*Function)
	}
	var handlers []*Function
	for f := range function.Reaching {
		if len(f.Routes) > 0 {
			handlers = append(handlers, f)
		}
	}
	v.handlersOf.Store(function, handlers)
	return handlers
}

// declaresRoute reports whether a guard is only the decorator of another of the function's routes.
func (f *Function) declaresRoute(guard string) bool {
	for _, rest := range strings.Split(strings.ReplaceAll(guard, "'", `"`), `("`)[1:] {
		path, _, closed := strings.Cut(rest, `"`)
		if closed && path != "" && slices.ContainsFunc(f.Routes, func(r finding.Route) bool { return r.Path == path }) {
			return true
		}
	}
	return false
}
