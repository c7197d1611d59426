//go:build semgrep

package scanner_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sluice/sluice"
	"github.com/sluice/sluice/internal/scanner"
)

const rules = `
rules:
  - id: built-query
    languages: [python]
    severity: ERROR
    message: A query is built from text.
    metadata: {cwe: ["CWE-89: SQL"]}
    pattern: $DB.execute($A + $B)
  - id: risky-call
    languages: [python]
    severity: ERROR
    message: This call is risky.
    pattern: risky(...)
`

const app = `import sqlite3
from flask import Flask, request
app = Flask(__name__)
db = sqlite3.connect("a.db")

@app.route("/")
def find():
    table = "t"
    db.execute("select * from " + table)
    db.execute("select * from t where id = " + request.args["id"])
    risky(1)
    risky(2)  # nosemgrep
`

func TestRealSemgrep(t *testing.T) {
	root, config := filepath.Join(t.TempDir(), "my app"), filepath.Join(t.TempDir(), "rules.yaml")
	if err := os.Mkdir(root, 0o700); err != nil {
		t.Fatal(err)
	}
	write := func(name, text string) {
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	write(filepath.Join(root, "app.py"), app)
	write(config, rules)
	t.Setenv("HOME", t.TempDir())
	scan := func(config string) *sluice.Result {
		t.Setenv(scanner.ConfigVariable, config)
		result, err := sluice.Scan(t.Context(), sluice.Options{Paths: []string{root}, With: []string{"semgrep"}, Offline: true})
		if err != nil {
			t.Fatal(err)
		}
		return result
	}

	result := scan(config)
	var got []string
	for _, f := range result.Findings {
		got = append(got, f.Rule+strings.Join(f.AlsoFoundBy, ""))
	}
	// The bug is merged into Sluice's own, the false alarm is dismissed, and the unapproved comment hides nothing.
	if s := result.Summary; strings.Join(got, ", ") != "sql-injectionSemgrep OSS, risky-call, risky-call" || s.Counts.Dismissed != 1 || s.Stopped != nil {
		t.Errorf("got %v, with %+v", got, s)
	}
	if entries, _ := os.ReadDir(root); len(entries) != 1 {
		t.Errorf("the tree now holds %v", entries)
	}

	write(config, "rules: [{id: broken}]")
	for config, want := range map[string]string{config: "semgrep failed", "": "would have to be fetched"} {
		if s := scan(config).Summary; s.Stopped == nil || !strings.Contains(s.Coverage.Scanners[0].Failure, want) {
			t.Errorf("with rules %q, got %+v", config, s.Coverage.Scanners)
		}
	}
}
