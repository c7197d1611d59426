package publish

import (
	"context"
	"fmt"
	"strings"

	"github.com/google/go-github/v93/github"

	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/i18n"
)

// maxListed bounds each list of the comment's head.
const maxListed = 10

// comment keeps one comment on the pull request, and one on each changed line that has a finding.
func (p *publisher) comment(ctx context.Context) (string, error) {
	// The run of an older push must not overwrite a newer one's comment.
	if current, err := p.isOfHead(ctx); err != nil || !current {
		return p.plain.Say(i18n.Text{
			EN: "skipped: this run is not of the pull request's newest commit",
			JA: "スキップ: この実行はプルリクエストの最新のコミットのものではありません"}), err
	}
	var ours *github.IssueComment
	number := p.pull.GetNumber()
	err := each(p.api.Issues.ListCommentsIter(ctx, p.owner, p.name, number, &github.IssueListCommentsOptions{ListOptions: fullPage}), func(c *github.IssueComment) {
		if category, ok := marked(c.GetBody(), "comment"); ok && category == p.Category && ours == nil && p.isOurs(c.User) {
			ours = c
		}
	})
	if err != nil {
		return "", err
	}
	text, request := p.plain.Say(upToDate), github.IssueCommentRequest{Body: p.commentBody()}
	if ours == nil {
		ours, _, err = p.api.Issues.CreateComment(ctx, p.owner, p.name, number, request)
		text = p.plain.Say(i18n.Text{EN: "wrote %s", JA: "%s を投稿しました"}, ours.GetHTMLURL())
	} else if ours.GetBody() != request.Body {
		_, _, err = p.api.Issues.UpdateComment(ctx, p.owner, p.name, ours.GetID(), request)
		text = p.plain.Say(updated, ours.GetHTMLURL())
	}
	if err != nil {
		return "", err
	}
	added, changed, err := p.commentInline(ctx)
	return p.plain.Say(i18n.Text{EN: "%s; on changed lines, %s new and %s updated", JA: "%s。変更行へのコメントは、新規 %s 件、更新 %s 件です"}, text, added, changed), err
}

// isOfHead reports whether the run is of the pull request's head, or of GitHub's trial merge of it.
func (p *publisher) isOfHead(ctx context.Context) (bool, error) {
	head := p.pull.GetHead().GetSHA()
	if p.commit == head {
		return true, nil
	}
	commit, _, err := p.api.Git.GetCommit(ctx, p.owner, p.name, p.commit)
	return err == nil && len(commit.Parents) == 2 && commit.Parents[1].GetSHA() == head, err
}

// commentBody has no run id and no timing, so that a second run of one commit changes nothing.
func (p *publisher) commentBody() string {
	v, s := p.page, &p.result.Summary
	head := marker("comment", p.Category) + fmt.Sprintf("### Sluice: %s\n\n%s · %s\n\n", v.Outcome(s.Gate.Result), v.Gate(s), v.Quote(fmt.Sprintf("%.7s", p.pull.GetHead().GetSHA())))
	var blocks []string
	for _, list := range v.Gaps(s, maxListed) {
		block := "> " + list.Heading + "\n"
		for _, item := range list.Items {
			block += "> - " + item + "\n"
		}
		blocks = append(blocks, block+"\n")
	}
	if s.Counts.Known > 0 {
		blocks = append(blocks, v.Say(i18n.Text{
			EN: "%s findings were there before, and are not listed.", One: "%s finding was there before, and is not listed.",
			JA: "以前からある %s 件の検出は省略しています。"}, s.Counts.Known)+"\n\n")
	}
	for _, f := range p.newFindings() {
		item := fmt.Sprintf("- **%s: %s** · %s · %s", v.Severity(f.Severity), v.Title(f), p.place(f), v.Name(f.ID))
		if standing := v.Standing(f); standing != "" {
			item += " · **" + standing + "**"
		}
		item += "<br>" + v.Message(f) + "\n"
		if f.Verdict != nil {
			item += "  - " + p.verdict(f.Verdict, "    ") + "\n"
		}
		blocks = append(blocks, item)
	}
	return strings.TrimSpace(fit(v, head, blocks, maxBody))
}

// newFindings are those shown that are in neither the baseline nor the base.
func (p *publisher) newFindings() (found []*finding.Finding) {
	for i := range p.result.Findings {
		if f := &p.result.Findings[i]; f.Known == "" {
			found = append(found, f)
		}
	}
	return found
}
