package wording

import "strings"

// Phrases finds phrases in words, each with a meaning of type T.
type Phrases[T any] struct {
	byFirst map[string][]*phrase[T]
	// wide holds the phrases of languages that put no space between words.
	wide []*phrase[T]
}

type phrase[T any] struct {
	meaning T
	opens   bool
	steps   []step
}

type step struct {
	gap     int
	choices string
}

// Add adds a phrase. In a pattern, "a|b" is a choice, "~3" allows up to three other words of the same sentence,
// and a leading "^" asks for the start of a sentence, clause or line. A pattern in a script without spaces is one choice.
func (p *Phrases[T]) Add(meaning T, patterns ...string) {
	if p.byFirst == nil {
		p.byFirst = map[string][]*phrase[T]{}
	}
	for _, pattern := range patterns {
		added, gap := &phrase[T]{meaning: meaning}, 0
		for part := range strings.SplitSeq(pattern, " ") {
			switch part[0] {
			case '^':
				added.opens = true
			case '~':
				gap = int(part[1] - '0')
			default:
				added.steps = append(added.steps, step{gap, strings.ReplaceAll(part, "|", " ")})
				gap = 0
			}
		}
		if isWide(pattern) {
			p.wide = append(p.wide, added)
			continue
		}
		for first := range strings.SplitSeq(added.steps[0].choices, " ") {
			p.byFirst[first] = append(p.byFirst[first], added)
		}
	}
}

// isWide reports whether text starts in the blocks of Japanese and Chinese, or above.
func isWide(text string) bool { return text[0] >= 0xE3 }

// At calls found with the meaning of each phrase that starts at words[i].
func (p *Phrases[T]) At(words []Word, i int, found func(T)) {
	text := words[i].Text
	if isWide(text) {
		for _, candidate := range p.wide {
			if ContainsAny(text, candidate.steps[0].choices) {
				found(candidate.meaning)
			}
		}
		return
	}
	for _, candidate := range p.byFirst[text] {
		if (!candidate.opens || i == 0 || words[i-1].IsMark()) && follows(words[i+1:], candidate.steps[1:]) {
			found(candidate.meaning)
		}
	}
}

func follows(words []Word, steps []step) bool {
	if len(steps) == 0 {
		return true
	}
	const mostLineEnds = 2 // a sentence may be wrapped
	skipped, lineEnds := 0, 0
	for i, word := range words {
		switch {
		case Among(word.Text, steps[0].choices) && follows(words[i+1:], steps[1:]):
			return true
		case word.Text == LineEnd:
			lineEnds++
		default:
			skipped++
		}
		if word.Text == Stop || skipped > steps[0].gap || lineEnds > mostLineEnds {
			break
		}
	}
	return false
}
