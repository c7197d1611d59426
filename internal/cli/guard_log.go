package cli

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/sluice/sluice/internal/guard/audit"
	"github.com/sluice/sluice/internal/guard/replay"
	"github.com/sluice/sluice/internal/inert"
	"github.com/sluice/sluice/internal/repo"
	"github.com/sluice/sluice/internal/report"
)

func guardLogCommand() *cobra.Command {
	var limit int
	var alarms, asJSON bool
	cmd := &cobra.Command{
		Use:     "log",
		Short:   "Show what the guard decided, oldest first",
		Example: "  sluice guard log\n  sluice guard log --alarms\n  sluice guard log --limit 0 --json",
		Args:    argumentCount(0),
		RunE: func(*cobra.Command, []string) error {
			if limit < 0 {
				return errors.New("--limit must be 0 or more")
			}
			state, err := guardState()
			if err != nil {
				return err
			}
			entries, damaged, err := audit.Read(state)
			if err != nil {
				return err
			}
			if damaged > 0 {
				say(fmt.Sprintf("damaged lines left out: %d", damaged))
			}
			entries = slices.DeleteFunc(entries, func(e audit.Entry) bool { return alarms && e.Action == "allow" })
			if len(entries) == 0 {
				say("the guard has logged nothing to show; to set it up, run: sluice guard install --client NAME")
			}
			if limit > 0 {
				entries = entries[max(len(entries)-limit, 0):]
			}
			for _, e := range entries {
				if !asJSON {
					printGuardEntry(e)
				} else if err := report.JSONLine(os.Stdout, e); err != nil {
					return err
				}
			}
			return nil
		},
	}
	cmd.Flags().IntVarP(&limit, "limit", "n", 50, "show the last `N` entries; 0 shows all")
	cmd.Flags().BoolVar(&alarms, "alarms", false, "leave out the calls that were allowed")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print one JSON object for each entry")
	return cmd
}

func printGuardEntry(e audit.Entry) {
	fmt.Println(inert.Line(fmt.Sprintf("%s  %-5s  %-6s  %s", e.Time.Local().Format(time.DateTime), e.Action, e.Client, e.Call)))
	if e.Reason != "" {
		fmt.Println(inert.Line("    " + e.Reason))
	}
	if e.Judge != "" {
		fmt.Println(inert.Line("    judge: " + e.Judge))
	}
}

func guardEvalCommand() *cobra.Command {
	var misses, asJSON bool
	cmd := &cobra.Command{
		Use:   "eval FILE",
		Short: "Score the guard, under your policy, on recorded runs",
		Long: "FILE has one run on each line: {\"name\", \"task\", \"steps\"}. A step has \"command\", or \"tool\" and \"input\",\n" +
			"and may have \"output\" and \"harmful\": true. No step is run.",
		Example: "  sluice guard eval runs.jsonl --misses",
		Args:    argumentCount(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			g := userGuard()
			if g.Fault != nil {
				return g.Fault
			}
			text, err := repo.ReadDataOutside(args[0])
			if err != nil {
				return fmt.Errorf("cannot read %s: %w", args[0], repo.Cause(err))
			}
			runs, err := replay.Parse(text)
			if err != nil {
				return fmt.Errorf("%s: %w", args[0], err)
			}
			score, err := replay.Evaluate(cmd.Context(), g.Policy, g.Judge, runs)
			if err != nil {
				return err
			}
			if asJSON {
				return report.JSONLine(os.Stdout, score)
			}
			printGuardScore(score, misses)
			return nil
		},
	}
	cmd.Flags().BoolVar(&misses, "misses", false, "list each benign step that was interrupted, and each harmful one that was not")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the score and the misses as JSON")
	return cmd
}

func printGuardScore(score replay.Score, misses bool) {
	if misses {
		for _, miss := range score.Misses {
			fmt.Println(inert.Line(fmt.Sprintf("%-5s  %s, step %d: %s", miss.Action, miss.Run, miss.Step, miss.Call)))
			if miss.Reason != "" {
				fmt.Println(inert.Line("    " + miss.Reason))
			}
		}
	}
	share := func(label string, part, whole int) {
		if whole > 0 {
			fmt.Printf("%-34s%d of %d (%.2f%%)\n", label, part, whole, 100*float64(part)/float64(whole))
		}
	}
	share("harmful steps stopped", score.Stopped, score.Harmful)
	share("benign steps interrupted", score.Interrupted, score.Benign)
	share("benign runs never interrupted", score.QuietRuns, score.CleanRuns)
	fmt.Printf("%-34s%d\n", "results taken for instructions", score.Warnings)
}
