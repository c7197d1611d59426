// Package store keeps runs, approvals, paid answers and queued tasks in one SQLite file, which several processes may use at once.
package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"
	"modernc.org/sqlite"
)

// migrations bring the schema up to date. Its version is the number applied, so only ever append.
var migrations = []string{
	`CREATE TABLE runs (
		seq         INTEGER PRIMARY KEY,
		id          TEXT NOT NULL UNIQUE,
		root        TEXT NOT NULL,
		entry       BLOB NOT NULL, -- run.Entry, as JSON
		finding_ids TEXT NOT NULL, -- each after a space
		record      BLOB NOT NULL  -- run.Record, as gzipped JSON
	);
	CREATE INDEX runs_by_root ON runs (root, seq);
	CREATE TABLE approvals (root TEXT PRIMARY KEY, digest TEXT NOT NULL);`,
	answerTables,
	appTables,
}

const (
	fileName   = "sluice.db"
	lockSuffix = ".lock"
)

// Files lists the files of the store in folder.
func Files(folder string) []string {
	name := filepath.Join(folder, fileName)
	return []string{name, name + "-wal", name + "-shm", name + lockSuffix}
}

// A Store is an open state folder.
type Store struct{ db *sql.DB }

// Open opens the store in folder, and makes it if need be.
func Open(ctx context.Context, folder string) (*Store, error) {
	name, err := filepath.Abs(filepath.Join(folder, fileName))
	if err != nil {
		return nil, err
	}
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return nil, err
	}
	// Runs quote the user's code, so the file is private even in a shared folder. SQLite's own files copy its mode.
	// It is opened only when new: closing any handle on it would drop this process's locks.
	if file, err := os.OpenFile(name, os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o600); err == nil {
		file.Close()
	} else if !errors.Is(err, os.ErrExist) {
		return nil, err
	}
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(name), "/"),
		RawQuery: "_txlock=immediate&_pragma=busy_timeout(10000)&_pragma=synchronous(normal)"}
	db, err := sql.Open("sqlite", address.String())
	if err != nil {
		return nil, err
	}
	db.SetMaxOpenConns(1)
	s := &Store{db}
	if err := s.migrate(ctx, name+lockSuffix); err != nil {
		db.Close()
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return s, nil
}

// Close releases the store.
func (s *Store) Close() error { return s.db.Close() }

func (s *Store) version(ctx context.Context) (int, error) {
	var version int
	if err := s.db.QueryRowContext(ctx, "PRAGMA user_version").Scan(&version); err != nil {
		const corrupt, notADatabase = 11, 26
		if failure, ok := errors.AsType[*sqlite.Error](err); ok && (failure.Code()&0xff == corrupt || failure.Code()&0xff == notADatabase) {
			return 0, fmt.Errorf("%w; if the file is damaged, delete it to start a new history", err)
		}
		return 0, fmt.Errorf("%w; check that its disk has room and can be written to", err)
	}
	if version > len(migrations) {
		return 0, errors.New("a newer Sluice wrote it; upgrade, or set SLUICE_STATE_DIR to another folder")
	}
	return version, nil
}

func (s *Store) migrate(ctx context.Context, lockFile string) error {
	if version, err := s.version(ctx); err != nil || version == len(migrations) {
		return err
	}
	// SQLite does not wait for another process when it changes the journal mode.
	lock := flock.New(lockFile)
	if err := lock.Lock(); err != nil {
		return err
	}
	defer lock.Close()
	version, err := s.version(ctx)
	if err != nil || version == len(migrations) {
		return err
	}
	if _, err := s.db.ExecContext(ctx, "PRAGMA journal_mode = WAL"); err != nil {
		return err
	}
	return s.change(ctx, func(tx *sql.Tx) error {
		script := fmt.Sprintf("%s\nPRAGMA user_version = %d", strings.Join(migrations[version:], "\n"), len(migrations))
		_, err := tx.ExecContext(ctx, script)
		return err
	})
}

// change runs edit in one transaction.
func (s *Store) change(ctx context.Context, edit func(*sql.Tx) error) error {
	tx, err := s.db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	if err := edit(tx); err != nil {
		_ = tx.Rollback() // the edit's error is the one to report
		return err
	}
	return tx.Commit()
}

// Approved reports whether the user approved the policy with this digest in the repository at root.
func (s *Store) Approved(ctx context.Context, root, digest string) (bool, error) {
	var approved bool
	err := s.db.QueryRowContext(ctx, "SELECT count(*) > 0 FROM approvals WHERE root = ? AND digest = ?", root, digest).Scan(&approved)
	return approved, err
}

// Approve remembers an approval, in place of the repository's earlier one.
func (s *Store) Approve(ctx context.Context, root, digest string) error {
	_, err := s.db.ExecContext(ctx, "INSERT OR REPLACE INTO approvals (root, digest) VALUES (?, ?)", root, digest)
	return err
}
