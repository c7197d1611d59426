package mcp

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sluice/sluice/internal/inert"
	"github.com/sluice/sluice/internal/repo"
	"github.com/sluice/sluice/internal/run"
)

// maxPath is the length of the longest path that Linux takes.
const maxPath = 4096

// roots are the folders that a tool may name.
type roots struct {
	// folders are absolute, and free of links.
	folders []string
	// chosen is set when the operator named them. A root can be part of a repository, of which
	// a scan reads the rest too. That code is then kept from the agent.
	chosen bool
}

func newRoots(given []string) (roots, error) {
	r := roots{chosen: len(given) > 0}
	if !r.chosen {
		here, _, err := repo.Resolve(".")
		home, _ := os.UserHomeDir()
		home, _ = filepath.EvalSymlinks(home)
		// Some clients start their servers in the home folder or at the top of the disk. Nobody meant to offer all that.
		if err == nil && here != filepath.Dir(here) && !within(here, home) {
			r.folders = []string{here}
		}
		return r, nil
	}
	for _, name := range given {
		folder, isFolder, err := repo.Resolve(name)
		if err == nil && !isFolder {
			err = fmt.Errorf("%s is a file; name a folder", name)
		}
		if err != nil {
			return r, fmt.Errorf("--root: %w", err)
		}
		r.folders = append(r.folders, folder)
	}
	return r, nil
}

func (r roots) String() string { return inert.Line(strings.Join(r.folders, ", ")) }

func within(folder, name string) bool {
	relative, err := filepath.Rel(folder, name)
	return err == nil && filepath.IsLocal(relative)
}

// hold reports whether a path that is absolute and free of links lies in a root.
func (r roots) hold(name string) bool {
	return r.holding(name) != ""
}

// show reports whether the agent may read the code at a path in the repository at top.
func (r roots) show(top, path string) bool {
	return !r.chosen || r.hold(filepath.Join(top, filepath.FromSlash(path)))
}

// holdRun reports whether all that a run was asked to scan lies in the roots.
func (r roots) holdRun(subject run.Subject) bool {
	if len(subject.Paths) == 0 {
		return r.hold(subject.Root)
	}
	return !slices.ContainsFunc(subject.Paths, func(path string) bool { return !r.hold(filepath.Join(subject.Root, filepath.FromSlash(path))) })
}

func (r roots) refuse(what string) error {
	if len(r.folders) == 0 {
		return fail(outsideRoots, "Ask the user to start it as: sluice mcp --root PROJECT", "the server was not started in a project's folder, so it may read none")
	}
	return fail(outsideRoots, fmt.Sprintf("The roots are %s. Only the user can add one, with: sluice mcp --root FOLDER", r), "%s is outside the server's roots", what)
}

// resolve returns the file or folder that an argument names, free of links. A relative path starts at base, or else at the first root.
func (r roots) resolve(base, given string) (name string, isFolder bool, err error) {
	if len(given) > maxPath || strings.ContainsRune(given, 0) {
		return "", false, fail(invalidArguments, "Name a file or folder of the project.", "%.80q is not a path", given)
	}
	quoted := fmt.Sprintf("%q", given)
	if len(r.folders) == 0 {
		return "", false, r.refuse(quoted)
	}
	if base == "" {
		base = r.folders[0]
	}
	if name = filepath.Clean(given); !filepath.IsAbs(name) {
		name = filepath.Join(base, name)
	}
	// On Windows, even a look at \\host\share would connect to that host.
	if !slices.ContainsFunc(r.folders, func(folder string) bool {
		return strings.EqualFold(filepath.VolumeName(folder), filepath.VolumeName(name))
	}) {
		return "", false, r.refuse(quoted)
	}
	// The nearest folder that exists decides, so that the answer does not tell what exists outside.
	nearest := name
	end, missing := filepath.EvalSymlinks(name)
	for err := missing; err != nil && nearest != filepath.Dir(nearest); {
		nearest = filepath.Dir(nearest)
		end, err = filepath.EvalSymlinks(nearest)
	}
	if !r.hold(end) {
		return "", false, r.refuse(quoted)
	}
	if repo.IsAbsent(missing) {
		return "", false, fail(notFound, fmt.Sprintf("A relative path starts at %s. Leave out a file that was deleted.", base), "%s does not exist", quoted)
	}
	if missing != nil {
		return "", false, fmt.Errorf("cannot read %s: %w", quoted, repo.Cause(missing))
	}
	return repo.Resolve(end)
}

// folder resolves the argument that names a project.
func (r roots) folder(given string) (string, error) {
	name, isFolder, err := r.resolve("", given)
	if err == nil && !isFolder {
		err = fail(invalidArguments, "Name the project's folder, or leave path out.", "path %q is a file", given)
	}
	return name, err
}

// open returns the repository that holds the project's folder.
func (r roots) open(ctx context.Context, given string) (*repo.Repo, error) {
	folder, err := r.folder(given)
	if err != nil {
		return nil, err
	}
	return repo.Open(ctx, []string{folder})
}

// openAround is open for a path that a scan was given, which may be a file.
func (r roots) openAround(ctx context.Context, given string) (*repo.Repo, error) {
	name, _, err := r.resolve("", given)
	if err != nil {
		return nil, err
	}
	return repo.Open(ctx, []string{name})
}

// targetOf returns the absolute path that a repository was opened for.
func targetOf(r *repo.Repo) string {
	return filepath.Join(r.Root, filepath.FromSlash(r.Targets[0].Path))
}

// holding returns the first root that an absolute path lies in, or "".
func (r roots) holding(name string) string {
	for _, folder := range r.folders {
		if within(folder, name) {
			return folder
		}
	}
	return ""
}

// A project is the argument that most tools share.
type project struct {
	Path string `json:"path,omitempty" jsonschema:"The project's folder. Default: the server's first root."`
}

// lack reports whether there is no project, which a tool that can do without one then does.
func (r roots) lack(p project) bool { return p.Path == "" && len(r.folders) == 0 }
