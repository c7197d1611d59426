package csharp

import (
	"strconv"
	"strings"

	"github.com/sluice/sluice/internal/analysis/ir"
	"github.com/sluice/sluice/internal/analysis/lang"
	"github.com/sluice/sluice/internal/analysis/syntax"
)

// literal returns zero if n is not a literal.
func (l *lowerer) literal(n syntax.Node) ir.Ref {
	switch at := lang.At(n); n.Kind() {
	case "string_literal", "character_literal", "verbatim_string_literal", "raw_string_literal":
		return l.b.String(at, l.stringValue(n))
	case "integer_literal":
		digits, base := strings.ReplaceAll(strings.TrimRight(n.Text(), "uUlL"), "_", ""), 10
		if strings.ContainsAny(digits, "xXbB") {
			base = 0
		}
		if value, err := strconv.ParseInt(digits, base, 64); err == nil {
			return l.b.Int(at, value)
		}
		return l.b.Number(at)
	case "real_literal", "sizeof_expression", "default_expression":
		return l.b.Number(at)
	case "boolean_literal":
		return l.b.Bool(at, n.Text() == "true")
	case "null_literal":
		return l.b.Null(at)
	}
	return 0
}

// written returns a node's text as it was before simplify.
func (l *lowerer) written(n syntax.Node) string {
	start, end := n.Span()
	if string(l.text[start:end]) == n.Text() {
		return n.Text()
	}
	return string(l.text[start:end])
}

func (l *lowerer) stringValue(n syntax.Node) string {
	text := strings.TrimRight(strings.TrimPrefix(l.written(n), "@"), "uU8")
	switch {
	case len(text) < 2:
		return ""
	case n.Kind() == "raw_string_literal":
		return dedent(strings.Trim(text, `"`))
	case n.Kind() == "verbatim_string_literal":
		return strings.ReplaceAll(text[1:len(text)-1], `""`, `"`)
	}
	return unescape(text[1 : len(text)-1])
}

// characters spells a list of characters, less those that are given by number. It returns "" for any other list.
func (l *lowerer) characters(items syntax.Node) string {
	var text strings.Builder
	for item := range items.Children {
		if item.Kind() == "argument" {
			item = item.First()
		}
		if item.Kind() == "character_literal" {
			text.WriteString(l.stringValue(item))
		} else if item.Kind() != "cast_expression" || item.Field("value").Kind() != "integer_literal" {
			return ""
		}
	}
	return text.String()
}

// dedent removes from a raw string of several lines its first and last, and the last one's indentation.
func dedent(text string) string {
	first, last := strings.IndexByte(text, '\n'), strings.LastIndexByte(text, '\n')
	if first == last {
		return text
	}
	return strings.ReplaceAll(text[first:last], text[last:], "\n")[1:]
}

func (l *lowerer) interpolated(n syntax.Node) ir.Ref {
	mark := len(l.stack)
	verbatim, raw := strings.Contains(n.First().Text(), "@"), n.Child("interpolation_quote").Exists()
	for part := range n.Children {
		switch part.Kind() {
		case "interpolation":
			l.stack.Step(l.expression(after(part, "interpolation_brace")))
		case "string_content", "escape_sequence":
			text := l.written(part)
			if !raw {
				text = strings.ReplaceAll(strings.ReplaceAll(text, "{{", "{"), "}}", "}")
			}
			if verbatim {
				text = strings.ReplaceAll(text, `""`, `"`)
			} else if !raw {
				text = unescape(text)
			}
			l.stack.Step(l.b.String(lang.At(part), text))
		}
	}
	return l.b.Concat(lang.At(n), l.stack.Pop(mark)...)
}

func unescape(text string) string {
	if !strings.Contains(text, `\`) {
		return text
	}
	var out strings.Builder
	for {
		before, after, _ := strings.Cut(text, `\`)
		if out.WriteString(before); after == "" {
			return out.String()
		}
		text = writeEscape(&out, after)
	}
}

// writeEscape decodes the escape whose backslash came just before text, and returns the rest.
func writeEscape(out *strings.Builder, text string) string {
	c, digits := text[0], text[1:]
	if kind := strings.IndexByte("xuU", c); kind >= 0 {
		digits = digits[:min(len(digits), [...]int{4, 4, 8}[kind])]
		digits = digits[:len(digits)-len(strings.TrimLeft(digits, "0123456789abcdefABCDEF"))]
		if code, err := strconv.ParseInt(digits, 16, 32); err == nil {
			out.WriteRune(rune(code))
			return text[1+len(digits):]
		}
	}
	if i := strings.IndexByte("0abefnrtv", c); i >= 0 {
		c = "\x00\a\b\x1b\f\n\r\t\v"[i]
	}
	out.WriteByte(c)
	return text[1:]
}
