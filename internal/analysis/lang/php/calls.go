package php

import (
	"strings"

	"github.com/sluice/sluice/internal/analysis/ir"
	"github.com/sluice/sluice/internal/analysis/lang"
	"github.com/sluice/sluice/internal/analysis/syntax"
)

// call calls callee with n's arguments. f(...) is the function itself.
func (l *lowerer) call(n syntax.Node, callee ir.Ref) ir.Ref {
	arguments := n.Field("arguments")
	if arguments.First().Kind() == "variadic_placeholder" {
		return callee
	}
	return l.b.Call(lang.At(n), callee, l.arguments(arguments)...)
}

// arguments returns refs that are valid until the next push.
func (l *lowerer) arguments(list syntax.Node) []ir.Ref {
	mark := len(l.stack)
	for argument := range list.Children {
		value := l.expression(lastChild(argument))
		if name := argument.Field("name"); name.Exists() {
			value = l.b.Keyword(lang.At(argument), "$"+name.Text(), value)
		}
		l.stack.Push(value)
	}
	return l.stack.Pop(mark)
}

func (l *lowerer) method(call syntax.Node, receiver ir.Ref) ir.Ref {
	name := call.Field("name")
	return l.member(ir.Span{Start: lang.At(call).Start, End: max(lang.At(name).End, lang.At(call).Start)}, receiver, name, "")
}

func (l *lowerer) scopedCall(n syntax.Node) ir.Ref {
	scope := n.Field("scope")
	at := lang.At(scope)
	switch name := n.Field("name").Text(); {
	case (name == "dispatch" || name == "dispatchSync" || name == "dispatchAfterResponse") && l.isJob(scope):
		return l.handled(lang.At(n), l.b.New(lang.At(n), l.classNamed(scope), l.arguments(n.Field("arguments"))...))
	case l.isSessionFacade(scope):
		return l.call(n, l.method(n, l.builtIn(at, "session")))
	case scope.Kind() != "relative_scope" || !l.hasThis:
		return l.call(n, l.method(n, l.classNamed(scope)))
	case !strings.EqualFold(scope.Text(), "parent"):
		return l.call(n, l.method(n, l.b.Name(at, this)))
	case strings.EqualFold(name, constructor):
		return l.call(n, l.b.Super(at, l.b.Name(at, this)))
	}
	return l.call(n, l.method(n, l.b.Super(at, l.b.Name(at, this))))
}

func (l *lowerer) creation(n syntax.Node) ir.Ref {
	if anonymous := n.Child("anonymous_class"); anonymous.Exists() {
		return l.b.New(lang.At(n), l.classDeclaration(anonymous), l.arguments(anonymous.Child("arguments"))...)
	}
	if !isName(n.First()) {
		return l.b.New(lang.At(n), l.chosen(n.First()), l.arguments(n.Child("arguments"))...)
	}
	return l.b.New(lang.At(n), l.classNamed(n.First()), l.arguments(n.Child("arguments"))...)
}

// chosen lowers an expression that gives the function or class to call. A string will do, so input must not choose it.
func (l *lowerer) chosen(n syntax.Node) ir.Ref {
	return l.builtIn(lang.At(n), callableCheck, l.expression(n))
}

func (l *lowerer) functionCall(n syntax.Node) ir.Ref {
	callee := n.Field("function")
	if !isName(callee) {
		return l.call(n, l.chosen(callee))
	}
	name := l.memberName(callee)
	if special := l.specialCall(n, strings.ToLower(name)); special != 0 {
		return special
	}
	return l.call(n, l.b.Name(lang.At(callee), name))
}

