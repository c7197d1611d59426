package csharp

import (
	"bytes"
	"fmt"
)

// emptyCollection stands for [], which the grammar lacks. It is an identifier of the same length.
const emptyCollection = "ø"

// simplify rewrites what the grammar cannot parse, and moves nothing. With oneBranch,
// only the first branch of each #if is kept, and lost names the first one that is not.
func simplify(source []byte, oneBranch bool) (text []byte, lost string) {
	text = bytes.Clone(source)
	// depth counts the open #ifs, and dropped is the depth of the one whose later branches are being blanked.
	depth, dropped, number := 0, 0, 0
	for line := range bytes.Lines(text) {
		number++
		if bytes.HasSuffix(line, []byte(";\n")) && startsType(line) {
			copy(line[len(line)-2:], "{}")
		}
		line = bytes.TrimSuffix(line, []byte("\n"))
		erase := oneBranch
		switch directive(line) {
		case "if":
			depth++
		case "else", "elif":
			if dropped == 0 && oneBranch {
				if dropped = depth; lost == "" {
					lost = fmt.Sprintf("another branch of an #if at line %d", number)
				}
			}
		case "endif":
			if dropped == depth {
				dropped = 0
			}
			depth--
		case "region", "endregion", "pragma", "nullable", "define", "undef", "warning", "error", "line":
			erase = true
		default:
			erase = dropped > 0
		}
		if erase {
			blank(line)
		}
	}
	each(text, "]", func(end int) {
		before := text[max(0, end-maxLook):end]
		open := bytes.LastIndexByte(before, '[')
		if open < 0 || !expectsValue(before[:open]) {
			return
		}
		switch inside := before[open+1:]; string(inside) {
		case "":
			copy(text[end-1:], emptyCollection)
		case "type", "field", "method", "param", "property": // the grammar takes these for an attribute's target
			before[open], text[end] = '{', '}'
		}
	})
	// The IR has no use for these marks, and the grammar lacks some of their places.
	each(text, "?.", func(at int) { text[at] = ' ' })
	each(text, ".. var ", func(at int) { blank(text[at : at+2]) })
	each(text, "params ", func(at int) { asArray(text[at+len("params ") : min(len(text), at+maxLook)]) })
	return text, lost
}

// maxLook bounds how far a rewrite looks around.
const maxLook = 200

func each(text []byte, word string, visit func(at int)) {
	for at := 0; ; at += len(word) {
		next := bytes.Index(text[at:], []byte(word))
		if next < 0 {
			return
		}
		at += next
		visit(at)
	}
}

// asArray turns a leading List<T> into T[], the only type that the grammar takes after params.
func asArray(code []byte) {
	open, end := bytes.IndexAny(code, "< \n\"(["), bytes.Index(code, []byte("> "))
	if open < 1 || code[open] != '<' || end < open || bytes.ContainsAny(code[open:end], "[\n\"") {
		return
	}
	blank(code[:open])
	copy(code[open:], code[open+1:end])
	copy(code[end-1:], "[]")
}

// startsType reports whether a line declares a class, struct or interface, and opens no body.
func startsType(line []byte) bool {
	for word := range bytes.FieldsSeq(line) {
		switch string(word) {
		case "public", "internal", "private", "protected", "file", "sealed", "abstract", "static", "partial", "readonly":
		case "class", "struct", "interface":
			return !bytes.ContainsAny(line, `{"/`)
		default:
			return false
		}
	}
	return false
}

func directive(line []byte) string {
	name, ok := bytes.CutPrefix(bytes.TrimLeft(line, " \t"), []byte("#"))
	if !ok {
		return ""
	}
	name = bytes.TrimLeft(name, " \t")
	return string(name[:len(name)-len(bytes.TrimLeft(name, "abcdefghijklmnopqrstuvwxyz"))])
}

func blank(text []byte) {
	for i := range text {
		text[i] = ' '
	}
}

// expectsValue reports whether brackets after some code are a value, and not part of a type.
func expectsValue(before []byte) bool {
	code := bytes.TrimRight(before, " \t\n")
	if len(code) == 0 {
		return false
	}
	switch code[len(code)-1] {
	case '=', '(', ',', ':', '{', '[':
		return true
	case '?':
		return len(code) < len(before) && (bytes.HasSuffix(code, []byte(" ?")) || bytes.HasSuffix(code, []byte("??")))
	}
	return bytes.HasSuffix(code, []byte("=>")) || bytes.HasSuffix(code, []byte("return"))
}
