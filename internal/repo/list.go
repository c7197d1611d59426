package repo

import (
	"context"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/sluice/sluice/internal/glob"
)

// maxNeighbours bounds the files listed around a named file outside git, whose folder may be a whole home folder.
const maxNeighbours = 10_000

// A Listing is the files of a repository.
type Listing struct {
	// Files are sorted. They include links, submodules and tracked files that have been deleted.
	Files []string
	// Unreadable holds the folders that could not be listed.
	Unreadable map[string]error
	// GitErr is why a git working tree had to be listed as a plain folder.
	GitErr error
}

// List returns what git tracks plus the untracked files that it does not ignore, and always the named files.
// In a plain folder it honours .gitignore files as git would. It stops short when ctx ends.
func (r *Repo) List(ctx context.Context) *Listing {
	l := &Listing{Unreadable: map[string]error{}}
	if r.Git {
		if l.GitErr = r.listWithGit(ctx, l); l.GitErr != nil {
			r.walk(ctx, l, ".", 0)
		}
	} else if r.Targets[0].Path != "." {
		r.walk(ctx, l, ".", maxNeighbours)
	}
	for _, t := range r.Targets {
		switch {
		case !t.IsFolder:
			l.Files = append(l.Files, t.Path)
		case !r.Git || t.gitIgnored || l.GitErr != nil && t.Path != ".":
			r.walk(ctx, l, t.Path, 0)
		}
	}
	slices.Sort(l.Files)
	l.Files = slices.Compact(l.Files)
	return l
}

func (r *Repo) listWithGit(ctx context.Context, l *Listing) error {
	out, complaints, err := r.git(ctx, "", "ls-files", "-z", "--cached", "--others", "--exclude-standard")
	if err != nil {
		return err
	}
	for _, name := range fields(out) {
		l.Files = append(l.Files, strings.TrimSuffix(name, "/")) // a nested repository ends in a slash
	}
	for line := range strings.Lines(complaints) {
		if rest, ok := strings.CutPrefix(line, "warning: could not open directory '"); ok {
			folder, cause, _ := strings.Cut(rest, "': ")
			l.Unreadable[path.Clean(folder)] = errors.New(strings.ToLower(strings.TrimSpace(cause)))
		}
	}
	return nil
}

// An ignoreFile is one .gitignore, linked to those of the folders above it.
type ignoreFile struct {
	prefix   string
	patterns glob.List
	outer    *ignoreFile
}

func (f *ignoreFile) ignores(name string, isFolder bool) bool {
	for ; f != nil; f = f.outer {
		if ignored, decided := f.patterns.Decide(strings.TrimPrefix(name, f.prefix), isFolder); decided {
			return ignored
		}
	}
	return false
}

// walk lists the files below start, nearest first, without following links. A positive limit ends it early.
func (r *Repo) walk(ctx context.Context, l *Listing, start string, limit int) {
	type folder struct {
		name   string
		ignore *ignoreFile
	}
	for queue := []folder{{name: start}}; len(queue) > 0; queue = queue[1:] {
		if ctx.Err() != nil || limit > 0 && len(l.Files)+len(queue) > limit {
			return
		}
		here := queue[0]
		entries, err := r.ReadFolder(here.name)
		if err != nil {
			l.Unreadable[here.name] = Cause(err)
		}
		prefix := strings.TrimPrefix(here.name+"/", "./")
		if slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() == ".gitignore" }) {
			// As in git, an unreadable file or a bad pattern ignores nothing.
			text, _ := r.Read(prefix + ".gitignore")
			patterns, _ := glob.ParseFile(".gitignore", text)
			here.ignore = &ignoreFile{prefix, patterns, here.ignore}
		}
		for _, entry := range entries {
			name := prefix + entry.Name()
			switch {
			case isVersionControl(entry.Name()) || here.ignore.ignores(name, entry.IsDir()):
			case entry.IsDir():
				queue = append(queue, folder{name, here.ignore})
			default:
				l.Files = append(l.Files, name)
			}
		}
	}
}

func isVersionControl(name string) bool { return name == ".git" || name == ".hg" || name == ".svn" }
