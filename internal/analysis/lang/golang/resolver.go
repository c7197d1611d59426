package golang

import (
	"maps"
	"path"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"

	"github.com/sluice/sluice/internal/analysis/lang"
)

// A module maps import paths to folders: its own path, and those that it replaces locally.
type module map[string]string

type resolver struct {
	folders map[string]bool
	// modules is keyed by the folder of each go.mod, and all joins them.
	modules map[string]module
	all     module
}

func newResolver(paths []string, manifests map[string][]byte) lang.Resolver {
	r := resolver{folders: map[string]bool{}, modules: map[string]module{}, all: module{}}
	for _, file := range paths {
		if path.Ext(file) == ".go" {
			r.folders[path.Dir(file)] = true
		}
	}
	for _, file := range slices.Sorted(maps.Keys(manifests)) {
		if path.Base(file) != "go.mod" {
			continue
		}
		m := readModule(file, manifests[file])
		r.modules[path.Dir(file)] = m
		maps.Copy(r.all, m)
	}
	return func(from, module string) lang.Target {
		return lang.Target{Package: r.folder(path.Dir(from), module), Library: unversioned(module)}
	}
}

func readModule(file string, text []byte) module {
	folder := path.Dir(file)
	m := module{modfile.ModulePath(text): folder}
	parsed, err := modfile.Parse(file, text, func(_, version string) (string, error) { return version, nil })
	if err != nil {
		return m
	}
	for _, replace := range parsed.Replace {
		if replace.New.Version == "" && !path.IsAbs(replace.New.Path) {
			m[replace.Old.Path] = path.Join(folder, replace.New.Path)
		}
	}
	return m
}

// folder returns the project's folder for an import in the folder from, or "".
func (r *resolver) folder(from, imported string) string {
	if strings.HasPrefix(imported, ".") {
		return path.Join(from, imported)
	}
	own := r.enclosing(from)
	for _, m := range [...]module{own, r.all} {
		for prefix := imported; prefix != "." && prefix != "/"; prefix = path.Dir(prefix) {
			if root, ok := m[prefix]; ok {
				if folder := path.Join(root, strings.TrimPrefix(imported, prefix)); r.folders[folder] {
					return folder
				}
			}
		}
	}
	if own != nil {
		return ""
	}
	return r.bySuffix(from, imported)
}

func (r *resolver) enclosing(folder string) module {
	for {
		if m, ok := r.modules[folder]; ok || folder == path.Dir(folder) {
			return m
		}
		folder = path.Dir(folder)
	}
}

// bySuffix serves a project with no go.mod. It looks for the longest end of the import
// path that is a folder beside from or one of its parents.
func (r *resolver) bySuffix(from, imported string) string {
	first, _, _ := strings.Cut(imported, "/")
	if strings.Contains(standardRoots, " "+first+" ") {
		return ""
	}
	for suffix := imported; suffix != ""; _, suffix, _ = strings.Cut(suffix, "/") {
		for root := from; ; root = path.Dir(root) {
			if folder := path.Join(root, suffix); r.folders[folder] && folder != from {
				return folder
			}
			if root == path.Dir(root) {
				break
			}
		}
	}
	return ""
}

// standardRoots are the first elements of the standard library's import paths.
const standardRoots = " archive bufio bytes cmp compress container context crypto database debug embed encoding errors expvar flag fmt" +
	" go hash html image index io iter log maps math mime net os path plugin reflect regexp runtime slices sort strconv strings" +
	" structs sync syscall testing text time unicode unique unsafe weak "
