package inventory

import (
	"cmp"
	"errors"
	"maps"
	"slices"

	"github.com/google/osv-scalibr/extractor/filesystem/language/python/pdmlock"
	"github.com/google/osv-scalibr/extractor/filesystem/language/python/pipfilelock"
	"github.com/google/osv-scalibr/extractor/filesystem/language/python/poetrylock"
	"github.com/google/osv-scalibr/extractor/filesystem/language/python/pylock"
	"github.com/google/osv-scalibr/extractor/filesystem/language/python/uvlock"
)

func readPoetryLock(f *file) error {
	var lock struct {
		Package []struct {
			Name, Version, Category string
			Groups                  []string
			Dependencies            map[string]any
			Source                  struct{ Type, URL string }
		}
	}
	if err := f.toml(&lock); err != nil {
		return err
	}
	f.rootAt(f.neighbour("pyproject.toml"))
	return f.addLocked(poetrylock.New, len(lock.Package), func(i int, e *entry) {
		p := lock.Package[i]
		// Poetry 1.2 to 1.4 call every group but the main one "dev", so only the other category is trusted over the graph.
		e.stated = p.Category == "main" || len(p.Groups) > 0
		e.Development = p.Category == "dev" || all(p.Groups, forDevelopment)
		e.Local, e.Private = p.Source.Type == "directory", p.Source.Type != "" && !isPublic(p.Source.URL)
		for _, name := range slices.Sorted(maps.Keys(p.Dependencies)) {
			e.needs = append(e.needs, pythonID(name))
		}
	})
}

func readPdmLock(f *file) error {
	var lock struct {
		Package []struct {
			Name, Version, Git, URL, Path string
			Groups, Dependencies          []string
		}
	}
	if err := f.toml(&lock); err != nil {
		return err
	}
	manifest := f.neighbour("pyproject.toml")
	f.rootAt(manifest)
	f.privateIndex = manifest != nil && manifest.privateIndex // the lockfile does not say
	return f.addLocked(pdmlock.New, len(lock.Package), func(i int, e *entry) {
		p := lock.Package[i]
		e.stated, e.Development = len(p.Groups) > 0, all(p.Groups, forDevelopment)
		e.Local, e.Private = p.Path != "", p.Git+p.URL != ""
		for _, requirement := range p.Dependencies {
			e.needs = append(e.needs, pythonID(requirementName(requirement)))
		}
	})
}

func readPylock(f *file) error {
	var lock struct {
		Packages []struct {
			Name, Version, Index    string
			VCS, Directory, Archive map[string]any
			Sdist                   struct{ URL string }
			Wheels                  []struct{ URL string }
		}
	}
	if err := f.toml(&lock); err != nil {
		return err
	}
	return f.addLocked(pylock.New, len(lock.Packages), func(i int, e *entry) {
		p := lock.Packages[i]
		address := cmp.Or(p.Index, p.Sdist.URL)
		if address == "" && len(p.Wheels) > 0 {
			address = p.Wheels[0].URL
		}
		e.Local, e.Private = p.Directory != nil, p.VCS != nil || p.Archive != nil || !isPublic(address)
	})
}

func readUvLock(f *file) error {
	type needs []struct{ Name string }
	var lock struct {
		Package []struct {
			Name, Version string
			Source        struct{ Registry, Editable, Virtual, Directory string }
			Dependencies  needs
			Extras        map[string]needs `toml:"optional-dependencies"`
			Groups        map[string]needs `toml:"dev-dependencies"`
		}
	}
	if err := f.toml(&lock); err != nil {
		return err
	}
	ask := func(list needs, development bool) {
		for _, need := range list {
			f.roots = append(f.roots, root{pythonID(need.Name), development})
		}
	}
	own := map[string]bool{}
	for _, p := range lock.Package {
		if folder := cmp.Or(p.Source.Editable, p.Source.Virtual, p.Source.Directory); folder != "" {
			own[pythonID(p.Name)], f.own = true, append(f.own, pythonID(p.Name))
			f.cover(f.beside(folder))
			ask(p.Dependencies, false)
			for _, groups := range []map[string]needs{p.Extras, p.Groups} {
				for _, name := range slices.Sorted(maps.Keys(groups)) {
					ask(groups[name], forDevelopment(name))
				}
			}
		}
	}
	err := f.addLocked(uvlock.New, len(lock.Package), func(i int, e *entry) {
		p := lock.Package[i]
		e.Private = !isPublic(p.Source.Registry)
		list := p.Dependencies
		for _, name := range slices.Sorted(maps.Keys(p.Extras)) {
			list = append(list, p.Extras[name]...)
		}
		for _, need := range list {
			e.needs = append(e.needs, pythonID(need.Name))
		}
	})
	f.entries = slices.DeleteFunc(f.entries, func(e entry) bool { return own[e.Name] })
	return err
}

func readPipfileLock(f *file) error {
	lock, err := f.json()
	if err != nil {
		return err
	}
	if !lock.Get("default").Exists() {
		return errors.New("it is not a Pipenv lockfile")
	}
	// A package that names no index comes from the first.
	private := map[string]bool{}
	for i, index := range lock.Get("_meta.sources").Array() {
		if private[index.Get("name").Str] = !isPublic(index.Get("url").Str); i == 0 {
			private[""] = !isPublic(index.Get("url").Str)
		}
	}
	for section, packages := range lock.ForEach {
		if section.Str == "_meta" || !packages.IsObject() {
			continue
		}
		for key, value := range packages.ForEach {
			p, err := f.extractOne(pipfilelock.New, `{"default":{`, key.Raw, `:{"version":`, cmp.Or(value.Get("version").Raw, `""`), "}}}")
			if err != nil {
				return err
			}
			e := f.add(key.Str, "", f.lineAt(key.Index))
			if p != nil {
				e.Version = p.Version
			}
			e.stated, e.Development = true, forDevelopment(section.Str)
			e.Local = value.Get("path").Exists()
			e.Private = private[value.Get("index").Str] || value.Get("git").Exists() || value.Get("file").Exists()
		}
	}
	f.rootAt(f.neighbour("Pipfile"))
	return nil
}
