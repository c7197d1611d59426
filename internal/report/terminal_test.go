package report

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/report/reporttest"
	"github.com/sluice/sluice/internal/run"
)

// drawn returns the rows of a snippet with one mark, without their gutter.
func drawn(lines map[int]string, at finding.Location, width int) []string {
	var out strings.Builder
	s := snippet{printer: newPrinter(&out, Options{Width: width}), sources: run.Sources{"": lines}, spanLines: 3, gutter: 3}
	s.drawFile([]mark{{at: at, underline: "^", label: "x"}})
	_ = s.flush()
	var rows []string
	for row := range strings.Lines(out.String()) {
		_, text, _ := strings.Cut(strings.TrimSuffix(row, "\n"), "│")
		rows = append(rows, strings.TrimPrefix(text, " "))
	}
	return rows
}

func oneLine(before, span, after string) (map[int]string, finding.Location) {
	return map[int]string{1: before + span + after}, finding.NewLines("", []byte(before+span+after)).Locate(len(before), len(before)+len(span))
}

func TestCaretsSitUnderTheSpan(t *testing.T) {
	long := strings.Repeat("0123456789", 10)
	for name, c := range map[string]struct{ before, span, after, code, carets string }{
		"tabs":       {"\t\tf(\t", "a", ")", "f(    a)", "      ^ x"},
		"wide":       {"名前 = ", "入力", ";", "名前 = 入力;", "       ^^^^ x"},
		"emoji":      {"😀+", "a", "", "😀+a", "   ^ x"},
		"combining":  {"e\u0301+", "a", "", "e\u0301+a", "  ^ x"},
		"escapes":    {"\x1b\xff+", "\u202e", "", `\x1b\xff+\u202e`, "         ^^^^^^ x"},
		"command":    {"#", "#", "[a]", `##\[a]`, " ^ x"},
		"empty span": {"ab", "", "c", "abc", "  ^ x"},
		"long start": {long, "ab", ");", "…123456789" + long[:20] + "ab);", spaces(30) + "^^ x"},
		"long end":   {"f(", "ab", long, "f(ab" + long[:29] + "…", "  ^^ x"},
		"long sides": {long, "ab", long, "…789" + long[:20] + "ab0123456…", spaces(24) + "^^ x"},
		"long span":  {"f(", long, ")", "f(" + long[:31] + "…", "x " + strings.Repeat("^", 32)},
	} {
		lines, at := oneLine(c.before, c.span, c.after)
		if rows := drawn(lines, at, 40); rows[0] != c.code || rows[1] != c.carets {
			t.Errorf("%s: got\n%s\nwant\n%s\n%s", name, strings.Join(rows, "\n"), c.code, c.carets)
		}
	}
}

func TestAnyLineFitsWithItsSpanMarked(t *testing.T) {
	pieces := rapid.SliceOfN(rapid.SampledFrom(reporttest.Attacks()), 0, 40)
	for seed := range 300 {
		start := strings.ReplaceAll(strings.Join(pieces.Example(seed), ""), "\n", "")
		lines, at := oneLine(start, "SPAN", strings.Join(pieces.Example(-seed), ""))
		width := 40 + seed%60
		rows := drawn(lines, at, width)
		before, _, found := strings.Cut(rows[0], "SPAN")
		if !found || strings.Index(rows[1], "^^^^") != columns(before) || columns(rows[0])+6 > width {
			t.Fatalf("%q at width %d:\n%s", lines[1], width, strings.Join(rows, "\n"))
		}
	}
}

func TestOddLocationsStillShowTheLabel(t *testing.T) {
	lines := map[int]string{1: "one", 2: "", 3: "  three", 4: "four"}
	for _, at := range []finding.Location{
		{},
		{StartLine: 9, StartColumn: 1, EndLine: 9, EndColumn: 2},
		{StartLine: 1, StartColumn: 50, EndLine: 1, EndColumn: 60},
		{StartLine: 1, StartColumn: 3, EndLine: 1, EndColumn: 1},
		{StartLine: 1, StartColumn: 1, EndLine: 2, EndColumn: 1},
		{StartLine: 1, StartColumn: 1, EndLine: 900, EndColumn: 1},
		{StartLine: 2, StartColumn: 1, EndLine: 2, EndColumn: 1},
	} {
		if rows := drawn(lines, at, 80); !strings.HasSuffix(rows[len(rows)-1], "x") || len(rows) > 6 {
			t.Errorf("%+v:\n%s", at, strings.Join(rows, "\n"))
		}
	}
}

