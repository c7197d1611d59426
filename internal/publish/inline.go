package publish

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/google/go-github/v93/github"

	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/i18n"
	"github.com/sluice/sluice/internal/run"
)

// maxInline bounds the findings that get a comment of their own, as each one notifies people. The main comment lists them all.
const maxInline = 20

// commentInline posts one comment at a time, since one that GitHub refuses would fail a whole review.
func (p *publisher) commentInline(ctx context.Context) (added, changed int, err error) {
	number := p.pull.GetNumber()
	ours := map[string]*github.PullRequestComment{}
	err = each(p.api.PullRequests.ListCommentsIter(ctx, p.owner, p.name, number, &github.PullRequestListCommentsOptions{ListOptions: fullPage}), func(c *github.PullRequestComment) {
		if id, ok := marked(c.GetBody(), "finding"); ok && strings.HasSuffix(c.GetBody(), p.inlineFooter()) && p.isOurs(c.User) {
			ours[id] = c
		}
	})
	patches := map[string]addedLines{}
	if err == nil {
		err = each(p.api.PullRequests.ListFilesIter(ctx, p.owner, p.name, number, &fullPage), func(file *github.CommitFile) {
			patches[file.GetFilename()] = parsePatch(file.GetPatch())
		})
	}
	if err != nil {
		return 0, 0, err
	}
	update := func(c *github.PullRequestComment, body string) error {
		if body += p.inlineFooter(); body == c.GetBody() {
			return nil
		}
		changed++
		_, _, err := p.api.PullRequests.UpdateComment(ctx, p.owner, p.name, c.GetID(), github.UpdatePullRequestCommentRequest{Body: body})
		return err
	}
	shown := 0
	for _, f := range p.newFindings() {
		if f.OnlyListed() {
			continue
		}
		if c := ours[f.ID]; c != nil {
			delete(ours, f.ID)
			shown++
			err = update(c, p.describe(f))
		} else if path, line := p.anchor(f, patches); line > 0 && shown < maxInline && !f.Verdict.IsProposal() {
			shown++
			_, _, err = p.api.PullRequests.CreateComment(ctx, p.owner, p.name, number, github.CreatePullRequestCommentRequest{
				Body: p.describe(f) + p.inlineFooter(), CommitID: p.pull.GetHead().GetSHA(), Path: path, Line: &line, Side: new("RIGHT"),
			})
			if err == nil {
				added++
			} else if status(err) == http.StatusUnprocessableEntity { // the line has left the diff
				err = nil
			}
		}
		if err != nil {
			return added, changed, err
		}
	}
	if p.result.Summary.Status != run.StatusCompleted {
		return added, changed, nil
	}
	// Such a comment is reworded and not deleted, as it may have replies.
	for id, c := range ours {
		gone := p.page.Say(i18n.Text{EN: "Sluice no longer holds %s against this change.", JA: "%s は、この変更の問題としては報告されなくなりました。"}, p.page.Name(id))
		if err := update(c, marker("finding", id)+gone); err != nil {
			return added, changed, err
		}
	}
	return added, changed, nil
}

// inlineFooter keeps one job from rewording another's comments.
func (p *publisher) inlineFooter() string {
	return "\n\n" + strings.TrimSpace(marker("category", p.Category))
}

// anchor returns the added line nearest to the harm: the finding's own, or else a step of its trace, as with a new route into an old sink.
func (p *publisher) anchor(f *finding.Finding, patches map[string]addedLines) (path string, line int) {
	places := []finding.Location{f.Location}
	for _, step := range slices.Backward(f.Trace) {
		places = append(places, step.Location)
	}
	for _, at := range append(places, f.OtherSources...) {
		if line := p.lineInHead(at, patches[at.Path], f.Origin == finding.OriginSecrets); line > 0 {
			return at.Path, line
		}
	}
	return "", 0
}

// lineInHead returns the number of a place's line in the pull request's head, or 0 if the change did not add it.
// A trial merge has the base's edits too, which shift lines, so there the line is known by its text.
func (p *publisher) lineInHead(at finding.Location, added addedLines, masked bool) (nearest int) {
	if p.commit == p.pull.GetHead().GetSHA() {
		if _, ok := added[at.StartLine]; ok {
			return at.StartLine
		}
		return 0
	}
	code, known := p.result.Sources.Line(at.Path, at.StartLine)
	distance := func(line int) int { return max(2*(line-at.StartLine)+1, 2*(at.StartLine-line)) } // no two lines tie
	for line, text := range added {
		same := text == code || masked && strings.HasPrefix(text, fmt.Sprintf("%.*s", max(at.StartColumn-1, 0), code))
		if known && same && (nearest == 0 || distance(line) < distance(nearest)) {
			nearest = line
		}
	}
	return nearest
}

// addedLines holds the text of the lines that a patch adds, by their numbers in the new file.
type addedLines map[int]string

func parsePatch(patch string) addedLines {
	added, next := addedLines{}, 0
	for line := range strings.Lines(patch) {
		switch line[0] {
		case '@':
			var old string
			if _, err := fmt.Sscanf(line, "@@ %s +%d", &old, &next); err != nil {
				return added
			}
		case '+':
			added[next] = strings.TrimRight(line[1:], "\r\n")
			next++
		case ' ':
			next++
		}
	}
	return added
}
