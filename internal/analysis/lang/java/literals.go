package java

import (
	"math"
	"strconv"
	"strings"

	"github.com/sluice/sluice/internal/analysis/ir"
	"github.com/sluice/sluice/internal/analysis/lang"
	"github.com/sluice/sluice/internal/analysis/syntax"
)

// literal returns zero if n is not a literal.
func (l *lowerer) literal(n syntax.Node) ir.Ref {
	at := lang.At(n)
	switch n.Kind() {
	case "string_literal", "character_literal":
		return l.b.String(at, stringValue(n.Text()))
	case "decimal_integer_literal", "hex_integer_literal", "octal_integer_literal", "binary_integer_literal":
		value, err := strconv.ParseInt(strings.TrimRight(n.Text(), "lL"), 0, 64)
		if err != nil {
			return l.b.Number(at)
		}
		return l.b.Int(at, value)
	case "decimal_floating_point_literal", "hex_floating_point_literal":
		return l.b.Number(at)
	case "true", "false":
		return l.b.Bool(at, n.Kind() == "true")
	case "null_literal":
		return l.b.Null(at)
	}
	return 0
}

// template lowers STR."a \{b}".
func (l *lowerer) template(n syntax.Node) ir.Ref {
	mark := len(l.stack)
	for part := range n.Field("template_argument").Children {
		if part.Kind() == "string_interpolation" {
			l.stack.Step(l.expression(part.First()))
		} else {
			l.stack.Step(l.b.String(lang.At(part), unescape(part.Text())))
		}
	}
	text := l.b.Concat(lang.At(n), l.stack.Pop(mark)...)
	if processor := n.Field("template_processor"); processor.Text() != "STR" {
		return l.b.Call(lang.At(n), l.b.Load(lang.At(processor), l.expression(processor), "process"), text)
	}
	return text
}

// stringValue decodes a quoted string, character or text block.
func stringValue(source string) string {
	if block, ok := strings.CutPrefix(source, `"""`); ok {
		_, block, _ = strings.Cut(strings.TrimSuffix(block, `"""`), "\n")
		return unescape(stripIndent(block))
	}
	if len(source) < 2 {
		return ""
	}
	return unescape(source[1 : len(source)-1])
}

func stripIndent(block string) string {
	lines := strings.Split(block, "\n")
	indent := math.MaxInt
	for i, line := range lines {
		if text := strings.TrimLeft(line, " \t"); text != "" || i == len(lines)-1 {
			indent = min(indent, len(line)-len(text))
		}
	}
	for i, line := range lines {
		lines[i] = strings.TrimRight(line[min(indent, len(line)):], " \t")
	}
	return strings.Join(lines, "\n")
}

func unescape(text string) string {
	if !strings.Contains(text, `\`) {
		return text
	}
	var out strings.Builder
	out.Grow(len(text))
	for {
		before, after, _ := strings.Cut(text, `\`)
		out.WriteString(before)
		if after == "" {
			return out.String()
		}
		text = writeEscape(&out, after)
	}
}

// writeEscape decodes the escape whose backslash came just before text, and returns the rest.
func writeEscape(out *strings.Builder, text string) string {
	switch c := text[0]; {
	case c == 'u':
		digits := strings.TrimLeft(text, "u")
		end := min(4, len(digits))
		if code, err := strconv.ParseUint(digits[:end], 16, 16); err == nil {
			out.WriteRune(rune(code))
			return digits[end:]
		}
	case c >= '0' && c <= '7':
		code, end := 0, 0
		for ; end < min(3, len(text)) && text[end] >= '0' && text[end] <= '7' && code < 0o40; end++ {
			code = code*8 + int(text[end]-'0')
		}
		out.WriteRune(rune(code))
		return text[end:]
	case c != '\n':
		if i := strings.IndexByte("btnfrs", c); i >= 0 {
			c = "\b\t\n\f\r "[i]
		}
		out.WriteByte(c)
	}
	return text[1:]
}
