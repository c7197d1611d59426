package inventory

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/sluice/sluice/internal/supply"
)

// requireAll records a manifest's list of requirements.
func (f *file) requireAll(list []any, development bool) {
	for _, value := range list {
		requirement, _ := value.(string) // a table includes another group, which is read anyway
		if e := f.require(requirement, f.lineNaming(requirementName(requirement))); e != nil {
			e.Relation, e.Development, f.unlocked = supply.Direct, development, true
		}
	}
}

// requireTable records dependencies as Poetry and Pipenv write them: a constraint or a table for each name.
func (f *file) requireTable(table map[string]any, development bool) {
	for _, name := range slices.Sorted(maps.Keys(table)) {
		if name == "python" {
			continue
		}
		value := table[name]
		constraint, _ := value.(string)
		e := f.declare(name, exact(strings.TrimLeft(cmp.Or(constraint, field(value, "version")), "= ")), f.lineNaming(name), development)
		e.Local = field(value, "path") != ""
		index := strings.ToLower(cmp.Or(field(value, "source"), field(value, "index"), "pypi"))
		e.Private = index != "pypi" || field(value, "git")+field(value, "url")+field(value, "file") != ""
	}
}

func readPyproject(f *file) error {
	var manifest struct {
		Project struct {
			Name         string
			Dynamic      []string
			Dependencies []any
			Extras       map[string][]any `toml:"optional-dependencies"`
		}
		Groups map[string][]any `toml:"dependency-groups"`
		Tool   struct {
			Poetry struct {
				Name         string
				Dependencies map[string]any
				Development  map[string]any `toml:"dev-dependencies"`
				Group        map[string]struct{ Dependencies map[string]any }
				Source       []pythonIndex
			}
			PDM struct {
				Development map[string][]any `toml:"dev-dependencies"`
				Source      []pythonIndex
			}
			UV struct {
				Development []any `toml:"dev-dependencies"`
				Sources     map[string]any
				Index       []pythonIndex
				IndexURL    string `toml:"index-url"`
			}
		}
	}
	if err := f.toml(&manifest); err != nil {
		return err
	}
	poetry := manifest.Tool.Poetry
	// An index beside PyPI does not count: the installer asks PyPI for the same names.
	f.privateIndex = pythonIndex{URL: manifest.Tool.UV.IndexURL}.isPrivate() ||
		slices.ContainsFunc(manifest.Tool.UV.Index, func(i pythonIndex) bool { return i.isPrivate() && i.Default }) ||
		slices.ContainsFunc(manifest.Tool.PDM.Source, func(i pythonIndex) bool { return i.isPrivate() && i.Name == "pypi" }) ||
		slices.ContainsFunc(poetry.Source, func(i pythonIndex) bool {
			return i.isPrivate() && !i.Secondary && slices.Contains([]string{"", "primary", "default"}, i.Priority)
		})
	own := pythonID(cmp.Or(manifest.Project.Name, poetry.Name))
	f.own = append(f.own, own)
	f.requireAll(manifest.Project.Dependencies, false)
	f.requireTable(poetry.Dependencies, false)
	for _, groups := range []map[string][]any{manifest.Project.Extras, manifest.Groups} {
		for _, name := range slices.Sorted(maps.Keys(groups)) {
			f.requireAll(groups[name], forDevelopment(name))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(poetry.Group)) {
		f.requireTable(poetry.Group[name].Dependencies, forDevelopment(name))
	}
	f.requireTable(poetry.Development, true)
	f.requireAll(manifest.Tool.UV.Development, true)
	for _, name := range slices.Sorted(maps.Keys(manifest.Tool.PDM.Development)) {
		f.requireAll(manifest.Tool.PDM.Development[name], true)
	}
	elsewhere := map[string]bool{}
	for name := range manifest.Tool.UV.Sources {
		elsewhere[pythonID(name)] = true
	}
	for i := range f.entries {
		e := &f.entries[i]
		e.Local = e.Local || e.Name == own // an extra that gathers other extras
		e.Private = e.Private || elsewhere[e.Name]
	}
	if len(f.entries) == 0 && slices.Contains(manifest.Project.Dynamic, "dependencies") {
		f.gap(supply.Unpinned, computed)
	}
	return nil
}

const computed = "its dependencies are worked out when it runs; " + commitLockfile

func pythonID(name string) string {
	return supply.Package{Ecosystem: supply.PyPI, Name: name}.Key().Name
}

var (
	setupList = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`install_requires\s*=\s*\[((?:\s|,|#.*|"[^"]*"|'[^']*')*)\]`)
	})
	setupSection = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?m)^install_requires *=(.*(?:\n[ \t].*)*)`) })
	quoted       = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`#.*|"([^"]*)"|'([^']*)'`) })
)

// readSetup reads install_requires from setup.py or setup.cfg, where it is written out.
func readSetup(f *file) error {
	text := string(f.data)
	if !strings.Contains(text, "install_requires") {
		return nil
	}
	var list []any
	if match := setupList().FindStringSubmatch(text); match != nil {
		for _, literal := range quoted().FindAllStringSubmatch(match[1], -1) {
			list = append(list, literal[1]+literal[2])
		}
	} else if match := setupSection().FindStringSubmatch(text); match != nil && strings.HasSuffix(f.path, ".cfg") && !strings.Contains(match[1], "file:") {
		for line := range strings.Lines(match[1]) {
			list = append(list, strings.TrimSpace(line))
		}
	} else {
		f.gap(supply.Unpinned, computed)
	}
	f.requireAll(list, false)
	return nil
}

func readPipfile(f *file) error {
	var manifest struct {
		Source      []pythonIndex
		Packages    map[string]any
		Development map[string]any `toml:"dev-packages"`
	}
	err := f.toml(&manifest)
	f.privateIndex = len(manifest.Source) > 0 && manifest.Source[0].isPrivate()
	f.requireTable(manifest.Packages, false)
	f.requireTable(manifest.Development, true)
	return err
}
