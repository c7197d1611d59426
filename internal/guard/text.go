package guard

import (
	"bytes"
	"strings"

	"github.com/sluice/sluice/internal/guard/toolcall"
	"github.com/sluice/sluice/internal/inert"
	"github.com/sluice/sluice/internal/secrets"
)

// The most bytes that are kept or shown of each kind of text.
const (
	longestText    = 8 << 20
	longestExcerpt = 3000
	longestReason  = 900
	longestCall    = 200
	longestSource  = 80
)

func mask(text string) string {
	masked := secrets.Mask([]byte(text), secrets.Scan("command.sh", []byte(text)))
	for line := range bytes.Lines(masked) {
		maskLogins(line)
	}
	return string(masked)
}

func cut(text string, most int) string {
	if len(text) <= most {
		return text
	}
	return strings.ToValidUTF8(text[:most], "") + "..."
}

// masked masks before it cuts, since half a secret is no longer recognised.
func masked(text string, most int) string {
	const longestSecret = 8 << 10
	return cut(mask(text[:min(len(text), most+longestSecret)]), most)
}

// line makes text short, masked and inert.
func line(text string, most int) string { return inert.Line(masked(text, most)) }

// Describe returns a call in one short, masked and inert line.
func Describe(call toolcall.Call) string {
	const longestToken = 256
	text := masked(strings.TrimSpace(call.Tool+" "+call.Subject()), longestCall+longestToken)
	return inert.Line(cut(maskRandom(text), longestCall))
}
