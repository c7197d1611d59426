package javascript

import (
	"bytes"
	"encoding/json"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/tidwall/jsonc"
)

func isManifest(file string) bool {
	name := path.Base(file)
	return name == "package.json" || name == "jsconfig.json" || strings.HasSuffix(name, ".json") && strings.HasPrefix(name, "tsconfig")
}

// A document is parsed JSON. One that is not valid is empty, so it resolves nothing.
type document map[string]any

func parseDocument(text []byte) document {
	var parsed document
	_ = json.Unmarshal(jsonc.ToJSON(bytes.TrimPrefix(text, []byte("\ufeff"))), &parsed)
	return parsed
}

func (d document) object(key string) document {
	object, _ := d[key].(map[string]any)
	return object
}

// stringsIn lists the strings at any depth of a value: each target of a list, or of a set of export conditions.
func stringsIn(value any) (found []string) {
	switch value := value.(type) {
	case string:
		return []string{value}
	case []any:
		for _, element := range value {
			found = append(found, stringsIn(element)...)
		}
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			if key != "browser" {
				found = append(found, stringsIn(value[key])...)
			}
		}
	}
	return found
}

// patterns maps module names, each with at most one "*", to files.
type patterns map[string][]string

func newPatterns(d document) patterns {
	p := make(patterns, len(d))
	for key, value := range d {
		p[key] = stringsIn(value)
	}
	return p
}

// match returns the files of the exact name, or else of the pattern with the longest prefix.
func (p patterns) match(module string) []string {
	if files, ok := p[module]; ok {
		return slices.Clone(files)
	}
	best, star, longest := "", "", -1
	for pattern := range p {
		prefix, suffix, wild := strings.Cut(pattern, "*")
		rest, starts := strings.CutPrefix(module, prefix)
		middle, ends := strings.CutSuffix(rest, suffix)
		if wild && starts && ends && (len(prefix) > longest || len(prefix) == longest && pattern > best) {
			best, star, longest = pattern, middle, len(prefix)
		}
	}
	var files []string
	for _, file := range p[best] {
		files = append(files, strings.ReplaceAll(file, "*", star))
	}
	return files
}

type packageFile struct {
	folder           string
	mains            []string
	exports, imports patterns
}

func newPackage(folder string, d document) *packageFile {
	pkg := &packageFile{
		folder: folder, mains: stringsIn([]any{d["source"], d["main"], d["module"], "index"}),
		exports: newPatterns(d.object("exports")), imports: newPatterns(d.object("imports")),
	}
	for key := range pkg.exports {
		if strings.HasPrefix(key, ".") {
			return pkg
		}
	}
	pkg.exports = patterns{".": stringsIn(d["exports"])}
	return pkg
}

// aliases are the settings of a tsconfig.json that affect imports.
type aliases struct {
	paths patterns
	// pathsFolder holds the file that set paths. It is their base when there is no baseURL.
	pathsFolder, baseURL string
}

func (a aliases) candidates(module string) []string {
	names, base := a.paths.match(module), a.pathsFolder
	if a.baseURL != "" {
		names, base = append(names, module), a.baseURL
	}
	for i, name := range names {
		names[i] = path.Join(base, name)
	}
	return names
}

func (r *resolver) readManifests(manifests map[string][]byte) {
	files, documents := slices.Sorted(maps.Keys(manifests)), map[string]document{}
	for _, file := range files {
		d := parseDocument(manifests[file])
		documents[file] = d
		if path.Base(file) != "package.json" {
			continue
		}
		pkg := newPackage(path.Dir(file), d)
		r.packages[pkg.folder] = pkg
		if name, _ := d["name"].(string); name != "" && r.workspaces[name] == nil {
			r.workspaces[name] = pkg
		}
	}
	for _, file := range files {
		if path.Base(file) == "package.json" {
			continue
		}
		var config aliases
		if r.inherit(&config, file, documents, map[string]bool{}); config.baseURL == "" && len(config.paths) == 0 {
			continue
		}
		// The others in a folder, such as tsconfig.app.json, apply after the main one.
		folder := path.Dir(file)
		position := len(r.configs[folder])
		if path.Base(file) == "tsconfig.json" {
			position = 0
		}
		r.configs[folder] = slices.Insert(r.configs[folder], position, config)
	}
}

// inherit applies the files that a configuration extends, and then its own settings.
func (r *resolver) inherit(config *aliases, file string, documents map[string]document, seen map[string]bool) {
	if seen[file] {
		return
	}
	seen[file] = true
	d, folder := documents[file], path.Dir(file)
	for _, parent := range stringsIn(d["extends"]) {
		if pkg := r.workspaces[path.Dir(parent)]; pkg != nil {
			parent = path.Join(pkg.folder, path.Base(parent))
		} else {
			parent = path.Join(folder, parent)
		}
		r.inherit(config, strings.TrimSuffix(parent, ".json")+".json", documents, seen)
	}
	options := d.object("compilerOptions")
	if base, ok := options["baseUrl"].(string); ok {
		config.baseURL = path.Join(folder, base)
	}
	if paths := options.object("paths"); paths != nil {
		config.paths, config.pathsFolder = newPatterns(paths), folder
	}
}
