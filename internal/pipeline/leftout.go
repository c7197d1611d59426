package pipeline

import (
	"slices"
	"strings"

	"github.com/sluice/sluice/internal/run"
)

// noteImports finds the changed source files that are left out although checked code imports them. It must precede solving.
func (s *scan) noteImports() {
	var candidates []string
	for _, f := range s.files {
		if !s.changedAndLeftOut(f) {
			continue
		}
		if s.inspect(f); !f.gone && !f.outsideTheBuild() {
			candidates = append(candidates, f.path)
		}
	}
	if len(candidates) > 0 {
		s.change.imported = s.analyzer.Imported(candidates)
	}
}

func (s *scan) changedAndLeftOut(f *file) bool {
	return s.sarifFiles == nil && f.Named && !f.gone && f.language != "" && f.Skip != "" && f.Skip != run.SkipLink && !s.change.fork.Shares(f.path)
}

// outsideTheBuild is true where an import of a whole package would match a file that is not the project's running code:
// the package's tests, and the modules that Go copies into vendor.
func (f *file) outsideTheBuild() bool {
	return strings.HasSuffix(f.path, "_test.go") ||
		strings.HasSuffix(f.path, ".java") && (f.Skip == run.SkipTest || f.Skip == run.SkipFixture) ||
		strings.HasSuffix(f.path, ".go") && strings.Contains("/"+f.path, "/vendor/")
}

// noteLeftOut names in the summary a changed file that is left out. It reports whether that keeps the run from passing.
func (s *scan) noteLeftOut(f *file) (unchecked bool) {
	if !s.changedAndLeftOut(f) {
		return false
	}
	_, imported := slices.BinarySearch(s.change.imported, f.path)
	if !imported && (f.Skip == run.SkipTest || f.Skip == run.SkipFixture) {
		return false // nearly every change has some
	}
	d := s.record.Result.Summary.Diff
	d.LeftOut = append(d.LeftOut, run.LeftOut{Path: f.path, Reason: f.Skip, Imported: imported})
	rebuilt := (f.Skip == run.SkipGenerated || f.Skip == run.SkipMinified) && s.change.base.byPath[f.path] != nil
	return imported && !rebuilt && f.Skip != run.SkipExcluded
}
