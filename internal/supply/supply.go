// Package supply holds the words that the dependency and artifact stages share.
package supply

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

// A Dependency is a package that a manifest or lockfile declares.
type Dependency struct {
	Package
	// Path and Line are where it is declared. Line is 0 when that is unknown.
	Path     string   `json:"path"`
	Line     int      `json:"line,omitempty"`
	Relation Relation `json:"relation,omitempty"`
	// Development is set when only tests or the build use it.
	Development bool `json:"development,omitempty"`
	// Private is set for a local or private package, whose name must not leave the machine.
	Private bool `json:"private,omitempty"`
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
}

// A Kind tells a project's own components from what it is built on.
type Kind string

// The kinds.
const (
	Library Kind = "library"
	Runtime Kind = "runtime" // the language's runtime, and the tools that come with it
	System  Kind = "system"  // a package of the operating system
)
