package llm

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"strings"
	"sync"
	"time"
)

// A Client is a connection to one model. Many goroutines may hold conversations through it.
type Client struct {
	// OnRetry, if it is set before the first call, is told of each failure that is about to be retried.
	OnRetry func(failure *Error, wait time.Duration)

	settings Settings
	budget   *Budget
	http     *http.Client
	// usual is the provider's protocol, and responses the one to change to if the server asks for it.
	usual, responses provider
	redactor         redactor
	offered          []listedModel

	mu     sync.Mutex
	info   Info
	quirks quirks
	fatal  *Error
	// answered is set by the first reply. exhausted counts the calls since the last one that ran out of retries.
	answered  bool
	exhausted int
	// notBefore holds every conversation back while the server has asked one to wait.
	notBefore time.Time
}

// Connect settles which model to use, and learns its window where the server tells it. It sends no code and asks
// the model nothing. Every call of the client is paid from budget.
func Connect(ctx context.Context, s *Settings, budget *Budget) (*Client, error) {
	return connect(ctx, s, budget, &http.Transport{
		Proxy:               http.ProxyFromEnvironment,
		DialContext:         (&net.Dialer{Timeout: 15 * time.Second}).DialContext,
		TLSHandshakeTimeout: 15 * time.Second,
		ForceAttemptHTTP2:   true,
		MaxIdleConnsPerHost: 64,
		IdleConnTimeout:     90 * time.Second,
	})
}

func connect(ctx context.Context, s *Settings, budget *Budget, transport http.RoundTripper) (*Client, error) {
	if s.Provider != Anthropic && s.Provider != OpenAI {
		return nil, failf(Misconfigured, "the provider %q has no server to connect to", s.Provider)
	}
	c := &Client{settings: *s, budget: budget, info: s.Info(), http: &http.Client{
		Transport:     transport,
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}}
	c.quirks = quirks{
		vendor: s.atVendor(), completionTokens: s.atVendor() || s.atAzure(),
		responses: s.Provider == OpenAI && (s.API == ResponsesAPI || s.API == "" && s.atVendor()),
	}
	if c.quirks.vendor && s.Credential == (Credential{}) {
		return nil, failf(BadCredential, "there is no credential for %s; %s", s.Endpoint(), c.credentialHint())
	}
	c.redactor.add(s.Credential.value())
	for name, values := range s.address().Query() {
		if name != "api-version" {
			c.redactor.add(values[0])
		}
	}
	c.makeProviders()
	if err := c.discover(ctx); err != nil {
		c.Close()
		return nil, c.outward(ctx, err)
	}
	return c, nil
}

func (c *Client) makeProviders() {
	if c.settings.Provider == Anthropic {
		c.usual = newMessagesAPI(&c.settings, c.http)
	} else {
		c.usual, c.responses = newChatAPI(&c.settings, c.http), newResponsesAPI(&c.settings, c.http)
	}
}

// Close drops the idle connections.
func (c *Client) Close() { c.http.CloseIdleConnections() }

// Info describes the model. Its Window can change after an Overflow or Truncated error.
func (c *Client) Info() Info {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.info
}

