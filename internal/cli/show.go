package cli

import (
	"context"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sluice/sluice/internal/report"
	"github.com/sluice/sluice/internal/rule"
	"github.com/sluice/sluice/internal/suggest"
)

func (a *app) showCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{Use: "show ID", Example: "  sluice show 3fa9c1\n  sluice show 3fa9c1 --json",
		Short: "Print one finding in full, by its id or the start of it", Args: argumentCount(1)}
	jsonFlag(cmd, &asJSON)
	return readsPast(cmd, func(ctx context.Context, p *past, args []string) error {
		result, f, err := p.finding(ctx, args[0])
		if err != nil {
			return err
		}
		summary := result.Summary
		if last, err := p.latest(ctx, 1); err != nil || last[0] != summary.RunID {
			say(fmt.Sprintf("this finding is from run %s of %s", summary.RunID, summary.Subject.Root))
		}
		if asJSON {
			return report.JSONLine(os.Stdout, f)
		}
		return report.Show(os.Stdout, f, result.Sources, a.style())
	})
}

func (a *app) explainCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "explain [RULE]",
		Example: "  sluice explain sql-injection\n  sluice explain",
		Short:   "Explain a rule's risk and repair, or list the rules",
		Args:    argumentCount(0, 1),
		RunE: func(_ *cobra.Command, args []string) error {
			if len(args) == 0 {
				return report.Rules(os.Stdout, a.style())
			}
			if r, ok := rule.Lookup(strings.ToLower(args[0])); ok {
				return report.Explain(os.Stdout, r, a.style())
			}
			return fmt.Errorf("unknown rule %q; %s", args[0], suggest.Hint(args[0], rule.IDs()))
		},
	}
}
