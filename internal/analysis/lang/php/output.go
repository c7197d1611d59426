package php

import (
	"bytes"
	"slices"
	"strings"

	"github.com/sluice/sluice/internal/analysis/ir"
	"github.com/sluice/sluice/internal/analysis/lang"
	"github.com/sluice/sluice/internal/analysis/syntax"
)

// A page follows what a function writes, in the order of its source. Each echo starts
// with the open tag that it lands in, so that the solver knows what is safe there.
type page struct {
	// tail is the open tag, or the current line of an open script.
	tail     string
	inScript bool
	// read is the offset up to which the markup has been added.
	read uint32
	// notHTML: a header has given the response another type.
	notHTML bool
}

// maxTail bounds the text that is kept of one tag or line.
const maxTail = 160

func (p *page) add(text string) {
	all := p.tail + text
	text = all
	for rest := all; ; {
		_, after, found := strings.Cut(rest, "<")
		if !found {
			break
		}
		switch rest = after; {
		case hasPrefixFold(rest, "/script"):
			p.inScript, text = false, ""
		case p.inScript:
		case hasPrefixFold(rest, "script") && strings.Contains(rest, ">"):
			_, rest, _ = strings.Cut(rest, ">")
			p.inScript, text = true, rest
		default:
			text = all[len(all)-len(rest)-len("<"):]
		}
	}
	if p.inScript {
		text = text[strings.LastIndexByte(text, '\n')+1:]
	} else if !strings.HasPrefix(text, "<") || strings.Contains(text, ">") {
		text = ""
	}
	if len(text) > maxTail {
		text = "<a a=" + strings.Repeat(`"`, strings.Count(text[:len(text)-maxTail/2], `"`)%2) + text[len(text)-maxTail/2:]
	}
	p.tail = text
}

func hasPrefixFold(text, prefix string) bool {
	return len(text) >= len(prefix) && strings.EqualFold(text[:len(prefix)], prefix)
}

// findMarkup collects the text outside the PHP tags, which the grammar hangs anywhere in the tree.
func (l *lowerer) findMarkup(root syntax.Node) {
	if bytes.HasPrefix(l.text, []byte("<?php")) && !bytes.Contains(l.text, []byte("?>")) {
		return
	}
	var walk func(syntax.Node)
	walk = func(n syntax.Node) {
		for child := range n.Children {
			if child.Kind() == "text" {
				l.markup = append(l.markup, lang.At(child))
			}
			walk(child)
		}
	}
	walk(root)
}

func (l *lowerer) readMarkup(until uint32) {
	first, _ := slices.BinarySearchFunc(l.markup, l.read, func(at ir.Span, offset uint32) int { return int(at.Start) - int(offset) })
	for _, at := range l.markup[first:] {
		if at.Start >= until {
			break
		}
		// The grammar leaves out the spaces that the text starts with.
		for at.Start > 0 && l.text[at.Start-1] <= ' ' {
			at.Start--
		}
		l.add(string(l.text[at.Start:at.End]))
	}
	l.read = max(l.read, until)
}

// followsEchoTag reports whether "<?=" comes just before a statement.
func (l *lowerer) followsEchoTag(n syntax.Node) bool {
	return bytes.HasSuffix(bytes.TrimRight(l.text[:lang.At(n).Start], " \t\n"), []byte("<?="))
}

// echo writes values to the page.
func (l *lowerer) echo(at ir.Span, name string, values syntax.Node) ir.Ref {
	mark := len(l.stack)
	if l.readMarkup(at.Start); l.inScript {
		l.stack.Step(l.b.String(at, "<script>"+l.tail))
	} else if l.tail != "" {
		l.stack.Step(l.b.String(at, l.tail))
	}
	if l.follow(values) {
		l.stack.Pop(mark)
		return 0
	}
	l.pushParts(values)
	written := l.b.Concat(lang.At(values), l.stack.Pop(mark)...)
	if l.notHTML {
		return written
	}
	return l.builtIn(at, name, written)
}

// follow adds to the page what n writes, and reports whether that is all literal.
func (l *lowerer) follow(n syntax.Node) (literal bool) {
	switch kind := n.Kind(); {
	case kind == "string_content" || kind == "nowdoc_string":
		l.add(n.Text())
	case kind == "escape_sequence":
		l.add(unescape(n.Text()))
	case kind == "heredoc" || kind == "nowdoc":
		return l.follow(n.Field("value"))
	case kind == "nowdoc_body" || isJoined(n):
		literal = true
		for part := range n.Children {
			literal = l.follow(part) && literal
		}
		return literal
	case n.Exists():
		l.add("x")
		return false
	}
	return true
}

// noteHeader stops treating the rest of a block as HTML once a header gives it another type.
func (l *lowerer) noteHeader(value syntax.Node) {
	header := strings.ToLower(strings.TrimLeft(value.Text(), `"'`))
	if kind, ok := strings.CutPrefix(header, "content-type:"); ok && strings.Contains(kind, "/") {
		l.notHTML = !strings.Contains(kind, "html") && !strings.Contains(kind, "xml")
	} else if strings.HasPrefix(header, "content-disposition:") && strings.Contains(header, "attachment") {
		l.notHTML = true
	}
}

// exit writes its message, if any, and ends the request.
func (l *lowerer) exit(at ir.Span, name string, message syntax.Node) ir.Ref {
	return l.b.Seq(at, l.echo(at, name, message), l.builtIn(at, "<exit>"))
}
