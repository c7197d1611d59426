package store

import (
	"bytes"
	"compress/gzip"
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/sluice/sluice/internal/run"
)

// KeptRuns is how many runs of each repository the store keeps.
const KeptRuns = 100

// ErrNotFound says that no stored run fits.
var ErrNotFound = errors.New("no such run")

// Save adds a run, and drops that repository's runs beyond the latest KeptRuns.
func (s *Store) Save(ctx context.Context, record *run.Record) error {
	entry, err := json.Marshal(record.Entry())
	if err != nil {
		return err
	}
	parts := make(chan [][]byte, 1)
	go func() { parts <- split(&record.Result) }()
	var packed bytes.Buffer
	packer, _ := gzip.NewWriterLevel(&packed, gzip.BestSpeed) // the level is valid
	err = errors.Join(json.NewEncoder(packer).Encode(record), packer.Close())
	quick := <-parts
	if err != nil {
		return err
	}
	summary := record.Result.Summary
	ids := " " + strings.Join(slices.Collect(maps.Keys(record.Anchors)), " ")
	return s.change(ctx, func(tx *sql.Tx) error {
		if _, err := tx.ExecContext(ctx, "INSERT INTO runs (id, root, entry, finding_ids, record) VALUES (?, ?, ?, ?, ?)",
			summary.RunID, summary.Subject.Root, entry, ids, packed.Bytes()); err != nil {
			return err
		}
		for _, part := range quick {
			if _, err := tx.ExecContext(ctx, "INSERT INTO parts (run, part) SELECT seq, ? FROM runs WHERE id = ?", part, summary.RunID); err != nil {
				return err
			}
		}
		const old = "(SELECT seq FROM runs WHERE root = ? ORDER BY seq DESC LIMIT -1 OFFSET ?)"
		_, err := tx.ExecContext(ctx, "DELETE FROM parts WHERE run IN "+old, summary.Subject.Root, KeptRuns)
		if err == nil {
			_, err = tx.ExecContext(ctx, "DELETE FROM runs WHERE seq IN "+old, summary.Subject.Root, KeptRuns)
		}
		return err
	})
}

// History returns a repository's runs, newest first.
func (s *Store) History(ctx context.Context, root string) ([]run.Entry, error) {
	rows, err := s.column(ctx, "SELECT entry FROM runs WHERE root = ? ORDER BY seq DESC", root)
	if err != nil {
		return nil, err
	}
	entries := make([]run.Entry, len(rows))
	for i, row := range rows {
		if err := json.Unmarshal([]byte(row), &entries[i]); err != nil {
			return nil, fmt.Errorf("a stored run is damaged: %w", err)
		}
	}
	return entries, nil
}

// Roots returns the repositories that have runs, the last scanned first.
func (s *Store) Roots(ctx context.Context) ([]string, error) {
	return s.column(ctx, "SELECT root FROM runs GROUP BY root ORDER BY max(seq) DESC")
}

// Run returns the one run whose id starts with prefix.
func (s *Store) Run(ctx context.Context, prefix string) (*run.Record, error) {
	ids, err := s.column(ctx, "SELECT id FROM runs WHERE ?1 != '' AND instr(id, ?1) = 1 ORDER BY seq DESC LIMIT 2", prefix)
	if err != nil {
		return nil, err
	}
	if len(ids) > 1 {
		return nil, fmt.Errorf("%q starts several runs' ids, such as %s and %s; give more of it", prefix, ids[0], ids[1])
	}
	return s.record(ctx, "SELECT record FROM runs WHERE id = ?", strings.Join(ids, ""))
}

// RunWithFinding returns the newest run that has a finding whose id starts with prefix.
// The runs of the repository at root come before all others.
func (s *Store) RunWithFinding(ctx context.Context, root, prefix string) (*run.Record, error) {
	return s.record(ctx, `SELECT record FROM runs WHERE seq =
		(SELECT seq FROM runs WHERE instr(finding_ids, ' ' || ?) ORDER BY root = ? DESC, seq DESC LIMIT 1)`, prefix, root)
}

func (s *Store) record(ctx context.Context, query string, args ...any) (*run.Record, error) {
	rows, err := s.column(ctx, query, args...)
	if err != nil {
		return nil, err
	}
	if len(rows) == 0 {
		return nil, ErrNotFound
	}
	var record run.Record
	unpacker, err := gzip.NewReader(strings.NewReader(rows[0]))
	if err == nil {
		err = json.NewDecoder(unpacker).Decode(&record)
	}
	if err != nil {
		return nil, fmt.Errorf("the stored run is damaged: %w", err)
	}
	return &record, nil
}

// column runs a query that selects one column.
func (s *Store) column(ctx context.Context, query string, args ...any) ([]string, error) {
	return collect(ctx, s, func(rows *sql.Rows, value *string) error { return rows.Scan(value) }, query, args...)
}

// collect runs a query, and reads each row into a value.
func collect[T any](ctx context.Context, s *Store, read func(*sql.Rows, *T) error, query string, args ...any) ([]T, error) {
	rows, err := s.db.QueryContext(ctx, query, args...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	var values []T
	for rows.Next() {
		var value T
		if err := read(rows, &value); err != nil {
			return nil, err
		}
		values = append(values, value)
	}
	return values, rows.Err()
}
