// Package lookalike tells when a package's name is a near miss of another's.
// The guard asks on every tool call, so it has no start-up work and imports nothing costly.
package lookalike

import (
	"iter"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/sluice/sluice/internal/supply"
)

const (
	// longestName is above every registry's limit.
	longestName = 256
	// Short names lie so close together that a changed letter is usually another real package.
	// Under shortName only a swapped or doubled letter counts, and under tinyName no slip does.
	shortName = 5
	tinyName  = 4
)

// Popular returns the popular package that name is a near miss of. A popular name is never one.
func Popular(ecosystem supply.Ecosystem, name string) (meant string, found bool) {
	if meant, found = nearest(ecosystem, name, popular(ecosystem)); found && isNeighbour(ecosystem, name) {
		return "", false
	}
	return meant, found
}

// Among is Popular for other names, such as a project's dependencies.
func Among(ecosystem supply.Ecosystem, name string, names []string) (meant string, found bool) {
	if _, known := Spelling(ecosystem, name); known || isNeighbour(ecosystem, name) {
		return "", false
	}
	return nearest(ecosystem, name, slices.Values(names))
}

// Spelling returns a popular package's name as its registry writes it.
func Spelling(ecosystem supply.Ecosystem, name string) (spelled string, known bool) {
	key := identity(ecosystem, name)
	for candidate := range popular(ecosystem) {
		if identity(ecosystem, candidate) == key {
			return candidate, true
		}
	}
	return "", false
}

func nearest(ecosystem supply.Ecosystem, name string, candidates iter.Seq[string]) (meant string, found bool) {
	if len(name) > longestName {
		return "", false
	}
	name = identity(ecosystem, name)
	for candidate := range candidates {
		key := identity(ecosystem, candidate)
		if key == name {
			return "", false
		}
		if !found && !sameOwner(ecosystem, name, key) && resembles(ecosystem, strings.ToLower(name), strings.ToLower(key)) {
			meant, found = candidate, true
		}
	}
	return meant, found
}

// identity is the same for every spelling that reaches the same publisher's package.
func identity(ecosystem supply.Ecosystem, name string) string {
	switch ecosystem {
	case supply.Cargo:
		return strings.ReplaceAll(strings.ToLower(name), "_", "-")
	case supply.Go:
		// A path below a repository, such as a major version, is that repository's.
		if parts := strings.SplitN(name, "/", 4); len(parts) >= 3 && isForge(parts[0]) {
			return strings.ToLower(strings.Join(parts[:3], "/"))
		}
	}
	return supply.Package{Ecosystem: ecosystem, Name: name}.Key().Name
}

func isForge(host string) bool {
	return host == "github.com" || host == "gitlab.com" || host == "bitbucket.org"
}

// sameOwner reports whether both names lie in a namespace that only one publisher can write to.
func sameOwner(ecosystem supply.Ecosystem, a, b string) bool {
	owner := owner(ecosystem, a)
	return owner != "" && strings.HasPrefix(b, owner)
}

// owner returns a name's namespace with its separator, or "" if it has none.
func owner(ecosystem supply.Ecosystem, name string) string {
	end := strings.IndexAny(name, "/:") + 1
	if ecosystem == supply.Go && end > 0 && isForge(name[:end-1]) {
		end += strings.IndexByte(name[end:], '/') + 1
	}
	return name[:end]
}

func resembles(ecosystem supply.Ecosystem, name, target string) bool {
	return squash(name) == squash(target) || slipped(name, target) || reordered(name, target) || dressed(ecosystem, name, target)
}

func isSeparator(r rune) bool { return r == '-' || r == '_' || r == '.' || r == '/' || r == '@' }

// squash drops what a reader overlooks: separators, and the difference between characters of like shape.
func squash(name string) string {
	return strings.ReplaceAll(strings.Map(func(r rune) rune {
		switch {
		case isSeparator(r):
			return -1
		case r == '0':
			return 'o'
		case r == '1' || r == 'i':
			return 'l'
		}
		return r
	}, name), "rn", "m")
}

// slipped reports whether one character was added, dropped or changed, or two neighbours were swapped.
func slipped(name, target string) bool {
	length := utf8.RuneCountInString(target)
	if difference := utf8.RuneCountInString(name) - length; length < tinyName || difference < -1 || difference > 1 {
		return false
	}
	a, b := []rune(name), []rune(target)
	var previous rune
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		previous, a, b = a[0], a[1:], b[1:]
	}
	for len(a) > 0 && len(b) > 0 && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	swapped := len(a) == 2 && len(b) == 2 && a[0] == b[1] && a[1] == b[0]
	doubled := len(a) == 1 && len(b) == 0 && a[0] == previous
	foreign := len(a) == 1 && a[0] >= utf8.RuneSelf
	return swapped || doubled || len(a) <= 1 && len(b) <= 1 && (length >= shortName || foreign)
}

// reordered reports whether two names are the same two words in opposite order.
func reordered(name, target string) bool {
	first, second, _ := strings.Cut(target, "-")
	return len(name) == len(target) && name == second+"-"+first
}

// dressed reports whether name is target with the language's own name added.
func dressed(ecosystem supply.Ecosystem, name, target string) bool {
	before, after, found := strings.Cut(name, target)
	if !found || len(target) < shortName {
		return false
	}
	switch ecosystem {
	case supply.NPM:
		return before == "" && slices.Contains([]string{"js", "-js", ".js"}, after)
	case supply.PyPI:
		return after == "" && (before == "python-" || before == "python3-") || before == "" && (after == "-py" || after == "-python")
	}
	return false
}
