package template

import "strings"

type tokenKind uint8

const (
	endToken tokenKind = iota
	nameToken
	textToken
	numberToken
	markToken
)

type token struct {
	kind tokenKind
	text string
	// spaced: white space precedes it. interpolates: it is text that may hold expressions.
	spaced, interpolates bool
}

func (t token) is(marks ...string) bool {
	for _, mark := range marks {
		if t.text == mark && t.kind != textToken {
			return true
		}
	}
	return false
}

var longMarks = [...]string{"===", "!==", "?->", "${", "*{", "#{", "@{", "==", "!=", "<=", ">=", "&&", "||", "??", "?:", "?.", "&.", "->", "=>", "::", "=~"}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }

func isNamePart(c byte) bool {
	return isLetter(c) || isDigit(c) || c == '_' || c == '$' || c == '@' || c >= 0x80
}

// tokenize splits an expression of any engine. A name may also hold the characters in alsoInNames.
func tokenize(source string, alsoInNames string) (tokens []token) {
	for {
		rest := strings.TrimLeft(source, " \t\n")
		if rest == "" {
			return tokens
		}
		t, size := firstToken(rest, alsoInNames)
		t.spaced = len(rest) < len(source)
		tokens, source = append(tokens, t), rest[size:]
	}
}

func firstToken(source string, alsoInNames string) (t token, size int) {
	for _, mark := range longMarks {
		if strings.HasPrefix(source, mark) {
			return token{kind: markToken, text: mark}, len(mark)
		}
	}
	switch c := source[0]; {
	case c == '"' || c == '\'' || c == '`':
		end := endOfQuote(source, 0)
		return token{kind: textToken, text: source[1:end], interpolates: c != '\''}, min(end+1, len(source))
	case strings.HasPrefix(source, "../"):
		return token{kind: nameToken, text: ".."}, len("../")
	case !isNamePart(c):
		return token{kind: markToken, text: source[:1]}, 1
	}
	for size < len(source) && (isNamePart(source[size]) || strings.IndexByte(alsoInNames, source[size]) >= 0) {
		size++
	}
	if t = (token{kind: nameToken, text: source[:size]}); isDigit(source[0]) {
		t.kind = numberToken
	}
	return t, size
}

// endOfQuote returns the offset of the quote that closes the one at start, or the end of the text.
func endOfQuote(text string, start int) int {
	for i := start + 1; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case text[start]:
			return i
		}
	}
	return len(text)
}
