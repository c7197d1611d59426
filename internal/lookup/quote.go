package lookup

import (
	"errors"
	"fmt"
	"iter"
	"strings"
	"unicode"
)

const (
	// slip is how many lines a quotation may lie from the line that it cites.
	slip = 2
	// longestQuote is the most lines that one quotation covers.
	longestQuote = 30
	// shortestQuote is the fewest characters that identify a part of a line.
	shortestQuote = 8
)

// A Quotation is a passage that was found where it was said to be.
type Quotation struct {
	Text        *Text
	First, Last int
	// IsComment is set when it is a comment or prose, with next to no code.
	IsComment bool
}

// Lines returns the passage's whole lines, masked and trimmed.
func (q Quotation) Lines() string {
	return strings.TrimSpace(strings.Join(q.Text.Lines[q.First-1:q.Last], "\n"))
}

// Quote checks that a passage starts on a line, or within a slip of it. White space does not count,
// and a secret may be quoted masked or plain. The error is worded for whoever made the citation.
func (x *Index) Quote(path string, line int, quote string) (Quotation, error) {
	text, err := x.Text(path)
	if err != nil {
		return Quotation{}, fmt.Errorf("cannot cite %q: %w", path, err)
	}
	if line < 1 || line > len(text.Lines) {
		return Quotation{}, fmt.Errorf("%s has no line %d; its last is %d", text.Path, line, len(text.Lines))
	}
	want := squeeze(quote)
	if !strings.ContainsFunc(string(want), unicode.IsLetter) {
		return Quotation{}, errors.New("the quote holds no word; copy the line's code")
	}
	for first := range near(line) {
		if q, ok := text.match(first, want); ok {
			return q, nil
		}
	}
	if len(want) < shortestQuote {
		return Quotation{}, fmt.Errorf("the quote for %s:%d is too short; copy the whole line", text.Path, line)
	}
	return Quotation{}, fmt.Errorf("%s:%d does not hold the quoted text; copy the line exactly, with its own number", text.Path, line)
}

func squeeze(text string) []rune { return []rune(strings.Join(strings.Fields(text), "")) }

// match looks for want starting on one line.
func (t *Text) match(first int, want []rune) (Quotation, bool) {
	if first < 1 || first > len(t.Lines) {
		return Quotation{}, false
	}
	type cell struct {
		r       rune
		line    int
		comment bool
	}
	var cells []cell
	starts := 0
	for line := first; line <= len(t.Lines) && line < first+longestQuote && len(cells) < starts+len(want); line++ {
		code := t.Code()[line-1]
		for i, r := range t.Lines[line-1] {
			if !unicode.IsSpace(r) {
				cells = append(cells, cell{r, line, code[i] == ' '})
			}
		}
		if line == first {
			starts = len(cells)
		}
	}
	if len(want) < min(shortestQuote, starts) {
		return Quotation{}, false
	}
	for start := 0; start < starts && start+len(want) <= len(cells); start++ {
		n, comments, exact := 0, 0, 0
		for ; n < len(want); n++ {
			c := cells[start+n]
			if c.r == want[n] {
				exact++
			} else if c.r != '*' || !t.HoldsSecret(c.line) {
				break
			}
			if c.comment {
				comments++
			}
		}
		// A mask matches anything, so a quotation must have something beside it.
		if n == len(want) && exact >= min(n, shortestQuote/2) {
			return Quotation{t, first, cells[start+n-1].line, n-comments < min(shortestQuote, (n+1)/2)}, true
		}
	}
	return Quotation{}, false
}

// Block finds the whole lines that a passage consists of, starting on a line or within a slip of it. White space does not count.
func (t *Text) Block(line int, passage string) (first, last int, ok bool) {
	want := string(squeeze(passage))
	for first = range near(line) {
		rest := want
		for last = first; first >= 1 && last <= len(t.Lines) && want != ""; last++ {
			have := string(squeeze(t.Lines[last-1]))
			if rest, ok = strings.CutPrefix(rest, have); !ok || last == first && have == "" {
				break
			}
			if rest == "" {
				return first, last, true
			}
		}
	}
	return 0, 0, false
}

// near yields a line and those within a slip of it, the nearest first.
func near(line int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for distance := 0; distance <= slip; distance++ {
			if !yield(line+distance) || distance > 0 && !yield(line-distance) {
				return
			}
		}
	}
}
