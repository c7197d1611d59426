// Package scanner runs another scanner that the user has installed, for its SARIF.
package scanner

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/sluice/sluice/internal/repo"
	"github.com/sluice/sluice/internal/suggest"
)

// ConfigVariable names the rules to use, with commas between several.
const ConfigVariable = "SLUICE_SEMGREP_CONFIG"

const defaultConfig = "p/default,p/secrets"

// Parse checks a scanner's name.
func Parse(name string) (string, error) {
	return suggest.Choose("scanner", name, "semgrep", "opengrep")
}

// Run scans the repository's targets. Offline, it refuses rules that would have to be fetched.
func Run(ctx context.Context, name string, r *repo.Repo, offline bool) ([]byte, error) {
	program, err := exec.LookPath(name)
	if err != nil {
		return nil, fmt.Errorf("%s is not installed, or not on PATH; install it, or leave out --with", name)
	}
	folder, err := os.MkdirTemp("", "sluice-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(folder)
	output := filepath.Join(folder, "results.sarif")

	args := []string{"scan", "--quiet", "--disable-version-check", "--dataflow-traces", "--sarif", "--output", output}
	if name == "semgrep" {
		args = append(args, "--metrics", "off") // opengrep has none
	}
	for config := range strings.SplitSeq(cmp.Or(os.Getenv(ConfigVariable), defaultConfig), ",") {
		config = strings.TrimSpace(config)
		local, _, err := repo.Resolve(config)
		switch isDefault := os.Getenv(ConfigVariable) == ""; {
		case err == nil && !isDefault:
			// Rules' ids start with the folder of their file, unless told not to, and would differ between machines.
			config, args = local, append(args, "--no-rewrite-rule-ids")
		case offline:
			return nil, fmt.Errorf("the rules %s would have to be fetched, and the run is offline; set %s to a file of rules", config, ConfigVariable)
		}
		args = append(args, "--config="+config)
	}
	// It runs in the empty folder, where no file of the repository can pose as a pack of rules or as one of its modules.
	for _, target := range r.Targets {
		args = append(args, filepath.Join(r.Root, filepath.FromSlash(target.Path)))
	}
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir, cmd.WaitDelay = folder, 2*time.Second
	cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) }
	cmd.Env = append(slices.DeleteFunc(os.Environ(), isNotItsBusiness), "SEMGREP_SEND_METRICS=off",
		// The scanner calls git, which must not start the repository's programs.
		"GIT_CONFIG_PARAMETERS='core.fsmonitor=' 'core.hooksPath="+os.DevNull+"'")
	var complaints bytes.Buffer
	cmd.Stderr = &complaints
	if err := cmd.Run(); err != nil {
		return nil, failure(name, err, complaints.String())
	}
	text, err := repo.ReadDataOutside(output)
	if err != nil {
		return nil, fmt.Errorf("%s wrote no results: %w", name, err)
	}
	return text, nil
}

func isNotItsBusiness(variable string) bool {
	return slices.ContainsFunc([]string{"SLUICE_", "ANTHROPIC_", "OPENAI_", "SEMGREP_BASELINE_"},
		func(prefix string) bool { return strings.HasPrefix(variable, prefix) })
}

func failure(name string, err error, complaints string) error {
	if complaints = strings.TrimSpace(complaints); complaints != "" {
		err = errors.New(strings.TrimSpace(complaints[strings.LastIndexByte(complaints, '\n')+1:]))
	}
	return fmt.Errorf("%s failed: %w; run it by hand to see why, and check %s", name, err, ConfigVariable)
}
