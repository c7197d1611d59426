package llm

import (
	"unicode"
	"unicode/utf8"
)

// EstimateTokens guesses how many tokens a text is. It splits the text as byte-pair tokenizers do, into words,
// numbers, punctuation and space, and charges each piece by its length.
func EstimateTokens(text string) int {
	const (
		lower = iota
		upper
		digit
		space
		mark
		wide
	)
	perToken := [...]int{lower: 7, upper: 3, digit: 2, space: 16, mark: 2, wide: 1}
	tokens, last, length := 0, -1, 0
	previous, repeats := rune(-1), 0
	for i, r := range text {
		if repeats++; r != previous {
			previous, repeats = r, 0
		}
		if repeats > 2 && repeats%8 != 0 && r > ' ' { // a ruler, or padding
			continue
		}
		class := mark
		switch {
		case r >= utf8.RuneSelf:
			class = wide
			if r < 0x800 && unicode.IsLetter(r) { // accented Latin, Greek, Cyrillic, Hebrew, Arabic
				class = upper
			}
		case 'a' <= r && r <= 'z':
			class = lower
		case 'A' <= r && r <= 'Z':
			class = upper
		case '0' <= r && r <= '9':
			class = digit
		case r == ' ' && last != space && i+1 < len(text) && text[i+1] > ' ':
			last = -1 // a lone space joins the piece after it
			continue
		case r <= ' ':
			class = space
		}
		if capitalized := class == lower && last == upper && length == 1; class != last && !capitalized {
			length = 0
		}
		if length%perToken[class] == 0 {
			tokens++
		}
		last = class
		length++
	}
	return tokens
}

// A size measures part of a prompt in three ways.
type size struct {
	estimate int
	// floor is the fewest tokens that a tokenizer makes of the text alone.
	floor int
	// ceiling is never passed, since no token is shorter than a byte.
	ceiling int
}

// What a chat template puts around each message, and what it says about tools and schemas.
var (
	framing  = size{estimate: 4, ceiling: 32}
	preamble = size{ceiling: 800}
)

func (s size) plus(t size) size {
	return size{s.estimate + t.estimate, s.floor + t.floor, s.ceiling + t.ceiling}
}

// measure sizes one message, or one tool, that is made of some texts.
func measure(texts ...string) size {
	s := framing
	for _, text := range texts {
		estimate := EstimateTokens(text)
		s = s.plus(size{estimate, min(estimate/2, len(text)/5), len(text)})
	}
	return s
}

// Tokens estimates the size of the prompt.
func (p Prompt) Tokens() int { return p.size().estimate }

func (p Prompt) size() size {
	s := measure(p.System)
	for _, tool := range p.Tools {
		s = s.plus(measure(tool.Name, tool.Description, string(tool.Schema)))
	}
	if len(p.Tools) > 0 || p.Schema != nil {
		s = s.plus(preamble)
	}
	s.ceiling += len(p.Schema) // most servers turn it into a grammar, and count nothing
	return s
}

func (m Message) size() size {
	s := measure(m.Text)
	for _, result := range m.Results {
		s = s.plus(measure(result.Content))
	}
	return s
}
