package inert

import (
	"encoding/json"
	"fmt"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// MarshalJSON encodes a value, and a line feed, so that it is safe to print. What Line would break
// or escape is spelled with \u, so the value is unchanged. With no indent it takes one line.
func MarshalJSON(value any, indent string) ([]byte, error) {
	var encoded strings.Builder
	encoder := json.NewEncoder(&encoded)
	encoder.SetIndent("", indent)
	if err := encoder.Encode(value); err != nil {
		return nil, err
	}
	text := replaceCommandBrackets(encoded.String(), `\u005b`)
	out := make([]byte, 0, len(text))
	done := 0
	for i, r := range text {
		if r <= '~' || !hidden(r) {
			continue
		}
		out = append(out, text[done:i]...)
		for _, unit := range utf16.AppendRune(nil, r) {
			out = fmt.Appendf(out, `\u%04x`, unit)
		}
		done = i + utf8.RuneLen(r)
	}
	return append(out, text[done:]...), nil
}
