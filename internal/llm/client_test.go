package llm_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sluice/sluice/internal/llm"
	"github.com/sluice/sluice/internal/llm/llmtest"
)

// inProcess hands every request, for any host, to a handler. Nothing reaches the network.
type inProcess http.HandlerFunc

func (h inProcess) RoundTrip(req *http.Request) (*http.Response, error) {
	if req.Body == nil {
		req.Body = http.NoBody
	}
	recorder := httptest.NewRecorder()
	h(recorder, req)
	return recorder.Result(), nil
}

func connectInProcess(t *testing.T, choice llm.Choice, env map[string]string, handler http.HandlerFunc) (*llm.Client, error) {
	t.Helper()
	s, err := llm.Resolve(choice, func(name string) string { return env[name] }, "code", "")
	if err != nil {
		t.Fatal(err)
	}
	return llm.ConnectThrough(t.Context(), s, llm.NewBudget(llm.Limits{}), inProcess(handler))
}

func TestVendors(t *testing.T) {
	login := t.TempDir()
	for name, text := range map[string]string{
		"configs":     `{"authentication":{"type":"user_oauth"}}`,
		"credentials": `{"type":"oauth_token","access_token":"login-token","expires_at":4102444800}`,
	} {
		if err := os.Mkdir(filepath.Join(login, name), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(filepath.Join(login, name, "default.json"), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	tests := []struct {
		provider                        llm.Provider
		variable, value, address, token string
	}{
		{llm.Anthropic, "ANTHROPIC_API_KEY", "vendor-key", "https://api.anthropic.com/v1/messages", "vendor-key"},
		{llm.Anthropic, "ANTHROPIC_AUTH_TOKEN", "vendor-token", "https://api.anthropic.com/v1/messages", "vendor-token"},
		{llm.Anthropic, "ANTHROPIC_CONFIG_DIR", login, "https://api.anthropic.com/v1/messages", "login-token"},
		{llm.OpenAI, "OPENAI_API_KEY", "vendor-key", "https://api.openai.com/v1/responses", "vendor-key"},
	}
	for _, test := range tests {
		server := llmtest.Start(t, llmtest.Options{}, llmtest.InOrder(llmtest.Say(test.token)))
		choice := llm.Choice{Provider: test.provider, Model: llmtest.Model}
		client, err := connectInProcess(t, choice, map[string]string{test.variable: test.value}, func(w http.ResponseWriter, req *http.Request) {
			if req.URL.String() != test.address || req.Header.Get("Authorization") != "Bearer "+test.token {
				t.Errorf("%s: sent %v to %s", test.variable, req.Header, req.URL)
			}
			server.ServeHTTP(w, req)
		})
		if err != nil {
			t.Fatal(err)
		}
		if reply, err := ask(t, client, "Hi"); err != nil || reply.Text != "[redacted]" {
			t.Fatalf("%s: %+v, %v", test.variable, reply, err)
		}
		r := server.Requests()[0]
		if marks := strings.Count(string(r.Body), `"cache_control"`); r.Schema == nil || test.provider == llm.Anthropic && marks != 3 {
			t.Errorf("%s: sent %s", test.variable, r.Body)
		}
		_, err = connectInProcess(t, choice, nil, nil)
		wantFailure(t, err, llm.BadCredential, "_API_KEY")
	}
}

func TestSDKsReadNoVariable(t *testing.T) {
	for _, name := range []string{"OPENAI_API_KEY", "OPENAI_ORG_ID", "OPENAI_BASE_URL", "ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN", "ANTHROPIC_BASE_URL"} {
		t.Setenv(name, "leaked")
	}
	t.Setenv("ANTHROPIC_CUSTOM_HEADERS", "X-Secret: leaked")
	eachProtocol(t, func(t *testing.T, protocol llmtest.Protocol) {
		server := llmtest.Start(t, llmtest.Options{}, llmtest.InOrder(llmtest.Say("ok")))
		if _, err := ask(t, server.Connect(protocol, llm.Limits{}), "Hi"); err != nil {
			t.Fatal(err)
		}
		for name, values := range server.Requests()[0].Header {
			if name == "Authorization" || name == "X-Api-Key" || strings.Contains(values[0], "leaked") {
				t.Errorf("sent %s: %s", name, values)
			}
		}
	})
}

func TestAnthropicCompatibleServer(t *testing.T) {
	server := llmtest.Start(t, llmtest.Options{Token: "gateway-key"}, llmtest.InOrder(llmtest.Say("ok")))
	if _, err := ask(t, server.Connect(llmtest.Messages, llm.Limits{}), "Hi"); err != nil {
		t.Fatal(err)
	}
	h := server.Requests()[0].Header
	if h.Get("Anthropic-Version") != "2023-06-01" || h.Get("X-Api-Key") != "gateway-key" || h.Get("Authorization") != "Bearer gateway-key" {
		t.Errorf("sent %v", h)
	}
}

func TestAzure(t *testing.T) {
	server := llmtest.Start(t, llmtest.Options{}, llmtest.InOrder(llmtest.Say("ok")))
	const address = "https://a.openai.azure.com/openai/deployments/d/chat/completions?api-version=1"
	client, err := connectInProcess(t, llm.Choice{BaseURL: address, Model: llmtest.Model, AuthToken: new("azure-key")}, nil, func(w http.ResponseWriter, req *http.Request) {
		if req.URL.String() == address && req.Header.Get("Api-Key") == "azure-key" {
			req.URL.Path = "/v1/chat/completions"
		}
		server.ServeHTTP(w, req)
	})
	if err != nil {
		t.Fatal(err)
	}
	if _, err := ask(t, client, "Hi"); err != nil || !strings.Contains(string(server.Requests()[0].Body), "max_completion_tokens") {
		t.Error(err)
	}
}

func TestOllama(t *testing.T) {
	running, body := `{"models":[]}`, ""
	client, err := connectInProcess(t, llm.Choice{BaseURL: "http://localhost:1", Model: "smol"}, nil, func(w http.ResponseWriter, req *http.Request) {
		reply := "{}"
		switch req.URL.Path {
		case "/v1/models":
			reply = `{"data":[{"id":"other:7b","owned_by":"library"},{"id":"smol:latest","owned_by":"library"}]}`
		case "/api/ps":
			reply = running
		case "/api/generate":
			running = `{"models":[{"name":"smol:latest","context_length":4096}]}`
		case "/v1/chat/completions":
			sent, _ := io.ReadAll(req.Body)
			body, reply = string(sent), `{"choices":[{"finish_reason":"stop","message":{"content":"Fine."}}],"usage":{"prompt_tokens":3900,"completion_tokens":300}}`
		default:
			w.WriteHeader(http.StatusNotFound)
		}
		_, _ = io.WriteString(w, reply)
	})
	if err != nil || client.Info().Window != 4096 {
		t.Fatalf("%+v, %v", client, err)
	}
	_, err = ask(t, client, code(500))
	wantFailure(t, err, llm.Overflow, "restart Ollama")
	if body != "" {
		t.Error("a prompt that Ollama would cut was sent")
	}
	_, err = ask(t, client, code(250))
	wantFailure(t, err, llm.Truncated, "restart Ollama")
	if !strings.Contains(body, `"max_tokens"`) || !strings.Contains(body, `"temperature":0.2`) {
		t.Errorf("sent %.200s", body)
	}
}

func TestChoosingTheModel(t *testing.T) {
	eachProtocol(t, func(t *testing.T, protocol llmtest.Protocol) {
		server := llmtest.Start(t, llmtest.Options{Models: []string{"a", "b"}}, llmtest.InOrder(llmtest.Say("ok")))
		settings := server.Settings(protocol)
		for _, settings.Model = range []string{"", llm.AutoModel} {
			_, err := llm.Connect(t.Context(), settings, llm.NewBudget(llm.Limits{}))
			wantFailure(t, err, llm.Misconfigured, "offers: a, b")
		}
		settings.Model = "c"
		_, err := ask(t, connect(t, settings, nil), "Hi")
		wantFailure(t, err, llm.Misconfigured, "offers: a, b")

		server = llmtest.Start(t, llmtest.Options{Models: []string{"smol:latest"}, Window: 9000, ListWindow: true},
			llmtest.InOrder(llmtest.Reply{Text: "ok", Model: "smol"}, llmtest.Reply{Text: "ok", Model: "large"}))
		settings = server.Settings(protocol)
		settings.Model, settings.BaseURL = llm.AutoModel, strings.TrimSuffix(server.URL, "/v1")
		client := connect(t, settings, nil)
		if _, err := ask(t, client, "Hi"); err != nil || client.Info().Model != "smol:latest" || client.Info().Window != 9000 {
			t.Errorf("%+v, %v", client.Info(), err)
		}
		_, err = ask(t, client, "Hi")
		wantFailure(t, err, llm.Misconfigured, `now answers as "large"`)
	})
}

func TestUnreachable(t *testing.T) {
	stopped, untrusted := httptest.NewServer(nil), httptest.NewTLSServer(nil)
	defer untrusted.Close()
	stopped.Close()
	for address, words := range map[string]string{stopped.URL: "check that the server is running", untrusted.URL: "SSL_CERT_FILE"} {
		for _, provider := range []llm.Provider{llm.Anthropic, llm.OpenAI} {
			_, err := llm.Connect(t.Context(), &llm.Settings{Provider: provider, BaseURL: address, Model: "m", Retries: 5}, llm.NewBudget(llm.Limits{}))
			wantFailure(t, err, llm.Unreachable, words)
		}
	}
}
