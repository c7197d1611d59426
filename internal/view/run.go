package view

import (
	"cmp"
	"net/url"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/i18n"
	"github.com/sluice/sluice/internal/phrase"
	"github.com/sluice/sluice/internal/run"
)

// A Run is a result, ready to be listed and searched. It does not change, so requests may share it.
type Run struct {
	*run.Result
	Started time.Time
	// Link is the run's address in the app. It is empty in a report.
	Link string
	// Amended counts the findings whose verdict has changed since the run.
	Amended int
	// Live is set while the run goes on, when its findings can only be read.
	Live bool

	voice phrase.Voice
	items []Item
	// texts holds what a search looks in, for each item.
	texts func() []string
}

// The states of a finding.
const (
	stateOpen      = "open"
	stateDismissed = "dismissed"
	stateHidden    = "hidden"
)

// An Item is one finding of a run.
type Item struct {
	*finding.Finding
	State string
	// Link is the address of its page, if it has one.
	Link string
}

// NewRun indexes a result.
func NewRun(result *run.Result, link string, language i18n.Language) *Run {
	r := &Run{Result: result, Link: link, voice: voice(language)}
	r.items = make([]Item, 0, len(result.Findings)+len(result.Hidden)+len(result.Suppressed))
	add := func(findings []finding.Finding, state string) {
		for i := range findings {
			r.items = append(r.items, Item{Finding: &findings[i], State: state})
		}
	}
	add(result.Findings, stateOpen)
	add(result.Suppressed, stateDismissed)
	add(result.Hidden, stateHidden)
	r.texts = sync.OnceValue(func() []string {
		texts := make([]string, len(r.items))
		for i, item := range r.items {
			texts[i] = r.SearchText(item)
		}
		return texts
	})
	return r
}

// SearchText is all that a search finds an item by, in lower case.
func (r *Run) SearchText(item Item) string {
	f := item.Finding
	words := []string{f.ID, f.Rule, phrase.Place(f.Location), f.Function, r.voice.Title(f), r.voice.Headline(f)}
	if d := f.Dependency; item.hasAdvisory() {
		words = append(append(words, d.Name, d.Advisory.ID), d.Advisory.Aliases...)
	}
	return strings.ToLower(plain(strings.Join(words, " ")))
}

// Find returns a finding by its id.
func (r *Run) Find(id string) (Item, bool) {
	i := slices.IndexFunc(r.items, func(item Item) bool { return item.ID == id })
	if i < 0 {
		return Item{}, false
	}
	return r.linked(r.items[i], nil), true
}

// Each yields every finding.
func (r *Run) Each(yield func(*finding.Finding) bool) {
	for _, item := range r.items {
		if !yield(item.Finding) {
			return
		}
	}
}

func (r *Run) linked(item Item, filter Filter) Item {
	item.Link = "#f-" + item.ID
	if r.Link != "" {
		item.Link = r.Link + "/findings/" + url.PathEscape(item.ID) + filter.Query()
	}
	return item
}

// Open returns the address of a line of code, in the app or on the web. It is empty if there is none.
func (r *Run) Open(at finding.Location) string {
	switch {
	case r.Live || at.Path == "":
		return ""
	case r.Link == "":
		return phrase.Link(r.Summary.Subject.LinkBase, at)
	}
	line := strconv.Itoa(max(at.StartLine, 1))
	return r.Link + "/file?" + url.Values{"path": {at.Path}, "line": {line}}.Encode() + "#L" + line
}

// Name is that of the repository's folder. The rest of its path is the machine's own business.
func (r *Run) Name() string { return filepath.Base(r.Summary.Subject.Root) }

// Gaps words what the run left unchecked or unapplied, with at most limit items in a list.
func (r *Run) Gaps(limit int) []phrase.List { return r.voice.Gaps(&r.Summary, limit) }

// Facts words what the run checked and found.
func (r *Run) Facts() []phrase.Fact { return r.voice.Facts(&r.Summary) }

// Reason words the gate's result.
func (r *Run) Reason() string {
	if r.Summary.Gate.Result == run.GateNeedsPerson && r.Link != "" {
		return Say(r.voice.Language, "%s finding needs your decision|%s findings need your decision", r.Summary.Gate.NeedsPerson)
	}
	return r.voice.Gate(&r.Summary)
}

// Command names the command that makes such a run.
func (r *Run) Command() string {
	if r.Summary.Triage {
		return "triage"
	}
	return "scan"
}

// Unfinished reports whether a model left work that another run can do.
func (r *Run) Unfinished() bool {
	s := &r.Summary
	return s.Review != nil && s.Stopped != nil && slices.ContainsFunc(s.Review.Gaps, func(gap run.Gap) bool { return gap.Reason != run.GapWithheld })
}

// A Tally is the number of open findings of one severity.
type Tally struct {
	Severity finding.Severity
	Count    int
}

// Tallies lists the counts of a summary, worst first.
func Tallies(c run.Counts) []Tally {
	var tallies []Tally
	for i, n := range []int{c.Critical, c.High, c.Medium, c.Low, c.Info} {
		tallies = append(tallies, Tally{finding.SeverityCritical - finding.Severity(i), n})
	}
	return tallies
}

// Tallies lists the run's counts, worst first.
func (r *Run) Tallies() []Tally { return Tallies(r.Summary.Counts) }

// Judged is the verdict in one word, as the filter takes it.
func (i Item) Judged() string {
	if i.Verdict == nil {
		return "likely"
	}
	return string(i.Verdict.Result)
}

// Source names the input that reaches the finding, if there is one.
func (i Item) Source() string {
	if len(i.Trace) == 0 || i.Trace[0].Kind != finding.StepSource {
		return ""
	}
	return cmp.Or(i.Trace[0].Subject, phrase.Place(i.Trace[0].Location))
}
