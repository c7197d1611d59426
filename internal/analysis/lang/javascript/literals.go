package javascript

import (
	"strconv"
	"strings"

	"github.com/sluice/sluice/internal/analysis/ir"
	"github.com/sluice/sluice/internal/analysis/lang"
	"github.com/sluice/sluice/internal/analysis/syntax"
)

func (l *lowerer) number(n syntax.Node) ir.Ref {
	if value, err := strconv.ParseInt(n.Text(), 0, 64); err == nil {
		return l.b.Int(lang.At(n), value)
	}
	return l.b.Number(lang.At(n))
}

func stringValue(n syntax.Node) string {
	text, _ := literalRun(n.First())
	return text
}

// literalRun decodes the pieces of a string from first on. It also returns the substitution that stopped it, if any.
func literalRun(first syntax.Node) (string, syntax.Node) {
	if next := first.Next(); first.Kind() == "string_fragment" && (!next.Exists() || next.Kind() == "template_substitution") {
		return first.Text(), next
	}
	var text strings.Builder
	n := first
	for ; n.Exists() && n.Kind() != "template_substitution"; n = n.Next() {
		if n.Kind() == "escape_sequence" {
			text.WriteString(unescape(n.Text()))
		} else {
			text.WriteString(n.Text())
		}
	}
	return text.String(), n
}

func unescape(sequence string) string {
	body := strings.TrimPrefix(sequence, `\`)
	if body == "" || body == "\n" {
		return ""
	}
	if i := strings.IndexByte("bfnrtv", body[0]); i >= 0 {
		return "\b\f\n\r\t\v"[i : i+1]
	}
	digits, base := body, 8
	if body[0] == 'x' || body[0] == 'u' {
		digits, base = strings.Trim(body[1:], "{}"), 16
	}
	if code, err := strconv.ParseInt(digits, base, 32); err == nil {
		return string(rune(code))
	}
	return body
}

func isPlainString(n syntax.Node) bool {
	return n.Kind() == "string" || n.Kind() == "template_string" && !n.Child("template_substitution").Exists()
}

func (l *lowerer) template(n syntax.Node) ir.Ref {
	mark, at := len(l.stack), lang.At(n)
	if isPlainString(n) {
		return l.b.String(at, stringValue(n))
	}
	for piece := n.First(); piece.Exists(); {
		text, substitution := literalRun(piece)
		if text != "" {
			span := ir.Span{Start: lang.At(piece).Start, End: at.End - 1}
			if substitution.Exists() {
				span.End = lang.At(substitution).Start
			}
			l.stack.Push(l.b.String(span, text))
		}
		if substitution.Exists() {
			l.stack.Push(l.expr(substitution.First()))
		}
		piece = substitution.Next()
	}
	return l.b.Concat(at, l.stack.Pop(mark)...)
}

func (l *lowerer) taggedTemplate(call syntax.Node, tag ir.Ref, template syntax.Node) ir.Ref {
	if call.Field("function").Text() == "String.raw" {
		return l.template(template)
	}
	mark, at := len(l.stack), lang.At(template)
	for piece := template.First(); ; {
		text, substitution := literalRun(piece)
		l.stack.Push(l.b.String(at, text))
		if !substitution.Exists() {
			break
		}
		piece = substitution.Next()
	}
	l.stack.Push(l.b.Array(at, 0, l.stack.Pop(mark)...))
	for piece := range template.Children {
		if piece.Kind() == "template_substitution" {
			l.stack.Push(l.expr(piece.First()))
		}
	}
	return l.b.Call(lang.At(call), tag, l.stack.Pop(mark)...)
}

func isComputed(key syntax.Node) bool {
	return key.Kind() == "computed_property_name" && !isPlainString(key.First())
}

// propertyName is the name that a key gives, or its text if it is computed.
func propertyName(key syntax.Node) string {
	if key.Kind() == "computed_property_name" && !isComputed(key) {
		key = key.First()
	}
	if isPlainString(key) {
		return stringValue(key)
	}
	return key.Text()
}

func (l *lowerer) object(n syntax.Node) ir.Ref {
	mark, allResolve := len(l.stack), n == l.resolvers
	for member := range n.Children {
		at := lang.At(member)
		switch member.Kind() {
		case "pair":
			key, value := member.Field("key"), member.Field("value")
			name := propertyName(key)
			if holdsResolvers(name) {
				l.resolvers = value
			} else if allResolve || name == "resolve" && describesField(n) {
				l.resolver = value
			}
			l.stack.Push(l.property(at, key, name, l.named(value, key)))
		case "method_definition":
			def := methodDefinition(member)
			if allResolve || def.Name == "resolve" && describesField(n) {
				l.resolver = member
			}
			l.stack.Push(l.property(at, member.Field("name"), def.Name, l.function(member, def)))
		case "spread_element":
			l.stack.Push(l.b.Spread(at, l.expr(member.First()), true))
		case "shorthand_property_identifier":
			l.stack.Push(l.b.Keyword(at, member.Text(), l.expr(member)))
		default:
			l.stack.Push(l.b.Spread(at, l.unknown(member), true))
		}
	}
	return l.b.Object(lang.At(n), 0, l.stack.Pop(mark)...)
}

func (l *lowerer) property(at ir.Span, key syntax.Node, name string, value ir.Ref) ir.Ref {
	if isComputed(key) {
		return l.b.Entry(at, l.expr(key.First()), value)
	}
	return l.b.Keyword(at, name, value)
}
