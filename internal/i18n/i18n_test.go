package i18n

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"unicode"
)

func TestIn(t *testing.T) {
	text := Text{EN: "%s files in %s", One: "%s file in %s", JA: "%[2]s の %[1]s ファイル"}
	for got, want := range map[string]string{
		text.In("", 1, "a"):              "1 file in a",
		text.In(English, 0, "%s"):        "0 files in %s",
		text.In(English, 1_002_030, "a"): "1,002,030 files in a",
		text.In(Japanese, 1, "a"):        "a の 1 ファイル",
	} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestParse(t *testing.T) {
	if language, err := Parse("JA"); language != Japanese || err != nil {
		t.Errorf("got %q, %v", language, err)
	}
	if _, err := Parse("fr"); err == nil {
		t.Error("fr was accepted")
	}
}

// TestNoTextIsMissing reads every Text literal in the source, so it covers messages that no other test prints.
func TestNoTextIsMissing(t *testing.T) {
	paths, err := filepath.Glob("../*/*.go")
	if err != nil {
		t.Fatal(err)
	}
	files, count := token.NewFileSet(), 0
	for _, path := range paths {
		if strings.HasSuffix(path, "_test.go") {
			continue
		}
		file, err := parser.ParseFile(files, path, nil, parser.SkipObjectResolution)
		if err != nil {
			t.Fatal(err)
		}
		for node := range ast.Preorder(file) {
			if fields := textFields(node); fields != nil {
				count++
				if fault := fault(fields); fault != "" {
					t.Errorf("%s: %s", files.Position(node.Pos()), fault)
				}
			}
		}
	}
	if count < 200 {
		t.Errorf("found only %d texts", count)
	}
}

// textFields returns the fields of a Text literal, or nil for any other node.
func textFields(node ast.Node) map[string]string {
	literal, ok := node.(*ast.CompositeLit)
	if !ok {
		return nil
	}
	fields := map[string]string{}
	for _, element := range literal.Elts {
		if pair, ok := element.(*ast.KeyValueExpr); ok {
			if key := types.ExprString(pair.Key); key == "EN" || key == "One" || key == "JA" {
				fields[key], _ = strconv.Unquote(types.ExprString(pair.Value))
			}
		}
	}
	if len(fields) == 0 {
		return nil
	}
	return fields
}

func fault(fields map[string]string) string {
	if fields["EN"] == "" || fields["JA"] == "" {
		return "a language is missing"
	}
	words := strings.ContainsFunc(strings.ReplaceAll(fields["EN"], "%s", ""), unicode.IsLetter)
	if words && !strings.ContainsFunc(fields["JA"], func(r rune) bool { return unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana) }) {
		return "the Japanese is not translated"
	}
	for key, format := range fields {
		if got, want := arguments(format), arguments(fields["EN"]); got != want {
			return fmt.Sprintf("%s takes the arguments %q, and EN takes %q", key, got, want)
		}
	}
	return ""
}

// arguments returns the positions of the arguments that a format prints.
func arguments(format string) (used string) {
	text, _, _ := strings.Cut(fmt.Sprintf(format, "<1>", "<2>", "<3>", "<4>", "<5>"), "%!(EXTRA")
	for _, position := range "12345" {
		if strings.Contains(text, "<"+string(position)+">") {
			used += string(position)
		}
	}
	return used
}
