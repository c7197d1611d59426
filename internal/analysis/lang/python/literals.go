package python

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/sluice/sluice/internal/analysis/ir"
)

func (l *lowerer) integer(span ir.Span, text string, sign int64) ir.Ref {
	value, err := strconv.ParseInt(text, 0, 64)
	if err != nil {
		return l.b.Number(span)
	}
	return l.b.Int(span, sign*value)
}

// plainString gives the value of a string that has no escapes or interpolations.
func plainString(n node) (string, bool) {
	if n.Kind() != "string" {
		return "", false
	}
	content := n.First().Next()
	if content.Kind() == "string_end" {
		return "", true
	}
	return content.Text(), content.Kind() == "string_content" && !content.First().Exists() && content.Next().Kind() == "string_end"
}

func (l *lowerer) stringLiteral(n node) ir.Ref {
	if value, ok := plainString(n); ok {
		return l.b.String(at(n), value)
	}
	mark := len(l.stack)
	l.text = l.text[:0]
	l.pushStringParts(n)
	if len(l.stack) == mark {
		text := string(l.text)
		l.text = l.text[:0]
		return l.b.String(at(n), text)
	}
	l.flushText(n)
	text := l.b.Concat(at(n), l.stack.Pop(mark)...)
	if start := n.First(); start.Kind() == "string_start" && strings.ContainsAny(start.Text(), "tT") {
		// A template string keeps its values apart from its text, for a library to bind.
		return l.b.Object(at(n), 0, l.b.Keyword(at(n), "values", text))
	}
	return text
}

// pushStringParts pushes each interpolation and the text before it. The last text stays in l.text.
func (l *lowerer) pushStringParts(n node) {
	for part := first(n); part.Exists(); part = next(part) {
		switch part.Kind() {
		case "string":
			l.pushStringParts(part)
		case "string_content":
			l.appendContent(part)
		case "interpolation":
			l.flushText(n)
			l.stack.Push(l.interpolation(part))
		}
	}
}

func (l *lowerer) flushText(n node) {
	if len(l.text) > 0 {
		l.stack.Push(l.b.String(at(n), string(l.text)))
		l.text = l.text[:0]
	}
}

func (l *lowerer) interpolation(n node) ir.Ref {
	mark, format := len(l.stack), n.Field("format_specifier")
	for nested := first(format); nested.Exists(); nested = next(nested) {
		l.stack.Push(l.interpolation(nested))
	}
	value := l.expression(n.Field("expression"))
	if text := format.Text(); text != "" && strings.IndexByte("bdeEfFgGnoxX%", text[len(text)-1]) >= 0 {
		value = l.b.Binary(at(n), ir.Arithmetic, value, l.b.Int(at(n), 0)) // these formats refuse text
	}
	l.stack.Push(value)
	return l.sequence(n, mark)
}

func (l *lowerer) appendContent(content node) {
	text := content.Text()
	base, _ := content.Span()
	done := uint32(0)
	for escape := range content.Children {
		start, end := escape.Span()
		l.text = appendEscape(append(l.text, text[done:start-base]...), escape.Text())
		done = end - base
	}
	l.text = append(l.text, text[done:]...)
}

func appendEscape(text []byte, escape string) []byte {
	switch {
	case len(escape) < 2 || escape == "\\\n":
		return text
	case escape == "{{" || escape == "}}" || escape == `\'` || escape == `\"`:
		return append(text, escape[1])
	}
	if code, err := strconv.ParseUint(escape[1:], 8, 16); err == nil {
		return utf8.AppendRune(text, rune(code))
	}
	if value, _, _, err := strconv.UnquoteChar(escape, 0); err == nil {
		return utf8.AppendRune(text, value)
	}
	return append(text, escape...)
}
