package javascript

import (
	"github.com/sluice/sluice/internal/analysis/ir"
	"github.com/sluice/sluice/internal/analysis/lang"
	"github.com/sluice/sluice/internal/analysis/syntax"
)

// element lowers JSX to the call of react.createElement that it stands for. Fixed text is left out.
func (l *lowerer) element(n syntax.Node) ir.Ref {
	mark, tag := len(l.stack), n
	if n.Kind() == "jsx_element" {
		tag = n.Field("open_tag")
	}
	at := lang.At(tag)
	callee := l.b.Load(at, l.b.Import(at, "react"), "createElement")
	l.stack.Push(l.elementType(tag.Field("name")))
	l.stack.Push(l.attributes(tag))
	if n.Kind() == "jsx_element" {
		for child := range n.Children {
			switch child.Kind() {
			case "jsx_opening_element", "jsx_closing_element", "jsx_text", "html_character_reference":
			default:
				l.stack.Step(l.expr(child))
			}
		}
	}
	return l.b.Call(lang.At(n), callee, l.stack.Pop(mark)...)
}

// elementType is a component, or the name of an HTML element. A fragment's name is empty.
func (l *lowerer) elementType(name syntax.Node) ir.Ref {
	text := name.Text()
	if name.Kind() == "member_expression" || name.Kind() == "identifier" && text != "" && (text[0] < 'a' || text[0] > 'z') {
		return l.expr(name)
	}
	return l.b.String(lang.At(name), text)
}

func (l *lowerer) attributes(tag syntax.Node) ir.Ref {
	mark := len(l.stack)
	for attribute := range tag.Children {
		at, first := lang.At(attribute), attribute.First()
		switch {
		case attribute.Kind() == "jsx_attribute" && first.Next().Exists():
			l.stack.Push(l.b.Keyword(at, first.Text(), l.expr(first.Next())))
		case attribute.Kind() == "jsx_attribute":
			l.stack.Push(l.b.Keyword(at, first.Text(), l.b.Bool(at, true)))
		case first.Kind() == "spread_element":
			l.stack.Push(l.b.Spread(at, l.expr(first.First()), true))
		}
	}
	return l.b.Object(lang.At(tag), 0, l.stack.Pop(mark)...)
}
