package link

import (
	"regexp"
	"strings"

	"github.com/sluice/sluice/internal/analysis/ir"
	"github.com/sluice/sluice/internal/textual"
)

// Mentions reports whether any name or short string of the project, in lower case, holds one of the marks.
// If exact is set, that must match too; the marks then spare most strings its cost.
func (p *Project) Mentions(marks []string, exact *regexp.Regexp) bool {
	const longest = 80
	for _, file := range p.Files {
		for i := range file.StringCount() {
			text := file.String(ir.Str(i))
			if len(text) > longest {
				continue
			}
			text = strings.ToLower(text)
			if textual.HoldsAny(text, marks...) && (exact == nil || exact.MatchString(text)) {
				return true
			}
		}
	}
	return false
}
