// Package reach says how near a project's code comes to a flaw in one of its packages.
//
// It sees only the project's own code. A dependency, or the standard library, may call whatever the project does not,
// so no answer here means that a flaw is out of reach.
package reach

import (
	"fmt"
	"go/token"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/sluice/sluice/internal/analysis/outside"
	"github.com/sluice/sluice/internal/code"
	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/repo"
	"github.com/sluice/sluice/internal/supply"
	"github.com/sluice/sluice/internal/supply/advisory"
)

// maxUses is how many places an answer lists.
const maxUses = 10

// Code is one version of a project. It is not safe for concurrent use.
type Code struct {
	outside  func(language string) []outside.File
	read     func(path string) ([]byte, error)
	declared map[string][]supply.Dependency

	files     map[string][]outside.File
	manifests map[manifestKey]*manifest
	lines     map[string]*finding.Lines
}

// New needs all of the project's dependencies, since an import belongs to the one that fits it best.
// One without a Path, such as a component of an artifact, is looked for in all the code.
func New(declared []supply.Dependency, outsideOf func(language string) []outside.File, read func(path string) ([]byte, error)) *Code {
	c := &Code{outside: outsideOf, read: read, declared: map[string][]supply.Dependency{},
		files: map[string][]outside.File{}, manifests: map[manifestKey]*manifest{}, lines: map[string]*finding.Lines{}}
	for _, d := range declared {
		c.declared[d.Path] = append(c.declared[d.Path], d)
	}
	return c
}

// An Answer is how near the code comes to one flaw.
type Answer struct {
	Reach      finding.Reach
	Confidence finding.Confidence
	// Uses are the first places that call the affected symbols, or else that call or import the package.
	Uses []finding.Location
	// Symbols holds the affected symbol that each of Uses calls, for finding.ReachCalled.
	Symbols []string
	// Guessed is set when every such call is of a method whose receiver's type was not known.
	Guessed bool
	// Count is the number of all the uses, and Digest changes when they do. Neither depends on line numbers.
	Count  int
	Digest string
}

// A use is one import of a package or call into it.
type use struct {
	file *outside.File
	outside.Reference
}

// Assess answers for a flaw in a dependency. affected is empty if its advisory names no symbols.
func (c *Code) Assess(d supply.Dependency, affected []advisory.Import) Answer {
	used := c.usage(d)
	if calls, symbols, guessed := used.callsOf(d.Ecosystem, affected); len(calls) > 0 {
		a := c.answer(finding.ReachCalled, finding.ConfidenceHigh, calls, nil)
		if a.Symbols, a.Guessed = symbols[:len(a.Uses)], guessed; guessed {
			a.Confidence = finding.ConfidenceMedium
		}
		return a
	}
	switch uses := slices.Concat(variedFirst(used.calls), used.imports); {
	case len(uses) == 0:
	case len(affected) == 0 && d.Name != supply.GoLibrary:
		return c.answer(finding.ReachImported, finding.ConfidenceMedium, uses, used.unexplained)
	default:
		if whole := used.importsOf(d.Ecosystem, affected, true); len(whole) > 0 {
			return c.answer(finding.ReachImported, finding.ConfidenceMedium, whole, uses)
		}
		if near := used.importsOf(d.Ecosystem, affected, false); len(near) > 0 {
			return c.answer(finding.ReachImported, finding.ConfidenceLow, near, nil)
		}
		if d.Name != supply.GoLibrary { // the part that is imported may use the affected one
			return c.answer(finding.ReachImported, finding.ConfidenceLow, used.imports, nil)
		}
	}
	switch {
	case d.Development:
		return Answer{Reach: finding.ReachDevelopment, Confidence: finding.ConfidenceLow}
	case d.Relation == supply.Transitive:
		return Answer{Reach: finding.ReachTransitive, Confidence: finding.ConfidenceLow}
	}
	return Answer{Reach: finding.ReachUnknown, Confidence: finding.ConfidenceLow}
}

