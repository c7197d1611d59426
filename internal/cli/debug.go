package cli

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sluice/sluice/internal/analysis"
	"github.com/sluice/sluice/internal/excerpt"
	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/i18n"
	"github.com/sluice/sluice/internal/inert"
	"github.com/sluice/sluice/internal/phrase"
	"github.com/sluice/sluice/internal/pipeline"
	"github.com/sluice/sluice/internal/report"
	"github.com/sluice/sluice/internal/run"
)

// debugRows is how many entries each list shows without --verbose.
const debugRows = 15

// A workList is what the analyzer could not follow. Each list has its most frequent entries first.
type workList struct {
	SchemaVersion int          `json:"schema_version"`
	Leads         []workItem   `json:"leads"`
	Unresolved    []workItem   `json:"unresolved"`
	Unlowered     []workItem   `json:"unlowered"`
	Bounds        []workItem   `json:"bounds"`
	Coverage      run.Coverage `json:"coverage"`
}

type workItem struct {
	Name     string `json:"name"`
	Language string `json:"language"`
	Count    int    `json:"count"`
	// Path, Line and Function are those of one example.
	Path     string `json:"path"`
	Line     int    `json:"line,omitempty"`
	Function string `json:"function,omitempty"`
}

func (a *app) debugCommand() *cobra.Command {
	var f scanFlags
	var asJSON bool
	cmd := &cobra.Command{
		Use:     "debug [PATH...]",
		Short:   "List what the analyzer could not follow, to find what belongs in .sluice/specs/",
		Example: "  sluice debug\n  sluice debug server -v",
		RunE: func(cmd *cobra.Command, paths []string) error {
			options := pipeline.Options(f.Options)
			options.Paths = paths
			options.StateDir, options.CacheDir = userFolders(f.noCache)
			display := startProgress(!f.ci && isTerminal(os.Stderr), a.verbose, a.language)
			options.OnEvent = display.handle
			solved, summary, err := pipeline.Inspect(cmd.Context(), options)
			if display.stop(); err != nil {
				return err
			}
			v := phrase.Voice{Language: a.language, Quote: inert.Line}
			if unapproved := v.Unapproved(summary.Gate.Unapproved); unapproved != "" {
				say("warning: " + unapproved)
			}
			if summary.Coverage.Files == 0 {
				a.exitCode = run.ExitIncomplete
				say(v.Stop(&run.Summary{Stopped: &run.Stop{Reason: run.StopNothingChecked}}))
				return nil
			}
			list := listWork(solved, summary.Coverage)
			if asJSON {
				return report.JSONLine(os.Stdout, list)
			}
			return report.Sections(os.Stdout, list.page(v, a.verbose), a.style())
		},
	}
	cmd.Flags().SortFlags = false
	jsonFlag(cmd, &asJSON)
	borrowFlags(cmd.Flags(), f.register, "allow-incomplete", "offline", "cpuprofile")
	return cmd
}

func listWork(solved *analysis.Result, coverage run.Coverage) workList {
	var leads, bounds []workItem
	for _, lead := range solved.Index.Leads {
		leads = append(leads, workItem{Name: lead.Call, Count: 1, Path: lead.Location.Path, Line: lead.Location.StartLine})
	}
	for _, gap := range solved.Gaps {
		bounds = append(bounds, workItem{Name: gap.Reason, Count: 1, Path: gap.Path, Function: gap.Function})
	}
	tallied := func(tallies []analysis.Tally) (items []workItem) {
		for _, t := range tallies {
			items = append(items, workItem{Name: t.Name, Count: t.Count, Path: t.Location.Path, Line: t.Location.StartLine})
		}
		return rankWork(items)
	}
	return workList{run.SchemaVersion, rankWork(leads), tallied(solved.Index.Unresolved), tallied(solved.Index.Unlowered), rankWork(bounds), coverage}
}

// rankWork adds up the items of one name and language, and sorts them. A function keeps its own entry.
func rankWork(items []workItem) []workItem {
	ranked, at := []workItem{}, map[[3]string]int{}
	for _, item := range items {
		item.Language = analysis.Language(item.Path)
		key := [3]string{item.Language, item.Name, item.Function}
		if i, seen := at[key]; seen {
			ranked[i].Count += item.Count
			continue
		}
		item.Name, item.Function = excerpt.Mask(item.Path, item.Name), excerpt.Mask(item.Path, item.Function)
		at[key], ranked = len(ranked), append(ranked, item)
	}
	slices.SortStableFunc(ranked, func(a, b workItem) int { return cmp.Or(b.Count-a.Count, strings.Compare(a.Name, b.Name)) })
	return ranked
}

func (w *workList) page(v phrase.Voice, all bool) (page []report.Section) {
	for _, list := range []struct {
		title i18n.Text
		items []workItem
	}{
		{i18n.Text{EN: "Unknown calls that input reaches: %s", JA: "入力が到達する未知の呼び出し: %s"}, w.Leads},
		{i18n.Text{EN: "Unresolved calls: %s", JA: "解決できなかった呼び出し: %s"}, w.Unresolved},
		{i18n.Text{EN: "Syntax that was skipped: %s", JA: "読み飛ばした構文: %s"}, w.Unlowered},
		{i18n.Text{EN: "Functions where a bound was met: %s", JA: "解析の上限に達した関数: %s"}, w.Bounds},
	} {
		var section report.Section
		total := 0
		for i, item := range list.items {
			if total += item.Count; all || i < debugRows {
				place := phrase.Place(finding.Location{Path: item.Path, StartLine: item.Line})
				section.Rows = append(section.Rows, []string{fmt.Sprintf("%6d", item.Count), item.Name, place, item.Function})
			}
		}
		if more := len(list.items) - len(section.Rows); more > 0 {
			section.Prose = []string{v.Say(i18n.Text{EN: "%s more; -v lists all.", JA: "ほか %s 件。-v ですべて表示します。"}, more)}
		}
		section.Heading = v.Say(list.title, total)
		page = append(page, section)
	}
	notes := []string{v.Say(i18n.Text{EN: "Files analyzed: %s. Not wholly analyzed: %s.", JA: "解析したファイル: %s 件。完全には解析できなかったもの: %s 件。"}, w.Coverage.Files, len(w.Coverage.Problems))}
	if len(w.Leads) > 0 {
		notes = append(notes, v.Say(i18n.Text{
			EN: "Start with the first list: describe each call in `.sluice/specs/` as a sink, a sanitizer, a flow or neutral.",
			JA: "最初の一覧から始めてください。各呼び出しを、シンク、サニタイザー、フロー、neutral のいずれかとして `.sluice/specs/` に記述します。"}))
	}
	return append(page, report.Section{Prose: notes})
}
