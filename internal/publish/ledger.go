package publish

import (
	"bytes"
	"context"
	"fmt"
	"maps"
	"net/http"
	"reflect"
	"slices"
	"strings"

	"github.com/google/go-github/v93/github"

	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/i18n"
	"github.com/sluice/sluice/internal/ledger"
	"github.com/sluice/sluice/internal/repo"
)

const (
	ledgerBranch  = "sluice/verdicts"
	ledgerRef     = "refs/heads/" + ledgerBranch
	ledgerMessage = "Record Sluice's verdicts"
)

// ledgerAt reads the ledger of a commit on GitHub.
func (p *publisher) ledgerAt(ctx context.Context, commit string) (ledger.Ledger, error) {
	request, err := p.api.NewRequest(ctx, http.MethodGet, fmt.Sprintf("repos/%s/contents/%s?ref=%s", p.Repository, ledger.Path, commit), nil)
	if err != nil {
		return nil, err
	}
	// The usual form stops at 1 MB.
	request.Header.Set("Accept", "application/vnd.github.raw")
	var text bytes.Buffer
	if _, err := p.api.Do(request, &text); err != nil && status(err) != http.StatusNotFound {
		return nil, err
	}
	decoded, err := repo.Decode(text.Bytes())
	if err != nil {
		return nil, err
	}
	return ledger.Parse(decoded)
}

// proposeLedger keeps one pull request whose only change is the working tree's ledger.
func (p *publisher) proposeLedger(ctx context.Context) (string, error) {
	if why, err := p.offDefaultBranch(ctx); err != nil || why != "" {
		return why, err
	}
	wanted, err := ledger.Parse(p.Ledger)
	if err != nil {
		return "", err
	}
	committed, err := p.ledgerAt(ctx, p.commit)
	if err != nil {
		return "", err
	}
	if len(wanted) == 0 || sameVerdicts(wanted, committed) {
		return p.plain.Say(i18n.Text{EN: "the ledger has no changes", JA: "台帳に変更はありません"}), nil
	}
	last, err := p.lastLedgerPull(ctx)
	if err != nil {
		return "", err
	}
	open := last.GetState() == "open"
	if last != nil && !open && last.MergedAt == nil {
		if refused, err := p.ledgerAt(ctx, last.GetHead().GetSHA()); err == nil && sameVerdicts(wanted, refused) {
			return p.plain.Say(i18n.Text{EN: "skipped: %s had the same verdicts, and was closed", JA: "スキップ: 同じ内容の %s はクローズされています"}, last.GetHTMLURL()), nil
		}
	}
	pushed, edited, err := p.pushLedger(ctx, wanted, committed, last)
	if err != nil {
		return "", err
	}
	if edited {
		return p.plain.Say(i18n.Text{
			EN: "skipped: someone has added commits to %s; merge its pull request, or delete the branch",
			JA: "スキップ: %s にコミットが追加されています。プルリクエストをマージするか、ブランチを削除してください"}, ledgerBranch), nil
	}
	body := p.ledgerBody(committed, wanted)
	switch {
	case !open:
		last, _, err = p.api.PullRequests.Create(ctx, p.owner, p.name, github.CreatePullRequest{
			Title: new(p.page.Say(i18n.Text{EN: "Record Sluice's verdicts", JA: "Sluice の判定を記録する"})),
			Head:  ledgerBranch, Base: p.repository.GetDefaultBranch(), Body: &body,
		})
		return p.plain.Say(opened, last.GetHTMLURL()), err
	case last.GetBody() != body:
		_, _, err = p.api.PullRequests.Edit(ctx, p.owner, p.name, last.GetNumber(), &github.PullRequest{Body: &body})
	case !pushed:
		return p.plain.Say(upToDate), nil
	}
	return p.plain.Say(updated, last.GetHTMLURL()), err
}

// lastLedgerPull returns the open pull request of the ledger's branch, or else the newest, or nil.
func (p *publisher) lastLedgerPull(ctx context.Context) (last *github.PullRequest, err error) {
	options := &github.PullRequestListOptions{State: "all", Head: p.owner + ":" + ledgerBranch, ListOptions: fullPage}
	err = each(p.api.PullRequests.ListIter(ctx, p.owner, p.name, options), func(pull *github.PullRequest) {
		if last == nil || pull.GetState() == "open" {
			last = pull
		}
	})
	return last, err
}

