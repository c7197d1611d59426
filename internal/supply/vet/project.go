package vet

import (
	"context"
	"path"
	"slices"

	"github.com/sluice/sluice/internal/repo"
	"github.com/sluice/sluice/internal/supply/inventory"
)

// ReadProject takes in the dependencies and the registry settings of the git repository that holds a folder.
// Outside one it reads only the folder's own files, since the folder may be a whole home.
func (c *Checker) ReadProject(ctx context.Context, folder string) error {
	r, err := repo.Open(ctx, []string{folder})
	if err != nil {
		return err
	}
	defer r.Close()
	var paths []string
	if r.Git {
		paths = r.List(ctx).Files
	}
	here := r.Targets[0].Path
	files, err := r.ReadFolder(here)
	if err != nil {
		return err
	}
	for _, file := range files {
		paths = append(paths, path.Join(here, file.Name()))
	}
	slices.Sort(paths)
	paths = slices.Compact(paths)
	c.Project = inventory.Read(ctx, r, paths).Dependencies
	c.privateToProject = inventory.PrivateToProject(ctx, r, []string{here}, paths)
	return ctx.Err()
}
