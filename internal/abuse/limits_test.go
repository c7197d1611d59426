//go:build linux && !race

package abuse

import (
	"fmt"
	"maps"
	"os"
	"strings"
	"testing"

	"github.com/sluice/sluice/internal/baseline"
	"github.com/sluice/sluice/internal/ledger"
	"github.com/sluice/sluice/internal/testkit"
)

// capped gives each process 512 MB and 20 seconds of processor time. Only Linux enforces the first, and the race detector needs more.
const capped = "-d 524288 && ulimit -t 20"

func nested(open, end string, depth int) string {
	return strings.Repeat(open, depth) + strings.Repeat(end, depth)
}

// aliases is YAML whose last anchor, a11, stands for 9^12 values.
func aliases() string {
	text := "a0: &a0 [x, x, x, x, x, x, x, x, x]\n"
	for i := range 11 {
		text += fmt.Sprintf("a%d: &a%[1]d [%s]\n", i+1, strings.Repeat(fmt.Sprintf("*a%d, ", i), 9))
	}
	return text
}

// deadlyRuby takes its parser past the cap.
func deadlyRuby() string { return "x = " + strings.Repeat("(\n", 2_000_000) }

// huge stands for a file of 4 GB, which takes no room on disk.
const huge = "huge"

// The cases follow docs/limits.md. One that exits 1 has cost only its own file: the bug beside it is still found.
func TestInputPastALimitIsRefusedUnderAMemoryCap(t *testing.T) {
	t.Parallel()
	brackets, parentheses := nested("[", "]", 100_000), strings.Repeat("f(\n", 20_000)+strings.Repeat(")", 20_000)
	const tooDeep = "nesting deeper than 1000"
	for _, c := range []struct {
		path, text string
		code       int
		said       string
	}{
		{"a.py", huge, 1, "larger than 10 MB"},
		{"a.py", "x = " + parentheses, 1, tooDeep},
		{"a.js", "x = " + parentheses, 1, tooDeep},
		{"a.ts", "x = " + strings.Repeat("f(a) +\n", 20_000) + "1", 1, tooDeep},
		{"a.rb", "x = " + parentheses, 1, tooDeep},
		{"a.php", "<?php $x = " + parentheses + ";", 1, tooDeep},
		{"a.go", "package a\nvar x = " + parentheses, 1, tooDeep},
		{"A.java", "class A { int x = " + parentheses + "; }", 1, tooDeep},
		{"A.cs", "class A { int x = " + parentheses + "; }", 1, tooDeep},
		{"a.rb", deadlyRuby(), 1, "crashed or ran out of memory"},
		{"package.json", nested("[", "]", 4_000_000), 1, ""},
		{".github/workflows/a.yml", "on: issues\njobs: " + brackets, 1, "max depth of 10000"},
		{".github/workflows/a.yml", aliases() + "on: issues\njobs: {a: {env: {x: *a11}, steps: *a11}}", 1, ""},
		{".sluiceignore", huge, 2, "larger than 10 MB"},
		{".sluice/config.yaml", huge, 2, "larger than 10 MB"},
		{".sluice/config.yaml", "exclude: " + brackets, 2, "max depth of 10000"},
		{".sluice/specs/a.yaml", "sinks: " + brackets, 2, "max depth of 10000"},
		{".sluice/specs/a.yaml", aliases() + "sinks: *a11", 2, "a.yaml"},
		{ledger.Path, huge, 2, "larger than 512 MB"},
		{ledger.Path, brackets, 2, "max depth"},
		{baseline.Path, huge, 2, "larger than 512 MB"},
		{baseline.Path, brackets, 2, "max depth"},
		{".sluice/threats/a.yaml", huge, 2, "larger than"},
		{".sluice/threats/a.yaml", "threats: " + brackets, 2, "max depth"},
		{"../a.sarif", huge, 2, "larger than 512 MB"},
		{"../a.sarif", `{"runs": ` + brackets + "}", 2, "max depth"},
		{"../home/config.toml", "a = " + brackets, 2, "10000 levels"},
	} {
		t.Run(c.path, func(t *testing.T) {
			files := map[string]string{c.path: c.text, "b.js": "import x from 'y'\n"}
			maps.Copy(files, views(1, 1))
			u, args := newUser(t, files), []string{"scan"}
			if c.text == huge {
				u.write(map[string]string{c.path: strings.Repeat("# text\n", 2000)})
				testkit.Check(os.Truncate(u.path(c.path), 4<<30))
			}
			switch c.path {
			case ".sluice/threats/a.yaml":
				args = []string{"threats", "list"}
			case "../a.sarif":
				args = []string{"triage", c.path}
			case "../home/config.toml":
				u.env, args = append(u.env, "SLUICE_CONFIG="+u.path(c.path)), []string{"scan", "--profile", "a"}
			}
			if o := u.finish(u.limited(capped, args...)); o.code != c.code || !strings.Contains(o.stdout+o.stderr, c.said) {
				t.Errorf("should exit %d and say %q: %s", c.code, c.said, o)
			}
		})
	}
}

// A manifest that cannot be read leaves its packages unchecked, which is no pass.
func TestManifestsPastALimitAreRefusedUnderAMemoryCap(t *testing.T) {
	t.Parallel()
	brackets := nested("[", "]", 2_000_000)
	u := newUser(t, nil)
	u.useMirror(1)
	u.run(0, update...)
	for name, text := range map[string]string{
		"package-lock.json": `{"packages": ` + brackets + "}", "composer.lock": `{"packages": ` + brackets + "}", "bun.lock": `{"packages": ` + brackets + "}",
		"pnpm-lock.yaml": "packages: " + brackets, "Cargo.lock": "package = " + brackets, "poetry.lock": "package = " + brackets,
		"yarn.lock": huge,
	} {
		u.write(map[string]string{name: text})
		if text == huge {
			testkit.Check(os.Truncate(u.path(name), 4<<30))
		}
		if o := u.finish(u.limited(capped, scanDeps...)); o.code != 3 || !strings.Contains(o.stdout, name) {
			t.Errorf("%s: %s", name, o)
		}
		u.remove(name)
	}
}
