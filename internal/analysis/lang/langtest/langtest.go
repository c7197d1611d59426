// Package langtest holds the checks that every front end's tests share.
package langtest

import (
	"strings"
	"testing"

	"github.com/sluice/sluice/internal/analysis/ir"
	"github.com/sluice/sluice/internal/analysis/lang"
	"github.com/sluice/sluice/internal/analysis/syntax"
)

// Lower returns the printed IR of text. It fails the test unless all of the text parses and lowers to valid IR.
func Lower(t testing.TB, language *lang.Language, path, text string) string {
	t.Helper()
	var parser syntax.Parser
	defer parser.Close()
	file, err := lower(t, language, &parser, path, text)
	if err != nil {
		t.Fatal(err)
	}
	printed, err := file.Print()
	if damage := file.String(file.Damage); err != nil || damage != "" || strings.Contains(printed, "(unknown ") {
		t.Fatalf("%s: error %v, damage %q, IR:\n%s", path, err, damage, printed)
	}
	return printed
}

// Fuzz checks that the front end never panics and makes only valid IR, whatever the text.
func Fuzz(f *testing.F, language *lang.Language, path string, seeds ...string) {
	var parser syntax.Parser
	f.Cleanup(parser.Close)
	for _, seed := range seeds {
		f.Add(seed)
		for cut := range 16 {
			f.Add(seed[:len(seed)*cut/16])
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		file, err := lower(t, language, &parser, path, text)
		if err != nil {
			return
		}
		if printed, err := file.Print(); err != nil {
			t.Fatalf("%v in:\n%s", err, printed)
		}
	})
}

func lower(t testing.TB, language *lang.Language, parser *syntax.Parser, path, text string) (*ir.File, error) {
	var b ir.Builder
	b.Reset(path)
	body, err := language.Lower(&b, lang.Source{Path: path, Text: []byte(text), Context: t.Context(), Parser: parser})
	if err != nil {
		return nil, err
	}
	return ir.Decode(path, b.Finish(body).Encode()), nil
}
