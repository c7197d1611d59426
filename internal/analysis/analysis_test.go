package analysis

import (
	"context"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/sluice/sluice/internal/finding"
)

func rulesAndLines(result *Result) (found []string) {
	for _, f := range result.Findings {
		found = append(found, fmt.Sprintf("%s:%d", f.Rule, f.Location.StartLine))
	}
	return found
}

func TestWarmEqualsColdAfterRandomEdits(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	folders := fixtureFolders(t)
	for range 12 {
		dir, cached := folders[random.IntN(len(folders))], Options{CacheDir: t.TempDir()}
		files := readProject(t, dir)
		for range 3 {
			if diff := cmp.Diff(analyze(t, Options{}, files), analyze(t, cached, files)); diff != "" {
				t.Fatalf("%s: the cache changed the result:\n%s", dir, diff)
			}
			paths := slices.Sorted(maps.Keys(files))
			if path := paths[random.IntN(len(paths))]; len(paths) > 1 && random.IntN(3) == 0 {
				delete(files, path)
			} else {
				files[path] = strings.Replace(files[path], "\n", "\n\n", 1+random.IntN(3))
			}
		}
	}
}

const vulnerable = "import os\nfrom flask import request\ndef view():\n    os.system(request.args['c'])\n"

func TestScriptsAreAnalyzed(t *testing.T) {
	for _, text := range []string{
		"#!/usr/bin/env python3\n" + vulnerable,
		"#!/usr/bin/env node\nrequire('express')().get('/', (req, res) => eval(req.query.c))\n",
		"#!/usr/bin/env tsx\nrequire('express')().get('/', (req: any, res: any) => eval(req.query.c as string))\n",
		"#!/usr/bin/php\n<?php system($_GET['c']);\n",
	} {
		a, _ := New(Options{})
		added := a.Add(t.Context(), "bin/server", []byte(text))
		result, err := a.Solve(t.Context(), func(string) ([]byte, error) { return []byte(text), nil })
		a.Close()
		if err != nil || added != (FileResult{}) || len(result.Findings) != 1 {
			t.Errorf("%s: got %+v, %+v, %v", text, added, result, err)
		}
	}
}

func TestCacheIsUsedUnlessDamaged(t *testing.T) {
	dir := t.TempDir()
	cached := func() bool {
		a, _ := New(Options{CacheDir: dir})
		defer a.Close()
		added := a.Add(t.Context(), "a.py", []byte(vulnerable))
		result, err := a.Solve(t.Context(), func(string) ([]byte, error) { return []byte(vulnerable), nil })
		if err != nil || len(result.Findings) != 1 {
			t.Fatalf("result %+v, error %v", result, err)
		}
		return added.Cached
	}
	if cached() || !cached() {
		t.Fatal("only the second scan should use the cache")
	}
	shards, _ := filepath.Glob(filepath.Join(dir, "*"))
	if err := os.Truncate(shards[0], 100); err != nil {
		t.Fatal(err)
	}
	if cached() || !cached() {
		t.Fatal("a damaged cache should be rebuilt")
	}
}

func TestResultsDoNotDependOnTheOrderOfFiles(t *testing.T) {
	files := readProject(t, "testdata/python")
	first := analyze(t, Options{}, files) // a map's order differs each time
	for range 3 {
		if diff := cmp.Diff(first, analyze(t, Options{}, files)); diff != "" {
			t.Fatal(diff)
		}
	}
}

func TestTeamSpecs(t *testing.T) {
	files := map[string]string{"a.py": `import billing, os
from flask import request
def tidy(text):
    return text
def view():
    billing.connect().run_report(query=request.args["q"])
    os.system(tidy(request.args["c"]))
`}
	specs := map[string][]byte{"billing.yaml": []byte(`library: billing
language: python
types: {billing.Client: billing.connect}
sinks: {call: billing.Client.run_report, at: [arg0, kw:query], rule: sql-injection}
sanitizers: {call: project.tidy, clears: command-injection}
`)}
	for name, test := range map[string]struct {
		options Options
		want    []string
	}{
		"none":       {Options{}, []string{"command-injection:7"}},
		"approved":   {Options{Specs: specs}, []string{"sql-injection:6"}},
		"unapproved": {Options{Specs: specs, DistrustSpecs: true}, []string{"sql-injection:6", "command-injection:7"}},
	} {
		if got := rulesAndLines(analyze(t, test.options, files)); !slices.Equal(got, test.want) {
			t.Errorf("%s: got %v, want %v", name, got, test.want)
		}
	}
}

