package store

import (
	"context"
	"database/sql"
	"time"
)

// A Mark is a verdict that this user put in a repository's ledger.
type Mark struct {
	Seq     int64
	Finding string
	Made    time.Time
	// Entry is the ledger's entry, and Replaced is the one that was there before, or nil.
	Entry, Replaced []byte
}

// Marks returns a repository's marks, oldest first.
func (s *Store) Marks(ctx context.Context, root string) ([]Mark, error) {
	return collect(ctx, s, func(rows *sql.Rows, m *Mark) error {
		var made int64
		err := rows.Scan(&m.Seq, &m.Finding, &made, &m.Entry, &m.Replaced)
		m.Made = time.Unix(0, made)
		return err
	}, "SELECT seq, finding, made, entry, replaced FROM marks WHERE root = ? ORDER BY seq", root)
}

// AddMarks keeps marks.
func (s *Store) AddMarks(ctx context.Context, root string, marks []Mark) error {
	return s.change(ctx, func(tx *sql.Tx) error {
		for _, m := range marks {
			if _, err := tx.ExecContext(ctx, "INSERT INTO marks (root, finding, made, entry, replaced) VALUES (?, ?, ?, ?, ?)",
				root, m.Finding, m.Made.UnixNano(), m.Entry, m.Replaced); err != nil {
				return err
			}
		}
		return nil
	})
}

// DropMarks forgets marks that Marks returned.
func (s *Store) DropMarks(ctx context.Context, marks []Mark) error {
	return s.change(ctx, func(tx *sql.Tx) error {
		for _, m := range marks {
			if _, err := tx.ExecContext(ctx, "DELETE FROM marks WHERE seq = ?", m.Seq); err != nil {
				return err
			}
		}
		return nil
	})
}
