package repo

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"
)

// A Tree is one version of a repository's files: a Repo or a Snapshot.
type Tree interface {
	List(ctx context.Context) *Listing
	Read(name string) ([]byte, error)
	ReadData(name string) ([]byte, error)
	ReadFolder(name string) ([]fs.DirEntry, error)
	Lstat(name string) (fs.FileInfo, error)
	Follow(link string) (string, error)
}

// Fork returns the commit that a revision names, and the commit at which the checked-out branch forks from it.
func (r *Repo) Fork(ctx context.Context, revision string) (tip, fork string, err error) {
	if !r.Git {
		return "", "", fmt.Errorf("--diff needs a git repository, and %s is not in one", r.Root)
	}
	line := func(args ...string) (string, error) {
		out, _, err := r.git(ctx, "", args...)
		return strings.TrimSpace(out), err
	}
	if _, err := line("rev-parse", "--verify", "HEAD"); err != nil {
		return "", "", fmt.Errorf("--diff needs a commit to be checked out: %w", err)
	}
	if tip, err = line("rev-parse", "--verify", "--quiet", "--end-of-options", revision+"^{commit}"); err == nil {
		if fork, err = line("merge-base", tip, "HEAD"); err == nil {
			return tip, fork, nil
		}
	}
	const everyBranch = "origin '+refs/heads/*:refs/remotes/origin/*'"
	switch shallow, _ := line("rev-parse", "--is-shallow-repository"); {
	case shallow == "true":
		return "", "", fmt.Errorf("this shallow clone does not reach back to %q; run: git fetch --unshallow %s (in GitHub Actions, check out with fetch-depth: 0)", revision, everyBranch)
	case tip == "":
		return "", "", fmt.Errorf("there is no commit %q; name one such as origin/main, after: git fetch %s", revision, everyBranch)
	}
	return "", "", fmt.Errorf("%q shares no history with what is checked out; name the branch that the change is for", revision)
}

// A Snapshot is the files of one commit. Those that the working tree shares are read from there, which is quicker.
type Snapshot struct {
	repo    *Repo
	entries map[string]*entry
}

// An entry is one file of a commit.
type entry struct {
	name, object string
	mode         fs.FileMode
	size         int64
	// changed is set when the working tree differs. Only then, or for a link, is content loaded.
	changed bool
	content []byte
}

func (e *entry) Name() string       { return path.Base(e.name) }
func (e *entry) Size() int64        { return e.size }
func (e *entry) Mode() fs.FileMode  { return e.mode }
func (e *entry) ModTime() time.Time { return time.Time{} }
func (e *entry) IsDir() bool        { return e.mode.IsDir() }
func (e *entry) Sys() any           { return nil }

// Snapshot reads a commit from git's objects. It writes nothing.
func (r *Repo) Snapshot(ctx context.Context, commit string) (*Snapshot, error) {
	s := &Snapshot{r, map[string]*entry{}}
	if err := s.load(ctx, commit); err != nil {
		return nil, fmt.Errorf("cannot read commit %s: %w; a partial clone needs: git fetch --refetch --no-filter", commit, err)
	}
	return s, nil
}

func (s *Snapshot) load(ctx context.Context, commit string) error {
	listed, _, err := s.repo.git(ctx, "", "ls-tree", "-r", "-z", commit)
	if err != nil {
		return err
	}
	changed, err := s.repo.gitWithoutFilters(ctx, "diff-index", "--no-renames", "--ignore-submodules=all", "--name-only", "-z", commit, "--")
	if err != nil {
		return err
	}
	for _, line := range fields(listed) {
		about, name, _ := strings.Cut(line, "\t")
		mode, _, _ := strings.Cut(about, " ")
		s.entries[name] = &entry{name: name, object: about[strings.LastIndexByte(about, ' ')+1:],
			mode: map[string]fs.FileMode{"120000": fs.ModeSymlink, "160000": fs.ModeDir}[mode]}
	}
	for _, name := range fields(changed) {
		if e := s.entries[name]; e != nil {
			e.changed = true
		}
	}
	var wanted []*entry
	var query strings.Builder
	for _, e := range s.entries {
		if e.changed && !e.IsDir() || e.mode == fs.ModeSymlink {
			wanted = append(wanted, e)
			query.WriteString(e.object + "\n")
		}
	}
	if len(wanted) == 0 {
		return nil
	}
	objects, _, err := s.repo.git(ctx, query.String(), "cat-file", "--batch")
	if err != nil {
		return err
	}
	for _, e := range wanted {
		header, rest, _ := strings.Cut(objects, "\n")
		size, err := strconv.Atoi(header[strings.LastIndexByte(header, ' ')+1:])
		if err != nil || size >= len(rest) {
			return errors.New("git lacks the content of " + e.name)
		}
		e.content, e.size, objects = []byte(rest[:size]), int64(size), rest[size+1:]
	}
	return nil
}

// Shares reports whether the commit has the file, and git knows it to be the same in the working tree.
func (s *Snapshot) Shares(name string) bool {
	e := s.entries[name]
	return e != nil && !e.changed && e.mode.IsRegular()
}

// List returns the commit's files.
func (s *Snapshot) List(context.Context) *Listing {
	return &Listing{Files: slices.Sorted(maps.Keys(s.entries))}
}

// Read is as Repo.Read.
func (s *Snapshot) Read(name string) ([]byte, error) { return s.read(name, MaxFileSize, s.repo.Read) }

// ReadData is as Repo.ReadData.
func (s *Snapshot) ReadData(name string) ([]byte, error) {
	return s.read(name, MaxDataSize, s.repo.ReadData)
}

func (s *Snapshot) read(name string, limit int64, shared func(string) ([]byte, error)) ([]byte, error) {
	name, err := s.Follow(name)
	if err != nil {
		return nil, err
	}
	switch e := s.entries[name]; {
	case e.IsDir():
		return nil, errSpecial
	case !e.changed:
		return shared(name)
	case e.size > limit:
		return nil, ErrTooLarge
	default:
		return Decode(e.content)
	}
}

// ReadFolder is as Repo.ReadFolder.
func (s *Snapshot) ReadFolder(folder string) ([]fs.DirEntry, error) {
	children := map[string]fs.DirEntry{}
	for name, e := range s.entries {
		if rest, ok := strings.CutPrefix(name, folder+"/"); ok {
			if child, _, deeper := strings.Cut(rest, "/"); deeper {
				e = &entry{name: child, mode: fs.ModeDir}
			}
			children[e.Name()] = fs.FileInfoToDirEntry(e)
		}
	}
	return slices.SortedFunc(maps.Values(children), func(a, b fs.DirEntry) int { return cmp.Compare(a.Name(), b.Name()) }), nil
}

// Lstat is as Repo.Lstat, but gives the size only of a file that has changed.
func (s *Snapshot) Lstat(name string) (fs.FileInfo, error) {
	if e := s.entries[name]; e != nil {
		return e, nil
	}
	return nil, fs.ErrNotExist
}

// Follow returns the file of the commit at which a link ends.
func (s *Snapshot) Follow(name string) (string, error) {
	const maxLinks = 8
	for range maxLinks {
		e := s.entries[name]
		if e == nil {
			return "", fs.ErrNotExist
		}
		if e.mode != fs.ModeSymlink {
			return name, nil
		}
		name = path.Join(path.Dir(name), string(e.content))
	}
	return "", errors.New("it loops")
}
