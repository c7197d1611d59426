package cli

import (
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestWebhook(t *testing.T) {
	posts := make(chan string, 10)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		posts <- string(body)
		if r.URL.Path == "/broken-secret" {
			w.WriteHeader(http.StatusNotFound)
		}
	}))
	defer server.Close()
	folder := t.TempDir()
	if err := os.WriteFile(filepath.Join(folder, "a.py"), []byte("x = 1\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		args, post, warning string
		code                int
	}{
		{args: "scan", post: `"event":"run.finished"`},
		{args: "scan --notify-format Slack", post: `{"text":"*Sluice: Passed*`},
		{args: "scan absent", post: `"event":"run.failed"`, code: 2},
		{args: "triage absent.sarif --notify-format discord", post: `**Sluice: Error**`, code: 2},
		{args: "scan --notify-webhook " + server.URL + "/broken-secret", post: "run.finished", warning: "404"},
		{args: "scan --offline", warning: "--offline"},
		{args: "scan --notify-webhook="},
		{args: "scan --help"},
		{args: "routes"},
	} {
		cmd := exec.Command("sluice", strings.Fields(c.args)...)
		cmd.Dir, cmd.Env = folder, []string{"HOME=" + t.TempDir(), "GORACE=atexit_sleep_ms=0", "SLUICE_NOTIFY_WEBHOOK=" + server.URL + "/the-secret"}
		out, _ := cmd.CombinedOutput()
		post := ""
		if len(posts) > 0 {
			post = <-posts
		}
		if cmd.ProcessState.ExitCode() != c.code || !strings.Contains(post, c.post) || (post == "") != (c.post == "") ||
			!strings.Contains(string(out), c.warning) || strings.Contains(string(out), "-secret") {
			t.Errorf("%s: %v, posted %q, printed %s", c.args, cmd.ProcessState, post, out)
		}
	}
}
