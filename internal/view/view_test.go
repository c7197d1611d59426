package view

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/html"
	"pgregory.net/rapid"

	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/i18n"
	"github.com/sluice/sluice/internal/report/reporttest"
	"github.com/sluice/sluice/internal/run"
)

func TestEveryTextIsTranslated(t *testing.T) {
	unused := maps.Clone(japanese())
	arguments := func(format string) []string {
		text, _, _ := strings.Cut(fmt.Sprintf(format, "<1>", "<2>", "<3>"), "%!(EXTRA")
		return slices.Sorted(slices.Values(regexp.MustCompile(`<\d>`).FindAllString(text, -1)))
	}
	for _, pattern := range []string{"templates/*.html", "*.go", "../web/*.go"} {
		paths, _ := filepath.Glob(pattern)
		for _, path := range paths {
			source, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			for _, match := range regexp.MustCompile(`(?:[{(]t |\bsay\(|\bSay\([\w.]+, )"([^"]*)"`).FindAllStringSubmatch(string(source), -1) {
				english, _, _ := strings.Cut(match[1], "|")
				if translated := japanese()[match[1]]; english != "%s" && (translated == "" || !slices.Equal(arguments(translated), arguments(english))) {
					t.Errorf("%s: ja.tsv has %q for %q", path, translated, match[1])
				}
				delete(unused, match[1])
			}
		}
	}
	for english := range unused {
		t.Errorf("nothing says %q", english)
	}
}

// structure lists a page's elements and their attributes' names, but not those that only colour code.
func structure(t *testing.T, page []byte) string {
	document, err := html.Parse(strings.NewReader(string(page)))
	if err != nil {
		t.Fatal(err)
	}
	var parts []string
	for node := range document.Descendants() {
		colours := node.Data == "mark" || node.Data == "span" && len(node.Attr) == 1 && len(node.Attr[0].Val) == 1
		if node.Type == html.ElementNode && !colours {
			parts = append(parts, "<"+node.Data)
			for _, attribute := range node.Attr {
				parts = append(parts, attribute.Key)
			}
		}
	}
	return strings.Join(parts, " ")
}

func TestRepositoryTextCannotChangeAReport(t *testing.T) {
	report := func(attack string) string {
		page, err := Report(reporttest.Hostile(attack), i18n.English)
		if err != nil {
			t.Fatal(err)
		}
		return structure(t, page)
	}
	want := report("a")
	for _, attack := range append(reporttest.Attacks(), `"><img src=x onerror=alert(1)>`, "</script></style></title></svg><b>", "`<i>`", "' autofocus onfocus='a") {
		if report("a"+attack+"a") != want {
			t.Errorf("%q changes the page", attack)
		}
	}
}

func textOf(markup string) string {
	return html.UnescapeString(regexp.MustCompile(`</?(span|mark)\b[^>]*>`).ReplaceAllString(markup, ""))
}

func TestColouredCodeKeepsItsText(t *testing.T) {
	pieces := rapid.SliceOf(rapid.SampledFrom([]string{"<", ">", "&", "&lt;", `"`, "'", "`", "/*", "*/", "#", `\`, " ", "if", "é", "1", "f(", "<mark>"}))
	for seed := range 500 {
		line, span := strings.Join(pieces.Example(seed), ""), rapid.SliceOfN(rapid.IntRange(-1, 20), 2, 2).Example(seed)
		note := Note{Kind: "sink", At: finding.Location{StartLine: 1, EndLine: 1, StartColumn: span[0], EndColumn: span[1]}}
		if got := card([]string{"a.py", "a.js"}[seed%2], map[int]string{1: line}, []Note{note}, false).Lines[0].Code; textOf(string(got)) != line {
			t.Fatalf("%q became %q", line, got)
		}
	}
}

func TestATraceReadsInTheOrderOfItsSteps(t *testing.T) {
	step := func(kind finding.StepKind, path string, line, from, to int) finding.Step {
		return finding.Step{Kind: kind, Location: finding.Location{Path: path, StartLine: line, EndLine: line, StartColumn: from, EndColumn: to}}
	}
	r := NewRun(&run.Result{
		Sources: run.Sources{"a.py": {1: "", 2: "    run(é, x)", 8: "    é = ask() # \u202e", 9: "    go(é)"}},
		Findings: []finding.Finding{{ID: "1", Rule: "sql-injection", Trace: []finding.Step{step(finding.StepSource, "a.py", 8, 9, 14),
			step(finding.StepCall, "a.py", 9, 5, 10), step(finding.StepCall, "gone.py", 4, 1, 2), step(finding.StepSink, "a.py", 2, 12, 13)}}},
	}, "", i18n.English)
	d := r.Detail(r.items[0])
	var got []string
	for _, c := range d.Cards {
		for _, line := range c.Lines {
			got = append(got, fmt.Sprintf("%d %s (%d)", line.Number, regexp.MustCompile(`</?span[^>]*>`).ReplaceAllString(string(line.Code), ""), line.Notes[0].Number))
		}
		for _, note := range c.Notes {
			got = append(got, fmt.Sprintf("%s (%d)", c.Path, note.Number))
		}
	}
	want := []string{`8 é = <mark class="source">ask()</mark> # \u202e (1)`, `9 <mark class="step">go(é)</mark> (2)`, "gone.py (3)", `2 run(é, <mark class="sink">x</mark>) (4)`}
	if !slices.Equal(got, want) || len(d.Picture.Lanes) != 2 || d.Picture.Nodes[3].Y != d.Picture.Nodes[0].Y {
		t.Errorf("got %q, with %+v", got, d.Picture)
	}
}

func TestALargeReportListsEveryFinding(t *testing.T) {
	result := &run.Result{}
	for i := range maxDetails + 1 {
		result.Findings = append(result.Findings, finding.Finding{ID: fmt.Sprint(i), Rule: "xss", Severity: finding.SeverityLow})
	}
	page, err := Report(result, i18n.English)
	if rows, sheets := strings.Count(string(page), `<li id="r-`), strings.Count(string(page), `class="sheet"`); err != nil ||
		rows != maxDetails+1 || sheets != maxDetails || !strings.Contains(string(page), "The first 2,000 findings open in full") {
		t.Errorf("got %d rows and %d in full, %v", rows, sheets, err)
	}
}

func FuzzDiff(f *testing.F) {
	f.Add("diff --git a/a.py b/a.py\n--- a/a.py\n+++ b/a.py\n@@ -1 +1 @@\n-<a>\r\n+++ <b>\n\\ No newline at end of file\n")
	f.Fuzz(func(t *testing.T, patch string) {
		for _, line := range Diff(patch) {
			if strings.Contains(regexp.MustCompile(`<span class="\w">|</span>`).ReplaceAllString(string(line.Code), ""), "<") {
				t.Errorf("%q has markup", line.Code)
			}
		}
	})
}
