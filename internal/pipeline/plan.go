package pipeline

import (
	"errors"
	"io/fs"
	"maps"
	"slices"

	"github.com/sluice/sluice/internal/analysis"
	"github.com/sluice/sluice/internal/baseline"
	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/ignore"
	"github.com/sluice/sluice/internal/ledger"
	"github.com/sluice/sluice/internal/repo"
	"github.com/sluice/sluice/internal/run"
	"github.com/sluice/sluice/internal/scope"
)

// A file is one listed path and what became of it. One worker at a time owns it.
type file struct {
	path string
	scope.Decision
	// language is set for source code that the analyzer reads.
	language string
	// script is the extension that the shebang line stands for, once the file is read.
	script string
	// describes is set for a file such as go.mod.
	describes bool

	inspected bool
	// source is where the text is read from: path, or the end of the link at path. It is empty if there is none.
	source string
	size   int64
	// gone is set for a tracked file that has been deleted.
	gone bool

	visited, imported, cached bool
	lines                     int
	checked                   run.Check
	problem                   *run.Problem
	secrets                   []finding.Finding
	comments                  []ignore.Comment
}

// reported says whether findings in the file belong to this scan.
func (f *file) reported() bool {
	return f != nil && f.Named && (f.Skip == "" || scope.HoldsSecrets(f.Skip))
}

// analyzable says whether the file is source code that the analyzer may be given.
func (f *file) analyzable() bool { return f.language != "" && f.Skip == "" }

func (f *file) fail(reason run.ProblemReason, detail string) {
	f.problem = &run.Problem{Path: f.path, Reason: reason, Detail: detail}
}

// plan judges every listed path, without touching the files.
func (s *scan) plan(listing *repo.Listing, own []string) {
	if listing.GitErr != nil {
		s.warn("scanning %s as a plain folder, because git failed: %v", s.repo.Root, listing.GitErr)
	}
	s.byPath = make(map[string]*file, len(listing.Files))
	files := make([]file, 0, len(listing.Files))
	for _, path := range listing.Files {
		if path == ledger.Path || path == baseline.Path || slices.ContainsFunc(own, func(folder string) bool { return repo.Contains(folder, path) }) {
			continue
		}
		files = append(files, file{path: path, Decision: s.policy.scope.Decide(path),
			language: analysis.Language(path), describes: analysis.Describes(path)})
		f := &files[len(files)-1]
		s.files, s.byPath[path] = append(s.files, f), f
	}
	coverage := &s.record.Result.Summary.Coverage
	for _, folder := range slices.Sorted(maps.Keys(listing.Unreadable)) {
		// Patterns and conventions judge files, so ask about one that the folder might hold.
		if d := s.policy.scope.Decide(folder + "/_"); d.Named && d.Skip == "" {
			coverage.Problems = append(coverage.Problems,
				run.Problem{Path: folder, Reason: run.ProblemUnreadable, Detail: listing.Unreadable[folder].Error()})
		}
	}
}

// inspect finds out what is at a file's path, and sets its source if there is text to read.
func (s *scan) inspect(f *file) {
	if f.inspected {
		return
	}
	f.inspected = true
	info, err := s.tree.Lstat(f.path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		f.gone = true
	case err != nil:
		f.fail(run.ProblemUnreadable, repo.Cause(err).Error())
	case info.IsDir():
		f.Skip = run.SkipSubmodule
	case info.Mode()&fs.ModeSymlink != 0:
		s.follow(f)
	default:
		f.source, f.size = f.path, info.Size()
	}
}

// follow reads through a link only when its end would otherwise go unchecked.
func (s *scan) follow(link *file) {
	end, err := s.tree.Follow(link.path)
	if err != nil {
		link.fail(run.ProblemBadLink, err.Error())
		return
	}
	info, err := s.tree.Lstat(end)
	// The scope is asked anew, since another worker may own the file at the end.
	d := s.policy.scope.Decide(end)
	checked := s.byPath[end] != nil && d.Named && d.Skip == "" && (link.language == "" || analysis.Language(end) != "")
	if err != nil || info.IsDir() || checked {
		link.Skip = run.SkipLink
		return
	}
	link.source, link.size = end, info.Size()
}

// read returns the text of a file that the scan has inspected.
func (s *scan) read(path string) ([]byte, error) {
	if f := s.byPath[path]; f != nil && f.source != "" {
		path = f.source
	}
	return s.tree.Read(path)
}
