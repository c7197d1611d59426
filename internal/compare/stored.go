package compare

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/sluice/sluice/internal/repo"
	"github.com/sluice/sluice/internal/run"
)

// Stored compares two stored runs, and asks their repository what was renamed. One that has been removed knows no renames.
func Stored(ctx context.Context, before, after *run.Record) (run.Comparison, error) {
	from, to := before.Result.Summary.Subject, after.Result.Summary.Subject
	if from.Root != to.Root {
		return run.Comparison{}, fmt.Errorf("one run is of %s and the other of %s; name two runs of one repository", from.Root, to.Root)
	}
	tree := Tree{Exists: func(path string) bool {
		_, err := os.Lstat(filepath.Join(to.Root, filepath.FromSlash(path)))
		return !errors.Is(err, fs.ErrNotExist)
	}}
	if r, err := repo.Open(ctx, []string{to.Root}); err == nil {
		defer r.Close()
		if to.Dirty {
			to.Commit = ""
		}
		tree.Renames = r.Renames(ctx, from.Commit, to.Commit)
	}
	return Runs(before, after, tree), nil
}
