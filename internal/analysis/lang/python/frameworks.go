package python

import (
	"strings"

	"github.com/sluice/sluice/internal/analysis/ir"
	"github.com/sluice/sluice/internal/analysis/lang"
)

// keywordOf returns the value of a call's keyword argument.
func keywordOf(call node, name string) node {
	for argument := first(call.Field("arguments")); argument.Exists(); argument = next(argument) {
		if argument.Kind() == "keyword_argument" && first(argument).Text() == name {
			return argument.Field("value")
		}
	}
	return node{}
}

// queuedCall lowers task.delay(...) and task.apply_async(...) to the call that a worker will make. It returns 0 for any other call.
func (l *lowerer) queuedCall(n node) ir.Ref {
	method, arguments := first(n), n.Field("arguments")
	if method.Kind() != "attribute" || arguments.Kind() != "argument_list" || first(method).Text() == l.receiver {
		return 0
	}
	mark := len(l.stack)
	switch lastName(method) {
	case "delay", "delay_on_commit":
		l.pushElements(arguments)
	case "apply_async":
		positional, named := keywordOf(n, "args"), keywordOf(n, "kwargs")
		switch given := first(arguments); given.Kind() {
		case "tuple", "list":
			positional = given
		case "keyword_argument":
		default:
			return 0 // a process pool's, which takes the function first
		}
		if keywordOf(n, "func").Exists() {
			return 0
		}
		if positional.Exists() {
			l.stack.Push(l.b.Spread(at(positional), l.expression(positional), false))
		}
		if named.Exists() {
			l.stack.Push(l.b.Spread(at(named), l.expression(named), true))
		}
	default:
		return 0
	}
	task := l.expression(first(method))
	// The caller gets a receipt, and not the task's result.
	return l.b.Seq(at(n), l.b.Call(at(n), task, l.stack.Pop(mark)...), l.b.Call(at(n), l.b.Name(at(n), "<queued>")))
}

// declaredType lowers the type of a parameter or field. Text that a validator holds to plain words is as harmless as a number.
func (l *lowerer) declaredType(annotation, preset node) ir.Ref {
	constrained := func(marker node) bool {
		if marker.Kind() == "type" {
			marker = first(marker)
		}
		if marker.Kind() != "call" {
			return false
		}
		pattern := keywordOf(marker, "pattern").Text() + keywordOf(marker, "regex").Text()
		return lang.AdmitsOnlyWords(strings.Trim(strings.TrimPrefix(pattern, "r"), `"'`))
	}
	if annotation.Exists() && (constrained(preset) || constrained(annotation) || lastName(annotation) == "Annotated" && constrained(next(typeArgument(first(annotation))))) {
		return l.b.Name(at(annotation), "int")
	}
	return l.typeOf(annotation)
}

// maxHeaderDistance is how many statements after a response is made its type is looked for.
const maxHeaderDistance = 8

// noteResponseType finds, for "response = make_response(...)", the content type that the next statements give it.
func (l *lowerer) noteResponseType(statement node) {
	assignment := first(statement)
	if assignment.Kind() != "assignment" {
		return
	}
	call := assignment.Field("right")
	if maker := lastName(call); call.Kind() != "call" || maker != "make_response" && maker != "Response" && maker != "HttpResponse" {
		return
	}
	for range maxHeaderDistance {
		if statement = next(statement); first(statement).Kind() != "assignment" {
			continue
		}
		field, isOwn := strings.CutPrefix(first(first(statement)).Text(), first(assignment).Text())
		if !isOwn {
			continue
		}
		value := first(statement).Field("right")
		switch strings.ToLower(strings.Trim(strings.TrimPrefix(field, ".headers"), `.[]"'`)) {
		case "content-type", "content_type", "mimetype":
			if text, ok := plainString(value); ok {
				l.response, l.responseType = call, text
			}
		case "content-disposition":
			if strings.HasPrefix(strings.TrimLeft(value.Text(), `f"'`), "attachment") {
				l.response, l.responseType = call, "application/octet-stream"
				return
			}
		}
	}
}
