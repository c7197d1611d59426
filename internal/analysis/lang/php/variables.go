package php

import (
	"maps"
	"slices"
	"strings"

	"github.com/sluice/sluice/internal/analysis/ir"
	"github.com/sluice/sluice/internal/analysis/lang"
	"github.com/sluice/sluice/internal/analysis/syntax"
)

const session = "$_SESSION"

// maxVariables bounds a search of a function's variables, and those that it hands to an included file.
const maxVariables = 64

func isRequest(name string) bool {
	switch name {
	case "$_GET", "$_POST", "$_REQUEST", "$_COOKIE", "$_SERVER", "$_FILES":
		return true
	}
	return false
}

// variable reads a variable or names it as a target, and declares it at its first use.
func (l *lowerer) variable(at ir.Span, name string) ir.Ref {
	switch {
	case name == session:
		l.usesSession = true
	case isRequest(name):
		if variable := l.overwrittenPart(name, ""); variable != 0 {
			return variable
		}
	case name == "$GLOBALS" || name == this && !l.script || slices.Contains(l.outside, name):
	case l.declare(at, name) && l.extracted != 0 && at != l.target:
		return l.b.Assign(at, l.b.Name(at, name), l.b.Index(at, l.extracted, l.b.String(at, strings.TrimPrefix(name, "$"))))
	}
	return l.b.Name(at, name)
}

// declare reports whether this is certainly the variable's first use.
func (l *lowerer) declare(at ir.Span, name string) bool {
	switch {
	case l.script && !l.scriptVariables[name]:
		l.scriptVariables[name] = true
		l.b.Param(ir.Def{Name: name, Span: at})
		return true
	case l.script || l.arrow || slices.Contains(l.variables, name):
		return false
	}
	if l.b.Declare(name, ir.WholeFunction); len(l.variables) >= maxVariables {
		return false
	}
	l.variables = append(l.variables, name)
	return true
}

// extract makes the variables that are read before they are set come from an array.
// A request's array may also replace those that are set, unless a flag says otherwise.
func (l *lowerer) extract(at ir.Span, argument syntax.Node) ir.Ref {
	b, mark, value := l.b, len(l.stack), l.expression(argument.First())
	l.extracted = b.Temp(at)
	l.stack.Step(b.Assign(at, l.extracted, value))
	if flags := argument.Next(); isRequest(argument.Text()) && (!flags.Exists() || strings.Contains(flags.Text(), "OVERWRITE")) {
		names := slices.Concat(l.variables, slices.Sorted(maps.Keys(l.scriptVariables)))
		for _, name := range names[:min(len(names), maxVariables)] {
			l.stack.Step(b.Assign(at, b.Name(at, name), b.Index(at, l.extracted, b.String(at, strings.TrimPrefix(name, "$")))))
		}
	}
	return l.sequence(at, mark)
}

func (l *lowerer) globalDeclaration(n syntax.Node) {
	for name := range n.Children {
		if !l.script && len(l.outside) < 4*maxVariables {
			l.outside = append(l.outside, name.Text())
		}
	}
}

// staticVariables starts each as unknown, since an earlier call may have set it.
func (l *lowerer) staticVariables(n syntax.Node) ir.Ref {
	mark := len(l.stack)
	for static := range n.Children {
		at := lang.At(static)
		l.stack.Step(l.b.Assign(at, l.place(static.Field("name")), l.b.If(at, 0, l.expression(static.Field("value")), l.b.Number(at))))
	}
	return l.sequence(lang.At(n), mark)
}

func (l *lowerer) subscript(n syntax.Node) ir.Ref {
	at, array := lang.At(n), n.First()
	key := array.Next()
	name, isLiteral := plainString(key)
	switch {
	case l.walk != nil && l.walk.key == key.Text() && l.walk.array == array.Text():
		return l.walk.element
	case isLiteral && slices.Contains(l.requests, array.Text()):
		return l.b.Load(at, l.expression(array), "$"+name)
	case isLiteral && array.Text() == "$GLOBALS" && l.script:
		return l.variable(at, "$"+name)
	case isLiteral && array.Text() == "$GLOBALS" && !slices.Contains(l.variables, "$"+name):
		return l.b.Name(at, "$"+name)
	case isLiteral && isRequest(array.Text()):
		if variable := l.overwrittenPart(array.Text(), name); variable != 0 {
			return variable
		}
		if array.Text() == "$_SERVER" && (name == "PHP_SELF" || name == "REQUEST_URI" || name == "PATH_INFO") {
			// These start with a slash, so they cannot be a "javascript:" link.
			return l.b.Concat(at, l.b.String(at, "/"), l.b.Index(at, l.expression(array), l.expression(key)))
		}
	}
	return l.b.Index(at, l.expression(array), l.expression(key))
}

// An overwritten is a part of the request that the function assigns, mostly to make it safe. A variable stands for it.
type overwritten struct {
	array, key string
	at         ir.Span
	variable   ir.Ref
}

func (l *lowerer) overwrittenPart(array, key string) ir.Ref {
	if i := slices.IndexFunc(l.overwritten, func(o overwritten) bool { return o.array == array && o.key == key }); i >= 0 {
		return l.overwritten[i].variable
	}
	return 0
}

