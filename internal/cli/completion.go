package cli

import (
	"context"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/sluice/sluice/internal/inert"
	"github.com/sluice/sluice/internal/phrase"
	"github.com/sluice/sluice/internal/rule"
	"github.com/sluice/sluice/internal/threat"
)

const languageEcosystems = "Go npm PyPI Maven NuGet Packagist RubyGems crates.io"

// choicesOf returns the words that a flag takes, if it takes only some.
func choicesOf(flag string) []string {
	return strings.Fields(map[string]string{
		"client":         "claude codex cursor gemini",
		"depth":          "quick standard deep",
		"effort":         "small medium large",
		"fail-on":        "critical high medium low info none",
		"format":         "sarif markdown html gitlab cyclonedx openvex",
		"job":            "github gitlab none",
		"language":       "en ja",
		"min-confidence": "high medium low",
		"notify-format":  "generic slack discord",
		"provider":       "anthropic openai agent",
		"scope":          "project user",
		"stage":          "code deps artifact",
		"transport":      "stdio streamable-http sse",
		"with":           "semgrep opengrep",
	}[flag])
}

// addCompletions teaches a command, and those below it, to complete their flags' values and their arguments.
func (a *app) addCompletions(cmd *cobra.Command) {
	cmd.LocalFlags().VisitAll(func(flag *pflag.Flag) {
		choices := choicesOf(flag.Name)
		if len(choices) == 0 {
			return
		}
		// It fails only for a flag that has its function already.
		_ = cmd.RegisterFlagCompletionFunc(flag.Name, func(_ *cobra.Command, _ []string, typed string) (words []string, _ cobra.ShellCompDirective) {
			for _, choice := range choices {
				words = append(words, typed[:strings.LastIndexByte(typed, ',')+1]+choice)
			}
			return words, cobra.ShellCompDirectiveNoFileComp
		})
	})
	cmd.ValidArgsFunction = func(cmd *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
		if words, known := a.nextArguments(cmd, len(args)); known {
			return words, cobra.ShellCompDirectiveNoFileComp
		}
		return nil, cobra.ShellCompDirectiveDefault
	}
	for _, sub := range cmd.Commands() {
		a.addCompletions(sub)
	}
}

// nextArguments returns what may follow some arguments, by the name that the command's usage gives the next one.
// It is not known for a path.
func (a *app) nextArguments(cmd *cobra.Command, given int) (words []string, known bool) {
	names := strings.Fields(cmd.Use)[1:]
	if len(names) > 0 && strings.Contains(names[len(names)-1], "...") {
		given = min(given, len(names)-1)
	}
	if given >= len(names) {
		return nil, true
	}
	switch name := strings.Trim(names[given], "[.]"); {
	case name == "RULE":
		for _, r := range rule.All() {
			words = append(words, cobra.CompletionWithDesc(r.ID, r.Title.In(a.language)))
		}
	case name == "VERDICT":
		words = []string{"exploitable", "benign", "uncertain"}
	case name == "ECOSYSTEM":
		words = strings.Fields(languageEcosystems)
	case name == "COMPONENT":
		for _, c := range threat.Builtin().Components() {
			words = append(words, c.ID)
		}
	case name == "RUN", name == "ID" && cmd.Parent() == cmd.Root():
		words = storedIDs(cmd.Context(), name == "RUN")
	default:
		return nil, false
	}
	return words, true
}

// storedIDs returns the ids of this repository's runs, or of its last run's findings.
func storedIDs(ctx context.Context, ofRuns bool) (words []string) {
	// A shell has no place for an error.
	_ = withPast(ctx, ".", func(p *past) error {
		if ofRuns {
			entries, err := p.History(ctx, p.root)
			for _, e := range entries {
				words = append(words, e.Summary.RunID)
			}
			return err
		}
		record, err := p.namedOrLast(ctx, nil)
		if err != nil {
			return err
		}
		for _, f := range record.Result.Findings {
			words = append(words, cobra.CompletionWithDesc(f.ID, inert.Line(f.Rule+" "+phrase.Place(f.Location))))
		}
		return nil
	})
	return words
}
