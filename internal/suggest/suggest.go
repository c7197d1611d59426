// Package suggest offers the word that a user probably meant.
package suggest

import (
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Nearest returns the choice that an unknown word is close to, or "".
func Nearest(word string, choices []string) string {
	best, least := "", len(word)/3+2
	for _, choice := range slices.Sorted(slices.Values(choices)) {
		if d := levenshtein.ComputeDistance(strings.ToLower(word), strings.ToLower(choice)); d < least {
			best, least = choice, d
		}
	}
	return best
}

// Hint says what to write in place of an unknown word: the nearest choice if
// one is near, and otherwise all of them.
func Hint(word string, choices []string) string {
	return HintOr(word, choices, "use one of "+strings.Join(slices.Sorted(slices.Values(choices)), ", "))
}

// HintOr is Hint for choices that are too many to spell out.
func HintOr(word string, choices []string, otherwise string) string {
	if best := Nearest(word, choices); best != "" {
		return fmt.Sprintf("did you mean %q?", best)
	}
	return otherwise
}

// Choose returns the choice that a word names in any letter case. The choices are in lower case,
// and kind is what the error calls one.
func Choose[T ~string](kind, word string, choices ...T) (T, error) {
	if lower := T(strings.ToLower(word)); slices.Contains(choices, lower) {
		return lower, nil
	}
	names := make([]string, len(choices))
	for i, choice := range choices {
		names[i] = string(choice)
	}
	return "", fmt.Errorf("unknown %s %q; %s", kind, word, Hint(word, names))
}
