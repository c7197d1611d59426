package lang

import (
	"regexp"
	"sync"
)

var wordPattern = sync.OnceValue(func() *regexp.Regexp {
	const atom = `(?:[\w+*?-]|\\[dw]|\[(?:[a-z]-[a-z]|[A-Z]-[A-Z]|\d-\d|\w|\\[dw-])+-?\]|\{[\d,]+\})`
	return regexp.MustCompile(`^\^(?:` + atom + `|\((?:\?:)?(?:` + atom + `|\|)+\))+\$$`)
})

// AdmitsOnlyWords reports whether a regular expression is anchored at both ends, and matches only letters, digits, "_" and "-".
func AdmitsOnlyWords(pattern string) bool { return pattern != "" && wordPattern().MatchString(pattern) }
