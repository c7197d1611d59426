package php

import (
	"strings"

	"github.com/sluice/sluice/internal/analysis/ir"
	"github.com/sluice/sluice/internal/analysis/lang"
	"github.com/sluice/sluice/internal/analysis/syntax"
)

// clientMark annotates a property that the browser can set.
const clientMark = "<client>"

// sessionHelper lowers session(key) and session([key => value]) as the calls on the session that they stand for.
func (l *lowerer) sessionHelper(n syntax.Node) ir.Ref {
	at, arguments, method := lang.At(n), n.Field("arguments"), "get"
	if !arguments.First().Exists() {
		return 0
	}
	if arguments.First().First().Kind() == "array_creation_expression" {
		method = "put"
	}
	return l.call(n, l.b.Load(at, l.builtIn(at, "session"), method))
}

func (l *lowerer) isSessionFacade(class syntax.Node) bool {
	return strings.HasSuffix(class.Text(), "Session") && l.qualify(class.Text()) == `Illuminate\Support\Facades\Session`
}

func (l *lowerer) isJob(class syntax.Node) bool {
	return isName(class) && strings.Contains(l.qualify(class.Text()), `\Jobs\`)
}

// handled runs a job, as the queue does some time after it is dispatched.
func (l *lowerer) handled(at ir.Span, job ir.Ref) ir.Ref {
	return l.b.Seq(at, l.b.Call(at, l.b.Load(at, job, "handle")), l.b.Number(at))
}

// noteRequest records a parameter whose type is a Laravel request, and pushes the check that a form request makes of itself.
func (l *lowerer) noteRequest(at ir.Span, parameter string, typ syntax.Node) {
	if !strings.HasSuffix(typ.Text(), "Request") || len(l.requests) >= maxVariables {
		return
	}
	switch name := l.qualify(typ.Text()); {
	case strings.Contains(name, `\Http\Requests\`):
		l.stack.Step(l.b.Call(at, l.b.Load(at, l.b.Name(at, parameter), formCheck)))
	case !strings.HasPrefix(name, `Illuminate\`):
		return
	}
	l.requests = append(l.requests, parameter)
}

// isClientProperty reports whether a property is public text in a Livewire component. Others mostly hold models, which the browser cannot change.
func (l *lowerer) isClientProperty(property, element syntax.Node) bool {
	if l.parentName != `Livewire\Component` || property.Child("visibility_modifier").Text() != "public" || strings.Contains(property.Field("attributes").Text(), "Locked") {
		return false
	}
	_, isText := plainString(element.Field("default_value"))
	return isText || strings.TrimPrefix(property.Field("type").Text(), "?") == "string"
}
