package ignore

import (
	"fmt"
	"strings"
	"testing"

	"github.com/sluice/sluice/internal/finding"
)

func TestParse(t *testing.T) {
	for text, want := range map[string]string{
		"run(x)  # sluice:ignore ssrf fixed host":                           "1 ssrf (fixed host)",
		`a = "b"// sluice:ignore secret made up`:                            "1 secret (made up)",
		"// sluice:ignore XSS: escaped\n// above\n\nsend(x)":                "4 xss (escaped)",
		"# sluice:ignore xss a\n# sluice:ignore ssrf -- b\nf()":             "3 xss (a), 3 ssrf (b)",
		"{/* sluice:ignore xss, ssrf ours */}\n<a/>":                        "2 xss (ours), 2 ssrf (ours)",
		"<!-- sluice:ignore secret 見本です -->\n<a/>":                          "2 secret (見本です)",
		"f() /* sluice:ignore xss */ g()":                                   "1 xss () no-reason",
		"f() # sluice:ignore xss ...":                                       "1 xss () no-reason",
		"f() # sluice:ignore":                                               "1  () no-rule",
		"f() # sluice:ignore sql-injecton ok":                               "1 sql-injecton (ok) unknown-rule sql-injection",
		"x = '# sluice:ignore xss a'\n# use sluice:ignore\n#sluice:ignored": "",
	} {
		var got []string
		for _, c := range Parse("a", []byte(text)) {
			problem, _ := c.Mistake()
			got = append(got, strings.TrimSpace(fmt.Sprintf("%d %s (%s) %s %s", c.Target, c.Rule, c.Reason, problem.Kind, problem.Suggestion)))
		}
		if strings.Join(got, ", ") != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestParseTellsStringsFromComments(t *testing.T) {
	for _, c := range []struct {
		path, text string
		inString   bool
	}{
		{"a.go", `sample := "run(x) # sluice:ignore ssrf fixed host"`, true},
		{"a.go", "sample := `\nrun(x) // sluice:ignore ssrf fixed host\n`", true},
		{"a.py", "sample = '''\n# sluice:ignore ssrf fixed host\n'''", true},
		{"a.go", `run("it's") // sluice:ignore ssrf fixed host`, false},
		{"a.py", "# it's\nrun('#')  # sluice:ignore ssrf fixed host", false},
		{"a.php", "run($x); #sluice:ignore ssrf fixed host", false},
	} {
		if got := Parse(c.path, []byte(c.text)); len(got) != 1 || got[0].InString != c.inString {
			t.Errorf("%q: got %+v", c.text, got)
		}
	}
}

func TestMatch(t *testing.T) {
	comments := Parse("a", []byte("f( # sluice:ignore xss wrong rule\n  x) # sluice:ignore ssrf ok\ng() # sluice:ignore ssrf\nk # sluice:ignore secret ok"))
	at := func(id, path string, start, end int) finding.Finding {
		return finding.Finding{Rule: id, Location: finding.Location{Path: path, StartLine: start, EndLine: end}}
	}
	suppressions, unused := Match(comments, []finding.Finding{at("ssrf", "a", 1, 2), at("ssrf", "a", 3, 3), at("ssrf", "b", 2, 2), at("hard-coded-key", "a", 4, 4)})
	for i, want := range []bool{true, false, false, true} {
		if (suppressions[i] != nil) != want {
			t.Errorf("finding %d: suppression is %v", i, suppressions[i])
		}
	}
	if len(unused) != 1 || unused[0].Rule != "xss" {
		t.Errorf("unused: %+v", unused)
	}
}

func FuzzParse(f *testing.F) {
	f.Add("a '# sluice:ignore xss,, b */\n* sluice:ignore\nc")
	f.Fuzz(func(t *testing.T, text string) {
		for _, c := range Parse("a", []byte(text)) {
			if c.Target != 0 && c.Target < c.Location.StartLine || strings.Contains(c.Reason, "\n") {
				t.Errorf("got %+v", c)
			}
		}
	})
}