// noteOverwritten records a write to one key of a request's array or, with none, to all of it.
func (l *lowerer) noteOverwritten(array syntax.Node, key string) {
	if name, at := array.Text(), lang.At(array); isRequest(name) && l.overwrittenPart(name, key) == 0 && len(l.overwritten) < maxVariables {
		l.overwritten = append(l.overwritten, overwritten{name, key, at, l.b.Temp(at)})
	}
}

// startOverwritten gives those variables the request's values, before body.
func (l *lowerer) startOverwritten(at ir.Span, body ir.Ref) ir.Ref {
	mark := len(l.stack)
	for _, o := range l.overwritten {
		value := l.b.Name(o.at, o.array)
		if o.key != "" {
			value = l.b.Index(o.at, value, l.b.String(o.at, o.key))
		}
		l.stack.Step(l.b.Assign(o.at, o.variable, value))
	}
	l.stack.Step(body)
	return l.sequence(at, mark)
}

// assign stores value in a variable, element, property or list pattern.
func (l *lowerer) assign(at ir.Span, target syntax.Node, value ir.Ref) ir.Ref {
	switch target.Kind() {
	case "by_ref":
		return l.assign(at, target.First(), value)
	case "list_literal", "array_creation_expression":
		return l.unpack(at, target, value)
	case "subscript_expression":
		array, key := target.First(), target.First().Next()
		if !key.Exists() {
			return l.builtIn(at, appendCall, l.place(array), value)
		}
		if name, isLiteral := plainString(key); isLiteral {
			l.noteOverwritten(array, name)
		} else if l.walk != nil && l.walk.key == key.Text() && l.walk.array == array.Text() {
			l.walk.rewrites = true
		}
	case "variable_name":
		if target.Text() != "$_SERVER" && target.Text() != "$_FILES" { // only some of their keys are input
			l.noteOverwritten(target, "")
		}
	}
	return l.b.Assign(at, l.place(target), value)
}

// place lowers what is about to be written.
func (l *lowerer) place(n syntax.Node) ir.Ref {
	root := n
	for root.Kind() == "subscript_expression" {
		root = root.First()
	}
	l.target = lang.At(root)
	return l.expression(n)
}

func (l *lowerer) unpack(at ir.Span, pattern syntax.Node, value ir.Ref) ir.Ref {
	mark, whole := len(l.stack), l.b.Temp(at)
	l.stack.Step(l.b.Assign(at, whole, value))
	var key ir.Ref
	position, end := 0, lang.At(pattern).Start
	for part := range pattern.Children {
		// The tree has no commas, and a skipped position is nothing but one.
		position += strings.Count(string(l.text[end:lang.At(part).Start]), ",")
		end = lang.At(part).End
		if rest := strings.TrimSpace(string(l.text[end:min(int(end)+8, len(l.text))])); strings.HasPrefix(rest, "=>") {
			key = l.expression(part)
			continue
		}
		if key == 0 {
			key = l.b.Int(at, int64(position))
		}
		l.stack.Step(l.assign(at, part, l.b.Index(at, whole, key)))
		key = 0
	}
	l.stack.Step(whole)
	return l.sequence(at, mark)
}

func (l *lowerer) augmentedAssignment(n syntax.Node) ir.Ref {
	at, left, right := lang.At(n), n.Field("left"), n.Field("right")
	operator := strings.TrimSuffix(n.Field("operator").Kind(), "=")
	if strings.Contains(left.Text(), "=") {
		// The target is otherwise lowered twice, which would double the work at each assignment nested in it.
		return l.b.Assign(at, l.place(left), l.expression(right))
	}
	if operator != "." {
		return l.assign(at, left, l.operation(at, operator, left, right))
	}
	mark := len(l.stack)
	l.pushParts(left)
	l.pushParts(right)
	return l.assign(at, left, l.b.Concat(at, l.stack.Pop(mark)...))
}

func (l *lowerer) unset(n syntax.Node) ir.Ref {
	mark := len(l.stack)
	for target := range n.Children {
		if at := lang.At(target); target.Kind() == "subscript_expression" {
			l.stack.Step(l.builtIn(at, removeCall, l.expression(target.First()), l.expression(target.First().Next())))
		} else {
			l.stack.Step(l.assign(at, target, l.b.Number(at)))
		}
	}
	return l.sequence(lang.At(n), mark)
}

// include hands a function's variables to the file by name. The solver finds a script's by itself.
func (l *lowerer) include(n syntax.Node) ir.Ref {
	at, mark, file := lang.At(n), len(l.stack), n.First()
	l.stack.Push(l.expression(file))
	l.stack.Step(l.extracted)
	for _, name := range l.variables {
		l.stack.Step(l.b.Keyword(at, name, l.b.Name(at, name)))
	}
	if l.hasThis {
		l.stack.Step(l.b.Keyword(at, this, l.b.Name(at, this)))
	}
	for file.Kind() == "parenthesized_expression" || file.Kind() == "binary_expression" {
		file = lastChild(file)
	}
	if end, ok := plainString(file); ok {
		l.needs(at, end)
	}
	return l.builtIn(at, strings.TrimSuffix(n.Kind(), "_expression"), l.stack.Pop(mark)...)
}
