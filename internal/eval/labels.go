// Package eval scores a run against labels, and holds the built-in cases that test a model.
package eval

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"math"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/sluice/sluice/internal/repo"
)

// A Label says whether some lines have a weakness.
type Label struct {
	// Line is the label's own, in its file.
	Line int    `json:"label_line"`
	File string `json:"file"`
	// StartLine and EndLine are 0 for the whole file.
	StartLine  int   `json:"start_line"`
	EndLine    int   `json:"end_line"`
	CWEs       []int `json:"cwes"`
	Vulnerable bool  `json:"vulnerable"`
}

var columns = [...]string{"file", "start_line", "end_line", "cwe", "vulnerable"}

// Load reads a file of labels, and checks that each names lines that exist under folder.
func Load(name, folder string) ([]Label, error) {
	text, err := repo.ReadDataOutside(name)
	if errors.Is(err, repo.ErrBinary) {
		err = errors.New("it is not text; save it as CSV")
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", name, err)
	}
	labels, err := Parse(name, text)
	if err != nil {
		return nil, err
	}
	lengths := map[string]int{}
	for _, l := range labels {
		if _, read := lengths[l.File]; !read {
			code, err := repo.ReadOutside(filepath.Join(folder, filepath.FromSlash(l.File)))
			if err != nil {
				return nil, fmt.Errorf("%s:%d: cannot read %s: %w; paths start from --repo, which is %s", name, l.Line, l.File, err, folder)
			}
			lengths[l.File] = 1 + bytes.Count(bytes.TrimSuffix(code, []byte("\n")), []byte("\n"))
		}
		if l.StartLine > lengths[l.File] {
			return nil, fmt.Errorf("%s:%d: %s ends at line %d, before line %d; check out the version that was labelled", name, l.Line, l.File, lengths[l.File], l.StartLine)
		}
	}
	return labels, nil
}

// Parse reads labels from decoded text. Its errors start with name and a line.
func Parse(name string, text []byte) ([]Label, error) {
	t, err := openTable(text)
	var labels []Label
	seen := map[string]Label{}
	for err == nil {
		var l Label
		if l, err = t.label(); err != nil {
			break
		}
		key := fmt.Sprintf("%d %d %v %s", l.StartLine, l.EndLine, l.CWEs, l.File)
		if first, repeated := seen[key]; repeated && first.Vulnerable != l.Vulnerable {
			err = fmt.Errorf("line %d says the opposite of the same code; remove one of them", first.Line)
		}
		seen[key], labels = l, append(labels, l)
	}
	switch {
	case !errors.Is(err, io.EOF):
		return nil, fmt.Errorf("%s:%d: %w", name, t.line, err)
	case len(labels) == 0:
		return nil, fmt.Errorf("%s has no labels; it needs a header with %s, and a row for each", name, strings.Join(columns[:], ", "))
	}
	return labels, nil
}

type table struct {
	reader *csv.Reader
	line   int
	// at holds the position of each of the columns, among width.
	at    [len(columns)]int
	width int
}

// openTable reads the header, with whichever separator gives the most columns.
func openTable(text []byte) (*table, error) {
	var best *table
	var header []string
	var failure error
	for _, separator := range "\t,;" {
		t := &table{reader: csv.NewReader(bytes.NewReader(text))}
		t.reader.Comma, t.reader.Comment, t.reader.FieldsPerRecord, t.reader.LazyQuotes = separator, '#', -1, true
		t.reader.TrimLeadingSpace = separator != '\t'
		row, err := t.next()
		if err == nil && strings.HasPrefix(row[0], "sep=") { // Excel's hint
			row, err = t.next()
		}
		if best == nil || len(row) > len(header) {
			best, header, failure = t, row, err
		}
	}
	if failure != nil {
		return best, failure
	}
	for i, title := range header {
		header[i] = strings.NewReplacer(" ", "_", "-", "_").Replace(strings.ToLower(title))
	}
	for i, column := range columns {
		if best.at[i] = slices.Index(header, column); best.at[i] < 0 {
			return best, fmt.Errorf("the header has no column %q; it needs %s, separated by tabs or commas", column, strings.Join(columns[:], ", "))
		}
		if slices.Contains(header[best.at[i]+1:], column) {
			return best, fmt.Errorf("the header has the column %q twice; rename one", column)
		}
	}
	best.width = len(header)
	return best, nil
}

// next returns the next row that is neither blank nor a comment, which a spreadsheet may have quoted.
func (t *table) next() ([]string, error) {
	for {
		row, err := t.reader.Read()
		if err != nil {
			return nil, err
		}
		t.line, _ = t.reader.FieldPos(0)
		for i, cell := range row {
			_, more, _ := strings.Cut(cell, "\n")
			for line := range strings.Lines(more) {
				if t.width > 0 && strings.Count(line, string(t.reader.Comma)) >= t.width-1 {
					return nil, errors.New("a quotation mark is not closed, so it takes in the rows below; close it or remove it")
				}
			}
			row[i] = strings.TrimSpace(cell)
		}
		if strings.Join(row, "") != "" && !strings.HasPrefix(row[0], "#") {
			return row, nil
		}
	}
}

func (t *table) label() (l Label, err error) {
	row, err := t.next()
	if err != nil {
		return l, err
	}
	if len(row) <= slices.Max(t.at[:]) || strings.Join(row[min(len(row), t.width):], "") != "" {
		return l, fmt.Errorf("the row has %d cells and the header has %d; put quotes around a cell that holds the separator", len(row), t.width)
	}
	file, start, end, cwes, vulnerable := row[t.at[0]], row[t.at[1]], row[t.at[2]], row[t.at[3]], row[t.at[4]]
	l.Line, l.File = t.line, path.Clean(strings.ReplaceAll(file, `\`, "/"))
	if l.File == "." || !filepath.IsLocal(l.File) {
		return l, fmt.Errorf("file is %q; expected a path inside the repository, such as app/views.py", file)
	}
	var ok bool
	if l.StartLine, ok = number(start); !ok {
		return l, fmt.Errorf("start_line is %q; expected a line number, or 0 for the whole file", start)
	}
	if end == "" {
		end = start
	}
	if l.EndLine, ok = number(end); !ok || l.EndLine < l.StartLine {
		return l, fmt.Errorf("end_line is %q; expected a line number, from %d on", end, l.StartLine)
	}
	if l.StartLine == 0 && l.EndLine > 0 {
		return l, errors.New("start_line is 0, which means the whole file; make end_line 0 too, or count lines from 1")
	}
	if l.CWEs = parseCWEs(cwes); l.CWEs == nil {
		return l, fmt.Errorf("cwe is %q; expected one or more numbers, such as 89 or CWE-78 CWE-77", cwes)
	}
	switch strings.ToLower(vulnerable) {
	case "true", "yes", "1":
		l.Vulnerable = true
	case "false", "no", "0":
	default:
		return l, fmt.Errorf("vulnerable is %q; expected true or false", vulnerable)
	}
	return l, nil
}

// number reads a whole number, which a spreadsheet may have saved as 12.0 or 1.2E+01.
func number(text string) (int, bool) {
	n, err := strconv.ParseFloat(text, 64)
	return int(n), err == nil && n >= 0 && n <= math.MaxInt32 && n == math.Trunc(n)
}

func parseCWEs(text string) (cwes []int) {
	for word := range strings.FieldsSeq(strings.NewReplacer("cwe-", " ", "cwe", " ", ",", " ", ";", " ").Replace(strings.ToLower(text))) {
		n, ok := number(word)
		if !ok || n == 0 {
			return nil
		}
		cwes = append(cwes, n)
	}
	return cwes
}
