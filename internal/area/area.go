// Package area splits the code in scope into areas, each a few related files that one agent
// hunts in, and ranks them by risk.
//
// Files are joined greedily along their strongest ties (calls, routes, and names of templates and
// modules) while the area stays within a size. What is left joins its neighbours in the tree.
// The result depends on the files alone, so unchanged code gives the same areas again.
package area

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/llm"
	"github.com/sluice/sluice/internal/lookup"
)

// maxPieces keeps an area small enough that each of its files gets a real look.
const maxPieces = 12

// A Piece is a whole file, or a range of lines of one that is too large for an area.
type Piece struct {
	Path  string `json:"path"`
	First int    `json:"first"`
	Last  int    `json:"last"`
}

// Holds reports whether a line lies in the piece.
func (p Piece) Holds(path string, line int) bool {
	return path == p.Path && p.First <= line && line <= p.Last
}

// An Area is what one agent hunts in.
type Area struct {
	// Pieces are the riskiest first.
	Pieces []Piece
	// Tokens is the size of their listings.
	Tokens int
	Risk   float64
	// Signals are what makes it risky, the weightiest first.
	Signals []Signal
}

// Holds reports whether a line lies in the area.
func (a Area) Holds(path string, line int) bool {
	return slices.ContainsFunc(a.Pieces, func(p Piece) bool { return p.Holds(path, line) })
}

// Paths lists the area's files, the riskiest first.
func (a Area) Paths() (paths []string) {
	for _, p := range a.Pieces {
		if !slices.Contains(paths, p.Path) {
			paths = append(paths, p.Path)
		}
	}
	return paths
}

// A part is a piece while it is being placed.
type part struct {
	Piece
	tokens int
	counts counts
	group  *group
}

type group struct {
	parts  []*part
	tokens int
	counts counts
}

// Code returns each file in scope that keep accepts and that holds anything which could be a bug.
func Code(x *lookup.Index, keep func(path string) bool) (code []Piece) {
	for _, path := range x.Paths() {
		if x.Role(path) == lookup.Own && lookup.KindOf(path) != lookup.Other && keep(path) {
			if text, err := x.Text(path); err == nil && doesAnything(text) {
				code = append(code, Piece{path, 1, len(text.Lines)})
			}
		}
	}
	return code
}

// doesAnything is false for a file of comments, and for a page with nothing but fixed text.
func doesAnything(text *lookup.Text) bool {
	isPage := strings.HasSuffix(text.Path, ".html") || strings.HasSuffix(text.Path, ".htm")
	return slices.ContainsFunc(text.Code(), func(line string) bool {
		if !isPage {
			return strings.TrimSpace(line) != ""
		}
		line = strings.ToLower(line)
		return slices.ContainsFunc([]string{"{{", "{%", "<%", "<?", "${", "th:", "<script", "<form", "innerhtml", "v-html"},
			func(mark string) bool { return strings.Contains(line, mark) })
	})
}

// Split divides code into areas of at most size tokens, the riskiest first. found is what the analyzer reported.
func Split(x *lookup.Index, code []Piece, found []finding.Finding, size int) []Area {
	var parts []*part
	byPath := map[string][]*part{}
	for _, piece := range code {
		if text, err := x.Text(piece.Path); err == nil {
			cuts := cut(x, text, piece, size)
			parts, byPath[piece.Path] = append(parts, cuts...), append(byPath[piece.Path], cuts...)
		}
	}
	at := func(path string, line int) *part {
		if i := slices.IndexFunc(byPath[path], func(p *part) bool { return p.Holds(path, line) }); i >= 0 {
			return byPath[path][i]
		}
		return nil
	}
	count(x, parts, found, at)
	for _, p := range parts {
		p.group = &group{[]*part{p}, p.tokens, p.counts}
	}
	for _, t := range ties(x, parts, at) {
		join(t.a.group, t.b.group, size)
	}
	// Quiet files gather apart from risky ones, so that a run that is cut short spends little on them.
	previous := map[bool]*part{}
	for _, p := range parts {
		if p != p.group.parts[0] {
			continue
		}
		quiet := p.group.counts.risk() < quietRisk
		if before := previous[quiet]; before == nil || !join(before.group, p.group, size) && p.group.tokens < before.group.tokens {
			previous[quiet] = p
		}
	}
	// A few quiet lines are not worth an agent of their own.
	if risky, quiet := previous[false], previous[true]; risky != nil && quiet != nil && quiet.group.tokens < size/8 {
		join(risky.group, quiet.group, size)
	}
	return rank(parts)
}

// join moves b's parts into a, if they fit.
func join(a, b *group, size int) bool {
	if a == b || a.tokens+b.tokens > size || len(a.parts)+len(b.parts) > maxPieces {
		return false
	}
	a.parts, a.tokens = append(a.parts, b.parts...), a.tokens+b.tokens
	for signal, n := range b.counts {
		a.counts[signal] += n
	}
	for _, p := range b.parts {
		p.group = a
	}
	return true
}

func rank(parts []*part) (areas []Area) {
	for _, p := range parts {
		if g := p.group; p == g.parts[0] {
			a := Area{Tokens: g.tokens, Risk: g.counts.risk(), Signals: g.counts.signals()}
			for _, member := range slices.SortedFunc(slices.Values(g.parts), func(a, b *part) int {
				return cmp.Or(cmp.Compare(b.counts.risk(), a.counts.risk()), strings.Compare(a.Path, b.Path), a.First-b.First)
			}) {
				a.Pieces = append(a.Pieces, member.Piece)
			}
			areas = append(areas, a)
		}
	}
	slices.SortStableFunc(areas, func(a, b Area) int { return cmp.Compare(b.Risk, a.Risk) })
	return areas
}

// cut divides a piece into parts of at most size tokens, between functions where it can.
func cut(x *lookup.Index, text *lookup.Text, piece Piece, size int) (parts []*part) {
	heading := llm.EstimateTokens(text.Listing(1, 0))
	// before[n] is the tokens of the lines up to n.
	before := make([]int, len(text.Lines)+1)
	for i, line := range text.Lines {
		if before[i+1] = before[i]; strings.TrimSpace(line) != "" {
			before[i+1] += llm.EstimateTokens(text.Line(i + 1))
		}
	}
	for first := piece.First; first <= piece.Last; {
		last := first
		for last < piece.Last && heading+before[last+1]-before[first-1] <= size {
			last++
		}
		if last < piece.Last {
			last = seam(x, text, first, last)
		}
		// An agent must quote each piece, so one with no word in it is left out.
		if slices.ContainsFunc(text.Lines[first-1:last], func(line string) bool { return strings.ContainsFunc(line, unicode.IsLetter) }) {
			parts = append(parts, &part{Piece: Piece{text.Path, first, last}, tokens: heading + before[last] - before[first-1]})
		}
		first = last + 1
	}
	return parts
}

// seam moves the end of a part back to a blank line outside any function, which keeps decorators with theirs.
func seam(x *lookup.Index, text *lookup.Text, first, last int) int {
	best := last
	for line := last; line > (first+last)/2; line-- {
		if strings.TrimSpace(text.Lines[line-1]) != "" {
			continue
		}
		if x.Enclosing(text.Path, line) == nil {
			return line
		}
		if best == last {
			best = line
		}
	}
	return best
}
