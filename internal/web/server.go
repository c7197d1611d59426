// Package web is the app that sluice ui serves: pages over the store, and forms that start runs and write the ledger.
package web

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/sluice/sluice"
	"github.com/sluice/sluice/internal/i18n"
	"github.com/sluice/sluice/internal/pipeline"
	"github.com/sluice/sluice/internal/store"
	"github.com/sluice/sluice/internal/view"
)

// A Config is what the command gives the app.
type Config struct {
	// Port is 0 for any that is free.
	Port               int
	Language           i18n.Language
	StateDir, CacheDir string
	// Defaults holds the flags that the app was started with.
	Defaults store.Command
	// Read parses a command as the command line would, and fills in what it leaves out from an earlier one.
	// The app's settings are flags, so that both doors check them alike and each can continue the other's runs.
	Read func(now, earlier store.Command) (*Request, error)
}

// A Request is a command, ready to run.
type Request struct {
	// Command is the whole of it, as it may be kept.
	Command store.Command
	Options sluice.Options
	// SARIF are the files of a triage.
	SARIF []string
}

// A Server is the app.
type Server struct {
	Config
	store    *store.Store
	listener net.Listener
	// base starts every address. Browsers send a cookie to every port of a host, so the token's cookie
	// is limited to this path, which other local servers cannot guess.
	base  string
	token string
	// landing is where the address with the token leads.
	landing string
	// launch opens the app once. It is the only secret that goes on a command line, where other users can read it.
	launch atomic.Pointer[string]

	// life ends when the app stops, and work waits for the runs and fixes that it cuts short.
	life context.Context
	end  context.CancelFunc
	work sync.WaitGroup

	runs runCache

	lock sync.Mutex
	// jobs holds each project's last run that the app started, by root.
	jobs map[string]*job
	// fixes holds the requests for patches, by address.
	fixes map[string]*fix
	flash *view.Flash
}

// Listen opens the store and a port on loopback. The app lives until ctx ends or Close is called.
func Listen(ctx context.Context, config Config) (*Server, error) {
	s := &Server{Config: config, base: "/" + strings.ToLower(rand.Text()[:10]), token: rand.Text(), jobs: map[string]*job{}, fixes: map[string]*fix{}}
	var err error
	if s.store, err = store.Open(ctx, config.StateDir); err != nil {
		return nil, fmt.Errorf("cannot open the stored runs: %w", err)
	}
	if s.listener, err = new(net.ListenConfig).Listen(ctx, "tcp4", net.JoinHostPort("127.0.0.1", strconv.Itoa(config.Port))); err != nil {
		return nil, errors.Join(fmt.Errorf("%w; choose another --port, or leave it out", err), s.store.Close())
	}
	s.life, s.end = context.WithCancel(ctx)
	return s, nil
}

// Address is where the user opens the app. It holds the token.
func (s *Server) Address() string { return s.address(s.token) }

func (s *Server) address(token string) string {
	return "http://" + s.listener.Addr().String() + "/?token=" + token
}

// Serve answers requests for as long as the app lives.
func (s *Server) Serve() error {
	server := &http.Server{Handler: s.Handler(), ReadHeaderTimeout: 10 * time.Second, BaseContext: func(net.Listener) context.Context { return s.life }}
	defer context.AfterFunc(s.life, func() { server.Close() })()
	if err := server.Serve(s.listener); s.life.Err() == nil {
		return err
	}
	return nil
}

// Close stops what is running, and waits until that has saved what it found.
func (s *Server) Close() error {
	s.lock.Lock()
	s.end()
	s.lock.Unlock()
	s.listener.Close()
	s.work.Wait()
	return s.store.Close()
}

// background starts work that outlives its request, and returns what stops it. The caller holds the lock.
func (s *Server) background(work func(context.Context)) (context.CancelFunc, error) {
	if s.life.Err() != nil {
		return nil, errors.New("the app is stopping")
	}
	ctx, stop := context.WithCancel(s.life)
	s.work.Go(func() {
		defer stop()
		work(ctx)
	})
	return stop, nil
}

// Handler is the app behind its checks.
func (s *Server) Handler() http.Handler {
	const project, run = "/p/{project}", "/p/{project}/runs/{run}"
	const patch = run + "/findings/{id}/fix"
	mux := http.NewServeMux()
	for pattern, handle := range map[string]func(*visit) error{
		"GET /{$}":  (*visit).home,
		"GET /add":  (*visit).addPage,
		"POST /add": (*visit).add,
		"GET /":     func(*visit) error { return errNoPage },

		"GET " + project:                         (*visit).latest,
		"GET " + project + "/history":            (*visit).historyPage,
		"GET " + project + "/compare":            (*visit).comparePage,
		"GET " + project + "/import":             (*visit).importPage,
		"POST " + project + "/import":            (*visit).importSARIF,
		"GET " + project + "/start":              (*visit).startPage,
		"GET " + project + "/estimate":           (*visit).estimate,
		"POST " + project + "/approve":           (*visit).approvePolicy,
		"POST " + project + "/start":             (*visit).start,
		"GET " + project + "/live":               (*visit).livePage,
		"GET " + project + "/live/events":        (*visit).liveEvents,
		"GET " + project + "/live/findings/{id}": (*visit).liveFinding,
		"POST " + project + "/live/stop":         (*visit).stop,

		"GET " + run:                      (*visit).findingsPage,
		"GET " + run + "/search":          (*visit).search,
		"GET " + run + "/findings/{id}":   (*visit).findingPage,
		"GET " + run + "/file":            (*visit).filePage,
		"GET " + run + "/dependencies":    (*visit).dependenciesPage,
		"GET " + run + "/routes":          (*visit).routesPage,
		"GET " + run + "/coverage":        (*visit).coveragePage,
		"GET " + run + "/report/{format}": (*visit).download,
		"POST " + run + "/decide":         (*visit).decide,
		"POST " + run + "/approve":        (*visit).approveProposals,
		"POST " + run + "/undo":           (*visit).undo,

		"GET " + patch:             (*visit).downloadPatch,
		"POST " + patch:            (*visit).startFix,
		"GET " + patch + "/events": (*visit).fixEvents,
		"POST " + patch + "/stop":  (*visit).stopFix,
	} {
		mux.HandleFunc(strings.Replace(pattern, " ", " "+s.base, 1), func(w http.ResponseWriter, r *http.Request) { s.answer(w, r, handle) })
	}
	return s.guard(mux)
}

// options are those of work that needs no settings.
func (s *Server) options(paths ...string) pipeline.Options {
	return pipeline.Options{Paths: paths, StateDir: s.StateDir, CacheDir: s.CacheDir}
}

func (s *Server) say(english string, args ...any) string {
	return view.Say(s.Language, english, args...)
}
