// Package repo is the confined, read-only view of the code under scan. The code is
// hostile: reads stay inside its root, and git runs none of its programs.
package repo

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// A Repo is a git working tree or a plain folder, with the parts of it that the user named.
type Repo struct {
	// Root is absolute and free of symbolic links. Every other path is slash-separated and relative to it.
	Root string
	// Targets are in path order.
	Targets []Target
	// Git is set when Root is the top level of a git working tree.
	Git bool

	root *os.Root
}

// A Target is a file or folder that the user named. The root itself is ".".
type Target struct {
	Path     string
	IsFolder bool

	gitIgnored bool
}

// Open finds the repository that holds paths. With none, it takes the current folder.
func Open(ctx context.Context, paths []string) (*Repo, error) {
	if len(paths) == 0 {
		paths = []string{"."}
	}
	r := &Repo{}
	var absolute, folders []string
	for i, given := range paths {
		name, isFolder, err := Resolve(given)
		if err != nil {
			return nil, err
		}
		folder := name
		if !isFolder {
			folder = filepath.Dir(name)
		}
		if top := topLevel(folder); i == 0 {
			r.Root, r.Git = top, top != ""
		} else if top != r.Root {
			return nil, fmt.Errorf("%s and %s are not in the same repository; scan them one at a time", paths[0], given)
		}
		absolute, folders = append(absolute, name), append(folders, folder)
		r.Targets = append(r.Targets, Target{IsFolder: isFolder})
	}
	if r.Git {
		r.placeTargets(absolute)
		r.markIgnoredFolders(ctx)
		r.Git = slices.ContainsFunc(r.Targets, func(t Target) bool { return !t.gitIgnored })
	}
	if !r.Git {
		r.Root = commonFolder(folders)
		r.placeTargets(absolute)
	}
	slices.SortFunc(r.Targets, func(a, b Target) int { return strings.Compare(a.Path, b.Path) })
	r.Targets = slices.Compact(r.Targets)

	var err error
	// sluice:ignore path-traversal the user picks the folder to scan; in the app, only with its token
	if r.root, err = os.OpenRoot(r.Root); err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", r.Root, Cause(err))
	}
	return r, nil
}

// Close releases the root.
func (r *Repo) Close() error { return r.root.Close() }

// Resolve checks a path that the user named, and makes it absolute and free of links.
func Resolve(given string) (name string, isFolder bool, err error) {
	info, err := os.Stat(given)
	if errors.Is(err, fs.ErrNotExist) {
		return "", false, fmt.Errorf("%q does not exist; name a folder or file, such as . for the current folder", given)
	}
	if err == nil {
		name, err = filepath.Abs(given)
	}
	if err == nil {
		name, err = filepath.EvalSymlinks(name)
	}
	if err != nil {
		return "", false, fmt.Errorf("cannot read %s: %w", given, Cause(err))
	}
	if !info.IsDir() && !info.Mode().IsRegular() {
		return "", false, fmt.Errorf("%s is neither a file nor a folder; save the code to a file and name that", given)
	}
	return name, info.IsDir(), nil
}

// Inside returns the path from the root of a file or folder on this machine, if it lies below the root.
// Its last element need not exist.
func (r *Repo) Inside(given string) (string, bool) {
	name, err := filepath.Abs(given)
	if err != nil {
		return "", false
	}
	folder, err := filepath.EvalSymlinks(filepath.Dir(name))
	if err != nil {
		return "", false
	}
	relative, ok := within(r.Root, filepath.Join(folder, filepath.Base(name)))
	return relative, ok && relative != "."
}

// Contains reports whether name is folder or lies below it.
func Contains(folder, name string) bool {
	rest, ok := strings.CutPrefix(name, folder)
	return folder == "." || ok && (rest == "" || rest[0] == '/')
}

// Cause strips the operation and path from a file error.
func Cause(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}

func (r *Repo) placeTargets(absolute []string) {
	for i, name := range absolute {
		r.Targets[i].Path, _ = within(r.Root, name)
	}
}

func (r *Repo) absolute(name string) string { return filepath.Join(r.Root, filepath.FromSlash(name)) }

func within(folder, name string) (string, bool) {
	relative, err := filepath.Rel(folder, name)
	return filepath.ToSlash(relative), err == nil && filepath.IsLocal(relative)
}

// topLevel returns the nearest folder that holds a .git, or "". Looking costs less than starting git.
func topLevel(folder string) string {
	for {
		if _, err := os.Lstat(filepath.Join(folder, ".git")); err == nil {
			return folder
		}
		parent := filepath.Dir(folder)
		if parent == folder {
			return ""
		}
		folder = parent
	}
}

func commonFolder(folders []string) string {
	common := folders[0]
	for _, folder := range folders[1:] {
		for common != filepath.Dir(common) {
			if _, ok := within(common, folder); ok {
				break
			}
			common = filepath.Dir(common)
		}
	}
	return common
}
