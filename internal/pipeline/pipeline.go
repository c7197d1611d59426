// Package pipeline runs a scan: it collects findings, identifies and judges them, applies the gate and stores the run.
package pipeline

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/sluice/sluice/internal/analysis"
	"github.com/sluice/sluice/internal/code"
	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/gate"
	"github.com/sluice/sluice/internal/repo"
	"github.com/sluice/sluice/internal/run"
	"github.com/sluice/sluice/internal/store"
	"github.com/sluice/sluice/internal/supply/reach"
)

// A scan is the state of one run.
type scan struct {
	Options
	record run.Record
	repo   *repo.Repo
	// tree is the version of the code that is scanned: repo, or the base of a change.
	tree repo.Tree
	// change is set with Options.Diff.
	change *change
	// sarifFiles are set for a triage, which reports none of Sluice's own findings.
	sarifFiles []string
	// indexed asks the analyzer for its index. analysisOnly leaves out the search for secrets and ignore comments.
	indexed, analysisOnly bool
	// whole is set when all of the repository is parsed, and not only what was named.
	whole bool
	// stages are those to run, in order.
	stages []run.Stage
	// stock waits for the packages. It is nil without a stage that checks them.
	stock func() (*stock, error)
	// needless is set without the code stage, and says which source files need no parsing.
	needless func(*file) bool
	reach    *reach.Code
	// worse holds the findings that a change makes worse, which no baseline excuses.
	worse map[string]bool
	// model is nil if the user named none.
	model  *model
	policy policy
	// store waits for the store to open. It returns nil if there is none.
	store    func() *store.Store
	analyzer *analysis.Analyzer
	// files are in path order.
	files   []*file
	byPath  map[string]*file
	solved  *analysis.Result
	imports imports
	// folded holds the id of the finding that each of some scanners' findings was merged into.
	folded map[*finding.Scanner]string
	// foldedIDs are the ids that those findings had.
	foldedIDs map[string]bool
	view      *code.View

	// cutShort is what ended the review early, in a run that is still reported.
	cutShort error

	background sync.WaitGroup
	eventLock  sync.Mutex
	phaseStart time.Time
}

func newScan(options Options) *scan {
	now := time.Now()
	s := &scan{Options: options, phaseStart: now, stages: []run.Stage{run.StageCode}, worse: map[string]bool{}}
	s.record.Started, s.record.Result.Summary = now, run.NewSummary(now)
	return s
}

// Scan runs one scan. With an error, the result holds a summary that says so, and findings only if it was the review that failed.
func Scan(ctx context.Context, options Options) (*run.Result, error) {
	return newScan(options).finish(ctx)
}

// Triage is Scan for the findings in other scanners' SARIF files.
func Triage(ctx context.Context, files []string, options Options) (*run.Result, error) {
	s := newScan(options)
	s.sarifFiles, s.analysisOnly, s.record.Result.Summary.Triage = append([]string{}, files...), true, true
	return s.finish(ctx)
}

func (s *scan) finish(ctx context.Context) (*run.Result, error) {
	blank := s.record.Result.Summary

	err := s.within(ctx, s.run)
	result := &s.record.Result
	if err != nil {
		if ctx.Err() != nil {
			err = ctx.Err()
		}
		blank.Subject, blank.DurationMS = result.Summary.Subject, time.Since(s.record.Started).Milliseconds()
		result = &run.Result{Summary: blank, Findings: []finding.Finding{}}
		gate.Fail(&result.Summary, err)
	} else {
		err = s.cutShort
	}
	for _, f := range result.Findings {
		s.emit(run.Found{Finding: f})
	}
	s.emit(run.Finished{Summary: result.Summary})
	return result, err
}

// within runs work with the repository and the store open.
func (s *scan) within(ctx context.Context, work func(context.Context) error) (err error) {
	if err := s.check(); err != nil {
		return err
	}
	if s.repo, err = repo.Open(ctx, s.Paths); err != nil {
		return err
	}
	ctx, cancel := context.WithCancel(ctx)
	defer s.close(cancel)
	subject := &s.record.Result.Summary.Subject
	subject.Root = s.repo.Root
	for _, target := range s.repo.Targets {
		subject.Paths = append(subject.Paths, target.Path)
	}
	if len(subject.Paths) == 1 && subject.Paths[0] == "." {
		subject.Paths = nil
	}

	s.store = start(s, func() *store.Store { return s.openStore(ctx) })
	s.tree = s.repo
	return work(ctx)
}

// collect lists, parses and solves the tree.
func (s *scan) collect(ctx context.Context) error {
	return s.collectFrom(ctx, s.tree.List(ctx), func() error { return nil }, func(int) {})
}

// collectFrom calls listed when the files are known, and parsed, with the number of files that were cached, when only solving is left.
func (s *scan) collectFrom(ctx context.Context, listing *repo.Listing, listed func() error, parsed func(cached int)) (err error) {
	options := analysis.Options{Specs: s.policy.Specs, DistrustSpecs: !s.policy.approved, CacheDir: s.cacheFolder(),
		Index: s.indexed || s.checksPackages(), Proofs: s.sarifFiles != nil || len(s.With) > 0 || s.hunts() && !s.analysisOnly}
	if s.sarifFiles != nil && s.imports.files != nil && !s.hunts() {
		options.ProofsIn = sync.OnceValue(s.reportedFiles)
	}
	if s.analyzer, err = analysis.New(options); err != nil {
		return err
	}
	s.plan(listing, s.ownPaths())
	if err := listed(); err != nil {
		return err
	}
	s.endPhase(run.PhaseList, 0)
	cached := s.parse(ctx)
	s.endPhase(run.PhaseParse, cached)
	s.emit(run.Progress{Phase: run.PhaseSolve})
	parsed(cached)
	if s.needless != nil && (s.indexed || !s.callsAFlaw(ctx)) {
		s.solved = s.analyzer.SkipSolving()
		return ctx.Err()
	}
	s.solved, err = s.analyzer.Solve(ctx, s.read)
	return cmp.Or(err, ctx.Err())
}

