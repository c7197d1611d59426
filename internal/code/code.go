// Package code looks things up in one version of a repository, for those who judge its findings.
package code

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/sluice/sluice/internal/analysis"
	"github.com/sluice/sluice/internal/excerpt"
	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/rule"
	"github.com/sluice/sluice/internal/textual"
)

// A View reads each file once. It is safe for concurrent use.
type View struct {
	read func(path string) ([]byte, error)
	// keys are the spans whose literals are credentials.
	keys  map[string][]finding.Location
	graph func() *graph
	files sync.Map
	// handlersOf remembers the answers of handlers.
	handlersOf sync.Map
}

type file struct {
	lines  func() []string
	masked func() *excerpt.Text
	copies func() map[string][]int
}

// New makes a view. The findings say which literals to mask, besides those that look like secrets.
func New(read func(path string) ([]byte, error), solved *analysis.Result, findings []finding.Finding) *View {
	v := &View{read: read, keys: map[string][]finding.Location{}, graph: sync.OnceValue(func() *graph { return newGraph(solved) })}
	for i := range findings {
		if f := &findings[i]; f.Origin != finding.OriginSecrets && rule.QuotesSecret(f) && f.Placed() {
			for _, at := range f.Places() {
				if f.Scanner != nil {
					at = v.WholeLines(at) // a scanner may point at the name and not the value
				}
				v.keys[at.Path] = append(v.keys[at.Path], at)
			}
		}
	}
	return v
}

// Keys returns the spans whose literals are masked as credentials.
func (v *View) Keys() (keys []finding.Location) {
	for _, inFile := range v.keys {
		keys = append(keys, inFile...)
	}
	return keys
}

func (v *View) file(path string) *file {
	if f, ok := v.files.Load(path); ok {
		return f.(*file)
	}
	text := sync.OnceValue(func() []byte {
		text, _ := v.read(path) // what cannot be read has no lines, so nothing in it can be cited
		return text
	})
	f := &file{masked: sync.OnceValue(func() *excerpt.Text { return excerpt.New(path, text(), v.keys[path]) })}
	f.lines = sync.OnceValue(func() []string {
		if len(text()) == 0 {
			return nil
		}
		return strings.Split(strings.TrimSuffix(string(text()), "\n"), "\n")
	})
	f.copies = sync.OnceValue(func() map[string][]int {
		copies := map[string][]int{}
		for i, line := range f.lines() {
			key := Digest(Squeeze(line))
			copies[key] = append(copies[key], i+1)
		}
		return copies
	})
	stored, _ := v.files.LoadOrStore(path, f)
	return stored.(*file)
}

// Masked returns a file with its secrets masked.
func (v *View) Masked(path string) *excerpt.Text { return v.file(path).masked() }

// Lines returns a file's lines. They are not masked, so they are for comparing and never for showing.
func (v *View) Lines(path string) []string { return v.file(path).lines() }

// LinesAt returns those of Lines that a location touches.
func (v *View) LinesAt(at finding.Location) []string {
	lines := v.Lines(at.Path)
	if at.StartLine < 1 || at.StartLine > len(lines) {
		return nil
	}
	return lines[at.StartLine-1 : min(max(at.EndLine, at.StartLine), len(lines))]
}

// Copies lists the lines of a file that read the same as line, white space aside.
func (v *View) Copies(path, line string) []int { return v.file(path).copies()[Digest(Squeeze(line))] }

// WholeLines widens a location to the code on its lines.
func (v *View) WholeLines(at finding.Location) finding.Location {
	if lines := v.LinesAt(at); len(lines) > 0 {
		at.StartColumn = len(lines[0]) - len(strings.TrimLeft(lines[0], " \t")) + 1
		at.EndLine, at.EndColumn = at.StartLine+len(lines)-1, utf8.RuneCountInString(lines[len(lines)-1])+1
	}
	return at
}

// maxQuote is the number of code points that evidence keeps of a line.
const maxQuote = 200

// Cite makes evidence of one line.
func (v *View) Cite(path string, line int) finding.Evidence {
	return finding.Evidence{Path: path, Line: line, Quote: Quote(v.Masked(path).Line(line))}
}

// Quote returns what evidence keeps of a line.
func Quote(line string) string {
	return textual.Head(strings.TrimSpace(line), maxQuote)
}

// Check says why a citation is no evidence, in words that whoever cited it can act on.
func (v *View) Check(e finding.Evidence) error {
	line := v.Masked(e.Path).Line(e.Line)
	switch quote := Squeeze(e.Quote); {
	case quote == "":
		return errors.New("it quotes nothing")
	case !strings.Contains(Squeeze(line), quote):
		return fmt.Errorf("line %d of %s does not hold the quoted text", e.Line, e.Path)
	case IsComment(line) || IsComment(e.Quote) || !strings.Contains(Squeeze(beforeComment(line)), Squeeze(beforeComment(e.Quote))):
		return errors.New("a comment is no evidence")
	}
	return nil
}

func beforeComment(line string) string {
	for _, opener := range []string{" //", " #", " /*"} {
		if i := strings.Index(line, opener); i >= 0 && strings.Count(line[:i], `"`)%2 == 0 && strings.Count(line[:i], "'")%2 == 0 {
			line = line[:i]
		}
	}
	return line
}

// IsComment reports whether a line looks like nothing but a comment, in any usual language.
func IsComment(line string) bool {
	line = strings.TrimSpace(line)
	if _, after, closed := strings.Cut(line, "*/"); closed && after != "" && !strings.HasPrefix(line, "//") {
		return false
	}
	for _, opener := range []string{"//", "# ", "/*", "* ", "*/", "<!--"} {
		if strings.HasPrefix(line+" ", opener) {
			return true
		}
	}
	return false
}

// Fits reports whether two copies of a line are the same, where either may have more of it masked.
func Fits(a, b string) bool {
	return slices.EqualFunc([]rune(a), []rune(b), func(x, y rune) bool { return x == y || x == '*' || y == '*' })
}

// Squeeze drops all white space.
func Squeeze(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) {
			return -1
		}
		return r
	}, text)
}

// Digest returns 12 hexadecimal digits that stand for the parts.
func Digest(parts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return hex.EncodeToString(sum[:6])
}
