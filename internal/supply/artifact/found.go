package artifact

import (
	"cmp"
	"path"
	"strings"

	"github.com/sluice/sluice/internal/supply"
)

// inside separates an archive's path from that of a member, as in a jar URL.
const inside = "!/"

// A place is where a file lies in the artifact.
type place struct {
	// container is the path of the archive that holds it, with inside at its end, or nothing.
	container string
	name      string
	// depth is 0 for the artifact itself.
	depth int
	// installed is set within an image, where only what is installed counts, and not the archives that lie about.
	installed bool
	inJar     bool
}

func (p place) path() string { return p.container + p.name }

// member returns the place of a file in this one. The name cannot climb out.
func (p place) member(name string) place {
	if p.depth > 0 {
		p.container = p.path() + inside
	}
	p.name, p.depth = cleanName(name), p.depth+1
	return p
}

func cleanName(name string) string { return path.Clean("/" + name)[1:] }

// found is what a file, or a tree of files, tells.
type found struct {
	form, digest string
	components   []component
	gaps         []supply.Gap
	blind        []supply.Ecosystem
	// release and vendorRelease are the texts of etc/os-release and of the file that it falls back on.
	release, vendorRelease string
	// systemFiles are lists of the paths that OS packages own, one on each line.
	systemFiles []string
}

type component struct {
	supply.Component
	detail
}

// detail is what only the comparison needs to know of a component.
type detail struct {
	// subject is set for the package that the artifact itself is.
	subject bool
	// guessed is set for a jar that does not state its Maven group.
	guessed bool
	// program is the main module of the Go program that holds it.
	program string
}

// add records a library. The result is good until the next call.
func (f *found) add(at place, ecosystem supply.Ecosystem, name, version string) *component {
	p := supply.Package{Ecosystem: ecosystem, Name: name}
	if ecosystem == supply.PyPI {
		p = p.Key()
	}
	p.Version = version
	f.components = append(f.components, component{Component: supply.Component{Package: p, Path: at.path(), Kind: supply.Library}})
	return &f.components[len(f.components)-1]
}

func (f *found) gap(path string, kind supply.GapKind, reason string) {
	f.gaps = append(f.gaps, supply.Gap{Path: path, Kind: kind, Reason: reason})
}

// merge adds what others found. They may be nil.
func (f *found) merge(others ...*found) {
	for _, other := range others {
		if other != nil {
			f.components, f.gaps = append(f.components, other.components...), append(f.gaps, other.gaps...)
			f.blind, f.systemFiles = append(f.blind, other.blind...), append(f.systemFiles, other.systemFiles...)
			f.release, f.vendorRelease = cmp.Or(other.release, f.release), cmp.Or(other.vendorRelease, f.vendorRelease)
		}
	}
}

// outerFile returns the file of the file system that holds a path.
func outerFile(name, container string) string {
	name, _, _ = strings.Cut(strings.TrimPrefix(name, container), inside)
	return name
}

// settle finishes the artifact's own file system.
func (f *found) settle() { f.settleIn("") }

// settleIn finishes one file system: it names the OS packages' ecosystem, and sets apart what came with the OS or a runtime.
func (f *found) settleIn(container string) {
	owned := map[string]bool{}
	for _, c := range f.components {
		owned[outerFile(c.Path, container)] = false
	}
	for _, g := range f.gaps {
		owned[outerFile(g.Path, container)] = false
	}
	for _, list := range f.systemFiles {
		for line := range strings.SplitSeq(list, "\n") {
			line = strings.TrimPrefix(line, "/")
			for _, name := range [...]string{line, "usr/" + line} { // /bin and /lib are often links into /usr
				if _, ok := owned[name]; ok {
					owned[name] = true
				}
			}
		}
	}
	release := headers(cmp.Or(f.release, f.vendorRelease), "=")
	system := supply.Distribution(cmp.Or(release["ID"], "linux"), release["VERSION_ID"])
	for i := range f.components {
		switch c := &f.components[i]; {
		case c.Ecosystem == "":
			c.setSystem(system)
		case c.Kind != supply.Library:
		case owned[outerFile(c.Path, container)]:
			c.Kind = supply.System
		case isRuntime(c.Component):
			c.Kind = supply.Runtime
		}
	}
	// The OS package or runtime answers for a jar of its own that does not name itself.
	gaps := f.gaps[:0]
	for _, g := range f.gaps {
		if g.Kind == supply.Unreadable || !owned[outerFile(g.Path, container)] && !inJavaRuntime(g.Path) {
			gaps = append(gaps, g)
		}
	}
	f.gaps, f.systemFiles, f.release, f.vendorRelease = gaps, nil, "", ""
}

// isRuntime reports whether a component is part of a language's runtime, or a tool that is installed with it.
func isRuntime(c supply.Component) bool {
	at := "/" + c.Path
	within := func(folders ...string) bool {
		for _, folder := range folders {
			if strings.Contains(at, folder) {
				return true
			}
		}
		return false
	}
	switch c.Ecosystem {
	case supply.Go:
		return c.Name == supply.GoLibrary || within("/usr/local/go/")
	case supply.NPM:
		return within("/lib/node_modules/npm/", "/lib/node_modules/corepack/", "/lib/node_modules/yarn/", "/opt/yarn-")
	case supply.PyPI:
		return within("-packages/") && (c.Name == "pip" || c.Name == "setuptools" || c.Name == "wheel") || within("/setuptools/_vendor/", "/pip/_vendor/", "/ensurepip/")
	case supply.RubyGems:
		return within("/specifications/default/", "/usr/local/lib/ruby/gems/") || c.Name == "bundler"
	case supply.NuGet:
		return within("/dotnet/shared/", "/dotnet/sdk/") || strings.HasPrefix(c.Name, "Microsoft.NETCore.App") || strings.HasPrefix(c.Name, "Microsoft.AspNetCore.App")
	case supply.Maven:
		return inJavaRuntime(c.Path)
	}
	return false
}

func inJavaRuntime(name string) bool {
	name = "/" + name
	return path.Base(name) == "jrt-fs.jar" || strings.Contains(name, "/usr/lib/jvm/") || strings.Contains(name, "/opt/java/") || strings.Contains(name, "/jre/lib/")
}

// headers reads the lines of `key: value` or `key=value` in a text. The first value of a key counts.
func headers(text, separator string) map[string]string {
	values := map[string]string{}
	for line := range strings.Lines(text) {
		if key, value, ok := strings.Cut(line, separator); ok {
			key = strings.TrimSpace(key)
			values[key] = cmp.Or(values[key], strings.Trim(value, " \t\r\n\"'"))
		}
	}
	return values
}
