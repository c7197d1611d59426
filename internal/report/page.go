package report

import (
	"io"

	"github.com/sluice/sluice/internal/inert"
)

// A Section is a heading, a table and paragraphs, each of which may be absent. Its text is raw.
type Section struct {
	Heading string
	Header  []string
	Rows    [][]string
	Prose   []string
}

// Sections writes a page for a terminal.
func Sections(w io.Writer, sections []Section, options Options) error {
	p := newPrinter(w, options)
	cells := func(s style, texts []string) (row []cell) {
		for _, text := range texts {
			row = append(row, cell{s, inert.Line(text)})
		}
		return row
	}
	for i, section := range sections {
		if i > 0 {
			p.line()
		}
		indent := 0
		if section.Heading != "" {
			p.hang(plain, "", bold, inert.Line(section.Heading))
			indent = 2
		}
		var rows [][]cell
		if section.Header != nil {
			rows = append(rows, cells(bold, section.Header))
		}
		for _, row := range section.Rows {
			rows = append(rows, cells(plain, row))
		}
		p.table(indent, rows)
		for _, text := range section.Prose {
			p.prose(indent, inert.Line(text))
		}
	}
	return p.flush()
}
