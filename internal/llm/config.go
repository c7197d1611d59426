package llm

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/pelletier/go-toml/v2"

	"github.com/sluice/sluice/internal/repo"
	"github.com/sluice/sluice/internal/suggest"
)

// A Config is the user's config.toml.
type Config struct {
	// Path is "" if there is no config folder.
	Path string
	// named is set if the user named the file, and found if it exists.
	named, found bool
	profiles     map[string]profile
	stages       map[string]stage
}

type profile struct {
	Provider         Provider `toml:"provider"`
	API              string   `toml:"api"`
	BaseURL          string   `toml:"base_url"`
	Model            string   `toml:"model"`
	AuthTokenFile    string   `toml:"auth_token_file"`
	InputPrice       *float64 `toml:"input_price"`
	OutputPrice      *float64 `toml:"output_price"`
	CacheReadPrice   *float64 `toml:"cache_read_price"`
	ContextSize      int      `toml:"context_size"`
	Timeout          any      `toml:"timeout"`
	Retries          *int     `toml:"retries"`
	Parallel         int      `toml:"parallel"`
	StructuredOutput *bool    `toml:"structured_output"`

	timeout time.Duration
}

type stage struct {
	Profile string `toml:"profile"`
	Judging
}

// LoadConfig reads the named file, or else SLUICE_CONFIG, or else sluice/config.toml in the user's config folder.
// Only the last may be missing.
func LoadConfig(name string, env Env) (*Config, error) {
	name = cmp.Or(name, env.get("SLUICE_CONFIG"))
	c := &Config{Path: cmp.Or(name, usualConfig(env)), named: name != ""}
	// A container often has a home folder that is no folder, or is another user's.
	if _, err := os.Stat(c.Path); !c.named && (errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrPermission) || errors.Is(err, syscall.ENOTDIR)) {
		return c, nil
	}
	text, err := repo.ReadOutside(c.Path)
	if err != nil {
		return nil, fmt.Errorf("cannot read the config %s: %w", c.Path, repo.Cause(err))
	}
	c.found = true
	if err := c.parse(text); err != nil {
		return nil, err
	}
	return c, nil
}

// Profiles returns the names of the profiles, in order.
func (c *Config) Profiles() []string { return sortedKeys(c.profiles) }

// usualConfig follows os.UserConfigDir, but reads env, and honours XDG_CONFIG_HOME on every system.
func usualConfig(env Env) string {
	folder := env.get("XDG_CONFIG_HOME")
	if !filepath.IsAbs(folder) {
		switch runtime.GOOS {
		case "windows":
			folder = env.get("AppData")
		case "darwin":
			folder = filepath.Join(env.get("HOME"), "Library", "Application Support")
		default:
			folder = filepath.Join(env.get("HOME"), ".config")
		}
	}
	if !filepath.IsAbs(folder) {
		return ""
	}
	return filepath.Join(folder, "sluice", "config.toml")
}

// isInside reports whether root holds a file, or any link on the way to it.
func isInside(root, name string) bool {
	top, err := os.Stat(root)
	if err != nil {
		return false
	}
	// The path as written may pass through the repository and leave it by a link, which the repository controls.
	for path, _ := filepath.Abs(name); path != filepath.Dir(path); path = filepath.Dir(path) {
		resolved, err := filepath.EvalSymlinks(path)
		for ; err == nil; resolved = filepath.Dir(resolved) {
			if info, err := os.Stat(resolved); err == nil && os.SameFile(info, top) {
				return true
			}
			if resolved == filepath.Dir(resolved) {
				break
			}
		}
	}
	return false
}

// parse reports mistakes by line and key. It never quotes a line, which may hold a pasted key.
func (c *Config) parse(text []byte) error {
	var file struct {
		Profiles map[string]profile `toml:"profiles"`
		Stages   map[string]stage   `toml:"stages"`
	}
	err := toml.NewDecoder(bytes.NewReader(text)).DisallowUnknownFields().Decode(&file)
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		line, _ := unknown.Errors[0].Position()
		return fmt.Errorf("%s:%d: %s", c.Path, line, unknownKey(unknown.Errors[0].Key()))
	}
	if bad, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, column := bad.Position()
		problem := strings.TrimPrefix(bad.Error(), "toml: ")
		if strings.Contains(problem, "cannot decode") { // the rest names Go types
			problem = "this value is of the wrong type; text takes quotes, and numbers, true and false take none"
		}
		return fmt.Errorf("%s:%d:%d: %s", c.Path, line, column, problem)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", c.Path, err)
	}
	c.profiles, c.stages = file.Profiles, file.Stages
	for _, name := range c.Profiles() {
		p := c.profiles[name]
		if err := p.check(); err != nil {
			return fmt.Errorf("%s: [profiles.%s]: %w", c.Path, name, err)
		}
		c.profiles[name] = p
	}
	for _, name := range sortedKeys(c.stages) {
		if err := c.checkStage(name); err != nil {
			return fmt.Errorf("%s: [stages.%s]: %w", c.Path, name, err)
		}
	}
	return nil
}

