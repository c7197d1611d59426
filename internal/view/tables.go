package view

import (
	"cmp"
	"slices"
	"strings"

	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/run"
	"github.com/sluice/sluice/internal/supply"
)

// A Table is one page of the rows that a search leaves.
type Table[Row any] struct {
	Filter Filter
	Rows   []Row
	Pager  Pager
	// Notable counts the rows that the filter's "only" keeps.
	Notable int
}

func table[Row any](rows []Row, filter Filter, notable func(Row) bool, words func(Row) []string) *Table[Row] {
	t, found := &Table[Row]{Filter: filter}, filter.searcher()
	for _, row := range rows {
		if notable(row) {
			t.Notable++
		}
		if (filter["only"] == "" || notable(row)) && found(strings.ToLower(strings.Join(words(row), " "))) {
			t.Rows = append(t.Rows, row)
		}
	}
	t.Rows, t.Pager = paginate(t.Rows, filter)
	return t
}

// RouteTable lists the entry points. Those with no guard are notable.
func (r *Run) RouteTable(filter Filter) *Table[finding.Route] {
	return table(r.Routes, filter, func(route finding.Route) bool { return len(route.Guards) == 0 }, func(route finding.Route) []string {
		return append([]string{route.Method, route.Path, route.Handler, route.Location.Path}, route.Guards...)
	})
}

// A Package is a dependency with its findings, worst first.
type Package struct {
	run.Package
	Findings []Item
}

// At is where the package is declared.
func (p Package) At() finding.Location { return finding.Location{Path: p.Path, StartLine: p.Line} }

// Reach is the nearest that the code comes to any of the package's flaws.
func (p Package) Reach() finding.Reach {
	for _, reach := range []finding.Reach{finding.ReachCalled, finding.ReachImported, finding.ReachUnknown, finding.ReachTransitive, finding.ReachDevelopment} {
		if slices.ContainsFunc(p.Findings, func(item Item) bool { return item.Dependency.Reach == reach }) {
			return reach
		}
	}
	return ""
}

// HasAdvisories reports whether any finding is about one.
func (r *Run) HasAdvisories() bool { return slices.ContainsFunc(r.items, Item.hasAdvisory) }

func (i Item) hasAdvisory() bool { return i.Dependency != nil && i.Dependency.Advisory != nil }

// PackageTable lists the dependencies. Those with advisories are notable, and come first, in the order of their findings.
func (r *Run) PackageTable(filter Filter) *Table[Package] {
	findings, rank := map[supply.Package][]Item{}, map[supply.Package]int{}
	for i, item := range r.items {
		if d := item.Dependency; item.hasAdvisory() {
			findings[d.Package] = append(findings[d.Package], r.linked(item, nil))
			rank[d.Package] = cmp.Or(rank[d.Package], i-len(r.items))
		}
	}
	rows := make([]Package, len(r.Packages))
	for i, p := range r.Packages {
		rows[i] = Package{p, findings[p.Package]}
	}
	slices.SortStableFunc(rows, func(a, b Package) int { return rank[a.Dependency.Package] - rank[b.Dependency.Package] })
	return table(rows, filter, func(p Package) bool { return len(p.Findings) > 0 }, func(p Package) []string {
		words := []string{p.Name, p.Version, string(p.Ecosystem), p.Path}
		for _, item := range p.Findings {
			words = append(append(words, item.Dependency.Advisory.ID), item.Dependency.Advisory.Aliases...)
		}
		return words
	})
}
