package cli

import (
	"context"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/sluice/sluice/internal/compare"
	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/gate"
	"github.com/sluice/sluice/internal/identify"
	"github.com/sluice/sluice/internal/report"
	"github.com/sluice/sluice/internal/run"
)

func (a *app) historyCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{Use: "history", Example: "  sluice history\n  sluice history --repo ../shop",
		Short: "List the repository's past runs, newest first", Args: argumentCount(0)}
	jsonFlag(cmd, &asJSON)
	return readsPast(cmd, func(ctx context.Context, p *past, _ []string) error {
		entries, err := p.History(ctx, p.root)
		if err != nil {
			return err
		}
		if len(entries) == 0 && p.elsewhere() != "" {
			defer say(p.elsewhere())
		}
		if asJSON {
			return report.JSONLine(os.Stdout, entries)
		}
		return report.History(os.Stdout, entries, a.style())
	})
}

func (a *app) reportCommand() *cobra.Command {
	var out outputs
	var least finding.Confidence
	cmd := &cobra.Command{Use: "report [RUN]", Example: "  sluice report --html report.html\n  sluice report -o reports",
		Short: "Render a past run again; by default, the last", Args: argumentCount(0, 1)}
	out.register(cmd.Flags())
	minConfidenceFlag(cmd.Flags(), &least, "the least `CONFIDENCE` shown: high, medium or low (default: as in the run)")
	return readsPast(cmd, func(ctx context.Context, p *past, ids []string) error {
		record, err := p.namedOrLast(ctx, ids)
		if err != nil {
			return err
		}
		result := &record.Result
		if least != 0 {
			findings := slices.Concat(result.Findings, result.Hidden)
			identify.Sort(findings)
			gate.Show(result, findings, least)
		}
		return a.deliver(ctx, &out, func() (*run.Result, error) { return result, nil })
	})
}

func (a *app) compareCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:     "compare [RUN RUN]",
		Example: "  sluice compare\n  sluice compare 20270101 20270102",
		Short:   "Say what is new, fixed and still open between two runs; by default, the last two",
		Args:    argumentCount(0, 2),
	}
	jsonFlag(cmd, &asJSON)
	return readsPast(cmd, func(ctx context.Context, p *past, ids []string) (err error) {
		if len(ids) == 0 {
			if ids, err = p.latest(ctx, 2); err != nil {
				return err
			}
			slices.Reverse(ids)
		}
		before, err := p.run(ctx, ids[0])
		if err != nil {
			return err
		}
		after, err := p.run(ctx, ids[1])
		if err != nil {
			return err
		}
		comparison, err := compare.Stored(ctx, before, after)
		if err != nil {
			return err
		}
		if asJSON {
			return report.JSONLine(os.Stdout, comparison)
		}
		return report.Compare(os.Stdout, &comparison, a.style())
	})
}
