package repo

import (
	"context"
	"slices"
	"strings"
)

// Changed lists what differs from the commit that is checked out, staged or not, and the untracked
// files that git does not ignore. It is sorted, and includes files that have been deleted.
func (r *Repo) Changed(ctx context.Context) ([]string, error) {
	out, err := r.gitWithoutFilters(ctx, "status", "--porcelain", "-z", "--no-renames", "--untracked-files=all", "--ignore-submodules=all")
	var names []string
	for _, entry := range fields(out) {
		names = append(names, strings.TrimSuffix(entry[len("XY "):], "/")) // a nested repository ends in a slash
	}
	slices.Sort(names)
	return slices.Compact(names), err
}
