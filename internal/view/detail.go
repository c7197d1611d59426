package view

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/phrase"
	"github.com/sluice/sluice/internal/rule"
	"github.com/sluice/sluice/internal/run"
)

// A Detail is one finding in full.
type Detail struct {
	Item
	Run  *Run
	Kind rule.Rule
	// Picture is nil for a finding with no trace.
	Picture *Picture
	// Cards hold the code in the order that the data takes.
	Cards []Card
	// Actions is nil in a report, and while the run goes on.
	Actions *Actions
}

// Detail prepares a finding's page.
func (r *Run) Detail(item Item) *Detail {
	d := &Detail{Item: item, Run: r, Kind: rule.Of(item.Finding)}
	notes := r.notes(item.Finding)
	if len(notes) > 1 {
		d.Picture = picture(item.Finding, notes)
	}
	context := run.ContextLines
	if rule.QuotesSecret(item.Finding) {
		context = 0
	}
	// A card reads downwards, so a step to another file or an earlier line starts the next.
	for start, end := 0, 0; start < len(notes); start = end {
		path, lines := notes[start].At.Path, map[int]string{}
		for ; end < len(notes) && notes[end].At.Path == path && (end == start || notes[end].At.StartLine >= notes[end-1].At.StartLine); end++ {
			at := notes[end].At
			for number := at.StartLine - context; number <= max(at.StartLine, at.EndLine)+context; number++ {
				if text, kept := r.Sources.Line(path, number); kept {
					lines[number] = text
				} else if number >= at.StartLine {
					break
				}
			}
		}
		c := card(path, trimBlank(lines), notes[start:end], true)
		c.Link = notes[start].Link
		d.Cards = append(d.Cards, c)
	}
	return d
}

// trimBlank drops the empty lines at the ends of each run of lines.
func trimBlank(lines map[int]string) map[int]string {
	numbers := slices.Sorted(maps.Keys(lines))
	for _, side := range []int{-1, 1} {
		for _, number := range numbers {
			if _, inside := lines[number+side]; !inside && strings.TrimSpace(lines[number]) == "" {
				delete(lines, number)
			}
		}
		slices.Reverse(numbers)
	}
	return lines
}

// notes words a finding's trace, or its one place.
func (r *Run) notes(f *finding.Finding) []Note {
	kind := rule.Of(f)
	if len(f.Trace) == 0 && (!f.Placed() || f.Location.Path == "") {
		return nil
	}
	steps := f.Trace
	if len(steps) == 0 {
		return []Note{{At: f.Location, Kind: "sink", Text: sentence(r.voice.Say(kind.Sink)), Link: r.openFor(f, f.Location)}}
	}
	notes := make([]Note, len(steps))
	for i, step := range steps {
		notes[i] = Note{At: step.Location, Number: i + 1, Kind: "step", Text: sentence(r.naming().Step(step, kind)),
			Anchor: fmt.Sprintf("f-%s-%d", f.ID, i+1), Link: r.openFor(f, step.Location)}
		if step.Note != "" {
			notes[i].Text = r.voice.Step(step, kind)
		}
		if step.Kind == finding.StepSource || step.Kind == finding.StepSink {
			notes[i].Kind = string(step.Kind)
		}
	}
	return notes
}

// openFor is Open, for a file's page that shows the finding's steps.
func (r *Run) openFor(f *finding.Finding, at finding.Location) string {
	if r.Link == "" {
		return r.Open(at)
	}
	return strings.Replace(r.Open(at), "/file?", "/file?finding="+f.ID+"&", 1)
}

// Title names the finding, as plain text.
func (d *Detail) Title() string { return plain(d.Run.voice.Title(d.Finding)) }

// Remarks are those of the voice, but for the verdict, which has a panel of its own.
func (d *Detail) Remarks() []phrase.Fact {
	undecided := *d.Finding
	undecided.Verdict = nil
	return d.Run.voice.Remarks(&undecided)
}

// Decider says who gave the verdict, and how sure they were.
func (d *Detail) Decider() string {
	bare, v := *d.Verdict, d.Run.voice
	bare.Reason = ""
	who := []rune(strings.TrimSpace(strings.TrimSuffix(strings.TrimPrefix(v.Verdict(&bare), v.Result(bare.Result)), ": ")))
	return sentence(string(who[1 : len(who)-1])) // without its brackets
}

