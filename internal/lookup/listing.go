package lookup

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/sluice/sluice/internal/inert"
)

// longestLine is the most bytes shown of one line. Longer ones are data or minified code.
const longestLine = 2000

// Line shows one line as a model sees it. The number in front keeps the repository's text
// from ever starting a line of the prompt, and invisible characters are spelled out.
func (t *Text) Line(number int) string {
	line := strings.TrimRight(t.Lines[number-1], " \t")
	if len(line) > longestLine {
		line = fmt.Sprintf("%s [%d more characters]", strings.ToValidUTF8(line[:longestLine], ""), utf8.RuneCountInString(line[longestLine:]))
	}
	parts := strings.Split(line, "\t")
	for i, part := range parts {
		parts[i] = inert.Visible(part)
	}
	return strconv.Itoa(number) + "|" + strings.Join(parts, "\t") + "\n"
}

// Listing shows a range of lines under a heading. It leaves out blank lines, which cost tokens.
func (t *Text) Listing(first, last int) string {
	first, last = max(first, 1), min(last, len(t.Lines))
	var out strings.Builder
	out.WriteString("## " + inert.Visible(t.Path))
	if first > 1 || last < len(t.Lines) {
		fmt.Fprintf(&out, " (lines %d-%d of %d)", first, last, len(t.Lines))
	}
	out.WriteString("\n")
	for number := first; number <= last; number++ {
		if strings.TrimSpace(t.Lines[number-1]) != "" {
			out.WriteString(t.Line(number))
		}
	}
	return out.String()
}

// Preamble returns the first line of the decorators and annotations above a definition's line.
func (t *Text) Preamble(line int) int {
	line = min(line, len(t.Lines))
	for line > 1 {
		above := strings.TrimSpace(t.Lines[line-2])
		if !strings.HasPrefix(above, "@") && !strings.HasPrefix(above, "[") && !strings.HasPrefix(above, "#[") {
			break
		}
		line--
	}
	return line
}
