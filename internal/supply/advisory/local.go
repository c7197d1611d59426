package advisory

import (
	"cmp"
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	_ "modernc.org/sqlite" // the driver

	"github.com/sluice/sluice/internal/repo"
	"github.com/sluice/sluice/internal/supply"
)

// The local database is a folder with one SQLite file for each ecosystem. A file is written once and then renamed into place,
// so readers need no lock and no right to write.
const (
	copySuffix = ".db"
	// format changes when an older program would misread a file.
	format = 2
	schema = `
		CREATE TABLE about (json TEXT NOT NULL);
		CREATE TABLE records (number INTEGER PRIMARY KEY, text TEXT NOT NULL);
		CREATE TABLE entries (name TEXT NOT NULL, record INTEGER NOT NULL, release TEXT NOT NULL, ranges TEXT NOT NULL, notes TEXT NOT NULL, versions TEXT NOT NULL);
		CREATE TABLE sums (name TEXT PRIMARY KEY, sum INTEGER NOT NULL) WITHOUT ROWID;`
)

// A Copy is one ecosystem's part of the local database.
type Copy struct {
	Ecosystem supply.Ecosystem `json:"ecosystem"`
	// Date is when its advisories were current.
	Date    time.Time `json:"date"`
	Records int       `json:"records"`
	// Releases are those of a distribution that its records name.
	Releases []string `json:"releases,omitempty"`
	// Origin is the address or path that it came from.
	Origin string `json:"origin"`
}

// Days returns the copy's age in whole days.
func (c Copy) Days() int { return max(0, int(time.Since(c.Date)/day)) }

// IsStale reports whether a copy is too old for the source to pass a package on it.
func (s Source) IsStale(c Copy) bool { return time.Since(c.Date) > cmp.Or(s.MaxAge, DefaultMaxAge) }

type about struct {
	Copy
	Format int `json:"format"`
}

func copyPath(dir string, e supply.Ecosystem) string { return filepath.Join(dir, string(e)+copySuffix) }

// held lists the ecosystems that have a copy in dir.
func held(dir string) ([]supply.Ecosystem, error) {
	files, err := os.ReadDir(dir)
	if dir == "" || repo.IsAbsent(err) {
		return nil, nil
	}
	var ecosystems []supply.Ecosystem
	for _, file := range files {
		if name, ok := strings.CutSuffix(file.Name(), copySuffix); ok && isKnown(supply.Ecosystem(name)) {
			ecosystems = append(ecosystems, supply.Ecosystem(name))
		}
	}
	return ecosystems, err
}

// Copies describes the local database. It returns the sound copies even when others cannot be read.
func (s Source) Copies(ctx context.Context) ([]Copy, error) {
	ecosystems, err := held(s.Dir)
	var copies []Copy
	for _, e := range ecosystems {
		c, failure := describeCopy(ctx, s.Dir, e)
		if err = cmp.Or(err, failure); failure == nil {
			copies = append(copies, c)
		}
	}
	return copies, err
}

func describeCopy(ctx context.Context, dir string, e supply.Ecosystem) (c Copy, err error) {
	err = readCopy(ctx, dir, e, func(_ *sql.Conn, found Copy) error {
		c = found
		return nil
	})
	return c, err
}

func openFile(name, options string) (*sql.DB, error) {
	name, err := filepath.Abs(name)
	if err != nil {
		return nil, err
	}
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(name), "/"), RawQuery: options}
	return sql.Open("sqlite", address.String())
}

// readCopy gives read one connection, which sees one file to its end even if that is replaced meanwhile.
func readCopy(ctx context.Context, dir string, e supply.Ecosystem, read func(*sql.Conn, Copy) error) (err error) {
	defer func() {
		if err != nil {
			err = fmt.Errorf("the local %s advisories cannot be read (%w); replace them with sluice db update %s, or sluice db import PATH", e, err, word(e))
		}
	}()
	db, err := openFile(copyPath(dir, e), "mode=ro&immutable=1")
	if err != nil {
		return err
	}
	defer db.Close()
	conn, err := db.Conn(ctx)
	if err != nil {
		return err
	}
	defer conn.Close()
	var a about
	if err := scanJSON(conn.QueryRowContext(ctx, "SELECT json FROM about"), &a); err != nil {
		return err
	}
	if a.Format != format || a.Ecosystem != e {
		return errors.New("the file is from another version of Sluice, or was renamed")
	}
	return read(conn, a.Copy)
}

func scanJSON(row *sql.Row, value any) error {
	var data []byte
	if err := row.Scan(&data); err != nil {
		return err
	}
	return json.Unmarshal(data, value)
}

func (s Source) matchLocally(ctx context.Context, subjects []*subject, result *Result) {
	byEcosystem := map[supply.Ecosystem][]*subject{}
	for _, subject := range subjects {
		if e := subject.key.Ecosystem; isKnown(e) {
			byEcosystem[e] = append(byEcosystem[e], subject)
		} else {
			result.missUnknown(subject)
		}
	}
	for _, e := range slices.Sorted(maps.Keys(byEcosystem)) {
		subjects := byEcosystem[e]
		if _, err := os.Stat(copyPath(s.Dir, e)); repo.IsAbsent(err) {
			result.miss(fmt.Sprintf("the local database has no %s advisories; run sluice db update %s, or sluice db import PATH", e, word(e)), subjects...)
			continue
		}
		err := readCopy(ctx, s.Dir, e, func(conn *sql.Conn, c Copy) error {
			result.Copies = append(result.Copies, c)
			if s.IsStale(c) {
				result.miss(fmt.Sprintf("the local %s advisories date from %s, and policy allows %d days; run sluice db update %s, or sluice db import PATH",
					e, c.Date.Format(time.DateOnly), cmp.Or(s.MaxAge, DefaultMaxAge)/day, word(e)), subjects...).Stale = true
			}
			return matchCopy(ctx, conn, c, subjects, result)
		})
		if err != nil {
			result.miss(err.Error(), subjects...)
		}
	}
}

func matchCopy(ctx context.Context, conn *sql.Conn, c Copy, subjects []*subject, result *Result) error {
	all, byName := orders{}, map[string][]*subject{}
	for _, s := range subjects {
		switch {
		case s.release != "" && !slices.ContainsFunc(c.Releases, func(recorded string) bool { return covers(recorded, s.release) }) && len(c.Releases) > 0:
			result.miss(fmt.Sprintf("no local advisory is about %s; run sluice db update %s, or move to a release that is still supported", s.Ecosystem, word(c.Ecosystem)), s)
		case s.version != "" && all.of(c.Ecosystem, ecosystemRange).parse(s.version) == nil:
			result.miss(fmt.Sprintf("their versions are not valid in %s; correct them where they are declared", c.Ecosystem), s)
		default:
			byName[s.key.Name] = append(byName[s.key.Name], s)
		}
	}
	records, err := readEntries(ctx, conn, c.Ecosystem, slices.Sorted(maps.Keys(byName)))
	if err != nil {
		return err
	}
	hits, texts := map[*subject][]hit{}, map[int64]*text{}
	for key, entries := range records {
		for _, s := range byName[key.name] {
			if h := all.hit(s, entries); len(h.matched) > 0 {
				if texts[key.number] == nil {
					texts[key.number] = &text{}
				}
				h.text = texts[key.number]
				hits[s] = append(hits[s], h)
			}
		}
	}
	if err := readTexts(ctx, conn, texts); err != nil {
		return err
	}
	for s, found := range hits {
		result.add(s, all.merge(s, found))
	}
	return nil
}
