package artifact

import (
	"slices"
	"strings"

	"github.com/sluice/sluice/internal/supply"
	"github.com/sluice/sluice/internal/supply/inventory"
)

// A Presence says how what shipped stands to what is declared.
type Presence string

// The presences.
const (
	Confirmed    Presence = "confirmed"     // the declared version shipped
	OtherVersion Presence = "other-version" // the package shipped in a version that is not pinned
	Absent       Presence = "absent"        // the package did not ship
	Undeclared   Presence = "undeclared"    // the package shipped, and no manifest names it
	Unknown      Presence = "unknown"       // the artifact does not tell
)

// A Difference is a library that shipped, and that the manifests do not account for.
type Difference struct {
	// Kind is Undeclared or OtherVersion.
	Kind      Presence
	Component supply.Component
	// Declared are the pins that an OtherVersion differs from.
	Declared []supply.Dependency
	// MayBeTransitive is set for an Undeclared package when a manifest of its ecosystem need not list it.
	MayBeTransitive bool
}

// Compare returns the differences from an inventory, one for each version of a package.
// It also corrects Components and Gaps by what the manifests know: which packages are the project's own, which are
// private, and the groups of jars that state none. So call it before the components are matched against advisories.
func (a *Artifact) Compare(inv *inventory.Inventory) []Difference {
	declared, own := map[supply.Package][]supply.Dependency{}, map[supply.Package]bool{}
	for _, p := range inv.Own {
		own[p.Key()] = true
	}
	for _, d := range inv.Dependencies {
		if d.Local {
			own[d.Key()] = true
		} else {
			declared[d.Key()] = append(declared[d.Key()], d)
		}
	}
	a.nameJars(inv)

	var differences []Difference
	seen := map[supply.Package]bool{}
	for i := range a.Components {
		c, about := &a.Components[i], a.details[i]
		if c.Kind != supply.Library {
			continue
		}
		pins := declared[c.Key()]
		pinned := slices.ContainsFunc(pins, func(d supply.Dependency) bool { return sameVersion(d.Version, c.Version) })
		// A project may also depend on a published version of itself, or on a package that shares a name with one of its folders.
		if own[c.Key()] && !pinned {
			c.Kind, c.Private = supply.Own, true
			continue
		}
		c.Private = c.Private || slices.ContainsFunc(pins, func(d supply.Dependency) bool { return d.Private })
		// Another project's program in an image is one difference, and not one for each of its modules.
		borrowed := a.Form == Image && about.program != "" && about.program != c.Name && !own[supply.Package{Ecosystem: supply.Go, Name: about.program}]
		if pinned || about.subject || borrowed || seen[c.Package] {
			continue
		}
		seen[c.Package] = true
		if len(pins) == 0 {
			differences = append(differences, Difference{Kind: Undeclared, Component: *c, MayBeTransitive: slices.Contains(inv.Unlocked, c.Ecosystem)})
		} else if c.Version != "" && !slices.ContainsFunc(pins, func(d supply.Dependency) bool { return d.Version == "" }) {
			differences = append(differences, Difference{Kind: OtherVersion, Component: *c, Declared: pins})
		}
	}
	a.index()
	return differences
}

// nameJars gives a jar whose group was guessed the name of the one known package with its artifact ID.
func (a *Artifact) nameJars(inv *inventory.Inventory) {
	names := map[string][]string{}
	known := slices.Clone(inv.Own)
	for _, d := range inv.Dependencies {
		known = append(known, d.Package)
	}
	for _, p := range known {
		if _, id, _ := strings.Cut(p.Name, ":"); p.Ecosystem == supply.Maven && !slices.Contains(names[id], p.Name) {
			names[id] = append(names[id], p.Name)
		}
	}
	named := map[string]bool{}
	for i := range a.Components {
		c := &a.Components[i]
		if _, id, _ := strings.Cut(c.Name, ":"); a.details[i].guessed && len(names[id]) == 1 {
			c.Name, named[c.Path] = names[id][0], true
		}
	}
	a.Gaps = slices.DeleteFunc(a.Gaps, func(g supply.Gap) bool { return named[g.Path] && g.Reason == guessedGroup })
}

func (a *Artifact) index() {
	a.versions, a.shown = map[supply.Package][]string{}, map[supply.Ecosystem]bool{}
	for i, c := range a.Components {
		// The tools that come with a runtime have their own copies of libraries, which say nothing of the project's.
		if c.Kind != supply.Runtime || c.Name == supply.GoLibrary || !strings.Contains(c.Path, "/node_modules/") {
			a.versions[c.Key()] = append(a.versions[c.Key()], c.Version)
		}
		if c.Kind == supply.Library && !a.details[i].subject || c.Ecosystem == supply.Go {
			a.shown[c.Ecosystem] = true
		}
	}
	for key, versions := range a.versions {
		slices.Sort(versions)
		a.versions[key] = slices.Compact(versions)
	}
	for _, ecosystem := range a.blind {
		delete(a.shown, ecosystem)
	}
	if slices.ContainsFunc(a.Gaps, func(g supply.Gap) bool { return g.Kind == supply.Unreadable }) {
		clear(a.shown)
	}
}

// Holds says whether a declared package shipped, and returns the versions of it that did. It says Absent only if all of
// the artifact could be read, and it shows other libraries of that ecosystem: bundled JavaScript, for one, shows none.
func (a *Artifact) Holds(p supply.Package) (Presence, []string) {
	versions := a.versions[p.Key()]
	switch {
	case len(versions) == 0 && a.shown[p.Ecosystem]:
		return Absent, nil
	case len(versions) > 0 && p.Version == "", slices.ContainsFunc(versions, func(v string) bool { return sameVersion(v, p.Version) }):
		return Confirmed, versions
	case len(versions) == 0, versions[0] == "":
		return Unknown, nil
	}
	return OtherVersion, versions
}

// sameVersion overlooks what package managers do: a leading v, letter case and trailing zeros.
func sameVersion(a, b string) bool {
	plain := func(version string) string {
		version = strings.TrimPrefix(strings.ToLower(version), "v")
		for strings.HasSuffix(version, ".0") {
			version = strings.TrimSuffix(version, ".0")
		}
		return version
	}
	return a != "" && plain(a) == plain(b)
}
