package threat

import (
	"strings"
	"unicode"
)

// A term is a keyword as written, with the wording of each part. "reset + password" has two parts, which may stand apart.
type term struct {
	written string
	parts   []string
}

func termsOf(keywords []word) (terms []term) {
	for _, keyword := range keywords {
		t := term{written: keyword.text}
		for part := range strings.SplitSeq(keyword.text, " + ") {
			// Scripts such as Japanese put no spaces around a word.
			if part = wording(part, false); strings.ContainsFunc(part, unspaced) {
				part = strings.TrimSpace(part)
			}
			if part != " " {
				t.parts = append(t.parts, part)
			}
		}
		if len(t.parts) > 0 {
			terms = append(terms, t)
		}
	}
	return terms
}

// in takes a text that searchable has made.
func (t term) in(text string) bool {
	for _, part := range t.parts {
		if !strings.Contains(text, part) {
			return false
		}
	}
	return true
}

func unspaced(r rune) bool {
	return r > unicode.MaxLatin1 && (r == 'ー' || unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai))
}

// searchable holds a text both ways, since "GraphQL" is one word and "resetPassword" is two.
func searchable(text string) string { return wording(text, false) + wording(text, true) }

// wording reduces text to the stems of its words, with a space on both sides of each.
func wording(text string, splitCase bool) string {
	var out strings.Builder
	out.WriteByte(' ')
	start, previous := -1, ' '
	for i, r := range text + " " {
		inWord := unicode.IsLetter(r) || unicode.IsDigit(r)
		if start >= 0 && (!inWord || unspaced(r) != unspaced(previous) || splitCase && unicode.IsLower(previous) && unicode.IsUpper(r)) {
			out.WriteString(stem(strings.ToLower(text[start:i])))
			out.WriteByte(' ')
			start = -1
		}
		if previous = r; inWord && start < 0 {
			start = i
		}
	}
	return out.String()
}

// stem makes "cache", "caches", "cached" and "caching" one word. "logging" stays apart from the "log" of "log in".
func stem(word string) string {
	cut := func(ending, replacement string) bool {
		root, ok := strings.CutSuffix(word, ending)
		if ok = ok && len(root)+len(replacement) >= 3; ok {
			word = root + replacement
		}
		return ok
	}
	_ = cut("ss", "ss") || cut("s", "")
	if cut("ied", "y") || cut("ie", "y") {
		return word
	}
	if !cut("ing", "") && !cut("ed", "") {
		cut("e", "")
	} else if n := len(word); word[n-1] == word[n-2] && strings.ContainsRune("mnprt", rune(word[n-1])) {
		word = word[:n-1]
	}
	return word
}
