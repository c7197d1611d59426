package publish

import (
	"context"
	"errors"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/google/go-github/v93/github"

	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/ledger"
	"github.com/sluice/sluice/internal/publish/githubtest"
	"github.com/sluice/sluice/internal/report/reporttest"
	"github.com/sluice/sluice/internal/run"
)

const mainRef = "refs/heads/main"

// A rig is a run of the newest commit of main, and a GitHub to publish it to. Waiting moves only the server's clock.
type rig struct {
	*testing.T
	*githubtest.Server
	result  *run.Result
	options Options
}

func newRig(t *testing.T, result *run.Result, options Options) *rig {
	r := &rig{T: t, Server: githubtest.New(t), result: result}
	options.API, options.Token, options.Repository, options.Ref = r.URL, githubtest.Token, githubtest.Repository, mainRef
	options.Sleep = func(_ context.Context, d time.Duration) error { r.Clock += d; return nil }
	r.options = options
	r.commit("first", "")
	return r
}

// commit puts a ledger on main and in the working tree, and makes the run one of that commit.
func (r *rig) commit(id, ledger string) {
	r.AddCommit(id, ledger)
	r.Refs[mainRef], r.result.Summary.Subject.Commit, r.options.Ledger = id, id, []byte(ledger)
}

func (r *rig) try() (text string, err error) {
	var failures []error
	err = Publish(r.Context(), r.result, r.options, func(o Outcome) { text, failures = text+o.Text+"\n", append(failures, o.Err) })
	return text, errors.Join(append(failures, err)...)
}

// publish expects success and some words, and that a second time writes nothing.
func (r *rig) publish(want string) {
	r.Helper()
	if text, err := r.try(); err != nil || !strings.Contains(text, want) {
		r.Fatalf("got %q, %v; want %q", text, err, want)
	}
	writes := len(r.Writes)
	if _, err := r.try(); err != nil || len(r.Writes) != writes {
		r.Fatalf("a second time gave %v, and wrote %v", err, r.Writes[writes:])
	}
}

func (r *rig) fails(want string) error {
	r.Helper()
	_, err := r.try()
	if err == nil || !strings.Contains(err.Error(), want) {
		r.Fatalf("got %v; want %q", err, want)
	}
	return err
}

func (r *rig) wantAlerts(want string) {
	r.Helper()
	var states []string
	for _, alert := range r.Alerts {
		states = append(states, alert.GetRule().GetID()+" "+alert.GetState())
	}
	slices.Sort(states)
	if got := strings.Join(states, ", "); got != want {
		r.Fatalf("alerts are %q, want %q", got, want)
	}
}

// record gives a finding a verdict, and returns the text of a ledger with it and the others'.
func record(t *testing.T, result finding.Result, reason string, findings ...*finding.Finding) string {
	l := ledger.Ledger{}
	for _, f := range findings {
		f.Verdict = &finding.Verdict{Result: result, Reason: reason, By: finding.ByPerson, Name: "a", Recorded: "2027-01-02",
			Evidence: []finding.Evidence{{Path: f.Location.Path, Line: 1, Quote: reason}}}
		l[f.ID] = ledger.Entry{ID: f.ID, Rule: f.Rule, Path: f.Location.Path, Verdict: *f.Verdict, Seal: ledger.Seal{Code: "c"}}
	}
	text, err := l.Marshal()
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func exploitable(t *testing.T, n int) *run.Result {
	result := reporttest.Many(n)
	for i := range result.Findings {
		record(t, finding.Exploitable, "reachable", &result.Findings[i])
	}
	return result
}

func TestRefusesBeforeSending(t *testing.T) {
	for want, spoil := range map[string]func(*rig){
		"--github-repo":   func(r *rig) { r.options.Repository = "acme/.." },
		"GITHUB_TOKEN":    func(r *rig) { r.options.Token = "" },
		"--ref":           func(r *rig) { r.options.Ref = "main" },
		"--pull-request":  func(r *rig) { r.options.Comment = true },
		"git checkout":    func(r *rig) { r.result.Summary.Subject.Commit = "" },
		"sluice merge":    func(r *rig) { r.result.Summary.Shard = run.Shard{Index: 1, Count: 2} },
		"must be an http": func(r *rig) { r.options.API = strings.Replace(r.URL, "http", "ftp", 1) },
	} {
		r := newRig(t, reporttest.Sample(), Options{UploadSARIF: true})
		r.Intercept = func(http.ResponseWriter, *http.Request) bool { t.Errorf("%s: a request was sent", want); return true }
		spoil(r)
		_ = r.fails(want)
	}
}

func TestTokenStaysSecret(t *testing.T) {
	r := newRig(t, reporttest.Sample(), Options{UploadSARIF: true})
	r.options.Token = "a-wrong-token"
	if err := r.fails("replace GITHUB_TOKEN"); strings.Contains(err.Error(), r.options.Token) {
		t.Errorf("the server's echo got through: %v", err)
	}
	other := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("the redirect was followed") }))
	defer other.Close()
	r.Intercept = func(w http.ResponseWriter, request *http.Request) bool {
		http.Redirect(w, request, other.URL, http.StatusTemporaryRedirect)
		return true
	}
	_ = r.fails("another host")
}

