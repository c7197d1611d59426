// Package starter holds the files that set a repository up: a commented config and a CI job.
package starter

import (
	_ "embed" // the files
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/sluice/sluice/internal/atomicfile"
	"github.com/sluice/sluice/internal/repo"
	"github.com/sluice/sluice/internal/suggest"
)

var (
	//go:embed config.yaml
	config string
	//go:embed github.yml
	gitHubJob string
	//go:embed gitlab.yml
	gitLabJob string
)

// A Job is the CI system to write a job for.
type Job string

// The choices.
const (
	GitHub Job = "github"
	GitLab Job = "gitlab"
	NoJob  Job = "none"
)

// The places of GitLab's files. The pipeline includes the job, so that a team's own pipeline is never edited.
const (
	GitLabPipeline = ".gitlab-ci.yml"
	GitLabJob      = ".gitlab/sluice.yml"
)

// ParseJob reads a CI system's name in any letter case.
func ParseJob(name string) (Job, error) {
	return suggest.Choose("CI system", name, GitHub, GitLab, NoJob)
}

// A File is a text and its path from the top of the repository.
type File struct{ Path, Text string }

// Files returns what to write. The default branch may be unknown, as "".
func Files(job Job, defaultBranch string) []File {
	files := []File{{".sluice/config.yaml", config}}
	switch job {
	case GitHub:
		branches := "main, master"
		if defaultBranch != "" {
			branches = strconv.Quote(defaultBranch)
		}
		return append(files, File{".github/workflows/sluice.yml", strings.Replace(gitHubJob, "BRANCHES", branches, 1)})
	case GitLab:
		return append(files, File{GitLabJob, gitLabJob}, File{GitLabPipeline, "include:\n  - local: " + GitLabJob + "\n"})
	}
	return files
}

// Create writes the file unless something is in its place. No link leads it out of root.
func (f File) Create(root *os.Root) (created bool, err error) {
	if _, err := root.Lstat(f.Path); err == nil {
		return false, nil
	}
	err = root.MkdirAll(path.Dir(f.Path), 0o777)
	if err == nil || errors.Is(err, fs.ErrExist) {
		err = atomicfile.WriteIn(root, filepath.FromSlash(f.Path), []byte(f.Text), 0o666)
	}
	if err != nil {
		return false, fmt.Errorf("cannot write %s: %w; make %s a folder that you can write to", f.Path, repo.Cause(err), path.Dir(f.Path))
	}
	return true, nil
}
