package lookup

import (
	"context"
	"iter"
	"regexp"
)

// A Match is one line of one file.
type Match struct {
	Text *Text
	Line int
}

// Search yields the lines that match, in the files that keep accepts: the code in scope first, and dependencies last.
// It sees masked text only, so no pattern can probe a secret.
func (x *Index) Search(ctx context.Context, pattern *regexp.Regexp, keep func(path string) bool) iter.Seq[Match] {
	return func(yield func(Match) bool) {
		for _, role := range []Role{Own, Background, Dependency} {
			for _, name := range x.paths {
				if x.Role(name) != role || !keep(name) || ctx.Err() != nil {
					continue
				}
				text, err := x.Text(name)
				if err != nil {
					continue
				}
				for i, line := range text.Lines {
					if pattern.MatchString(line) && !yield(Match{text, i + 1}) {
						return
					}
				}
			}
		}
	}
}
