package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/glob"
)

// A parsedFlag is a flag whose text a function turns into its value.
type parsedFlag struct{ set func(string) error }

func (f parsedFlag) Set(text string) error { return f.set(text) }
func (parsedFlag) String() string          { return "" }
func (parsedFlag) Type() string            { return "string" }

func parsed[T any](value *T, parse func(string) (T, error)) pflag.Value {
	return parsedFlag{func(text string) (err error) {
		*value, err = parse(text)
		return err
	}}
}

// parsedList is a flag that may be repeated, and that takes several values with commas.
func parsedList[T any](values *[]T, parse func(string) (T, error)) pflag.Value {
	return parsedFlag{func(text string) error {
		for item := range strings.SplitSeq(text, ",") {
			value, err := parse(strings.TrimSpace(item))
			if err != nil {
				return err
			}
			*values = append(*values, value)
		}
		return nil
	}}
}

// parsePath refuses the empty text that an unset shell variable leaves.
func parsePath(text string) (string, error) {
	if text == "" || strings.HasPrefix(text, "--") {
		return "", fmt.Errorf("expected a path, got %q", text)
	}
	return text, nil
}

func parseRevision(text string) (string, error) {
	if text == "" || strings.HasPrefix(text, "-") {
		return "", fmt.Errorf("expected a git revision, such as origin/main; got %q", text)
	}
	return text, nil
}

func paths(list *[]string) pflag.Value {
	return parsedFlag{func(text string) error {
		*list = append(*list, text)
		_, err := parsePath(text)
		return err
	}}
}

func patterns(list *[]string) pflag.Value {
	return parsedFlag{func(text string) error {
		*list = append(*list, text)
		_, err := glob.Parse(text)
		return err
	}}
}

func minConfidenceFlag(flags *pflag.FlagSet, value *finding.Confidence, usage string) {
	flags.Var(parsedFlag{func(text string) error { return value.UnmarshalText([]byte(text)) }}, "min-confidence", usage)
}

func jsonFlag(cmd *cobra.Command, value *bool) {
	cmd.Flags().BoolVar(value, "json", false, "print one line of JSON")
}
