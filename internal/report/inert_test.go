package report

import (
	"bytes"
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"
	"pgregory.net/rapid"

	"github.com/sluice/sluice/internal/i18n"
	"github.com/sluice/sluice/internal/report/reporttest"
	"github.com/sluice/sluice/internal/testkit"
)

// hostileTexts returns each attack, and seeded mixtures of them.
func hostileTexts() []string {
	// Wrapping moves the first one's commands to the start of a line.
	texts := append([]string{strings.Repeat("a ::error::x ", 20)}, reporttest.Attacks()...)
	mixtures := rapid.SliceOfN(rapid.SampledFrom(reporttest.Attacks()), 2, 30)
	for seed := range 150 {
		texts = append(texts, strings.Join(mixtures.Example(seed), ""))
	}
	return texts
}

func TestRepositoryTextIsInertInALog(t *testing.T) {
	command := regexp.MustCompile(`(?m)^[\s\p{Z}]*::|##(vso)?\[`)
	for i, attack := range hostileTexts() {
		result, language := reporttest.Hostile(attack), languages[i%2]
		var summary strings.Builder
		check(t, SummaryLine(&summary, result.Summary))
		outputs := []string{summary.String(), views(t, result, Options{Language: language}), views(t, result, Options{Language: language, Width: 40 + i%40})}
		for _, file := range reportFiles {
			outputs = append(outputs, string(testkit.Must(Render(file.format, result, language))))
		}
		for _, output := range outputs {
			hidden := strings.IndexFunc(output, func(r rune) bool { return r != '\n' && !unicode.IsGraphic(r) })
			if hidden >= 0 || !utf8.ValidString(output) || command.MatchString(output) {
				t.Fatalf("%q is live in:\n%q", attack, output)
			}
		}
	}
}

// structure lists a Markdown page's elements, and its text outside code.
func structure(page []byte) (parts []string) {
	document := goldmark.New(goldmark.WithExtensions(extension.GFM)).Parser().Parse(text.NewReader(page))
	_ = ast.Walk(document, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if prose, ok := node.(*ast.Text); ok && entering {
			parts = append(parts, string(prose.Value(page)))
		} else if entering {
			parts = append(parts, "<"+node.Kind().String()+">")
		}
		if node.Kind() == ast.KindCodeSpan {
			return ast.WalkSkipChildren, nil
		}
		return ast.WalkContinue, nil
	})
	return parts
}

func TestRepositoryTextCannotChangeAMarkdownPage(t *testing.T) {
	for _, language := range languages {
		want := strings.Join(structure(markdown(reporttest.Hostile("a"), language)), "")
		for _, attack := range hostileTexts() {
			page := markdown(reporttest.Hostile(attack), language)
			if got := strings.Join(structure(page), ""); got != want {
				t.Fatalf("%q changes the page:\n%s", attack, page)
			}
		}
	}
}

func TestOurOwnMarkdownRenders(t *testing.T) {
	for _, language := range languages {
		for _, page := range [][]byte{markdown(reporttest.Sample(), language), markdown(reporttest.Many(1000), language)} {
			if slices.ContainsFunc(structure(page), func(part string) bool { return strings.ContainsAny(part, "*`") || strings.Contains(part, "HTML>") }) {
				t.Errorf("the %s page has stray markup", language)
			}
		}
	}
}

func TestJSONKeepsTheTextExactly(t *testing.T) {
	for _, attack := range hostileTexts() {
		var file FindingsFile
		check(t, json.Unmarshal(testkit.Must(findingsJSON(reporttest.Hostile(attack), i18n.English)), &file))
		if f, want := file.Findings[0], string([]rune(attack)); f.Location.Path != want || f.Code != want {
			t.Fatalf("%q came back as %q and %q", attack, f.Location.Path, f.Code)
		}
	}
}

func TestMarkdownFitsAJobSummary(t *testing.T) {
	page := markdown(reporttest.Many(2000), i18n.English)
	if len(page) > 1<<20 || !bytes.Contains(page, []byte("more findings do not fit")) {
		t.Errorf("the page has %d bytes and ends %q", len(page), page[len(page)-100:])
	}
}
