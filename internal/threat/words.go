package threat

import (
	"strings"
	"unicode"
)

// A term is a keyword as written, and in the form that wording gives it.
type term struct{ written, key string }

func termsOf(keywords []word) (terms []term) {
	for _, keyword := range keywords {
		// Scripts such as Japanese put no spaces around a word.
		key := wording(keyword.text, false)
		if strings.ContainsFunc(key, unspaced) {
			key = strings.TrimSpace(key)
		}
		if strings.TrimSpace(key) != "" {
			terms = append(terms, term{keyword.text, key})
		}
	}
	return terms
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

// stem makes "cache", "caches", "cached" and "caching" one word. It keeps a doubled letter, so "logging" is not "log".
func stem(word string) string {
	for _, ending := range [...][2]string{{"ies", "y"}, {"ied", "y"}, {"ss", "ss"}, {"ing", ""}, {"ed", ""}, {"s", ""}} {
		if root, ok := strings.CutSuffix(word, ending[0]); ok && len(root)+len(ending[1]) >= 3 {
			word = root + ending[1]
			break
		}
	}
	if root, ok := strings.CutSuffix(word, "ie"); ok && len(root) >= 3 {
		return root + "y"
	}
	if len(word) > 3 {
		return strings.TrimSuffix(word, "e")
	}
	return word
}
