package store

import (
	"context"
	"database/sql"
	"time"
)

const appTables = `CREATE TABLE projects (root TEXT PRIMARY KEY, folder TEXT NOT NULL, opened TEXT NOT NULL); -- opened sorts with run ids
	CREATE TABLE marks (
		seq      INTEGER PRIMARY KEY,
		root     TEXT NOT NULL,
		finding  TEXT NOT NULL,
		made     INTEGER NOT NULL, -- Unix nanoseconds
		entry    BLOB NOT NULL,
		replaced BLOB
	);
	CREATE INDEX marks_by_root ON marks (root, seq);
	CREATE TABLE parts (run INTEGER NOT NULL, part BLOB NOT NULL);
	CREATE INDEX parts_by_run ON parts (run);
	ALTER TABLE commands ADD COLUMN root TEXT NOT NULL DEFAULT '';
	UPDATE commands SET root = folder;`

// A Project is a repository that was scanned, or opened in the app.
type Project struct {
	Root string
	// Folder is the part of it that was last opened, from Root.
	Folder string
}

// OpenProject makes a project the most recent one.
func (s *Store) OpenProject(ctx context.Context, p Project, now time.Time) error {
	_, err := s.db.ExecContext(ctx, "INSERT OR REPLACE INTO projects (root, folder, opened) VALUES (?, ?, ?)",
		p.Root, p.Folder, now.UTC().Format("20060102-150405.000000"))
	return err
}

// Projects returns the projects, the last opened or scanned first.
func (s *Store) Projects(ctx context.Context) ([]Project, error) {
	return collect(ctx, s, func(rows *sql.Rows, p *Project) error { return rows.Scan(&p.Root, &p.Folder) },
		`SELECT root, coalesce(max(folder), '.') FROM (
			SELECT root, folder, opened AS used FROM projects UNION ALL
			SELECT root, NULL, id FROM runs WHERE seq IN (SELECT max(seq) FROM runs GROUP BY root))
		GROUP BY root ORDER BY max(used) DESC`)
}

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
