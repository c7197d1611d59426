package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sluice/sluice"
	"github.com/sluice/sluice/internal/i18n"
	"github.com/sluice/sluice/internal/inert"
	"github.com/sluice/sluice/internal/llm"
	"github.com/sluice/sluice/internal/repo"
	"github.com/sluice/sluice/internal/run"
	"github.com/sluice/sluice/internal/store"
)

var (
	doctorInstalled = i18n.Text{EN: "sluice %s on %s; the analyzer found a planted bug", JA: "sluice %s (%s)。アナライザーはテスト用のバグを検出しました"}
	doctorNoConfig  = i18n.Text{EN: "no profiles; they go in %s", JA: "プロファイルはありません。保存先は %s です"}
	doctorProfiles  = i18n.Text{EN: "%s, with the profiles: %s", JA: "%s (プロファイル: %s)"}
	doctorNoGit     = i18n.Text{EN: "git does not run (%s); install it for --diff, and to scan exactly the tracked files", JA: "git を実行できません (%s)。--diff と追跡ファイルの特定にはインストールが必要です"}
	doctorNoTree    = i18n.Text{EN: "%s; this folder is not in a repository", JA: "%s。このフォルダーはリポジトリの外にあります"}
	doctorTree      = i18n.Text{EN: "%s; the repository is %s", JA: "%s。リポジトリは %s です"}
	doctorWell      = i18n.Text{EN: "Every check passed.", JA: "すべての確認に合格しました。"}
	doctorUnwell    = i18n.Text{EN: "%s checks failed (exit %s).", One: "%s check failed (exit %s).", JA: "%s 件の確認に失敗しました (終了コード %s)。"}
)

// A doctor prints one line for each check, as it ends.
type doctor struct {
	language i18n.Language
	failures int
	exitCode int
}

func (a *app) doctorCommand() *cobra.Command {
	var choice llm.Choice
	cmd := &cobra.Command{
		Use:     "doctor",
		Short:   "Check the install, and that the named model can do the work",
		Example: "  sluice doctor\n  sluice doctor --profile work\n  sluice doctor --base-url http://localhost:11434/v1 --model auto",
		Args:    argumentCount(0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			d := &doctor{language: a.language}
			d.examine(cmd.Context(), choice)
			if d.failures == 0 {
				fmt.Println(doctorWell.In(d.language))
			} else {
				fmt.Println(doctorUnwell.In(d.language, d.failures, d.exitCode))
			}
			a.exitCode = d.exitCode
			return nil
		},
	}
	connectionFlags(cmd.Flags(), &choice)
	return cmd
}

func (d *doctor) examine(ctx context.Context, choice llm.Choice) {
	d.require("install", doctorInstalled.In(d.language, sluice.Version(), runtime.GOOS+"/"+runtime.GOARCH), scanPlantedBug(ctx))
	folder, err := openStore(ctx)
	d.require("store", folder, err)
	folder, err = writeCache()
	d.require("cache", folder, err)
	d.checkAdvisories(ctx)
	root := d.checkGit(ctx)

	config, err := llm.LoadConfig("", os.Getenv)
	switch {
	case err != nil:
		d.require("config", "", err)
		return
	case len(config.Profiles()) == 0:
		d.print("ok", "config", doctorNoConfig.In(d.language, cmp.Or(config.Path, "SLUICE_CONFIG")))
	default:
		d.print("ok", "config", doctorProfiles.In(d.language, config.Path, d.language.Join(config.Profiles())))
	}
	d.checkModels(ctx, choice, root)
}

func (d *doctor) print(status, check, text string) {
	fmt.Println(inert.Line(fmt.Sprintf("%-4s  %-11s  %s", status, check, text)))
}

// require reports a check without which Sluice cannot run.
func (d *doctor) require(check, success string, err error) {
	if err != nil {
		d.fail(check, err.Error(), run.ExitError)
	} else {
		d.print("ok", check, success)
	}
}

func (d *doctor) fail(check, text string, exitCode int) {
	d.print("FAIL", check, text)
	d.failures++
	if d.exitCode != run.ExitError {
		d.exitCode = exitCode
	}
}

// scanPlantedBug proves that the parsers and specs in this binary work.
func scanPlantedBug(ctx context.Context) error {
	const planted = "import os\nfrom flask import Flask, request\napp = Flask(__name__)\n@app.route('/')\ndef run():\n    os.system(request.args['c'])\n"
	folder, err := os.MkdirTemp("", "sluice-doctor-")
	if err != nil {
		return fmt.Errorf("%w; set TMPDIR to a writable folder", err)
	}
	defer os.RemoveAll(folder)
	name := filepath.Join(folder, "app.py")
	if err := os.WriteFile(name, []byte(planted), 0o600); err != nil {
		return err
	}
	result, err := sluice.Scan(ctx, sluice.Options{Paths: []string{name}})
	if err == nil && len(result.Findings) == 0 {
		return errors.New("the analyzer missed a planted bug; install Sluice again")
	}
	return err
}

func openStore(ctx context.Context) (string, error) {
	folder, err := sluice.UserStateDir()
	if err != nil {
		return "", err
	}
	s, err := store.Open(ctx, folder)
	if err != nil {
		return "", err
	}
	_, err = s.Roots(ctx)
	return folder, errors.Join(err, s.Close())
}

func writeCache() (string, error) {
	folder, err := sluice.UserCacheDir()
	if err != nil {
		return "", err
	}
	var file *os.File
	if err = os.MkdirAll(folder, 0o700); err == nil {
		file, err = os.CreateTemp(folder, "doctor-")
	}
	if err != nil {
		return "", fmt.Errorf("cannot write to %s: %w; set SLUICE_CACHE_DIR to a writable folder", folder, repo.Cause(err))
	}
	return folder, errors.Join(file.Close(), os.Remove(file.Name()))
}

// checkGit returns the top level of the repository that holds the current folder, if one does.
func (d *doctor) checkGit(ctx context.Context) (root string) {
	r, err := repo.Open(ctx, nil)
	if err != nil {
		d.require("git", "", err)
		return ""
	}
	defer r.Close()
	if r.Git {
		root = r.Root
	}
	output, err := exec.CommandContext(ctx, "git", "--version").Output()
	version := strings.TrimSpace(string(output))
	switch {
	case err != nil:
		d.print("warn", "git", doctorNoGit.In(d.language, err.Error()))
	case !r.Git:
		d.print("ok", "git", doctorNoTree.In(d.language, version))
	default:
		if err := r.List(ctx).GitErr; err != nil {
			d.print("warn", "git", err.Error())
		} else {
			d.print("ok", "git", doctorTree.In(d.language, version, root))
		}
	}
	return root
}
