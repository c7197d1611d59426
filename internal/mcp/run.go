package mcp

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/sluice/sluice"
	"github.com/sluice/sluice/internal/excerpt"
	"github.com/sluice/sluice/internal/run"
	"github.com/sluice/sluice/internal/store"
	"github.com/sluice/sluice/internal/textual"
)

const (
	// progressPace spaces the reports of a phase's steps.
	progressPace = 250 * time.Millisecond
	// heartbeat repeats the last report, since clients give up on a call that falls silent.
	heartbeat = 5 * time.Second
)

// A scanned is a run's result, and the mishaps on the way.
type scanned struct {
	*run.Result
	warnings []string
}

// analysisOf returns the options of a scan that only serves another answer. It is not stored:
// an agent verifies after every edit, which would soon push the user's own scans out of the history.
func (s *Server) analysisOf(paths ...string) sluice.Options {
	options := s.Scan
	options.Paths, options.Stages, options.Review, options.NoHistory = paths, []sluice.Stage{sluice.StageCode}, nil, true
	return options
}

// scan runs one scan, and tells the client how far it is if there is a request that asks for that.
func (s *Server) scan(ctx context.Context, request *sdk.CallToolRequest, options sluice.Options) (out scanned, err error) {
	reporter := &progress{message: "Waiting for other scans"}
	if request != nil && request.Params.GetProgressToken() != nil {
		defer reporter.start(ctx, request.Session, request.Params.GetProgressToken())()
	}
	select {
	case s.turns <- struct{}{}:
		defer func() { <-s.turns }()
	case <-ctx.Done():
		return out, ctx.Err()
	}
	reporter.note(run.Progress{Phase: run.PhaseList})
	options.OnEvent = func(event sluice.Event) {
		switch event := event.(type) {
		case sluice.Progress:
			reporter.note(event)
		case sluice.Notice:
			s.Log(event.Message)
		case sluice.Warning:
			if len(out.warnings) < maxListed {
				out.warnings = append(out.warnings, textual.Clip(excerpt.Mask("", event.Message), maxMessage))
			}
		}
	}
	out.Result, err = sluice.Scan(ctx, options)
	return out, err
}

// progress reports from a goroutine of its own, so that a slow client does not hold the scan up.
type progress struct {
	lock    sync.Mutex
	phase   run.Phase
	message string
	// newPhase is nil if nobody listens.
	newPhase chan string
}

func (p *progress) note(event run.Progress) {
	if p.newPhase == nil {
		return
	}
	message := "Listing files"
	switch {
	case event.Phase == run.PhaseParse:
		message = fmt.Sprintf("Parsing file %d of %d", event.Done, event.Total)
	case event.Phase == run.PhaseSolve:
		message = "Following data through the code"
	case event.Phase.UsesModel():
		message = voice.Progress(event)
	case event.Phase != run.PhaseList:
		message = fmt.Sprintf("Working on %s", event.Phase)
	}
	p.lock.Lock()
	defer p.lock.Unlock()
	if event.Phase != p.phase {
		select {
		case p.newPhase <- message:
		default:
		}
	}
	p.phase, p.message = event.Phase, message
}

// start reports until stop is called. The protocol wants a number that only grows,
// and a scan cannot know its total, so the number counts the reports.
func (p *progress) start(ctx context.Context, session *sdk.ServerSession, token any) (stop func()) {
	p.newPhase = make(chan string, 8)
	var reporting sync.WaitGroup
	reporting.Go(func() {
		ticker := time.NewTicker(progressPace)
		defer ticker.Stop()
		last := sdk.ProgressNotificationParams{ProgressToken: token}
		for sent := time.Now(); ; {
			var message string
			select {
			case message = <-p.newPhase:
				if message == "" {
					return
				}
			case <-ticker.C:
				p.lock.Lock()
				message = p.message
				p.lock.Unlock()
				if len(p.newPhase) > 0 || message == last.Message && time.Since(sent) < heartbeat {
					continue
				}
			}
			last.Progress, last.Message, sent = last.Progress+1, message, time.Now()
			_ = session.NotifyProgress(ctx, new(last)) // the scan is worth finishing all the same
		}
	})
	return func() {
		close(p.newPhase)
		reporting.Wait()
	}
}

// openStore opens the store for one call, so that the server holds no lock on it between calls.
func (s *Server) openStore(ctx context.Context) (*store.Store, error) {
	if s.Scan.StateDir == "" {
		return nil, errors.New("there is no state folder to keep runs and tasks in; set SLUICE_STATE_DIR")
	}
	db, err := store.Open(ctx, s.Scan.StateDir)
	if err != nil {
		return nil, fmt.Errorf("cannot open the stored runs: %w", err)
	}
	return db, nil
}
