package ruby

import (
	"path"
	"strings"

	"github.com/sluice/sluice/internal/analysis/ir"
)

// viewFolder gives the folder that the current controller takes its views from, or "".
func (l *lowerer) viewFolder() string {
	if l.class != nil {
		if folder, ok := strings.CutSuffix(l.class.folder, "_controller"); ok {
			return folder
		}
	}
	return ""
}

func (l *lowerer) renderView(span ir.Span, name string, locals ir.Ref) ir.Ref {
	return l.b.Call(span, l.b.Name(span, renderName), l.b.String(span, name), l.self(span), locals)
}

// declareLayout gives a controller one method that renders its layout, which spares each action from doing so.
func (l *lowerer) declareLayout(class, body node) {
	layout, span := l.viewFolder(), at(class)
	if layout == "" {
		return
	}
	for n := first(body); n.Exists(); n = next(n) {
		if macroName(n) == "layout" && first(n.Field("arguments")).Kind() == "string" {
			layout = word(first(n.Field("arguments")))
		}
	}
	l.b.Method(l.function(ir.Def{Name: "<layout>", Span: span, NameSpan: span, Flags: ir.Private}, func() ir.Ref {
		return l.renderView(span, "layouts/"+layout, 0)
	}))
}

// explicitView renders the view that a call names, and returns 0 if it names none.
func (l *lowerer) explicitView(call node, method string) ir.Ref {
	if method != "render" && method != "render_to_string" && method != "erb" {
		return 0
	}
	name, isPartial := word(first(call.Field("arguments"))), false
	for _, key := range [...]string{"template", "action", "partial"} {
		if given := word(option(call, key)); given != "" {
			name, isPartial = given, key == "partial"
		}
	}
	if name == "" {
		return 0
	}
	folder, base := path.Split(name)
	if folder == "" && method != "erb" {
		folder = l.viewFolder()
	}
	if isPartial {
		base = "_" + base
	}
	var locals ir.Ref
	if given := option(call, "locals"); given.Exists() {
		locals = l.lowerAgain(given)
	}
	return l.renderView(at(call), strings.TrimPrefix(path.Join(folder, base), "/"), locals)
}

// lowerAgain lowers a view's locals a second time. Views named inside them are left out, or nesting would double the cost at each level.
func (l *lowerer) lowerAgain(locals node) (ref ir.Ref) {
	if l.repeating {
		return 0
	}
	l.repeating = true
	ref = l.expression(locals)
	l.repeating = false
	return ref
}
