// Package publish sends a run to GitHub. Every task first reads what is there and then writes only
// the difference, so that publishing twice is the same as once, and a stopped attempt can be repeated.
package publish

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/google/go-github/v93/github"

	"github.com/sluice/sluice/internal/i18n"
	"github.com/sluice/sluice/internal/inert"
	"github.com/sluice/sluice/internal/phrase"
	"github.com/sluice/sluice/internal/run"
)

// Options say where to publish, and what.
type Options struct {
	// API is the address of the REST API, and Repository is "owner/name".
	API, Token, Repository string
	// Ref is the full name of what was scanned, such as "refs/heads/main" or "refs/pull/7/merge".
	Ref string
	// Category keeps this run's alerts and comment apart from those of other jobs. It has a default.
	Category string
	Language i18n.Language
	// Ledger is the text of the working tree's ledger, for DismissAlerts and LedgerPR.
	Ledger []byte

	UploadSARIF, DismissAlerts, Comment, CreateIssues, LedgerPR bool

	// Sleep waits out a rate limit or an upload.
	Sleep func(context.Context, time.Duration) error
}

// An Outcome is how one task ended.
type Outcome struct {
	// Task is the name of its flag.
	Task string
	// Text says what was done, or why nothing was. It is empty if Err is set.
	Text string
	Err  error
}

// ErrUnfinished marks a task that left work undone, though nothing is wrong with the settings.
var ErrUnfinished = errors.New("not finished")

type publisher struct {
	Options
	// plain words outcomes, and page words what goes to GitHub.
	plain, page phrase.Voice
	result      *run.Result
	commit      string
	api         *github.Client
	owner, name string
	repository  *github.Repository
	// pull is set when Ref is a pull request's.
	pull *github.PullRequest
	// login is the token's user. An app, as in Actions, has none.
	login string
}

// Publish does each task that the options ask for, and reports it as it ends. One that fails does not stop the rest.
// An error means that none could start.
func Publish(ctx context.Context, result *run.Result, options Options, report func(Outcome)) error {
	p := &publisher{
		Options: options, result: result, commit: result.Summary.Subject.Commit,
		plain: phrase.Voice{Language: options.Language, Quote: inert.Line},
		page:  phrase.Voice{Language: options.Language, Quote: inert.CodeSpan},
	}
	if err := p.check(); err != nil {
		return err
	}
	if err := p.connect(ctx); err != nil {
		return p.explain(err, "contents: read and pull-requests: read")
	}
	for _, task := range []struct {
		asked            bool
		flag, permission string
		do               func(context.Context) (string, error)
	}{
		{p.UploadSARIF, "upload-sarif", "security-events: write, and code scanning must be on", p.upload},
		{p.DismissAlerts, "dismiss-alerts", "security-events: write, and code scanning must be on", p.settleAlerts},
		{p.Comment, "comment", "pull-requests: write", p.comment},
		{p.CreateIssues, "create-issues", "issues: write", p.createIssues},
		{p.LedgerPR, "ledger-pr", "contents: write and pull-requests: write, and Actions must be allowed to create pull requests", p.proposeLedger},
	} {
		if !task.asked {
			continue
		}
		text, err := task.do(ctx)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if status(err) == http.StatusForbidden && p.isReadOnly() {
			text, err = p.plain.Say(i18n.Text{
				EN: "skipped: a pull request from a fork or from Dependabot has a read-only token. The job's summary has the report.",
				JA: "スキップ: フォークや Dependabot のプルリクエストでは、トークンは読み取り専用です。レポートはジョブのサマリーにあります。"}), nil
		}
		report(Outcome{task.flag, text, p.explain(err, task.permission)})
	}
	return nil
}

// check refuses what is wrong before anything is sent.
func (p *publisher) check() error {
	s := &p.result.Summary
	switch {
	case p.Repository == "":
		return errors.New("no GitHub repository is named; give --github-repo OWNER/NAME, or set GITHUB_REPOSITORY")
	case !regexp.MustCompile(`^[\w-][\w.-]*/[\w.-]*[\w-][\w.-]*$`).MatchString(p.Repository):
		return fmt.Errorf("%q is no GitHub repository; give --github-repo as OWNER/NAME", p.Repository)
	case p.Token == "":
		return errors.New("there is no GitHub token; set GITHUB_TOKEN")
	case p.commit == "":
		return errors.New("this run has no commit to publish against; scan a git checkout")
	case s.Shard != run.Shard{}:
		return errors.New("this run is one shard; join the shards with sluice merge, and publish that run")
	case (p.UploadSARIF || p.DismissAlerts || p.Comment || p.LedgerPR) && !strings.HasPrefix(p.Ref, "refs/"):
		return errors.New("say what was scanned: give --ref refs/heads/BRANCH or --pull-request NUMBER, or set GITHUB_REF")
	case p.Comment && p.pullNumber() == 0:
		return errors.New("--comment needs a pull request; give --pull-request NUMBER")
	}
	p.owner, p.name, _ = strings.Cut(p.Repository, "/")
	if p.Category == "" {
		// An upload closes every alert of its category that it lacks, so runs of unlike scope must not share one.
		parts := slices.Concat([]string{"sluice"}, s.Subject.Paths)
		if s.Triage {
			var scanners []string
			for _, scanner := range s.Coverage.Scanners {
				scanners = append(scanners, scanner.Name)
			}
			slices.Sort(scanners)
			parts = slices.Concat(parts, []string{"triage"}, slices.Compact(scanners))
		}
		p.Category = strings.Join(parts, "/")
	}
	p.Category = strings.TrimRight(p.Category, "/")
	return nil
}

