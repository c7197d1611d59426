// Package githubtest is a loopback stand-in for GitHub's REST API. It holds one repository,
// and refuses what GitHub's documentation says that GitHub refuses.
package githubtest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-github/v93/github"
)

// The repository, and the one token that opens it.
const (
	Repository = "acme/shop"
	Token      = "token-of-the-test"
	webURL     = "https://github.example/" + Repository
)

// A Server is one repository. A test reads and sets its fields between requests.
type Server struct {
	URL string
	// Login is the token's user. With none, the token is an app's, as in Actions.
	Login string
	// ReadOnly refuses every write, as for a fork.
	ReadOnly, IssuesOff bool
	// FailProcessing is the error with which uploads end.
	FailProcessing string
	// Roles are people's roles in the repository.
	Roles map[string]string
	// Intercept may answer a request first.
	Intercept func(http.ResponseWriter, *http.Request) (answered bool)

	Refs           map[string]string
	Commits        map[string]*github.Commit
	Pulls          []*github.PullRequest
	Files          []*github.CommitFile
	Issues         []*github.Issue
	Comments       []*github.IssueComment
	ReviewComments []*github.PullRequestComment
	Analyses       []*github.ScanningAnalysis
	Alerts         []*github.Alert
	// Writes lists the requests that changed something, and Limited counts those that met a rate limit.
	Writes  []string
	Limited int
	// Clock is the server's time. It moves only when a test moves it.
	Clock time.Duration

	mutex        sync.Mutex
	writeTimes   []time.Duration
	objects      map[string]string
	uploads      map[string]*upload
	fingerprints map[string]*github.Alert
}

// A refusal is an answer that is no success.
type refusal struct {
	status  int
	message string
}

var notFound = refusal{http.StatusNotFound, "Not Found"}

func invalid(message string) refusal {
	return refusal{http.StatusUnprocessableEntity, message}
}

// A call is one request. A handler returns a refusal, raw bytes, or a value to send as JSON.
type call struct {
	*http.Request
	header http.Header
}

// New starts a server whose default branch is main.
func New(t testing.TB) *Server {
	s := &Server{Refs: map[string]string{}, Commits: map[string]*github.Commit{}, objects: map[string]string{},
		uploads: map[string]*upload{}, fingerprints: map[string]*github.Alert{}}
	mux := http.NewServeMux()
	handle := func(pattern string, handler func(call) any) {
		method, path, _ := strings.Cut(pattern, " ")
		for _, root := range []string{"/repos/" + Repository, "/repositories/1"} {
			mux.Handle(method+" "+root+path, s.serve(handler))
		}
	}
	mux.Handle("GET /user", s.serve(func(call) any {
		if s.Login == "" {
			return refusal{http.StatusForbidden, "Resource not accessible by integration"}
		}
		return s.user()
	}))
	handle("GET ", func(call) any {
		return github.Repository{ID: new(int64(1)), DefaultBranch: new("main"), HTMLURL: new(webURL)}
	})
	handle("GET /collaborators/{user}/permission", func(c call) any {
		role := cmp.Or(s.Roles[c.PathValue("user")], "read")
		return map[string]string{"role_name": role, "permission": cmp.Or(map[string]string{"maintain": "write", "triage": "read"}[role], role)}
	})
	s.routeScanning(handle)
	s.routeIssues(handle)
	s.routePulls(handle)
	s.routeGit(handle)
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	s.URL = server.URL
	return s
}

func (s *Server) serve(handler func(call) any) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		s.mutex.Lock()
		defer s.mutex.Unlock()
		if s.Intercept != nil && s.Intercept(w, r) {
			return
		}
		answer := s.admit(r)
		if answer == nil {
			answer = handler(call{r, w.Header()})
		}
		if raw, ok := answer.([]byte); ok {
			_, _ = w.Write(raw)
			return
		}
		status := http.StatusOK
		if refused, ok := answer.(refusal); ok {
			status, answer = refused.status, map[string]string{"message": refused.message}
		} else if r.Method != http.MethodGet {
			s.Writes = append(s.Writes, r.Method+" "+strings.TrimPrefix(r.URL.Path, "/repos/"+Repository))
			s.writeTimes = append(s.writeTimes, s.Clock)
			if strings.HasSuffix(r.URL.Path, "/sarifs") {
				status = http.StatusAccepted
			} else if r.Method == http.MethodPost {
				status = http.StatusCreated
			}
		}
		w.WriteHeader(status)
		_ = json.NewEncoder(w).Encode(answer)
	}
}

func (s *Server) admit(r *http.Request) any {
	writesWithin := func(span time.Duration) int {
		first, _ := slices.BinarySearch(s.writeTimes, s.Clock-span+1)
		return len(s.writeTimes) - first
	}
	switch {
	case r.Header.Get("Authorization") != "Bearer "+Token:
		return refusal{http.StatusUnauthorized, "Bad credentials: " + r.Header.Get("Authorization")}
	case r.Method == http.MethodGet:
		return nil
	case s.ReadOnly:
		return refusal{http.StatusForbidden, "Resource not accessible by integration"}
	case writesWithin(time.Minute) >= 80 || writesWithin(time.Hour) >= 500:
		s.Limited++
		return refusal{http.StatusForbidden, "You have exceeded a secondary rate limit."}
	}
	return nil
}

func (s *Server) user() *github.User {
	if s.Login == "" {
		return &github.User{Login: new("github-actions[bot]"), Type: new("Bot")}
	}
	return &github.User{Login: new(s.Login), Type: new("User")}
}

// reading decodes a request's body for a handler.
func reading[T any](handler func(call, *T) any) func(call) any {
	return func(c call) any {
		body := new(T)
		if err := json.NewDecoder(c.Body).Decode(body); err != nil {
			return refusal{http.StatusBadRequest, "Problems parsing JSON"}
		}
		return handler(c, body)
	}
}

// page returns the asked page of the items that keep passes, and links to the next as GitHub does, by the repository's id.
func page[T any](c call, items []T, keep func(T) bool) []T {
	items = slices.DeleteFunc(append([]T{}, items...), func(item T) bool { return keep != nil && !keep(item) })
	query := c.URL.Query()
	size, _ := strconv.Atoi(query.Get("per_page"))
	number, _ := strconv.Atoi(query.Get("page"))
	size, number = min(cmp.Or(size, 30), 100), max(number, 1)
	if number*size < len(items) {
		query.Set("page", strconv.Itoa(number+1))
		c.header.Set("Link", fmt.Sprintf(`<http://%s%s?%s>; rel="next"`, c.Host, strings.Replace(c.URL.Path, "/repos/"+Repository, "/repositories/1", 1), query.Encode()))
	}
	return items[min((number-1)*size, len(items)):min(number*size, len(items))]
}

// item returns the one that the path numbers, from 1.
func item[T any](c call, items []*T) *T {
	number, _ := strconv.Atoi(c.PathValue("number"))
	if number < 1 || number > len(items) {
		return nil
	}
	return items[number-1]
}

// hasState applies the state filter, which is "open" unless given.
func (c call) hasState(state string) bool {
	wanted := cmp.Or(c.URL.Query().Get("state"), "open")
	return wanted == "all" || wanted == state
}
