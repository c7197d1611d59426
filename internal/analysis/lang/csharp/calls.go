package csharp

import (
	"strings"

	"github.com/sluice/sluice/internal/analysis/ir"
	"github.com/sluice/sluice/internal/analysis/lang"
	"github.com/sluice/sluice/internal/analysis/syntax"
)

func (l *lowerer) invocation(n syntax.Node) ir.Ref {
	b, at, function, arguments := l.b, lang.At(n), n.Field("function"), n.Field("arguments")
	name, first := spelling(function), lastOperand(arguments.First())
	if function.Kind() != "member_access_expression" && function.Kind() != "conditional_access_expression" {
		if name == "nameof" {
			return b.String(at, spelling(first))
		}
		return l.call(at, l.expression(function), arguments)
	}
	owner, last := operand(function), lastChild(arguments)
	if job := l.backgroundJob(n, function); job != 0 {
		return job
	}
	if sent := l.mediated(n, owner, name); sent != 0 {
		return sent
	}
	switch {
	case name == "ConfigureAwait", !first.Exists() && (name == "GetAwaiter" || name == "GetResult" && spelling(owner.Field("function")) == "GetAwaiter"):
		return l.expression(owner)
	case name == "TryGetValue" && last == arguments.First().Next() && last.Child("out").Exists():
		mark := len(l.stack)
		table, key := l.keep(lang.At(owner), l.expression(owner)), l.keep(lang.At(first), l.expression(first))
		l.stack.Step(l.store(at, lastOperand(last), b.Index(at, table, key)))
		l.stack.Step(b.Call(at, b.Load(lang.At(function), table, "ContainsKey"), key))
		return l.sequence(at, mark)
	case name == "TryCreate" && spelling(owner) == "Uri" && last.Child("out").Exists():
		// As a constructor's result, the URL is still the same input, so a check of its host covers both.
		mark := len(l.stack)
		for argument := range arguments.Children {
			if argument != last {
				l.stack.Step(l.expression(argument))
			}
		}
		return b.Seq(at, l.store(at, lastOperand(last), b.New(at, l.rawType(owner), l.stack.Pop(mark)...)), 0)
	}
	result := l.call(at, b.Load(lang.At(function), l.expression(owner), name), arguments)
	if givesTypeArgument(name) {
		return b.Cast(at, result, l.typ(typeArgument(lastChild(function))))
	}
	return result
}

// givesTypeArgument reports whether a generic method of this name returns, by convention, the type that it is given.
func givesTypeArgument(name string) bool {
	switch name {
	case "GetService", "GetRequiredService", "GetKeyedService", "GetRequiredKeyedService", "Resolve", "GetInstance", "CreateInstance",
		"Get", "GetValue", "Value", "ToObject", "Parse", "Map", "ReadFromJsonAsync", "ReadAsAsync":
		return true
	}
	return strings.HasPrefix(name, "Deserialize")
}

func (l *lowerer) call(at ir.Span, callee ir.Ref, arguments syntax.Node) ir.Ref {
	return l.withArguments(at, arguments, func(values []ir.Ref) ir.Ref { return l.b.Call(at, callee, values...) })
}

// withArguments lowers arguments for call. A ref or out argument is an object, whose field is copied back afterwards.
func (l *lowerer) withArguments(at ir.Span, arguments syntax.Node, call func([]ir.Ref) ir.Ref) ir.Ref {
	b, mark := l.b, len(l.stack)
	var copies []ir.Ref
	for argument := range arguments.Children {
		var value ir.Ref
		here, place := lang.At(argument), lastOperand(argument)
		if out := argument.Child("out").Exists(); out || argument.Child("ref").Exists() {
			box := b.Temp(here)
			if !out {
				value = l.expression(place)
			}
			value = b.Assign(here, box, b.Object(here, 0, b.Keyword(here, referent, value)))
			copies = append(copies, l.store(here, place, b.Load(here, box, referent)))
		} else {
			value = l.expression(argument)
		}
		if name := argument.Field("name"); name.Exists() {
			value = b.Keyword(here, spelling(name), value)
		}
		l.stack.Push(value)
	}
	result := call(l.stack.Pop(mark))
	if copies == nil {
		return result
	}
	result = l.keep(at, result)
	l.stack = append(append(l.stack, copies...), result)
	return l.sequence(at, mark)
}
