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
