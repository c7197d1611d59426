package pipeline

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/sluice/sluice/internal/analysis"
	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/ignore"
	"github.com/sluice/sluice/internal/repo"
	"github.com/sluice/sluice/internal/rule"
	"github.com/sluice/sluice/internal/run"
	"github.com/sluice/sluice/internal/scope"
	"github.com/sluice/sluice/internal/secrets"
	"github.com/sluice/sluice/internal/supply/inventory"
)

// parse gives the analyzer the source code in scope and what it needs around it.
// It returns the number of files that were cached.
func (s *scan) parse(ctx context.Context) (cached int) {
	// Who calls a named file, or imports a named manifest's packages, can only be known from the whole repository.
	// So can what the analyzer proves for another scanner, whose findings may lie anywhere.
	s.whole = s.sarifFiles != nil || slices.ContainsFunc(s.repo.Targets, func(t repo.Target) bool {
		return !t.IsFolder && s.byPath[t.Path] != nil &&
			(s.repo.Git && (s.byPath[t.Path].analyzable() || analysis.MayBeTemplate(t.Path)) || s.checksPackages() && inventory.IsManifest(t.Path))
	})
	var batch []*file
	var candidates []string
	apart := s.apart()
	for _, f := range s.files {
		switch {
		case apart(f.path): // it cannot change what is found in the named files
		case s.needless != nil && s.needless(f):
		case f.analyzable() && (f.Named || s.whole), f.describes && (f.Skip == "" || f.Skip == run.SkipExcluded):
			batch = append(batch, f)
		case f.Skip == "" && (f.Named || s.whole) && scope.MayBeScript(f.path):
			batch = append(batch, f) // its language shows when it is read
		case f.analyzable():
			candidates = append(candidates, f.path)
		}
	}
	progress := run.Progress{Phase: run.PhaseParse}
	var lock sync.Mutex
	for len(batch) > 0 && ctx.Err() == nil {
		progress.Total += len(batch)
		each(ctx, batch, s.inspect)
		// The largest go first, so that no core is left alone with one at the end.
		slices.SortStableFunc(batch, func(a, b *file) int { return cmp.Compare(b.size, a.size) })
		each(ctx, batch, func(f *file) {
			s.visit(ctx, f)
			lock.Lock()
			defer lock.Unlock()
			if progress.Done++; f.cached {
				cached++
			}
			s.emit(progress)
		})
		batch = nil
		if candidates = slices.DeleteFunc(candidates, func(path string) bool { return s.byPath[path].visited }); len(candidates) > 0 {
			for _, path := range s.analyzer.Imported(candidates) {
				s.byPath[path].imported = true
				batch = append(batch, s.byPath[path])
			}
		}
	}
	return cached
}

// searchRest searches the files that the analyzer did not get for secrets.
func (s *scan) searchRest(ctx context.Context) {
	each(ctx, s.files, func(f *file) {
		if !f.visited && f.reported() && !s.analysisOnly {
			s.inspect(f)
			s.visit(ctx, f)
		}
	})
}

// each runs work on every item, in order, on all cores. It stops early when ctx ends.
func each[T any](ctx context.Context, items []T, work func(T)) {
	var next atomic.Int64
	var workers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), len(items)) {
		workers.Go(func() {
			for i := next.Add(1) - 1; i < int64(len(items)) && ctx.Err() == nil; i = next.Add(1) - 1 {
				work(items[i])
			}
		})
	}
	workers.Wait()
}

// visit reads a file once, runs every check that applies to it, and drops the text.
func (s *scan) visit(ctx context.Context, f *file) {
	f.visited = true
	if f.source == "" {
		return
	}
	text, err := s.tree.Read(f.source)
	if err != nil {
		f.unread(err)
		return
	}
	if f.lines = bytes.Count(text, []byte("\n")); len(text) > 0 && text[len(text)-1] != '\n' {
		f.lines++
	}
	if f.script = scope.ScriptExtension(f.path, text); f.script != "" {
		f.language = analysis.Language(f.path + f.script)
	}
	if f.Skip == "" && !f.Forced && (f.language != "" || scope.OtherLanguage(f.path+f.script) != "") {
		f.Skip = scope.ByContent(f.path+f.script, text)
	}
	if f.analyzable() || f.describes && (f.Skip == "" || f.Skip == run.SkipExcluded) {
		s.analyze(ctx, f, text)
	}
	if !s.analysisOnly {
		s.search(f, text)
	}
}

func (f *file) unread(err error) {
	switch binary := errors.Is(err, repo.ErrBinary); {
	case binary && f.analyzable():
		f.fail(run.ProblemNotText, "")
	case binary:
		f.Skip = run.SkipBinary
	case errors.Is(err, repo.ErrTooLarge):
		f.fail(run.ProblemTooLarge, err.Error())
	default:
		f.fail(run.ProblemUnreadable, err.Error())
	}
}

func (s *scan) analyze(ctx context.Context, f *file, text []byte) {
	result := s.analyzer.Add(ctx, f.path, text)
	f.cached = result.Cached
	switch {
	case result.Err != nil:
		f.fail(run.ProblemNotAnalyzed, result.Err.Error())
	case result.Partial != "":
		f.fail(run.ProblemPartial, result.Partial)
	case f.language != "":
		f.checked |= run.CheckAnalyzer
	}
}

// search finds a file's secrets and ignore comments. Outside the scope only the comments
// matter, since a flow from the scope may end there.
func (s *scan) search(f *file, text []byte) {
	hasComments := !s.NoConfig && ignore.Mentioned(text)
	if !f.reported() && !hasComments {
		return
	}
	matches := secrets.Scan(f.path, text)
	if hasComments {
		f.comments = ignore.Parse(f.path, secrets.Mask(text, matches))
	}
	if !f.reported() {
		return
	}
	f.checked |= run.CheckSecrets
	if len(matches) == 0 {
		return
	}
	cursor := newCursor(f.path, text)
	for _, match := range matches {
		confidence := match.Confidence
		if f.Skip != "" && confidence < finding.ConfidenceHigh {
			confidence = finding.ConfidenceLow // tests and bundles are full of made-up and public keys
		}
		f.secrets = append(f.secrets, finding.Finding{Rule: rule.Secret, Origin: finding.OriginSecrets, Subject: match.Kind,
			Severity: match.Severity, Confidence: confidence, Location: cursor.locate(match.Start, match.End)})
	}
}
