package mcp

import (
	"context"
	"fmt"
	"path/filepath"

	"github.com/sluice/sluice/internal/baseline"
	"github.com/sluice/sluice/internal/ledger"
	"github.com/sluice/sluice/internal/repo"
	"github.com/sluice/sluice/internal/run"
	"github.com/sluice/sluice/internal/scope"
)

// maxFiles bounds the files of one verification. More are a job for a whole scan.
const maxFiles = 1000

// A selection is the files to verify.
type selection struct {
	// files are absolute.
	files []string
	// secretsOnly holds those that a whole scan would only search for secrets, such as tests, by their path in the repository.
	secretsOnly map[string]bool
	// leftOut are the changed paths that cannot be verified, each with the reason.
	leftOut []string
}

func tooManyFiles(count int) error {
	return fail(invalidArguments, "Name the ones that you edited in files, or call scan_repository.", "%d files are more than the %d that one call verifies", count, maxFiles)
}

func (s *Server) namedFiles(folder string, names []string) (picked selection, err error) {
	if len(names) > maxFiles {
		return picked, tooManyFiles(len(names))
	}
	for _, given := range names {
		name, _, err := s.roots.resolve(folder, given)
		if err != nil {
			return picked, err
		}
		picked.files = append(picked.files, name)
	}
	return picked, nil
}

// changedFiles picks what git shows as changed in a project's folder.
func changedFiles(ctx context.Context, r *repo.Repo) (picked selection, err error) {
	const nameThem = "Name the files that you edited in files."
	folder := targetOf(r)
	if !r.Git {
		return picked, fail(invalidArguments, nameThem, "git does not track %s, so it cannot say what has changed", folder)
	}
	changed, err := r.Changed(ctx)
	if err != nil {
		return picked, fail(couldNotRun, nameThem, "git cannot say what has changed: %v", err)
	}
	byDefault := scope.New(r.Targets)
	picked.secretsOnly = map[string]bool{}
	for _, path := range changed {
		decision := byDefault.Decide(path)
		if !decision.Named || path == ledger.Path || path == baseline.Path || decision.Skip != "" && !scope.HoldsSecrets(decision.Skip) {
			continue
		}
		switch info, err := r.Lstat(path); {
		case repo.IsAbsent(err):
		case err != nil:
			picked.leftOut = append(picked.leftOut, fmt.Sprintf("%s (%s)", voice.Quote(path), run.ProblemUnreadable))
		case !info.Mode().IsRegular():
			picked.leftOut = append(picked.leftOut, voice.Quote(path)+" (a link, or another repository)")
		default:
			picked.files, picked.secretsOnly[path] = append(picked.files, filepath.Join(r.Root, filepath.FromSlash(path))), decision.Skip != ""
		}
	}
	if len(picked.files) > maxFiles {
		return picked, tooManyFiles(len(picked.files))
	}
	if len(picked.files) == 0 {
		return picked, fail(notFound, "This is no pass. "+nameThem+" Git shows no change that is committed already.", "git shows no changed file to verify in %s", folder)
	}
	return picked, nil
}
