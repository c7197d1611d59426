package repo

import (
	"bytes"
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// git runs one read-only git command. No setting of the repository can make it start
// a program, reach the network or look at another working tree.
func (r *Repo) git(ctx context.Context, stdin string, args ...string) (stdout, stderr string, err error) {
	cmd := exec.CommandContext(ctx, "git", append([]string{
		"--no-pager", "--no-optional-locks", "--work-tree=" + r.Root,
		"-c", "core.fsmonitor=", "-c", "core.hooksPath=" + os.DevNull, "-c", "diff.autoRefreshIndex=false",
	}, args...)...)
	cmd.Dir = r.Root
	// Variables such as GIT_DIR, which a hook inherits, would point git elsewhere.
	cmd.Env = slices.DeleteFunc(os.Environ(), func(v string) bool {
		return strings.HasPrefix(v, "GIT_") && !strings.HasPrefix(v, "GIT_CONFIG_")
	})
	cmd.Env = append(cmd.Env, "LC_ALL=C", "GIT_ALLOW_PROTOCOL=", "GIT_NO_LAZY_FETCH=1", "GIT_TERMINAL_PROMPT=0",
		"GIT_CEILING_DIRECTORIES="+filepath.Dir(r.Root), emptyVariable+"=")
	if stdin != "" {
		cmd.Stdin = strings.NewReader(stdin)
	}
	var out, complaints bytes.Buffer
	cmd.Stdout, cmd.Stderr = &out, &complaints
	if err = cmd.Run(); err != nil && complaints.Len() > 0 {
		line, _, _ := strings.Cut(complaints.String(), "\n")
		err = errors.New(strings.TrimPrefix(line, "fatal: "))
	}
	return out.String(), complaints.String(), err
}

const emptyVariable = "SLUICE_EMPTY"

// gitWithoutFilters runs a command that compares file contents, and so would run the repository's filters.
// Git has no switch for them all, so each is emptied by name.
func (r *Repo) gitWithoutFilters(ctx context.Context, args ...string) (string, error) {
	keys, _, err := r.git(ctx, "", "config", "--list", "--name-only", "-z")
	if err != nil {
		return "", err
	}
	var off []string
	for _, key := range fields(keys) {
		if strings.HasPrefix(key, "filter.") {
			// Unlike -c, this form takes a name that holds "=".
			off = append(off, "--config-env="+key+"="+emptyVariable)
		}
	}
	out, _, err := r.git(ctx, "", append(off, args...)...)
	return out, err
}

// fields splits git's -z output.
func fields(out string) []string {
	if out == "" {
		return nil
	}
	return strings.Split(strings.TrimSuffix(out, "\x00"), "\x00")
}

func (r *Repo) markIgnoredFolders(ctx context.Context) {
	var query strings.Builder
	for _, t := range r.Targets {
		if t.IsFolder && t.Path != "." {
			query.WriteString("./" + t.Path + "\x00")
		}
	}
	if query.Len() == 0 {
		return
	}
	// This fails when nothing is ignored. If git itself is at fault, listing the files says so.
	out, _, _ := r.git(ctx, query.String(), "check-ignore", "-z", "--stdin")
	ignored := fields(out)
	for i, t := range r.Targets {
		r.Targets[i].gitIgnored = slices.Contains(ignored, "./"+t.Path)
	}
}

// State returns the commit that is checked out, if any, and whether the working tree differs from it.
// Changes to the paths in except do not count. A tree that git cannot compare has no commit.
func (r *Repo) State(ctx context.Context, except []string) (commit string, dirty bool) {
	if !r.Git {
		return "", false
	}
	args := []string{"status", "--porcelain=v2", "-z", "--branch", "--no-ahead-behind", "--no-renames",
		"--untracked-files=normal", "--ignore-submodules=all", "--"}
	for _, name := range except {
		args = append(args, ":(exclude,literal)"+name)
	}
	out, err := r.gitWithoutFilters(ctx, args...)
	if err != nil {
		return "", false
	}
	for _, entry := range fields(out) {
		if id, ok := strings.CutPrefix(entry, "# branch.oid "); ok && isCommitID(id) {
			commit = id
		}
		dirty = dirty || !strings.HasPrefix(entry, "#")
	}
	return commit, dirty
}

// Renames maps old paths to new ones between two commits. An empty to means the working tree.
// It is empty when git no longer has the commits.
func (r *Repo) Renames(ctx context.Context, from, to string) map[string]string {
	renames := map[string]string{}
	if !r.Git || !isCommitID(from) {
		return renames
	}
	args := []string{"diff", "--no-ext-diff", "--no-textconv", "--ignore-submodules=all",
		"--find-renames", "--diff-filter=R", "--name-status", "-z", from}
	if isCommitID(to) {
		args = append(args, to)
	}
	out, err := r.gitWithoutFilters(ctx, append(args, "--")...)
	if err != nil {
		return renames
	}
	for entry := range slices.Chunk(fields(out), 3) {
		if len(entry) == 3 {
			renames[entry[1]] = entry[2]
		}
	}
	return renames
}

func isCommitID(id string) bool { return id != "" && strings.Trim(id, "0123456789abcdef") == "" }

// UserName returns the name that git would give a commit's author. It is empty if there is none.
func (r *Repo) UserName(ctx context.Context) string {
	name, _, _ := r.git(ctx, "", "config", "--get", "user.name") // this fails when it is not set
	return strings.TrimSpace(name)
}

// Tracked returns the paths in git's index. It is empty in a plain folder.
func (r *Repo) Tracked(ctx context.Context) (map[string]bool, error) {
	tracked := map[string]bool{}
	if !r.Git {
		return tracked, nil
	}
	out, _, err := r.git(ctx, "", "ls-files", "-z", "--cached")
	for _, name := range fields(out) {
		tracked[name] = true
	}
	return tracked, err
}
