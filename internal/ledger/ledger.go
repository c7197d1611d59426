// Package ledger reads and writes the committed file of verdicts, and knows when one has expired.
package ledger

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/jsonlist"
)

// Path is where a repository keeps its ledger.
const Path = ".sluice/verdicts.json"

const version = 1

// maxReason keeps an entry small enough to be read again, however much of it is escaped.
const maxReason = 512 << 10

// A Ledger holds verdicts by finding id.
type Ledger map[string]Entry

// An Entry is one verdict. Its Rule and Path are for whoever reads the file.
type Entry struct {
	ID   string `json:"id"`
	Rule string `json:"rule"`
	Path string `json:"path"`
	finding.Verdict
	Seal
}

type document[List any] struct {
	Version  int  `json:"version"`
	Verdicts List `json:"verdicts"`
}

// Parse reads a ledger. An empty file is an empty ledger.
func Parse(text []byte) (Ledger, error) {
	if len(bytes.TrimSpace(text)) == 0 {
		return Ledger{}, nil
	}
	var d document[json.RawMessage]
	err := jsonlist.Unmarshal(text, &d)
	switch {
	case d.Version > version:
		return nil, errors.New("a newer Sluice wrote " + Path + "; upgrade Sluice")
	case err != nil:
		return nil, damaged(err)
	case d.Version < 1 || d.Verdicts == nil:
		return nil, damaged(errors.New("it lacks version or verdicts"))
	}
	l := Ledger{}
	if err := jsonlist.Each("verdicts", d.Verdicts, l.add); err != nil {
		return nil, damaged(err)
	}
	return l, nil
}

func (l Ledger) add(number int, e Entry) error {
	known := e.By == finding.ByPerson || e.By == finding.ByAnalyzer || e.By == finding.ByModel
	if e.ID == "" || e.Result == "" || e.Reason == "" || e.Recorded == "" || e.Code == "" || !known {
		return fmt.Errorf("verdict %d lacks one of id, result, reason, by, recorded and code", number)
	}
	if slices.Contains(e.Evidence, finding.Evidence{}) {
		return fmt.Errorf("verdict %d has empty evidence", number)
	}
	if other, twice := l[e.ID]; twice && other.Result != e.Result {
		return fmt.Errorf("%s is both %s and %s", e.ID, other.Result, e.Result)
	}
	l[e.ID] = e
	return nil
}

func damaged(err error) error {
	return fmt.Errorf("%s is damaged: %w; mend it, or restore it from git", Path, err)
}

// Marshal writes the ledger in order of path and id, so that two branches seldom add to the same place.
func (l Ledger) Marshal() ([]byte, error) {
	for _, e := range l {
		if len(e.Reason) > maxReason {
			return nil, fmt.Errorf("the reason for %s is larger than %d KB; shorten it", e.ID, maxReason>>10)
		}
	}
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(document[[]Entry]{version, l.sorted()})
	return out.Bytes(), err
}

func (l Ledger) sorted() []Entry {
	entries := slices.AppendSeq(make([]Entry, 0, len(l)), maps.Values(l))
	slices.SortFunc(entries, func(a, b Entry) int { return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.ID, b.ID)) })
	return entries
}

// Describe returns a line for each verdict.
func (l Ledger) Describe() []string {
	var lines []string
	for _, e := range l.sorted() {
		lines = append(lines, fmt.Sprintf("%s %s in %s by %s (id %s, code %s)", e.Result, e.Rule, e.Path, e.By, e.ID, e.Code))
	}
	return lines
}

// Strict returns the verdicts that can hide nothing.
func (l Ledger) Strict() Ledger {
	strict := maps.Clone(l)
	maps.DeleteFunc(strict, func(_ string, e Entry) bool { return e.Result != finding.Exploitable })
	return strict
}
