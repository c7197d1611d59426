package githubtest

import (
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"unicode/utf8"

	"github.com/google/go-github/v93/github"
)

// withBody refuses a body that is too long, and otherwise does the work.
func withBody(body string, work func() any) any {
	if utf8.RuneCountInString(body) > 65_536 {
		return invalid("body is too long")
	}
	return work()
}

func (s *Server) routeIssues(handle func(string, func(call) any)) {
	handle("GET /issues", func(c call) any {
		all := slices.Clone(s.Issues)
		for _, pull := range s.Pulls {
			all = append(all, &github.Issue{State: pull.State, Body: pull.Body, User: pull.User, PullRequestLinks: &github.PullRequestLinks{}})
		}
		return page(c, all, func(issue *github.Issue) bool { return c.hasState(issue.GetState()) })
	})
	// Labels are dropped, as they are for a token that cannot push.
	handle("POST /issues", reading(func(_ call, request *github.CreateIssueRequest) any {
		if s.IssuesOff {
			return refusal{http.StatusGone, "Issues are disabled for this repo"}
		}
		if request.Title == "" || utf8.RuneCountInString(request.Title) > 256 {
			return invalid("title is not valid")
		}
		return withBody(request.GetBody(), func() any {
			s.Issues = append(s.Issues, &github.Issue{Title: &request.Title, Body: request.Body, State: new("open"), User: s.user()})
			return s.Issues[len(s.Issues)-1]
		})
	}))
	handle("GET /issues/1/comments", func(c call) any { return page(c, s.Comments, nil) })
	handle("POST /issues/1/comments", reading(func(_ call, request *github.IssueCommentRequest) any {
		return withBody(request.Body, func() any { return s.AddComment(s.user(), request.Body) })
	}))
	handle("PATCH /issues/comments/{number}", reading(func(c call, request *github.IssueCommentRequest) any {
		comment := item(c, s.Comments)
		if comment == nil {
			return notFound
		}
		return withBody(request.Body, func() any { comment.Body = &request.Body; return comment })
	}))
}

// AddComment adds a comment to the first pull request, the only one that takes any.
func (s *Server) AddComment(author *github.User, body string) *github.IssueComment {
	id := int64(len(s.Comments) + 1)
	s.Comments = append(s.Comments, &github.IssueComment{ID: &id, User: author, Body: &body, HTMLURL: new(fmt.Sprintf("%s/pull/1#issuecomment-%d", webURL, id))})
	return s.Comments[id-1]
}

// AddPull opens a pull request from a branch of the repository itself.
func (s *Server) AddPull(branch, head string) *github.PullRequest {
	number := len(s.Pulls) + 1
	s.Pulls = append(s.Pulls, &github.PullRequest{Number: &number, State: new("open"), User: s.user(), HTMLURL: new(fmt.Sprintf("%s/pull/%d", webURL, number)),
		Head: &github.PullRequestBranch{Label: new("acme:" + branch), Ref: &branch, SHA: &head, Repo: &github.Repository{ID: new(int64(1))}}})
	return s.Pulls[number-1]
}

func (s *Server) routePulls(handle func(string, func(call) any)) {
	handle("GET /pulls", func(c call) any {
		newest := slices.Clone(s.Pulls)
		slices.Reverse(newest)
		return page(c, newest, func(pull *github.PullRequest) bool {
			return c.hasState(pull.GetState()) && pull.Head.GetLabel() == c.URL.Query().Get("head")
		})
	})
	handle("POST /pulls", reading(func(_ call, request *github.CreatePullRequest) any {
		head := s.Refs["refs/heads/"+request.Head]
		if head == "" || request.GetTitle() == "" || s.Refs["refs/heads/"+request.Base] == "" {
			return invalid("head, base or title is not valid")
		}
		if slices.ContainsFunc(s.Pulls, func(p *github.PullRequest) bool { return p.GetState() == "open" && p.Head.GetRef() == request.Head }) {
			return invalid("A pull request already exists")
		}
		return withBody(request.GetBody(), func() any {
			pull := s.AddPull(request.Head, head)
			pull.Body = request.Body
			return pull
		})
	}))
	handle("GET /pulls/{number}", func(c call) any {
		if pull := item(c, s.Pulls); pull != nil {
			return pull
		}
		return notFound
	})
	handle("PATCH /pulls/{number}", reading(func(c call, request *struct{ Body string }) any {
		pull := item(c, s.Pulls)
		if pull == nil {
			return notFound
		}
		return withBody(request.Body, func() any { pull.Body = &request.Body; return pull })
	}))
	handle("GET /pulls/1/files", func(c call) any { return page(c, s.Files[:min(len(s.Files), 3000)], nil) })
	handle("GET /pulls/1/comments", func(c call) any { return page(c, s.ReviewComments, nil) })
	handle("POST /pulls/1/comments", reading(func(_ call, request *github.CreatePullRequestCommentRequest) any {
		if request.CommitID != s.Pulls[0].Head.GetSHA() || request.GetSide() != "RIGHT" || !s.inDiff(request.Path, request.GetLine()) {
			return invalid("line must be part of the diff")
		}
		return withBody(request.Body, func() any {
			id := int64(len(s.ReviewComments) + 1)
			s.ReviewComments = append(s.ReviewComments, &github.PullRequestComment{ID: &id, User: s.user(), Body: &request.Body, Path: &request.Path, Line: request.Line})
			return s.ReviewComments[id-1]
		})
	}))
	handle("PATCH /pulls/comments/{number}", reading(func(c call, request *github.UpdatePullRequestCommentRequest) any {
		comment := item(c, s.ReviewComments)
		if comment == nil {
			return notFound
		}
		return withBody(request.Body, func() any { comment.Body = &request.Body; return comment })
	}))
}

func (s *Server) inDiff(path string, line int) bool {
	for _, file := range s.Files {
		for _, hunk := range regexp.MustCompile(`(?m)^@@ \S+ \+(\d+),?(\d*) @@`).FindAllStringSubmatch(file.GetPatch(), -1) {
			first, _ := strconv.Atoi(hunk[1])
			count, _ := strconv.Atoi(hunk[2])
			if file.GetFilename() == path && first <= line && line < first+max(count, 1) {
				return true
			}
		}
	}
	return false
}
