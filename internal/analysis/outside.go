package analysis

import (
	"slices"
	"strings"

	"github.com/sluice/sluice/internal/analysis/ir"
	"github.com/sluice/sluice/internal/analysis/link"
	"github.com/sluice/sluice/internal/analysis/outside"
	"github.com/sluice/sluice/internal/analysis/template"
)

// Serves reports whether a file is source code in one of the languages, named as in specs, or helps to resolve its imports.
func Serves(path string, languageIDs map[string]bool) bool {
	own, _ := frontEndFor(path)
	return slices.ContainsFunc(frontEnds(), func(end *frontEnd) bool {
		return languageIDs[end.ID] && (end == own || own == nil && (end.Manifest != nil && end.Manifest(path) || template.MayBe(path)))
	})
}

// Outside lists what the files of one language import and call beyond the project. It must not run beside Add or Solve.
func (a *Analyzer) Outside(languageID string) []outside.File {
	for end, p := range a.parts {
		if end.ID == languageID {
			slices.SortFunc(p.files, func(x, y *ir.File) int { return strings.Compare(x.Path, y.Path) })
			return outside.List(end.Language, link.New(end.Language, p.files, a.manifestsOf(end)))
		}
	}
	return nil
}

// SkipSolving stands in for Solve when only Outside is needed. What was parsed is still cached.
func (a *Analyzer) SkipSolving() *Result {
	a.background.Go(a.cache.save)
	return &Result{}
}
