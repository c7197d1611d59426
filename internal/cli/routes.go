package cli

import (
	"os"

	"github.com/spf13/cobra"

	"github.com/sluice/sluice"
	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/report"
	"github.com/sluice/sluice/internal/run"
)

func (a *app) routesCommand() *cobra.Command {
	f := scanFlags{Options: sluice.Options{NoHistory: true, Stages: []run.Stage{run.StageCode}, FailOn: sluice.FailNever}}
	var asJSON bool
	cmd := &cobra.Command{
		Use:     "routes [PATH...]",
		Example: "  sluice routes\n  sluice routes services/api --json",
		Short:   "List the entry points, each with the guards in front of it",
		RunE: func(cmd *cobra.Command, paths []string) error {
			f.Paths = paths
			result, err := a.scan(cmd.Context(), &f)
			if err != nil {
				return err
			}
			a.exitCode = result.Summary.ExitCode
			if summary := result.Summary; summary.Stopped != nil || len(summary.Coverage.Problems) > 0 {
				say("warning: some code was not analyzed, so routes may be missing; sluice scan says which")
			}
			if asJSON {
				return report.JSONLine(os.Stdout, append([]finding.Route{}, result.Routes...))
			}
			return report.Routes(os.Stdout, result.Routes, a.style())
		},
	}
	cmd.Flags().SortFlags = false
	jsonFlag(cmd, &asJSON)
	f.register(cmd.Flags())
	return cmd
}