// CallsAny reports whether the code calls an affected symbol of any of the flaws.
func (c *Code) CallsAny(flaws map[supply.Package][]advisory.Flaw) bool {
	for _, declared := range c.declared {
		for _, d := range declared {
			for _, flaw := range flaws[d.Package] {
				if len(flaw.Imports) > 0 && c.Assess(d, flaw.Imports).Reach == finding.ReachCalled {
					return true
				}
			}
		}
	}
	return false
}

// answer lists the first of uses. The others only count towards the digest.
func (c *Code) answer(reach finding.Reach, confidence finding.Confidence, uses, others []use) Answer {
	a := Answer{Reach: reach, Confidence: confidence, Count: len(uses)}
	for _, u := range uses[:min(len(uses), maxUses)] {
		if c.lines[u.file.Path] == nil {
			text, _ := c.read(u.file.Path) // a file that has just gone is cited at its start
			c.lines[u.file.Path] = finding.NewLines(u.file.Path, text)
		}
		a.Uses = append(a.Uses, c.lines[u.file.Path].Locate(int(u.Start), int(u.End)))
	}
	counts := map[[2]string]int{}
	for _, u := range slices.Concat(uses, others) {
		counts[[2]string{u.Module, u.Member}]++
	}
	a.Digest = code.Digest(fmt.Sprint(counts)) // maps print in the order of their keys
	return a
}

// variedFirst puts the first call of each function before the repeats.
func variedFirst(calls []use) []use {
	var first, repeats []use
	seen := map[[2]string]bool{}
	for _, u := range calls {
		if name := [2]string{u.Module, u.Member}; seen[name] {
			repeats = append(repeats, u)
		} else {
			seen[name], first = true, append(first, u)
		}
	}
	return append(first, repeats...)
}

type manifestKey struct {
	path      string
	ecosystem supply.Ecosystem
}

// A manifest is one file's packages of one ecosystem, and the code's uses of them.
type manifest struct {
	// root is the folder whose code they serve.
	root string
	// direct holds the packages that the project asks for by name.
	direct map[supply.Package]bool
	used   map[supply.Package]usage
}

type usage struct {
	imports, calls []use
	// unexplained are the calls that no import explains, in the files where a wildcard import of the package might.
	unexplained []use
}

func (c *Code) usage(d supply.Dependency) usage {
	if Language(d.Ecosystem) == "" {
		return usage{}
	}
	key := manifestKey{d.Path, d.Ecosystem}
	if c.manifests[key] == nil {
		c.manifests[key] = c.newManifest(key)
	}
	m := c.manifests[key]
	if d.Relation == supply.Transitive && m.direct[d.Key()] {
		return usage{} // the code gets the other version
	}
	// A manifest further in that has the package too decides which version its code gets.
	var inner []string
	for other, declared := range c.declared {
		if folder := path.Dir(other); d.Path != "" && other != "" && folder != path.Dir(d.Path) && repo.Contains(path.Dir(d.Path), folder) &&
			slices.ContainsFunc(declared, func(e supply.Dependency) bool {
				return e.Name == d.Name && e.Version != "" && e.Ecosystem == d.Ecosystem
			}) {
			inner = append(inner, folder)
		}
	}
	own := func(uses []use) []use {
		return slices.DeleteFunc(slices.Clone(uses), func(u use) bool {
			return d.Development && isTooling(strings.TrimPrefix(u.file.Path, m.root+"/")) ||
				slices.ContainsFunc(inner, func(folder string) bool { return repo.Contains(folder, u.file.Path) })
		})
	}
	used := m.used[d.Key()]
	return usage{own(used.imports), own(used.calls), own(used.unexplained)}
}

