// Package report renders runs for people and programs, and writes the report files.
// Whatever came from the repository goes through package inert on its way out.
package report

import (
	"bufio"
	"io"
	"math"
	"strings"

	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/i18n"
	"github.com/sluice/sluice/internal/inert"
	"github.com/sluice/sluice/internal/phrase"
)

// Options say how to write for a terminal. The zero value is plain English for a pipe.
type Options struct {
	Language i18n.Language
	Color    bool
	// Width is the terminal's, in columns. At 0, prose is not wrapped.
	Width int
	// Verbose lists every gap and ignore comment, and every step of a trace.
	Verbose bool
}

const (
	// pipeWidth is where code is cut when there is no terminal, and where prose wraps on a wider one.
	pipeWidth = 120
	minWidth  = 40
	// shortList is how many items a list shows without Verbose.
	shortList = 10
)

// A style is the parameters of an ANSI colour sequence.
type style string

const (
	plain   style = ""
	bold    style = "1"
	dim     style = "2"
	red     style = "1;31"
	green   style = "1;32"
	yellow  style = "1;33"
	blue    style = "1;34"
	magenta style = "1;35"
	cyan    style = "1;36"
)

func severityStyle(severity finding.Severity) style {
	return [...]style{
		finding.SeverityInfo:     bold,
		finding.SeverityLow:      cyan,
		finding.SeverityMedium:   yellow,
		finding.SeverityHigh:     red,
		finding.SeverityCritical: magenta,
	}[severity]
}

// A printer writes lines to a terminal or log. It keeps the first write error for flush.
type printer struct {
	phrase.Voice
	out     *bufio.Writer
	color   bool
	verbose bool
	// codeWidth and proseWidth are the columns that a line may take.
	codeWidth, proseWidth int
}

func newPrinter(w io.Writer, options Options) *printer {
	p := &printer{
		Voice:      phrase.Voice{Language: options.Language, Quote: inert.Line},
		out:        bufio.NewWriterSize(w, 32<<10),
		color:      options.Color,
		verbose:    options.Verbose,
		codeWidth:  pipeWidth,
		proseWidth: math.MaxInt,
	}
	if options.Width > 0 {
		p.codeWidth = max(options.Width, minWidth)
		p.proseWidth = min(p.codeWidth, pipeWidth)
	}
	return p
}

func (p *printer) flush() error { return p.out.Flush() }

// line writes one line. Joining or wrapping inert parts can form a CI command anew, so it checks the whole.
func (p *printer) line(parts ...string) {
	_, _ = p.out.WriteString(inert.Commands(strings.TrimRight(strings.Join(parts, ""), " ")))
	_ = p.out.WriteByte('\n')
}

func (p *printer) paint(s style, text string) string {
	if !p.color || s == plain || text == "" {
		return text
	}
	return "\x1b[" + string(s) + "m" + text + "\x1b[0m"
}

// hang writes a label and then text, whose further lines start under its first.
func (p *printer) hang(labelStyle style, label string, textStyle style, text string) {
	indent := columns(label)
	label = p.paint(labelStyle, label)
	for _, line := range wrap(text, max(p.proseWidth-indent, minWidth/2)) {
		p.line(label, p.paint(textStyle, line))
		label = spaces(indent)
	}
}

// prose writes an indented paragraph.
func (p *printer) prose(indent int, text string) { p.hang(plain, spaces(indent), plain, text) }

func (p *printer) listLimit() int {
	if p.verbose {
		return math.MaxInt
	}
	return shortList
}

// A cell is one entry of a table. Its text is already inert.
type cell struct {
	style style
	text  string
}

// maxColumn keeps one long entry from pushing every row apart.
const maxColumn = 48

// table writes rows with their columns lined up.
func (p *printer) table(indent int, rows [][]cell) {
	var widths []int
	for _, row := range rows {
		for i, c := range row {
			if i == len(widths) {
				widths = append(widths, 0)
			}
			if n := columns(c.text); n <= maxColumn {
				widths[i] = max(widths[i], n)
			}
		}
	}
	for _, row := range rows {
		parts := []string{spaces(indent)}
		for i, c := range row {
			parts = append(parts, p.paint(c.style, c.text), spaces(widths[i]-columns(c.text)), "  ")
		}
		p.line(parts...)
	}
}

func (p *printer) header(titles ...i18n.Text) []cell {
	row := make([]cell, len(titles))
	for i, title := range titles {
		row[i] = cell{bold, p.Say(title)}
	}
	return row
}
