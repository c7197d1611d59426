// Package glob matches paths against patterns written as in .gitignore.
package glob

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// A Pattern is one line of an ignore file.
type Pattern struct {
	glob       string
	negated    bool
	anchored   bool
	folderOnly bool
}

// A List is patterns in order. A later one overrides an earlier one.
type List []Pattern

// Parse reads one pattern. A leading "./" means the root, as "/" does.
func Parse(text string) (Pattern, error) {
	var p Pattern
	glob := strings.TrimRight(text, " \t")
	if strings.HasSuffix(glob, `\`) && len(glob) < len(text) {
		glob += " "
	}
	glob, p.negated = strings.CutPrefix(glob, "!")
	glob, p.folderOnly = strings.CutSuffix(glob, "/")
	p.anchored = strings.Contains(glob, "/")
	glob = strings.TrimPrefix(strings.TrimPrefix(glob, "./"), "/")
	if strings.HasSuffix(glob, "/**") {
		glob += "/*" // what is inside the folder, and not the folder itself
	}
	// Git has no {a,b} alternatives, and matching them can take exponential time.
	p.glob = strings.NewReplacer(`\\`, `\\`, `\{`, `\{`, `\}`, `\}`, "{", `\{`, "}", `\}`).Replace(glob)
	if glob == "" || !doublestar.ValidatePattern(p.glob) {
		return p, fmt.Errorf("%q is not a valid pattern; write it as in .gitignore, such as legacy/ or *.gen.py", text)
	}
	return p, nil
}

// ParseAll reads several patterns.
func ParseAll(texts []string) (List, error) {
	list := make(List, len(texts))
	for i, text := range texts {
		var err error
		if list[i], err = Parse(text); err != nil {
			return nil, err
		}
	}
	return list, nil
}

// ParseFile reads an ignore file. It returns every valid pattern, and an error for the first other one.
func ParseFile(name string, text []byte) (List, error) {
	var list List
	var first error
	for i, line := range strings.Split(string(text), "\n") {
		if strings.TrimSpace(line) == "" || line[0] == '#' {
			continue
		}
		if p, err := Parse(line); err == nil {
			list = append(list, p)
		} else if first == nil {
			first = fmt.Errorf("%s:%d: %w", name, i+1, err)
		}
	}
	return list, first
}

// Decide says whether the last pattern that names this very path selects it, and whether any does name it.
func (l List) Decide(name string, isFolder bool) (selected, decided bool) {
	for _, p := range slices.Backward(l) {
		subject := name
		if !p.anchored {
			subject = path.Base(name)
		}
		if (isFolder || !p.folderOnly) && doublestar.MatchUnvalidated(p.glob, subject) {
			return !p.negated, true
		}
	}
	return false, false
}

// Selects reports whether the list selects a file, by its own name or by its nearest folder that a pattern names.
func (l List) Selects(file string) bool {
	if len(l) == 0 {
		return false
	}
	for name := file; name != "." && name != "/"; name = path.Dir(name) {
		if selected, decided := l.Decide(name, name != file); decided {
			return selected
		}
	}
	return false
}
