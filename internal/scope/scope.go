// Package scope decides which files a scan checks, and why it leaves the others out.
package scope

import (
	"strings"

	"github.com/sluice/sluice/internal/glob"
	"github.com/sluice/sluice/internal/repo"
	"github.com/sluice/sluice/internal/run"
)

// A Layer is one party's say on the scope. Within it, Exclude wins.
type Layer struct {
	// Include brings back files that would be left out.
	Include glob.List
	Exclude glob.List
}

// A Scope is the named files and folders, and the layers that adjust them.
type Scope struct {
	files   map[string]bool
	folders []string
	layers  []Layer
}

// New makes a scope. An earlier layer overrides a later one.
func New(targets []repo.Target, layers ...Layer) *Scope {
	s := &Scope{files: map[string]bool{}, layers: layers}
	for _, t := range targets {
		if t.IsFolder {
			s.folders = append(s.folders, t.Path)
		} else {
			s.files[t.Path] = true
		}
	}
	return s
}

// A Decision is what a file's path says about it.
type Decision struct {
	// Named is set for a named file, and for a file in a named folder.
	Named bool
	// Forced is set when the user asked for the file, so that its content cannot rule it out either.
	Forced bool
	// Skip is why the file is left out, or empty.
	Skip run.SkipReason
}

// Decide judges a file by its path.
func (s *Scope) Decide(file string) Decision {
	if s.files[file] {
		return Decision{Named: true, Forced: true}
	}
	var d Decision
	below := file
	for _, folder := range s.folders {
		if repo.Contains(folder, file) {
			d.Named = true
			if rest := strings.TrimPrefix(file, folder+"/"); len(rest) < len(below) {
				below = rest
			}
		}
	}
	for _, layer := range s.layers {
		if layer.Exclude.Selects(file) {
			d.Skip = run.SkipExcluded
			return d
		}
		if layer.Include.Selects(file) {
			d.Forced = true
			return d
		}
	}
	d.Skip = byPath(file, below)
	return d
}

// HoldsSecrets reports whether files left out for a reason are still searched for secrets.
// They are the project's own, so a key in them is the project's leak.
func HoldsSecrets(reason run.SkipReason) bool {
	return reason == run.SkipTest || reason == run.SkipFixture || reason == run.SkipGenerated || reason == run.SkipMinified
}
