package secrets

import "unicode/utf8"

// Mask returns a copy of text with a "*" for each code point that a match covers.
// Line ends stay, so every line and column keeps its number; byte offsets may not.
// The matches are those that Scan returned for this text.
func Mask(text []byte, matches []Match) []byte {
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
