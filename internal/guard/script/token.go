package script

import (
	"strconv"
	"strings"
)

type tokenKind uint8

const (
	name tokenKind = iota
	text
	// template is text with code in braces, as in an f-string.
	template
	// backquoted is a command in Ruby, Perl and PHP, and a template in JavaScript.
	backquoted
	symbol
)

type token struct {
	kind tokenKind
	text string
}

func isNameByte(b byte) bool {
	return b == '_' || b == '$' || b >= '0' && b <= '9' || b|0x20 >= 'a' && b|0x20 <= 'z' || b >= 0x80
}

// scan cuts code into tokens, and drops its comments.
func scan(code string, language Language) (tokens []token) {
	comment := "#"
	if language == JavaScript {
		comment = "//"
	}
	for len(code) > 0 {
		size := 1
		switch b := code[0]; {
		case b == ' ' || b == '\t' || b == '\r':
		case strings.HasPrefix(code, "\\\n"):
			size = 2
		case strings.HasPrefix(code, comment):
			size = lengthUntil(code, "\n")
		case language != Python && strings.HasPrefix(code, "/*"):
			size = lengthUntil(code, "*/")
		case b == '"' || b == '\'' || b == '`':
			var literal token
			literal, size = scanText(code)
			if last := len(tokens) - 1; last >= 0 && tokens[last].kind == name && isPrefix(tokens[last].text) {
				if strings.ContainsAny(tokens[last].text, "fF") {
					literal.kind = template
				}
				tokens = tokens[:last]
			} else if language == Other && b == '"' && strings.Contains(literal.text, "#{") {
				literal.kind = template
			}
			tokens = append(tokens, literal)
		case isNameByte(b):
			for size < len(code) && isNameByte(code[size]) {
				size++
			}
			tokens = append(tokens, token{name, code[:size]})
		default:
			tokens = append(tokens, token{symbol, code[:1]})
		}
		code = code[size:]
	}
	return tokens
}

func isPrefix(word string) bool { return len(word) <= 2 && strings.Trim(word, "fFrRbBuU") == "" }

func lengthUntil(code, end string) int {
	if at := strings.Index(code, end); at > 0 {
		return at
	}
	return len(code)
}

// scanText reads the string that code starts with, and returns how many bytes it took.
func scanText(code string) (token, int) {
	quote, kind := code[:1], text
	if triple := strings.Repeat(quote, 3); strings.HasPrefix(code, triple) {
		quote = triple
	} else if quote == "`" {
		kind = backquoted
	}
	var value strings.Builder
	rest := code[len(quote):]
	// A quote in a regular expression opens no string, so an unclosed one ends with its line.
	for rest != "" && !strings.HasPrefix(rest, quote) && (rest[0] != '\n' || len(quote) == 3 || kind == backquoted) {
		if rest[0] != '\\' || len(rest) == 1 {
			value.WriteByte(rest[0])
			rest = rest[1:]
		} else if r, _, tail, err := strconv.UnquoteChar(rest, quote[0]); err == nil {
			value.WriteRune(r)
			rest = tail
		} else {
			value.WriteString(rest[:2])
			rest = rest[2:]
		}
	}
	return token{kind, value.String()}, len(code) - len(strings.TrimPrefix(rest, quote))
}
