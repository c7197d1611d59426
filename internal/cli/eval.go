package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/sluice/sluice"
	"github.com/sluice/sluice/internal/eval"
	"github.com/sluice/sluice/internal/repo"
	"github.com/sluice/sluice/internal/report"
)

type evalFlags struct {
	scanFlags
	eval.Matching
	folder string
	json   bool
}

func (a *app) evalCommand() *cobra.Command {
	f := evalFlags{scanFlags: scanFlags{Options: sluice.Options{NoHistory: true, Stages: []sluice.Stage{sluice.StageCode}}, remember: func() {}}}
	cmd := &cobra.Command{
		Use:   "eval [LABELS]",
		Short: "Score Sluice, with your model or none, on your labels or the built-in cases",
		Long: "LABELS is a tab- or comma-separated file with the columns file, start_line, end_line, cwe and vulnerable.\n" +
			"With none, 24 built-in cases tell you whether your model is good enough.\n\n" +
			"Exit codes: 0 scored, 1 the model is not good enough, 2 could not run, 3 the run is incomplete and has no score.",
		Example: "  sluice eval --profile local\n  sluice eval labels.csv --repo server\n  sluice eval labels.csv --sarif semgrep.sarif --profile work",
		Args:    argumentCount(0, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			for _, name := range []string{"repo", "sarif", "slack", "exhaustive", "include", "exclude", "policy", "min-confidence"} {
				if len(args) == 0 && cmd.Flags().Changed(name) {
					return fmt.Errorf("--%s is for labels of your own; name their file, as in: sluice eval labels.csv", name)
				}
			}
			return a.evaluate(cmd.Context(), &f, args)
		},
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.Var(parsed(&f.folder, parsePath), "repo", "the `PATH` of the labelled folder (default: the current one)")
	flags.Var(paths(&f.sarifFiles), "sarif", "score the triage of another scanner's `FILE`, in place of a scan (repeatable)")
	flags.Var(parsed(&f.Slack, parseSlack), "slack", "let a finding be `N` lines away from its label (default: 0)")
	flags.BoolVar(&f.Exhaustive, "exhaustive", false, "count a finding that fits no label as a false alarm")
	minConfidenceFlag(flags, &f.MinConfidence, "the least `CONFIDENCE` that counts: high, medium (default) or low")
	jsonFlag(cmd, &f.json)
	borrowFlags(flags, func(all *pflag.FlagSet) {
		f.register(all)
		f.registerReview(all)
		huntFlags(all, f.review)
	}, "allow-incomplete", "plan", "continue", "max-findings", "incremental") // each would score a part as the whole
	f.review.MaxFindings = sluice.AllFindings
	return cmd
}

// borrowFlags adds the flags that register defines, except those named.
func borrowFlags(flags *pflag.FlagSet, register func(*pflag.FlagSet), except ...string) {
	all := &pflag.FlagSet{}
	register(all)
	all.VisitAll(func(flag *pflag.Flag) {
		if !slices.Contains(except, flag.Name) {
			flags.AddFlag(flag)
		}
	})
}

func parseSlack(text string) (int, error) {
	n, err := strconv.ParseUint(text, 10, 16)
	if err != nil {
		return 0, fmt.Errorf("expected a number of lines from 0 to 65535, got %q", text)
	}
	return int(n), nil
}

func (a *app) evaluate(ctx context.Context, f *evalFlags, args []string) error {
	labels, err := f.labels(args)
	if err != nil {
		return err
	}
	f.Paths, f.Outputs = []string{f.folder}, slices.Concat(args, f.sarifFiles) // so that no model reads the labels
	result, err := a.scan(ctx, &f.scanFlags)
	if err != nil {
		return err
	}
	outcome, builtIn := eval.Evaluate(labels, result, f.Matching), len(args) == 0
	if builtIn {
		outcome.Grade()
	}
	if a.exitCode = outcome.ExitCode; f.json {
		return report.JSONLine(os.Stdout, outcome)
	}
	return report.Sections(os.Stdout, outcome.Page(a.style(), builtIn), a.style())
}

// labels reads the user's file, or else unpacks the built-in cases. It settles the folder to scan.
func (f *evalFlags) labels(args []string) (labels []eval.Label, err error) {
	if len(args) == 0 {
		cache, err := sluice.UserCacheDir()
		if err != nil {
			return nil, err
		}
		f.folder, labels, err = eval.Unpack(cache)
		return labels, err
	}
	f.folder = cmp.Or(f.folder, ".")
	if _, isFolder, err := repo.Resolve(f.folder); err != nil || !isFolder {
		return nil, cmp.Or(err, errors.New("--repo names a file; name the folder that the labels' paths start from"))
	}
	return eval.Load(args[0], f.folder)
}
