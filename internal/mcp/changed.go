package mcp

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sluice/sluice/internal/analysis"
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
	// skipped are those that no scan reads, such as vendored code.
	skipped []string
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
		if !decision.Named || path == ledger.Path || path == baseline.Path {
			continue
		}
		if decision.Skip != "" && !scope.HoldsSecrets(decision.Skip) {
			picked.skipped = append(picked.skipped, voice.Quote(path))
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
	if others := slices.Concat(picked.leftOut, picked.skipped); len(picked.files) == 0 && len(others) > 0 {
		return picked, fail(notFound, "This is no pass. "+nameThem, "the only changes are in files that are left out: %s", voice.Language.Join(listed(others)))
	}
	if len(picked.files) == 0 {
		return picked, fail(notFound, "This is no pass. "+nameThem+" Git shows no change that is committed already.", "git shows no changed file to verify in %s", folder)
	}
	return picked, nil
}

// unanalyzed returns the files that were only searched for secrets, and that no other part of the answer names: tests,
// and settings such as a Dockerfile. Prose has nothing to analyze.
func (picked selection) unanalyzed(r *repo.Repo) (paths []string) {
	for _, name := range picked.files {
		path, err := filepath.Rel(r.Root, name)
		path = filepath.ToSlash(path)
		if info, statErr := r.Lstat(path); err != nil || statErr != nil || info.IsDir() || slices.Contains([]string{".md", ".rst"}, strings.ToLower(filepath.Ext(path))) {
			continue
		}
		kind := path
		if scope.MayBeScript(path) {
			text, _ := r.Read(path) // the scan reports a file that cannot be read
			kind += scope.ScriptExtension(path, text)
		}
		if picked.secretsOnly[path] || analysis.Language(kind) == "" && scope.OtherLanguage(kind) == "" && !analysis.Describes(path) {
			paths = append(paths, voice.Quote(path))
		}
	}
	return paths
}