// pushLedger makes the ledger's branch one commit on top of the run's. It leaves alone a branch that
// someone has edited, unless its pull request has ended and so keeps their commits.
func (p *publisher) pushLedger(ctx context.Context, wanted, committed ledger.Ledger, last *github.PullRequest) (pushed, edited bool, err error) {
	branch, _, err := p.api.Git.GetRef(ctx, p.owner, p.name, ledgerRef)
	if err != nil && status(err) != http.StatusNotFound {
		return false, false, err
	}
	if tip := branch.GetObject().GetSHA(); tip != "" && (last.GetState() != "closed" || last.GetHead().GetSHA() != tip) {
		commit, _, err := p.api.Git.GetCommit(ctx, p.owner, p.name, tip)
		if err != nil {
			return false, false, err
		}
		if commit.GetMessage() != ledgerCommitMessage(commit.GetTree()) || len(commit.Parents) != 1 {
			return false, true, nil
		}
		if current, err := p.isCurrent(ctx, commit, wanted, committed); err != nil || current {
			return false, false, err
		}
	}
	commit, err := p.commitLedger(ctx, wanted)
	if err != nil {
		return false, false, err
	}
	if branch == nil {
		_, _, err = p.api.Git.CreateRef(ctx, p.owner, p.name, github.CreateRef{Ref: ledgerRef, SHA: commit})
	} else {
		_, _, err = p.api.Git.UpdateRef(ctx, p.owner, p.name, ledgerRef, github.UpdateRef{SHA: commit, Force: new(true)})
	}
	return true, false, err
}

// isCurrent reports whether a commit makes the same change that a new one would. A push would then only cost the reviewers their approvals.
func (p *publisher) isCurrent(ctx context.Context, commit *github.Commit, wanted, committed ledger.Ledger) (bool, error) {
	after, err := p.ledgerAt(ctx, commit.GetSHA())
	if err != nil || !sameVerdicts(wanted, after) {
		return false, err
	}
	before, err := p.ledgerAt(ctx, commit.Parents[0].GetSHA())
	return sameVerdicts(committed, before), err
}

func (p *publisher) commitLedger(ctx context.Context, wanted ledger.Ledger) (string, error) {
	text, err := wanted.Marshal()
	if err != nil {
		return "", err
	}
	parent, _, err := p.api.Git.GetCommit(ctx, p.owner, p.name, p.commit)
	if err != nil {
		return "", err
	}
	blob, _, err := p.api.Git.CreateBlob(ctx, p.owner, p.name, github.Blob{Content: string(text), Encoding: new("utf-8")})
	if err != nil {
		return "", err
	}
	tree, _, err := p.api.Git.CreateTree(ctx, p.owner, p.name, parent.GetTree().GetSHA(),
		[]*github.TreeEntry{{Path: new(ledger.Path), Mode: new("100644"), Type: new("blob"), SHA: blob.SHA}})
	if err != nil {
		return "", err
	}
	commit, _, err := p.api.Git.CreateCommit(ctx, p.owner, p.name,
		github.Commit{Message: new(ledgerCommitMessage(tree)), Tree: tree, Parents: []*github.Commit{parent}}, nil)
	return commit.GetSHA(), err
}

// ledgerCommitMessage names the tree, so that an amended commit no longer passes for ours.
func ledgerCommitMessage(tree *github.Tree) string {
	return ledgerMessage + "\n\nSluice-Tree: " + tree.GetSHA()
}

func sameVerdicts(a, b ledger.Ledger) bool { return maps.EqualFunc(a, b, sameEntry) }

// sameEntry disregards the day: until the pull request is merged, each run records the same verdicts anew.
func sameEntry(a, b ledger.Entry) bool {
	a.Recorded, b.Recorded = "", ""
	return reflect.DeepEqual(a, b)
}

// ledgerBody lists the dismissals first, as they are what a reviewer must check.
func (p *publisher) ledgerBody(before, after ledger.Ledger) string {
	v := p.page
	var dismissals, rest []string
	for _, id := range slices.Sorted(maps.Keys(after)) {
		entry := after[id]
		if old, ok := before[id]; ok && sameEntry(old, entry) {
			continue
		}
		entry.Recorded = "" // it is not in the ledger until this is merged
		item := fmt.Sprintf("- %s %s %s\n", v.Name(entry.Rule), v.Quote(entry.Path), p.verdict(&entry.Verdict, "  "))
		if entry.Is(finding.Benign) {
			dismissals = append(dismissals, item)
		} else {
			rest = append(rest, item)
		}
	}
	for _, id := range slices.Sorted(maps.Keys(before)) {
		if _, kept := after[id]; !kept {
			rest = append(rest, fmt.Sprintf("- %s %s %s\n", v.Name(before[id].Rule), v.Quote(before[id].Path), v.Say(i18n.Text{EN: "**removed**", JA: "**削除**"})))
		}
	}
	head := v.Say(i18n.Text{
		EN: "Once this is merged, each `benign` verdict suppresses its finding until the cited code changes. Check the evidence first.",
		JA: "マージすると、`benign` の判定は、根拠となるコードが変わるまで検出を抑制します。先に根拠を確認してください。"})
	return strings.TrimSpace(fit(v, head+"\n\n", slices.Concat(dismissals, rest), maxBody))
}
