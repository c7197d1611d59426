package pipeline

import (
	"bytes"
	"unicode/utf8"

	"github.com/sluice/sluice/internal/finding"
)

// A cursor locates spans that come in order. Unlike finding.Lines it never counts a line twice,
// which matters for a file of one huge line with thousands of secrets.
type cursor struct {
	path                 string
	text                 []byte
	offset, line, column int
}

func newCursor(path string, text []byte) *cursor {
	return &cursor{path: path, text: text, line: 1, column: 1}
}

func (c *cursor) locate(start, end int) finding.Location {
	at := finding.Location{Path: c.path}
	at.StartLine, at.StartColumn = c.advance(start)
	at.EndLine, at.EndColumn = c.advance(end)
	return at
}

func (c *cursor) advance(to int) (line, column int) {
	passed := c.text[c.offset:to]
	if last := bytes.LastIndexByte(passed, '\n'); last >= 0 {
		c.line, c.column = c.line+bytes.Count(passed, []byte("\n")), 1
		passed = passed[last+1:]
	}
	c.offset, c.column = to, c.column+utf8.RuneCount(passed)
	return c.line, c.column
}
