package inventory

import (
	"cmp"
	"context"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/sluice/sluice/internal/repo"
	"github.com/sluice/sluice/internal/supply"
)

// PrivateToUser returns a test of whether the user's own settings call a package private: Go's patterns, and npm's scopes.
func PrivateToUser() func(supply.Package) bool {
	isPrivateModule, npmrc := privateModules(), readUserNpmrc()
	return func(p supply.Package) bool {
		if p.Ecosystem == supply.Go {
			return isPrivateModule(p.Name)
		}
		scope, _, scoped := strings.Cut(p.Name, "/")
		address := npmrc[scope+":registry"]
		return p.Ecosystem == supply.NPM && scoped && address != "" && !isPublic(address)
	}
}

// PrivateToProject returns a test of whether a project's npm settings take a package from a private registry, declared or not.
// A private scope counts wherever among paths it is set. A private default covers every name, so it counts only for the folders
// in homes, which the package is meant for.
func PrivateToProject(ctx context.Context, tree repo.Tree, homes, paths []string) func(supply.Package) bool {
	s, folders, scopes := newSource(ctx, tree), map[string]bool{".": true}, map[string]bool{}
	for _, name := range paths {
		// Git often ignores an .npmrc, for its token. The manifest beside it leads there.
		if slices.Contains([]string{".npmrc", ".yarnrc", ".yarnrc.yml", "bunfig.toml"}, path.Base(name)) || IsManifest(name) && formatOf(name).ecosystem == supply.NPM {
			folders[path.Dir(name)] = true
		}
	}
	var projects []npmSettings
	for _, home := range slices.Compact(slices.Sorted(slices.Values(homes))) {
		folders[home] = true
		// Without a manifest the folder may be the user's home, whose default registry says nothing.
		if slices.ContainsFunc(slices.Collect(upFrom(home)), func(folder string) bool { return s.optional(path.Join(folder, "package.json")) != "" }) {
			projects = append(projects, s.npmSettings(home))
		}
	}
	for folder := range folders {
		for scope, private := range s.npmSettings(folder) {
			scopes[scope] = scopes[scope] || private && scope != ""
		}
	}
	return func(p supply.Package) bool {
		scope, _, _ := strings.Cut(p.Name, "/")
		return p.Ecosystem == supply.NPM && (scopes[scope] || slices.ContainsFunc(projects, func(n npmSettings) bool { return n.isPrivate(p.Name) }))
	}
}

// npmRegistries returns a test of whether the settings take a package from a private registry.
// Only some lockfiles record where a package came from.
func (f *file) npmRegistries() func(name string) bool {
	return f.source.npmSettings(path.Dir(f.path)).isPrivate
}

// npmSettings say whether each scope's registry is private. "" is the default registry.
type npmSettings map[string]bool

func (n npmSettings) isPrivate(name string) bool {
	scope, _, _ := strings.Cut(name, "/")
	if answer, ok := n[scope]; ok {
		return answer
	}
	return n[""]
}

// npmSettings returns the settings that hold in a folder.
func (s *source) npmSettings(home string) npmSettings {
	private := npmSettings{}
	set := func(scope, address string) {
		if _, nearer := private[scope]; !nearer && address != "" {
			private[scope] = !isPublic(address)
		}
	}
	setting := func(key, address string) {
		if scope, ok := strings.CutSuffix(key, "registry"); ok {
			set(strings.TrimSuffix(scope, ":"), address)
		}
	}
	for folder := range upFrom(home) {
		text := func(name string) string { return s.optional(path.Join(folder, name)) }
		for key, address := range assignments(text(".npmrc")) {
			setting(key, address)
		}
		for _, line := range outline([]byte(text(".yarnrc"))).children {
			setting(line.pair())
		}
		yarn := outline([]byte(text(".yarnrc.yml")))
		set("", yarn.value("npmRegistryServer"))
		for _, scope := range yarn.under("npmScopes") {
			name, _ := scope.pair()
			set(asScope(name), scope.value("npmRegistryServer"))
		}
		for scope, address := range bunRegistries([]byte(text("bunfig.toml"))) {
			set(scope, address)
		}
	}
	// The user's default registry is most often a cache of the public one, and says nothing of this project.
	for key, address := range s.userNpmrc() {
		if strings.HasPrefix(key, "@") {
			setting(key, address)
		}
	}
	return private
}

func asScope(name string) string { return "@" + strings.TrimPrefix(name, "@") }

// bunRegistries returns the addresses in a bunfig.toml, by scope.
func bunRegistries(data []byte) map[string]string {
	var settings struct {
		Install struct {
			Registry any
			Scopes   map[string]any
		}
	}
	if len(data) == 0 || tooManyKeys(data) || toml.Unmarshal(data, &settings) != nil {
		return nil
	}
	address := func(value any) string {
		text, _ := value.(string)
		return cmp.Or(text, field(value, "url"))
	}
	registries := map[string]string{"": address(settings.Install.Registry)}
	for name, value := range settings.Install.Scopes {
		registries[asScope(name)] = address(value)
	}
	return registries
}

// readUserNpmrc returns the user's npm settings, where `npm login --scope` records a scope's registry.
func readUserNpmrc() map[string]string {
	name := cmp.Or(os.Getenv("NPM_CONFIG_USERCONFIG"), os.Getenv("npm_config_userconfig"))
	if home, err := os.UserHomeDir(); name == "" && err == nil {
		name = filepath.Join(home, ".npmrc")
	}
	text, _ := repo.ReadOutside(name) // most users have none
	return assignments(string(text))
}

// A pythonIndex is a package index as the settings of Poetry, PDM, uv and Pipenv give it.
type pythonIndex struct {
	Name, URL, Priority string
	Default, Secondary  bool
}

func (i pythonIndex) isPrivate() bool { return i.URL != "" && !isPublic(i.URL) }

// unpublished returns the packages that the repository defines, and that nothing shows to come from a registry too.
func unpublished(files []*contents) map[supply.Package]bool {
	own := map[supply.Package]bool{}
	for _, c := range files {
		for _, name := range c.own {
			own[supply.Package{Ecosystem: c.format.ecosystem, Name: name}.Key()] = true
		}
	}
	for _, c := range files {
		for _, e := range c.entries {
			// An example's folder is often named after the package that it shows.
			if own[e.Key()] && !e.Private && (!c.unlocked || slices.Contains(c.own, e.Name)) {
				delete(own, e.Key())
			}
		}
	}
	return own
}
