// Package suggest offers the word that a user probably meant.
package suggest

import (
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Hint says what to write in place of an unknown word: the nearest choice if
// one is near, and otherwise all of them.
func Hint(word string, choices []string) string {
	choices = slices.Sorted(slices.Values(choices))
	best, least := "", len(word)/3+2
	for _, choice := range choices {
		if d := levenshtein.ComputeDistance(strings.ToLower(word), strings.ToLower(choice)); d < least {
			best, least = choice, d
		}
	}
	if best == "" {
		return "use one of " + strings.Join(choices, ", ")
	}
	return fmt.Sprintf("did you mean %q?", best)
}
