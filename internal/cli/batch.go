package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/sluice/sluice"
	"github.com/sluice/sluice/internal/repo"
	"github.com/sluice/sluice/internal/report"
	"github.com/sluice/sluice/internal/run"
	"github.com/sluice/sluice/internal/shard"
)

// batch scans each path as a repository of its own. One that fails does not stop the others.
func (a *app) batch(ctx context.Context, f *scanFlags, out *outputs, paths []string) error {
	switch {
	case len(paths) == 0 || out.folder == "" || out.folder == "-":
		return errors.New("--batch takes the repositories' folders, and -o DIR for their reports")
	case len(out.named()) > 0 || f.Artifact+out.linkBase+f.WriteBaseline+f.BaselineFile != "" || len(f.BaseSARIF) > 0:
		return errors.New("--batch cannot share one report, artifact, baseline or link among repositories; use -o DIR and --format")
	case f.review.Plan:
		return errors.New("--plan takes one repository; leave out --batch")
	}
	if err := report.ClearBatch(out.folder); err != nil {
		return err
	}
	b, started := run.Batch{Shard: f.Shard}, time.Now()
	taken := map[string]bool{report.BatchName: true}
	for i, path := range paths {
		// Every shard gives a repository the same folder, so all are named, and only some are scanned.
		absolute, _ := filepath.Abs(path) // a path that has none fails in its scan
		base := cmp.Or(strings.Trim(filepath.Base(absolute), `/\`), "root")
		name := base
		for n := 2; taken[strings.ToLower(name)]; n++ {
			name = fmt.Sprintf("%s-%d", base, n)
		}
		if taken[strings.ToLower(name)] = true; f.Shard.Valid() && i%f.Shard.Count != f.Shard.Index-1 {
			continue
		}
		one, flags := &app{language: a.language, verbose: a.verbose}, *f
		flags.Paths, flags.Shard = []string{path}, run.Shard{}
		flags.review = remaining(*f.review, b.Repositories, time.Since(started))
		err := one.gated(ctx, &flags, &outputs{folder: filepath.Join(out.folder, name), formats: out.formats, quiet: true})
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if err != nil {
			say(path + ": " + err.Error())
		}
		b.Repositories = append(b.Repositories, run.BatchEntry{Path: path, Folder: name, Summary: *one.outcome(err)})
	}
	return a.deliverBatch(&b, out)
}

// remaining takes what a batch has used off the limits that the user gave, so that they bound all of it.
// A limit that is used up stays just above zero, which would mean none.
func remaining(r sluice.Review, done []run.BatchEntry, elapsed time.Duration) *sluice.Review {
	for _, e := range done {
		r.BudgetUSD = max(r.BudgetUSD-e.Summary.CostUSD, min(r.BudgetUSD, math.SmallestNonzeroFloat32))
		r.MaxTokens = max(r.MaxTokens-int(e.Summary.TotalTokens), min(r.MaxTokens, 1))
	}
	r.Time = max(r.Time-elapsed, min(r.Time, 1))
	return &r
}

func (a *app) deliverBatch(b *run.Batch, out *outputs) error {
	b.Conclude()
	a.summary = b.Summary(time.Now())
	if out.folder != "" {
		if err := report.WriteBatch(out.folder, b); err != nil {
			return err
		}
	}
	if a.exitCode = b.ExitCode; out.json {
		return report.JSONLine(os.Stdout, b)
	}
	return report.Batch(os.Stdout, b, a.style())
}

func (a *app) mergeCommand() *cobra.Command {
	var out outputs
	cmd := &cobra.Command{
		Use:     "merge DIR...",
		Short:   "Join the output folders of a run's shards, and gate them as one",
		Example: "  sluice merge shard-1 shard-2 -o reports",
		RunE: func(cmd *cobra.Command, folders []string) error {
			if len(folders) == 0 {
				return errors.New("name the shards' output folders; the form is: sluice " + cmd.Use)
			}
			if slices.ContainsFunc(folders, func(folder string) bool { return sameFile(folder, out.folder) }) {
				return errors.New("-o names one of the shards' folders; give the merged run its own")
			}
			if batches, err := loadBatches(folders); err != nil {
				return err
			} else if len(batches) > 0 {
				return a.mergeBatches(batches, &out)
			}
			return a.deliverGated(cmd.Context(), &out, func() (*run.Result, error) { return merge(cmd.Context(), folders) })
		},
	}
	out.register(cmd.Flags())
	notifyFlags(cmd.Flags())
	return cmd
}

func merge(ctx context.Context, folders []string) (*run.Result, error) {
	now := time.Now()
	failed := &run.Result{Summary: run.NewSummary(now)}
	var parts []*run.Result
	for _, folder := range folders {
		part, err := shard.Load(folder)
		if err != nil {
			return failed, err
		}
		if part == nil {
			say("warning: " + folder + " holds no finished shard")
		} else {
			parts = append(parts, part)
		}
	}
	if parts == nil {
		return failed, errors.New("none of those folders holds a shard; run each with --shard I/N -o DIR")
	}
	result, err := shard.Merge(parts, now)
	if err != nil {
		return failed, err
	}
	if err := keepMerged(ctx, result, now); err != nil {
		say("warning: this run was not saved: " + err.Error())
	}
	return result, nil
}

// keepMerged stores a merged run. If the commit is checked out here, it becomes this checkout's run, for show, mark and publish.
func keepMerged(ctx context.Context, result *run.Result, now time.Time) error {
	if r, err := repo.Open(ctx, nil); err == nil {
		if commit, _ := r.State(ctx, nil); commit != "" && commit == result.Summary.Subject.Commit {
			result.Summary.Subject.Root = r.Root
		}
		r.Close()
	}
	db, err := userStore(ctx)
	if err != nil {
		return err
	}
	defer db.Close()
	record := run.Record{Started: now, Result: *result, Anchors: map[string]string{}}
	for _, f := range result.All() {
		record.Anchors[f.ID] = f.ID
	}
	return db.Save(ctx, &record)
}

// A batchPart is one shard of a batch, and the folder that holds it.
type batchPart struct {
	run.Batch
	folder string
}

func loadBatches(folders []string) ([]batchPart, error) {
	var parts []batchPart
	for _, folder := range folders {
		name, part := filepath.Join(folder, report.BatchName), batchPart{folder: folder}
		text, err := repo.ReadDataOutside(name)
		if repo.IsAbsent(err) {
			continue
		}
		if err == nil {
			err = json.Unmarshal(text, &part.Batch)
		}
		if err == nil && (!part.Shard.Valid() || slices.ContainsFunc(part.Repositories, func(e run.BatchEntry) bool { return !filepath.IsLocal(e.Folder) })) {
			err = errors.New("it is not a shard of a batch")
		}
		if err != nil {
			return nil, fmt.Errorf("cannot merge %s: %w; run it again with --batch and --shard I/N", name, err)
		}
		parts = append(parts, part)
	}
	return parts, nil
}

func (a *app) mergeBatches(parts []batchPart, out *outputs) (err error) {
	if len(out.named()) > 0 {
		return errors.New("a batch has a report for each repository; use -o DIR")
	}
	var merged run.Batch
	var shards []run.Shard
	for _, part := range parts {
		shards = append(shards, part.Shard)
	}
	if merged.MissingShards, err = shard.Missing(shards); err != nil {
		return err
	}
	for _, part := range parts {
		for _, e := range part.Repositories {
			merged.Repositories = append(merged.Repositories, e)
			if out.folder != "" {
				if err := report.CopyDir(filepath.Join(part.folder, e.Folder), filepath.Join(out.folder, e.Folder)); err != nil {
					return err
				}
			}
		}
	}
	return a.deliverBatch(&merged, out)
}
