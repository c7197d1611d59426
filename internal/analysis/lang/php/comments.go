package php

import (
	"bytes"
	"strings"

	"github.com/sluice/sluice/internal/analysis/ir"
	"github.com/sluice/sluice/internal/analysis/lang"
	"github.com/sluice/sluice/internal/analysis/syntax"
)

// Code from before PHP had attributes and typed properties says those things in doc comments.

// maxComment bounds the search for a comment's start.
const maxComment = 4096

// docComment returns the comment just before n, if any, and where it starts.
func (l *lowerer) docComment(n syntax.Node) (comment []byte, start int) {
	before := bytes.TrimRight(l.text[:lang.At(n).Start], " \t\n")
	if !bytes.HasSuffix(before, []byte("*/")) {
		return nil, 0
	}
	from := max(0, len(before)-maxComment)
	if start = bytes.LastIndex(before[from:], []byte("/**")); start < 0 {
		return nil, 0
	}
	return before[from+start:], from + start
}

// propertyType gives a property's class, from its declaration or its @var.
func (l *lowerer) propertyType(n syntax.Node) ir.Ref {
	if typ := n.Field("type"); typ.Exists() {
		return l.classType(typ)
	}
	comment, _ := l.docComment(n)
	_, rest, _ := bytes.Cut(comment, []byte("@var "))
	rest = bytes.TrimLeft(rest, " ?")
	end := bytes.IndexAny(rest, " \t\n|*[<")
	if end <= 0 || rest[end] == '[' || rest[end] == '<' || rest[0] >= 'a' && !bytes.ContainsAny(rest[:end], `\_`) {
		return 0 // a collection, or a word such as "string"
	}
	return l.b.Name(lang.At(n), l.qualify(string(rest[:end])))
}

// docAnnotations lowers each line of the form @Name("text", key="text", key={"text"}) whose name the file imports.
func (l *lowerer) docAnnotations(n syntax.Node) (all []ir.Ref) {
	comment, offset := l.docComment(n)
	for line := range bytes.Lines(comment) {
		offset += len(line)
		annotation, ok := bytes.CutPrefix(bytes.TrimLeft(line, " \t/*"), []byte("@"))
		if !ok || len(annotation) == 0 || annotation[0] > 'Z' {
			continue
		}
		name, arguments, _ := strings.Cut(string(annotation), "(")
		if end := strings.LastIndexByte(arguments, ')'); end >= 0 && l.classes[strings.ToLower(name)] != "" {
			start := uint32(offset - len(annotation))
			at := ir.Span{Start: start, End: start + uint32(len(name)+end+len("()"))}
			all = append(all, l.b.Call(at, l.b.Name(at, l.qualify(name)), l.docArguments(at, arguments[:end])...))
		}
	}
	return all
}

func (l *lowerer) docArguments(at ir.Span, text string) []ir.Ref {
	mark := len(l.stack)
	for text != "" {
		key, rest, _ := strings.Cut(text, `"`)
		key, closer := strings.Trim(key, ", "), `"`
		if strings.HasSuffix(key, "{") {
			closer = "}"
		}
		var values string
		values, text, _ = strings.Cut(rest, closer)
		items := len(l.stack)
		for i, value := range strings.Split(values, `"`) {
			if i%2 == 0 && value != "" {
				l.stack.Step(l.b.String(at, value))
			}
		}
		value := l.b.Array(at, 0, l.stack.Pop(items)...)
		if key = strings.TrimRight(key, "={ "); key != "" {
			value = l.b.Keyword(at, "$"+key, value)
		}
		l.stack.Step(value)
	}
	return l.stack.Pop(mark)
}
