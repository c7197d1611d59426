// Package textual holds the small operations on text that package strings lacks.
package textual

import (
	"slices"
	"strings"
)

// Head returns the first limit code points of text.
func Head(text string, limit int) string {
	for i := range text {
		if limit--; limit < 0 {
			return text[:i]
		}
	}
	return text
}

// Clip is Head, with an ellipsis added if anything was cut.
func Clip(text string, limit int) string {
	if head := Head(text, limit); len(head) < len(text) {
		return head + "…"
	}
	return text
}

// HoldsAny reports whether text holds one of the parts.
func HoldsAny(text string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}

// HasAnyPrefix reports whether text starts with one of the prefixes.
func HasAnyPrefix(text string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(text, prefix) })
}

// HasAnySuffix reports whether text ends with one of the suffixes.
func HasAnySuffix(text string, suffixes ...string) bool {
	return slices.ContainsFunc(suffixes, func(suffix string) bool { return strings.HasSuffix(text, suffix) })
}
