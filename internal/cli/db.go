package cli

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"

	"github.com/sluice/sluice"
	"github.com/sluice/sluice/internal/i18n"
	"github.com/sluice/sluice/internal/inert"
	"github.com/sluice/sluice/internal/report"
	"github.com/sluice/sluice/internal/run"
	"github.com/sluice/sluice/internal/supply"
	"github.com/sluice/sluice/internal/supply/advisory"
)

func (a *app) dbCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "db",
		Short: "Keep a local database of advisories, so that dependencies are checked on this machine",
		Example: "  sluice db update             download OSV's advisories\n" +
			"  sluice db import all.zip     take them from a file\n" +
			"  sluice db status             see what is there, and how old it is",
		Args: cobra.ArbitraryArgs,
		RunE: unknownSubcommand,
	}
	cmd.AddCommand(a.dbUpdateCommand(), a.dbImportCommand(), a.dbStatusCommand())
	return cmd
}

func (a *app) dbUpdateCommand() *cobra.Command {
	var options advisory.WriteOptions
	cmd := &cobra.Command{
		Use:   "update [ECOSYSTEM...]",
		Short: "Download OSV's advisories; by default, for the ecosystems held, or else for all languages",
		Example: "  sluice db update\n  sluice db update npm PyPI Debian\n" +
			"  SLUICE_OSV_URL=https://mirror.example.com/osv sluice db update",
	}
	return a.writesDatabase(cmd, &options, func(source advisory.Source, names []string) (advisory.Change, error) {
		var ecosystems []supply.Ecosystem
		for _, name := range strings.FieldsFunc(strings.Join(names, ","), func(r rune) bool { return r == ',' }) {
			e, err := advisory.ParseEcosystem(strings.TrimSpace(name))
			if err != nil {
				return advisory.Change{}, err
			}
			if !slices.Contains(ecosystems, e) {
				ecosystems = append(ecosystems, e)
			}
		}
		return source.Update(cmd.Context(), ecosystems, options)
	})
}

func (a *app) dbImportCommand() *cobra.Command {
	var options advisory.WriteOptions
	cmd := &cobra.Command{
		Use:   "import PATH...",
		Short: "Take advisories from zips or folders of OSV records, in place of those held for the same ecosystems",
		Example: "  sluice db import all.zip\n" +
			"  sluice db import npm/all.zip our-advisories/\n" +
			"  sluice db import --as-of today records/",
	}
	cmd.Flags().Var(parsed(&options.AsOf, parseDate), "as-of", "the `DATE` when the records were current, or today (default: that of the newest record)")
	return a.writesDatabase(cmd, &options, func(source advisory.Source, paths []string) (advisory.Change, error) {
		if len(paths) == 0 || slices.Contains(paths, "") {
			return advisory.Change{}, errors.New("name a zip or a folder of OSV records, such as: sluice db import all.zip")
		}
		return source.Import(cmd.Context(), paths, options)
	})
}

func parseDate(text string) (time.Time, error) {
	if strings.EqualFold(text, "today") {
		return time.Now(), nil
	}
	date, err := time.ParseInLocation(time.DateOnly, text, time.Local)
	if err != nil || date.After(time.Now()) {
		return date, fmt.Errorf("expected today, or a past date such as 2026-01-31, and got %q", text)
	}
	return date, nil
}

func userAdvisories() (advisory.Source, error) {
	cache, err := sluice.UserCacheDir()
	return advisory.UserSource(cache), err
}

