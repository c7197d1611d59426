// Package inventory reads the packages that a repository's manifests and lockfiles declare.
// It runs no package manager and makes no connection.
//
// Names and versions come from OSV-SCALIBR's extractors. They keep neither a package's source nor who asks for it,
// so each format's reader adds those. Files that need their neighbours to be understood, such as a POM, are read here alone.
package inventory

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/sluice/sluice/internal/repo"
	"github.com/sluice/sluice/internal/supply"
)

// An Inventory is what a set of manifests declares. Every list is sorted.
type Inventory struct {
	// Manifests are the files that were read or tried.
	Manifests []string
	// Dependencies has one element for each file, name and version.
	Dependencies []supply.Dependency
	// Own are the packages that the repository itself defines, without versions.
	Own  []supply.Package
	Gaps []supply.Gap
	// Unlocked are the ecosystems in which some manifest need not list transitive packages.
	Unlocked []supply.Ecosystem
}

// Read reads the manifests among paths. One that a lockfile covers brings in that lockfile, even from a folder above.
// It stops short when ctx ends.
func Read(ctx context.Context, tree repo.Tree, paths []string) *Inventory {
	s := newSource(ctx, tree)
	manifests := slices.DeleteFunc(slices.Clone(paths), func(name string) bool { return !IsManifest(name) })
	found := make([][]*contents, len(manifests))
	var group errgroup.Group
	group.SetLimit(2 * runtime.GOMAXPROCS(0)) // some wait for the lockfile that they share
	for i, name := range manifests {
		group.Go(func() error {
			if ctx.Err() == nil {
				found[i] = s.withLockfile(name)
			}
			return nil
		})
	}
	_ = group.Wait() // failures are gaps

	var files []*contents
	added := map[*contents]bool{}
	for _, c := range slices.Concat(found...) {
		if !added[c] {
			added[c], files = true, append(files, c)
		}
	}
	inv, own := &Inventory{}, unpublished(files)
	for _, c := range files {
		inv.add(c, own)
	}
	inv.sort()
	return inv
}

// withLockfile returns a file's contents. If lockfiles cover it, it returns theirs, and of its own only what they lack.
func (s *source) withLockfile(name string) []*contents {
	manifest := s.contents(name)
	if manifest == nil {
		return nil
	}
	locks := s.lockfilesOf(manifest)
	if len(locks) == 0 || manifest.err != nil || !slices.ContainsFunc(locks, func(c *contents) bool { return c.err == nil }) {
		return append(locks, manifest)
	}
	rest := &contents{path: name, format: manifest.format, own: manifest.own, privateIndex: manifest.privateIndex}
	var names []string
	for _, e := range manifest.entries {
		if !manifest.format.program && !e.Private && !slices.ContainsFunc(locks, func(c *contents) bool { return c.knows(e.Package) }) {
			rest.entries, names = append(rest.entries, e), append(names, e.Name)
		}
	}
	if len(names) > 0 {
		rest.gap(supply.Unpinned, "%s lacks %s; update it", path.Base(locks[0].path), some(names))
	}
	return append(locks, rest)
}

// lockfilesOf finds the nearest lockfiles that cover a manifest.
func (s *source) lockfilesOf(manifest *contents) []*contents {
	home := path.Dir(manifest.path)
	for folder := range upFrom(home) {
		var locks []*contents
		for _, name := range manifest.format.locks {
			if folder != home && !formatOf(name).workspaces {
				continue
			}
			if lock := s.contents(path.Join(folder, name)); lock != nil && (folder == home || lock.members[home]) {
				locks = append(locks, lock)
			}
		}
		if len(locks) > 0 {
			return locks
		}
	}
	return nil
}

func (inv *Inventory) add(c *contents, unpublished map[supply.Package]bool) {
	inv.Manifests = append(inv.Manifests, c.path)
	if c.err != nil {
		inv.Gaps = append(inv.Gaps, supply.Gap{Path: c.path, Kind: supply.Unreadable, Reason: c.err.Error()})
		return
	}
	for _, name := range c.own {
		if name != "" {
			inv.Own = append(inv.Own, supply.Package{Ecosystem: c.format.ecosystem, Name: name})
		}
	}
	var loose []string
	for _, e := range c.entries {
		e.Private = e.Private || c.privateIndex || unpublished[e.Key()]
		inv.Dependencies = append(inv.Dependencies, e.Dependency)
		if e.Version == "" && !e.Local && e.Path == c.path {
			loose = append(loose, e.Name)
		}
	}
	inv.Gaps = append(inv.Gaps, c.gaps...)
	unlocked := c.unlocked && slices.ContainsFunc(c.entries, func(e entry) bool { return !e.Local })
	if unlocked {
		inv.Unlocked = append(inv.Unlocked, c.format.ecosystem)
	}
	switch advice := c.format.advice; {
	case slices.ContainsFunc(c.gaps, func(g supply.Gap) bool { return g.Kind == supply.Unpinned }):
	case len(loose) > 0:
		reason := "it pins no version of " + some(loose)
		inv.Gaps = append(inv.Gaps, supply.Gap{Path: c.path, Kind: supply.Unpinned, Reason: strings.TrimSuffix(reason+"; "+advice, "; ")})
	case unlocked:
		inv.Gaps = append(inv.Gaps, supply.Gap{Path: c.path, Kind: supply.Unlocked, Reason: "it may omit transitive packages; " + advice})
	}
}

// some names the first few of a list.
func some(names []string) string {
	const shown = 3
	slices.Sort(names)
	if names = slices.Compact(names); len(names) <= shown {
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(names[:shown], ", "), len(names)-shown)
}

func (inv *Inventory) sort() {
	slices.Sort(inv.Manifests)
	inv.Manifests = slices.Compact(inv.Manifests)
	slices.Sort(inv.Unlocked)
	inv.Unlocked = slices.Compact(inv.Unlocked)
	slices.SortFunc(inv.Own, supply.Package.Compare)
	inv.Own = slices.Compact(inv.Own)
	slices.SortFunc(inv.Gaps, supply.Gap.Compare)
	inv.Gaps = slices.Compact(inv.Gaps)

	slices.SortFunc(inv.Dependencies, func(a, b supply.Dependency) int {
		return cmp.Or(cmp.Compare(a.Path, b.Path), a.Compare(b.Package), cmp.Compare(a.Line, b.Line))
	})
	merged := inv.Dependencies[:0]
	for _, d := range inv.Dependencies {
		if len(merged) == 0 || merged[len(merged)-1].Path != d.Path || merged[len(merged)-1].Package != d.Package {
			merged = append(merged, d)
			continue
		}
		// A lockfile may hold a package in several places. The most exposed one counts.
		first := &merged[len(merged)-1]
		if d.Relation == supply.Direct {
			first.Relation, first.Via = supply.Direct, ""
		} else if first.Development && !d.Development && first.Relation != supply.Direct {
			first.Via = d.Via
		}
		first.Development = first.Development && d.Development
		if first.Line == d.Line { // one declaration, in a file that several others include
			first.Private = first.Private || d.Private
		} else {
			first.Private = first.Private && d.Private
		}
		first.Local = first.Local && d.Local
	}
	inv.Dependencies = merged
}
