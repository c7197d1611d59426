package advisory

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sluice/sluice/internal/suggest"
	"github.com/sluice/sluice/internal/supply"
)

// languages are the ecosystems whose manifests Sluice reads.
var languages = []supply.Ecosystem{supply.Go, supply.NPM, supply.PyPI, supply.Maven, supply.NuGet, supply.Packagist, supply.RubyGems, supply.Cargo}

// systems are the distributions that OSV covers and whose versions can be ordered.
var systems = []supply.Ecosystem{
	"AlmaLinux", "Alpaquita", "Alpine", "Chainguard", "Debian", "Mageia", "MinimOS", "openEuler", "openSUSE", "Red Hat", "Rocky Linux", "SUSE", "Ubuntu", "Wolfi",
}

// others are the remaining registries whose versions can be ordered. An SBOM can name them.
var others = []supply.Ecosystem{"Bioconductor", "Bitnami", "ConanCenter", "CRAN", "GHC", "Hackage", "Hex", "Julia", "Pub", "SwiftURL"}

func isKnown(e supply.Ecosystem) bool {
	return slices.Contains(languages, e) || slices.Contains(systems, e) || slices.Contains(others, e)
}

// ParseEcosystem reads an ecosystem's name in any letter case, or the name of its language or package manager.
func ParseEcosystem(name string) (supply.Ecosystem, error) {
	base, _ := split(supply.Ecosystem(name))
	switch strings.ToLower(string(base)) {
	case "golang":
		return supply.Go, nil
	case "yarn", "pnpm", "bun", "node", "javascript", "typescript":
		return supply.NPM, nil
	case "pip", "poetry", "uv", "pipenv", "python":
		return supply.PyPI, nil
	case "gradle", "java":
		return supply.Maven, nil
	case "dotnet", "csharp":
		return supply.NuGet, nil
	case "composer", "php":
		return supply.Packagist, nil
	case "gem", "bundler", "ruby":
		return supply.RubyGems, nil
	case "cargo", "crates", "rust":
		return supply.Cargo, nil
	}
	var names []string
	for _, e := range slices.Concat(languages, systems, others) {
		if strings.EqualFold(string(e), string(base)) {
			return e, nil
		}
		names = append(names, string(e))
	}
	return "", fmt.Errorf("unknown ecosystem %q; %s", name, suggest.Hint(name, names))
}

// split parts "Debian:12". Ubuntu's labels for its kinds of support are no part of a release.
func split(e supply.Ecosystem) (base supply.Ecosystem, release string) {
	name, release, _ := strings.Cut(string(e), ":")
	if name == "Ubuntu" {
		release = strings.TrimPrefix(strings.TrimSuffix(release, ":LTS"), "Pro:")
	}
	return supply.Ecosystem(name), release
}

// covers reports whether a record about one release speaks of a package from another. An unknown release could be any.
func covers(recorded, release string) bool {
	return recorded == "" || release == "" || recorded == release || strings.HasPrefix(recorded, release+":")
}

// word returns the ecosystem as one word of a command.
func word(e supply.Ecosystem) string {
	if strings.Contains(string(e), " ") {
		return `"` + string(e) + `"`
	}
	return string(e)
}
