// Package review holds the tasks that a model does: hunting for bugs, judging findings, attacking
// dismissals, and writing patches. A model or the user's coding agent answers them. Either way code
// checks each answer before it counts, and stores it so that nothing is paid for twice.
package review

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/sluice/sluice/internal/agent"
	"github.com/sluice/sluice/internal/i18n"
	"github.com/sluice/sluice/internal/llm"
	"github.com/sluice/sluice/internal/lookup"
	"github.com/sluice/sluice/internal/run"
)

const (
	// smallWindow is the size below which a model gets brief instructions and no tools, to leave room for code.
	smallWindow = 12_000
	// leastPack is the fewest tokens of code that are worth asking about.
	leastPack = 400
)

// A Store keeps answers. It is safe for concurrent use.
type Store interface {
	// Answer returns nil if there is none.
	Answer(ctx context.Context, key string) ([]byte, error)
	SaveAnswer(ctx context.Context, key string, answer []byte) error
}

// Options are what all the tasks of a run share.
type Options struct {
	Settings *llm.Settings
	Budget   *llm.Budget
	// Store may be nil, and then nothing is kept.
	Store    Store
	Language i18n.Language
	// Context is what the user says about the code.
	Context string
	// StoredOnly asks nothing, and leaves each task without a stored answer undone.
	StoredOnly bool
	// Emit receives events, from any goroutine.
	Emit func(run.Event)
}

// A Reviewer gets tasks answered: from the store if it can, else by the model, or else it queues them.
type Reviewer struct {
	Options
	x *lookup.Index
	// model is the name that answers are stored under.
	model string

	connect sync.Once
	client  *llm.Client
	noTools atomic.Bool

	lock sync.Mutex
	// window shrinks when the server shows that it is smaller than was thought.
	window int
	// halt is the failure or limit after which no task starts.
	halt   error
	queued []*Task
	reused int
}

// New makes a reviewer. It connects only when the first task needs the model.
func New(x *lookup.Index, options Options) *Reviewer {
	r := &Reviewer{Options: options, x: x, model: options.Settings.Model, window: options.Settings.Info().Window}
	if r.Settings.Provider == llm.Agent {
		r.model = cmp.Or(r.model, "coding agent")
	}
	return r
}

// NameModel asks the server which model it has, if the user left that open. Stored answers go by the name.
func (r *Reviewer) NameModel(ctx context.Context) {
	if (r.model == "" || r.model == llm.AutoModel) && r.ready(ctx) == nil {
		r.model = r.client.Info().Model
	}
}

// Close drops the connection.
func (r *Reviewer) Close() {
	if r.client != nil {
		r.client.Close()
	}
}

// Index returns the code that the model sees.
func (r *Reviewer) Index() *lookup.Index { return r.x }

// Model returns the name of the model that answers.
func (r *Reviewer) Model() string { return r.model }

// Queued returns the tasks that wait for a coding agent, the most urgent first.
func (r *Reviewer) Queued() []*Task { return r.queued }

// Reused counts the answers that came from the store.
func (r *Reviewer) Reused() int { return r.reused }

// Halt returns the failure or limit that stopped the work, if any.
func (r *Reviewer) Halt() error {
	r.lock.Lock()
	defer r.lock.Unlock()
	return r.halt
}

// ready connects, and returns what stands in the way of another task.
func (r *Reviewer) ready(ctx context.Context) error {
	r.connect.Do(func() {
		for _, notice := range r.Settings.Notices() {
			r.Emit(run.Notice{Message: notice})
		}
		client, err := llm.Connect(ctx, r.Settings, r.Budget)
		r.lock.Lock()
		defer r.lock.Unlock()
		if r.client, r.halt = client, err; err == nil {
			r.window = client.Info().Window
			client.OnRetry = func(failure *llm.Error, wait time.Duration) {
				r.Emit(run.Notice{Message: fmt.Sprintf("%v; trying again in %s", failure, wait.Round(100*time.Millisecond))})
			}
		}
	})
	return cmp.Or(ctx.Err(), r.Halt())
}

