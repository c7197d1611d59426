package secrets

import (
	"bytes"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/sluice/sluice/internal/finding"
)

// Mask returns a copy of text with a "*" for each code point that a match covers, or a repeat of its value.
// Line ends stay, so every line and column keeps its number; byte offsets may not.
// The matches are those that Scan returned for this text.
func Mask(text []byte, matches []Match) []byte {
	return ValuesOf(text, matches).Mask(text, matches)
}

// The bounds, in bytes, of a value whose repeats are masked. Longer ones have formats, and are found anywhere.
const shortestRepeat, longestRepeat = 6, 256

// Values are a file's secrets, to be masked wherever else they stand.
type Values struct {
	known map[string]bool
	// lengths goes by a value's first bytes, so that one pass finds any number of values.
	lengths map[[shortestRepeat]byte][]int
}

// ValuesOf collects the matches' values, except those that could be ordinary words or names.
func ValuesOf(text []byte, matches []Match) (v Values) {
	for _, m := range matches {
		value := text[m.Start:m.End]
		if len(value) < shortestRepeat || len(value) > longestRepeat || !distinctive(value, m.Confidence) {
			continue
		}
		if v.known == nil {
			v = Values{map[string]bool{}, map[[shortestRepeat]byte][]int{}}
		}
		v.known[string(value)] = true
		if start := [shortestRepeat]byte(value); !slices.Contains(v.lengths[start], len(value)) {
			v.lengths[start] = append(v.lengths[start], len(value))
		}
	}
	return v
}

func distinctive(value []byte, confidence finding.Confidence) bool {
	if confidence >= finding.ConfidenceMedium {
		return len(value) >= 2*shortestRepeat || strings.TrimFunc(string(value), unicode.IsLower) != ""
	}
	return bytes.ContainsFunc(value, unicode.IsDigit) && bytes.ContainsFunc(value, unicode.IsLetter)
}

// Mask is the package's Mask for any text, such as a message that quotes the file.
func (v Values) Mask(text []byte, matches []Match) []byte {
	if v.known == nil {
		return blank(text, matches)
	}
	var found []candidate
	for _, m := range matches {
		found = append(found, candidate{Match: m})
	}
	for at := 0; at+shortestRepeat <= len(text); {
		end := at
		for _, length := range v.lengths[[shortestRepeat]byte(text[at:])] {
			if at+length > end && at+length <= len(text) && v.known[string(text[at:at+length])] {
				end = at + length
			}
		}
		if end > at {
			found = append(found, candidate{Match: Match{Start: at, End: end}})
		}
		at = max(end, at+1)
	}
	return blank(text, merge(found))
}

func blank(text []byte, matches []Match) []byte {
	masked := make([]byte, 0, len(text))
	at := 0
	for _, m := range matches {
		masked = append(masked, text[at:m.Start]...)
		for at = m.Start; at < m.End; {
			r, size := utf8.DecodeRune(text[at:])
			if r != '\n' {
				r = '*'
			}
			masked = append(masked, byte(r))
			at += size
		}
	}
	return append(masked, text[at:]...)
}
