// Package phrase puts findings and runs into words, so that every report says the same thing.
package phrase

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/i18n"
	"github.com/sluice/sluice/internal/textual"
)

// A Voice words things in one language for one medium.
type Voice struct {
	Language i18n.Language
	// Quote makes text from the repository inert in the medium.
	Quote func(string) string
}

// Say returns a text in the voice's language.
func (v Voice) Say(text i18n.Text, args ...any) string { return text.In(v.Language, args...) }

const (
	maxName     = 80
	maxSentence = 300
)

// Name quotes an identifier or expression, cut short if it is long.
func (v Voice) Name(name string) string {
	if name == "" {
		name = "?"
	}
	return v.Quote(textual.Clip(name, maxName))
}

// Sentence quotes a reason or cause, cut short if it is long.
func (v Voice) Sentence(text string) string { return v.Quote(textual.Clip(text, maxSentence)) }

// Place returns path:line, not yet quoted. It leaves out what another scanner did not say.
func Place(at finding.Location) string {
	if at.StartLine == 0 {
		return cmp.Or(at.Path, "-")
	}
	return at.Path + ":" + strconv.Itoa(at.StartLine)
}

// Position returns path:line:column, not yet quoted.
func Position(at finding.Location) string {
	if at.StartColumn == 0 {
		return Place(at)
	}
	return Place(at) + ":" + strconv.Itoa(at.StartColumn)
}

// Shorten keeps at most limit items, from both ends.
func Shorten[T any](items []T, limit int) []T {
	if len(items) <= limit {
		return items
	}
	return slices.Concat(items[:limit/2], items[len(items)-(limit+1)/2:])
}

// untranslated shows a value that a later version wrote into a stored run.
func untranslated[T ~string](v Voice, value T) string { return v.Name(string(value)) }
