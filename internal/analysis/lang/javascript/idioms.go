package javascript

import (
	"slices"
	"strings"

	"github.com/sluice/sluice/internal/analysis/ir"
	"github.com/sluice/sluice/internal/analysis/lang"
	"github.com/sluice/sluice/internal/analysis/syntax"
)

// Some frameworks are told apart by the shape of the code alone. These give each shape a name or call that specs can describe.

// hasParsingPipe reports whether a parameter's decorator names a NestJS pipe that lets no free text through.
func hasParsingPipe(parameter syntax.Node) bool {
	for decorator := parameter.First(); decorator.Kind() == "decorator"; decorator = decorator.Next() {
		for pipe := range decorator.First().Field("arguments").Children {
			if pipe.Kind() == "new_expression" {
				pipe = pipe.Field("constructor")
			}
			switch pipe.Text() {
			case "ParseIntPipe", "ParseFloatPipe", "ParseBoolPipe", "ParseUUIDPipe", "ParseEnumPipe", "ParseDatePipe":
				return true
			}
		}
	}
	return false
}

// isKoaGenerator reports whether a function is written for Koa 1, which passes its context as "this".
func isKoaGenerator(n syntax.Node) bool {
	if !strings.HasPrefix(n.Kind(), "generator_function") {
		return false
	}
	body := n.Field("body").Text()
	return slices.ContainsFunc([]string{"this.body =", "this.status =", "this.request.", "this.redirect(", "this.throw(", "yield this.render("},
		func(use string) bool { return strings.Contains(body, use) })
}

// holdsResolvers reports whether an object's key is one of GraphQL's root types.
func holdsResolvers(key string) bool { return key == "Query" || key == "Mutation" }

// describesField reports whether an object is a GraphQL field that takes arguments.
func describesField(object syntax.Node) bool { return valueOf(object, "args").Exists() }

// listenerCall lowers target.onmessage = f to the call of addEventListener that means the same. It returns 0 for any other assignment.
func (l *lowerer) listenerCall(n syntax.Node) ir.Ref {
	at, left := lang.At(n), n.Field("left")
	if left.Field("property").Text() != "onmessage" {
		return 0
	}
	mark := len(l.stack)
	target := l.keep(at, l.expr(left.Field("object")))
	listener := l.keep(at, l.named(n.Field("right"), left))
	l.stack.Push(l.b.Call(at, l.b.Load(at, target, "addEventListener"), l.b.String(at, "message"), listener))
	l.stack.Push(l.b.Assign(at, l.b.Load(lang.At(left), target, "onmessage"), listener))
	return l.seq(n, mark)
}

// readsRequest reports whether a loop is for await (chunk of req), whose elements specs see as the member "for-await".
func readsRequest(loop syntax.Node) bool {
	stream := loop.Field("right").Text()
	return (stream == "req" || stream == "request") && loop.Child("await").Exists()
}

// wordValidator lowers the callee of a schema's rule that admits only plain words, as a rule that specs know to be as strict.
// It returns 0 for any other call.
func (l *lowerer) wordValidator(call syntax.Node) ir.Ref {
	pattern := call.Field("arguments").First()
	if pattern.Kind() != "regex" || strings.Contains(pattern.Field("flags").Text(), "m") {
		return 0
	}
	callee := call.Field("function")
	method := callee.Field("property").Text()
	switch {
	case method != "regex" && method != "pattern" && callee.Text() != "Matches" || !lang.AdmitsOnlyWords(pattern.Field("pattern").Text()):
		return 0
	case method == "":
		return l.b.Name(lang.At(callee), "Number")
	case strings.Contains(call.Field("arguments").Text(), "invert"):
		return 0
	}
	return l.b.Load(lang.At(callee), l.expr(callee.Field("object")), "uuid")
}
