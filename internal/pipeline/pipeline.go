// Package pipeline runs a scan: it collects findings, identifies and judges them, applies the gate and stores the run.
package pipeline

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/sluice/sluice/internal/analysis"
	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/gate"
	"github.com/sluice/sluice/internal/repo"
	"github.com/sluice/sluice/internal/run"
	"github.com/sluice/sluice/internal/store"
)

// Options are those of the public package, which describes them.
type Options struct {
	Paths           []string
	Include         []string
	Exclude         []string
	FailOn          finding.Severity
	MinConfidence   finding.Confidence
	AllowIncomplete bool
	PolicyFile      string
	NoConfig        bool
	Approved        bool
	AskApproval     func(ApprovalRequest) bool
	StateDir        string
	NoHistory       bool
	CacheDir        string
	Outputs         []string
	OnEvent         func(run.Event)
}

// A scan is the state of one run.
type scan struct {
	Options
	record run.Record
	repo   *repo.Repo
	policy policy
	// store waits for the store to open. It returns nil if there is none.
	store    func() *store.Store
	analyzer *analysis.Analyzer
	// files are in path order.
	files  []*file
	byPath map[string]*file

	background sync.WaitGroup
	eventLock  sync.Mutex
	phaseStart time.Time
}

// Scan runs one scan. With an error, the result holds only a summary that says so.
func Scan(ctx context.Context, options Options) (*run.Result, error) {
	now := time.Now()
	s := &scan{Options: options, phaseStart: now}
	s.record.Started, s.record.Result.Summary = now, run.NewSummary(now)
	blank := s.record.Result.Summary

	err := s.run(ctx)
	result := &s.record.Result
	if err != nil {
		if ctx.Err() != nil {
			err = ctx.Err()
		}
		blank.Subject, blank.DurationMS = result.Summary.Subject, time.Since(now).Milliseconds()
		result = &run.Result{Summary: blank, Findings: []finding.Finding{}}
		gate.Fail(&result.Summary, err)
	}
	for _, f := range result.Findings {
		s.emit(run.Found{Finding: f})
	}
	s.emit(run.Finished{Summary: result.Summary})
	return result, err
}

func (s *scan) run(ctx context.Context) (err error) {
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
	listing := start(s, func() *repo.Listing { return s.repo.List(ctx) })
	if err := s.loadPolicy(ctx); err != nil {
		return err
	}
	s.analyzer, err = analysis.New(analysis.Options{Specs: s.policy.Specs, DistrustSpecs: !s.policy.approved, CacheDir: s.cacheFolder()})
	if err != nil {
		return err
	}
	own := s.ownPaths()
	s.plan(listing(), own)
	s.endPhase(run.PhaseList, 0)

	s.endPhase(run.PhaseParse, s.parse(ctx))
	s.emit(run.Progress{Phase: run.PhaseSolve})
	// Solving keeps about one core busy, so the rest of the work goes beside it.
	beside := start(s, func() bool {
		subject.Commit, subject.Dirty = s.repo.State(ctx, own)
		s.searchRest(ctx)
		return true
	})
	solved, err := s.analyzer.Solve(ctx, s.read)
	if err != nil {
		return err
	}
	beside()
	if ctx.Err() != nil {
		return ctx.Err()
	}
	s.endPhase(run.PhaseSolve, 0)

	s.cover(solved.Gaps)
	s.judge(ctx, solved)
	if ctx.Err() != nil {
		return ctx.Err()
	}
	s.record.Result.Summary.DurationMS = time.Since(s.record.Started).Milliseconds()
	s.endPhase(run.PhaseJudge, 0)

	if db := s.store(); db != nil && !s.NoHistory {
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
	if db := s.store(); db != nil {
		db.Close()
	}
	if s.analyzer != nil {
		s.analyzer.Close()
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