func (c *Code) newManifest(key manifestKey) *manifest {
	language := Language(key.ecosystem)
	files, listed := c.files[language]
	if !listed {
		files = c.outside(language)
		c.files[language] = files
	}
	m := &manifest{root: path.Dir(key.path), direct: map[supply.Package]bool{}, used: map[supply.Package]usage{}}
	// A folder such as requirements or gradle has no code, and serves the code around it.
	for key.ecosystem != supply.Go && m.root != "." && !slices.ContainsFunc(files, func(f outside.File) bool { return repo.Contains(m.root, f.Path) }) {
		m.root = path.Dir(m.root)
	}
	keys, loaded := map[supply.Package]bool{}, map[supply.Package]bool{}
	for _, d := range c.declared[key.path] {
		if d.Ecosystem == key.ecosystem {
			keys[d.Key()] = true
			m.direct[d.Key()] = m.direct[d.Key()] || d.Relation == supply.Direct
			if d.Ecosystem == supply.RubyGems && d.Relation == supply.Direct && !d.Development {
				loaded[d.Key()] = true
			}
		}
	}
	var stated map[supply.Package][]string
	if path.Base(key.path) == "composer.lock" {
		text, _ := c.read(key.path) // without it, packages go by their names
		stated = autoloaded(text)
	}
	providers := newOwners(slices.Collect(maps.Keys(keys)), stated)
	for i := range files {
		if repo.Contains(m.root, files[i].Path) {
			m.add(&files[i], key.ecosystem, providers, loaded)
		}
	}
	return m
}

// add gives each of a file's references to its packages. loaded are the gems that Bundler.require loads.
func (m *manifest) add(file *outside.File, ecosystem supply.Ecosystem, providers owners, loaded map[supply.Package]bool) {
	note := func(key supply.Package, change func(*usage)) {
		used := m.used[key]
		change(&used)
		m.used[key] = used
	}
	open := map[supply.Package]bool{}
	imports := file.Imports
	if ecosystem == supply.PyPI || ecosystem == supply.Maven { // their frameworks load modules and classes by name
		imports = slices.Concat(imports, file.Named)
	}
	for _, ref := range imports {
		for _, key := range provide(ecosystem, providers, ref) {
			if note(key, func(u *usage) { u.imports = append(u.imports, use{file, ref}) }); ref.Wildcard {
				open[key] = true
			}
		}
	}
	for _, ref := range file.Calls {
		keys := provide(ecosystem, providers, ref)
		for _, key := range keys {
			note(key, func(u *usage) { u.calls = append(u.calls, use{file, ref}) })
		}
		if ref.Module != "" {
			continue
		}
		for key := range open {
			note(key, func(u *usage) { u.unexplained = append(u.unexplained, use{file, ref}) })
		}
		if ref.Member == "Bundler.require" {
			for key := range loaded {
				note(key, func(u *usage) { u.imports = append(u.imports, use{file, ref}) })
			}
		}
	}
}

// provide returns the packages that a reference leads into.
func provide(ecosystem supply.Ecosystem, providers owners, ref outside.Reference) []supply.Package {
	switch {
	case ref.Module == "" && (importsPaths(ecosystem) || ecosystem == supply.PyPI):
		return nil // these languages reach no package without an import
	case ref.Module == "" && !strings.ContainsAny(ref.Member, `.\:`) && !token.IsExported(ref.Member):
		return nil // a function's name says nothing of its package, where a class's may
	case !importsPaths(ecosystem):
		return providers.of(fold(ecosystem, ref.Module+"."+ref.Member))
	}
	keys := providers.of(ref.Module)
	if first, _, _ := strings.Cut(ref.Module, "/"); keys == nil && ecosystem == supply.Go && !strings.Contains(first, ".") {
		return providers[supply.GoLibrary]
	}
	return keys
}

// isTooling reports whether a file builds, documents or tries out the project, and is no part of what runs.
func isTooling(file string) bool {
	file = strings.ToLower(file)
	name := path.Base(file)
	stem, _, _ := strings.Cut(name, ".")
	folders := strings.Fields("scripts script tools tasks build docs doc examples benchmark benchmarks bench e2e cypress webpack factories seeders testing")
	stems := strings.Fields("gulpfile gruntfile rakefile webpack build bundle esbuild rollup setup noxfile fabfile conftest development test")
	return stem == "" || slices.Contains(stems, stem) || strings.HasSuffix(name, ".rake") ||
		strings.Contains(name, ".config.") || strings.Contains(name, ".conf.") || strings.Contains(name, ".stories.") ||
		slices.ContainsFunc(strings.Split(path.Dir(file), "/"), func(folder string) bool {
			return slices.Contains(folders, folder) || len(folder) > 1 && folder[0] == '.'
		})
}
