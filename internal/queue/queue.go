// Package queue hands a review's tasks to the user's own coding agents, and takes their answers.
// An answer passes the same checks as a model's and goes to the same store, where the next run finds it.
package queue

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/lookup"
	"github.com/sluice/sluice/internal/repo"
	"github.com/sluice/sluice/internal/review"
	"github.com/sluice/sluice/internal/store"
)

const (
	// DefaultLease is how long a task stays with an agent before another may take it.
	DefaultLease = 30 * time.Minute
	// MaxAnswer is the most bytes of an answer.
	MaxAnswer = 1 << 20
	// IDLength is the length of a task's id.
	IDLength = 12
)

// Why a task takes no answer.
var (
	ErrGone  = errors.New("it may be answered already")
	ErrStale = errors.New("the code has changed since this task was queued, so the task is withdrawn")
)

// A Queue is one repository's tasks. Any number of processes may work on it at once.
type Queue struct {
	Store *store.Store
	Repo  *repo.Repo
}

// ID is how an agent names a task.
func ID(task *review.Task) string { return task.Key[:IDLength] }

func row(task *review.Task) (store.Task, error) {
	data, err := json.Marshal(task)
	return store.Task{Key: task.Key, Data: data, Lasting: task.Kind == review.KindFix}, err
}

// Put queues tasks. With replace, those of the last run make way for them.
func (q Queue) Put(ctx context.Context, view lookup.View, tasks []*review.Task, replace bool) error {
	rows := make([]store.Task, len(tasks))
	data, err := json.Marshal(view)
	for i := 0; i < len(tasks) && err == nil; i++ {
		rows[i], err = row(tasks[i])
	}
	if err != nil {
		return err
	}
	return q.Store.Enqueue(ctx, q.Repo.Root, data, rows, replace)
}

// Count returns the tasks that nobody has, and those that agents are working on.
func (q Queue) Count(ctx context.Context) (free, taken int, err error) {
	return q.Store.CountTasks(ctx, q.Repo.Root, time.Now())
}

// Held returns the ids of the tasks that an agent has taken and not answered.
func (q Queue) Held(ctx context.Context, agent string) (ids []string, err error) {
	keys, err := q.Store.HeldTasks(ctx, q.Repo.Root, agent, time.Now())
	for key := range strings.FieldsSeq(keys) {
		ids = append(ids, key[:IDLength])
	}
	return ids, err
}

// Next gives an agent the most urgent task that nobody has, or nil. The agent's name may be empty.
func (q Queue) Next(ctx context.Context, agent string, lease time.Duration) (*review.Task, error) {
	now := time.Now()
	stored, err := q.Store.Lease(ctx, q.Repo.Root, agent, now, now.Add(lease))
	if stored == nil || err != nil {
		return nil, err
	}
	task := &review.Task{}
	return task, json.Unmarshal(stored.Data, task)
}

// Task returns a task by its id.
func (q Queue) Task(ctx context.Context, id string) (*review.Task, error) {
	task, _, err := q.find(ctx, id)
	return task, err
}

func gone(id string) error {
	return fmt.Errorf("no task %q waits in this repository; %w, so run: sluice task next", id, ErrGone)
}

func (q Queue) find(ctx context.Context, id string) (*review.Task, *store.Task, error) {
	if id = strings.ToLower(strings.TrimSpace(id)); len(id) < IDLength {
		return nil, nil, fmt.Errorf("a task's id has %d characters; sluice task next prints it", IDLength)
	}
	stored, err := q.Store.Task(ctx, q.Repo.Root, id)
	if stored == nil || err != nil {
		return nil, nil, cmp.Or(err, gone(id))
	}
	task := &review.Task{}
	return task, stored, json.Unmarshal(stored.Data, task)
}

// A Receipt says what became of an answer.
type Receipt struct {
	Accepted bool `json:"accepted"`
	// Findings counts those of a hunt that were kept, and Verdict is what a judgement counts as.
	Findings *int           `json:"findings,omitempty"`
	Verdict  finding.Result `json:"verdict,omitempty"`
	// Faults say why it was rejected, or which parts of an accepted repair did not count.
	Faults []string `json:"faults"`
}

// Submit checks an answer. The first with faults is rejected. Of the next, as of a model's repair,
// whatever passes is kept. An answer that cannot be used at all leaves the task open, however often it comes.
func (q Queue) Submit(ctx context.Context, id, reply string) (Receipt, error) {
	task, stored, err := q.find(ctx, id)
	if err != nil {
		return Receipt{}, err
	}
	x, err := q.index(ctx)
	if err != nil {
		return Receipt{}, err
	}
	if task.Stale(x) {
		return Receipt{}, cmp.Or(q.Store.Finish(ctx, q.Repo.Root, task.Key, nil, nil), fmt.Errorf("%w; run the scan again to queue it anew", ErrStale))
	}
	var earlier *review.Answer
	if stored.Rejected != nil {
		if err := json.Unmarshal(stored.Rejected, &earlier); err != nil {
			return Receipt{}, err
		}
	}
	answer, faults := task.Check(x, reply, earlier)
	receipt := Receipt{Faults: append([]string{}, faults...)}
	receipt.Accepted = answer != nil && answer.Incomplete == "" && (len(faults) == 0 || earlier != nil)
	if answer = cmp.Or(answer, earlier); answer == nil {
		return receipt, nil
	}
	answer.Agent = stored.Agent
	data, err := json.Marshal(answer)
	if err != nil {
		return Receipt{}, err
	}
	if !receipt.Accepted {
		return receipt, q.Store.Reject(ctx, q.Repo.Root, task.Key, data)
	}
	if task.Kind == review.KindHunt {
		receipt.Findings = new(len(answer.Findings))
	} else if answer.Verdict != nil {
		receipt.Verdict = answer.Verdict.Result
	}
	var next *store.Task
	if follower := task.Next(answer); follower != nil {
		queued, err := row(follower)
		if err != nil {
			return Receipt{}, err
		}
		queued.Follows, next = stored.Agent, &queued
	}
	if err = q.Store.Finish(ctx, q.Repo.Root, task.Key, data, next); errors.Is(err, store.ErrNotFound) {
		err = gone(id)
	}
	return receipt, err
}

// index opens the files that the run which queued the tasks could see.
func (q Queue) index(ctx context.Context) (*lookup.Index, error) {
	var view lookup.View
	data, err := q.Store.QueueView(ctx, q.Repo.Root)
	if err == nil {
		err = json.Unmarshal(data, &view)
	}
	return lookup.New(view, q.Repo.Read, nil), err
}
