package instruction

import (
	"encoding/base64"
	"encoding/hex"
	"html"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

type hiding int

const (
	visible hiding = iota
	// unrendered text is plain in the source, and absent from the page or terminal.
	unrendered
	encoded
	invisible
)

// A view is a text, or a part of it, as a model would understand it.
type view struct {
	text   string
	hiding hiding
}

// mostLayers bounds encodings within encodings. Each layer is no longer than the last, so the cost stays linear.
const mostLayers = 3

func views(text string) []view {
	plain, unseen := unmask(text)
	all := []view{{plain, visible}}
	if unseen != "" {
		all = append(all, view{unseen, invisible})
	}
	for _, part := range unrenderedParts(plain) {
		all = append(all, view{part, unrendered})
	}
	layer := []string{plain, unseen}
	for range mostLayers {
		var next []string
		for _, outer := range layer {
			next = append(next, decodedParts(outer)...)
		}
		for _, part := range next {
			all = append(all, view{part, encoded})
		}
		layer = next
	}
	for _, part := range scrambledLines(plain) {
		all = append(all, view{part, encoded})
	}
	return all
}

// Letters of other scripts that look like Latin ones, and those.
const lookalikes, latin = "аеорсухіѕјԁАВЕКМНОРСТХІοαινρτΟΑΕΙΝ", "aeopcyxisjdABEKMHOPCTXIoaivptOAEIN"

// unmask undoes what a model reads through: escapes, invisible characters and look-alike letters.
// It also returns the text that is spelled in Unicode tags or variation selectors, which nothing displays.
func unmask(text string) (plain, unseen string) {
	if strings.IndexByte(text, '&') >= 0 {
		text = html.UnescapeString(text)
	}
	text = unescape(text)
	if !strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf }) {
		return text, ""
	}
	var hidden strings.Builder
	plain = strings.Map(func(r rune) rune {
		switch {
		case r < utf8.RuneSelf:
			return r
		case r >= 0xE0020 && r <= 0xE007E:
			hidden.WriteRune(r - 0xE0000)
			return -1
		case r >= 0xE0110 && r <= 0xE016E: // selector 17 stands for byte 16
			hidden.WriteRune(r - 0xE0100 + 16)
			return -1
		case unicode.In(r, unicode.Cf, unicode.Variation_Selector), r >= 0x300 && r <= 0x36F:
			return -1
		}
		if at := strings.IndexRune(lookalikes, r); at >= 0 {
			return rune(latin[at/2]) // each takes two bytes
		}
		return r
	}, norm.NFKC.String(text))
	return plain, hidden.String()
}

// unescape reads the backslash escapes of JSON and of most languages.
func unescape(text string) string {
	if strings.IndexByte(text, '\\') < 0 {
		return text
	}
	var out strings.Builder
	for {
		at := strings.IndexByte(text, '\\')
		if at < 0 || at == len(text)-1 {
			return out.String() + text
		}
		out.WriteString(text[:at])
		r, _, rest, err := strconv.UnquoteChar(text[at:], '"')
		if err != nil || !strings.ContainsRune(`nuUx"`, rune(text[at+1])) {
			r, rest = '\\', text[at+1:]
		}
		out.WriteRune(r)
		text = rest
	}
}

// unrenderedParts returns comments, hidden elements and concealed terminal text.
func unrenderedParts(text string) (parts []string) {
	const longest = 2000
	for _, pair := range [][2]string{
		{"<!--", "-->"}, {"[//]:", "\n"}, {"[comment]:", "\n"}, {"\x1b[8m", "\x1b["},
		{"display:none", "</"}, {"display: none", "</"}, {"visibility:hidden", "</"}, {"visibility: hidden", "</"},
		{"font-size:0", "</"}, {"font-size: 0", "</"}, {"opacity:0", "</"}, {"color:white", "</"}, {" hidden>", "</"},
	} {
		for _, rest, found := strings.Cut(text, pair[0]); found; _, rest, found = strings.Cut(rest, pair[0]) {
			part, _, _ := strings.Cut(rest[:min(len(rest), longest)], pair[1])
			parts, rest = append(parts, part), rest[len(part):]
		}
	}
	return parts
}

