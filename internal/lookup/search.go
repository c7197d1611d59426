package lookup

import (
	"context"
	"iter"
	"regexp"
	"slices"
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

// mostUses bounds the lines that are kept for one word.
const mostUses = 12

// Uses returns the first few lines of the code in scope that hold a whole word, outside comments.
func (x *Index) Uses(word string) []Match { return x.uses()[word] }

func (x *Index) indexWords() map[string][]Match {
	uses := map[string][]Match{}
	for _, name := range x.paths {
		if x.Role(name) != Own || KindOf(name) == Other {
			continue
		}
		text, err := x.Text(name)
		if err != nil {
			continue
		}
		for i, line := range text.Code() {
			for word := range words(line) {
				if known := uses[word]; len(known) < mostUses && !slices.Contains(known, Match{text, i + 1}) {
					uses[word] = append(known, Match{text, i + 1})
				}
			}
		}
	}
	return uses
}
