package php

import (
	"strconv"
	"strings"

	"github.com/sluice/sluice/internal/analysis/ir"
	"github.com/sluice/sluice/internal/analysis/lang"
	"github.com/sluice/sluice/internal/analysis/syntax"
)

// plainString returns the value of a quoted string that interpolates nothing.
func plainString(n syntax.Node) (string, bool) {
	if kind := n.Kind(); kind != "string" && kind != "encapsed_string" {
		return "", false
	}
	if only := n.First(); only.Kind() == "string_content" && !only.Next().Exists() {
		return only.Text(), true
	}
	var text strings.Builder
	for part := range n.Children {
		switch part.Kind() {
		case "string_content":
			text.WriteString(part.Text())
		case "escape_sequence":
			text.WriteString(unescape(part.Text()))
		default:
			return "", false
		}
	}
	return text.String(), true
}

func unescape(escape string) string {
	switch escape {
	case `\'`, `\"`, `\$`, "\\`":
		return escape[1:]
	case `\0`:
		return "\x01" // the solver reads a zero byte as unknown text
	}
	if text, err := strconv.Unquote(`"` + escape + `"`); err == nil && text != "\x00" {
		return text
	}
	return escape
}

// isJoined reports whether n's value is its children, one after another.
func isJoined(n syntax.Node) bool {
	switch n.Kind() {
	case "string", "encapsed_string", "heredoc_body", "sequence_expression", "parenthesized_expression":
		return true
	case "binary_expression":
		return !n.Field("operator").Exists() // the tree has no "."
	}
	return false
}

// pushParts pushes the pieces of a string, flat, so that each sees all the text before it.
func (l *lowerer) pushParts(n syntax.Node) {
	if text, ok := plainString(n); ok {
		l.stack.Step(l.b.String(lang.At(n), text))
		return
	}
	switch kind := n.Kind(); {
	case kind == "string_content" || kind == "nowdoc_body":
		l.stack.Step(l.b.String(lang.At(n), n.Text()))
	case kind == "escape_sequence":
		l.stack.Step(l.b.String(lang.At(n), unescape(n.Text())))
	case kind == "heredoc" || kind == "nowdoc":
		l.pushParts(n.Field("value"))
	case kind == "shell_command_expression" || isJoined(n):
		for part := range n.Children {
			if part.Kind() == "shell_command_expression" {
				l.stack.Step(l.expression(part))
			} else {
				l.pushPart(part, kind != "binary_expression")
			}
		}
	case n.Exists():
		l.stack.Push(l.expression(n))
	}
}

// pushPart knows that inside a string "$a[b]" has a bare key, and "${a}" is a plain variable.
func (l *lowerer) pushPart(n syntax.Node, inString bool) {
	if array := n.First(); inString && n.Kind() == "subscript_expression" && array.Next().Kind() == "name" {
		l.stack.Step(l.b.Index(lang.At(n), l.expression(array), l.b.String(lang.At(array.Next()), array.Next().Text())))
	} else if inString && n.Kind() == "dynamic_variable_name" && array.Kind() == "name" {
		l.stack.Step(l.variable(lang.At(n), "$"+array.Text()))
	} else {
		l.pushParts(n)
	}
}

func (l *lowerer) joined(n syntax.Node) ir.Ref {
	if text, ok := plainString(n); ok {
		return l.b.String(lang.At(n), text)
	}
	mark := len(l.stack)
	l.pushParts(n)
	return l.b.Concat(lang.At(n), l.stack.Pop(mark)...)
}

func (l *lowerer) integer(n syntax.Node) ir.Ref {
	if value, err := strconv.ParseInt(n.Text(), 0, 64); err == nil {
		return l.b.Int(lang.At(n), value)
	}
	return l.b.Number(lang.At(n))
}

// array lowers a list to an Array, and anything that has keys, or may get them, to an Object.
func (l *lowerer) array(n syntax.Node) ir.Ref {
	if method := l.methodPair(n); method != 0 {
		return method
	}
	mark, keyed := len(l.stack), !n.First().Exists()
	for element := range n.Children {
		at, key := lang.At(element), element.First()
		value := key.Next()
		if !value.Exists() {
			l.stack.Step(l.expression(key))
			continue
		}
		keyed = true
		if name, ok := plainString(key); ok && name != "" {
			l.stack.Step(l.b.Keyword(at, name, l.expression(value)))
		} else {
			l.stack.Step(l.b.Entry(at, l.expression(key), l.expression(value)))
		}
	}
	if keyed {
		return l.b.Object(lang.At(n), 0, l.stack.Pop(mark)...)
	}
	return l.b.Array(lang.At(n), 0, l.stack.Pop(mark)...)
}

// isEscaper reports whether a quoted name is one that makes [$object, name] a method, and not a list.
func isEscaper(name string) bool {
	name = strings.ToLower(strings.Trim(name, `'"`))
	return name == "quote" || strings.HasSuffix(name, "escape_string") || name == "escape"
}

// methodPair lowers [$this, 'name'] and [Name::class, 'name'] to the method that they stand for.
func (l *lowerer) methodPair(n syntax.Node) ir.Ref {
	first, second := n.First(), n.First().Next()
	owner := strings.TrimPrefix(first.Text(), "&")
	if owner != this && owner != "__CLASS__" && !isEscaper(second.Text()) && !strings.HasSuffix(owner, "::class") || second.Next().Exists() || first.First().Next().Exists() {
		return 0
	}
	name, ok := plainString(second.First())
	switch {
	case !ok || second.First().Next().Exists():
		return 0
	case owner == "__CLASS__":
		return l.b.Load(lang.At(n), l.b.Name(lang.At(first), l.className), name)
	}
	return l.b.Load(lang.At(n), l.expression(first.First()), name)
}
