// Package highlight tells comments, strings, numbers, keywords and calls apart in a piece of source code.
//
// It knows each language's comment marks and nothing else of its grammar. That is enough for excerpts, which start
// anywhere in a file, and a mistake costs only a colour.
package highlight

import (
	"path"
	"strings"
	"sync"
	"unicode"
)

// A Class is the kind of text that a character belongs to.
type Class uint8

// The classes.
const (
	Plain Class = iota
	Comment
	String
	Number
	Keyword
	Call
)

// A Lexer reads the consecutive lines of one file.
type Lexer struct {
	// comments start a comment that ends with the line.
	comments []string
	// blocks may go on over several lines.
	blocks []block
	// open is the block that the last line ended in.
	open *block
}

type block struct {
	start, end string
	class      Class
}

// New returns a lexer for a file's name, or for the name of a language. In a file of an unknown kind, everything is Plain.
func New(name string) *Lexer {
	starred := block{"/*", "*/", Comment}
	switch strings.TrimPrefix(path.Ext("."+strings.ToLower(name)), ".") {
	case "py", "pyi", "python":
		return &Lexer{comments: []string{"#"}, blocks: []block{{`"""`, `"""`, String}, {"'''", "'''", String}}}
	case "rb", "ruby", "rake", "sh", "bash", "yml", "yaml", "toml", "tf", "pl", "ex", "exs", "r":
		return &Lexer{comments: []string{"#"}}
	case "php", "phtml":
		return &Lexer{comments: []string{"//", "# "}, blocks: []block{starred}}
	case "go", "js", "jsx", "mjs", "cjs", "javascript", "ts", "tsx", "mts", "cts", "typescript", "vue", "svelte":
		return &Lexer{comments: []string{"//"}, blocks: []block{starred, {"`", "`", String}}}
	case "java", "cs", "csharp", "kt", "scala", "swift", "c", "h", "cc", "cpp", "rs", "gradle", "groovy", "json", "mod":
		return &Lexer{comments: []string{"//"}, blocks: []block{starred, {`"""`, `"""`, String}}}
	}
	return &Lexer{}
}

var keywords = sync.OnceValue(func() map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(`abstract and as assert async await begin break case catch chan class const continue def default defer
		del do echo elif else elsif end ensure enum except export extends false False final finally fn for foreach from func function global
		go if implements import in instanceof interface is lambda let namespace new nil None not null or override package pass private
		protected public raise range readonly rescue return self static struct super switch then this throw throws true True try
		typeof undefined unless use using var void when while with yield`) {
		set[word] = true
	}
	return set
})

// Line returns the class of each character of the next line.
func (l *Lexer) Line(line []rune) []Class {
	classes := make([]Class, len(line))
	for i := 0; i < len(line) && l.comments != nil; {
		length, class := l.token(line[i:])
		for end := i + length; i < end; i++ {
			classes[i] = class
		}
	}
	return classes
}

// token reads the start of rest, which is not empty.
func (l *Lexer) token(rest []rune) (length int, class Class) {
	if l.open != nil {
		return l.inBlock(rest, 0)
	}
	for i, b := range l.blocks {
		if startsWith(rest, b.start) {
			l.open = &l.blocks[i]
			return l.inBlock(rest, len(b.start))
		}
	}
	for _, mark := range l.comments {
		if startsWith(rest, mark) {
			return len(rest), Comment
		}
	}
	if rest[0] == '"' || rest[0] == '\'' {
		length, _ = until(rest, 1, string(rest[0]))
		return length, String
	}
	for length < len(rest) && (rest[length] == '_' || unicode.IsLetter(rest[length]) || unicode.IsDigit(rest[length])) {
		length++
	}
	switch {
	case length == 0:
		return 1, Plain
	case unicode.IsDigit(rest[0]):
		return length, Number
	case keywords()[string(rest[:length])]:
		return length, Keyword
	case startsWith(rest[length:], "("):
		return length, Call
	}
	return length, Plain
}

func (l *Lexer) inBlock(rest []rune, from int) (int, Class) {
	open := l.open
	length, closed := until(rest, from, open.end)
	if closed {
		l.open = nil
	}
	return length, open.class
}

// until returns the length of text up to and with the first end that no backslash escapes, or else all of it.
func until(text []rune, from int, end string) (length int, found bool) {
	for i := from; i < len(text); i++ {
		if startsWith(text[i:], end) {
			return i + len(end), true
		}
		if text[i] == '\\' {
			i++
		}
	}
	return len(text), false
}

// startsWith takes an ASCII prefix.
func startsWith(text []rune, prefix string) bool {
	for i := range len(prefix) {
		if i == len(text) || text[i] != rune(prefix[i]) {
			return false
		}
	}
	return true
}
