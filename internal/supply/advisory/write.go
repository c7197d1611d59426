package advisory

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"github.com/sluice/sluice/internal/repo"
	"github.com/sluice/sluice/internal/supply"
)

const (
	scratchSuffix = ".tmp"
	retryTime     = 100 * time.Millisecond
	// renameAttempts outlasts a reader on Windows, where an open file cannot be replaced.
	renameAttempts = 100
)

// writing runs write as the folder's only writer. Scratch files are removed before, in case a writer was killed, and after.
func writing(ctx context.Context, dir string, write func() error) error {
	lock := flock.New(filepath.Join(dir, "lock"), flock.SetPermissions(0o666))
	err := os.MkdirAll(dir, 0o777)
	if err == nil {
		_, err = lock.TryLockContext(ctx, retryTime)
	}
	if err != nil {
		return fmt.Errorf("cannot write to %s: %w; set SLUICE_CACHE_DIR to a folder that you can write to", dir, repo.Cause(err))
	}
	defer lock.Close()
	sweep(dir)
	defer sweep(dir)
	return write()
}

// sweep is silent about what it cannot remove: the next writer tries again.
func sweep(dir string) {
	files, _ := os.ReadDir(dir)
	for _, file := range files {
		if strings.HasSuffix(file.Name(), scratchSuffix) {
			_ = os.Remove(filepath.Join(dir, file.Name()))
		}
	}
}

// A draft is a copy that is being written.
type draft struct {
	Copy
	path                string
	db                  *sql.DB
	tx                  *sql.Tx
	addRecord, addEntry *sql.Stmt
	releases            map[string]bool
	sums                map[string]uint32
	// seen holds the newest form of each record, and superseded the numbers of the older forms.
	seen       map[string]stamp
	superseded []int64
	last       int64
	// own is set once a record that stands is about this ecosystem alone.
	own bool
}

type stamp struct {
	modified time.Time
	// number is 0 for a withdrawn record.
	number int64
}

func newDraft(ctx context.Context, dir string, e supply.Ecosystem) (_ *draft, err error) {
	d := &draft{Copy: Copy{Ecosystem: e}, path: copyPath(dir, e), releases: map[string]bool{}, sums: map[string]uint32{}, seen: map[string]stamp{}}
	// The file counts only once it is renamed, so it needs no journal.
	if d.db, err = openFile(d.path+scratchSuffix, "_pragma=journal_mode(off)&_pragma=synchronous(off)&_pragma=temp_store(memory)"); err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			d.discard()
		}
	}()
	if d.tx, err = d.db.BeginTx(context.WithoutCancel(ctx), nil); err != nil {
		return nil, err
	}
	if _, err = d.tx.ExecContext(ctx, schema); err != nil {
		return nil, err
	}
	if d.addRecord, err = d.tx.PrepareContext(ctx, "INSERT INTO records VALUES (?, ?)"); err != nil {
		return nil, err
	}
	d.addEntry, err = d.tx.PrepareContext(ctx, "INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?)")
	return d, err
}

// encode is for values that always have a JSON form.
func encode(value any) string {
	data, _ := json.Marshal(value)
	return string(data)
}

// add writes a record with those of its entries that are about the draft's ecosystem.
func (d *draft) add(ctx context.Context, r *record, entries []*entry) error {
	ctx = context.WithoutCancel(ctx) // the driver would start a goroutine for each row
	now := stamp{modified: r.modified()}
	if now.modified.After(d.Date) && time.Until(now.modified) < day {
		d.Date = now.modified
	}
	if before, repeated := d.seen[r.ID]; repeated && !now.modified.After(before.modified) {
		return nil
	} else if before.number != 0 {
		d.superseded = append(d.superseded, before.number)
		d.Records--
	}
	if d.seen[r.ID] = now; r.Withdrawn != "" {
		return nil
	}
	d.last++
	d.Records++
	d.seen[r.ID] = stamp{now.modified, d.last}
	if _, err := d.addRecord.ExecContext(ctx, d.last, encode(r.text())); err != nil {
		return err
	}
	for _, e := range entries {
		if e.key.Ecosystem != d.Ecosystem {
			continue
		}
		if e.release != "" && slices.Contains(systems, d.Ecosystem) {
			d.releases[e.release] = true
		}
		stored := row{mention{e.key.Name, d.last}, e.release, encode(e.ranges), encode(e.notes), e.versions}
		d.sums[stored.name] += stored.sum()
		if _, err := d.addEntry.ExecContext(ctx, stored.name, stored.number, stored.release, stored.ranges, stored.notes, stored.versions); err != nil {
			return err
		}
	}
	return nil
}

// finish leaves a whole file on the disk, still under its scratch name.
func (d *draft) finish(ctx context.Context) error {
	d.Releases = slices.Sorted(maps.Keys(d.releases))
	d.Date = d.Date.UTC().Truncate(time.Second)
	if len(d.superseded) > 0 {
		const query = "DELETE FROM entries WHERE record IN (SELECT value FROM json_each(?)) RETURNING " + rowColumns
		err := eachRow(ctx, d.tx, query, d.superseded, func(rows *sql.Rows) error {
			var gone row
			err := gone.scan(rows)
			d.sums[gone.name] -= gone.sum()
			return err
		})
		if err != nil {
			return err
		}
	}
	if _, err := d.tx.ExecContext(ctx, "INSERT INTO sums SELECT key, value FROM json_each(?)", encode(d.sums)); err != nil {
		return err
	}
	if _, err := d.tx.ExecContext(ctx, "CREATE INDEX entries_by_name ON entries (name); INSERT INTO about VALUES (?)", encode(about{d.Copy, format})); err != nil {
		return err
	}
	if err := errors.Join(d.tx.Commit(), d.db.Close()); err != nil {
		return err
	}
	file, err := os.OpenFile(d.path+scratchSuffix, os.O_RDWR, 0)
	if err != nil {
		return err
	}
	return errors.Join(file.Sync(), file.Close())
}

// install replaces the ecosystem's copy in one step.
func (d *draft) install() error {
	for attempt := 1; ; attempt++ {
		err := os.Rename(d.path+scratchSuffix, d.path)
		if err == nil || runtime.GOOS != "windows" || attempt == renameAttempts {
			return err
		}
		time.Sleep(retryTime)
	}
}

// discard closes the draft. It does nothing to one that was finished.
func (d *draft) discard() {
	if d.tx != nil {
		_ = d.tx.Rollback()
	}
	_ = d.db.Close()
}
