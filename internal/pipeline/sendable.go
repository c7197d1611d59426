package pipeline

import (
	"context"

	"github.com/sluice/sluice/internal/lookup"
	"github.com/sluice/sluice/internal/run"
)

// sendable indexes the files that a model may see: those that the scan covers, and that git tracks or the user named.
// In a plain folder, naming the folder names its files.
func (s *scan) sendable(ctx context.Context) *lookup.Index {
	tracked, err := s.repo.Tracked(ctx)
	if err != nil {
		s.warn("git cannot say which files it tracks, so the model gets only those that you named: %v", err)
	}
	named := map[string]bool{}
	for _, target := range s.repo.Targets {
		named[target.Path] = !target.IsFolder
	}
	if s.view == nil {
		s.look()
	}
	view := lookup.View{Files: map[string]lookup.Role{}, Keys: s.view.Keys()}
	for _, f := range s.files {
		if !f.Named && !f.visited || f.Skip == run.SkipExcluded || f.Skip == run.SkipBinary {
			continue
		}
		// A link must not bring in what would be kept back under its own name.
		if s.inspect(f); f.source == "" || f.source != f.path && s.policy.scope.Decide(f.source).Skip == run.SkipExcluded {
			continue
		}
		role := lookup.Background
		if f.Skip == run.SkipVendored {
			role = lookup.Dependency
		} else if f.Named && f.Skip == "" {
			role = lookup.Own
		}
		switch {
		case named[f.path]:
		case lookup.IsCredentials(f.path) || lookup.IsCredentials(f.source):
			continue
		case s.repo.Git && (!tracked[f.path] || !tracked[f.source]):
			if role == lookup.Own && lookup.KindOf(f.path) == lookup.Source {
				s.model.summary.Untracked++
			}
			continue
		}
		view.Files[f.path] = role
	}
	return lookup.New(view, s.read, s.solved)
}

// isHunted reports whether a file is source code that this run's hunt answers for.
func (s *scan) isHunted(f *file) bool {
	return s.hunts() && f.problem == nil && s.model.Index().Role(f.path) == lookup.Own && lookup.KindOf(f.path) == lookup.Source
}
