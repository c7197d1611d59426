package inventory

import (
	"cmp"
	"go/version"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/google/osv-scalibr/extractor/filesystem/language/golang/gomod"
	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"
	"golang.org/x/mod/semver"

	"github.com/sluice/sluice/internal/repo"
	"github.com/sluice/sluice/internal/supply"
)

// privateModules returns a test of whether a Go module is private by the user's Go settings.
func privateModules() func(name string) bool {
	settings := os.Getenv("GOENV")
	if folder, err := os.UserConfigDir(); settings == "" && err == nil {
		settings = filepath.Join(folder, "go", "env")
	}
	saved, _ := repo.ReadOutside(settings) // most users have none
	var patterns []string
	for _, variable := range []string{"GOPRIVATE", "GONOPROXY", "GONOSUMDB"} {
		patterns = append(patterns, cmp.Or(os.Getenv(variable), assignments(string(saved))[variable]))
	}
	globs := strings.Join(patterns, ",")
	return func(name string) bool {
		host, _, _ := strings.Cut(name, "/")
		return name != supply.GoLibrary && (!strings.Contains(host, ".") || module.MatchPrefixPatterns(globs, name))
	}
}

// assignments reads lines of `key = value`.
func assignments(text string) map[string]string {
	values := map[string]string{}
	for line := range strings.Lines(text) {
		if key, value, ok := strings.Cut(line, "="); ok {
			values[strings.TrimSpace(key)] = strings.Trim(value, " \t\n\"'")
		}
	}
	return values
}

func readGoMod(f *file) error {
	mod, err := modfile.Parse(path.Base(f.path), f.data, nil)
	if err != nil {
		return err
	}
	packages, err := f.extract(gomod.New)
	if err != nil {
		return err
	}
	if mod.Module != nil {
		f.own = append(f.own, mod.Module.Mod.Path)
	}
	required, direct, replacedAt := map[string]bool{}, map[string]bool{supply.GoLibrary: true}, map[int]string{}
	for _, r := range mod.Require {
		required[r.Mod.Path], direct[r.Mod.Path] = true, direct[r.Mod.Path] || !r.Indirect
	}
	for _, r := range mod.Replace {
		replacedAt[r.Syntax.Start.Line] = r.Old.Path
		required[r.Old.Path], required[r.New.Path] = true, true
	}
	workspace := f.goWorkspace()
	for _, p := range packages {
		imported := cmp.Or(replacedAt[lineOf(p)], p.Name)
		e := f.add(p.Name, p.Version, lineOf(p))
		e.Relation, e.Private = supply.Transitive, f.source.privateModule()(p.Name)
		if direct[imported] {
			e.Relation = supply.Direct
		}
		if p.Version == "" || workspace[imported] {
			e.Name, e.Local = imported, true
		}
	}
	if mod.Go == nil || version.Compare("go"+mod.Go.Version, "go1.17") < 0 {
		f.addGoSum(required)
	}
	return nil
}

// addGoSum adds the modules that a go.mod from before Go 1.17 leaves out. Of the versions whose
// source go.sum has a hash for, the build takes the highest.
func (f *file) addGoSum(required map[string]bool) {
	name := f.beside("go.sum")
	sum := f.source.optional(name)
	f.unlocked = sum == "" && len(required) > 0
	at := map[string]int{}
	for i, line := range strings.Split(sum, "\n") {
		words := strings.Fields(line)
		if len(words) != 3 || required[words[0]] || !semver.IsValid(words[1]) {
			continue
		}
		index, seen := at[words[0]]
		if !seen {
			index, at[words[0]] = len(f.entries), len(f.entries)
			e := f.add(words[0], "", 0)
			e.Path, e.Relation, e.Private = name, supply.Transitive, f.source.privateModule()(words[0])
		}
		if e := &f.entries[index]; semver.Compare(words[1], "v"+e.Version) > 0 {
			e.Version, e.Line = words[1][1:], i+1
		}
	}
}

// goWorkspace returns the modules that the nearest go.work builds from their folders, if this module is one of them.
func (f *file) goWorkspace() map[string]bool {
	for folder := range upFrom(path.Dir(f.path)) {
		data, err := f.source.read(path.Join(folder, "go.work"))
		if err != nil {
			continue
		}
		work, err := modfile.ParseWork("go.work", data, nil)
		if err != nil {
			return nil
		}
		modules, member := map[string]bool{}, false
		for _, use := range work.Use {
			if name, ok := inside(folder, use.Path+"/go.mod"); ok {
				modules[modfile.ModulePath([]byte(f.source.optional(name)))] = true
				member = member || name == f.path
			}
		}
		if member {
			return modules
		}
		return nil
	}
	return nil
}
