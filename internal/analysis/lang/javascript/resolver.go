package javascript

import (
	"iter"
	"path"
	"strings"

	"github.com/sluice/sluice/internal/analysis/lang"
)

// A resolver never changes once it is made, so goroutines may share it.
type resolver struct {
	files map[string]bool
	// packages and configs are keyed by folder, and workspaces by package name.
	packages   map[string]*packageFile
	workspaces map[string]*packageFile
	configs    map[string][]aliases
}

func newResolver(paths []string, manifests map[string][]byte) lang.Resolver {
	r := &resolver{
		files: make(map[string]bool, len(paths)), packages: map[string]*packageFile{},
		workspaces: map[string]*packageFile{}, configs: map[string][]aliases{},
	}
	for _, file := range paths {
		r.files[file] = true
	}
	r.readManifests(manifests)
	return r.resolve
}

func isRelative(module string) bool {
	return module == "." || module == ".." || strings.HasPrefix(module, "./") || strings.HasPrefix(module, "../")
}

func (r *resolver) resolve(from, module string) lang.Target {
	if builtin, ok := strings.CutPrefix(module, "node:"); ok {
		return lang.Target{Library: builtin}
	}
	if isRelative(module) {
		return lang.Target{File: r.fileOrFolder(path.Join(path.Dir(from), module), strings.HasSuffix(module, "/") || strings.HasSuffix(module, "."))}
	}
	if relative, ok := strings.CutPrefix(module, fromRoot); ok {
		return lang.Target{File: r.underRoot(from, relative)}
	}
	file := r.aliased(from, module)
	if file == "" {
		file = r.inWorkspace(module)
	}
	if file == "" {
		file = r.byConvention(from, module)
	}
	return lang.Target{File: file, Library: module}
}

// ancestors iterates over the folders that hold a file, nearest first.
func ancestors(file string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for folder := path.Dir(file); yield(folder) && folder != "." && folder != "/"; {
			folder = path.Dir(folder)
		}
	}
}

// file finds a source file by its name, with or without the extension that it compiles to.
func (r *resolver) file(name string) string {
	if r.files[name] {
		return name
	}
	switch extension := path.Ext(name); extension {
	case ".js", ".jsx", ".mjs", ".cjs":
		name = strings.TrimSuffix(name, extension)
	}
	for _, extension := range [...]string{".ts", ".tsx", ".js", ".jsx", ".mts", ".mjs", ".cts", ".cjs"} {
		if r.files[name+extension] {
			return name + extension
		}
	}
	return ""
}

func (r *resolver) fileOrFolder(name string, folderOnly bool) string {
	if !folderOnly {
		if file := r.file(name); file != "" {
			return file
		}
	}
	if pkg := r.packages[name]; pkg != nil {
		if file := r.mainOf(pkg); file != "" {
			return file
		}
	}
	return r.file(path.Join(name, "index"))
}

// built finds the source of a file that a package names, which is often in a build folder that git ignores.
func (r *resolver) built(folder, name string) string {
	name = strings.TrimSuffix(path.Clean(name), ".d.ts")
	for {
		for _, base := range [...]string{path.Join(folder, name), path.Join(folder, "src", name)} {
			for _, candidate := range [...]string{base, path.Join(base, "index")} {
				if file := r.file(candidate); file != "" {
					return file
				}
			}
		}
		switch first, rest, _ := strings.Cut(name, "/"); first {
		case "dist", "build", "lib", "out", "esm", "cjs":
			name = rest
		default:
			return ""
		}
	}
}

func (r *resolver) firstBuilt(folder string, names []string) string {
	for _, name := range names {
		if file := r.built(folder, name); file != "" {
			return file
		}
	}
	return ""
}

func (r *resolver) mainOf(pkg *packageFile) string {
	return r.firstBuilt(pkg.folder, append(pkg.exports.match("."), pkg.mains...))
}

// aliased follows the "imports" of package.json, and the paths and baseUrl of tsconfig.json.
func (r *resolver) aliased(from, module string) string {
	for folder := range ancestors(from) {
		if pkg := r.packages[folder]; pkg != nil && strings.HasPrefix(module, "#") {
			if file := r.firstBuilt(folder, pkg.imports.match(module)); file != "" {
				return file
			}
		}
		for _, config := range r.configs[folder] {
			for _, name := range config.candidates(module) {
				if file := r.fileOrFolder(name, false); file != "" && file != from {
					return file
				}
			}
		}
	}
	return ""
}

func (r *resolver) inWorkspace(module string) string {
	name, rest, _ := strings.Cut(module, "/")
	if strings.HasPrefix(name, "@") {
		_, rest, _ = strings.Cut(rest, "/")
		name = strings.TrimSuffix(module, "/"+rest)
	}
	pkg := r.workspaces[name]
	switch {
	case pkg == nil:
		return ""
	case rest == "":
		return r.mainOf(pkg)
	}
	return r.firstBuilt(pkg.folder, append(pkg.exports.match("./"+rest), rest))
}

// byConvention covers the aliases that frameworks set up in code or in generated files.
func (r *resolver) byConvention(from, module string) string {
	switch alias, rest, _ := strings.Cut(module, "/"); alias {
	case "@", "~":
		if file := r.underRoot(from, "src/"+rest); file != "" {
			return file
		}
		return r.underRoot(from, rest)
	case "$lib":
		return r.underRoot(from, "src/lib/"+rest)
	}
	return ""
}

// underRoot looks in each package that holds the file, and last at the top of the project.
func (r *resolver) underRoot(from, name string) string {
	for folder := range ancestors(from) {
		if folder == "." || r.packages[folder] != nil {
			if file := r.fileOrFolder(path.Join(folder, name), false); file != "" {
				return file
			}
		}
	}
	return ""
}
