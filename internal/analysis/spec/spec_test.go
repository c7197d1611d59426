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

func TestEditorsDoNotChangeASpec(t *testing.T) {
	const text = header + "neutral: [a.b]\n"
	for _, variant := range []string{"\ufeff" + text, strings.ReplaceAll(text, "\n", "\r\n"), "\n\n" + text + "\n", strings.Replace(text, "python", "Python", 1)} {
		if file, err := Parse("s.yaml", []byte(variant), []string{"python"}); err != nil || file.Neutral[0].Spellings[0] != "a.b" {
			t.Errorf("%q: %+v, error %v", variant, file, err)
		}
	}
}

func TestMembersAreInheritedAndMerged(t *testing.T) {
	file, err := Parse("s.yaml", []byte(header+`
types: {db.Cursor: [db.connect.cursor], db.Base: db.Cursor}
neutral: ["db.Base.exec*"]
sinks: {call: "db.Cursor.{execute,run}", at: arg0, rule: sql-injection}
`), []string{"python"})
	if err != nil {
		t.Fatal(err)
	}
	cursor := Compile([]*File{file}).Module("db").Member("connect").Member("cursor")
	if execute := cursor.Member("execute"); !execute.Neutral || len(execute.Sinks) != 1 {
		t.Errorf("execute is %+v", execute.Effects)
	}
	if cursor.Member("run").Neutral || cursor.Member("close") != nil {
		t.Error("a pattern matched too much")
	}
}

func FuzzParse(f *testing.F) {
	f.Add(header + "types: {a.B: [a.c, 'a.{d,e}*']}\nsinks: {call: a.B.f, at: [arg0.x, arg1..], rule: xss, when: {at: kw:k, is: [1, null]}}")
	f.Add(header + "entries: &a {call: a.b, method: [GET, arg0], returns: {at: return, rule: xss}}\nflows: [*a]")
	f.Fuzz(func(t *testing.T, text string) {
		file, err := Parse("s.yaml", []byte(text), []string{"python"})
		if err == nil {
			Compile([]*File{file}).Root.Member("a")
		} else if !strings.HasPrefix(err.Error(), "s.yaml:") {
			t.Errorf("the error names no file: %v", err)
		}
	})
}
