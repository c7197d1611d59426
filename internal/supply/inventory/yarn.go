package inventory

import (
	"cmp"
	"fmt"
	"net/url"
	"path"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/google/osv-scalibr/extractor/filesystem/language/javascript/yarnlock"
	"github.com/tidwall/gjson"
)

// readYarnLock reads both Yarn 1's format and the later one.
func readYarnLock(f *file) error {
	packages, err := f.extractByLine(yarnlock.New)
	if err != nil {
		return err
	}
	private, locked := f.npmRegistries(), map[string]bool{}
	for _, block := range outline(f.data).children {
		header, isHeader := strings.CutSuffix(block.text, ":")
		if header == "__metadata" || strings.Contains(header, "@workspace:") {
			continue
		}
		p := packages[block.line]
		if p == nil || !isHeader {
			return fmt.Errorf("line %d is not part of a Yarn lockfile", block.line)
		}
		e := f.add(p.Name, p.Version, block.line)
		var wanted string
		for descriptor := range strings.SplitSeq(header, ",") {
			id := yarnID(strings.Trim(descriptor, ` "`))
			var name string
			name, wanted = splitNpm(id)
			e.ids, locked[id] = append(e.ids, id, name), true
		}
		for _, need := range block.under("dependencies", "optionalDependencies") {
			name, wanted := need.pair()
			e.needs = append(e.needs, name+"@"+wanted)
		}
		_, resolution := splitNpm(block.value("resolution"))
		_, archive, _ := strings.Cut(resolution, "__archiveUrl=")
		archive, _ = url.QueryUnescape(archive)
		switch address := cmp.Or(block.value("resolved"), archive); {
		case isNpmFolder(wanted):
			e.Local = true
		case address != "":
			e.Private = !isPublic(address)
		default:
			e.Private = private(e.Name) || resolution != "" && !strings.HasPrefix(resolution, "npm:") && !strings.Contains(resolution, "@npm%3A")
		}
	}

	f.rootAt(f.neighbour("package.json"))
	for _, name := range f.yarnWorkspaces() {
		if member := f.source.contents(name); member != nil {
			f.rootAt(member)
			f.cover(path.Dir(name))
			f.own = append(f.own, member.own...)
		}
	}
	// A range that "resolutions" overrides is not in the file. Any version of the package may stand for it.
	resolve := func(id string) string {
		if id = yarnID(id); !locked[id] {
			id, _ = splitNpm(id)
		}
		return id
	}
	for i, r := range f.roots {
		f.roots[i].id = resolve(r.id)
	}
	for _, e := range f.entries {
		for i, id := range e.needs {
			e.needs[i] = resolve(id)
		}
	}
	return nil
}

// yarnID drops the default protocol, which Yarn writes in some places and not in others.
func yarnID(descriptor string) string { return strings.Replace(descriptor, "@npm:", "@", 1) }

// yarnWorkspaces returns the manifests that the package.json beside the lockfile names as workspaces.
func (f *file) yarnWorkspaces() []string {
	patterns := gjson.Get(f.source.optional(f.beside("package.json")), "workspaces")
	if patterns.IsObject() {
		patterns = patterns.Get("packages")
	}
	globs := patterns.Array()
	if len(globs) == 0 {
		return nil
	}
	var members []string
	for _, name := range f.source.byName()["package.json"] {
		relative, ok := strings.CutPrefix(path.Dir(name), strings.TrimSuffix(f.beside("package.json"), "package.json"))
		member := false
		for _, glob := range globs {
			pattern, negated := strings.CutPrefix(glob.Str, "!")
			if matches, _ := doublestar.Match(path.Clean(pattern), relative); ok && matches {
				member = !negated
			}
		}
		if member {
			members = append(members, name)
		}
	}
	return members
}
