package view

import (
	"html/template"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/highlight"
	"github.com/sluice/sluice/internal/i18n"
	"github.com/sluice/sluice/internal/inert"
)

// A Card is some lines of one file.
type Card struct {
	Path string
	// Link opens the whole file.
	Link  string
	Lines []Line
	// Notes are those about lines that the run did not keep.
	Notes []Note
}

// A Line is one line of code, with the notes that go under it.
type Line struct {
	Number int
	Code   template.HTML
	// AfterGap is set when lines before it are left out.
	AfterGap bool
	// Kind is that of the weightiest note that covers the line.
	Kind  string
	Notes []Note
}

// A Note says something about a span of code.
type Note struct {
	At finding.Location
	// Number is the step's, or 0.
	Number int
	// Kind is "source", "step" or "sink".
	Kind string
	// Text is prose.
	Text string
	// Anchor names the note within its page.
	Anchor, Link string
}

// weight ranks the kinds, where spans overlap.
func weight(kind string) int { return slices.Index([]string{"", "step", "source", "sink"}, kind) }

// card sets lines of one file, by number. If they are excerpts, their shared indent is dropped.
func card(path string, lines map[int]string, notes []Note, excerpts bool) Card {
	c := Card{Path: path}
	numbers, indent := slices.Sorted(maps.Keys(lines)), 0
	if excerpts {
		indent = sharedIndent(lines)
	}
	covering, under := map[int][]Note{}, map[int][]Note{}
	for _, note := range notes {
		last := 0
		from, _ := slices.BinarySearch(numbers, note.At.StartLine)
		for _, number := range numbers[from:] {
			if number > max(note.At.StartLine, note.At.EndLine) || last > 0 && number > last+1 {
				break
			}
			covering[number], last = append(covering[number], note), number
		}
		if last == 0 {
			c.Notes = append(c.Notes, note)
		} else {
			under[last] = append(under[last], note)
		}
	}
	lexer := highlight.New(path)
	for i, number := range numbers {
		line := Line{Number: number, AfterGap: i > 0 && numbers[i-1] != number-1, Notes: under[number]}
		// An excerpt may start inside a string or comment, whose end then looks like a start. A step is surely code.
		if line.AfterGap || excerpts && slices.ContainsFunc(covering[number], func(n Note) bool { return n.At.StartLine == number }) {
			lexer = highlight.New(path)
		}
		text := []rune(lines[number])
		marks := make([]string, len(text))
		for _, note := range covering[number] {
			mark(marks, text, note, number)
			if weight(note.Kind) > weight(line.Kind) {
				line.Kind = note.Kind
			}
		}
		from := min(indent, len(text))
		line.Code = paint(text[from:], lexer.Line(text)[from:], marks[from:])
		c.Lines = append(c.Lines, line)
	}
	return c
}

func sharedIndent(lines map[int]string) int {
	indent := math.MaxInt
	for _, line := range lines {
		if rest := strings.TrimLeft(line, " \t"); rest != "" {
			indent = min(indent, len(line)-len(rest))
		}
	}
	return indent
}

// mark gives the characters of one line that a note covers its kind.
func mark(marks []string, text []rune, note Note, number int) {
	from, to := 0, len(text)
	for from < to && (text[from] == ' ' || text[from] == '\t') {
		from++
	}
	if number == note.At.StartLine {
		from = max(from, note.At.StartColumn-1)
	}
	if number == note.At.EndLine && note.At.EndColumn > 0 {
		to = min(to, note.At.EndColumn-1)
	}
	for i := from; i < to; i++ {
		if weight(note.Kind) > weight(marks[i]) {
			marks[i] = note.Kind
		}
	}
}

// paint escapes one line of code, and colours it. Characters that would hide or reorder it are spelled out.
func paint(text []rune, classes []highlight.Class, marks []string) template.HTML {
	var out strings.Builder
	for i := 0; i < len(text); {
		kind := marks[i]
		if kind != "" {
			out.WriteString(`<mark class="` + kind + `">`)
		}
		for i < len(text) && marks[i] == kind {
			from := i
			for i < len(text) && marks[i] == kind && classes[i] == classes[from] {
				i++
			}
			piece := template.HTMLEscapeString(visibleCode(string(text[from:i])))
			if classes[from] != highlight.Plain {
				names := [...]string{highlight.Comment: "c", highlight.String: "s", highlight.Number: "n", highlight.Keyword: "k", highlight.Call: "f"}
				piece = `<span class="` + names[classes[from]] + `">` + piece + "</span>"
			}
			out.WriteString(piece)
		}
		if kind != "" {
			out.WriteString("</mark>")
		}
	}
	return template.HTML(out.String())
}

func visibleCode(text string) string { return inert.Visible(strings.ReplaceAll(text, "\t", "    ")) }

func paintPlain(lexer *highlight.Lexer, line string) template.HTML {
	text := []rune(line)
	return paint(text, lexer.Line(text), make([]string, len(text)))
}

// maxListed is the number of lines that a listing shows.
const maxListed = 2000

// listing colours a whole text, for a pre element. If it is too long, it starts by saying so.
func listing(language i18n.Language, name, text string) template.HTML {
	var out strings.Builder
	lines := strings.Split(strings.TrimRight(text, "\n"), "\n")
	if len(lines) > maxListed {
		out.WriteString("<strong>" + Say(language, "Only the first %s of %s lines are shown. Read the rest in the file.", maxListed, len(lines)) + "</strong>\n")
	}
	lexer := highlight.New(name)
	for _, line := range lines[:min(len(lines), maxListed)] {
		out.WriteString(string(paintPlain(lexer, line)) + "\n")
	}
	return template.HTML(out.String())
}

// A DiffLine is one line of a patch. Its Kind is "file", "hunk", "added", "removed" or "kept".
type DiffLine struct {
	Kind, Sign string
	Code       template.HTML
}

// Diff sets a unified diff.
func Diff(patch string) (lines []DiffLine) {
	name, inHunk := "", false
	for line := range strings.Lines(patch) {
		line = strings.TrimRight(line, "\r\n")
		switch {
		case line == "":
		case strings.HasPrefix(line, "diff "):
			inHunk = false
		case strings.HasPrefix(line, "@@"):
			inHunk, lines = true, append(lines, DiffLine{Kind: "hunk", Code: paintPlain(highlight.New(""), line)})
		case inHunk:
			kind := map[byte]string{'+': "added", '-': "removed", ' ': "kept", '\\': "hunk"}[line[0]]
			lines = append(lines, DiffLine{kind, line[:1], paintPlain(highlight.New(name), line[1:])})
		case strings.HasPrefix(line, "+++ "):
			name = strings.TrimPrefix(strings.Trim(line[4:], "\"\t"), "b/")
			lines = append(lines, DiffLine{Kind: "file", Code: paintPlain(highlight.New(""), name)})
		}
	}
	return lines
}
