package review

import (
	"slices"
	"strings"

	"github.com/sluice/sluice/internal/agent"
	"github.com/sluice/sluice/internal/area"
	"github.com/sluice/sluice/internal/inert"
	"github.com/sluice/sluice/internal/llm"
	"github.com/sluice/sluice/internal/lookup"
)

// A pack is evidence being gathered within a number of tokens. What is added first has first claim on them.
type pack struct {
	x       *lookup.Index
	room    int
	text    strings.Builder
	heading string
	shown   []area.Piece
}

// section names what follows. The heading is written only if something does.
func (p *pack) section(heading string) { p.heading = "\n# " + heading + "\n" }

// add writes text if it fits.
func (p *pack) add(text string) bool {
	tokens := llm.EstimateTokens(p.heading + text)
	if tokens > p.room {
		return false
	}
	p.text.WriteString(p.heading + text)
	p.room, p.heading = p.room-tokens, ""
	return true
}

// list writes a section of up to most lines, and says so if there are more.
func (p *pack) list(heading string, lines []string, most int) {
	p.section(heading)
	for i, line := range lines {
		if i == most || !p.add(inert.Visible(line)+"\n") {
			if p.heading == "" {
				p.text.WriteString("(There are more.)\n")
			}
			return
		}
	}
}

func (p *pack) holds(path string, line int) bool {
	return slices.ContainsFunc(p.shown, func(piece area.Piece) bool { return piece.Holds(path, line) })
}

// code writes a range of lines, less the ends that are shown already, if it fits.
func (p *pack) code(path string, first, last int) bool {
	text, err := p.x.Text(path)
	if err != nil {
		return false
	}
	first, last = max(first, 1), min(last, len(text.Lines))
	for first <= last && p.holds(path, first) {
		first++
	}
	for first <= last && p.holds(path, last) {
		last--
	}
	if first > last {
		return true
	}
	fits := p.add(text.Listing(first, last))
	if fits {
		p.shown = append(p.shown, area.Piece{Path: path, First: first, Last: last})
	}
	return fits
}

// definition writes a function whole, with its decorators, if it has at most some lines.
func (p *pack) definition(d *lookup.Definition, longest int) {
	if text, err := p.x.Text(d.Path); err == nil && d.Last-d.First < longest {
		p.code(d.Path, text.Preamble(d.First), d.Last)
	}
}

// around writes the function that holds a line, or as much of it as reach lines before and the room allow.
func (p *pack) around(path string, line, reach int) bool {
	text, err := p.x.Text(path)
	if err != nil || line > len(text.Lines) {
		return false
	}
	first, last := line-min(reach, 15), line+min(reach, 15)
	if d := p.x.Enclosing(path, line); d != nil {
		first, last = text.Preamble(d.First), d.Last
	}
	for ; reach > 0; reach /= 2 {
		if p.code(path, max(first, line-reach), min(last, line+reach/3)) {
			return true
		}
	}
	return false
}

// guards writes the project's own functions among a route's guards.
func (p *pack) guards(guards []string) {
	for _, guard := range guards {
		name, _, _ := strings.Cut(strings.TrimLeft(guard, "@"), "(")
		if named := p.x.Named(name); len(named) == 1 {
			p.definition(named[0], longestHelper)
		}
	}
}

// task wraps the pack up. about are the files whose change makes the task stale.
func (p *pack) task(kind Kind, instructions, question string, about ...string) *Task {
	return &Task{Kind: kind, Shown: digests(p.x, about...),
		Task: agent.Task{Instructions: instructions, Pack: agent.Fence(strings.TrimLeft(p.text.String(), "\n")), Question: question, Schema: schema(kind)}}
}

func (p *pack) paths() []string { return area.Area{Pieces: p.shown}.Paths() }
