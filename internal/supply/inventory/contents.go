package inventory

import (
	"fmt"
	"net/url"
	"slices"
	"strings"
	"unicode"

	"github.com/sluice/sluice/internal/supply"
)

// contents are what one file declares.
type contents struct {
	path    string
	format  format
	err     error
	entries []entry
	// roots are what the project itself asks for. With none, the file does not tell direct from transitive.
	roots []root
	// own names the packages that the project defines here.
	own []string
	// members are the folders of the other manifests that a lockfile covers.
	members map[string]bool
	// unlocked is set when transitive packages need not be listed.
	unlocked bool
	// privateIndex is set when a private registry is asked first, so that any entry may come from it.
	privateIndex bool
	gaps         []supply.Gap
	// known holds the folded name and the ids of every entry.
	known map[string]bool
}

// An entry is a dependency as a node of its file's graph.
type entry struct {
	supply.Dependency
	// ids are what roots and other entries call it. Several entries may share one.
	ids []string
	// needs are the ids of its own dependencies.
	needs []string
	// stated is set when the file itself says whether it is for development.
	stated bool
}

type root struct {
	id          string
	development bool
}

func (c *contents) gap(kind supply.GapKind, reason string, values ...any) {
	c.gaps = append(c.gaps, supply.Gap{Path: c.path, Kind: kind, Reason: fmt.Sprintf(reason, values...)})
}

func (c *contents) knows(p supply.Package) bool { return c.known[p.Key().Name] }

func (c *contents) cover(folder string) {
	if c.members == nil {
		c.members = map[string]bool{}
	}
	c.members[folder] = true
}

// add records a package. The result is good until the next call.
func (c *contents) add(name, version string, line int) *entry {
	p := supply.Package{Ecosystem: c.format.ecosystem, Name: name}
	id := p.Key().Name
	if p.Ecosystem == supply.PyPI {
		p.Name = id
	}
	p.Version = version
	c.entries = append(c.entries, entry{Dependency: supply.Dependency{Package: p, Path: c.path, Line: line}, ids: []string{id}})
	return &c.entries[len(c.entries)-1]
}

// declare records a package that a manifest asks for by name.
func (c *contents) declare(name, version string, line int, development bool) *entry {
	e := c.add(name, version, line)
	e.Relation, e.Development, c.unlocked = supply.Direct, development, true
	return e
}

// rootAt takes what a manifest declares as roots. The manifest may be nil.
func (c *contents) rootAt(manifest *contents) {
	if manifest != nil {
		for _, e := range manifest.entries {
			c.roots = append(c.roots, root{e.ids[0], e.Development})
		}
	}
}

// developmentOnly tells for each name whether every mention of it is for development.
func (c *contents) developmentOnly() map[string]bool {
	development := map[string]bool{}
	for _, e := range c.entries {
		before, seen := development[e.Name]
		development[e.Name] = e.Development && (before || !seen)
	}
	return development
}

// link works out from the graph who asks for each entry, and whether production does.
func (c *contents) link() {
	c.known = map[string]bool{}
	byID := map[string][]int{}
	for i := range c.entries {
		e := &c.entries[i]
		if e.Local {
			e.Private, e.Version = true, ""
		}
		c.known[e.Key().Name] = true
		for _, id := range e.ids {
			byID[id], c.known[id] = append(byID[id], i), true
		}
	}
	for _, name := range c.own {
		c.known[supply.Package{Ecosystem: c.format.ecosystem, Name: name}.Key().Name] = true
	}
	if len(c.roots) == 0 {
		return
	}
	var production, development []string
	for _, r := range c.roots {
		if r.development {
			development = append(development, r.id)
		} else {
			production = append(production, r.id)
		}
	}
	for i := range c.entries {
		c.entries[i].Relation = supply.Transitive
	}
	direct := slices.Concat(production, development)
	for _, e := range c.entries {
		if e.Local {
			direct = append(direct, e.needs...)
		}
	}
	slices.Sort(direct)
	for _, id := range slices.Compact(direct) {
		for _, i := range byID[id] {
			c.entries[i].Relation = supply.Direct
		}
	}

	inProduction, inDevelopment := c.reach(byID, production), c.reach(byID, development)
	// What no root explains may be in production, and so may all that it needs.
	var unexplained []string
	for i, e := range c.entries {
		if !inProduction[i] && !inDevelopment[i] {
			unexplained = append(unexplained, e.needs...)
		}
	}
	inDoubt := c.reach(byID, unexplained)
	for i := range c.entries {
		if e := &c.entries[i]; !e.stated {
			e.Development = inDevelopment[i] && !inProduction[i] && !inDoubt[i]
		}
	}
}

// reach marks the entries that ids lead to, nearest first, and gives each that lacks it a Via.
func (c *contents) reach(byID map[string][]int, ids []string) []bool {
	reached, followed := make([]bool, len(c.entries)), map[string]bool{}
	var queue []int
	visit := func(ids []string, via string) {
		for _, id := range ids {
			if followed[id] {
				continue
			}
			followed[id] = true
			for _, i := range byID[id] {
				if reached[i] {
					continue
				}
				reached[i], queue = true, append(queue, i)
				if e := &c.entries[i]; e.Relation == supply.Transitive && e.Via == "" {
					e.Via = via
				}
			}
		}
	}
	visit(ids, "")
	for ; len(queue) > 0; queue = queue[1:] {
		e := &c.entries[queue[0]]
		if e.Relation == supply.Direct {
			visit(e.needs, e.Name)
		} else {
			visit(e.needs, e.Via)
		}
	}
	return reached
}

// forDevelopment reports whether the name of a group, an extra or a file says that production does without it.
func forDevelopment(name string) bool {
	words := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return !unicode.IsLetter(r) })
	return slices.ContainsFunc(words, func(word string) bool {
		switch word {
		case "dev", "develop", "development", "test", "tests", "testing", "doc", "docs", "lint", "linting", "typing":
			return true
		}
		return false
	})
}

// all reports whether there are names, and each passes the test.
func all(names []string, test func(string) bool) bool {
	return len(names) > 0 && !slices.ContainsFunc(names, func(name string) bool { return !test(name) })
}

// isPublic reports whether an address is that of a public registry, or of a well-known open mirror of one.
func isPublic(address string) bool {
	u, err := url.Parse(strings.TrimPrefix(address, "sparse+"))
	if err != nil {
		return false
	}
	switch strings.ToLower(u.Hostname()) {
	case "registry.npmjs.org", "registry.npmjs.com", "registry.yarnpkg.com", "registry.npmmirror.com", "registry.npm.taobao.org", "registry.nlark.com", "r.cnpmjs.org",
		"pypi.org", "pypi.python.org", "files.pythonhosted.org", "pypi.tuna.tsinghua.edu.cn",
		"rubygems.org", "www.rubygems.org", "gems.ruby-china.com", "packagist.org", "repo.packagist.org", "index.crates.io",
		"mirrors.aliyun.com", "mirrors.cloud.tencent.com", "mirrors.tencent.com", "repo.huaweicloud.com":
		return true
	}
	return address == "registry+https://github.com/rust-lang/crates.io-index"
}

// exact returns a version that is no range, pattern, variable or branch, and otherwise nothing.
func exact(version string) string {
	number := strings.TrimPrefix(version, "v")
	if number == "" || number[0] < '0' || number[0] > '9' || strings.ContainsAny(number, " *,|<>$[]()") ||
		strings.HasSuffix(number, "+") || strings.HasSuffix(number, ".x") || strings.Contains(number, ".x.") || strings.HasSuffix(number, ".x-dev") {
		return ""
	}
	return version
}
