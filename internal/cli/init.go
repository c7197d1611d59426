package cli

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sluice/sluice/internal/i18n"
	"github.com/sluice/sluice/internal/publish/starter"
	"github.com/sluice/sluice/internal/repo"
)

func (a *app) initCommand() *cobra.Command {
	var job starter.Job
	cmd := &cobra.Command{
		Use:     "init [PATH]",
		Example: "  sluice init",
		Short:   "Write a commented config and a CI job",
		Long:    "Write .sluice/config.yaml and a CI job at the top of the repository. A file that is already there is kept.",
		Args:    argumentCount(0, 1),
		RunE:    func(cmd *cobra.Command, paths []string) error { return a.setUp(cmd.Context(), paths, job) },
	}
	cmd.Flags().Var(parsed(&job, starter.ParseJob), "job",
		"the CI `SYSTEM`: github, gitlab or none (default: gitlab if the repository shows signs of it, or else github)")
	return cmd
}

func (a *app) setUp(ctx context.Context, paths []string, job starter.Job) error {
	r, err := repo.Open(ctx, paths)
	if err != nil {
		return err
	}
	defer r.Close()
	root, err := os.OpenRoot(r.Root)
	if err != nil {
		return err
	}
	defer root.Close()
	// Neither question makes git run a program of the repository's. With no answer, the defaults serve.
	askGit := func(args ...string) string {
		out, _ := exec.CommandContext(ctx, "git", append([]string{"-C", r.Root}, args...)...).Output()
		return strings.TrimSpace(string(out))
	}
	if job == "" {
		job = starter.GitHub
		if _, err := r.Lstat(starter.GitLabPipeline); err == nil || isGitLab(askGit("config", "remote.origin.url")) {
			job = starter.GitLab
		}
	}
	tell := func(text i18n.Text, args ...any) { fmt.Println(text.In(a.language, args...)) }
	for _, file := range starter.Files(job, strings.TrimPrefix(askGit("symbolic-ref", "refs/remotes/origin/HEAD"), "refs/remotes/origin/")) {
		switch created, err := file.Create(root); {
		case err != nil:
			return err
		case created:
			tell(i18n.Text{EN: "Wrote %s", JA: "%s を作成しました"}, file.Path)
		default:
			tell(i18n.Text{EN: "Kept %s, which was already there", JA: "%s はすでにあるため、変更していません"}, file.Path)
		}
	}
	fmt.Println()
	if pipeline, _ := r.Read(starter.GitLabPipeline); job == starter.GitLab && !strings.Contains(string(pipeline), starter.GitLabJob) {
		tell(i18n.Text{EN: "Add the job to the include list of %s:  - local: %s", JA: "%s の include にジョブを追加してください:  - local: %s"},
			starter.GitLabPipeline, starter.GitLabJob)
	}
	scan := "sluice scan"
	if job != starter.NoJob {
		scan += " --stage code,deps" // as the job does
		tell(i18n.Text{
			EN: "The job builds Sluice from source. In it, name the repository that holds your copy.",
			JA: "ジョブは Sluice をソースからビルドします。Sluice のコピーがあるリポジトリをジョブに指定してください。"})
		tell(i18n.Text{
			EN: "Its deps stage sends OSV the names and versions of your public packages, unless there is a local database.",
			JA: "deps ステージは、ローカルのデータベースがなければ、公開パッケージの名前とバージョンを OSV に送信します。"})
	}
	tell(i18n.Text{
		EN: "To keep today's findings from failing builds, run: %s --write-baseline .sluice/baseline.json",
		JA: "既存の検出でビルドが失敗しないようにするには、次を実行してください: %s --write-baseline .sluice/baseline.json"}, scan)
	return nil
}

// isGitLab reports whether a remote's address, as a URL or as user@host:path, has "gitlab" in its host.
func isGitLab(remote string) bool {
	_, rest, isURL := strings.Cut(remote, "://")
	host, _, _ := strings.Cut(rest, "/")
	if !isURL {
		host, _, _ = strings.Cut(remote, ":")
	}
	return strings.Contains(strings.ToLower(host), "gitlab")
}
