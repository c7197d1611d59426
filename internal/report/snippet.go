package report

import (
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/inert"
	"github.com/sluice/sluice/internal/phrase"
	"github.com/sluice/sluice/internal/run"
)

// A mark is a labelled span of code.
type mark struct {
	at        finding.Location
	underline string
	style     style
	label     string
	// skipped, if set, tells of the steps left out before this one.
	skipped string
}

// A snippet draws marks on the code that they cite, in the order given.
type snippet struct {
	*printer
	sources run.Sources
	// context is how many lines to show around a span, and spanLines how many of the span itself.
	context, spanLines int
	// gutter is the width of the line numbers.
	gutter int
}

// A row is one line of code to show, with the mark on it, if any.
type row struct {
	number int
	mark   *mark
	// first and last say whether the mark starts and ends its showing here.
	first, last bool
}

// draw names each file as the marks enter it, except the one that the reader is already in.
func (s *snippet) draw(marks []mark, current string) {
	corner := "┌─ "
	for len(marks) > 0 {
		n := 1
		for n < len(marks) && marks[n].at.Path == marks[0].at.Path {
			n++
		}
		s.skipped(&marks[0])
		if marks[0].at.Path == current {
			s.margin("", "│", "")
		} else {
			s.line(spaces(s.gutter+1), s.paint(blue, corner), inert.Line(phrase.Position(marks[0].at)))
		}
		s.drawFile(marks[:n])
		marks, current, corner = marks[n:], marks[0].at.Path, "├─ "
	}
}

func (s *snippet) margin(number, bar, text string) {
	s.line(s.paint(blue, spaces(s.gutter-len(number))+number+" "+bar), " ", text)
}

func (s *snippet) skipped(m *mark) {
	if m.skipped != "" {
		s.margin("", "┆", s.paint(dim, m.skipped))
	}
}

func (s *snippet) drawFile(marks []mark) {
	lines := s.sources[marks[0].at.Path]
	rows := s.rows(marks, lines)
	indent := math.MaxInt
	for _, r := range rows {
		if text := lines[r.number]; strings.Trim(text, " \t") != "" {
			indent = min(indent, indentation(text))
		}
	}
	room := s.codeWidth - s.gutter - len(" | ")
	shownNumber, shownCode := 0, ""
	for _, r := range rows {
		if r.first && r.mark != &marks[0] {
			s.skipped(r.mark)
		}
		if s.context > 0 && shownNumber > 0 && r.number != shownNumber && r.number != shownNumber+1 {
			s.margin("", "┆", "")
		}
		text, kept := lines[r.number]
		if !kept {
			s.margin(strconv.Itoa(r.number), "│", s.paint(r.mark.style, r.mark.label))
			continue
		}
		from, to := r.span(text)
		before, span, after := split(text, from, to)
		before = before[min(indent, len(before)-len(strings.TrimLeft(before, " "))):]
		before, span, after = fit(before, span, after, room)
		if code := before + span + after; r.number != shownNumber || code != shownCode {
			s.margin(strconv.Itoa(r.number), "│", code)
			shownNumber, shownCode = r.number, code
		}
		if r.mark != nil && (span != "" || r.last) {
			s.underline(r, columns(before), max(columns(span), 1), room)
		}
	}
}

// rows picks the lines to show for marks in one file. Context never repeats a line or runs into the next mark.
func (s *snippet) rows(marks []mark, lines map[int]string) []row {
	var rows []row
	shown := 0
	addContext := func(from, to int) {
		for number := from; number <= to; number++ {
			if _, kept := lines[number]; kept {
				rows, shown = append(rows, row{number: number}), number
			}
		}
	}
	for i := range marks {
		m := &marks[i]
		start, end := m.at.StartLine, m.at.StartLine
		if from := start - s.context; shown <= start {
			addContext(max(from, shown+1), start-1)
		} else {
			addContext(from, start-1)
		}
		for last := min(lastLine(m.at), start+s.spanLines-1); end < last; end++ {
			if _, kept := lines[end+1]; !kept {
				break
			}
		}
		for number := start; number <= end; number++ {
			rows, shown = append(rows, row{number, m, number == start, number == end}), number
		}
		to := end + s.context
		if i+1 < len(marks) && marks[i+1].at.StartLine >= start {
			to = min(to, marks[i+1].at.StartLine-1)
		}
		addContext(end+1, to)
	}
	return rows
}

// lastLine is the last line that holds any of a span.
func lastLine(at finding.Location) int {
	if at.EndColumn == 1 {
		return at.EndLine - 1
	}
	return at.EndLine
}

// span returns the columns that the row's mark covers. With no mark it is empty, at the start of the code.
func (r row) span(text string) (from, to int) {
	from = len(text) - len(strings.TrimLeft(text, " \t")) + 1
	if r.mark == nil {
		return from, from
	}
	to = utf8.RuneCountInString(strings.TrimRight(text, " \t")) + 1
	if r.number == r.mark.at.StartLine {
		from = r.mark.at.StartColumn
	}
	if r.number == r.mark.at.EndLine {
		to = r.mark.at.EndColumn
	}
	return from, max(from, to)
}

func (s *snippet) underline(r row, offset, length, room int) {
	carets := strings.Repeat(r.mark.underline, length)
	label := r.mark.label
	switch {
	case !r.last:
		s.margin("", "│", spaces(offset)+s.paint(r.mark.style, carets))
	case offset+length+1+columns(label) <= room:
		s.margin("", "│", spaces(offset)+s.paint(r.mark.style, carets+" "+label))
	case columns(label) < offset:
		s.margin("", "│", spaces(offset-columns(label)-1)+s.paint(r.mark.style, label+" "+carets))
	default:
		s.margin("", "│", spaces(offset)+s.paint(r.mark.style, carets))
		for _, line := range wrap(label, room) {
			s.margin("", "│", spaces(min(offset, room-columns(label)))+s.paint(r.mark.style, line))
		}
	}
}

const tab = "    "

func indentation(text string) int {
	lead := text[:len(text)-len(strings.TrimLeft(text, " \t"))]
	return len(lead) + strings.Count(lead, "\t")*(len(tab)-1)
}

// split makes a line of code inert, and cuts it at two columns. Columns past the end count as the end.
func split(text string, from, to int) (before, span, after string) {
	var out strings.Builder
	out.Grow(len(text))
	start, end := 0, 0
	for column := 1; text != ""; column++ {
		r, size := utf8.DecodeRuneInString(text)
		switch {
		case r == '\t':
			out.WriteString(tab)
		case r == '[' && inert.OpensCommand(out.String()):
			out.WriteString(`\[`)
		case ' ' <= r && r <= '~':
			out.WriteByte(text[0])
		default:
			out.WriteString(inert.Visible(text[:size]))
		}
		if text = text[size:]; column < from {
			start = out.Len()
		}
		if column < to {
			end = out.Len()
		}
	}
	code := out.String()
	return code[:start], code[start:end], code[end:]
}

// fit cuts a line down to room columns, keeping as much of the span as it can and some code on each side.
func fit(before, span, after string, room int) (string, string, string) {
	after = strings.TrimRight(after, " ")
	left, middle, right := columns(before), columns(span), columns(after)
	if left+middle+right <= room {
		return before, span, after
	}
	before = tail(before, max(room/4, room-middle-min(right, room/4)))
	room -= columns(before)
	if middle >= room {
		return before, head(span+after, room), ""
	}
	return before, span, head(after, room-middle)
}
