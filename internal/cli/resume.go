package cli

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/sluice/sluice/internal/excerpt"
	"github.com/sluice/sluice/internal/repo"
	"github.com/sluice/sluice/internal/store"
)

// withCommands opens the store, for the commands that were typed in the working folder.
func withCommands(ctx context.Context, work func(db *store.Store, folder string) error) error {
	folder, err := os.Getwd()
	if err != nil {
		return err
	}
	db, err := userStore(ctx)
	if err != nil {
		return err
	}
	defer db.Close()
	return work(db, folder)
}

// resume fills in, for --continue, whatever the last run with a model was given and this one is not.
// It returns the arguments to use, and arranges for this command to be kept in turn.
func (a *app) resume(cmd *cobra.Command, f *scanFlags, arguments []string) ([]string, error) {
	flags, now := cmd.Flags(), store.Command{Name: cmd.Name(), Arguments: arguments}
	err := flags.ParseAll(a.args, func(flag *pflag.Flag, value string) error {
		keep(&now, flag.Name, value)
		return nil
	})
	if err == nil && f.resume {
		err = withCommands(cmd.Context(), func(db *store.Store, folder string) error {
			last, err := db.CommandIn(cmd.Context(), folder, cmd.Name())
			if f.review.Required = true; last == nil || err != nil {
				return err
			}
			return inherit(&now, last, flags)
		})
	}
	if err != nil {
		return nil, fmt.Errorf("cannot continue: %w", err)
	}
	f.remember = func() {
		if err := withCommands(cmd.Context(), func(db *store.Store, folder string) error {
			r, err := repo.Open(cmd.Context(), f.Paths)
			if err != nil {
				return err
			}
			defer r.Close()
			now.Folder = folder
			return db.SaveCommand(cmd.Context(), r.Root, now)
		}); err != nil && cmd.Context().Err() == nil {
			say("warning: --continue will not know this command: " + err.Error())
		}
	}
	return now.Arguments, nil
}

// keep adds a flag to a command that is to be stored. Credentials are not kept, nor is how one run was to print.
func keep(c *store.Command, name, value string) {
	switch name {
	case "auth-token", "notify-webhook", "continue", "json", "verbose":
		return
	case "base-url":
		value, _, _ = strings.Cut(value, "?") // a query may hold a key
	case "context":
		value = excerpt.Mask("", value)
	}
	c.Flags = append(c.Flags, [2]string{name, value})
}

// inherit sets the flags of an earlier command that this one leaves out.
func inherit(c, last *store.Command, flags *pflag.FlagSet) error {
	var given []string
	flags.Visit(func(flag *pflag.Flag) { given = append(given, flag.Name) })
	// A group's flags make sense only together: one server's token file must not go to another.
	for _, group := range []struct{ given, overrides string }{
		{"profile provider base-url", "profile provider base-url model auth-token-file structured-output no-structured-output"},
		{"auth-token", "auth-token-file"}, {"no-hunt", "focus incremental"}, {"plan", "sarif md html triaged-sarif output format record"},
		{"skeptic", "no-skeptic"}, {"no-skeptic", "skeptic"},
		{"structured-output", "no-structured-output"}, {"no-structured-output", "structured-output"},
	} {
		if slices.ContainsFunc(strings.Fields(group.given), flags.Changed) {
			given = append(given, strings.Fields(group.overrides)...)
		}
	}
	for _, pair := range last.Flags {
		if !slices.Contains(given, pair[0]) {
			if err := flags.Set(pair[0], pair[1]); err != nil {
				return err
			}
			c.Flags = append(c.Flags, pair)
		}
	}
	if len(c.Arguments) == 0 {
		c.Arguments = last.Arguments
	}
	return nil
}