// key stands for some content as put to this model. A local server's address is left out, since its port may change.
func (r *Reviewer) key(content ...any) string {
	server := ""
	if r.Settings.Provider != llm.Agent && !r.Settings.Local() {
		server = r.Settings.Endpoint()
	}
	return digest(r.Settings.Provider, server, r.model, PromptVersion(), content)
}

func (r *Reviewer) load(ctx context.Context, key string, into any) bool {
	if r.Store == nil {
		return false
	}
	data, err := r.Store.Answer(context.WithoutCancel(ctx), key)
	if err != nil {
		r.Emit(run.Warning{Message: "a stored answer could not be read: " + err.Error()})
	}
	return data != nil && json.Unmarshal(data, into) == nil
}

// save keeps what was paid for, even when the run has just been interrupted.
func (r *Reviewer) save(ctx context.Context, key string, value any) {
	if r.Store == nil {
		return
	}
	data, err := json.Marshal(value)
	if err == nil {
		err = r.Store.SaveAnswer(context.WithoutCancel(ctx), key, data)
	}
	if err != nil {
		r.Emit(run.Warning{Message: "an answer was not saved, so a later run will ask again: " + err.Error()})
	}
}

// stored returns the answer under a key, if the files that it rests on are unchanged.
func (r *Reviewer) stored(ctx context.Context, key string) *Answer {
	var answer Answer
	if !r.load(ctx, key, &answer) || !unchanged(r.x, answer.Files) {
		return nil
	}
	return &answer
}

func (r *Reviewer) countReuse() {
	r.lock.Lock()
	defer r.lock.Unlock()
	r.reused++
}

// A failure is why one task has no answer, besides the model's errors.
type failure struct {
	reason run.GapReason
	detail string
}

func (f failure) Error() string { return cmp.Or(f.detail, string(f.reason)) }

// ErrQueued says that a task waits for a coding agent.
var ErrQueued error = failure{reason: run.GapQueued}

// errShrunk says that a task must be built again for a smaller window.
var errShrunk = errors.New("the window is smaller than the task")

// A frame is the window that a task is built for.
type frame struct {
	window int
	tools  bool
}

func frameOf(window int, tools bool) frame { return frame{window, tools && window >= smallWindow} }

// planned is the frame that keys and plans go by. It does not depend on what a server says later.
func (r *Reviewer) planned() frame { return frameOf(r.Settings.Info().Window, true) }

func (f frame) output() int { return min(llm.DefaultMaxOutput, f.window/4) }

// room returns the tokens that are left for a pack. It keeps some back for lookups, a repair and miscounting.
func (f frame) room(instructions string) int {
	free := f.window - f.output() - llm.EstimateTokens(instructions) - agent.Overhead(f.tools)
	if f.tools {
		return free * 3 / 5
	}
	return free*9/10 - 150
}

func (r *Reviewer) noRoom(f frame) error {
	hint := "raise context_size in the profile, and the server's own context size with it"
	r.lock.Lock()
	defer r.lock.Unlock()
	if r.client != nil {
		hint = r.client.WindowHint()
	}
	return failure{run.GapNoRoom, fmt.Sprintf("no pack fits a context window of %d tokens; %s", f.window, hint)}
}

// resolve gets a task answered and stores the answer. ask puts the question to the model, built for the
// frame that the server turns out to have. It is called again for as long as that keeps shrinking.
func (r *Reviewer) resolve(ctx context.Context, task *Task, ask func(frame) (*Answer, error)) (*Answer, error) {
	if answer := r.stored(ctx, task.Key); answer != nil {
		r.countReuse()
		return answer, nil
	}
	if r.StoredOnly {
		return nil, failure{reason: run.GapInterrupted}
	}
	if r.Settings.Provider == llm.Agent {
		r.lock.Lock()
		defer r.lock.Unlock()
		r.queued = append(r.queued, task)
		return nil, ErrQueued
	}
	for {
		if err := r.ready(ctx); err != nil {
			return nil, err
		}
		r.lock.Lock()
		now := frameOf(r.window, !r.noTools.Load())
		r.lock.Unlock()
		answer, err := ask(now)
		if err == nil {
			r.save(ctx, task.Key, answer)
		}
		if !errors.Is(err, errShrunk) {
			return answer, err
		}
	}
}