// pullNumber is 0 unless Ref is a pull request's.
func (p *publisher) pullNumber() int {
	rest, isPull := strings.CutPrefix(p.Ref, "refs/pull/")
	digits, _, _ := strings.Cut(rest, "/")
	if number, err := strconv.Atoi(digits); isPull && err == nil {
		return number
	}
	return 0
}

func (p *publisher) connect(ctx context.Context) (err error) {
	if p.api, err = newClient(p.Options); err != nil {
		return err
	}
	if p.repository, _, err = p.api.Repositories.Get(ctx, p.owner, p.name); err != nil {
		return err
	}
	if number := p.pullNumber(); number > 0 {
		if p.pull, _, err = p.api.PullRequests.Get(ctx, p.owner, p.name, number); err != nil {
			return err
		}
	}
	user, _, err := p.api.Users.Get(ctx, "")
	if code := status(err); code == http.StatusForbidden || code == http.StatusNotFound {
		return nil
	}
	p.login = user.GetLogin()
	return err
}

func (p *publisher) isReadOnly() bool {
	return p.pull != nil &&
		(p.pull.GetHead().GetRepo().GetID() != p.repository.GetID() || p.pull.GetUser().GetLogin() == "dependabot[bot]")
}

// isOurs tells our own comments from those of anyone who copies their marker.
func (p *publisher) isOurs(author *github.User) bool {
	if p.login == "" {
		return author.GetType() == "Bot"
	}
	return author.GetLogin() == p.login
}

// offDefaultBranch says why the run is not of the default branch's newest commit. It is empty if it is.
// The ref alone proves nothing: a job that runs on the default branch can check out anything.
func (p *publisher) offDefaultBranch(ctx context.Context) (string, error) {
	branch := p.repository.GetDefaultBranch()
	if p.Ref != "refs/heads/"+branch {
		return p.plain.Say(i18n.Text{
			EN: "skipped: this is done only from the default branch, %s",
			JA: "スキップ: デフォルトブランチ（%s）からのみ実行します"}, p.plain.Name(branch)), nil
	}
	tip, _, err := p.api.Git.GetRef(ctx, p.owner, p.name, p.Ref)
	if err != nil || tip.GetObject().GetSHA() == p.commit {
		return "", err
	}
	return p.plain.Say(i18n.Text{
		EN: "skipped: this run is not of the newest commit of %s",
		JA: "スキップ: この実行は %s の最新のコミットのものではありません"}, p.plain.Name(branch)), nil
}

// isWhole reports whether a finding that the run lacks can be taken for gone. Code in
// other languages is the same gap in every run, and any other was accepted if the run allowed it.
func (p *publisher) isWhole() bool {
	s := &p.result.Summary
	if s.Coverage.NotRun != nil || s.Coverage.Failures != nil && !s.Gate.AllowIncomplete {
		return false
	}
	if s.Stopped == nil || s.Gate.AllowIncomplete {
		return true
	}
	// A run names only its first cause. A finding that the model did not judge is still there, unlike one in an area that it did not hunt in.
	if s.Review != nil && slices.ContainsFunc(s.Review.Gaps, func(gap run.Gap) bool { return gap.Finding == "" }) ||
		slices.ContainsFunc(s.Coverage.Scanners, func(scanner run.Scanner) bool { return scanner.Failure != "" }) {
		return false
	}
	return slices.Contains([]run.StopReason{run.StopOtherLanguages, run.StopLimit, run.StopReviewFailed, run.StopTasksQueued}, s.Stopped.Reason)
}

// each calls visit on every item of a paged list.
func each[T any](list func(yield func(T, error) bool), visit func(T)) error {
	for item, err := range list {
		if err != nil {
			return err
		}
		visit(item)
	}
	return nil
}

var fullPage = github.ListOptions{PerPage: 100}