func TestRateLimitsAreWaitedOut(t *testing.T) {
	for name, c := range map[string]struct {
		status int
		header map[string]string
		wait   time.Duration
	}{
		"retry-after": {429, map[string]string{"Retry-After": "7"}, 14 * time.Second},
		"as 403":      {403, map[string]string{"Retry-After": "7", "X-Ratelimit-Remaining": "0", "X-Ratelimit-Reset": "99999999999"}, 14 * time.Second},
		"reset":       {403, map[string]string{"X-Ratelimit-Remaining": "0", "X-Ratelimit-Reset": strconv.FormatInt(time.Now().Unix()+200, 10)}, 400 * time.Second},
		"no advice":   {429, nil, 3 * time.Minute},
	} {
		r, refused := newRig(t, exploitable(t, 1), Options{CreateIssues: true}), 0
		r.Intercept = func(w http.ResponseWriter, request *http.Request) bool {
			if request.Method != http.MethodPost || refused == 2 {
				return false
			}
			refused++
			for key, value := range c.header {
				w.Header().Set(key, value)
			}
			w.WriteHeader(c.status)
			return true
		}
		r.publish("1 opened")
		if (r.Clock - c.wait).Abs() > c.wait/5 {
			t.Errorf("%s: waited %s, want %s", name, r.Clock, c.wait)
		}
	}
}

func TestALostAnswerMakesNoDuplicate(t *testing.T) {
	r := newRig(t, exploitable(t, 1), Options{CreateIssues: true})
	seen := map[string]int{}
	r.Intercept = func(w http.ResponseWriter, request *http.Request) bool {
		if seen[request.Method]++; seen[request.Method] > 1 {
			return false
		}
		w.WriteHeader(http.StatusBadGateway)
		return true
	}
	if _ = r.fails("publish again"); seen[http.MethodPost] != 1 {
		t.Errorf("sent %v", seen)
	}
	r.publish("1 opened")
}

func TestIssues(t *testing.T) {
	r := newRig(t, exploitable(t, 3), Options{CreateIssues: true})
	r.result.Findings = append(r.result.Findings, reporttest.Sample().Findings...)
	copied := marker("finding", r.result.Findings[0].ID)
	r.AddPull("topic", "first").Body = &copied
	for range 150 {
		r.Issues = append(r.Issues, &github.Issue{State: new("open"), Body: &copied, User: &github.User{Login: new("stranger")}})
	}
	r.publish("3 opened, 0 already there")
	if body := r.Issues[150].GetBody(); !strings.Contains(body, "/blob/first/shop/orders.py#L8") || !strings.Contains(body, "reachable") {
		t.Errorf("the issue is %s", body)
	}
	r.Issues[150].State, r.Login = new("closed"), "another-token"
	r.publish("0 opened, 3 already there")

	r.result, r.IssuesOff = exploitable(t, 4), true
	r.commit("second", "")
	_ = r.fails("turn that feature on")
}

func TestABacklogIsPacedAndResumed(t *testing.T) {
	r := newRig(t, exploitable(t, 520), Options{CreateIssues: true})
	if err := r.fails("publish again then"); !errors.Is(err, ErrUnfinished) || len(r.Issues) != 500 || r.Limited > 4 {
		t.Fatalf("got %v after %d issues and %d limits", err, len(r.Issues), r.Limited)
	}
	r.Clock += time.Hour
	r.publish("20 opened, 500 already there")
}