func unknownKey(path []string) string {
	key := path[len(path)-1]
	switch {
	case len(path) < 3 || path[0] != "profiles" && path[0] != "stages":
		return fmt.Sprintf("unknown key %q; the file holds tables named [profiles.NAME] and [stages.NAME]", strings.Join(path, "."))
	case path[0] == "stages":
		return fmt.Sprintf("unknown key %q; %s", key, suggest.Hint(key, []string{"profile", "effort", "turns", "skeptic"}))
	case key == "auth_token" || key == "api_key" || key == "token":
		return fmt.Sprintf("%s is not read from this file; save the token in a file of its own, and name that in auth_token_file", key)
	}
	return fmt.Sprintf("unknown key %q; %s", key, suggest.Hint(key, []string{"provider", "api", "base_url", "model", "auth_token_file",
		"input_price", "output_price", "cache_read_price", "context_size", "timeout", "retries", "parallel", "structured_output"}))
}

func (p *profile) check() (err error) {
	if p.Provider != "" {
		if p.Provider, err = ParseProvider(string(p.Provider)); err != nil {
			return err
		}
	}
	if p.Timeout != nil {
		text := fmt.Sprint(p.Timeout)
		if _, isText := p.Timeout.(string); !isText {
			text += "s"
		}
		if p.timeout, err = time.ParseDuration(text); err != nil || p.timeout <= 0 {
			return errors.New(`timeout must be a number of seconds, or a time such as "5m"`)
		}
	}
	for _, price := range []*float64{p.InputPrice, p.OutputPrice, p.CacheReadPrice} {
		if price != nil && (*price < 0 || math.IsNaN(*price) || math.IsInf(*price, 0)) {
			return errors.New("a price must be 0 or more dollars for a million tokens")
		}
	}
	switch {
	case (p.InputPrice == nil) != (p.OutputPrice == nil) || p.CacheReadPrice != nil && p.InputPrice == nil:
		return errors.New("a price needs both input_price and output_price")
	case p.API != "" && p.API != ChatAPI && p.API != ResponsesAPI:
		return fmt.Errorf("unknown api %q; %s", p.API, suggest.Hint(p.API, []string{ChatAPI, ResponsesAPI}))
	case p.ContextSize < 0 || p.Parallel < 0 || p.Retries != nil && *p.Retries < 0:
		return errors.New("context_size, retries and parallel cannot be negative")
	}
	return nil
}

func (p *profile) price() *Price {
	if p.InputPrice == nil {
		return nil
	}
	return new(knownModel{input: *p.InputPrice, output: *p.OutputPrice, cacheRead: *cmp.Or(p.CacheReadPrice, p.InputPrice)}.price())
}

func (c *Config) checkStage(name string) error {
	s, stages, efforts := c.stages[name], []string{"code", "deps", "artifact"}, []string{"small", "medium", "large"}
	switch {
	case !slices.Contains(stages, name):
		return fmt.Errorf("unknown stage %q; %s", name, suggest.Hint(name, stages))
	case s.Effort != "" && !slices.Contains(efforts, s.Effort):
		return fmt.Errorf("unknown effort %q; %s", s.Effort, suggest.Hint(s.Effort, efforts))
	case s.Turns < 0:
		return errors.New("turns cannot be negative")
	}
	_, err := c.profile(s.Profile)
	return err
}

// profile returns a profile by name, and the empty one for "".
func (c *Config) profile(name string) (profile, error) {
	if name == "" {
		return profile{}, nil
	}
	if p, ok := c.profiles[name]; ok {
		return p, nil
	}
	if len(c.profiles) > 0 {
		return profile{}, fmt.Errorf("unknown profile %q; %s", name, suggest.Hint(name, c.Profiles()))
	}
	return profile{}, fmt.Errorf("unknown profile %q; add [profiles.%[1]s] with its provider and model to %s", name, cmp.Or(c.Path, "the file that SLUICE_CONFIG names"))
}

// tokenFile returns the path of a profile's token file, which is relative to the config's folder.
func (c *Config) tokenFile(p profile) string {
	if p.AuthTokenFile == "" || filepath.IsAbs(p.AuthTokenFile) || strings.HasPrefix(p.AuthTokenFile, "~/") {
		return p.AuthTokenFile
	}
	return filepath.Join(filepath.Dir(c.Path), p.AuthTokenFile)
}
