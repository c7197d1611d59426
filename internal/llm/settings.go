package llm

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"net"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/sluice/sluice/internal/suggest"
)

// A Provider is a wire protocol.
type Provider string

// The providers.
const (
	Anthropic Provider = "anthropic"
	OpenAI    Provider = "openai"
	// Agent queues tasks for the user's coding agent. There is nothing to Connect to.
	Agent Provider = "agent"
)

// AutoModel stands for the one model that a server lists.
const AutoModel = "auto"

// The OpenAI provider's two APIs.
const (
	ChatAPI      = "chat"
	ResponsesAPI = "responses"
)

const (
	anthropicHost = "api.anthropic.com"
	openAIHost    = "api.openai.com"
)

// ParseProvider reads a provider's name in any letter case.
func ParseProvider(name string) (Provider, error) {
	return suggest.Choose("provider", name, Anthropic, OpenAI, Agent)
}

// A Choice is what flags, or a program, say about the connection. An empty field says nothing.
type Choice struct {
	Profile  string
	Provider Provider
	Model    string
	BaseURL  string
	// AuthToken points to "" to send no credential.
	AuthToken        *string
	AuthTokenFile    string
	StructuredOutput *bool
	Parallel         int
	// ConfigFile is the user's config.toml. If it is empty, the environment says where that is.
	ConfigFile string
}

// An Env looks a variable up, as os.Getenv does. A nil Env holds nothing.
type Env func(name string) string

func (env Env) get(name string) string {
	if env == nil {
		return ""
	}
	return env(name)
}

// Settings say how to reach one model.
type Settings struct {
	// Profile is the name of the profile in use, if any.
	Profile  string
	Provider Provider
	// API is ChatAPI or ResponsesAPI. If it is empty, the host and the server's answers decide.
	API     string
	BaseURL string
	// Model may be AutoModel, or empty, which Connect answers with the server's list.
	Model      string
	Credential Credential
	// Price and ContextSize are the user's own figures, if they gave any.
	Price       *Price
	ContextSize int
	// Timeout bounds one request; zero does not. Retries counts the further attempts after a failure that may pass.
	Timeout          time.Duration
	Retries          int
	Parallel         int
	StructuredOutput bool
	// Judging is the stage's table in config.toml. Flags beat it.
	Judging Judging
	// Warnings are for the user, before the first request.
	Warnings []string
}

// Judging is how hard a stage judges its findings. A zero field leaves the default.
type Judging struct {
	// Effort is small, medium or large.
	Effort string `toml:"effort"`
	// Turns bounds the turns for one finding.
	Turns   int   `toml:"turns"`
	Skeptic *bool `toml:"skeptic"`
}

// Resolve works out the settings of one stage (code, deps or artifact): the choice beats the SLUICE_* variables in
// env, which beat the profile. It returns nil if none of them names a model. root is the top level of the scanned
// repository, which may hold neither the config nor a token file; "" means that nothing is scanned.
func Resolve(choice Choice, env Env, stage, root string) (*Settings, error) {
	variables, err := choiceFrom(env)
	if err != nil {
		return nil, err
	}
	config, err := LoadConfig(choice.ConfigFile, env)
	if err != nil {
		return nil, err
	}
	s := &Settings{Profile: cmp.Or(choice.Profile, variables.Profile, config.stages[stage].Profile), Judging: config.stages[stage].Judging}
	named := cmp.Or(s.Profile, string(choice.Provider), string(variables.Provider), choice.BaseURL, variables.BaseURL) != ""
	// A home folder can be a repository. A scan there with no model takes nothing from the config.
	if config.found && (named || config.named) && isInside(root, config.Path) {
		return nil, fmt.Errorf("the config %s is inside the scanned repository, which could then choose where code and keys go; move it out, and name it in SLUICE_CONFIG", config.Path)
	}
	saved, err := config.profile(s.Profile)
	if err != nil {
		return nil, err
	}
	s.Provider = cmp.Or(choice.Provider, variables.Provider, saved.Provider)
	s.BaseURL = cmp.Or(choice.BaseURL, variables.BaseURL, saved.BaseURL)
	s.Model = cmp.Or(choice.Model, variables.Model, saved.Model)
	if s.Provider == "" && s.BaseURL == "" {
		if s.Profile == "" && s.Model == "" && choice.AuthToken == nil && choice.AuthTokenFile == "" {
			return nil, nil
		}
		return nil, errors.New("nothing says where the model runs; add --provider anthropic, --provider openai or --base-url URL")
	}
	if s.Provider, err = ParseProvider(string(cmp.Or(s.Provider, OpenAI))); err != nil {
		return nil, err
	}
	s.Parallel = cmp.Or(choice.Parallel, saved.Parallel)
	if s.Provider == Agent {
		s.BaseURL = ""
		return s, nil
	}
	if err := s.settleAddress(env); err != nil {
		return nil, err
	}
	if err := s.settleCredential(choice, variables, config.tokenFile(saved), env, root); err != nil {
		return nil, err
	}
	s.API, s.ContextSize = saved.API, saved.ContextSize
	if saved.Model == "" || saved.Model == AutoModel || saved.Model == s.Model { // another model has another price
		s.Price = saved.price()
	}
	s.Retries = *cmp.Or(saved.Retries, new(5))
	s.StructuredOutput = *cmp.Or(choice.StructuredOutput, saved.StructuredOutput, new(s.atVendor()))
	parallel, timeout := 4, 10*time.Minute
	if s.Local() {
		parallel, timeout = 1, 30*time.Minute
	}
	s.Parallel, s.Timeout = cmp.Or(s.Parallel, parallel), cmp.Or(saved.timeout, timeout)
	return s, nil
}

