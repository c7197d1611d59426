package spec

import (
	"strings"
	"testing"
)

func TestEmbeddedSpecsParse(t *testing.T) {
	languages, _ := library.ReadDir("library")
	for _, language := range languages {
		t.Run(language.Name(), func(t *testing.T) {
			if files, err := Embedded(language.Name()); err != nil || len(files) == 0 {
				t.Fatalf("%d specs, error %v", len(files), err)
			}
		})
	}
}

const header = "library: shop\nlanguage: python\n"

func TestMistakesGetAPlaceAndASuggestion(t *testing.T) {
	for text, want := range map[string]string{
		header + "sink: []": `s.yaml:3:1: unknown key "sink"; did you mean "sinks"?`,
		header + "sinks:\n- {call: a.b, at: arg0, rule: sql-injecton}": `s.yaml:4:31: unknown value "sql-injecton"; did you mean "sql-injection"?`,
		header + "sinks:\n- {call: a.b, rule: xss}":                    "s.yaml:4:3: this needs at",
		header + "sinks:\n- {call: a.b, at: first, rule: xss}":         `s.yaml:4:19: "first" is not a place`,
		header + "neutral: a..b":                                       `s.yaml:3:10: "a..b" is not a path`,
		header + "neutral: [a]\nneutral: [b]":                          `s.yaml:4:1: "neutral" is given twice`,
		header + "neutral: [*.b]":                                      "quote any value",
		"library: shop\nlanguage: pyton":                               `s.yaml:2:11: unknown language "pyton"; did you mean "python"?`,
		"library: shop":                                                "s.yaml:1:1: this needs library and language",
		"":                                                             "s.yaml: the spec is empty",
	} {
		if _, err := Parse("s.yaml", []byte(text), []string{"python"}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: error is %v, want %s", text, err, want)
		}
	}
}
