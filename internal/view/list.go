package view

import (
	"cmp"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/sluice/sluice/internal/finding"
)

// pageSize is the number of rows on one page of the app.
const pageSize = 50

// A Filter is the query of a list's address, without its empty values.
type Filter map[string]string

// ParseFilter keeps the keys that lists know.
func ParseFilter(query url.Values) Filter {
	filter := Filter{}
	for _, key := range []string{"q", "state", "severity", "verdict", "rule", "stage", "path", "only", "page"} {
		if value := strings.TrimSpace(query.Get(key)); value != "" {
			filter[key] = value
		}
	}
	return filter
}

// With returns the filter with one value changed. Any change but that of the page goes back to the first page.
func (f Filter) With(key, value string) Filter {
	changed := Filter{}
	maps.Copy(changed, f)
	delete(changed, "page")
	if changed[key] = value; value == "" {
		delete(changed, key)
	}
	return changed
}

// Query returns the filter as the end of an address.
func (f Filter) Query() string {
	if len(f) == 0 {
		return ""
	}
	query := url.Values{}
	for key, value := range f {
		query.Set(key, value)
	}
	return "?" + query.Encode()
}

// Narrows reports whether the filter leaves anything out of its state.
func (f Filter) Narrows() bool { return len(f.With("state", "")) > 0 }

// searcher returns a test for a text in lower case: it must hold every word of the search.
func (f Filter) searcher() func(text string) bool {
	words := strings.Fields(strings.ToLower(f["q"]))
	return func(text string) bool {
		return !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(text, word) })
	}
}

// A Pager says which rows of a list a page shows.
type Pager struct {
	// First and Last count from 1.
	First, Last, Total int
	// Previous and Next are queries. Each is empty if there is no such page.
	Previous, Next string
}

func paginate[T any](rows []T, filter Filter) ([]T, Pager) {
	page, _ := strconv.Atoi(filter["page"])
	page = max(1, min(page, (len(rows)+pageSize-1)/pageSize))
	p := Pager{First: (page-1)*pageSize + 1, Last: min(page*pageSize, len(rows)), Total: len(rows)}
	if page > 1 {
		p.Previous = filter.With("page", strconv.Itoa(page-1)).Query()
	}
	if p.Last < p.Total {
		p.Next = filter.With("page", strconv.Itoa(page+1)).Query()
	}
	return rows[p.First-1 : p.Last], p
}

// A List is the findings of a run that a filter leaves.
type List struct {
	Run    *Run
	Filter Filter
	Items  []Item
	Pager  Pager
	// Counts holds the number that match in each state.
	Counts map[string]int
}

// State is the state whose findings are listed.
func (l *List) State() string { return cmp.Or(l.Filter["state"], stateOpen) }

// List returns one page of findings.
func (r *Run) List(filter Filter) *List {
	l := &List{Run: r, Filter: filter}
	var matches []*Item
	matches, l.Counts = r.matches(filter)
	matches, l.Pager = paginate(matches, filter)
	for _, item := range matches {
		l.Items = append(l.Items, r.linked(*item, filter))
	}
	return l
}

func (r *Run) matches(filter Filter) (matches []*Item, counts map[string]int) {
	var texts []string
	if filter["q"] != "" {
		texts = r.texts()
	}
	state, found, path := cmp.Or(filter["state"], stateOpen), filter.searcher(), strings.ToLower(filter["path"])
	severity, verdict, rule, stage := filter["severity"], filter["verdict"], filter["rule"], filter["stage"]
	is := func(wanted, value string) bool { return wanted == "" || strings.EqualFold(wanted, value) }
	counts = map[string]int{}
	for i, item := range r.items {
		if is(severity, item.Severity.String()) && is(verdict, item.Judged()) && is(rule, item.Rule) && is(stage, string(item.Stage())) &&
			(path == "" || strings.Contains(strings.ToLower(item.Location.Path), path)) && (texts == nil || found(texts[i])) {
			if counts[item.State]++; item.State == state {
				matches = append(matches, &r.items[i])
			}
		}
	}
	return matches, counts
}

// A Menu is the choices for one key of a filter.
type Menu struct {
	Key, Label string
	Choices    []Choice
}

// A Choice is one option of a menu.
type Choice struct {
	Value, Label string
	Chosen       bool
}

// Menus returns the filter's menus.
func (l *List) Menus() []Menu {
	v := l.Run.voice
	severity := Menu{Key: "severity", Label: Say(v.Language, "Severity")}
	for s := finding.SeverityCritical; s >= finding.SeverityInfo; s-- {
		severity.Choices = append(severity.Choices, Choice{Value: s.String(), Label: sentence(v.Severity(s))})
	}
	verdict := Menu{"verdict", Say(v.Language, "Verdict"), []Choice{{Value: "likely", Label: Say(v.Language, "Likely (no verdict)")}}}
	for _, result := range []finding.Result{finding.Exploitable, finding.Uncertain, finding.Benign} {
		verdict.Choices = append(verdict.Choices, Choice{Value: string(result), Label: sentence(v.Result(result))})
	}
	rule, rules := Menu{Key: "rule", Label: Say(v.Language, "Rule")}, map[string]bool{}
	for _, item := range l.Run.items {
		rules[item.Rule] = true
	}
	for _, id := range slices.Sorted(maps.Keys(rules)) {
		rule.Choices = append(rule.Choices, Choice{Value: id, Label: id})
	}
	menus := []Menu{severity, verdict, rule, {"stage", Say(v.Language, "Stage"), []Choice{
		{Value: string(finding.StageCode), Label: Say(v.Language, "Code")},
		{Value: string(finding.StageDeps), Label: Say(v.Language, "Dependencies")},
		{Value: string(finding.StageArtifact), Label: Say(v.Language, "Artifact")}}}}
	for i := range menus {
		menus[i].Choose(l.Filter[menus[i].Key])
	}
	return menus
}

// Choose marks a value as chosen. One that the menu lacks is added, so that no filter is invisible.
func (m *Menu) Choose(value string) {
	if i := slices.IndexFunc(m.Choices, func(c Choice) bool { return strings.EqualFold(c.Value, value) }); i >= 0 {
		m.Choices[i].Chosen = true
	} else if value != "" {
		m.Choices = append(m.Choices, Choice{value, value, true})
	}
}

// Proposals are the dismissals that a model proposes.
func (r *Run) Proposals() (proposals []Item) {
	for _, item := range r.items {
		if item.State == stateOpen && item.Verdict.IsProposal() {
			proposals = append(proposals, r.linked(item, nil))
		}
	}
	return proposals
}

// Neighbours are a finding's place in a list.
type Neighbours struct {
	// Position counts from 1. It is 0 for a finding that the list does not hold.
	Position, Total int
	// Back is the list's address, and Previous and Next are those of findings, or empty.
	Back, Previous, Next string
}

// Neighbours places a finding in the list that a filter gives. One that has left the list takes the position that it had.
func (r *Run) Neighbours(item Item, filter Filter, had int) Neighbours {
	matches, _ := r.matches(filter)
	i := slices.IndexFunc(matches, func(other *Item) bool { return other.Finding == item.Finding })
	n := Neighbours{Position: i + 1, Total: len(matches), Back: r.Link + filter.Query()}
	before, after := i-1, i+1
	if i < 0 {
		after = max(0, min(had-1, len(matches)))
		before = after - 1
	}
	if before >= 0 {
		n.Previous = r.linked(*matches[before], filter).Link
	}
	if after < len(matches) {
		n.Next = r.linked(*matches[after], filter).Link
	}
	return n
}
