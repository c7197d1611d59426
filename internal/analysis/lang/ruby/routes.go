package ruby

import (
	"cmp"
	"path"
	"slices"
	"strings"
)

// A routeScope is what the blocks around a line of config/routes.rb give it.
type routeScope struct {
	// path starts the routes written here, and module their controllers' names.
	path, module, controller string
	// collection and member are the paths of the resource around it.
	collection, member string
}

// isRouteFile reports whether a file is one that config/routes.rb takes in with "draw".
func isRouteFile(file string) bool { return strings.Contains("/"+file, "/config/routes/") }

// engineScope gives Shop::Engine's routes the module Shop.
func engineScope(application node) (scope routeScope) {
	if names := constantPath(application, nil); len(names) > 1 && names[len(names)-1].Text() == "Engine" {
		for _, name := range names[:len(names)-1] {
			scope.module = path.Join(scope.module, name.Text())
		}
	}
	return scope
}

// routes pushes a call for each route that a block of the routing language declares.
func (l *lowerer) routes(body node, scope routeScope) {
	for n := first(body); n.Exists(); n = next(n) {
		inner, name := scope, word(first(n.Field("arguments")))
		switch macro := macroName(n); macro {
		case "get", "post", "put", "patch", "delete", "options", "match", "root":
			l.verbRoute(n, macro, scope)
			continue
		case "resources", "resource":
			for arg := first(n.Field("arguments")); word(arg) != ""; arg = next(arg) {
				inner = l.resource(n, word(arg), macro == "resources", scope)
			}
		case "namespace":
			inner.path, inner.module = path.Join(scope.path, optionText(n, "path", name)), path.Join(scope.module, optionText(n, "module", name))
		case "scope":
			inner.path, inner.module = path.Join(scope.path, optionText(n, "path", name)), path.Join(scope.module, optionText(n, "module", ""))
			inner.controller = optionText(n, "controller", scope.controller)
		case "controller":
			inner.controller = name
		case "member":
			inner.path = scope.member
		case "collection":
			inner.path = scope.collection
		}
		switch n.Kind() {
		case "call":
			l.routes(n.Field("block").Field("body"), inner)
		case "if", "unless", "elsif", "then", "else", "if_modifier", "unless_modifier":
			l.routes(n, scope)
		}
	}
}

func optionText(call node, key, fallback string) string {
	if value := option(call, key); value.Exists() {
		return word(value)
	}
	return fallback
}

// words gives a symbol, or a list of them.
func words(n node) (all []string) {
	if word(n) != "" {
		return []string{word(n)}
	}
	for item := range n.Children {
		all = append(all, word(item))
	}
	return all
}

// resource declares the usual actions, and returns the scope of the resource's block.
func (l *lowerer) resource(n node, name string, many bool, scope routeScope) routeScope {
	scope.module, scope.collection = path.Join(scope.module, optionText(n, "module", "")), path.Join(scope.path, optionText(n, "path", name))
	scope.controller, scope.member, scope.path = optionText(n, "controller", plural(name)), scope.collection, scope.collection
	if many {
		param := optionText(n, "param", "id")
		scope.controller, scope.member, scope.path = optionText(n, "controller", name), scope.collection+"/:"+param, scope.collection+"/:"+singular(name)+"_"+param
	}
	only, except := option(n, "only"), words(option(n, "except"))
	for _, r := range [...]struct{ action, method, path string }{
		{"index", "GET", scope.collection},
		{"create", "POST", scope.collection},
		{"new", "GET", scope.collection + "/new"},
		{"edit", "GET", scope.member + "/edit"},
		{"show", "GET", scope.member},
		{"update", "PATCH,PUT", scope.member},
		{"destroy", "DELETE", scope.member},
	} {
		if (many || r.action != "index") && (!only.Exists() || slices.Contains(words(only), r.action)) && !slices.Contains(except, r.action) {
			l.route(n, r.method, r.path, scope.module, scope.controller, r.action)
		}
	}
	return scope
}

func (l *lowerer) verbRoute(n node, verb string, scope routeScope) {
	arg := first(n.Field("arguments"))
	pattern, target := word(arg), optionText(n, "to", "")
	switch {
	case verb == "root":
		verb, pattern, target = "get", "", cmp.Or(target, pattern)
	case arg.Kind() == "pair":
		pattern, target = word(arg.Field("key")), word(arg.Field("value"))
	}
	switch optionText(n, "on", "") {
	case "member":
		scope.path = scope.member
	case "collection":
		scope.path = scope.collection
	}
	controller, action, named := strings.Cut(target, "#")
	if !named {
		folder, last := path.Split(strings.Trim(pattern, "/"))
		controller = optionText(n, "controller", cmp.Or(scope.controller, strings.TrimSuffix(folder, "/")))
		action = optionText(n, "action", cmp.Or(target, strings.ReplaceAll(last, "-", "_")))
	}
	if verb == "match" {
		if verb = strings.Join(words(option(n, "via")), ","); verb == "all" || verb == "" {
			verb = "any"
		}
	}
	l.route(n, strings.ToUpper(verb), path.Join(scope.path, pattern), scope.module, controller, action)
}

func (l *lowerer) route(n node, method, pattern, module, controller, action string) {
	if controller == "" || action == "" {
		return
	}
	if strings.HasPrefix(controller, "/") {
		module = ""
	}
	span, names := at(n), strings.Split(path.Join("/", module, controller+"_controller")[1:], "/")
	for i, name := range names {
		names[i] = camelize(name)
	}
	handler := l.b.Load(span, l.constant(span, names), action)
	l.stack.Push(l.b.Call(span, l.b.Name(span, routeName), l.b.String(span, method), l.b.String(span, path.Join("/", pattern)), handler))
}
