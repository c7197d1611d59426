package pipeline

import (
	"github.com/sluice/sluice/internal/analysis"
	"github.com/sluice/sluice/internal/supply/inventory"
)

// apart returns a test for the files that a scan of named files need not read. A model,
// another scanner, a change or a named manifest may ask about any file.
func (s *scan) apart() func(path string) bool {
	needed := s.model != nil || s.sarifFiles != nil || len(s.With) > 0 || s.change != nil || s.analysisOnly
	var named []string
	for _, target := range s.repo.Targets {
		named, needed = append(named, target.Path), needed || target.IsFolder || s.checksPackages() && inventory.IsManifest(target.Path)
	}
	if needed {
		return func(string) bool { return false }
	}
	return analysis.Apart(named)
}
