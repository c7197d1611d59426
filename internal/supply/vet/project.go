package vet

import (
	"context"
	"path"
	"slices"

	"github.com/sluice/sluice/internal/repo"
	"github.com/sluice/sluice/internal/supply"
	"github.com/sluice/sluice/internal/supply/inventory"
)

// ReadProject returns the dependencies of the git repository that holds a folder. Outside one it reads only the folder's
// own manifests, since the folder may be a whole home.
func ReadProject(ctx context.Context, folder string) ([]supply.Dependency, error) {
	r, err := repo.Open(ctx, []string{folder})
	if err != nil {
		return nil, err
	}
	defer r.Close()
	var paths []string
	if r.Git {
		paths = r.List(ctx).Files
	}
	here := r.Targets[0].Path
	files, err := r.ReadFolder(here)
	if err != nil {
		return nil, err
	}
	for _, file := range files {
		paths = append(paths, path.Join(here, file.Name()))
	}
	slices.Sort(paths)
	return inventory.Read(ctx, r, slices.Compact(paths)).Dependencies, ctx.Err()
}
