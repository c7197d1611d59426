package advisory

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"maps"
	"slices"

	"github.com/zeebo/xxh3"
	_ "modernc.org/sqlite" // the driver

	"github.com/sluice/sluice/internal/supply"
)

// A mention is one record's word on one package.
type mention struct {
	name   string
	number int64
}

// A querier is a connection or a transaction.
type querier interface {
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
}

// eachRow runs a query whose one parameter is a list, as JSON.
func eachRow(ctx context.Context, conn querier, query string, list any, scan func(*sql.Rows) error) error {
	parameter, err := json.Marshal(list)
	if err != nil {
		return err
	}
	rows, err := conn.QueryContext(ctx, query, string(parameter))
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		if err := scan(rows); err != nil {
			return err
		}
	}
	return rows.Err()
}

// A row is an entry as it is stored.
type row struct {
	mention
	release, ranges, notes, versions string
}

const rowColumns = "name, record, release, ranges, notes, versions"

func (r *row) scan(rows *sql.Rows) error {
	return rows.Scan(&r.name, &r.number, &r.release, &r.ranges, &r.notes, &r.versions)
}

// sum is a row's part of its package's checksum. SQLite has none of its own, and damage that hid a row would pass the package.
// The checksums have a table to themselves, so that a check costs a look-up and not a reading of the whole file.
func (r *row) sum() uint32 {
	sum := uint64(r.number)
	for _, part := range [...]string{r.name, r.release, r.ranges, r.notes, r.versions} {
		sum = xxh3.HashStringSeed(part, sum)
	}
	return uint32(sum)
}

func readEntries(ctx context.Context, conn *sql.Conn, ecosystem supply.Ecosystem, names []string) (map[mention][]*entry, error) {
	entries, found, recorded := map[mention][]*entry{}, map[string]uint32{}, map[string]uint32{}
	const query = "SELECT " + rowColumns + " FROM json_each(?) AS wanted CROSS JOIN entries ON name = wanted.value"
	err := eachRow(ctx, conn, query, names, func(rows *sql.Rows) error {
		var r row
		if err := r.scan(rows); err != nil {
			return err
		}
		found[r.name] += r.sum()
		e := &entry{key: supply.Package{Ecosystem: ecosystem, Name: r.name}, release: r.release, versions: r.versions}
		entries[r.mention] = append(entries[r.mention], e)
		return errors.Join(json.Unmarshal([]byte(r.ranges), &e.ranges), json.Unmarshal([]byte(r.notes), &e.notes))
	})
	if err != nil {
		return nil, err
	}
	err = eachRow(ctx, conn, "SELECT name, sum FROM json_each(?) AS wanted CROSS JOIN sums ON name = wanted.value", names, func(rows *sql.Rows) error {
		var name string
		var sum uint32
		err := rows.Scan(&name, &sum)
		recorded[name] = sum
		return err
	})
	if err == nil && slices.ContainsFunc(names, func(name string) bool { return found[name] != recorded[name] }) {
		err = errors.New("the file is damaged")
	}
	return entries, err
}

// readTexts fills in the texts, by their records' numbers.
func readTexts(ctx context.Context, conn *sql.Conn, texts map[int64]*text) error {
	const query = "SELECT wanted.value, text FROM json_each(?) AS wanted LEFT JOIN records ON number = wanted.value"
	if len(texts) == 0 {
		return nil
	}
	return eachRow(ctx, conn, query, slices.Sorted(maps.Keys(texts)), func(rows *sql.Rows) error {
		var number int64
		var data []byte
		if err := rows.Scan(&number, &data); err != nil {
			return err
		}
		return json.Unmarshal(data, texts[number])
	})
}
