package llm

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/sluice/sluice/internal/testkit"
)

const profiles = `
[profiles.work]
provider = "Anthropic"
model = "claude-sonnet-5"
auth_token_file = "token"
input_price = 1
output_price = 2.5
timeout = "90s"
retries = 0
parallel = 8

[profiles.local]
base_url = "http://localhost:11434/v1"
model = "auto"
context_size = 8192
timeout = 60

[stages.deps]
profile = "local"
effort = "small"
turns = 3
skeptic = false
`

// environment makes an Env of NAME=value pairs.
func environment(pairs ...string) Env {
	return func(name string) (value string) {
		for _, pair := range pairs {
			if rest, ok := strings.CutPrefix(pair, name+"="); ok {
				value = rest
			}
		}
		return value
	}
}

func TestResolve(t *testing.T) {
	home := t.TempDir()
	testkit.WriteFile(t, filepath.Join(home, "sluice", "config.toml"), "\ufeff"+strings.ReplaceAll(profiles, "\n", "\r\n"))
	testkit.WriteFile(t, filepath.Join(home, "sluice", "token"), "from-profile\r\n")
	other := testkit.WriteFile(t, filepath.Join(home, "other"), "from-file\n")
	const anthropic, openAI = "anthropic https://api.anthropic.com ", "openai https://api.openai.com/v1 "
	tests := []struct {
		choice Choice
		env    string
		want   string // provider, endpoint, model, token, parallel and structured output; or part of the error
	}{
		{Choice{}, "", "no model"},
		{Choice{}, "SLUICE_AUTH_TOKEN=t", "no model"},
		{Choice{Profile: "work"}, "SLUICE_PROFILE=local", anthropic + "claude-sonnet-5 from-profile 8 true"},
		{Choice{}, "SLUICE_PROFILE=work SLUICE_MODEL=b SLUICE_AUTH_TOKEN=from-env", anthropic + "b from-env 8 true"},
		{Choice{Model: "c", AuthTokenFile: other, Parallel: 2, StructuredOutput: new(false)}, "SLUICE_PROFILE=work SLUICE_MODEL=b SLUICE_AUTH_TOKEN=from-env", anthropic + "c from-file 2 false"},
		{Choice{Profile: "work", AuthToken: new("")}, "", anthropic + "claude-sonnet-5  8 true"},
		{Choice{Provider: Anthropic, Model: "m"}, "", anthropic + "m anthropic-key 4 true"},
		{Choice{Provider: Anthropic, Model: "m"}, "ANTHROPIC_API_KEY=", anthropic + "m anthropic-token 4 true"},
		{Choice{Provider: OpenAI, Model: "m"}, "", openAI + "m openai-key 4 true"},
		{Choice{BaseURL: "https://API.openai.com/v1/chat/completions/", Model: "m"}, "", openAI + "m openai-key 4 true"},
		{Choice{Profile: "local"}, "", "openai http://localhost:11434/v1 auto  1 false"},
		{Choice{Provider: Agent}, "", "agent    0 false"},

		// A vendor's key goes to no other host.
		{Choice{BaseURL: "https://api.openai.com.example.test/v1?key=k", Model: "m"}, "", "openai https://api.openai.com.example.test/v1 m  4 false"},
		{Choice{BaseURL: "http://api.openai.com/v1", Model: "m"}, "", "openai http://api.openai.com/v1 m  4 false"},
		{Choice{BaseURL: "https://api.anthropic.com/v1", Model: "m"}, "", "openai https://api.anthropic.com/v1 m  4 false"},
		{Choice{Provider: Anthropic, BaseURL: "https://api.anthropic.com:8443/v1", Model: "m"}, "", "anthropic https://api.anthropic.com:8443 m  4 false"},
		{Choice{Provider: Anthropic, Model: "m"}, "ANTHROPIC_BASE_URL=https://gateway.test", "ANTHROPIC_BASE_URL names another server"},

		{Choice{Model: "m"}, "", "nothing says where the model runs"},
		{Choice{Profile: "wark"}, "", `did you mean "work"`},
		{Choice{}, "SLUICE_PROVIDER=antropic", `SLUICE_PROVIDER: unknown provider`},
		{Choice{BaseURL: "localhost:11434"}, "", "whole http or https address"},
		{Choice{BaseURL: "https://me:pw@example.test"}, "", "user name or password"},
		{Choice{Profile: "work", AuthToken: new("a"), AuthTokenFile: other}, "", "--auth-token and --auth-token-file are one setting"},
		{Choice{Profile: "work"}, "SLUICE_AUTH_TOKEN=a SLUICE_AUTH_TOKEN_FILE=b", "are one setting"},
		{Choice{Profile: "work", AuthToken: new("a\nb")}, "", "the token alone"},
		{Choice{Profile: "work"}, "SLUICE_CONFIG=" + other + ".missing", "cannot read the config"},
	}
	for _, test := range tests {
		env := environment(append([]string{"XDG_CONFIG_HOME=" + home, "OPENAI_API_KEY=openai-key", "ANTHROPIC_API_KEY=anthropic-key", "ANTHROPIC_AUTH_TOKEN=anthropic-token"}, strings.Fields(test.env)...)...)
		s, err := Resolve(test.choice, env, "code", t.TempDir())
		got := "no model"
		if err != nil {
			got = err.Error()
		} else if s != nil {
			got = fmt.Sprintln(s.Provider, s.Endpoint(), s.Model, s.Credential.value(), s.Parallel, s.StructuredOutput)
		}
		if !strings.Contains(got, test.want) {
			t.Errorf("%+v with %q:\n got %s\nwant %s", test.choice, test.env, got, test.want)
		}
	}

	env := environment("XDG_CONFIG_HOME=" + home)
	s, err := Resolve(Choice{}, env, "deps", "")
	if err != nil || s.Profile != "local" || s.Judging.Effort != "small" || s.Judging.Turns != 3 || *s.Judging.Skeptic || s.Timeout != time.Minute || s.Info().Window != 8192 {
		t.Errorf("the deps stage has %+v, %v", s, err)
	}
	for model, want := range map[string]float64{"": 2.5, "claude-opus-5": 25, "unheard-of": 40} {
		if s, err = Resolve(Choice{Profile: "work", Model: model}, env, "code", ""); err != nil || s.Info().Price.Output != want || s.Retries != 0 {
			t.Errorf("model %q has %+v, %v", model, s, err)
		}
	}
}

