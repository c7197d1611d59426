package scope

import (
	"bytes"
	"path"
	"strings"

	"github.com/sluice/sluice/internal/run"
)

const (
	// headerSize is how far into a file a generator's notice is looked for.
	headerSize = 2048
	// minifiedLine is a line length that people do not write code at. Some minifiers wrap their output at about 500.
	minifiedLine = 300
)

// ByContent says whether a source file's text shows it to be generated or minified.
func ByContent(file string, text []byte) run.SkipReason {
	switch {
	case isGenerated(text):
		return run.SkipGenerated
	case isScript(strings.ToLower(path.Ext(file))) && isMinified(text):
		return run.SkipMinified
	}
	return ""
}

// isGenerated looks for a generator's notice in the comments that open the file.
// A generator's own source quotes the notice, but further down.
func isGenerated(text []byte) bool {
	for line := range bytes.Lines(text[:min(len(text), headerSize)]) {
		line = bytes.TrimSpace(line)
		if len(line) == 0 {
			continue
		}
		if line[0] != '/' && line[0] != '#' && line[0] != '*' {
			return false
		}
		notice := string(bytes.ToLower(bytes.TrimLeft(line, "/#*! \t")))
		if strings.HasPrefix(notice, "@generated") ||
			strings.Contains(notice, "generated") && (strings.Contains(notice, "do not edit") || strings.Contains(notice, "do not modify")) {
			return true
		}
	}
	return false
}

// isMinified reports whether most of the text is long lines of code. A long line of data, such as an inline image, is not code.
func isMinified(text []byte) bool {
	packed := 0
	for line := range bytes.Lines(text) {
		if len(line) >= minifiedLine && 100*(bytes.Count(line, []byte("("))+bytes.Count(line, []byte(";"))) > len(line) {
			packed += len(line)
		}
	}
	return packed > headerSize && 2*packed > len(text)
}
