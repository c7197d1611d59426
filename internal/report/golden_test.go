package report

import (
	"bytes"
	"flag"
	"fmt"
	"io"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/sluice/sluice/internal/i18n"
	"github.com/sluice/sluice/internal/phrase"
	"github.com/sluice/sluice/internal/report/reporttest"
	"github.com/sluice/sluice/internal/rule"
	"github.com/sluice/sluice/internal/run"
	"github.com/sluice/sluice/internal/testkit"
)

var update = flag.Bool("update", false, "rewrite the golden files, the JSON Schemas and docs/rules.md")

var languages = []i18n.Language{i18n.English, i18n.Japanese}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func matchFile(t *testing.T, path, got string) {
	t.Helper()
	if *update {
		check(t, os.WriteFile(path, []byte(got), 0o666))
	}
	want := strings.ReplaceAll(string(testkit.Must(os.ReadFile(path))), "\r\n", "\n")
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s is stale; run `go test ./internal/report -update` and read the change:\n%s", path, diff)
	}
}

// views renders everything that goes to a terminal, each under a title.
func views(t testing.TB, result *run.Result, options Options) string {
	before := run.Entry{Started: time.Date(2027, 1, 1, 18, 5, 0, 0, time.UTC), Summary: result.Summary}
	before.Summary.RunID, before.Summary.Subject.Dirty = "20270101-180500-77c1", false
	after := run.Entry{Started: time.Date(2027, 1, 2, 9, 41, 30, 0, time.UTC), Summary: result.Summary}
	comparison := &run.Comparison{
		Before: before, After: after,
		New: result.Findings[:1], StillOpen: result.Findings[1:], NotChecked: result.Hidden, Suppressed: result.Suppressed,
	}
	var out bytes.Buffer
	title := func(name string) io.Writer {
		fmt.Fprintf(&out, "==== %s\n", name)
		return &out
	}
	check(t, Terminal(title("scan"), result, options))
	check(t, Show(title("show"), result.Findings[len(result.Findings)/2], result.Sources, options))
	check(t, Show(title("show, suppressed"), result.Suppressed[0], result.Sources, options))
	check(t, Routes(title("routes"), result.Routes, options))
	check(t, History(title("history"), []run.Entry{after, before}, options))
	check(t, Compare(title("compare"), comparison, options))
	check(t, Explain(title("explain"), rule.Describe(rule.ZipSlip), options))
	check(t, Rules(title("rules"), options))
	return out.String()
}

func TestGolden(t *testing.T) {
	for _, language := range languages {
		name := "testdata/sample." + string(language)
		matchFile(t, name+".txt", views(t, reporttest.Sample(), Options{Language: language, Width: 100}))
		matchFile(t, name+".md", string(markdown(reporttest.Sample(), language)))
	}
}

func TestRulesPageIsCurrent(t *testing.T) {
	var page strings.Builder
	page.WriteString("# Rules\n\n" +
		"<!-- Generated from internal/rule by `go test ./internal/report -update`. -->\n\n" +
		"A rule is a kind of bug. Its id is permanent, and its severity is a default: a finding can rank higher or lower by its use.\n" +
		"`sluice explain RULE` prints the same text, in Japanese with `--language ja`.\n\n" +
		"| Rule | Title | Severity | CWE |\n|---|---|---|---|\n")
	for _, r := range rule.All() {
		fmt.Fprintf(&page, "| [`%[1]s`](#%[1]s) | %s | %s | %s |\n", r.ID, r.Title.EN, r.Severity, phrase.CWELinks(r))
	}
	for _, r := range rule.All() {
		fmt.Fprintf(&page, "\n## %s\n\n**%s.** %s", r.ID, r.Message.EN, phrase.Voice{}.RuleMarkdown(r))
	}
	matchFile(t, "../../docs/rules.md", page.String())
}

func BenchmarkRender(b *testing.B) {
	for _, n := range []int{3, 2500, 25_000} {
		result := reporttest.Many(n)
		b.Run(fmt.Sprintf("terminal/%d", n), func(b *testing.B) {
			for b.Loop() {
				check(b, Terminal(io.Discard, result, Options{Color: true, Width: 100}))
			}
		})
		for _, file := range reportFiles {
			b.Run(fmt.Sprintf("%s/%d", file.format, n), func(b *testing.B) {
				for b.Loop() {
					testkit.Must(Render(file.format, result, i18n.English))
				}
			})
		}
	}
}
