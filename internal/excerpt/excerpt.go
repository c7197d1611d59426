// Package excerpt cuts pieces out of a file for reports and ids. Secrets are masked before anything is cut.
package excerpt

import (
	"bytes"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/secrets"
)

const (
	// maxLineLength is the number of code points kept of one line.
	maxLineLength = 1000
	// maxSpanLines is the number of lines kept of one span.
	maxSpanLines = 12
	// maxSpanLength is the number of code points of a span that an id depends on.
	maxSpanLength = 20_000
	// nameDistance is how far before a secret its name is looked for.
	nameDistance = 200
)

// A Text is one file with its secrets masked.
type Text struct {
	runes []rune
	// starts holds the offset of each line, and then the end.
	starts []int
	values secrets.Values
}

// New masks the secrets in text, and the string literals within keys.
func New(path string, text []byte, keys []finding.Location) *Text {
	matches := secrets.Scan(path, text)
	t := &Text{starts: []int{0}, values: secrets.ValuesOf(text, matches)}
	t.runes = bytes.Runes(t.values.Mask(text, matches))
	for i, r := range t.runes {
		if r == '\n' || i == len(t.runes)-1 {
			t.starts = append(t.starts, i+1)
		}
	}
	// The quotes are read from the unmasked text, where a secret's mask cannot have eaten one.
	var plain []rune
	if len(keys) > 0 {
		plain = bytes.Runes(text)
	}
	for _, at := range keys {
		start, end := t.offsets(at)
		// Other scanners' keys are whole lines, where a bare word may be the secret.
		if key := string(plain[start:end]); !onlyNames(key) || t.fillsLine(at, key) {
			maskLiterals(t.runes[start:end], plain[start:end])
			maskGenerated(t.runes[start:end])
		}
	}
	return t
}

// onlyNames reports whether code such as self.key.encode() is free of literals.
func onlyNames(code string) bool {
	code = strings.NewReplacer("->", ".", "::", ".").Replace(code)
	return !slices.ContainsFunc(strings.FieldsFunc(code, func(r rune) bool { return strings.ContainsRune(".,()[] $@", r) }), func(word string) bool {
		return unicode.IsDigit(rune(word[0])) || strings.ContainsFunc(word, func(r rune) bool { return r != '_' && !isAlphanumeric(r) })
	})
}

func (t *Text) fillsLine(at finding.Location, key string) bool {
	start, end := t.offsets(finding.Location{StartLine: at.StartLine, EndLine: at.StartLine + 1})
	return utf8.RuneCountInString(strings.TrimSpace(key)) >= utf8.RuneCountInString(strings.TrimSpace(string(t.runes[start:end])))
}

func isAlphanumeric(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// maskGenerated masks long runs of letters with digits, since a credential may stand outside the quotes.
func maskGenerated(runes []rune) {
	const shortest = 12
	for start, end := 0, 0; start < len(runes); start = end + 1 {
		for end = start; end < len(runes) && isAlphanumeric(runes[end]); {
			end++
		}
		if word := runes[start:end]; len(word) >= shortest && slices.ContainsFunc(word, unicode.IsDigit) {
			for i := range word {
				word[i] = '*'
			}
		}
	}
}

// MaskRepeats masks the file's secrets in other text, such as a message that quotes the file.
func (t *Text) MaskRepeats(text string) string { return string(t.values.Mask([]byte(text), nil)) }

// maskLiterals masks what lies between the first and the last quotation mark of plain, keeping the marks.
// That errs towards hiding, whatever the language's escapes. A key without quotes, such as a list of bytes, is masked whole.
func maskLiterals(masked, plain []rune) {
	isQuote := func(r rune) bool { return r == '"' || r == '\'' || r == '`' }
	first, last := slices.IndexFunc(plain, isQuote), len(plain)-1
	for last > first && !isQuote(plain[last]) {
		last--
	}
	if last <= first {
		first, last = -1, len(plain)
	}
	for i := first + 1; i < last; i++ {
		if masked[i] != '\n' {
			masked[i] = '*'
		}
	}
}

// Mask masks the secrets in a piece of the file at path, or in a message about it.
func Mask(path, text string) string {
	return string(secrets.Mask([]byte(text), secrets.Scan(path, []byte(text))))
}

// MaskQuoted masks what a message quotes, for one that is known to be about a credential.
func MaskQuoted(text string) string {
	runes := []rune(text)
	if strings.Count(text, `"`)+strings.Count(text, "'")+strings.Count(text, "`") > 1 {
		maskLiterals(runes, []rune(text))
	}
	maskGenerated(runes)
	return string(runes)
}

// MaskCredential masks code that is known to hold a credential: what it quotes, or else all of it.
func MaskCredential(code string) string {
	runes := []rune(code)
	maskLiterals(runes, []rune(code))
	maskGenerated(runes)
	return string(runes)
}

// Line returns one line without its end. It is empty past the end of the file.
func (t *Text) Line(number int) string {
	lines := map[int]string{}
	t.Keep(lines, finding.Location{StartLine: number, EndLine: number}, 0)
	return lines[number]
}

// offsets clamps a location to the text, which may have changed since it was analyzed.
func (t *Text) offsets(at finding.Location) (start, end int) {
	offset := func(line, column int) int {
		return min(t.starts[min(max(line, 1), len(t.starts))-1]+max(column, 1)-1, len(t.runes))
	}
	start = offset(at.StartLine, at.StartColumn)
	return start, max(start, offset(at.EndLine, at.EndColumn))
}

// Bytes returns the whole masked text.
func (t *Text) Bytes() []byte { return []byte(string(t.runes)) }

// Span returns the text at a location.
func (t *Text) Span(at finding.Location) string {
	start, end := t.offsets(at)
	return string(t.runes[start:min(end, start+maxSpanLength)])
}

// NameBefore returns the last word before a location, such as the variable that a secret is assigned to.
func (t *Text) NameBefore(at finding.Location) string {
	start, _ := t.offsets(at)
	words := strings.FieldsFunc(string(t.runes[max(0, start-nameDistance):start]), func(r rune) bool {
		return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r)
	})
	if len(words) == 0 {
		return ""
	}
	return words[len(words)-1]
}

// Keep adds a location's lines to lines, by number, with around more on each side.
func (t *Text) Keep(lines map[int]string, at finding.Location, around int) {
	last := min(at.EndLine+around, at.StartLine+maxSpanLines-1+around, len(t.starts)-1)
	for number := max(1, at.StartLine-around); number <= last; number++ {
		if _, kept := lines[number]; !kept {
			line := t.runes[t.starts[number-1]:t.starts[number]]
			lines[number] = strings.TrimSuffix(string(line[:min(len(line), maxLineLength)]), "\n")
		}
	}
}
