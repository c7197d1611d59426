package llm

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/anthropics/anthropic-sdk-go/v2/config"

	"github.com/sluice/sluice/internal/repo"
)

// A Credential is a token and where it came from. However it is printed or encoded, only the source shows.
type Credential struct {
	source string
	// token is behind a pointer, which fmt does not follow.
	token *string
	// login is set when Anthropic's own sign-in supplies the token.
	login *config.Config
}

// NewCredential returns a credential that holds a token. An empty token sends none.
func NewCredential(token, source string) Credential {
	if token == "" {
		source = ""
	}
	return Credential{source: source, token: &token}
}

func (c Credential) value() string {
	if c.token == nil {
		return ""
	}
	return *c.token
}

// String names the credential's source.
func (c Credential) String() string {
	if c.source == "" {
		return "none"
	}
	return c.source
}

// settleCredential takes the token from the first level that sets one.
func (s *Settings) settleCredential(choice, variables Choice, profileFile string, env Env, root string) error {
	for _, level := range []struct {
		Choice
		tokenName, fileName string
	}{
		{choice, "--auth-token", "--auth-token-file"},
		{variables, "SLUICE_AUTH_TOKEN", "SLUICE_AUTH_TOKEN_FILE"},
		{Choice{AuthTokenFile: profileFile}, "", "auth_token_file"},
	} {
		switch {
		case level.AuthToken != nil && level.AuthTokenFile != "":
			return fmt.Errorf("%s and %s are one setting; give only one of them", level.tokenName, level.fileName)
		case level.AuthToken != nil:
			return s.useToken(*level.AuthToken, level.tokenName)
		case level.AuthTokenFile != "":
			token, err := readToken(level.AuthTokenFile, env, root)
			if err != nil {
				return fmt.Errorf("%s: %w", level.fileName, err)
			}
			return s.useToken(token, "the file "+level.AuthTokenFile)
		}
	}
	if !s.atVendor() {
		return nil
	}
	names := []string{"OPENAI_API_KEY"}
	if s.Provider == Anthropic {
		names = []string{"ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN"}
	}
	for _, name := range names {
		if key := env.get(name); key != "" {
			return s.useToken(key, name)
		}
	}
	if s.Provider == Anthropic {
		return s.useLogin(env, root)
	}
	return nil
}

// useLogin takes the profile that "ant auth login" saved. It finds it as the SDK does, but through env.
func (s *Settings) useLogin(env Env, root string) error {
	folder := env.get("ANTHROPIC_CONFIG_DIR")
	switch {
	case folder != "":
	case runtime.GOOS == "windows":
		folder = filepath.Join(env.get("APPDATA"), "Anthropic")
	default:
		folder = filepath.Join(cmp.Or(env.get("XDG_CONFIG_HOME"), filepath.Join(env.get("HOME"), ".config")), "anthropic")
	}
	if !filepath.IsAbs(folder) || isInside(root, folder) {
		return nil
	}
	active, _ := os.ReadFile(filepath.Join(folder, "active_config")) // most users have none
	name := cmp.Or(env.get("ANTHROPIC_PROFILE"), strings.TrimSpace(string(active)), "default")
	login, err := config.LoadProfile(folder, name)
	if errors.Is(err, fs.ErrNotExist) && env.get("ANTHROPIC_PROFILE") == "" {
		return nil
	}
	if err != nil {
		return fmt.Errorf("cannot use the Anthropic login profile: %w; run: ant auth login", err)
	}
	if login.BaseURL != "" && !(&Settings{Provider: Anthropic, BaseURL: login.BaseURL}).atVendor() {
		return fmt.Errorf("the Anthropic login profile %q is for another server; set ANTHROPIC_API_KEY, or name that server with --base-url", name)
	}
	s.Credential = Credential{source: "the Anthropic login profile " + name, login: login}
	return nil
}

func (s *Settings) useToken(token, source string) error {
	if strings.ContainsFunc(token, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return fmt.Errorf("the token in %s has a space, a line break or a character outside ASCII; it must hold the token alone", source)
	}
	s.Credential = NewCredential(token, source)
	return nil
}

func readToken(name string, env Env, root string) (string, error) {
	home := cmp.Or(env.get("HOME"), env.get("USERPROFILE")) // Windows has only the second
	if rest, ok := strings.CutPrefix(name, "~/"); ok && home != "" {
		name = filepath.Join(home, rest)
	}
	info, err := os.Stat(name)
	if err != nil {
		if !strings.ContainsAny(name, `/\.`) && len(name) >= 16 { // it may be the token itself
			name = "the file that it names"
		}
		return "", fmt.Errorf("cannot read %s: %w", name, repo.Cause(err))
	}
	if isInside(root, name) {
		return "", fmt.Errorf("%s is inside the scanned repository; move it out", name)
	}
	// Windows keeps permissions in access lists, which the mode does not show.
	if info.Mode().IsRegular() && info.Mode().Perm()&0o044 != 0 && runtime.GOOS != "windows" {
		return "", fmt.Errorf("other users can read %s; run: chmod 600 %[1]s", name)
	}
	text, err := repo.ReadOutside(name)
	if err != nil {
		return "", fmt.Errorf("cannot read %s: %w", name, repo.Cause(err))
	}
	token := strings.TrimSpace(string(text))
	if token == "" {
		return "", errors.New(name + " is empty; save the token in it, or pass --auth-token '' to send none")
	}
	return token, nil
}

// A redactor removes the credentials that a client has sent from what comes back.
type redactor struct {
	mu      sync.Mutex
	secrets []string
}

// Shorter tokens are placeholders such as "ollama" or "EMPTY". Masking those would damage the code that a model quotes.
const shortestSecret = 8

func (r *redactor) add(secret string) {
	quoted, _ := json.Marshal(secret) // a string always encodes
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, form := range []string{secret, url.QueryEscape(secret), string(quoted[1 : len(quoted)-1]), strings.ReplaceAll(secret, "/", `\/`)} {
		if !slices.Contains(r.secrets, form) {
			r.secrets = append(r.secrets, form)
		}
	}
}

// reply redacts what a model wrote, and our own messages.
func (r *redactor) reply(text string) string { return r.replace(text, shortestSecret) }

// message redacts a server's error message, where even a short token must not show.
func (r *redactor) message(text string) string { return r.replace(text, 3) }

func (r *redactor) replace(text string, shortest int) string {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, secret := range r.secrets {
		if len(secret) >= shortest {
			text = strings.ReplaceAll(text, secret, "[redacted]")
		}
	}
	return text
}
