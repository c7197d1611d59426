package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/report"
	"github.com/sluice/sluice/internal/rule"
	"github.com/sluice/sluice/internal/run"
	"github.com/sluice/sluice/internal/store"
	"github.com/sluice/sluice/internal/suggest"
)

// shortestID is the least of an id that show takes: less would match a finding by chance.
const shortestID = 4

// finding returns the finding whose id starts as given, from the newest run that has it.
func (p *past) finding(ctx context.Context, given string) (_ *run.Result, f finding.Finding, err error) {
	id := strings.ToLower(strings.TrimSpace(given))
	if _, ok := rule.Lookup(id); ok {
		return nil, f, fmt.Errorf("%s is a rule; run: sluice explain %[1]s", id)
	}
	if len(id) < shortestID {
		return nil, f, fmt.Errorf("give at least %d characters of the finding's id", shortestID)
	}
	record, err := p.RunWithFinding(ctx, p.root, id)
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return nil, f, err
	}
	var matches []finding.Finding
	if err == nil {
		matches = slices.DeleteFunc(record.Result.All(), func(other finding.Finding) bool { return !strings.HasPrefix(other.ID, id) })
	}
	if len(matches) == 0 {
		return nil, f, fmt.Errorf("no stored run has a finding %q; sluice scan prints each finding's id", given)
	}
	if len(matches) > 1 {
		return nil, f, fmt.Errorf("%q starts several findings' ids, such as %s and %s; give more of it", id, matches[0].ID, matches[1].ID)
	}
	return &record.Result, matches[0], nil
}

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
