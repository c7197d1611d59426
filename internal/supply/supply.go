// Package supply holds the words that the dependency and artifact stages share.
package supply

import (
	"cmp"
	"strings"
)

// An Ecosystem is a package registry, named as OSV names it. That of an OS package includes its release, as in "Debian:12".
type Ecosystem string

// The language ecosystems.
const (
	Go        Ecosystem = "Go"
	NPM       Ecosystem = "npm"
	PyPI      Ecosystem = "PyPI"
	Maven     Ecosystem = "Maven"
	NuGet     Ecosystem = "NuGet"
	Packagist Ecosystem = "Packagist"
	RubyGems  Ecosystem = "RubyGems"
	Cargo     Ecosystem = "crates.io"
)

// A Package is one version of a package. Name and Version are written as OSV writes them.
type Package struct {
	Ecosystem Ecosystem `json:"ecosystem"`
	Name      string    `json:"name"`
	// Version is empty when nothing pins one.
	Version string `json:"version,omitempty"`
}

// GoLibrary is the name of Go's standard library.
const GoLibrary = "stdlib"

// Key returns the package without its version, and with one spelling for all the names that its registry treats as the same.
func (p Package) Key() Package {
	name := p.Name
	switch p.Ecosystem {
	case PyPI:
		name = strings.Join(strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return r == '-' || r == '_' || r == '.' }), "-")
	case NuGet, Packagist:
		name = strings.ToLower(name)
	}
	return Package{Ecosystem: p.Ecosystem, Name: name}
}

// Compare orders packages by the text of their ecosystem, name and version.
func (p Package) Compare(q Package) int {
	return cmp.Or(cmp.Compare(p.Ecosystem, q.Ecosystem), cmp.Compare(p.Name, q.Name), cmp.Compare(p.Version, q.Version))
}

// A Dependency is a package that a manifest or lockfile declares.
type Dependency struct {
	Package
	// Path and Line are where it is declared. Line is 0 when that is unknown.
	Path     string   `json:"path"`
	Line     int      `json:"line,omitempty"`
	Relation Relation `json:"relation,omitempty"`
	// Via names one direct dependency that brings in a transitive one, where the lockfile tells.
	Via string `json:"via,omitempty"`
	// Development is set when only tests or the build use it.
	Development bool `json:"development,omitempty"`
	// Private is set for a local or private package, whose name must not leave the machine.
	Private bool `json:"private,omitempty"`
	// Local is set for a folder of the project's own, such as a workspace member. It is also Private, and has no version.
	Local bool `json:"local,omitempty"`
}

// A Relation says who asks for a dependency. It is empty when the files do not tell.
type Relation string

// The relations.
const (
	Direct     Relation = "direct"
	Transitive Relation = "transitive"
)

// A Component is a package that an artifact holds.
type Component struct {
	Package
	// Path is where it lies in the artifact.
	Path string `json:"path,omitempty"`
	Kind Kind   `json:"kind"`
	// Installed is the name that an OS package is installed under, if Name, that of its source package, is another.
	Installed string `json:"installed,omitempty"`
	// Private is set for a local or private package, whose name must not leave the machine.
	Private bool `json:"private,omitempty"`
}

// A Kind tells a project's own components from what it is built on.
type Kind string

// The kinds.
const (
	Library Kind = "library"
	Own     Kind = "own"     // the project itself
	Runtime Kind = "runtime" // the language's runtime, and the tools that come with it
	System  Kind = "system"  // a package of the operating system
)

// A Gap is a file whose packages are not all known.
type Gap struct {
	Path string  `json:"path"`
	Kind GapKind `json:"kind"`
	// Reason is a clause that names the cause, and the next step where there is one. It may quote the file.
	Reason string `json:"reason"`
}

// Compare orders gaps by path.
func (g Gap) Compare(h Gap) int {
	return cmp.Or(cmp.Compare(g.Path, h.Path), cmp.Compare(g.Reason, h.Reason))
}

// A GapKind says how much a gap hides.
type GapKind string

// The kinds of gap.
const (
	Unreadable GapKind = "unreadable" // the file could not be read
	Unpinned   GapKind = "unpinned"   // some or all of its packages have no exact version
	Unlocked   GapKind = "unlocked"   // its packages are pinned, but those that they bring in are not listed
)
