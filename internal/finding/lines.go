package finding

import (
	"bytes"
	"sort"
	"unicode/utf8"
)

// Lines turns byte offsets in one file's text into locations.
type Lines struct {
	path   string
	text   []byte
	starts []int
}

// NewLines indexes text, whose lines end in "\n".
func NewLines(path string, text []byte) *Lines {
	starts := make([]int, 1, bytes.Count(text, []byte{'\n'})+1)
	for line := range bytes.Lines(text) {
		if line[len(line)-1] == '\n' {
			starts = append(starts, starts[len(starts)-1]+len(line))
		}
	}
	return &Lines{path, text, starts}
}

// Locate returns the location of the bytes from start up to end.
func (l *Lines) Locate(start, end int) Location {
	at := Location{Path: l.path}
	at.StartLine, at.StartColumn = l.position(start)
	at.EndLine, at.EndColumn = l.position(end)
	return at
}

func (l *Lines) position(offset int) (line, column int) {
	offset = min(offset, len(l.text))
	line = sort.SearchInts(l.starts, offset+1)
	return line, utf8.RuneCount(l.text[l.starts[line-1]:offset]) + 1
}
