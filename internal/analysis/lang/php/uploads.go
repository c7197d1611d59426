package php

import (
	"regexp"
	"slices"
	"sync"

	"github.com/sluice/sluice/internal/analysis/ir"
	"github.com/sluice/sluice/internal/analysis/lang"
	"github.com/sluice/sluice/internal/analysis/syntax"
)

// unchecked is the argument that move_uploaded_file gets in a file that nowhere looks at what a name ends in.
const unchecked = "<unchecked>"

// A check of the type that the browser sent, such as "image/png", does not count.
var endingCheck = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)[^/\w](?:jpe?g|png|gif|pdf|csv|zip|xlsx?|txt)\b|(?:in_array|array_search|preg_match|str_ends_with|check_filetype\w*)\s*\(|(?:allow|valid)\w*(?:ext|file|upload)`)
})

// upload lowers move_uploaded_file, and gives none if the file may check the name. The solver cannot tie such a check to the name that is saved.
func (l *lowerer) upload(n syntax.Node) ir.Ref {
	if l.checksEndings == nil {
		l.checksEndings = sync.OnceValue(func() bool { return endingCheck().Match(l.text) })
	}
	if l.checksEndings() {
		return 0
	}
	at := lang.At(n)
	args := l.arguments(n.Field("arguments"))
	return l.builtIn(at, "move_uploaded_file", append(slices.Clone(args), l.b.Keyword(at, unchecked, l.b.Bool(at, true)))...)
}