func (s *scan) run(ctx context.Context) error {
	summary := &s.record.Result.Summary
	summary.Shard = s.Shard
	if s.sarifFiles == nil {
		s.stages = StagesOf(s.Options)
		s.analysisOnly = !s.runs(run.StageCode)
	}
	if err := s.chooseModel(); err != nil {
		return err
	}
	listing := start(s, func() *repo.Listing { return s.repo.List(ctx) })
	gathered := start(s, func() error { return s.gather(ctx) })
	if s.Diff != "" {
		if err := s.openChange(ctx); err != nil {
			return err
		}
	}
	if err := s.loadPolicy(ctx); err != nil {
		return err
	}
	if s.sarifFiles != nil {
		if err := gathered(); err != nil { // before the long work
			return err
		}
	}
	s.indexed = s.sarifFiles != nil || len(s.With) > 0 || len(s.policy.ledger) > 0 || s.Record || s.change != nil || s.model != nil

	// Solving keeps about one core busy, so the rest of the work goes beside it.
	var beside func() bool
	base := func() error { return nil }
	err := s.collectFrom(ctx, listing(), func() error {
		if s.startStock(ctx); s.runs(run.StageCode) {
			return nil
		}
		return s.chooseLanguages()
	}, func(cached int) {
		if s.change != nil && s.runs(run.StageCode) {
			s.noteImports()
		}
		beside = start(s, func() bool {
			summary.Subject.Commit, summary.Subject.Dirty = s.repo.State(ctx, s.ownPaths())
			s.searchRest(ctx)
			return true
		})
		if s.change != nil {
			// After a cold start the base waits, for the cache that is about to be written.
			if base = func() error { return s.collectBase(ctx) }; cached > 0 {
				base = start(s, base)
			}
		}
	})
	if err != nil {
		return err
	}
	beside()
	if err := cmp.Or(base(), gathered(), ctx.Err()); err != nil {
		return err
	}
	if s.runs(run.StageArtifact) {
		if _, err := s.stock(); err != nil { // before a model is paid
			return err
		}
	}
	s.endPhase(run.PhaseSolve, 0)

	s.place()
	ctx = s.startReview(ctx)
	s.cover()
	s.hunt()
	if err := cmp.Or(s.judge(ctx), ctx.Err()); err != nil {
		return err
	}
	if s.TriagedSARIF {
		if s.record.Result.TriagedSARIF, err = s.triagedSARIF(); err != nil {
			return err
		}
	}
	s.record.Result.Summary.DurationMS = time.Since(s.record.Started).Milliseconds()
	s.endPhase(run.PhaseJudge, 0)

	if db := s.store(); db != nil && !s.NoHistory && s.record.Result.Plan == nil {
		if err := db.Save(ctx, &s.record); err != nil {
			s.warn("this run was not saved: %v", err)
		}
		s.endPhase(run.PhaseStore, 0)
	}
	return nil
}

// start runs work in the background, and returns a function that waits for its result.
func start[T any](s *scan, work func() T) func() T {
	result := sync.OnceValue(work)
	s.background.Go(func() { result() })
	return result
}

func (s *scan) close(cancel context.CancelFunc) {
	cancel()
	s.background.Wait()
	for _, reviewer := range s.model.reviewers() {
		reviewer.Close()
	}
	if db := s.store(); db != nil {
		db.Close()
	}
	if s.analyzer != nil {
		s.analyzer.Close()
	}
	if s.change != nil && s.change.base.analyzer != nil {
		s.change.base.analyzer.Close()
	}
	s.repo.Close()
}

func (s *scan) openStore(ctx context.Context) *store.Store {
	if s.StateDir == "" {
		return nil
	}
	db, err := store.Open(ctx, s.StateDir)
	if err != nil && ctx.Err() == nil {
		s.warn("going on without history or remembered approvals: %v", err)
	}
	return db
}

// cacheFolder makes this repository's cache folder. It returns "" if there is to be no cache.
func (s *scan) cacheFolder() string {
	if s.CacheDir == "" {
		return ""
	}
	name := sha256.Sum256([]byte(s.repo.Root))
	folder := filepath.Join(s.CacheDir, "analysis", hex.EncodeToString(name[:12]))
	if err := os.MkdirAll(folder, 0o700); err != nil {
		s.warn("going on without a cache: %v", err)
		return ""
	}
	return folder
}

// ownPaths lists what Sluice itself writes inside the repository. That is neither code to scan nor a change to the tree.
func (s *scan) ownPaths() []string {
	own := append([]string{}, s.Outputs...)
	if s.StateDir != "" {
		own = append(own, store.Files(s.StateDir)...)
	}
	if s.CacheDir != "" {
		own = append(own, filepath.Join(s.CacheDir, "analysis"))
	}
	var inside []string
	for _, name := range own {
		if relative, ok := s.repo.Inside(name); ok {
			inside = append(inside, relative)
		}
	}
	return inside
}

func (s *scan) emit(event run.Event) {
	if s.OnEvent != nil {
		s.eventLock.Lock()
		defer s.eventLock.Unlock()
		s.OnEvent(event)
	}
}

func (s *scan) warn(format string, args ...any) {
	s.emit(run.Warning{Message: fmt.Sprintf(format, args...)})
}

func (s *scan) endPhase(phase run.Phase, cached int) {
	now := time.Now()
	s.emit(run.PhaseDone{Phase: phase, Duration: now.Sub(s.phaseStart), Cached: cached})
	s.phaseStart = now
}