func TestNilEnvReadsNoVariable(t *testing.T) {
	t.Setenv("SLUICE_PROFILE", "work")
	t.Setenv("OPENAI_API_KEY", "key")
	if s, err := Resolve(Choice{Provider: OpenAI}, nil, "code", ""); err != nil || s.Credential != (Credential{}) {
		t.Errorf("got %+v, %v", s, err)
	}
}

func TestConfigMistakes(t *testing.T) {
	for text, want := range map[string]string{
		"model = 'x'":                           `:1: unknown key "model"; the file holds tables`,
		"[profile.a]\nmodel = 'x'":              `unknown key "profile.a"`,
		"[profiles.a]\nbase_ulr = 'x'":          `:2: unknown key "base_ulr"; did you mean "base_url"`,
		"[profiles.a]\napi_key = 'sk-pasted'":   "auth_token_file",
		"[profiles.a]\nmodel = sk-pasted":       ":2:9: ",
		"[profiles.a]\nretries = 'sk-pasted'":   "wrong type",
		"[profiles.a]\ninput_price = 1":         "both input_price and output_price",
		"[profiles.a]\ninput_price = nan":       "0 or more",
		"[profiles.a]\ntimeout = 'soon'":        "number of seconds",
		"[profiles.a]\nparallel = -1":           "negative",
		"[profiles.a]\napi = 'response'":        `did you mean "responses"`,
		"[stages.dep]\nturns = 1":               `did you mean "deps"`,
		"[stages.code]\neffort = 'huge'":        `unknown effort "huge"`,
		"[stages.code]\nprofile = 'not-listed'": `[stages.code]: unknown profile`,
	} {
		_, err := LoadConfig(testkit.WriteFile(t, filepath.Join(t.TempDir(), "config.toml"), text), nil)
		if got := fmt.Sprint(err); !strings.Contains(got, want) || strings.Contains(got, "sk-pasted") {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

func TestFilesMustBePrivateAndOutsideTheRepository(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs symbolic links and permission bits")
	}
	root, outside := t.TempDir(), t.TempDir()
	link := func(target, name string) string {
		if err := os.Symlink(target, name); err != nil {
			t.Fatal(err)
		}
		return name
	}
	inner, outer := testkit.WriteFile(t, filepath.Join(root, "sub", "file"), "#"), testkit.WriteFile(t, filepath.Join(outside, "file"), "#")
	for _, name := range []string{
		inner,
		link(inner, filepath.Join(outside, "in")),
		link(outer, filepath.Join(root, "out")),
		filepath.Join(link(filepath.Dir(inner), filepath.Join(outside, "folder")), "file"),
	} {
		for _, choice := range []Choice{{ConfigFile: name}, {Provider: OpenAI, AuthTokenFile: name}} {
			if _, err := Resolve(choice, nil, "code", root); !strings.Contains(fmt.Sprint(err), "inside the scanned repository") {
				t.Errorf("%+v: %v", choice, err)
			}
		}
	}
	testkit.WriteFile(t, filepath.Join(root, "sluice", "config.toml"), profiles)
	for stage, refused := range map[string]bool{"code": false, "deps": true} {
		if s, err := Resolve(Choice{}, environment("XDG_CONFIG_HOME="+root), stage, root); s != nil || (err != nil) != refused {
			t.Errorf("the %s stage in a home folder that is scanned: %+v, %v", stage, s, err)
		}
	}
	choice := Choice{Provider: OpenAI, ConfigFile: outer, AuthTokenFile: outer}
	if _, err := Resolve(choice, nil, "code", root); err != nil {
		t.Error(err)
	}
	if err := os.Chmod(outer, 0o640); err != nil {
		t.Fatal(err)
	}
	if _, err := Resolve(choice, nil, "code", root); !strings.Contains(fmt.Sprint(err), "chmod 600") {
		t.Error(err)
	}
}

func TestPrices(t *testing.T) {
	for model, want := range map[string]float64{
		"claude-opus-5": 25, "claude-opus-5-5": 20, "anthropic/claude-opus-5.5": 20, "claude-haiku-4-5-20251001": 5, "claude-opus-5-9": 40,
	} {
		s := Settings{Provider: OpenAI, BaseURL: "https://gateway.test", Model: model}
		if said := strings.Contains(strings.Join(s.Notices(), ""), "price is unknown"); s.Info().Price.Output != want || said != (want == 40) {
			t.Errorf("%s: %+v, %q", model, s.Info(), s.Notices())
		}
	}
	if info := (&Settings{Provider: OpenAI, BaseURL: "http://[::1]:8080", Model: "m"}).Info(); info.Price != (Price{}) {
		t.Errorf("a local model costs %+v", info.Price)
	}
}
