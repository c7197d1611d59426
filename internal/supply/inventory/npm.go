package inventory

import (
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/google/osv-scalibr/extractor/filesystem/language/javascript/bunlock"
	"github.com/google/osv-scalibr/extractor/filesystem/language/javascript/packagelockjson"
	"github.com/tidwall/gjson"
	"github.com/tidwall/jsonc"
)

func readPackageJSON(f *file) error {
	manifest, err := f.json()
	if err != nil {
		return err
	}
	f.own = append(f.own, manifest.Get("name").Str)
	private := f.npmRegistries()
	for _, section := range []string{"dependencies", "optionalDependencies", "devDependencies"} {
		for key, value := range manifest.Get(section).ForEach {
			if key.Str == "" || value.Type != gjson.String {
				continue
			}
			name, wanted := key.Str, value.Str
			if alias, ok := strings.CutPrefix(wanted, "npm:"); ok {
				name, wanted = splitNpm(alias)
			}
			version := exact(strings.TrimLeft(wanted, "=v"))
			if strings.Count(version, ".") < 2 { // "1.2" is a range
				version = ""
			}
			e := f.declare(name, version, f.lineAt(key.Index), section == "devDependencies")
			e.ids = []string{key.Str + "@" + value.Str}
			e.Local = isNpmFolder(wanted)
			e.Private = private(name) || strings.Contains(wanted, "/")
		}
	}
	return nil
}

// splitNpm splits name@rest, where the name may start with a scope.
func splitNpm(id string) (name, rest string) {
	if at := strings.IndexByte(id[min(1, len(id)):], '@'); at >= 0 {
		return id[:at+1], id[at+2:]
	}
	return id, ""
}

func isNpmFolder(source string) bool {
	protocol, _, _ := strings.Cut(source, ":")
	switch protocol {
	case "workspace", "link", "portal", "root":
		return true
	}
	return (protocol == "file" || strings.HasPrefix(source, ".")) && !strings.Contains(source, ".tgz") && !strings.Contains(source, ".tar")
}

// An installed is an entry of a lockfile that mirrors the tree of node_modules.
type installed struct {
	place string
	key   gjson.Result
	value gjson.Result
}

// nearest returns the place at which Node.js would find a package from another, among those that are taken.
func nearest(taken map[string]bool, from, between, name string) string {
	for folder := range upFrom(path.Clean(from)) {
		// The package b is not the one at @a/b.
		if place := path.Join(folder, between, name); taken[place] && !strings.HasPrefix(path.Base(folder), "@") {
			return place
		}
	}
	return path.Join(between, name)
}

// needAt records what a package at one place asks for: as roots if it is the project's own, and otherwise as the result.
func (f *file) needAt(taken map[string]bool, at installed, between string, own bool) []string {
	var needs []string
	for _, name := range keysOf(at.value, "dependencies", "optionalDependencies", "peerDependencies") {
		needs = append(needs, nearest(taken, at.place, between, name))
	}
	if own {
		for _, id := range needs {
			f.roots = append(f.roots, root{id: id})
		}
		for _, name := range keysOf(at.value, "devDependencies") {
			f.roots = append(f.roots, root{nearest(taken, at.place, between, name), true})
		}
		f.own = append(f.own, at.value.Get("name").Str)
	}
	return needs
}

const nodeModules = "node_modules"