func TestImportedFollowsEachLanguagesImports(t *testing.T) {
	a, _ := New(Options{})
	defer a.Close()
	for path, text := range map[string]string{
		"go.mod":                    "module example.com/shop\n",
		"api/main.go":               "package main\nimport \"example.com/shop/store\"\nfunc main() { store.Open() }\n",
		"api/app.js":                "require('../lib/db')\n",
		"api/app.py":                "from common import queries\n",
		"api/src/shop/api/Api.java": "package shop.api;\nimport shop.core.Orders;\nclass Api { Orders orders; }\n",
	} {
		a.Add(t.Context(), path, []byte(text))
	}
	want := []string{"common/__init__.py", "common/queries.py", "core/src/shop/core/Orders.java", "lib/db.js", "store/store.go"}
	others := []string{"common/other.py", "core/src/shop/admin/Users.java", "lib/other.js", "other/other.go"}
	if got := a.Imported(slices.Concat(others, want)); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestTraceNamesEachStep(t *testing.T) {
	result := analyze(t, Options{}, map[string]string{
		"a.py": "import os, b\nfrom flask import request\ndef view():\n    name = request.args['n']\n    line = b.greet(name)\n    os.system(line)\n",
		"b.py": "def greet(who):\n    return 'echo ' + who\n",
	})
	var got []string
	for _, step := range result.Findings[0].Trace {
		got = append(got, fmt.Sprintf("%s %s:%d", step.Kind, step.Location.Path, step.Location.StartLine))
	}
	if want := []string{"source a.py:4", "call a.py:5", "return b.py:2", "assign a.py:5", "sink a.py:6"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestWeakHashesAndRandomNumbersRankByUse(t *testing.T) {
	for line, want := range map[string]finding.Severity{
		"password_hash = hashlib.md5(text)": finding.SeverityMedium,
		"password = random.getrandbits(64)": finding.SeverityHigh,
		"token = hashlib.md5(text)":         finding.SeverityMedium,
		"cache_key = hashlib.md5(token)":    finding.SeverityLow,
	} {
		result := analyze(t, Options{}, map[string]string{"a.py": "import hashlib, random\ndef f(text, token):\n    " + line + "\n"})
		if got := result.Findings[0].Severity; got != want {
			t.Errorf("%s: severity is %s, want %s", line, got, want)
		}
	}
}

func TestOnlyAnAdministratorsChoiceOfPathRanksLower(t *testing.T) {
	route := func(name, guard, body string) string {
		return fmt.Sprintf("@app.route('/%s')\n@%s\ndef %[1]s():\n    %[3]s(request.args['a'])\n", name, guard, body)
	}
	const head = "import os\nfrom flask import Flask, request\napp = Flask('a')\ndef remove(path):\n    os.remove('/data/' + path)\n"
	for routes, want := range map[string]finding.Severity{
		route("a", "admin_required", "remove"):                                          finding.SeverityMedium,
		route("a", "admin_required", "remove") + route("b", "login_required", "remove"): finding.SeverityHigh,
		route("a", "admin_or_owner", "remove"):                                          finding.SeverityHigh,
		route("a", "roles('admin', 'member')", "remove"):                                finding.SeverityHigh,
		route("a", "admin_required", "os.system"):                                       finding.SeverityCritical,
	} {
		if found := analyze(t, Options{}, map[string]string{"a.py": head + routes}).Findings; len(found) != 1 || found[0].Severity != want {
			t.Errorf("%s: got %+v, want one %s finding", routes, found, want)
		}
	}
}

// Each function calls the next twice, so running every path would take 2^200 steps.
func TestCostIsNotExponentialAndDepthLosesNoBug(t *testing.T) {
	var source strings.Builder
	source.WriteString("import os\nfrom flask import request\ndef view():\n    f0(request.args['c'])\n")
	const depth = 200
	for i := range depth {
		fmt.Fprintf(&source, "def f%d(x):\n    f%d(x + 'a')\n    f%d([x, %d][0])\n", i, i+1, i+1, i)
	}
	fmt.Fprintf(&source, "def f%d(x):\n    os.system('ls ' + x)\n", depth)
	a, _ := New(Options{})
	defer a.Close()
	a.Add(t.Context(), "a.py", []byte(source.String()))
	result, err := a.Solve(t.Context(), func(string) ([]byte, error) { return []byte(source.String()), nil })
	if err != nil || len(result.Findings)+len(result.Gaps) == 0 {
		t.Fatalf("the bug is neither found nor a gap: %+v, error %v", result, err)
	}
}

func TestCancellationStopsTheSolver(t *testing.T) {
	a, _ := New(Options{})
	defer a.Close()
	a.Add(t.Context(), "a.py", []byte(vulnerable))
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := a.Solve(ctx, nil); err == nil {
		t.Error("a cancelled analysis gave a result")
	}
}

// FuzzSolver feeds the solver whatever the front ends make of mangled fixtures.
func FuzzSolver(f *testing.F) {
	for _, dir := range fixtureFolders(f) {
		for path, text := range readProject(f, dir) {
			if strings.Contains(dir, "lang-") && Language(path) != "" {
				f.Add(filepath.Ext(path), text[:len(text)*2/3])
			}
		}
	}
	f.Fuzz(func(t *testing.T, extension, text string) {
		a, _ := New(Options{Proofs: len(text)%2 == 0})
		defer a.Close()
		if added := a.Add(t.Context(), "a"+extension, []byte(text)); added.Err != nil && strings.Contains(added.Err.Error(), "internal error") {
			t.Fatal(added.Err)
		}
		result, err := a.Solve(t.Context(), func(string) ([]byte, error) { return []byte(text), nil })
		if err != nil {
			t.Fatal(err)
		}
		for _, gap := range result.Gaps {
			if gap.Failed {
				t.Fatalf("%+v", gap)
			}
		}
	})
}

func BenchmarkFixtures(b *testing.B) {
	files := readProject(b, "testdata/java")
	b.ReportAllocs()
	for b.Loop() {
		analyze(b, Options{}, files)
	}
}

func TestAPathWithAFixedNameRanksLower(t *testing.T) {
	for end, want := range map[string]finding.Severity{"/meta.json": finding.SeverityMedium, ".json": finding.SeverityHigh, "": finding.SeverityHigh} {
		result := analyze(t, Options{}, map[string]string{"a.py": "from flask import request\ndef f():\n    open('/srv/' + request.args['a'] + '" + end + "')\n"})
		if got := result.Findings[0].Severity; got != want {
			t.Errorf("a path that ends in %q has severity %s, want %s", end, got, want)
		}
	}
}
