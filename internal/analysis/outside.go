package analysis

import (
	"context"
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
// It also reads those of the unsolved files that are in the language, such as generated code, which Solve never gets.
func (a *Analyzer) Outside(ctx context.Context, languageID string, unsolved []string, read func(path string) ([]byte, error)) []outside.File {
	end := frontEnds()[slices.IndexFunc(frontEnds(), func(end *frontEnd) bool { return end.ID == languageID })]
	var files []*ir.File
	if p := a.parts[end]; p != nil {
		files = slices.Clone(p.files)
	}
	for _, path := range unsolved {
		if own, _ := frontEndFor(path); own != end {
			continue
		}
		// A file that cannot be read shows no use, and no lack of one clears a flaw.
		if text, err := read(path); err == nil {
			if encoded, err := a.lower(ctx, end, path, text); err == nil {
				files = append(files, ir.Decode(path, encoded))
			}
		}
	}
	slices.SortFunc(files, func(x, y *ir.File) int { return strings.Compare(x.Path, y.Path) })
	return outside.List(end.Language, link.New(end.Language, files, a.manifestsOf(end)))
}

// SkipSolving stands in for Solve when only Outside is needed. What was parsed is still cached.
func (a *Analyzer) SkipSolving() *Result {
	a.background.Go(a.cache.save)
	return &Result{}
}
