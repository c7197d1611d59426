package inert

import (
	"encoding/json"
	"fmt"
	"slices"
	"unicode/utf16"
	"unicode/utf8"
)

// MarshalJSON encodes a value, and a line feed, so that it is safe to print. What Line would break
// or escape is spelled with \u, so the value is unchanged. With no indent it takes one line.
func MarshalJSON(value any, indent string) ([]byte, error) {
	var out jsonEscaper
	encoder := json.NewEncoder(&out)
	encoder.SetIndent("", indent)
	err := encoder.Encode(value)
	return out, err
}

// A jsonEscaper collects a document, which an Encoder hands over in one write.
// The characters that it escapes can only be inside strings.
type jsonEscaper []byte

func (e *jsonEscaper) Write(document []byte) (int, error) {
	out := slices.Grow(*e, len(document))
	done := 0
	for i := 0; i < len(document); i++ {
		if c := document[i]; c <= '~' && c != '[' {
			continue
		}
		r, size := utf8.DecodeRune(document[i:])
		if r == '[' && OpensCommand(string(document[max(i-len(longestOpening), 0):i])) || hidden(r) {
			out = append(out, document[done:i]...)
			for _, unit := range utf16.AppendRune(nil, r) {
				out = fmt.Appendf(out, `\u%04x`, unit)
			}
			done = i + size
		}
		i += size - 1
	}
	out = append(out, document[done:]...)
	*e = out
	return len(document), nil
}