func TestReadOnlyToken(t *testing.T) {
	r := newRig(t, exploitable(t, 1), Options{UploadSARIF: true, Comment: true, DismissAlerts: true, CreateIssues: true, LedgerPR: true})
	pull := r.AddPull("topic", "first")
	r.ReadOnly, r.options.Ref = true, "refs/pull/1/merge"
	if err := r.fails("security-events: write"); !strings.Contains(err.Error(), "issues: write") {
		t.Errorf("one failure stopped the other tasks: %v", err)
	}
	pull.User.Login = new("dependabot[bot]")
	r.publish("read-only token")
	pull.User.Login, pull.Head.Repo.ID = new("stranger"), new(int64(2))
	r.publish("read-only token")
}

func TestUpload(t *testing.T) {
	r := newRig(t, reporttest.Sample(), Options{UploadSARIF: true})
	r.result.Findings = append(r.result.Findings, finding.Finding{ID: "x", Rule: "r", Severity: finding.SeverityHigh,
		Scanner: &finding.Scanner{Name: "Other", Unplaced: true}})
	r.publish("uploaded 3 results as sluice")
	r.wantAlerts("command-injection open, debug-mode open, sql-injection open")

	r.result.Findings = r.result.Findings[:2]
	r.publish("uploaded 2 results")
	r.wantAlerts("command-injection open, debug-mode fixed, sql-injection open")

	// Neither a part of the repository nor a part of the work closes the rest's alerts.
	r.result.Findings, r.result.Summary.Subject.Paths = nil, []string{"docs"}
	r.publish("uploaded 0 results as sluice/docs")
	r.result.Summary.Subject.Paths, r.result.Summary.Stopped = nil, &run.Stop{Reason: run.StopMostlyFailed}
	if err := r.fails("incomplete"); !errors.Is(err, ErrUnfinished) {
		t.Error(err)
	}
	r.result.Summary.Stopped, r.result.Summary.Review = &run.Stop{Reason: run.StopLimit}, &run.Review{Gaps: []run.Gap{{Finding: "unjudged"}, {}}}
	_ = r.fails("incomplete")
	r.result.Summary.Review.Gaps, r.result.Summary.Diff = r.result.Summary.Review.Gaps[:1], &run.Diff{}
	_ = r.fails("--diff")
	r.wantAlerts("command-injection open, debug-mode fixed, sql-injection open")

	r.result.Summary.Diff, r.FailProcessing = nil, "locations are wrong"
	_ = r.fails("locations are wrong")
}

func TestUploadPastGitHubsLimit(t *testing.T) {
	r := newRig(t, reporttest.Many(25_010), Options{UploadSARIF: true})
	for i := range r.result.Findings {
		r.result.Findings[i].Trace = nil
	}
	if text, err := r.try(); err != nil || !strings.Contains(text, "25,000 results as sluice; 10 more") {
		t.Errorf("got %q, %v", text, err)
	}
}

func TestDismissals(t *testing.T) {
	r := newRig(t, reporttest.Sample(), Options{UploadSARIF: true, DismissAlerts: true})
	live, ignored := r.result.Findings, r.result.Suppressed
	judged := live[0]
	text := record(t, finding.Benign, strings.Repeat("定数", 200), &judged)
	r.result.Findings, r.result.Suppressed = live[1:], slices.Concat(ignored, []finding.Finding{judged})
	const allOpen = "command-injection open, debug-mode open, sql-injection open"

	r.options.Ledger = []byte(text)
	r.publish("0 dismissed")
	r.wantAlerts(allOpen)

	r.commit("second", text)
	r.options.UploadSARIF = false
	r.publish("0 dismissed") // the alerts' lines are those of another commit
	r.AddPull("topic", "second")
	for _, r.options.Ref = range []string{"refs/pull/1/merge", "refs/heads/topic", "refs/tags/main"} {
		r.publish("only from the default branch")
	}
	r.options.Ref, r.Refs[mainRef] = mainRef, "first"
	r.publish("not of the newest commit")
	r.wantAlerts(allOpen)

	r.Refs[mainRef], r.options.UploadSARIF = "second", true
	r.publish("1 dismissed, 0 reopened")
	r.wantAlerts("command-injection dismissed, debug-mode open, sql-injection open")

	// The verdict expires, and this run records it again for the new code. A person has dismissed another alert.
	r.Alerts[0].State, r.Alerts[0].DismissedComment = new("dismissed"), new("accepted risk")
	r.options.Ledger = []byte(strings.Replace(text, `"code": "c"`, `"code": "d"`, 1))
	r.publish("0 dismissed, 1 reopened")
	r.wantAlerts("command-injection open, debug-mode open, sql-injection dismissed")
}

