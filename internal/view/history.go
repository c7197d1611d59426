package view

import (
	"slices"

	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/run"
)

// A Past is one run in a project's history.
type Past struct {
	run.Entry
	// Before is the id of the run before it of the same kind, if there is one.
	Before string
}

// Tallies lists the run's counts, worst first.
func (p Past) Tallies() []Tally { return Tallies(p.Summary.Counts) }

// A History is a project's runs, newest first, and their trend.
type History struct {
	Runs []Past
	// Bars are the latest runs, oldest first.
	Bars []Bar
	// Ticks are the lines across the chart.
	Ticks []Tick
	// Unfinished is set when some bar is of a run that left code unchecked.
	Unfinished bool
}

// A Bar is one run's open findings. Its places are percentages.
type Bar struct {
	Past
	X, Width, Middle string
	Segments         []Segment
	Labelled         bool
}

// A Segment is the part of a bar for one severity.
type Segment struct {
	Severity  finding.Severity
	Y, Height string
}

// A Tick is a count, and its height in the chart.
type Tick struct {
	Count int
	Y     string
}

const (
	maxBars   = 40
	leastBars = 12
)

// NewHistory takes entries newest first.
func NewHistory(entries []run.Entry) *History {
	h := &History{}
	for i, e := range entries {
		past := Past{Entry: e}
		if j := slices.IndexFunc(entries[i+1:], func(other run.Entry) bool { return other.Summary.Triage == e.Summary.Triage }); j >= 0 {
			past.Before = entries[i+1+j].Summary.RunID
		}
		h.Runs = append(h.Runs, past)
	}
	charted, most := h.Runs[:min(len(h.Runs), maxBars)], 0
	for _, past := range charted {
		most, h.Unfinished = max(most, past.Summary.Counts.Findings), h.Unfinished || past.Summary.Stopped != nil
	}
	step := roundStep(most)
	top := step * max((most+step-1)/step, 1)
	for count := 0; count <= top; count += step {
		h.Ticks = append(h.Ticks, Tick{count, percent(float64(top-count), float64(top))})
	}
	slots := float64(max(len(charted), leastBars))
	for i := range charted {
		bar := Bar{Past: charted[len(charted)-1-i], X: percent(float64(i)+0.2, slots), Width: percent(0.6, slots),
			Middle: percent(float64(i)+0.5, slots), Labelled: i%((len(charted)+leastBars-1)/leastBars) == 0}
		below := 0
		for _, tally := range bar.Tallies() {
			if below += tally.Count; tally.Count > 0 {
				bar.Segments = append(bar.Segments, Segment{tally.Severity, percent(float64(top-below), float64(top)), percent(float64(tally.Count), float64(top))})
			}
		}
		h.Bars = append(h.Bars, bar)
	}
	return h
}

// roundStep returns 1, 2 or 5 times a power of ten, so that at most five steps reach most.
func roundStep(most int) int {
	for power := 1; ; power *= 10 {
		for _, factor := range []int{1, 2, 5} {
			if 5*factor*power >= most {
				return factor * power
			}
		}
	}
}

// A Comparison is what changed between two runs.
type Comparison struct {
	Runs          []run.Entry
	Before, After string
	Groups        []Group
	// Shown is the group whose Items are listed.
	Shown string
	Items []Item
	Pager Pager
}

// A Group is the findings that met one fate.
type Group struct {
	Key   string
	Count int
}

// Compare lists one group of a comparison: that of the filter's state, or else the first that has findings.
// runs is the address that a run's id is added to.
func Compare(c *run.Comparison, entries []run.Entry, runs string, filter Filter) *Comparison {
	page := &Comparison{Runs: entries, Before: c.Before.Summary.RunID, After: c.After.Summary.RunID, Shown: filter["state"]}
	filter = filter.With("page", filter["page"])
	filter["before"], filter["after"] = page.Before, page.After
	for i, group := range []struct {
		key, run string
		findings []finding.Finding
	}{
		{"new", page.After, c.New}, {"fixed", page.Before, c.Fixed}, {"open", page.After, c.StillOpen},
		{"suppressed", page.After, c.Suppressed}, {"unchecked", page.Before, c.NotChecked},
	} {
		if i < 3 || len(group.findings) > 0 {
			page.Groups = append(page.Groups, Group{group.key, len(group.findings)})
		}
		if page.Shown == group.key || page.Shown == "" && len(group.findings) > 0 {
			var shown []finding.Finding
			page.Shown = group.key
			shown, page.Pager = paginate(group.findings, filter)
			for i := range shown {
				if group.key == "fixed" {
					shown[i].Blocks, shown[i].NeedsPerson = false, false
				}
				page.Items = append(page.Items, (&Run{Link: runs + group.run}).linked(Item{Finding: &shown[i]}, nil))
			}
		}
	}
	return page
}