// writesDatabase completes a command that changes the database. What was changed is printed even if the rest failed.
func (a *app) writesDatabase(cmd *cobra.Command, options *advisory.WriteOptions, write func(advisory.Source, []string) (advisory.Change, error)) *cobra.Command {
	var asJSON bool
	jsonFlag(cmd, &asJSON)
	cmd.Flags().BoolVar(&options.Shrink, "shrink", false, "allow an ecosystem's advisories to be replaced by less than half as many")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		source, err := userAdvisories()
		if err != nil {
			return err
		}
		bar := &progressBar{statusLine: statusLine{live: isTerminal(os.Stderr)}, language: a.language, shown: time.Now()}
		options.Progress = bar.show
		change, err := write(source, args)
		bar.erase()
		if len(change.Copies) == 0 {
			return err
		}
		for _, skipped := range change.Skipped {
			say("left out " + skipped)
		}
		return errors.Join(err, a.printCopies(source, change.Copies, asJSON))
	}
	return cmd
}

func (a *app) dbStatusCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:     "status",
		Short:   "List the ecosystems held and their age; exit 3 if there are none, or one is over 14 days old",
		Example: "  sluice db status\n  sluice db status --json\n  sluice db status || sluice db update",
		Args:    argumentCount(0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			source, err := userAdvisories()
			if err != nil {
				return err
			}
			copies, err := source.Copies(cmd.Context())
			if len(copies) == 0 && err == nil {
				say("there is no local advisory database in " + source.Dir + "; run sluice db update, or sluice db import PATH")
			}
			if len(copies) == 0 || slices.ContainsFunc(copies, source.IsStale) {
				a.exitCode = run.ExitIncomplete
			}
			return errors.Join(err, a.printCopies(source, copies, asJSON))
		},
	}
	jsonFlag(cmd, &asJSON)
	return cmd
}

func (a *app) printCopies(source advisory.Source, copies []advisory.Copy, asJSON bool) error {
	type row struct {
		advisory.Copy
		Days  int  `json:"age_days"`
		Stale bool `json:"stale"`
	}
	rows := []row{}
	var stale []string
	for _, c := range copies {
		rows = append(rows, row{c, c.Days(), source.IsStale(c)})
		if source.IsStale(c) {
			stale = append(stale, string(c.Ecosystem))
		}
	}
	if len(stale) > 0 {
		defer say("warning: too old for a scan to pass by default: " + strings.Join(stale, ", ") +
			"; run sluice db update, or import a newer export; if these records are current, import them with --as-of today")
	}
	if asJSON {
		return report.JSONLine(os.Stdout, map[string]any{"folder": source.Dir, "ecosystems": rows})
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	for _, r := range rows {
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%s\n", r.Ecosystem,
			i18n.Text{EN: "%s advisories", One: "%s advisory", JA: "%s 件"}.In(a.language, r.Records), r.Date.Local().Format(time.DateOnly),
			i18n.Text{EN: "%s days old", One: "%s day old", JA: "%s 日前"}.In(a.language, r.Days),
			i18n.Text{EN: "from %s", JA: "取得元 %s"}.In(a.language, inert.Line(r.Origin)))
	}
	return table.Flush()
}

// barWidth leaves room on a line for the longest ecosystem and the figures.
const barWidth = 24

// A progressBar shows how far a download or an import has come.
type progressBar struct {
	statusLine
	language i18n.Language
	shown    time.Time
}

func (b *progressBar) show(p advisory.Progress) {
	if time.Since(b.shown) >= b.pace() {
		b.shown = time.Now()
		b.set(barText(p, b.language))
	}
}

func barText(p advisory.Progress, language i18n.Language) string {
	verb, amount := i18n.Text{EN: "Reading", JA: "読み込み中"}, fmt.Sprintf("%d/%d", p.Done, p.Total)
	if p.Downloading {
		verb, amount = i18n.Text{EN: "Downloading", JA: "ダウンロード中"}, fmt.Sprintf("%.1f MB", float64(p.Done)/1e6)
	}
	text := strings.TrimSpace(verb.In(language) + " " + string(p.Ecosystem))
	if p.Total <= 0 {
		return text + " " + amount
	}
	full := int(barWidth * p.Done / p.Total)
	return fmt.Sprintf("%s [%s%s] %3d%% %s", text, strings.Repeat("#", full), strings.Repeat("-", barWidth-full), 100*p.Done/p.Total, amount)
}
