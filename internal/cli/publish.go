package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/sluice/sluice/internal/endpoint"
	"github.com/sluice/sluice/internal/inert"
	"github.com/sluice/sluice/internal/ledger"
	"github.com/sluice/sluice/internal/publish"
	"github.com/sluice/sluice/internal/repo"
	"github.com/sluice/sluice/internal/run"
)

func (a *app) publishCommand() *cobra.Command {
	var o publish.Options
	cmd := &cobra.Command{
		Use:   "publish [RUN]",
		Short: "Send a run to GitHub; by default, the last",
		Long: "Do the tasks that the flags name. Twice is the same as once. The token comes from GITHUB_TOKEN or GH_TOKEN.\n\n" +
			"Exit codes: 0 done, 2 a task failed, 3 work is left. The run's own gate does not count.",
		Example: "  sluice publish --upload-sarif --dismiss-alerts\n  sluice publish --comment --pull-request 7",
		Args:    argumentCount(0, 1),
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.BoolVar(&o.UploadSARIF, "upload-sarif", false, "upload the findings to code scanning")
	flags.BoolVar(&o.DismissAlerts, "dismiss-alerts", false, "dismiss the alerts that the ledger calls benign (default branch only)")
	flags.BoolVar(&o.Comment, "comment", false, "keep one comment on the pull request up to date, and comment on changed lines")
	flags.BoolVar(&o.CreateIssues, "create-issues", false, "open an issue for each exploitable finding")
	flags.BoolVar(&o.LedgerPR, "ledger-pr", false, "open or update a pull request with the ledger's changes (default branch only)")
	flags.StringVar(&o.Repository, "github-repo", "", "the repository, as `OWNER/NAME` (default: GITHUB_REPOSITORY)")
	flags.StringVar(&o.Ref, "ref", "", "the `REF` that was scanned, such as refs/heads/main (default: GITHUB_REF)")
	flags.Var(parsed(&o.Ref, pullRequestRef), "pull-request", "the `NUMBER` of the pull request that was scanned, in place of --ref")
	flags.StringVar(&o.Category, "category", "", "a `NAME` that keeps this run's alerts and comment apart from other jobs'")
	cmd.PreRunE = func(*cobra.Command, []string) error {
		switch {
		case !o.UploadSARIF && !o.DismissAlerts && !o.Comment && !o.CreateIssues && !o.LedgerPR:
			return errors.New("name a task: --upload-sarif, --dismiss-alerts, --comment, --create-issues or --ledger-pr")
		case flags.Changed("ref") && flags.Changed("pull-request"):
			return errors.New("give --ref or --pull-request, not both")
		}
		return nil
	}
	return readsPast(cmd, func(ctx context.Context, p *past, ids []string) error {
		record, err := p.namedOrLast(ctx, ids)
		if err != nil {
			return err
		}
		if o.DismissAlerts || o.LedgerPR {
			if o.Ledger, err = readLedger(ctx, p.root); err != nil {
				return err
			}
		}
		return a.publish(ctx, &record.Result, o)
	})
}

func pullRequestRef(text string) (string, error) {
	number, err := strconv.Atoi(strings.TrimPrefix(text, "#"))
	if err != nil || number < 1 {
		return "", fmt.Errorf("expected a pull request's number, got %q", text)
	}
	return fmt.Sprintf("refs/pull/%d/head", number), nil
}

func readLedger(ctx context.Context, root string) ([]byte, error) {
	r, err := repo.Open(ctx, []string{root})
	if err != nil {
		return nil, err
	}
	defer r.Close()
	text, err := r.Read(ledger.Path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("cannot read %s: %w", ledger.Path, repo.Cause(err))
	}
	return text, nil
}

func (a *app) publish(ctx context.Context, result *run.Result, o publish.Options) error {
	o.API = cmp.Or(os.Getenv("GITHUB_API_URL"), "https://api.github.com")
	o.Token = strings.TrimSpace(cmp.Or(os.Getenv("GITHUB_TOKEN"), os.Getenv("GH_TOKEN")))
	o.Repository = cmp.Or(o.Repository, os.Getenv("GITHUB_REPOSITORY"))
	o.Ref = cmp.Or(o.Ref, os.Getenv("GITHUB_REF"))
	o.Language, o.Sleep = a.language, waitForGitHub
	if result.Summary.Subject.Dirty {
		say("warning: this run saw uncommitted changes, so its lines may not be those on GitHub")
	}
	fail := func(prefix string, err error) {
		say(prefix + err.Error())
		if !errors.Is(err, publish.ErrUnfinished) {
			a.exitCode = run.ExitError
		}
		a.exitCode = cmp.Or(a.exitCode, run.ExitIncomplete)
	}
	err := publish.Publish(ctx, result, o, func(outcome publish.Outcome) {
		if outcome.Err != nil {
			fail(outcome.Task+": ", outcome.Err)
		} else {
			fmt.Println(inert.Line(outcome.Task + ": " + outcome.Text))
		}
	})
	if errors.Is(err, publish.ErrUnfinished) {
		fail("", err)
		return nil
	}
	return err
}

func waitForGitHub(ctx context.Context, pause time.Duration) error {
	if pause >= 20*time.Second {
		say(fmt.Sprintf("waiting %s for GitHub's rate limit", pause.Round(time.Second)))
	}
	return endpoint.Wait(ctx, pause)
}
