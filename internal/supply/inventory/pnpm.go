package inventory

import (
	"cmp"
	"errors"
	"strings"

	"github.com/google/osv-scalibr/extractor/filesystem/language/javascript/pnpmlock"
)

// readPnpmLock reads versions 5, 6 and 9 of the format.
func readPnpmLock(f *file) error {
	lock := outline(f.data)
	version := lock.value("lockfileVersion")
	if version == "" {
		return errors.New("it is not a pnpm lockfile")
	}
	needs := map[string][]string{}
	for _, block := range lock.under("packages", "snapshots") {
		key, _ := block.pair()
		for _, need := range block.under("dependencies", "optionalDependencies") {
			needs[pnpmID(key)] = append(needs[pnpmID(key)], pnpmIDs(need)...)
		}
	}
	private := f.npmRegistries()
	for _, block := range lock.under("packages") {
		// The extractor gets one entry's identity at a time: YAML's check for repeated keys takes quadratic time.
		// It also misreads a key that lists peers with scopes.
		key, _ := block.pair()
		withoutPeers, _, _ := strings.Cut(key, "(")
		text := "lockfileVersion: " + version + "\npackages:\n  '" + withoutPeers + "':"
		for _, field := range []string{"name", "version"} {
			if value := block.value(field); value != "" {
				text += "\n    " + field + ": '" + value + "'"
			}
		}
		p, err := f.extractOne(pnpmlock.New, text)
		if err != nil {
			return err
		}
		if p == nil {
			if !strings.HasPrefix(key, "file:") {
				f.add(key, "", block.line).Private = true
			}
			continue
		}
		e := f.add(p.Name, exact(p.Version), block.line)
		e.ids, e.needs = []string{pnpmID(key)}, needs[pnpmID(key)]
		delete(needs, pnpmID(key)) // its other entries share the id, so they are reached together
		resolution := block.value("resolution") + joined(block.under("resolution"))
		_, tarball, _ := strings.Cut(resolution, "tarball: ")
		tarball, _, _ = strings.Cut(tarball, ",")
		e.Local = strings.Contains(resolution, "directory: ")
		e.Private = strings.Contains(resolution, "repo: ") || tarball != "" && !isPublic(strings.Trim(tarball, ` '"}`)) || tarball == "" && private(e.Name)
	}
	for _, importer := range append(lock.under("importers"), lock) {
		if importer != lock {
			folder, _ := importer.pair()
			f.cover(f.beside(folder))
		}
		for _, section := range []string{"dependencies", "optionalDependencies", "devDependencies"} {
			for _, need := range importer.under(section) {
				development := section == "devDependencies"
				if name, version := pnpmVersion(need); strings.HasPrefix(version, "link:") {
					e := f.add(name, "", need.line)
					e.Local, f.roots = true, append(f.roots, root{name, development})
				}
				for _, id := range pnpmIDs(need) {
					f.roots = append(f.roots, root{id, development})
				}
			}
		}
	}
	return nil
}

// pnpmID drops what differs between the mentions of one package: a leading slash, and its peers.
func pnpmID(key string) string {
	id, _, _ := strings.Cut(strings.TrimPrefix(key, "/"), "(")
	return id
}

func pnpmVersion(need *item) (name, version string) {
	name, version = need.pair()
	return name, cmp.Or(version, need.value("version"))
}

// pnpmIDs returns each id that a dependency may have: the separator depends on the format, and an alias is a whole id.
func pnpmIDs(need *item) []string {
	name, version := pnpmVersion(need)
	version = pnpmID(version)
	return []string{name + "@" + version, name + "/" + version, version}
}

// joined undoes a formatter's wrapping of a value over several lines.
func joined(items []*item) string {
	var text strings.Builder
	for _, it := range items {
		text.WriteString(it.text + ",")
		for _, child := range it.children {
			text.WriteString(child.text + ",")
		}
	}
	return text.String()
}
