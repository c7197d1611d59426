package cli

import (
	"context"
	"errors"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sluice/sluice"
	"github.com/sluice/sluice/internal/inert"
	"github.com/sluice/sluice/internal/phrase"
	"github.com/sluice/sluice/internal/report"
	"github.com/sluice/sluice/internal/run"
)

func (a *app) fixCommand() *cobra.Command {
	options := sluice.Options{Review: &sluice.Review{}}
	var asJSON bool
	var file string
	cmd := &cobra.Command{
		Use:   "fix ID",
		Short: "Have a model write a patch for a finding, and print it",
		Long: "Print a patch for a finding. No file is changed: read the patch, and then apply it from the repository's top with git apply.\n\n" +
			"Exit codes: 0 there is a patch, 2 could not run, 3 there is none yet, or the analyzer finds fault with it.",
		Example: "  sluice fix 3fa9c1 --profile work > fix.patch",
		Args:    argumentCount(1),
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.VarP(parsed(&file, parsePath), "output", "o", "write the patch to `FILE`")
	flags.BoolVar(&options.Approved, "yes", false, "approve the repository's config and specs for this run")
	flags.Var(patterns(&options.Exclude), "exclude", "keep files from the model, by .gitignore `PATTERN` (repeatable)")
	jsonFlag(cmd, &asJSON)
	modelFlags(flags, options.Review)
	return readsPast(cmd, func(ctx context.Context, p *past, args []string) error {
		result, f, err := p.ownFinding(ctx, args[0])
		if err != nil {
			return err
		}
		options.StateDir, options.CacheDir = userFolders(false)
		options.Review.Language = a.language
		options.OnEvent = func(event sluice.Event) {
			switch event := event.(type) {
			case sluice.Warning:
				say("warning: " + event.Message)
			case sluice.Notice:
				say(event.Message)
			}
		}
		fix, err := sluice.Fix(ctx, result, f, options)
		if err != nil {
			return err
		}
		if !fix.Sound() {
			a.exitCode = run.ExitIncomplete
		}
		if file != "" && fix.Patch != "" {
			if _, err := report.WriteData(file, []byte(fix.Patch)); err != nil {
				return err
			}
		}
		if asJSON {
			return report.JSONLine(os.Stdout, fix)
		}
		if file == "" {
			// A patch must be exact, so it cannot be made inert.
			if plain := strings.NewReplacer("\r\n", "\n", "\uFEFF", "").Replace(fix.Patch); inert.Source(plain) != plain {
				return errors.New("the patch holds invisible characters or CI commands, so it is not printed; add -o FILE")
			}
			if _, err := os.Stdout.WriteString(fix.Patch); err != nil {
				return err
			}
		}
		for _, line := range (phrase.Voice{Language: a.language, Quote: inert.Line}).Fix(fix) {
			say(line)
		}
		return nil
	})
}
