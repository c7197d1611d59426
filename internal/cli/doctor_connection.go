package cli

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"github.com/sluice/sluice/internal/llm"
)

// connectionFlags adds the flags that name a model. Pass choice to llm.Resolve, with os.Getenv.
func connectionFlags(flags *pflag.FlagSet, choice *llm.Choice) {
	flags.Var(parsed(&choice.Profile, parseWord), "profile", "use the model of this profile in config.toml, by `NAME`")
	flags.Var(parsed(&choice.Provider, llm.ParseProvider), "provider", "the model's protocol, by `NAME`: anthropic, openai or agent")
	flags.Var(parsed(&choice.Model, parseWord), "model", "the model's `ID`, or auto for the one that the server lists")
	flags.Var(parsed(&choice.BaseURL, parseWord), "base-url", "the model server's `URL`; alone, it means an OpenAI-compatible one")
	flags.Var(parsed(&choice.AuthTokenFile, parsePath), "auth-token-file", "read the server's credential from `FILE`")
	flags.Func("auth-token", "the server's credential; an empty `TOKEN` sends none", func(token string) error {
		if token != "" {
			say("other users can see --auth-token in the process list; prefer SLUICE_AUTH_TOKEN or --auth-token-file")
		}
		choice.AuthToken = &token
		return nil
	})
	structured := func(meaning bool) func(string) error {
		return func(text string) error {
			given, err := strconv.ParseBool(text)
			if err != nil {
				return fmt.Errorf("expected true or false, got %q", text)
			}
			if choice.StructuredOutput != nil && *choice.StructuredOutput != (given == meaning) {
				return errors.New("give only one of --structured-output and --no-structured-output")
			}
			choice.StructuredOutput = new(given == meaning)
			return nil
		}
	}
	flags.BoolFunc("structured-output", "constrain the model's answers with a schema (the default at Anthropic and OpenAI)", structured(true))
	flags.BoolFunc("no-structured-output", "never constrain the model's answers with a schema", structured(false))
}

// parseWord refuses the empty text that an unset shell variable leaves, which would quietly mean no model.
func parseWord(text string) (string, error) {
	if strings.TrimSpace(text) == "" || strings.HasPrefix(text, "--") {
		return "", errors.New("expected a value")
	}
	return text, nil
}
