package store

import (
	"context"
	"database/sql"
	"errors"
	"time"
)

const answerTables = `CREATE TABLE answers (key TEXT PRIMARY KEY, answer BLOB NOT NULL);
	CREATE TABLE queues (root TEXT PRIMARY KEY, view BLOB NOT NULL); -- the files that answers may cite
	CREATE TABLE tasks (
		root         TEXT NOT NULL,
		key          TEXT NOT NULL,
		place        INTEGER NOT NULL,
		task         BLOB NOT NULL,
		lasting      INTEGER NOT NULL,
		follows      TEXT NOT NULL,
		agent        TEXT NOT NULL DEFAULT '',
		leased_until INTEGER NOT NULL DEFAULT 0, -- Unix milliseconds
		rejected     BLOB,
		PRIMARY KEY (root, key)
	);
	CREATE TABLE commands (folder TEXT NOT NULL, name TEXT NOT NULL, command BLOB NOT NULL, PRIMARY KEY (folder, name));`

// blob reads one value, which is nil if there is no such row.
func (s *Store) blob(ctx context.Context, query string, args ...any) (data []byte, err error) {
	if err = s.db.QueryRowContext(ctx, query, args...).Scan(&data); errors.Is(err, sql.ErrNoRows) {
		return nil, nil
	}
	return data, err
}

// Answer returns a model's answer, or nil.
func (s *Store) Answer(ctx context.Context, key string) ([]byte, error) {
	return s.blob(ctx, "SELECT answer FROM answers WHERE key = ?", key)
}

const saveAnswer = "INSERT OR REPLACE INTO answers (key, answer) VALUES (?, ?)"

// SaveAnswer keeps a model's answer.
func (s *Store) SaveAnswer(ctx context.Context, key string, answer []byte) error {
	_, err := s.db.ExecContext(ctx, saveAnswer, key, answer)
	return err
}

// A Task waits in one repository's queue.
type Task struct {
	Key  string
	Data []byte
	// Lasting is set for a task that no scan asked for, and that the next scan therefore leaves.
	Lasting bool
	// Follows names the agent whose answer led to the task. That agent gets it last, and not while another is at work.
	Follows string
	// Agent names the last agent to take it.
	Agent string
	// Rejected is what the queue noted of a rejected answer. It is nil before the first.
	Rejected []byte
}

// Enqueue adds tasks in order. With replace, it drops the others that are not lasting.
// A task that is there already stays with the agent that has it.
func (s *Store) Enqueue(ctx context.Context, root string, view []byte, tasks []Task, replace bool) error {
	return s.change(ctx, func(tx *sql.Tx) error {
		_, err := tx.ExecContext(ctx, "INSERT OR REPLACE INTO queues (root, view) VALUES (?, ?)", root, view)
		if err == nil && replace {
			_, err = tx.ExecContext(ctx, "UPDATE tasks SET place = -1 WHERE root = ? AND NOT lasting", root)
		}
		for i := 0; i < len(tasks) && err == nil; i++ {
			err = insertTask(ctx, tx, root, tasks[i], i)
		}
		if err == nil {
			_, err = tx.ExecContext(ctx, "DELETE FROM tasks WHERE root = ? AND place < 0", root)
		}
		return err
	})
}

func insertTask(ctx context.Context, tx *sql.Tx, root string, t Task, place int) error {
	_, err := tx.ExecContext(ctx, `INSERT INTO tasks (root, key, place, task, lasting, follows) VALUES (?, ?, ?, ?, ?, ?)
		ON CONFLICT DO UPDATE SET place = excluded.place, task = excluded.task`, root, t.Key, place, t.Data, t.Lasting, t.Follows)
	return err
}

// QueueView returns the view that came with a repository's tasks.
func (s *Store) QueueView(ctx context.Context, root string) ([]byte, error) {
	return s.blob(ctx, "SELECT view FROM queues WHERE root = ?", root)
}

func scanTask(row *sql.Row) (*Task, error) {
	var t Task
	err := row.Scan(&t.Key, &t.Data, &t.Agent, &t.Rejected)
	if errors.Is(err, sql.ErrNoRows) {
		return nil, nil
	}
	return &t, err
}

// Lease gives an agent the first task that nobody has, until a time. It returns nil if there is none.
// Each lease starts with no rejected answer.
func (s *Store) Lease(ctx context.Context, root, agent string, now, until time.Time) (*Task, error) {
	return scanTask(s.db.QueryRowContext(ctx, `UPDATE tasks SET agent = ?2, leased_until = ?4, rejected = NULL WHERE rowid =
		(SELECT rowid FROM tasks WHERE root = ?1 AND leased_until <= ?3
			AND NOT (follows != '' AND follows = ?2 AND EXISTS (SELECT 1 FROM tasks WHERE root = ?1 AND agent != ?2 AND leased_until > ?3))
			ORDER BY follows != '' AND follows = ?2, place LIMIT 1)
		RETURNING key, task, agent, rejected`, root, agent, now.UnixMilli(), until.UnixMilli()))
}

// Task returns the task whose key starts with prefix, or nil.
func (s *Store) Task(ctx context.Context, root, prefix string) (*Task, error) {
	return scanTask(s.db.QueryRowContext(ctx, "SELECT key, task, agent, rejected FROM tasks WHERE root = ? AND instr(key, ?) = 1", root, prefix))
}

// CountTasks counts the tasks that nobody has, and those that an agent has.
func (s *Store) CountTasks(ctx context.Context, root string, now time.Time) (free, taken int, err error) {
	err = s.db.QueryRowContext(ctx, "SELECT count(*) FILTER (WHERE leased_until <= ?2), count(*) FILTER (WHERE leased_until > ?2) FROM tasks WHERE root = ?1",
		root, now.UnixMilli()).Scan(&free, &taken)
	return free, taken, err
}

// HeldTasks returns the keys of the tasks that an agent has, with spaces between.
func (s *Store) HeldTasks(ctx context.Context, root, agent string, now time.Time) (string, error) {
	keys, err := s.blob(ctx, "SELECT group_concat(key, ' ' ORDER BY place) FROM tasks WHERE root = ? AND agent = ? AND leased_until > ?", root, agent, now.UnixMilli())
	return string(keys), err
}

// Reject notes a rejected answer.
func (s *Store) Reject(ctx context.Context, root, key string, note []byte) error {
	_, err := s.db.ExecContext(ctx, "UPDATE tasks SET rejected = ? WHERE root = ? AND key = ?", note, root, key)
	return err
}

// Finish removes a task, keeps its answer if it has one, and queues what follows from that.
// It returns ErrNotFound if the task is gone, as when another agent was quicker.
func (s *Store) Finish(ctx context.Context, root, key string, answer []byte, next *Task) error {
	return s.change(ctx, func(tx *sql.Tx) error {
		var place int
		err := tx.QueryRowContext(ctx, "DELETE FROM tasks WHERE root = ? AND key = ? RETURNING place", root, key).Scan(&place)
		if errors.Is(err, sql.ErrNoRows) {
			return ErrNotFound
		}
		if err == nil && answer != nil {
			_, err = tx.ExecContext(ctx, saveAnswer, key, answer)
		}
		if err == nil && next != nil {
			err = insertTask(ctx, tx, root, *next, place)
		}
		return err
	})
}
