package php

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/sluice/sluice/internal/analysis/ir"
	"github.com/sluice/sluice/internal/analysis/lang"
	"github.com/sluice/sluice/internal/analysis/syntax"
)

const (
	// checkedCall is a guard: its arguments have passed a rule that allows only harmless text.
	checkedCall = "<checked>"
	// formCheck is the method of a Laravel form request that applies its rules.
	formCheck = "<validate>"
)

var strictRule = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`['"|](?:(?:integer|int|numeric|boolean|uuid|ulid|alpha|alpha_num|alpha_dash|ip|ipv4|ipv6)['"|:]|(?:in|digits|digits_between|date_format):)|Rule::(?:in|enum)\(`)
})

// strictKeys returns the fields that an array of Laravel's validation rules limits to harmless text.
func strictKeys(rules syntax.Node) (keys []string) {
	if rules.Kind() != "array_creation_expression" {
		return nil
	}
	for element := range rules.Children {
		if key, ok := plainString(element.First()); ok && len(keys) < maxVariables && strictRule().MatchString(element.First().Next().Text()) {
			keys = append(keys, strings.TrimSuffix(key, ".*"))
		}
	}
	return keys
}

// pushChecks marks the keys as checked, by each of the ways in which code reads them from a request.
func (l *lowerer) pushChecks(at ir.Span, request string, keys []string) {
	b := l.b
	member := func(name string) ir.Ref { return b.Load(at, b.Name(at, request), name) }
	for _, key := range keys {
		read := func(method string) ir.Ref { return b.Call(at, member(method), b.String(at, key)) }
		part := func(method string) ir.Ref { return b.Index(at, b.Call(at, member(method)), b.String(at, key)) }
		l.stack.Step(l.builtIn(at, checkedCall, member("$"+key), read("input"), read("get"), read("query"), read("post"), read("string"), read("validated"), part("validated"), part("all")))
	}
}

// validation lowers $request->validate([...]), which throws unless its rules hold. It gives none for another call.
func (l *lowerer) validation(n syntax.Node) ir.Ref {
	if n.Field("name").Text() != "validate" {
		return 0
	}
	object, first := n.Field("object"), n.Field("arguments").First()
	request := object.Text()
	if request == this {
		request, first = first.Text(), first.Next()
	}
	if !slices.Contains(l.requests, request) {
		return 0
	}
	b, at, mark, keys := l.b, lang.At(n), len(l.stack), strictKeys(first.First())
	if keys == nil {
		return 0
	}
	data := b.Temp(at)
	l.stack.Step(b.Assign(at, data, l.call(n, l.method(n, l.expression(object)))))
	for _, key := range keys {
		l.stack.Step(l.builtIn(at, checkedCall, b.Index(at, data, b.String(at, key))))
	}
	l.pushChecks(at, request, keys)
	l.stack.Step(data)
	return l.sequence(at, mark)
}

// formRules adds formCheck to a class whose rules method returns an array.
func (l *lowerer) formRules(method syntax.Node) {
	only := method.Field("body").First()
	if method.Field("name").Text() != "rules" || only.Kind() != "return_statement" || !strings.HasSuffix(l.parentName, "Request") {
		return
	}
	at, mark := lang.At(method.Field("name")), len(l.stack)
	l.b.BeginFunc(ir.Def{Name: formCheck, Span: at, NameSpan: at})
	l.b.Receiver(ir.Def{Name: this})
	l.pushChecks(at, this, strictKeys(only.First()))
	l.b.Method(l.b.EndFunc(l.sequence(at, mark)))
}
