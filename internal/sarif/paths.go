package sarif

import (
	"cmp"
	"maps"
	"net/url"
	"path"
	"slices"
	"strings"
)

// Paths finds a scanner's paths in a repository. It only ever picks among the repository's listed files.
type Paths struct {
	root string
	// folder is where the user says that the scanner ran, from root.
	folder string
	files  map[string]bool
	byName map[string][]string
}

// NewPaths takes the repository's absolute root, a folder in it, and its files.
func NewPaths(root, folder string, files []string) *Paths {
	p := &Paths{plain(root), folder, make(map[string]bool, len(files)), map[string][]string{}}
	for _, file := range files {
		p.files[file], p.byName[path.Base(file)] = true, append(p.byName[path.Base(file)], file)
	}
	return p
}

func isAbsolute(uri string) bool {
	return strings.HasPrefix(uri, "/") || strings.HasPrefix(uri, `\`) || strings.Contains(uri, ":/") || strings.Contains(uri, `:\`)
}

// plain drops the file scheme, and turns a Windows path into one with slashes.
func plain(uri string) string {
	uri = strings.ReplaceAll(uri, `\`, "/")
	if len(uri) > len("file:") && strings.EqualFold(uri[:len("file:")], "file:") {
		uri = uri[len("file:"):]
	}
	if isAbsolute(uri) {
		uri = "/" + uri
	}
	return path.Clean(uri)
}

// spellings lists what a URI may mean, since only some scanners encode theirs.
func spellings(uri string) []string {
	if decoded, err := url.PathUnescape(uri); err == nil && decoded != uri {
		return []string{plain(decoded), plain(uri)}
	}
	return []string{plain(uri)}
}

// Resolve maps each of a run's paths to a file of the repository, and leaves out those that have none.
//
// A scanner may have run on another machine. Its checkout is taken to be the one folder under which most of the
// run's paths are files here, so that a library's file is not mistaken for the repository's file of the same name.
func (p *Paths) Resolve(r *Run) map[string]string {
	resolved, foreign, votes := map[string]string{}, map[string]bool{}, map[string]int{}
	note := func(uri string) {
		if _, seen := foreign[uri]; seen || uri == "" {
			return
		}
		foreign[uri] = false
		for _, name := range spellings(uri) {
			if rest, inside := strings.CutPrefix(name, p.root+"/"); inside && p.files[rest] {
				resolved[uri] = rest
				votes[p.root+"/"]++
				return
			} else if inside {
				continue
			}
			if file := p.relative(name); file != "" {
				resolved[uri] = file
				return
			}
			for i := range name {
				if name[0] == '/' && name[i] == '/' && !isLibrary(name[:i+1]) && p.below(name[i+1:]) != "" {
					foreign[uri] = true
					votes[name[:i+1]]++
				}
			}
		}
	}
	for _, result := range r.Results {
		note(result.Location.Path)
		for _, step := range result.Trace {
			note(step.Path)
		}
	}
	if len(votes) == 0 {
		return resolved
	}
	checkout := slices.MinFunc(slices.Sorted(maps.Keys(votes)), func(a, b string) int { return cmp.Or(votes[b]-votes[a], len(a)-len(b)) })
	for uri, isForeign := range foreign {
		for _, name := range spellings(uri) {
			if rest, ok := strings.CutPrefix(name, checkout); ok && isForeign && resolved[uri] == "" && p.below(rest) != "" {
				resolved[uri] = p.below(rest)
			}
		}
	}
	return resolved
}

func isLibrary(folder string) bool {
	return slices.ContainsFunc([]string{"/node_modules/", "/site-packages/", "/dist-packages/", "/pkg/mod/", "/vendor/"},
		func(name string) bool { return strings.Contains(folder, name) })
}

// below returns the file that name is from the scanner's folder, or else from the root.
func (p *Paths) below(name string) string {
	for _, file := range []string{path.Join(p.folder, name), name} {
		if p.files[file] {
			return file
		}
	}
	return ""
}

// relative is below, or else the only file whose path ends in name.
func (p *Paths) relative(name string) string {
	if name[0] == '/' {
		return ""
	}
	if file := p.below(name); file != "" {
		return file
	}
	found := ""
	for _, file := range p.byName[path.Base(name)] {
		if strings.HasSuffix(file, "/"+name) {
			if found != "" {
				return ""
			}
			found = file
		}
	}
	return found
}