// Message says what is wrong. Where the words are Sluice's own, the names in them are set as code.
func (d *Detail) Message() string {
	if d.Scanner != nil && d.Description.Message != "" {
		return d.Run.voice.Quote(d.Description.Message)
	}
	if d.Description != nil || d.Dependency != nil {
		return d.Run.voice.Message(d.Finding)
	}
	return d.Run.naming().Message(d.Finding)
}

func (r *Run) naming() phrase.Voice {
	return phrase.Voice{Language: r.voice.Language, Quote: func(name string) string { return "`" + r.voice.Quote(name) + "`" }}
}

// A File is a page of one file.
type File struct {
	Card Card
	// From is the finding whose steps are shown, if any.
	From *Item
	// Caveat says why lines are missing.
	Caveat string
}

// File sets some lines of a file, with the steps of one finding, or else with every open finding in it.
func (r *Run) File(path string, lines map[int]string, id string) *File {
	file := &File{}
	var notes []Note
	if item, found := r.Find(id); found {
		file.From = &item
		notes = slices.DeleteFunc(r.notes(item.Finding), func(n Note) bool { return n.At.Path != path })
		for i := range notes {
			notes[i].Link = ""
		}
	}
	for _, item := range r.items {
		if file.From == nil && item.State == stateOpen && item.Location.Path == path {
			notes = append(notes, Note{At: item.Location, Kind: "sink", Text: r.voice.Headline(item.Finding), Link: r.linked(item, nil).Link})
		}
	}
	file.Card = card(path, lines, notes, false)
	file.Card.Notes = nil
	return file
}

// A Picture shows a trace from left to right, with a lane for each file.
type Picture struct {
	// Lanes are the files' paths.
	Lanes []string
	Nodes []Node
	// Curve joins the nodes, in a box that is 1000 wide and Height high.
	Curve  string
	Height int
	// Width is the least that keeps the nodes apart, in pixels.
	Width int
}

// A Node is one step.
type Node struct {
	Note
	// X is a percentage.
	X     string
	Y     int
	Label string
}

const (
	// laneHeight is also in the style sheet.
	laneHeight = 64
	// leastLabel is the fewest characters that are worth showing of a name.
	leastLabel = 6
)

func picture(f *finding.Finding, notes []Note) *Picture {
	count := float64(len(notes))
	p := &Picture{Width: len(notes) * 32}
	var curve strings.Builder
	for i, note := range notes {
		lane := slices.Index(p.Lanes, note.At.Path)
		if lane < 0 {
			lane, p.Lanes = len(p.Lanes), append(p.Lanes, note.At.Path)
		}
		node := Node{Note: note, X: percent(float64(i)+0.5, count), Y: lane*laneHeight + 24, Label: f.Trace[i].Subject}
		if note.Kind == "sink" {
			node.Label = cmp.Or(node.Label, f.Subject)
		}
		room := 72 / len(notes)
		if room < leastLabel && note.Kind != "step" {
			room = 2 * leastLabel // the steps between have no labels then
		}
		node.Label = fit(node.Label, room)
		if x := 1000 * (float64(i) + 0.5) / count; i == 0 {
			fmt.Fprintf(&curve, "M%.1f %d", x, node.Y)
		} else {
			between := x - 500/count
			fmt.Fprintf(&curve, "C%.1f %d %.1f %d %.1f %d", between, p.Nodes[i-1].Y, between, node.Y, x, node.Y)
		}
		p.Nodes = append(p.Nodes, node)
	}
	p.Curve, p.Height = curve.String(), len(p.Lanes)*laneHeight
	return p
}

// fit shortens a dotted name to its last parts, and cuts what is still too long. With too little room it returns nothing.
func fit(name string, room int) string {
	if room < leastLabel {
		return ""
	}
	for len([]rune(name)) > room {
		_, rest, dotted := strings.Cut(name, ".")
		if !dotted || rest == "" || strings.ContainsAny(name, "([ ") {
			return string([]rune(name)[:room-1]) + "…"
		}
		name = rest
	}
	return name
}
