package csharp

import (
	"strings"

	"github.com/sluice/sluice/internal/analysis/ir"
	"github.com/sluice/sluice/internal/analysis/lang"
	"github.com/sluice/sluice/internal/analysis/syntax"
)

// deliver names the extension method that takes a mediator's message to its handler.
const deliver = "<deliver>"

// someInstance is a name that nothing declares, so its value is known only by the type that it is cast to.
const someInstance = "<instance>"

// handlesMessage reports whether a method is the Handle of a class that implements IRequestHandler, ICommandHandler or the like.
func (l *lowerer) handlesMessage(method syntax.Node) bool {
	if spelling(method.Field("name")) != "Handle" || !method.Field("body").Exists() || l.class.Child("type_parameter_list").Exists() {
		return false
	}
	for base := range l.class.Child("base_list").Children {
		if typeArgument(base).Exists() && strings.HasSuffix(spelling(base), "Handler") {
			return method.Field("parameters").First().Kind() == "parameter"
		}
	}
	return false
}

// delivery gives the type of a handler's message an extension method that calls the handler.
func (l *lowerer) delivery(method syntax.Node) ir.Ref {
	const message = "<message>"
	b, at := l.b, lang.At(method.Field("name"))
	b.BeginFunc(ir.Def{Name: deliver, Flags: ir.Static | ir.Extension | ir.Private, Span: at, NameSpan: at})
	b.Param(ir.Def{Name: message, Type: l.typ(method.Field("parameters").First().Field("type")), Span: at})
	instance := b.Cast(at, b.Name(at, someInstance), l.rawType(l.class.Field("name")))
	return b.EndFunc(b.Return(at, b.Call(at, b.Load(at, instance, "Handle"), b.Name(at, message), b.Null(at))))
}

// mediated lowers mediator.Send(message), and gives none for another call.
func (l *lowerer) mediated(n, owner syntax.Node, name string) ir.Ref {
	arguments := n.Field("arguments")
	if name != "Send" && name != "Publish" || !arguments.First().Exists() {
		return 0
	}
	b, at, mark, receiver := l.b, lang.At(n), len(l.stack), strings.ToLower(strings.TrimPrefix(spelling(owner), "_"))
	certain := strings.HasSuffix(receiver, "mediator") || receiver == "mediatr"
	if !certain && receiver != "sender" {
		return 0
	}
	message := l.keep(at, l.expression(lastOperand(arguments.First())))
	if !certain {
		// It may be the project's own kind of sender.
		values := []ir.Ref{message}
		for argument := arguments.First().Next(); argument.Exists(); argument = argument.Next() {
			values = append(values, l.expression(lastOperand(argument)))
		}
		l.stack.Step(b.Call(at, b.Load(at, l.expression(owner), name), values...))
	}
	l.stack.Step(b.Call(at, b.Load(at, message, deliver)))
	return l.sequence(at, mark)
}

// impliedAttribute returns the attribute that stands for a gRPC service's method, which has none of its own. It gives none for another method.
func (l *lowerer) impliedAttribute(method syntax.Node) ir.Ref {
	if spelling(lastChild(method.Field("parameters")).Field("type")) != "ServerCallContext" || !hasModifier(method, "override") ||
		!strings.HasSuffix(spelling(l.class.Child("base_list").First()), "Base") {
		return 0
	}
	at := lang.At(method.Field("name"))
	return l.b.Load(at, l.b.Load(at, l.b.Import(at, "Grpc"), "Core"), "BindServiceMethodAttribute")
}

// backgroundJob lowers Hangfire's Enqueue<T>(service => ...) as a call of the lambda with some T. It gives none for another call.
func (l *lowerer) backgroundJob(n, function syntax.Node) ir.Ref {
	name, job := spelling(function), lastOperand(n.Field("arguments").First())
	if name != "Enqueue" && name != "Schedule" || job.Kind() != "lambda_expression" || !typeArgument(lastChild(function)).Exists() {
		return 0
	}
	b, at := l.b, lang.At(n)
	return b.Call(at, l.expression(job), b.Cast(at, b.Name(at, someInstance), l.typ(typeArgument(lastChild(function)))))
}
