package lookup

import (
	"crypto/sha256"
	"encoding/hex"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/sluice/sluice/internal/comment"
	"github.com/sluice/sluice/internal/excerpt"
	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/secrets"
)

// shortestSecret keeps Redact from blanking everyday words that happen to be someone's password.
const shortestSecret = 6

// A Text is one file with its secrets masked.
type Text struct {
	Path string
	// Lines have no line ends. The first is line 1.
	Lines  []string
	Digest string

	// secrets maps a line's number to what was masked on it.
	secrets map[int][]string
	code    func() []string
}

func newText(path string, data []byte, keys []finding.Location) *Text {
	masked := excerpt.New(path, data, keys).Bytes()
	sum := sha256.Sum256(masked)
	t := &Text{Path: path, Digest: hex.EncodeToString(sum[:16]), secrets: map[int][]string{}}
	if len(masked) > 0 {
		t.Lines = strings.Split(strings.TrimSuffix(string(masked), "\n"), "\n")
	}
	t.code = sync.OnceValue(func() []string {
		code := strings.Split(comment.Blank(path, strings.Join(t.Lines, "\n")), "\n")[:len(t.Lines)]
		if IsProse(path) {
			for i, line := range code {
				code[i] = strings.Repeat(" ", len(line))
			}
		}
		return code
	})
	number := 0
	for plain := range strings.Lines(string(data)) {
		number++
		if plain = strings.TrimSuffix(plain, "\n"); number <= len(t.Lines) && plain != t.Lines[number-1] {
			t.secrets[number] = hiddenRuns([]rune(plain), []rune(t.Lines[number-1]))
		}
	}
	return t
}

// hiddenRuns returns the runs of plain that masked hides.
func hiddenRuns(plain, masked []rune) (runs []string) {
	for i := 0; i < min(len(plain), len(masked)); i++ {
		start := i
		for i < min(len(plain), len(masked)) && masked[i] == '*' {
			i++
		}
		if run := string(plain[start:i]); strings.Trim(run, "*") != "" {
			runs = append(runs, run)
		}
	}
	return runs
}

// Code returns Lines with a space for each byte of a comment.
func (t *Text) Code() []string { return t.code() }

// HoldsSecret reports whether some of a line is masked.
func (t *Text) HoldsSecret(line int) bool { return len(t.secrets[line]) > 0 }

// Locate returns the span of whole lines, less the first one's indentation.
func (t *Text) Locate(first, last int) finding.Location {
	head := t.Lines[first-1]
	indent := head[:len(head)-len(strings.TrimLeftFunc(head, unicode.IsSpace))]
	return finding.Location{Path: t.Path, StartLine: first, StartColumn: utf8.RuneCountInString(indent) + 1,
		EndLine: last, EndColumn: utf8.RuneCountInString(t.Lines[last-1]) + 1}
}

// Redact masks the secrets in prose about the given files. A coding agent reads them unmasked, and may repeat one.
func (x *Index) Redact(prose string, paths ...string) string {
	for _, path := range paths {
		text, err := x.Text(path)
		if err != nil {
			continue
		}
		for _, runs := range text.secrets {
			for _, secret := range runs {
				if len(secret) >= shortestSecret {
					prose = strings.ReplaceAll(prose, secret, "******")
				}
			}
		}
	}
	return string(secrets.Mask([]byte(prose), secrets.Scan("", []byte(prose))))
}