// ask runs the agent on a task that fits the frame.
func (r *Reviewer) ask(ctx context.Context, task *Task, f frame, limits agent.Limits) (*Answer, error) {
	limits.Window, limits.NoTools = f.window, !f.tools
	limits.Output = min(f.output(), cmp.Or(limits.Output, f.output()))
	var answer *Answer
	var faults []string
	outcome, err := agent.Run(ctx, r.client, r.x, task.Task, limits, func(reply string) []string {
		var next *Answer
		next, faults = task.Check(r.x, reply, answer)
		answer = cmp.Or(next, answer)
		return faults
	})
	kind := llm.KindOf(err)
	r.lock.Lock()
	if kind.Fatal() && !llm.KindOf(r.halt).Fatal() || kind.Limit() && r.halt == nil {
		r.halt = err
	}
	tooLong := (kind == llm.Overflow || kind == llm.Truncated) && outcome.Answers == 0
	if told := r.client.Info().Window; tooLong && told < f.window {
		r.window = min(r.window, told)
	} else if tooLong {
		r.window = min(r.window, f.window/2, outcome.Size+limits.Output/2)
	}
	r.lock.Unlock()
	if kind == llm.NoTools && f.tools {
		if !r.noTools.Swap(true) {
			r.Emit(run.Warning{Message: "the model cannot call tools, so it gets each pack with one question and can look nothing up"})
		}
		return nil, errShrunk
	}
	if tooLong {
		return nil, errShrunk
	}

	// A repair that the run had no time for must stay undone, or its findings would be dropped for good.
	if answer == nil || kind.Fatal() || kind.Limit() || kind == llm.Unavailable || err != nil && ctx.Err() != nil {
		return answer, cmp.Or[error](err, failure{run.GapUnusable, strings.Join(faults[:min(len(faults), 2)], "; ")})
	}
	if answer.Incomplete != "" {
		return answer, cmp.Or[error](err, failure{run.GapUnusable, answer.Incomplete})
	}
	maps.Copy(answer.Files, digests(r.x, outcome.Read...))
	if outcome.FailedLookup {
		doubt(answer.Verdict, "a lookup that it needed failed")
	}
	return answer, nil
}

// gap describes the error that left a task undone.
func (r *Reviewer) gap(err error) run.Gap {
	if f, ok := errors.AsType[failure](err); ok {
		return run.Gap{Reason: f.reason, Detail: f.detail}
	}
	if errors.Is(err, agent.ErrTurns) || errors.Is(err, agent.ErrTokens) {
		return run.Gap{Reason: run.GapTurns}
	}
	if llm.KindOf(err) == "" && llm.KindOf(r.Halt()).Fatal() {
		err = r.Halt() // the task was cut short because another one failed
	}
	switch kind := llm.KindOf(err); {
	case kind != "":
		return run.Gap{Reason: run.GapReason(kind), Detail: err.Error()}
	case errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded):
		return run.Gap{Reason: run.GapInterrupted}
	}
	return run.Gap{Reason: run.GapReason(llm.Rejected), Detail: err.Error()}
}

// each runs work on count tasks, in order and in parallel. Every task gets its turn even after a halt,
// since its answer may be in the store. A fatal failure ends the calls that are under way.
func (r *Reviewer) each(ctx context.Context, phase run.Phase, count int, work func(ctx context.Context, i int)) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	parallel := max(r.Settings.Parallel, 1)
	if r.Settings.Provider == llm.Agent {
		parallel = 1 // the queue keeps this order
	}
	progress := r.newProgress(phase, count, parallel)
	var next atomic.Int64
	var workers sync.WaitGroup
	for range min(parallel, count) {
		workers.Go(func() {
			for i := int(next.Add(1)) - 1; i < count; i = int(next.Add(1)) - 1 {
				progress.time(func() { work(ctx, i) })
				if llm.KindOf(r.Halt()).Fatal() {
					cancel()
				}
			}
		})
	}
	workers.Wait()
}
