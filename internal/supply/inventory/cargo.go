package inventory

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/google/osv-scalibr/extractor/filesystem/language/rust/cargolock"

	"github.com/sluice/sluice/internal/repo"
)

type cargoSections struct {
	Dependencies map[string]any
	Development  map[string]any `toml:"dev-dependencies"`
	Build        map[string]any `toml:"build-dependencies"`
}

func readCargoTOML(f *file) error {
	var manifest struct {
		cargoSections
		Package struct{ Name string }
		Target  map[string]cargoSections
	}
	if err := f.toml(&manifest); err != nil {
		return err
	}
	f.own = append(f.own, manifest.Package.Name)
	sections := []cargoSections{manifest.cargoSections}
	for _, target := range slices.Sorted(maps.Keys(manifest.Target)) {
		sections = append(sections, manifest.Target[target])
	}
	for _, section := range sections {
		for i, table := range []map[string]any{section.Dependencies, section.Development, section.Build} {
			for _, key := range slices.Sorted(maps.Keys(table)) {
				value := table[key]
				constraint, _ := value.(string)
				version, pinned := strings.CutPrefix(cmp.Or(constraint, field(value, "version")), "=")
				if !pinned || strings.Count(version, ".") < 2 {
					version = ""
				}
				e := f.declare(cmp.Or(field(value, "package"), key), exact(strings.TrimSpace(version)), f.lineNaming(key), i > 0)
				// One that the workspace defines may have any source, and another name.
				details, _ := value.(map[string]any)
				e.Local, e.Private = field(value, "path") != "", field(value, "git")+field(value, "registry") != "" || details["workspace"] != nil
			}
		}
	}
	return nil
}

func readCargoLock(f *file) error {
	var lock struct {
		Package []struct {
			Name, Version, Source string
			Dependencies          []string
		}
	}
	if err := f.toml(&lock); err != nil {
		return err
	}
	// A dependency is "name", "name version" or "name version (source)".
	idOf := func(dependency string) string {
		id, _, _ := strings.Cut(dependency, " (")
		return id
	}
	members := map[string]*contents{}
	for _, name := range f.source.byName()["Cargo.toml"] {
		if repo.Contains(path.Dir(f.path), name) {
			if manifest := f.source.contents(name); manifest != nil && manifest.err == nil {
				members[manifest.own[0]] = cmp.Or(members[manifest.own[0]], manifest)
			}
		}
	}
	for _, p := range lock.Package {
		if p.Source != "" {
			continue
		}
		f.own = append(f.own, p.Name)
		development := map[string]bool{}
		if member := members[p.Name]; member != nil {
			f.cover(path.Dir(member.path))
			development = member.developmentOnly()
		}
		for _, dependency := range p.Dependencies {
			f.roots = append(f.roots, root{idOf(dependency), development[requirementName(dependency)]})
		}
	}
	err := f.addLocked(cargolock.New, len(lock.Package), func(i int, e *entry) {
		p := lock.Package[i]
		e.ids, e.Local, e.Private = append(e.ids, p.Name+" "+p.Version), p.Source == "", !isPublic(p.Source)
		for _, dependency := range p.Dependencies {
			e.needs = append(e.needs, idOf(dependency))
		}
	})
	f.entries = slices.DeleteFunc(f.entries, func(e entry) bool { return e.Local })
	return err
}
