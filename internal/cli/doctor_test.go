package cli

import (
	"encoding/pem"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/sluice/sluice/internal/llm/llmtest"
)

// runDoctor runs the command in a new home folder that holds config, and returns all that it printed.
func runDoctor(t *testing.T, config string, env []string, args ...string) (output string, exitCode int) {
	t.Helper()
	home := t.TempDir()
	if err := os.WriteFile(filepath.Join(home, "config.toml"), []byte(config), 0o600); err != nil {
		t.Fatal(err)
	}
	cmd := exec.CommandContext(t.Context(), "sluice", append([]string{"doctor"}, args...)...)
	cmd.Dir = t.TempDir()
	cmd.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + home, "SLUICE_CONFIG=" + filepath.Join(home, "config.toml"), "GORACE=atexit_sleep_ms=0"}
	cmd.Env = append(cmd.Env, env...)
	text, err := cmd.CombinedOutput()
	if cmd.ProcessState == nil {
		t.Fatal(err)
	}
	return string(text), cmd.ProcessState.ExitCode()
}

func ableModel(r llmtest.Request) llmtest.Reply {
	switch results := r.Last().Results; {
	case len(results) > 0:
		return llmtest.Answer(map[string]string{"word": results[0].Content})
	case len(r.Tools) > 0:
		return llmtest.Use("read_file", `{"path":"word.txt"}`)
	}
	return llmtest.Say("OK " + strings.Join(regexp.MustCompile(`word is \w+`).FindAllString(r.First(), -1), ", "))
}

func TestDoctor(t *testing.T) {
	able := llmtest.Start(t, llmtest.Options{Token: "right-token"}, ableModel).URL
	cramped := llmtest.Start(t, llmtest.Options{NoTools: true, Window: 4096, Truncate: true}, ableModel).URL
	weak := llmtest.Start(t, llmtest.Options{Models: []string{"a", "b"}}, llmtest.InOrder(llmtest.Say("Rivers are nice."))).URL
	stages := "[profiles.p]\nbase_url = '" + weak + "'\nmodel = 'b'\n[stages.deps]\nprofile = 'p'\n"
	tests := []struct {
		name, config, args string
		exitCode           int
		want               string
	}{
		{"no model", "", "", 0, `ok +install.*ok +store.*ok +git.*ok +config.*skip +model.*Every check passed`},
		{"chat", "", "--model auto --auth-token right-token --base-url " + able, 0, `process list.*test-model at.*ok +answer.*ok +tools.*ok +long prompt.*4 calls`},
		{"messages", "", "--provider anthropic --structured-output --model auto --auth-token right-token --base-url " + able, 0, `ok +tools.*ok +long prompt`},
		{"bad key", "", "--model test-model --auth-token wrong-token --base-url " + able, 2, `FAIL +answer.*\[redacted\].*1 check failed`},
		{"cramped", "", "--model auto --base-url " + cramped, 3, `FAIL +tools.*cannot call tools.*FAIL +long prompt.*silently dropped.*OLLAMA_CONTEXT_LENGTH`},
		{"a stage's weak model", stages, "", 3, `profiles: p.*FAIL +tools.*did not call.*repeated 0 of 3`},
		{"Japanese", stages, "--language ja", 3, `3 語のうち 0 語`},
		{"two models", "", "--model auto --base-url " + weak, 2, `the server offers: a, b`},
		{"bad config", "[profiles.p]\nmodeel = 'x'", "", 2, `FAIL +config.*config.toml:2: .*did you mean "model"`},
		{"both switches", "", "--structured-output --no-structured-output", 2, `only one of`},
		{"empty profile", "", "--profile=", 2, `--profile: expected a value`},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			t.Parallel()
			output, exitCode := runDoctor(t, test.config, nil, strings.Fields(test.args)...)
			if exitCode != test.exitCode || !regexp.MustCompile("(?s)"+test.want).MatchString(output) || regexp.MustCompile(`(right|wrong)-token|%!`).MatchString(output) {
				t.Errorf("exit code %d:\n%s", exitCode, output)
			}
		})
	}
}

func TestDoctorUsesProxyAndCertificateVariables(t *testing.T) {
	server := llmtest.Start(t, llmtest.Options{}, ableModel)
	proxy := []string{"HTTP_PROXY=" + strings.TrimSuffix(server.URL, "/v1")}
	output, exitCode := runDoctor(t, "", proxy, "--model", "auto", "--base-url", "http://model.invalid/v1")
	if exitCode != 0 || !strings.Contains(output, "not encrypted") || !strings.Contains(output, "$8 and $40") {
		t.Errorf("through a proxy, exit code %d:\n%s", exitCode, output)
	}

	if runtime.GOOS == "darwin" || runtime.GOOS == "windows" {
		return // they use the system's certificates
	}
	private := httptest.NewTLSServer(server)
	defer private.Close()
	authority := filepath.Join(t.TempDir(), "authority.pem")
	if err := os.WriteFile(authority, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: private.Certificate().Raw}), 0o600); err != nil {
		t.Fatal(err)
	}
	if output, exitCode = runDoctor(t, "", []string{"SSL_CERT_FILE=" + authority}, "--model", "auto", "--base-url", private.URL+"/v1"); exitCode != 0 {
		t.Errorf("with a private authority, exit code %d:\n%s", exitCode, output)
	}
}
