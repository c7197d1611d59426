package publish

import (
	"context"
	"fmt"
	"slices"

	"github.com/google/go-github/v93/github"

	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/i18n"
	"github.com/sluice/sluice/internal/phrase"
)

// createIssues opens an issue for each exploitable finding that has never had one. A closed issue is someone's decision, and stays closed.
func (p *publisher) createIssues(ctx context.Context) (string, error) {
	exploitable := slices.DeleteFunc(slices.Concat(p.result.Findings, p.result.Hidden), func(f finding.Finding) bool { return !f.Verdict.Is(finding.Exploitable) })
	if len(exploitable) == 0 {
		return p.plain.Say(i18n.Text{EN: "no finding has the verdict exploitable", JA: "exploitable と判定された検出はありません"}), nil
	}
	// Every issue is read: a label can be dropped or removed, and search lags behind.
	filed := map[string]bool{}
	err := each(p.api.Issues.ListByRepoIter(ctx, p.owner, p.name, &github.IssueListByRepoOptions{State: "all", ListOptions: fullPage}), func(issue *github.Issue) {
		// An earlier run may have had another token. A stranger's issue must not stand in for ours.
		trusted := p.isOurs(issue.User) || issue.GetUser().GetType() == "Bot" ||
			slices.Contains([]string{"OWNER", "MEMBER", "COLLABORATOR"}, issue.GetAuthorAssociation())
		if id, ok := marked(issue.GetBody(), "finding"); ok && trusted && !issue.IsPullRequest() {
			filed[id] = true
		}
	})
	if err != nil {
		return "", err
	}
	created := 0
	for i := range exploitable {
		f := &exploitable[i]
		if filed[f.ID] {
			continue
		}
		title := fmt.Sprintf("%s: %s, %s", p.page.Severity(f.Severity), p.page.Name(f.Rule), p.page.Name(phrase.Place(f.Location)))
		if f.Dependency != nil { // a package's flaws share a rule and a place
			title = p.page.Severity(f.Severity) + ": " + p.page.Title(f)
		}
		request := github.CreateIssueRequest{Title: cut(title, maxTitle), Body: new(p.describe(f)), Labels: []string{"security", "sluice"}}
		if _, _, err := p.api.Issues.Create(ctx, p.owner, p.name, request); err != nil {
			return "", err
		}
		created++
	}
	return p.plain.Say(i18n.Text{EN: "%s opened, %s already there", JA: "%s 件を作成しました（作成済み %s 件）"}, created, len(exploitable)-created), nil
}
