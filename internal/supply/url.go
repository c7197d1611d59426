package supply

import (
	"strings"

	"github.com/package-url/packageurl-go"
)

// urlTypes pairs each language ecosystem with its type in a package URL.
var urlTypes = [...]struct {
	ecosystem Ecosystem
	name      string
}{{Go, "golang"}, {NPM, "npm"}, {PyPI, "pypi"}, {Maven, "maven"}, {NuGet, "nuget"}, {Packagist, "composer"}, {RubyGems, "gem"}, {Cargo, "cargo"}}

// distributions pairs the ID in os-release with OSV's name, and gives the package type and how many parts of the release OSV keeps.
var distributions = [...]struct {
	id, name, urlType string
	parts             int
}{
	{"debian", "Debian", "deb", 1}, {"ubuntu", "Ubuntu", "deb", 2},
	{"alpine", "Alpine", "apk", 2}, {"wolfi", "Wolfi", "apk", 0}, {"chainguard", "Chainguard", "apk", 0},
	{"redhat", "Red Hat", "rpm", 0}, {"rhel", "Red Hat", "rpm", 0}, {"rocky", "Rocky Linux", "rpm", 1}, {"almalinux", "AlmaLinux", "rpm", 1},
	{"fedora", "Fedora", "rpm", 1}, {"centos", "CentOS", "rpm", 1}, {"amzn", "Amazon Linux", "rpm", 1},
}

// Distribution returns the ecosystem of an operating system, given the ID and VERSION_ID of its os-release.
func Distribution(id, release string) Ecosystem {
	name, parts := id, 2
	for _, d := range distributions {
		if d.id == id {
			name, parts = d.name, d.parts
		}
	}
	if release == "" || parts == 0 {
		return Ecosystem(name)
	}
	numbers := strings.Split(release, ".")
	if release = strings.Join(numbers[:min(parts, len(numbers))], "."); id == "alpine" {
		release = "v" + release
	}
	return Ecosystem(name + ":" + release)
}

// EcosystemOfURLType returns the language ecosystem with a type in a package URL, or nothing.
func EcosystemOfURLType(name string) Ecosystem {
	for _, t := range urlTypes {
		if t.name == name {
			return t.ecosystem
		}
	}
	return ""
}

// URL returns the package URL.
func (p Package) URL() string {
	system, release, _ := strings.Cut(string(p.Ecosystem), ":")
	u := packageurl.PackageURL{Type: "generic", Namespace: system, Name: p.Name, Version: p.Version}
	for _, d := range distributions {
		if d.name == system && u.Type == "generic" {
			u.Type, u.Namespace = d.urlType, d.id
		}
	}
	if release != "" {
		u.Qualifiers = packageurl.Qualifiers{{Key: "distro", Value: u.Namespace + "-" + strings.TrimPrefix(release, "v")}}
	}
	for _, t := range urlTypes {
		if t.ecosystem == p.Ecosystem {
			u.Type, u.Namespace = t.name, ""
			if at := strings.LastIndexAny(p.Name, "/:"); at >= 0 {
				u.Namespace, u.Name = p.Name[:at], p.Name[at+1:]
			}
		}
	}
	if p.Ecosystem == Go && p.Name != GoLibrary && p.Version != "" {
		u.Version = "v" + p.Version
	}
	return u.ToString()
}
