package secrets

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
func isLower(c byte) bool  { return 'a' <= c && c <= 'z' }
func isUpper(c byte) bool  { return 'A' <= c && c <= 'Z' }
func isLetter(c byte) bool { return isLower(c | 0x20) }
func isAlnum(c byte) bool  { return isLetter(c) || isDigit(c) }
func isWord(c byte) bool   { return isAlnum(c) || c == '_' || c == '-' }
func isName(c byte) bool   { return isWord(c) || c == '.' }
func isBase64(c byte) bool { return isAlnum(c) || c == '+' || c == '/' || c == '=' }
func isQuote(c byte) bool  { return c == '"' || c == '\'' || c == '`' }
func isBlank(c byte) bool  { return c == ' ' || c == '\t' }
func isSpace(c byte) bool  { return c <= ' ' }
func inLine(c byte) bool   { return c != '\n' }

// isBare reports whether c can be part of a value that has no quotes of its own.
func isBare(c byte) bool { return !isSpace(c) && !isQuote(c) && c != '<' && c != '>' && c != '\\' }

// byteAt returns the byte at an offset, or a line end outside the text.
func (s *scanner) byteAt(at int) byte {
	if at < 0 || at >= len(s.text) {
		return '\n'
	}
	return s.text[at]
}

func (s *scanner) hasAt(at int, prefix string) bool {
	return at >= 0 && at+len(prefix) <= len(s.text) && string(s.text[at:at+len(prefix)]) == prefix
}

// skip returns the end of the run of bytes in class that starts at the offset at.
func (s *scanner) skip(at int, class func(byte) bool) int {
	for at < len(s.text) && class(s.text[at]) {
		at++
	}
	return at
}

// back returns the start of the run of bytes in class that ends at the offset at,
// going back no more than limit bytes.
func (s *scanner) back(at, limit int, class func(byte) bool) int {
	for stop := max(0, at-limit); at > stop && class(s.text[at-1]); {
		at--
	}
	return at
}

// startsWord reports whether no letter or digit precedes a place, other than the end of an
// escape such as \n or %20.
func (s *scanner) startsWord(at int) bool {
	return !isAlnum(s.byteAt(at-1)) || s.byteAt(at-2) == '\\' || s.byteAt(at-3) == '%'
}

// window returns up to size bytes from the offset at.
func (s *scanner) window(at, size int) []byte {
	return s.text[min(len(s.text), at):min(len(s.text), at+size)]
}

// A wordList is a set of words, with one space before and after each. Being a constant,
// it costs nothing at start-up.
type wordList string

func (l wordList) has(word string) bool { return strings.Contains(string(l), " "+word+" ") }

func (l wordList) hasAny(words []string) bool { return slices.ContainsFunc(words, l.has) }

// splitWords cuts a name in any naming style into lower-case words, dropping digits.
func splitWords(name string) []string {
	var words []string
	lower, start := []byte(name), 0
	for i := 0; i <= len(name); i++ {
		letter := i < len(name) && isLetter(name[i])
		hump := letter && i > start && isUpper(name[i]) && (isLower(name[i-1]) || i+1 < len(name) && isLower(name[i+1]))
		if !letter || hump {
			if i > start {
				words = append(words, string(lower[start:i]))
			}
			start = i
		}
		if letter {
			lower[i] |= 0x20
		} else {
			start++
		}
	}
	return words
}

// A pattern is a regular expression that is compiled when first used.
type pattern struct {
	source   string
	once     sync.Once
	compiled *regexp.Regexp
}

func (p *pattern) get() *regexp.Regexp {
	p.once.Do(func() { p.compiled = regexp.MustCompile(p.source) })
	return p.compiled
}

func (p *pattern) matches(text string) bool { return p.get().MatchString(text) }