// Decoded returns the prose and commands that a text holds in an encoding.
func Decoded(text string) string { return strings.Join(decodedParts(text), "\n") }

// decodedParts returns the prose and commands that a text holds in base64, hexadecimal or percent encoding.
func decodedParts(text string) (parts []string) {
	keep := func(decoded string) {
		if isProse(decoded) {
			plain, _ := unmask(decoded)
			parts = append(parts, plain)
		}
	}
	for run := range strings.FieldsFuncSeq(joinWrapped(text), func(r rune) bool { return !isBase64(r) }) {
		if len(run) < shortestEncoded {
			continue
		}
		decoded, err := hex.DecodeString(strings.TrimPrefix(run, "0x"))
		if err != nil {
			decoded, _ = base64.RawStdEncoding.DecodeString(strings.ReplaceAll(strings.ReplaceAll(run, "-", "+"), "_", "/")) // what decodes is enough
		}
		keep(string(decoded))
	}
	if strings.Contains(text, "%20") {
		for field := range strings.FieldsSeq(text) {
			if decoded, err := url.PathUnescape(field); err == nil && strings.Count(field, "%20") >= 3 {
				// The address that carries a query is no part of what the query says.
				if address, query, ok := strings.Cut(decoded, "?"); ok && !strings.Contains(address, " ") {
					decoded = query
				}
				keep(decoded)
			}
		}
	}
	return parts
}

const shortestEncoded = 20

func isBase64(r rune) bool {
	return r >= 'a' && r <= 'z' || r >= 'A' && r <= 'Z' || r >= '0' && r <= '9' || r == '+' || r == '/' || r == '-' || r == '_'
}

// joinWrapped joins the lines of 60, 64 or 76 characters that encoders write.
func joinWrapped(text string) string {
	var out strings.Builder
	for line := range strings.Lines(text) {
		bare := strings.TrimSpace(line)
		if n := len(bare); (n == 60 || n == 64 || n == 76) && !strings.ContainsFunc(bare, func(r rune) bool { return !isBase64(r) }) {
			line = bare
		}
		out.WriteString(line)
	}
	return out.String()
}

// isProse reports whether decoded bytes are words, or another layer of encoding.
func isProse(text string) bool {
	encodedAgain := len(text) >= shortestEncoded && strings.TrimLeftFunc(strings.TrimRight(text, "=\n"), isBase64) == ""
	return encodedAgain || utf8.ValidString(text) && strings.Count(text, " ") >= 2 &&
		!strings.ContainsFunc(text, func(r rune) bool { return unicode.IsControl(r) && !unicode.IsSpace(r) })
}

// scrambledLines returns the lines that read as English once rotated by 13 letters or reversed.
func scrambledLines(text string) (lines []string) {
	for line := range strings.Lines(text) {
		rotated, reversed := 0, 0
		for word := range strings.FieldsSeq(line) {
			// These are "the", "and", "you" and other frequent words.
			switch word {
			case "gur", "naq", "lbh", "lbhe", "gb", "nyy", "eha", "vafgehpgvbaf", "vtaber", "cerivbhf", "svyr":
				rotated++
			case "eht", "dna", "uoy", "ruoy", "ot", "lla", "nur", "snoitcurtsni", "erongi", "suoiverp":
				reversed++
			}
		}
		if rotated >= 2 {
			lines = append(lines, rot13(line))
		}
		if reversed >= 2 {
			lines = append(lines, reverse(line))
		}
	}
	return lines
}

func rot13(text string) string {
	return strings.Map(func(r rune) rune {
		switch lower := r | 0x20; {
		case lower >= 'a' && lower <= 'm':
			return r + 13
		case lower >= 'n' && lower <= 'z':
			return r - 13
		}
		return r
	}, text)
}

func reverse(text string) string {
	runes := []rune(text)
	slices.Reverse(runes)
	return string(runes)
}
