// Package patch writes edits as a unified diff that git applies, keeping each file's line ends and encoding.
package patch

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// contextLines is how many unchanged lines a hunk shows on each side.
const contextLines = 3

// An Edit replaces the lines from First to Last. If Last is First-1, it inserts before First.
type Edit struct {
	Path  string   `json:"path"`
	First int      `json:"first"`
	Last  int      `json:"last"`
	Lines []string `json:"lines"`
}

// Narrow drops the lines at either end that the edit leaves as they are in a file.
func (e Edit) Narrow(file []string) Edit {
	same := func(a, b string) bool { return strings.TrimRight(a, " \t") == strings.TrimRight(b, " \t") }
	for e.First <= e.Last && len(e.Lines) > 0 && same(e.Lines[0], file[e.First-1]) {
		e.First, e.Lines = e.First+1, e.Lines[1:]
	}
	for e.First <= e.Last && len(e.Lines) > 0 && same(e.Lines[len(e.Lines)-1], file[e.Last-1]) {
		e.Last, e.Lines = e.Last-1, e.Lines[:len(e.Lines)-1]
	}
	return e
}

// Overlaps reports whether two edits change the same line, or one inserts within the other.
func (e Edit) Overlaps(other Edit) bool {
	return e.Path == other.Path && e.First <= other.Last && other.First <= e.Last
}

// A row is one line of a diff. Its text keeps its line end.
type row struct {
	mark byte
	text string
	// number is the line's in the old file, or 0.
	number int
}

// File applies one file's edits, which do not overlap, to its bytes as they are on disk.
// It returns the diff and the new bytes. The diff shows no line that private accepts.
func File(path string, old []byte, edits []Edit, private func(line int) bool) (diff string, patched []byte, err error) {
	if bytes.IndexByte(old, 0) >= 0 || bytes.Count(old, []byte("\r")) != bytes.Count(old, []byte("\r\n")) {
		return "", nil, errors.New("git cannot patch it as text; save it as UTF-8 with LF or CRLF line ends")
	}
	rows := weave(slices.Collect(strings.Lines(string(old))), edits)
	for _, r := range rows {
		if r.mark != '-' {
			patched = append(patched, r.text...)
		}
	}
	shown := make([]bool, len(rows))
	for i, r := range rows {
		if r.mark == ' ' {
			continue
		}
		shown[i] = true
		for _, step := range []int{-1, 1} {
			for n, j := 1, i+step; n <= contextLines && j >= 0 && j < len(rows); n, j = n+1, j+step {
				// Git needs one line on each side, or it takes the hunk for the file's start or end.
				if hidden := rows[j].number > 0 && private(rows[j].number); hidden && n == 1 {
					return "", nil, fmt.Errorf("the patch would show the secret on line %d; move that out of the code first", rows[j].number)
				} else if hidden {
					break
				}
				shown[j] = true
			}
		}
	}
	return header(path) + hunks(rows, shown), patched, nil
}

// weave lists the old lines with the edits among them.
func weave(lines []string, edits []Edit) (rows []row) {
	const byteOrderMark = "\uFEFF"
	end := "\n"
	if len(lines) > 0 && strings.HasSuffix(lines[0], "\r\n") {
		end = "\r\n"
	}
	next := 1
	keep := func(mark byte, last int) {
		for ; next <= last; next++ {
			rows = append(rows, row{mark, lines[next-1], next})
		}
	}
	for _, e := range slices.SortedStableFunc(slices.Values(edits), func(a, b Edit) int { return a.First + a.Last - b.First - b.Last }) {
		keep(' ', e.First-1)
		keep('-', e.Last)
		for _, line := range e.Lines {
			rows = append(rows, row{'+', line + end, 0})
		}
	}
	keep(' ', len(lines))

	// The byte-order mark stays at the start of the file, and only its last line may lack an end.
	hasMark := len(lines) > 0 && strings.HasPrefix(lines[0], byteOrderMark)
	var mended []row
	first := true
	for i, r := range rows {
		want := r.text
		if r.mark != '-' {
			if hasMark {
				if want = strings.TrimPrefix(want, byteOrderMark); first {
					want = byteOrderMark + want
				}
			}
			if first = false; !strings.HasSuffix(want, "\n") && i < len(rows)-1 {
				want += end
			}
		}
		if r.mark == ' ' && want != r.text {
			mended = append(mended, row{'-', r.text, r.number})
			r.mark = '+'
		}
		mended = append(mended, row{r.mark, want, r.number})
	}
	return mended
}

func hunks(rows []row, shown []bool) string {
	var out, body strings.Builder
	var oldSeen, newSeen, oldCount, newCount int
	start := func(seen, count int) int { return seen - count + min(count, 1) }
	for i, r := range rows {
		inOld, inNew := 0, 0
		if r.mark != '+' {
			inOld = 1
		}
		if r.mark != '-' {
			inNew = 1
		}
		if oldSeen, newSeen = oldSeen+inOld, newSeen+inNew; !shown[i] {
			continue
		}
		oldCount, newCount = oldCount+inOld, newCount+inNew
		if body.WriteString(string(r.mark) + r.text); !strings.HasSuffix(r.text, "\n") {
			body.WriteString("\n\\ No newline at end of file\n")
		}
		if i+1 == len(rows) || !shown[i+1] {
			fmt.Fprintf(&out, "@@ -%d,%d +%d,%d @@\n%s", start(oldSeen, oldCount), oldCount, start(newSeen, newCount), newCount, body.String())
			body.Reset()
			oldCount, newCount = 0, 0
		}
	}
	return out.String()
}

func header(path string) string {
	return fmt.Sprintf("diff --git %s %s\n--- %[1]s\n+++ %[2]s\n", quote("a/"+path), quote("b/"+path))
}

// quote writes a path as git does when it has unusual bytes.
func quote(path string) string {
	var out strings.Builder
	for _, c := range []byte(path) {
		if c < ' ' || c > '~' || c == '"' || c == '\\' {
			fmt.Fprintf(&out, `\%03o`, c)
		} else {
			out.WriteByte(c)
		}
	}
	if out.Len() == len(path) && !strings.Contains(path, " ") {
		return path
	}
	return `"` + out.String() + `"`
}