func TestColorOnlyAddsColor(t *testing.T) {
	colored := views(t, reporttest.Sample(), Options{Color: true, Width: 80})
	plain := views(t, reporttest.Sample(), Options{Width: 80})
	if colored == plain || regexp.MustCompile("\x1b\\[[0-9;]+m").ReplaceAllString(colored, "") != plain {
		t.Errorf("colored output differs in more than color:\n%s", colored)
	}
}

func terminal(t *testing.T, result *run.Result, options Options) string {
	var out strings.Builder
	check(t, Terminal(&out, result, options))
	return out.String()
}

func TestScanFitsTheTerminal(t *testing.T) {
	for _, language := range languages {
		for width := 60; width <= 130; width++ {
			for line := range strings.SplitSeq(terminal(t, reporttest.Sample(), Options{Language: language, Width: width}), "\n") {
				if columns(line) > width {
					t.Fatalf("wider than %d: %s", width, line)
				}
			}
		}
	}
}

func TestLongListsAreCountedUntilVerbose(t *testing.T) {
	result := reporttest.Sample()
	for i := range 24 {
		result.Summary.Coverage.Problems = append(result.Summary.Coverage.Problems, run.Problem{Path: fmt.Sprintf("big%d.js", i), Reason: run.ProblemTooLarge})
	}
	short, long := terminal(t, result, Options{}), terminal(t, result, Options{Verbose: true})
	for _, text := range []string{"and 15 more", "`-v`", "more steps"} {
		if !strings.Contains(short, text) || strings.Contains(long, text) {
			t.Errorf("%q belongs in the short form only", text)
		}
	}
	if strings.Contains(short, "big23.js") || !strings.Contains(long, "big23.js") {
		t.Error("the last file belongs in the long form only")
	}
}

func TestUncheckedCodeNeverReadsAsClean(t *testing.T) {
	result := &run.Result{Summary: run.Summary{
		Status: run.StatusIncomplete, Stopped: &run.Stop{Reason: run.StopOtherLanguages}, ExitCode: run.ExitIncomplete,
		Gate:     run.Gate{Result: run.GateIncomplete, FailOn: "high"},
		Coverage: run.Coverage{Languages: []run.Language{{Name: "Ruby", Files: 90, Lines: 12_000}}},
	}}
	for _, report := range []string{terminal(t, result, Options{}), string(markdown(result, ""))} {
		gap := strings.Index(report, "Ruby (90 files, 12,000 lines)")
		if gap < 0 || gap > strings.Index(report, "Checked") || !strings.Contains(report, "not a pass") || strings.Contains(report, "Passed") {
			t.Errorf("the gap must lead:\n%s", report)
		}
	}
}

func TestALongTraceKeepsItsEnds(t *testing.T) {
	result := reporttest.Many(1)
	f := &result.Findings[0]
	f.Trace = slices.Insert(f.Trace, 4, slices.Repeat(f.Trace[4:5], 500)...)
	list := terminal(t, result, Options{})
	if strings.Count(list, "\n") > 50 || !strings.Contains(list, "source:") || !strings.Contains(list, "sink:") {
		t.Errorf("got:\n%s", list)
	}
	var show strings.Builder
	check(t, Show(&show, *f, result.Sources, Options{}))
	if n := strings.Count(show.String(), "passed to `clause`"); n != 501 {
		t.Errorf("show has %d of the 501 calls", n)
	}
}

type brokenWriter struct{ err error }

func (w brokenWriter) Write([]byte) (int, error) { return 0, w.err }

func TestWriteErrorsAreReturned(t *testing.T) {
	full := errors.New("disk full")
	if err := Terminal(brokenWriter{full}, reporttest.Sample(), Options{}); !errors.Is(err, full) {
		t.Errorf("got %v", err)
	}
}