func choiceFrom(env Env) (Choice, error) {
	choice := Choice{
		Profile: env.get("SLUICE_PROFILE"), Model: env.get("SLUICE_MODEL"),
		BaseURL: env.get("SLUICE_BASE_URL"), AuthTokenFile: env.get("SLUICE_AUTH_TOKEN_FILE"),
	}
	if token := env.get("SLUICE_AUTH_TOKEN"); token != "" {
		choice.AuthToken = &token
	}
	if name := env.get("SLUICE_PROVIDER"); name != "" {
		var err error
		if choice.Provider, err = ParseProvider(name); err != nil {
			return Choice{}, fmt.Errorf("SLUICE_PROVIDER: %w", err)
		}
	}
	return choice, nil
}

// settleAddress checks the base URL, or fills in the vendor's.
func (s *Settings) settleAddress(env Env) error {
	if s.BaseURL == "" {
		variable := "OPENAI_BASE_URL"
		s.BaseURL = "https://" + openAIHost + "/v1"
		if s.Provider == Anthropic {
			variable, s.BaseURL = "ANTHROPIC_BASE_URL", "https://"+anthropicHost
		}
		// The key beside that variable is meant for its gateway, and so is the code.
		if other, err := url.Parse(env.get(variable)); err != nil || other.String() != "" && other.Host != s.address().Host {
			return fmt.Errorf("%s names another server, and Sluice does not read it; say where the code should go with --base-url, such as --base-url %s", variable, s.BaseURL)
		}
	}
	// These errors do not quote the URL, which may hold a credential.
	address, err := url.Parse(s.BaseURL)
	switch {
	case err != nil || address.Hostname() == "" || address.Scheme != "http" && address.Scheme != "https":
		return errors.New("the base URL must be a whole http or https address, such as http://localhost:11434/v1")
	case address.User != nil:
		return errors.New("the base URL holds a user name or password; give the credential in SLUICE_AUTH_TOKEN or --auth-token-file")
	case address.Scheme == "http" && !s.Local():
		s.Warnings = append(s.Warnings, "the connection to "+address.Host+" is not encrypted; use https if the server offers it")
	}
	return nil
}

// address returns the base URL without the endpoint that users often paste with it.
func (s *Settings) address() *url.URL {
	address, err := url.Parse(s.BaseURL)
	if err != nil {
		return &url.URL{}
	}
	path := strings.TrimRight(address.Path, "/")
	if s.Provider == Anthropic {
		path = strings.TrimSuffix(strings.TrimSuffix(path, "/messages"), "/v1")
	} else {
		path = strings.TrimSuffix(strings.TrimSuffix(path, "/chat/completions"), "/responses")
	}
	address.Host, address.Path, address.RawPath, address.Fragment = strings.ToLower(address.Host), path, "", ""
	return address
}

// Endpoint returns the base URL as it may be shown: without its query, which may hold a key.
func (s *Settings) Endpoint() string {
	address := s.address()
	address.RawQuery, address.User = "", nil
	return address.String()
}

// Local reports whether the server is on this machine.
func (s *Settings) Local() bool {
	host := s.address().Hostname()
	ip := net.ParseIP(host)
	return host == "localhost" || ip.IsLoopback() || ip.IsUnspecified()
}

// atVendor reports whether the server is the provider's own.
func (s *Settings) atVendor() bool {
	address, host := s.address(), openAIHost
	if s.Provider == Anthropic {
		host = anthropicHost
	}
	return address.Scheme == "https" && strings.TrimSuffix(address.Host, ":443") == host
}

// Info is what is known about a model.
type Info struct {
	Model string
	// Window is the most tokens that a prompt and its reply may have together.
	Window int
	// WindowAssumed is set when neither the user nor the server gave the window.
	WindowAssumed bool
	Price         Price
	// PriceAssumed is set for a remote model of unknown price, which counts at the dearest that is known.
	PriceAssumed bool
}

// Info returns what is known without asking the server. Client.Info knows more.
func (s *Settings) Info() Info {
	known, isKnown := lookUp(s.Model)
	info := Info{Model: s.Model, Window: cmp.Or(s.ContextSize, known.window)}
	if info.Window == 0 {
		info.Window, info.WindowAssumed = 128_000, true
		if s.Local() {
			info.Window = 32_768
		}
	}
	switch {
	case s.Price != nil:
		info.Price = *s.Price
	case isKnown: // on loopback too, where such a model can only be behind a proxy
		info.Price = known.price()
	case !s.Local() && s.Provider != Agent:
		info.Price, info.PriceAssumed = dearestPrice(), true
	}
	return info
}

// Notices are what to tell the user before the first request: where the code will go, and any warnings.
func (s *Settings) Notices() []string {
	if s.Provider == Agent {
		return nil
	}
	where, model := "leaves this machine for", "model "+s.Model
	if s.Local() {
		where = "goes to this machine's"
	}
	if s.Model == AutoModel || s.Model == "" {
		model = "the model that it lists"
	}
	notices := []string{fmt.Sprintf("code %s %s (%s), with secrets masked", where, s.Endpoint(), model)}
	if info := s.Info(); info.PriceAssumed {
		notices = append(notices, fmt.Sprintf("the model's price is unknown, so it counts at $%g and $%g a million tokens in and out; set input_price and output_price in a profile",
			info.Price.Input, info.Price.Output))
	}
	return append(notices, s.Warnings...)
}

func sortedKeys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }
