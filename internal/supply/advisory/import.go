package advisory

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/sluice/sluice/internal/supply"
)

// A copy of guardedSize records or more is not replaced unasked by one under half its size. That is more often a team's own few
// records than a new export, and every other advisory would be lost.
const guardedSize = 100

// Progress says how far a download, in bytes, or a reading, in files, has come. Total is -1 when it is not known.
type Progress struct {
	// Ecosystem is empty during an import.
	Ecosystem   supply.Ecosystem
	Downloading bool
	Done, Total int64
}

// WriteOptions adjust an import or an update.
type WriteOptions struct {
	// AsOf is when imported records were current. By default it is the date of each ecosystem's newest record.
	AsOf time.Time
	// Shrink allows a copy to be replaced by a far smaller one.
	Shrink bool
	// Progress, if set, is called from one goroutine at a time.
	Progress func(Progress)
}

func (o WriteOptions) report(p Progress) {
	if o.Progress != nil {
		o.Progress(p)
	}
}

// A Change is what an import or an update did.
type Change struct {
	Copies []Copy `json:"copies"`
	// Skipped says what was left out, and why.
	Skipped []string `json:"skipped,omitempty"`
}

// Import reads zips and folders of OSV records. It replaces the copy of each ecosystem that they cover, and keeps the others.
// If any record is unsound, nothing changes.
func (s Source) Import(ctx context.Context, paths []string, options WriteOptions) (Change, error) {
	var in input
	defer in.close()
	for _, path := range paths {
		if err := in.addPath(ctx, path); err != nil {
			return Change{}, err
		}
	}
	b := &build{WriteOptions: options, dir: s.Dir, origin: strings.Join(paths, ", ")}
	err := writing(ctx, s.Dir, func() error { return b.run(ctx, &in) })
	return b.change, err
}

// A build turns one input into copies.
type build struct {
	WriteOptions
	dir, origin string
	// only is the ecosystem that the input is known to cover, if it is known.
	only   supply.Ecosystem
	drafts map[supply.Ecosystem]*draft
	change Change
}

func (b *build) run(ctx context.Context, in *input) error {
	b.drafts = map[supply.Ecosystem]*draft{}
	defer func() {
		for _, d := range b.drafts {
			d.discard()
		}
	}()
	if err := b.read(ctx, in); err != nil {
		return err
	}
	covered := b.covered()
	if len(covered) == 0 {
		return fmt.Errorf("%s holds no OSV record about a package in an ecosystem that Sluice knows; each record is a JSON or YAML file of its own", b.origin)
	}
	for _, d := range covered {
		if old, err := describeCopy(ctx, b.dir, d.Ecosystem); err == nil && !b.Shrink && old.Records >= guardedSize && d.Records < old.Records/2 {
			return fmt.Errorf("%s would replace %d %s advisories with %d; import all your sources in one command, or add --shrink if that is meant",
				b.origin, old.Records, d.Ecosystem, d.Records)
		}
		d.Origin, d.Date = b.origin, b.date(d, in)
		if err := d.finish(ctx); err != nil {
			return b.unwritable(err)
		}
	}
	for _, d := range covered {
		if err := d.install(); err != nil {
			return b.unwritable(err)
		}
		b.change.Copies = append(b.change.Copies, d.Copy)
	}
	return nil
}

func (b *build) unwritable(err error) error {
	return fmt.Errorf("cannot write to %s: %w; free some space, or set SLUICE_CACHE_DIR to another folder", b.dir, err)
}

func (b *build) read(ctx context.Context, in *input) error {
	progress := Progress{Ecosystem: b.only, Total: int64(len(in.files))}
	foreign, unknown := 0, 0
	err := in.each(ctx, func(r *record) error {
		progress.Done++
		b.report(progress)
		if r == nil {
			foreign++
			return nil
		}
		entries := r.entries()
		named := map[supply.Ecosystem]bool{}
		for _, e := range entries {
			named[e.key.Ecosystem] = true
		}
		used := false
		for e := range named {
			if !isKnown(e) || b.only != "" && e != b.only {
				continue
			}
			if b.drafts[e] == nil {
				d, err := newDraft(ctx, b.dir, e)
				if err != nil {
					return b.unwritable(err)
				}
				b.drafts[e] = d
			}
			used, b.drafts[e].own = true, b.drafts[e].own || len(named) == 1 && r.Withdrawn == ""
			if err := b.drafts[e].add(ctx, r, entries); err != nil {
				return b.unwritable(err)
			}
		}
		if !used && r.Withdrawn == "" {
			unknown++
		}
		return nil
	})
	if foreign > 0 {
		b.change.Skipped = append(b.change.Skipped, fmt.Sprintf("files that are no OSV record: %d", foreign))
	}
	if unknown > 0 && b.only == "" {
		b.change.Skipped = append(b.change.Skipped, fmt.Sprintf("records about no package in an ecosystem that Sluice knows: %d", unknown))
	}
	return err
}

// covered returns the drafts of the ecosystems that the input is about. One ecosystem's export also mentions others, in records
// that they share. A copy made of those few would pass nearly every package.
func (b *build) covered() []*draft {
	anyOwn := slices.ContainsFunc(slices.Collect(maps.Values(b.drafts)), func(d *draft) bool { return d.own })
	var covered []*draft
	for _, e := range slices.Sorted(maps.Keys(b.drafts)) {
		if d := b.drafts[e]; d.own || !anyOwn {
			covered = append(covered, d)
		} else {
			b.change.Skipped = append(b.change.Skipped, fmt.Sprintf("%s, which is named only in records shared with another ecosystem", e))
		}
	}
	return covered
}

// date is never the time of the import, which would make last year's export look fresh.
func (b *build) date(d *draft, in *input) time.Time {
	switch {
	case !b.AsOf.IsZero():
		return b.AsOf
	case !d.Date.IsZero():
		return d.Date
	}
	newest := slices.MaxFunc(in.files, func(a, b inputFile) int { return a.modified.Compare(b.modified) }).modified
	return slices.MinFunc([]time.Time{newest, time.Now()}, time.Time.Compare)
}
