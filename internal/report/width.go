package report

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"
)

func spaces(n int) string { return strings.Repeat(" ", max(n, 0)) }

// columns returns the width of inert text on a terminal.
func columns(text string) int {
	n := 0
	for _, r := range text {
		n += runeColumns(r)
	}
	return n
}

func runeColumns(r rune) int {
	if r < utf8.RuneSelf {
		return 1
	}
	if unicode.In(r, unicode.Mn, unicode.Me) {
		return 0
	}
	if kind := width.LookupRune(r).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
		return 2
	}
	return 1
}

// head returns as much of the start of text as fits in limit columns, with an ellipsis for the rest.
func head(text string, limit int) string {
	if columns(text) <= limit {
		return text
	}
	for i, r := range text {
		if limit -= runeColumns(r); limit < 1 {
			return text[:i] + "…"
		}
	}
	return text
}

// tail is head for the end of text.
func tail(text string, limit int) string {
	excess := columns(text) - limit
	if excess <= 0 {
		return text
	}
	for i, r := range text {
		if excess < 0 {
			return "…" + text[i:]
		}
		excess -= runeColumns(r)
	}
	return "…"
}

// wrap breaks text into lines of at most limit columns. A longer word, such as a path, stays whole.
func wrap(text string, limit int) []string {
	var lines []string
	start, used := 0, 0
	lastBreak, usedAtBreak := 0, 0
	previous, inCode := ' ', false
	for i, r := range text {
		if !inCode && canBreak(previous, r) {
			lastBreak, usedAtBreak = i, used
		}
		used += runeColumns(r)
		if used > limit && r != ' ' && lastBreak > start {
			lines = append(lines, strings.TrimRight(text[start:lastBreak], " "))
			start, used = lastBreak, used-usedAtBreak
		}
		previous, inCode = r, inCode != (r == '`')
	}
	return append(lines, text[start:])
}

// canBreak allows a break after a space, and in Japanese anywhere but next to the marks that must not start or end a line.
func canBreak(before, after rune) bool {
	if after == ' ' || after >= utf8.RuneSelf && strings.ContainsRune("、。）」ーっゃゅょッャュョァィェォ", after) {
		return false
	}
	return before == ' ' || runeColumns(before) == 2 && after != ':' && !strings.ContainsRune("（「", before)
}
