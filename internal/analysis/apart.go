package analysis

import "github.com/sluice/sluice/internal/analysis/template"

// Apart returns a test for the source files that cannot change what is found in the named ones.
// Each language is solved alone, so those are the files of other languages.
func Apart(named []string) func(path string) bool {
	wanted := map[*frontEnd]bool{}
	for _, path := range named {
		end, _ := frontEndFor(path)
		if end == nil || Describes(path) { // any language may have to do with a template, a manifest or a script
			return func(string) bool { return false }
		}
		wanted[end] = true
	}
	return func(path string) bool {
		end, _ := frontEndFor(path)
		return end != nil && !wanted[end] && !Describes(path)
	}
}

// MayBeTemplate reports whether code may render a file, so that a finding can end in it.
func MayBeTemplate(path string) bool { return template.MayBe(path) }