// WindowHint says which setting makes the window larger, for a message about a prompt that does not fit.
func (c *Client) WindowHint() string {
	hint := "raise the server's context size (OLLAMA_CONTEXT_LENGTH for Ollama, --ctx-size for llama.cpp, --max-model-len for vLLM, Context Length in LM Studio)"
	var server string
	if len(c.offered) > 0 {
		server = c.offered[0].OwnedBy
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	switch {
	case c.settings.ContextSize > 0 && c.settings.ContextSize <= c.info.Window:
		return "raise context_size in the profile, and the server's own context size with it"
	case c.quirks.vendor:
		return "use a model with a larger context window"
	case c.quirks.ollama:
		return "restart Ollama with a larger OLLAMA_CONTEXT_LENGTH, such as 32768"
	case server == "llamacpp":
		return "restart llama-server with a larger --ctx-size, such as 32768"
	case server == "vllm":
		return "restart vLLM with a larger --max-model-len"
	}
	return hint
}

// outward prepares a failure for the caller.
func (c *Client) outward(ctx context.Context, err error) error {
	if ctx.Err() != nil {
		return ctx.Err()
	}
	e, ok := errors.AsType[*Error](err)
	if !ok {
		return err
	}
	e = &Error{Kind: e.Kind, Message: c.redactor.reply(e.Message)}
	c.mu.Lock()
	defer c.mu.Unlock()
	if e.Kind.Fatal() && c.fatal == nil {
		c.fatal = e
	}
	return e
}

// A listedModel is an entry of GET /models. Each kind of server has its own name for the window.
type listedModel struct {
	ID             string
	OwnedBy        string `json:"owned_by"`
	MaxInputTokens int    `json:"max_input_tokens"` // Anthropic
	MaxModelLen    int    `json:"max_model_len"`    // vLLM
	ContextLength  int    `json:"context_length"`   // OpenRouter
	Meta           struct {
		Context int `json:"n_ctx"` // llama.cpp
	}
}

// discover reads the server's list of models. A named model needs none, since many gateways have none.
func (c *Client) discover(ctx context.Context) error {
	s := &c.settings
	named := s.Model != "" && s.Model != AutoModel
	if named && c.quirks.vendor {
		return nil
	}
	failure := c.list(ctx)
	if address := s.address(); failure != nil && failure.Kind != Unreachable && s.Provider == OpenAI && address.Path == "" {
		given := s.BaseURL
		address.Path = "/v1" // users often leave it out
		s.BaseURL = address.String()
		c.makeProviders()
		if second := c.list(ctx); second == nil || second.Kind == BadCredential && failure.Kind != BadCredential {
			failure = second
		} else {
			s.BaseURL = given
			c.makeProviders()
		}
	}
	switch {
	case failure != nil && (failure.Kind == Unreachable || !named && failure.Kind == BadCredential):
		return failure
	case failure != nil && !named:
		return failf(Misconfigured, "name a model with --model, since the server's models cannot be listed: %s", failure.Message)
	case s.Model == "":
		return failf(Misconfigured, "name a model with --model; %s", c.offer())
	case !named && len(c.offered) != 1:
		return failf(Misconfigured, "--model auto needs a server with one model, so name one; %s", c.offer())
	case !named:
		chosen := *s
		chosen.Model = c.offered[0].ID
		c.info = chosen.Info()
	}
	for _, m := range c.offered {
		if len(c.offered) == 1 || sameModel(m.ID, c.info.Model) {
			c.learnWindow(cmp.Or(m.MaxInputTokens, m.MaxModelLen, m.ContextLength, m.Meta.Context))
			if m.OwnedBy == "library" || s.address().Port() == "11434" {
				c.quirks.ollama = true
				c.learnWindow(c.ollamaWindow(ctx))
			}
			break
		}
	}
	return ctx.Err()
}

func (c *Client) list(ctx context.Context) *Error {
	ctx, cancel := context.WithTimeout(ctx, min(cmp.Or(c.settings.Timeout, time.Minute), time.Minute))
	defer cancel()
	x := &exchange{redactor: &c.redactor}
	if failure := c.classify(ctx, x, c.usual.listModels(ctx, x)); failure != nil {
		return failure
	}
	var list struct{ Data []listedModel }
	if _, isSyntax := errors.AsType[*json.SyntaxError](json.Unmarshal(x.body, &list)); isSyntax {
		return failf(Misconfigured, "%s did not answer with a list of models; check the base URL", c.settings.Endpoint())
	}
	c.offered = list.Data
	return nil
}

// offer lists the server's models for a message.
func (c *Client) offer() string {
	const most = 40
	var ids []string
	for _, m := range c.offered[:min(len(c.offered), most)] {
		ids = append(ids, c.quote(m.ID))
	}
	if len(ids) == 0 {
		return "the server lists no model"
	}
	if len(c.offered) > most {
		ids = append(ids, fmt.Sprintf("and %d more", len(c.offered)-most))
	}
	return "the server offers: " + strings.Join(ids, ", ")
}

// ollamaWindow asks Ollama's own API, since /v1 hides the window and cuts prompts to it. It returns 0 on failure.
func (c *Client) ollamaWindow(ctx context.Context) int {
	ctx, cancel := context.WithTimeout(ctx, 5*time.Minute)
	defer cancel()
	var running struct {
		Models []struct {
			Name          string
			ContextLength int `json:"context_length"`
		}
	}
	ask := func(method, path string, body []byte, into any) bool {
		req, err := http.NewRequestWithContext(ctx, method, strings.TrimSuffix(c.settings.Endpoint(), "/v1")+path, bytes.NewReader(body))
		if err != nil {
			return false
		}
		if token := c.settings.Credential.value(); token != "" {
			req.Header.Set("Authorization", "Bearer "+token)
		}
		x := &exchange{redactor: &c.redactor}
		_, err = x.record(req, c.http.Do)
		return err == nil && x.status == http.StatusOK && json.Unmarshal(x.body, into) == nil
	}
	// Only a loaded model has a window. A request with no prompt loads it with the settings that /v1 will use.
	load, _ := json.Marshal(map[string]any{"model": c.info.Model, "stream": false})
	if !ask(http.MethodGet, "/api/ps", nil, &running) || !ask(http.MethodPost, "/api/generate", load, new(any)) || !ask(http.MethodGet, "/api/ps", nil, &running) {
		return 0
	}
	for _, m := range running.Models {
		if sameModel(m.Name, c.info.Model) {
			return m.ContextLength
		}
	}
	return 0
}

// learnWindow takes the server's word for the window, unless the user gave a smaller one.
func (c *Client) learnWindow(window int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if window > 0 {
		c.info.Window, c.info.WindowAssumed = min(window, cmp.Or(c.settings.ContextSize, window)), false
	}
}

// sameModel allows for how servers respell a name: with a folder, a default tag, an extension or a date.
func sameModel(a, b string) bool {
	plain := func(id string) string {
		id = strings.ToLower(id[strings.LastIndexAny(id, `/\`)+1:])
		return withoutDate(strings.TrimSuffix(strings.TrimSuffix(id, ":latest"), ".gguf"))
	}
	return plain(a) == plain(b)
}
