// Package baseline reads and writes the backlog: the findings that were there first, and do not block.
package baseline

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/jsonlist"
)

// Path is where a repository keeps its baseline.
const Path = ".sluice/baseline.json"

const version = 1

// A Baseline is sorted by path and id.
type Baseline []Entry

// An Entry is one finding of the backlog.
type Entry struct {
	ID   string `json:"id"`
	Rule string `json:"rule"`
	Path string `json:"path"`
	// Anchor recognizes the finding after its file is renamed.
	Anchor string `json:"anchor,omitempty"`
	// Dormant is set for a finding of low confidence. It could not block, so it excuses nothing once it is surer.
	Dormant bool `json:"dormant,omitempty"`
	// The rest say what a run must check to find it again. Via lists the other files of its trace.
	Origin   finding.Origin `json:"origin,omitempty"`
	Scanner  string         `json:"scanner,omitempty"`
	Unplaced bool           `json:"unplaced,omitempty"`
	Via      []string       `json:"via,omitempty"`
}

// Finding returns as much of the finding as the entry keeps.
func (e Entry) Finding() finding.Finding {
	f := finding.Finding{ID: e.ID, Rule: e.Rule, Origin: e.Origin, Location: finding.Location{Path: e.Path}}
	if e.Origin == finding.OriginScanner {
		f.Scanner = &finding.Scanner{Name: e.Scanner, Unplaced: e.Unplaced}
	}
	for _, path := range e.Via {
		f.Trace = append(f.Trace, finding.Step{Location: finding.Location{Path: path}})
	}
	return f
}

// New lists the findings, and the entries kept from before. anchors are by id.
func New(findings []finding.Finding, anchors map[string]string, kept Baseline) Baseline {
	b := slices.Clone(kept)
	for _, f := range findings {
		e := Entry{ID: f.ID, Rule: f.Rule, Path: f.Location.Path, Anchor: anchors[f.ID], Origin: f.Origin, Unplaced: !f.Placed(),
			Dormant: f.Confidence == finding.ConfidenceLow && !f.Verdict.Is(finding.Exploitable)}
		if f.Scanner != nil {
			e.Scanner = f.Scanner.Name
		}
		for _, step := range f.Trace {
			if path := step.Location.Path; f.Dependency == nil && path != e.Path && !slices.Contains(e.Via, path) {
				e.Via = append(e.Via, path)
			}
		}
		b = append(b, e)
	}
	slices.SortFunc(b, func(x, y Entry) int { return cmp.Or(cmp.Compare(x.Path, y.Path), cmp.Compare(x.ID, y.ID)) })
	return b
}

// Parse reads a baseline. An empty file is an empty baseline.
func Parse(name string, text []byte) (Baseline, error) {
	if len(bytes.TrimSpace(text)) == 0 {
		return nil, nil
	}
	var d struct {
		Version  int             `json:"version"`
		Findings json.RawMessage `json:"findings"`
	}
	err := jsonlist.Unmarshal(text, &d)
	if d.Version > version {
		return nil, fmt.Errorf("a newer Sluice wrote %s; upgrade Sluice", name)
	}
	if err == nil && (d.Version < 1 || d.Findings == nil) {
		err = errors.New("it lacks version or findings")
	}
	b := Baseline{}
	if err == nil {
		err = jsonlist.Each("findings", d.Findings, func(number int, e Entry) error {
			if b = append(b, e); e.ID == "" {
				return fmt.Errorf("finding %d lacks an id", number)
			}
			return nil
		})
	}
	if err != nil {
		return nil, fmt.Errorf("%s is damaged, or is no baseline: %w; restore it, or remove it and use --write-baseline", name, err)
	}
	return b, nil
}

// Marshal writes one finding to a line.
func (b Baseline) Marshal() []byte {
	out := fmt.Appendf(nil, "{\n  \"version\": %d,\n  \"findings\": [", version)
	for i, e := range b {
		if i > 0 {
			out = append(out, ',')
		}
		line, _ := json.Marshal(e) // strings and bools cannot fail
		out = fmt.Appendf(out, "\n    %s", line)
	}
	return append(out, "\n  ]\n}\n"...)
}

// Describe returns a line for each finding.
func (b Baseline) Describe() []string {
	var lines []string
	for _, e := range b {
		lines = append(lines, fmt.Sprintf("%s in %s (id %s)", e.Rule, e.Path, e.ID))
	}
	return lines
}

// Holds says which findings are in the baseline. An entry whose file is gone covers one finding with its anchor.
func (b Baseline) Holds(findings []finding.Finding, anchors map[string]string, exists func(path string) bool) []bool {
	byID, moved := make(map[string]Entry, len(b)), map[string][]Entry{}
	for _, e := range b {
		if byID[e.ID] = e; e.Anchor != "" && !exists(e.Path) {
			moved[e.Anchor] = append(moved[e.Anchor], e)
		}
	}
	held := make([]bool, len(findings))
	for i, f := range findings {
		e, ok := byID[f.ID]
		if free := moved[anchors[f.ID]]; !ok && len(free) > 0 && f.Placed() {
			e, ok, moved[anchors[f.ID]] = free[0], true, free[1:]
		}
		held[i] = ok && (!e.Dormant || f.Confidence == finding.ConfidenceLow)
	}
	return held
}