func readPackageLock(f *file) error {
	if path.Base(f.path) == "package-lock.json" && f.neighbour("npm-shrinkwrap.json") != nil {
		return nil // npm ignores it too
	}
	lock, err := f.json()
	if err != nil {
		return err
	}
	var places []installed
	for key, value := range lock.Get("packages").ForEach {
		places = append(places, installed{key.Str, key, value})
	}
	nested := len(places) == 0 // the first version of the format
	if nested {
		if places = flatten(nil, "", lock); len(places) == 0 && !lock.Get("lockfileVersion").Exists() {
			return errors.New("it is not an npm lockfile")
		}
	}
	taken := map[string]bool{}
	for _, at := range places {
		taken[at.place] = true
	}
	private := f.npmRegistries()
	for _, at := range places {
		if !strings.Contains(at.place, nodeModules+"/") {
			f.needAt(taken, at, nodeModules, true)
			f.cover(f.beside(at.place))
			continue
		}
		// The source is left out, since the extractor would try many patterns on it to find a commit.
		fields := map[string]gjson.Result{}
		identity := make([]string, 0, 2)
		for key, value := range at.value.ForEach {
			if fields[key.Str] = value; key.Str == "name" || key.Str == "version" {
				identity = append(identity, key.Raw+":"+value.Raw)
			}
		}
		section := "packages"
		if nested {
			section = "dependencies"
		}
		p, err := f.extractOne(packagelockjson.New, `{"`, section, `":{`, at.key.Raw, ":{", strings.Join(identity, ","), "}}}")
		if err != nil {
			return err
		}
		if p == nil {
			continue
		}
		e := f.add(p.Name, exact(p.Version), f.lineAt(at.key.Index))
		e.ids, e.Development, e.stated = []string{at.place}, fields["dev"].Bool(), true
		source := fields["resolved"].Str
		if nested {
			for _, name := range keysOf(at.value, "requires") {
				e.needs = append(e.needs, nearest(taken, at.place, nodeModules, name))
			}
			if e.Version == "" {
				source = fields["version"].Str
			}
		} else {
			e.needs = f.needAt(taken, at, nodeModules, false)
		}
		e.Local = fields["link"].Bool() || isNpmFolder(source)
		e.Private = source != "" && !isPublic(source) || source == "" && private(e.Name)
	}
	if manifest := f.neighbour("package.json"); nested && manifest != nil {
		for _, e := range manifest.entries {
			name, _ := splitNpm(e.ids[0])
			f.roots = append(f.roots, root{path.Join(nodeModules, name), e.Development})
		}
	}
	return nil
}

func flatten(places []installed, parent string, object gjson.Result) []installed {
	const deepest = 4096 // no file system could hold a longer path
	for key, value := range object.Get("dependencies").ForEach {
		if place := path.Join(parent, nodeModules, key.Str); value.IsObject() && len(place) < deepest {
			places = flatten(append(places, installed{place, key, value}), place, value)
		}
	}
	return places
}

func readBunLock(f *file) error {
	f.data = jsonc.ToJSON(f.data) // comments and trailing commas become spaces, so offsets stay
	lock, err := f.json()
	if err != nil {
		return err
	}
	packages, taken := lock.Get("packages"), map[string]bool{}
	for key := range packages.ForEach {
		taken[key.Str] = true
	}
	for folder, workspace := range lock.Get("workspaces").ForEach {
		at := installed{value: workspace}
		if folder.Str != "" {
			at.place = workspace.Get("name").Str
		}
		f.needAt(taken, at, "", true)
		f.cover(f.beside(folder.Str))
	}
	private := f.npmRegistries()
	for key, value := range packages.ForEach {
		parts := value.Array()
		if len(parts) == 0 {
			continue
		}
		p, err := f.extractOne(bunlock.New, `{"packages":{"":[`, parts[0].Raw, "]}}")
		if err != nil {
			return err
		}
		_, source := splitNpm(parts[0].Str)
		e := f.add(p.Name, exact(p.Version), f.lineAt(key.Index))
		e.ids, e.Local, e.Private = []string{key.Str}, isNpmFolder(source), e.Version == "" || private(e.Name)
		if len(parts) > 1 && parts[1].Str != "" {
			e.Private = !isPublic(parts[1].Str)
		}
		if details := slices.IndexFunc(parts, gjson.Result.IsObject); details >= 0 {
			e.needs = f.needAt(taken, installed{place: key.Str, value: parts[details]}, "", false)
		}
	}
	return nil
}