func TestDismissesAnotherScannersAlerts(t *testing.T) {
	r := newRig(t, reporttest.Many(122), Options{DismissAlerts: true})
	var benign []*finding.Finding
	for i := range r.result.Findings {
		f := &r.result.Findings[i]
		// The last, which is live, cannot be told from the one before it.
		f.Scanner, f.Location.StartLine = &finding.Scanner{Name: "Semgrep OSS"}, min(i, 120)+1
		r.Alerts = append(r.Alerts, &github.Alert{Number: new(i + 1), State: new("open"), Tool: &github.Tool{Name: &f.Scanner.Name}, Rule: &github.Rule{ID: &f.Rule},
			MostRecentInstance: &github.MostRecentInstance{Ref: new(mainRef), CommitSHA: new("second"), Location: &github.Location{Path: &f.Location.Path, StartLine: &f.Location.StartLine}}})
		benign = append(benign, f)
	}
	r.commit("second", record(t, finding.Benign, "constant", benign[:121]...))
	if r.publish("120 dismissed"); r.Limited > 0 {
		t.Errorf("met a rate limit %d times", r.Limited)
	}
}

func TestLedgerPullRequest(t *testing.T) {
	r := newRig(t, reporttest.Sample(), Options{LedgerPR: true})
	r.publish("no changes")
	findings := r.result.Findings
	one, two := record(t, finding.Benign, "constant", &findings[0]), record(t, finding.Benign, "constant", &findings[0], &findings[1])
	propose := func(text, want string, pulls int) {
		t.Helper()
		r.options.Ledger = []byte(text)
		if r.publish(want); len(r.Pulls) != pulls {
			t.Fatalf("there are %d pull requests, want %d", len(r.Pulls), pulls)
		}
	}
	propose(one, "opened", 1)
	r.commit("second", "")
	reviewed := r.Refs[ledgerRef]
	if propose(strings.ReplaceAll(one, "2027-01-02", "2027-01-03"), "updated", 1); r.Refs[ledgerRef] != reviewed {
		t.Error("the same verdicts were pushed again a day later")
	}
	propose(two, "updated", 1)
	if tip := r.Refs[ledgerRef]; r.Ledger(tip) != two || r.Commits[tip].Parents[0].GetSHA() != "second" || !strings.Contains(r.Pulls[0].GetBody(), "sql-injection") {
		t.Errorf("the branch has %s, and its pull request %s", r.Ledger(tip), r.Pulls[0].GetBody())
	}

	r.AddCommit("amended", one, "second").Message = r.Commits[r.Refs[ledgerRef]].Message
	r.MoveRef(ledgerRef, "amended")
	propose(two, "someone has added commits", 1)
	r.Pulls[0].State = new("closed")
	propose(one, "was closed", 1)
	propose(two, "opened", 2)

	r.options.Ledger = []byte("{")
	_ = r.fails("damaged")
	r.options.Ref = "refs/heads/topic"
	r.publish("only from the default branch")
}

func TestALargeLedgerFitsItsPullRequest(t *testing.T) {
	r := newRig(t, reporttest.Many(2000), Options{LedgerPR: true})
	var all []*finding.Finding
	for i := range r.result.Findings {
		all = append(all, &r.result.Findings[i])
	}
	r.options.Ledger = []byte(record(t, finding.Benign, "constant", all...))
	if r.publish("opened"); !strings.HasSuffix(r.Pulls[0].GetBody(), "more do not fit here.") {
		t.Error("the body does not count the rest")
	}
}
