package ruby

import (
	"path"
	"strings"

	"github.com/sluice/sluice/internal/analysis/ir"
	"github.com/sluice/sluice/internal/analysis/lang"
)

const localsName = "<locals>"

// LowerView lowers a template's code, with the text around it blanked, to a function of
// two parameters: the object whose instance variables it reads, and its locals.
func LowerView(b *ir.Builder, source lang.Source) (ir.Ref, error) {
	l, err := newLowerer(b, source)
	if err != nil {
		return 0, err
	}
	span := at(l.root)
	l.frame, l.method.isView = frame{hasSelf: true, lendsSelf: true}, true
	b.BeginFunc(ir.Def{Span: span})
	b.Param(ir.Def{Name: selfName})
	b.Param(ir.Def{Name: localsName})
	return b.EndFunc(l.expression(l.root)), nil
}

// viewFolder gives the folder that the current controller or template takes its views from, or "".
func (l *lowerer) viewFolder() string {
	if l.method.isView {
		_, folder, _ := strings.Cut("/"+path.Dir(l.path), "/views/")
		return folder
	}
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

// explicitView renders the view that a call names, and returns 0 if it names none.
func (l *lowerer) explicitView(call node, method string) ir.Ref {
	if method != "render" && method != "render_to_string" && method != "erb" {
		return 0
	}
	arg := first(call.Field("arguments"))
	name, isPartial := word(arg), l.method.isView && method != "erb"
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
	} else if isPartial && word(arg) != "" {
		locals = l.lowerAgain(next(arg))
	}
	return l.renderView(at(call), strings.TrimPrefix(path.Join(folder, base), "/"), locals)
}

// lowerAgain lowers a view's locals a second time. Views named inside them are left out, or nesting would double the cost at each level.
func (l *lowerer) lowerAgain(locals node) (ref ir.Ref) {
	if l.repeating {
		return 0
	}
	l.repeating = true
	if locals.Kind() == "pair" {
		ref = l.hash(at(locals), locals)
	} else {
		ref = l.expression(locals)
	}
	l.repeating = false
	return ref
}
