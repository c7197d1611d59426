package advisory

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/sluice/sluice/internal/finding"
)

const (
	maliciousPrefix = "MAL-"
	// maliciousCWE is "Embedded Malicious Code", by which GitHub marks malware.
	maliciousCWE = "CWE-506"
	// summaryLength is the most that is taken from the details of a record with no summary.
	summaryLength = 120
)

// A hit is a record that affects a subject.
type hit struct {
	*text
	// entries are all the record's entries for the subject's package and release, and matched are those for its version.
	entries, matched []*entry
}

// merge makes one flaw of each set of records that are aliases of each other.
func (all orders) merge(s *subject, hits []hit) []Flaw {
	// GitHub's record usually exists first, so naming a flaw by it keeps the name when other databases follow.
	slices.SortFunc(hits, func(a, b hit) int {
		return cmp.Or(compareBool(database(b.ID) == "GHSA", database(a.ID) == "GHSA"), strings.Compare(a.ID, b.ID))
	})
	var flaws []Flaw
	for _, group := range aliasGroups(hits) {
		flaw := describe(group)
		if s.version != "" || s.AnyVersion || flaw.Malicious {
			flaw.Fixed, flaw.Imports = all.fixed(s, group), affectedCode(group)
			flaw.Relapses = all.relapses(s, group, flaw.Fixed)
			flaws = append(flaws, flaw)
		}
	}
	slices.SortFunc(flaws, func(a, b Flaw) int {
		return cmp.Or(compareBool(b.Malicious, a.Malicious), cmp.Compare(b.Severity, a.Severity), cmp.Compare(b.Score, a.Score), strings.Compare(a.ID, b.ID))
	})
	return flaws
}

func compareBool(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return 1
	}
	return -1
}

// database returns the start of an id, which names who published the record.
func database(id string) string {
	prefix, _, _ := strings.Cut(id, "-")
	return prefix
}

// aliasGroups keeps the order of hits within each group.
func aliasGroups(hits []hit) [][]hit {
	parent := map[string]string{}
	var root func(string) string
	root = func(id string) string {
		if next, ok := parent[id]; ok {
			parent[id] = root(next)
			return parent[id]
		}
		return id
	}
	for _, h := range hits {
		for _, alias := range h.Aliases {
			if a, b := root(h.ID), root(alias); a != b {
				parent[b] = a
			}
		}
	}
	groups := map[string][]hit{}
	for _, h := range hits {
		groups[root(h.ID)] = append(groups[root(h.ID)], h)
	}
	return slices.Collect(maps.Values(groups))
}

func describe(group []hit) Flaw {
	flaw := Flaw{ID: group[0].ID}
	var ids, given []string
	for _, h := range group {
		ids = append(append(ids, h.ID), h.Aliases...)
		flaw.CWEs = append(flaw.CWEs, h.CWEs...)
		flaw.Summary = cmp.Or(flaw.Summary, strings.TrimSpace(h.Summary))
		flaw.Details = cmp.Or(flaw.Details, strings.TrimSpace(h.Details))
		given = append(given, h.Ratings...)
		for _, e := range h.matched {
			given = append(given, e.Ratings...)
		}
	}
	flaw.Summary = cmp.Or(flaw.Summary, opening(flaw.Details), flaw.ID)
	flaw.CWEs = sortedSet(flaw.CWEs)
	flaw.Malicious = slices.Contains(flaw.CWEs, maliciousCWE) || slices.ContainsFunc(ids, func(id string) bool { return strings.HasPrefix(id, maliciousPrefix) })
	flaw.Aliases = sortedSet(slices.DeleteFunc(ids, func(id string) bool { return id == flaw.ID }))
	flaw.rate(given)
	if flaw.Malicious {
		flaw.Severity, flaw.Unrated = finding.SeverityCritical, false
	}
	return flaw
}

func sortedSet(items []string) []string { return slices.Compact(slices.Sorted(slices.Values(items))) }

// opening returns the first words of a text, on one line.
func opening(details string) string {
	line := ""
	for word := range strings.FieldsSeq(details) {
		if len(line)+len(word) > summaryLength {
			return strings.TrimSpace(line + "…")
		}
		line += word + " "
	}
	return strings.TrimSpace(line)
}

// fixed returns the lowest later version that no record calls affected. A record that knows of no fix does not hide another's.
// For a subject with no version, it is the last fix.
func (all orders) fixed(s *subject, group []hit) string {
	o := all.of(s.key.Ecosystem, ecosystemRange)
	var fixes []string
	var deciding []*entry
	for _, h := range group {
		before := len(fixes)
		for _, e := range h.entries {
			for _, r := range e.ranges {
				for _, event := range r.Events {
					if event.Fixed != "" && (s.version == "" || o.sign(event.Fixed, s.version) > 0) {
						fixes = append(fixes, event.Fixed)
					}
				}
			}
		}
		for _, e := range h.entries {
			if len(fixes) > before || !e.isOpenEnded() {
				deciding = append(deciding, e)
			}
		}
	}
	slices.SortStableFunc(fixes, o.sign)
	if s.version == "" {
		slices.Reverse(fixes)
	}
	for _, fix := range fixes {
		if !slices.ContainsFunc(deciding, func(e *entry) bool { return all.affects(e, fix) }) {
			return fix
		}
	}
	return ""
}

// isOpenEnded reports whether some range of the entry has more starts than ends.
func (e *entry) isOpenEnded() bool {
	return slices.ContainsFunc(e.ranges, func(r versionRange) bool {
		open := 0
		for _, event := range r.Events {
			open += compareBool(event.Introduced != "", event.Introduced == "")
		}
		return open > 0
	})
}

// affectedCode joins the imports that a group names. If a database names them in one entry and not in another,
// the second may concern any code, and so none are returned.
func affectedCode(group []hit) []Import {
	symbols, whole := map[string][]string{}, map[string]bool{}
	naming, silent := map[string]bool{}, map[string]bool{}
	for _, h := range group {
		for _, e := range h.matched {
			if len(e.Imports) == 0 {
				silent[database(h.ID)] = true
			}
			for _, i := range e.Imports {
				naming[database(h.ID)] = true
				symbols[i.Path] = append(symbols[i.Path], i.Symbols...)
				whole[i.Path] = whole[i.Path] || len(i.Symbols) == 0
			}
		}
	}
	for name := range naming {
		if silent[name] {
			return nil
		}
	}
	var imports []Import
	for _, path := range slices.Sorted(maps.Keys(symbols)) {
		if whole[path] {
			symbols[path] = nil
		}
		imports = append(imports, Import{path, sortedSet(symbols[path])})
	}
	return imports
}
