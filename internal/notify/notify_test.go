package notify

import (
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/sluice/sluice/internal/i18n"
	"github.com/sluice/sluice/internal/report/reporttest"
	"github.com/sluice/sluice/internal/run"
)

// hook answers with each status in turn, and keeps each request's query and body.
func hook(t *testing.T, statuses ...int) (address string, posts *[]string) {
	posts = new([]string)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method != http.MethodPost || r.Header.Get("Content-Type") != "application/json" || !strings.HasPrefix(r.UserAgent(), "sluice/") {
			t.Errorf("got %s with %v", r.Method, r.Header)
		}
		body, _ := io.ReadAll(r.Body)
		*posts = append(*posts, r.URL.RawQuery+" "+strings.TrimSpace(string(body)))
		w.Header().Set("Retry-After", "0.01")
		w.Header().Set("Location", "/elsewhere")
		w.WriteHeader(statuses[min(len(*posts), len(statuses))-1])
		_, _ = io.WriteString(w, r.URL.Path)
	}))
	t.Cleanup(server.Close)
	return server.URL + "/hook-secret?thread_id=7", posts
}

func TestMessages(t *testing.T) {
	blocked := &reporttest.Sample().Summary
	failed := &run.Summary{Status: run.StatusError, ExitCode: 2, Gate: run.Gate{Result: run.GateError}, Stopped: &run.Stop{Reason: run.StopError, Message: "shop/x"}}
	const rest = "\\n2 findings block at `--fail-on high` (exit 1)\\nFindings: 1 critical, 1 high, 1 low\"}"
	for _, c := range []struct {
		format  Format
		summary *run.Summary
		want    string
	}{
		{Slack, blocked, `thread_id=7 {"text":"*Sluice: Blocked*` + rest},
		{Discord, blocked, `thread_id=7&wait=true {"allowed_mentions":{"parse":[]},"content":"**Sluice: Blocked**` + rest},
		{Slack, failed, `thread_id=7 {"text":"*Sluice: Error*`},
		{"", blocked, `thread_id=7 {"event":"run.finished","summary":{"schema_version":1,"run_id":"20270102-094130-3fa9"`},
		{Generic, failed, `thread_id=7 {"event":"run.failed"`},
	} {
		address, posts := hook(t, http.StatusOK)
		if err := Post(t.Context(), address+"\n", c.format, c.summary, i18n.English); err != nil || !strings.HasPrefix((*posts)[0], c.want) {
			t.Fatalf("got %v, %q; want %s", err, *posts, c.want)
		}
		if post := (*posts)[0]; c.format == Slack && (strings.Contains(post, "shop") || strings.Contains(post, "none")) {
			t.Errorf("a chat was told %s", post)
		}
	}
}

func TestFailures(t *testing.T) {
	for want, c := range map[string]struct {
		statuses []int
		posts    int
	}{
		"":                {[]int{429, 204}, 2},
		"less often":      {[]int{429}, 3},
		"is gone":         {[]int{404}, 1},
		"--notify-format": {[]int{400}, 1},
		"no redirect":     {[]int{307}, 1},
		"500":             {[]int{500}, 1},
	} {
		address, posts := hook(t, c.statuses...)
		err := Post(t.Context(), address, Slack, &reporttest.Sample().Summary, i18n.Japanese)
		if len(*posts) != c.posts || (err == nil) != (want == "") || err != nil && (!strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "secret")) {
			t.Errorf("%v: got %v after %d posts", c.statuses, err, len(*posts))
		}
	}
}

func TestErrorsHideTheAddress(t *testing.T) {
	untrusted := httptest.NewUnstartedServer(http.NotFoundHandler())
	untrusted.Config.ErrorLog = log.New(io.Discard, "", 0)
	untrusted.StartTLS()
	defer untrusted.Close()
	rude := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }))
	defer rude.Close()
	for want, address := range map[string]string{"certificate": untrusted.URL, "connection failed": rude.URL, "not a URL": "%zz"} {
		err := Post(t.Context(), address+"/hook-secret", Generic, &run.Summary{}, i18n.English)
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "secret") || strings.Contains(err.Error(), "127.") {
			t.Errorf("%s: got %v", want, err)
		}
	}
}
