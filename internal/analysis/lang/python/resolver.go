package python

import (
	"path"
	"strings"

	"github.com/sluice/sluice/internal/analysis/lang"
)

// standardModules are common names of project files that never hide the standard library's.
const standardModules = " abc ast asyncio base64 codecs collections configparser copy csv datetime email enum functools glob gzip" +
	" hashlib hmac html http importlib io itertools json logging marshal math os pathlib pickle random re secrets shelve shlex shutil" +
	" socket sqlite3 ssl string subprocess sys tarfile tempfile threading time types typing urllib uuid xml zipfile "

// libraryFolders are libraries that projects name folders after. A folder with no __init__.py loses to an installed library.
const libraryFolders = " aiohttp bottle django falcon fastapi flask git gradio httpx jinja2 jwt ldap lxml mcp mysql pyramid requests" +
	" rest_framework sanic sqlalchemy starlette streamlit tornado yaml "

// A resolver guesses sys.path from the layout of the project. Its folders end in "/", and the root is "".
type resolver struct {
	files, folders map[string]bool
	// installed maps a top-level name to the source roots that have it, and that other folders may import it from.
	installed map[string][]string
}

func newResolver(paths []string, _ map[string][]byte) lang.Resolver {
	r := resolver{map[string]bool{}, map[string]bool{"": true}, map[string][]string{}}
	for _, file := range paths {
		r.files[file] = true
	}
	for _, file := range paths {
		if folder := parent(file); path.Base(folder) == "src" {
			name := strings.TrimSuffix(path.Base(file), ".py")
			r.installed[name] = append(r.installed[name], folder)
		}
		for folder := parent(file); !r.folders[folder]; folder = parent(folder) {
			r.folders[folder] = true
			if root := parent(folder); (r.isPackage(folder) || path.Base(root) == "src") && !r.inPackage(root) {
				r.installed[path.Base(folder)] = append(r.installed[path.Base(folder)], root)
			}
		}
	}
	return r.resolve
}

func parent(name string) string {
	return name[:strings.LastIndexByte(strings.TrimSuffix(name, "/"), '/')+1]
}

func (r resolver) isPackage(folder string) bool { return r.files[folder+"__init__.py"] }

// inPackage reports whether folder is a package or lies in one. Stray __init__.py files in the root and src are common, and ignored.
func (r resolver) inPackage(folder string) bool {
	for ; folder != "" && path.Base(folder) != "src" && !r.files[folder+"manage.py"]; folder = parent(folder) {
		if r.isPackage(folder) {
			return true
		}
	}
	return false
}

// resolve takes dotted names, relative ones, and "/a/b", the form of its own prefixes.
func (r resolver) resolve(from, module string) lang.Target {
	if name, ok := strings.CutPrefix(module, "/"); ok {
		return r.target(name)
	}
	name := strings.TrimLeft(module, ".")
	dots := len(module) - len(name)
	name = strings.ReplaceAll(name, ".", "/")
	if dots > 0 {
		folder := from
		for range dots {
			folder = parent(folder)
		}
		return r.target(strings.TrimSuffix(folder+name, "/"))
	}
	top, _, _ := strings.Cut(module, ".")
	if !strings.Contains(standardModules, " "+top+" ") {
		target := r.search(from, top, name)
		if target.File != "" || target.Prefix != "" && !strings.Contains(libraryFolders, " "+top+" ") {
			return target
		}
	}
	return lang.Target{Library: module}
}

// search looks in the roots above the importing file, nearest first, and then in the nearest of the others.
func (r resolver) search(from, top, name string) (found lang.Target) {
	for root := from; root != ""; {
		root = parent(root)
		target := r.target(root + name)
		if target.File == from && path.Base(from) != "__init__.py" || target == (lang.Target{}) || r.inPackage(root) {
			continue
		}
		if target.File != "" {
			return target
		}
		if found.Prefix == "" {
			found = target
		}
	}
	nearest := -1
	for _, root := range r.installed[top] {
		target := r.target(root + name)
		better := target.File != "" && target.File != from || target.Prefix != "" && found.Prefix == "" && found.File == ""
		if shared := sharedFolders(root, from); better && shared > nearest {
			found, nearest = target, shared
		}
	}
	return found
}

func sharedFolders(a, b string) (count int) {
	for i := 0; i < len(a) && i < len(b) && a[i] == b[i]; i++ {
		if a[i] == '/' {
			count++
		}
	}
	return count
}

// target finds the module at a path without an extension.
func (r resolver) target(name string) lang.Target {
	folder := strings.TrimPrefix(name+"/", "/")
	switch {
	case r.isPackage(folder):
		return lang.Target{File: folder + "__init__.py", Prefix: "/" + folder}
	case r.files[name+".py"]:
		return lang.Target{File: name + ".py"}
	case r.folders[folder]:
		return lang.Target{Prefix: "/" + folder}
	}
	return lang.Target{}
}