// specialCall lowers the functions that are part of the language, or that work on variables and not on values. It may give none.
func (l *lowerer) specialCall(n syntax.Node, name string) ir.Ref {
	at, first := lang.At(n), n.Field("arguments").First()
	switch name {
	case "isset":
		var all ir.Ref
		for argument := first; argument.Exists(); argument = argument.Next() {
			if test := l.isSet(argument.First()); all == 0 {
				all = test
			} else {
				all = l.b.And(at, all, test)
			}
		}
		return all
	case "empty":
		return l.b.Not(at, l.expression(first.First()))
	case "is_null":
		return l.b.Binary(at, ir.Equal, l.expression(first.First()), l.b.Null(at))
	case "die", "exit":
		return l.exit(at, name, first.First())
	case "header":
		l.noteHeader(first)
	case "array_walk", "array_walk_recursive":
		return l.walkInPlace(at, first)
	case "move_uploaded_file":
		return l.upload(n)
	case "get_option", "add_option", "update_option", "get_post_meta", "add_post_meta", "update_post_meta", "get_user_meta", "add_user_meta", "update_user_meta":
		return l.storedValue(n, name)
	case "session":
		return l.sessionHelper(n)
	case "dispatch", "dispatch_sync":
		if job := first.First(); job.Kind() == "object_creation_expression" && l.isJob(job.First()) {
			return l.handled(at, l.expression(job))
		}
	case "extract":
		return l.extract(at, first)
	case "compact":
		return l.compact(at, first)
	case "define":
		return l.define(n)
	case "preg_match", "preg_match_all":
		if groups := first.Next().Next(); groups.Exists() {
			// The solver's match holds the groups.
			return l.assign(at, lastChild(groups), l.builtIn(at, name, l.expression(lastChild(first)), l.expression(lastChild(first.Next()))))
		}
	case "filter_input", "filter_input_array":
		if array := "$_" + strings.TrimPrefix(strings.TrimPrefix(first.Text(), `\`), "INPUT_"); isRequest(array) {
			input, filter := l.b.Name(lang.At(first), array), first.Next()
			if name == "filter_input" {
				input, filter = l.b.Index(at, input, l.expression(filter.First())), filter.Next()
			}
			return l.builtIn(at, "filter_var", input, l.expression(filter.First()))
		}
	case "file_get_contents", "fopen":
		if file, _ := plainString(first.First()); file == "php://input" {
			return l.b.Name(at, file)
		}
	case "str_replace", "str_ireplace":
		return l.replaceEach(at, name, first)
	}
	return 0
}

// isSet with a computed key also says that the array has the key, which is how code checks against a table.
func (l *lowerer) isSet(n syntax.Node) ir.Ref {
	at, key := lang.At(n), n.First().Next()
	if _, literal := plainString(key); n.Kind() == "subscript_expression" && !literal && key.Kind() != "integer" {
		return l.b.Binary(at, ir.In, l.expression(key), l.expression(n.First()))
	}
	return l.b.Binary(at, ir.NotEqual, l.expression(n), l.b.Null(at))
}

func (l *lowerer) compact(at ir.Span, first syntax.Node) ir.Ref {
	mark := len(l.stack)
	if list := first.First(); list.Kind() == "array_creation_expression" {
		first = list.First()
	}
	for argument := first; argument.Exists(); argument = argument.Next() {
		if name, ok := plainString(argument.First()); ok {
			l.stack.Step(l.b.Keyword(lang.At(argument), name, l.variable(lang.At(argument), "$"+name)))
		} else {
			l.stack.Step(l.b.Spread(lang.At(argument), l.expression(argument.First()), true))
		}
	}
	return l.b.Object(at, 0, l.stack.Pop(mark)...)
}

// define declares a constant for the whole project, or assigns it here if its value needs variables.
func (l *lowerer) define(n syntax.Node) ir.Ref {
	at, first := lang.At(n), n.Field("arguments").First()
	name, ok := plainString(first.First())
	switch {
	case !ok || name == "":
		return 0
	case strings.Contains(first.Next().Text(), "$"):
		return l.b.Assign(at, l.b.Name(lang.At(first), name), l.expression(first.Next().First()))
	}
	l.defines++
	l.hoist(n)
	return l.b.Bool(at, true)
}

// replaceEach turns the replacement of a list of strings by one string into one call for each.
func (l *lowerer) replaceEach(at ir.Span, name string, first syntax.Node) ir.Ref {
	const maxReplaced = 32
	with, ok := plainString(first.Next().First())
	if list := first.First(); !ok || list.Kind() != "array_creation_expression" || strings.Count(list.Text(), ",") > maxReplaced {
		return 0
	}
	text := l.expression(first.Next().Next().First())
	for old := range first.First().Children {
		text = l.builtIn(at, name, l.expression(old), l.b.String(at, with), text)
	}
	return text
}
