package review

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/sluice/sluice/internal/agent"
	"github.com/sluice/sluice/internal/lookup"
)

// mostFacts is the most lines of each sort that a pack shows.
const mostFacts = 8

var (
	assigned = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(\w{3,})["']?\]?\s*(?::=|=[^=>~])`) })
	imported = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?:\bfrom|\brequire|^\s*import|^\s*(?:\w+\s)?)\s*\(?["']([\w@][\w@./-]*)["']\)?;?\s*$|^\s*(?:from|import|use|using)\s+([\w.\\]+)`)
	})
)

func quoted(text *lookup.Text, line int) string {
	return "- " + agent.Place(text.Path, line) + "|" + clip(text.Lines[line-1], 120)
}

// uses lists where else the constant or setting that a line defines is named. What a key protects decides its verdict.
func (r *Reviewer) uses(text *lookup.Text, line int) (lines []string) {
	m := assigned().FindStringSubmatch(text.Code()[line-1])
	if m == nil || r.x.Enclosing(text.Path, line) != nil && m[1] != strings.ToUpper(m[1]) {
		return nil
	}
	for _, use := range r.x.Uses(m[1]) {
		if use.Text != text || use.Line != line {
			lines = append(lines, quoted(use.Text, use.Line))
		}
	}
	return lines
}

// versions lists the lines of the nearest manifests that name a library which a file imports. Defaults change between releases.
func (r *Reviewer) versions(text *lookup.Text) (lines []string) {
	names := func(text string) []string {
		return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	}
	common := strings.Fields("com org net java javax github golang node system core util utils api app web test lib src http json model models config")
	libraries := map[string]bool{}
	for _, line := range text.Code()[:min(len(text.Lines), 3*importLines)] {
		if m := imported().FindStringSubmatch(line); m != nil {
			for _, name := range names(m[1] + m[2]) {
				libraries[name] = len(name) > 2 && !slices.Contains(common, name)
			}
		}
	}
	for folder := path.Dir(text.Path); ; folder = path.Dir(folder) {
		for name := range strings.FieldsSeq("requirements.txt pyproject.toml Pipfile package.json go.mod pom.xml build.gradle Gemfile composer.json") {
			manifest, err := r.x.Text(path.Join(folder, name))
			for i := 0; err == nil && i < len(manifest.Lines); i++ {
				line := manifest.Lines[i]
				if !slices.ContainsFunc(names(line), func(name string) bool { return libraries[name] || libraries[strings.TrimPrefix(name, "py")] }) {
					continue
				}
				if strings.Contains(line, "<artifactId>") && i+1 < len(manifest.Lines) && strings.Contains(manifest.Lines[i+1], "<version>") {
					lines = append(lines, quoted(manifest, i+1), quoted(manifest, i+2))
				} else if name != "pom.xml" && strings.ContainsAny(line, "0123456789") {
					lines = append(lines, quoted(manifest, i+1))
				}
			}
		}
		if lines != nil || folder == "." {
			return lines
		}
	}
}
