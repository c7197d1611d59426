package ruby

import (
	"strconv"
	"strings"

	"github.com/sluice/sluice/internal/analysis/ir"
)

// literal lowers n if it is one, and otherwise returns 0.
func (l *lowerer) literal(n node) ir.Ref {
	span := at(n)
	switch n.Kind() {
	case "simple_symbol", "hash_key_symbol":
		return l.b.String(span, word(n))
	case "string", "delimited_symbol", "bare_string", "bare_symbol", "chained_string":
		return l.interpolated(span, n, "")
	case "character":
		return l.b.String(span, unescape(strings.TrimPrefix(n.Text(), "?")))
	case "heredoc_beginning":
		return l.heredoc(n)
	case "subshell":
		return l.b.Call(span, l.b.Name(span, "`"), l.interpolated(span, n, ""))
	case "regex":
		// ^ and $ match at every line, and the flag m lets a dot match a line end.
		flags := "(?m)"
		if strings.Contains(regexFlags(n), "m") {
			flags = "(?ms)"
		}
		return l.b.Call(span, l.b.Name(span, regexName), l.interpolated(span, n, flags))
	case "integer":
		if value, err := strconv.ParseInt(n.Text(), 0, 32); err == nil {
			return l.b.Int(span, value)
		}
		return l.b.Number(span)
	case "float", "rational", "complex", "line", "file", "encoding":
		return l.b.Number(span)
	case "true", "false":
		return l.b.Bool(span, n.Kind() == "true")
	case "nil":
		return l.b.Null(span)
	case "array", "string_array", "symbol_array", "right_assignment_list":
		return l.array(n)
	case "hash":
		return l.hash(span, first(n))
	case "range":
		return l.b.Seq(span, l.expression(n.Field("begin")), l.expression(n.Field("end")), l.b.Number(span))
	}
	return 0
}

// word gives the text of a symbol or of a plain string, and otherwise "".
func word(n node) string {
	switch n.Kind() {
	case "simple_symbol":
		return strings.TrimPrefix(n.Text(), ":")
	case "hash_key_symbol":
		return n.Text()
	case "string", "delimited_symbol", "bare_string", "bare_symbol":
		if content := first(n); content.Kind() == "string_content" && !next(content).Exists() {
			return content.Text()
		}
	}
	return ""
}

func (l *lowerer) array(n node) ir.Ref {
	mark := len(l.stack)
	for item := first(n); item.Exists(); item = next(item) {
		if item.Kind() == "pair" {
			l.stack.Push(l.hash(at(item), item))
			break
		}
		l.stack.Push(l.expression(item))
	}
	return l.b.Array(at(n), 0, l.stack.Pop(mark)...)
}

func (l *lowerer) hash(span ir.Span, member node) ir.Ref {
	mark := len(l.stack)
	for ; member.Exists() && member.Kind() != "block_argument"; member = next(member) {
		l.stack.Push(l.expression(member))
	}
	return l.b.Object(span, 0, l.stack.Pop(mark)...)
}

func (l *lowerer) pair(n node) ir.Ref {
	key, value := n.Field("key"), n.Field("value")
	switch name := word(key); {
	case name == "":
		return l.b.Entry(at(n), l.expression(key), l.expression(value))
	case value.Exists():
		return l.b.Keyword(at(n), name, l.expression(value))
	default:
		return l.b.Keyword(at(n), name, l.identifier(at(key), name))
	}
}

// interpolated lowers the parts of any quoted literal, after a prefix.
func (l *lowerer) interpolated(span ir.Span, n node, prefix string) ir.Ref {
	if content := first(n); prefix == "" && content.Kind() == "string_content" && !next(content).Exists() && !strings.Contains(content.Text(), `\`) {
		return l.b.String(span, content.Text())
	}
	mark := len(l.stack)
	l.text = append(l.text[:0], prefix...)
	l.parts(n)
	if len(l.stack) == mark {
		return l.b.String(span, string(l.text))
	}
	l.flush(span)
	return l.b.Concat(span, l.stack.Pop(mark)...)
}

func (l *lowerer) parts(n node) {
	isRegex := n.Kind() == "regex"
	isSpaced := isRegex && strings.Contains(regexFlags(n), "x")
	for part := first(n); part.Exists(); part = next(part) {
		switch text := part.Text(); part.Kind() {
		case "string":
			l.parts(part)
		case "interpolation":
			l.flush(at(part))
			l.stack.Push(l.statements(part))
			l.text = l.text[:0]
		case "escape_sequence":
			if !isRegex {
				text = unescape(text)
			} else if text == `\h` {
				text = `\w` // the nearest class that is valid both inside and outside brackets
			}
			l.text = append(l.text, text...)
		case "string_content", "heredoc_content":
			if isSpaced {
				text = withoutSpacing(text)
			} else if strings.HasPrefix(n.Text(), "'") && strings.Contains(text, `\`) {
				text = strings.NewReplacer(`\\`, `\`, `\'`, `'`).Replace(text)
			}
			l.text = append(l.text, text...)
		}
	}
}

func (l *lowerer) flush(span ir.Span) {
	if len(l.text) > 0 {
		l.stack.Push(l.b.String(span, string(l.text)))
	}
}

func unescape(sequence string) string {
	if text, err := strconv.Unquote(`"` + sequence + `"`); err == nil {
		return text
	}
	return strings.TrimPrefix(sequence, `\`)
}

func regexFlags(n node) string {
	text := n.Text()
	return text[len(strings.TrimRight(text, "imxouesn")):]
}

// withoutSpacing drops what the flag x ignores in a regular expression.
func withoutSpacing(text string) string {
	var out strings.Builder
	for line := range strings.Lines(text) {
		code, _, _ := strings.Cut(line, " # ")
		out.WriteString(strings.TrimSpace(code))
	}
	return out.String()
}

// heredoc lowers the body that belongs to a <<NAME. Bodies follow in the order of their beginnings.
func (l *lowerer) heredoc(n node) ir.Ref {
	if l.heredocs == nil {
		l.heredocs = map[uint32]node{}
		l.pairHeredocs(l.root, nil)
	}
	span := at(n)
	body := l.heredocs[span.Start]
	delete(l.heredocs, span.Start) // in damaged code, a body may seem to hold its own beginning
	text := l.interpolated(span, body, "")
	if strings.HasSuffix(n.Text(), "`") {
		return l.b.Call(span, l.b.Name(span, "`"), text)
	}
	return text
}

func (l *lowerer) pairHeredocs(n node, waiting []uint32) []uint32 {
	for child := range n.Children {
		switch kind := child.Kind(); {
		case kind == "heredoc_beginning":
			waiting = append(waiting, at(child).Start)
		case kind == "heredoc_body" && len(waiting) > 0:
			l.heredocs[waiting[0]], waiting = child, waiting[1:]
			l.pairHeredocs(child, nil)
		default:
			waiting = l.pairHeredocs(child, waiting)
		}
	}
	return waiting
}
