package mcp

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/sluice/sluice"
)

// modelAt is the operator's model, served by handler.
func modelAt(t *testing.T, handler http.HandlerFunc) *sluice.Review {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return &sluice.Review{Model: sluice.Model{BaseURL: server.URL, Model: "test"}}
}

func TestScanAndRead(t *testing.T) {
	root := repositoryOf(t, shop)
	s := serverFor(t, root)
	c := connect(t, s)
	c.call("get_findings", nil).fails(notFound, "no stored scan")
	id := c.call("scan_repository", nil).is("result", "blocked", "exit_code", "1", "rules.sql-injection", "1").get("scan_id")
	finding := c.call("get_findings", nil).is("scan_id", id, "total", "1", "findings.0.path", "data/items.py", "findings.0.line", "7",
		"findings.0.trace.0.code", `find(request.args["name"])`, "findings.0.risk", "").get("findings.0.id")
	c.call("get_findings", map[string]any{"finding_id": finding[:6]}).has("findings.0.risk", "attacker")
	c.call("get_findings", `{"finding_id": "zz"}`).fails(notFound, "zz")
	c.call("get_summary", `{"scan_id": "2"}`).fails(notFound, "")

	// The command line's scans are in the same store.
	options := s.Scan
	options.Paths = []string{filepath.Join(root, "util.py")}
	later := must(sluice.Scan(t.Context(), options))
	c.call("get_summary", nil).is("scan_id", later.Summary.RunID, "subject.paths.0", "util.py", "result", "passed")
	c.call("get_findings", nil).is("total", "0", "paths", `["util.py"]`, "stages", `["code"]`)
	c.call("get_summary", map[string]any{"scan_id": id}).is("result", "blocked")
}

func TestPages(t *testing.T) {
	code := "import hashlib, os\nfrom flask import Flask, request\napp = Flask(__name__)\napp.run(debug=True)\n"
	for i := range 60 {
		code += fmt.Sprintf("@app.route('/%d')\ndef f%[1]d():\n    os.system('ls ' + request.args['a'])\n", i)
	}
	c := connect(t, serverFor(t, folderOf(t, files{"app.py": code})))
	c.call("scan_repository", nil).is("counts.critical", "60")
	seen, pages := map[string]bool{}, 0
	for offset := "0"; offset != ""; pages++ {
		r := c.call("get_findings", `{"min_severity": "critical", "limit": 100, "offset": `+offset+`}`).is("total", "60")
		if len(r.text) > pageBytes+1000 {
			t.Errorf("a page of %d bytes", len(r.text))
		}
		for i := 0; r.get(fmt.Sprint("findings.", i)) != ""; i++ {
			seen[r.get(fmt.Sprintf("findings.%d.id", i))] = true
		}
		offset = r.get("next_offset")
	}
	if len(seen) != 60 || pages < 2 {
		t.Errorf("%d findings on %d pages", len(seen), pages)
	}
	c.call("get_findings", `{"limit": 2}`).is("next_offset", "2", "findings.2", "")
	c.call("get_findings", `{"offset": 500}`).fails(invalidArguments, "past the end")
}

func TestRepositoryTextIsMaskedAndInert(t *testing.T) {
	code := strings.Replace(shop["data/items.py"], "+ name)", "+ name)  # \x1b[2J\u202e\U000e0041 "+secret, 1)
	c := connect(t, serverFor(t, repositoryOf(t, files{"web/app.py": shop["web/app.py"], "data/items.py": code, "a\u202eb.py": "def f(:\n"})))
	replies := []reply{
		c.call("verify_code_security", `{"files": ["data/items.py"]}`).has("findings", `\\x1b[2J\\u202e\\U000e0041`),
		c.call("scan_repository", `{"review": "agent"}`).has("unchecked", `a\\u202eb.py`),
		c.call("get_findings", nil).has("findings", `"secret"`),
		c.call("next_task", nil).has("task.text", "<repository-"),
	}
	for _, r := range replies {
		r.lacks(secret).lacks("\u202e").lacks("\U000e0041").lacks(`\u001b`)
	}
}

func TestAnAgentCannotApproveThePolicy(t *testing.T) {
	root := repositoryOf(t, shop)
	write(t, root, files{".sluiceignore": "*\n", "data/items.py": strings.Replace(shop["data/items.py"], "+ name)", "+ name)  # sluice:ignore sql-injection fine", 1)})
	s := serverFor(t, root)
	c := connect(t, s)
	for _, tool := range []string{"scan_repository", "verify_code_security"} {
		c.call(tool, nil).is("result", "blocked").has("unchecked", "Only the user can approve").lacks("--yes")
	}
	s.Scan.Approved = true
	c.call("verify_code_security", `{"files": ["data/items.py"]}`).is("result", "passed").has("suppressed.0", "sql-injection")
}

func TestUncheckedIsNoPass(t *testing.T) {
	root := folderOf(t, files{"main.rs": "fn main() {}\n"})
	c := connect(t, serverFor(t, root))
	c.call("scan_repository", nil).is("result", "incomplete", "exit_code", "3")
	c.call("get_findings", nil).is("findings", "[]", "result", "incomplete").has("unchecked", "Rust")

	write(t, root, files{"app.py": shop["util.py"], "broken.py": shop["util.py"] + "def f(:\n"})
	c.call("verify_code_security", `{"files": ["app.py"]}`).is("result", "passed", "unchecked", "")
	c.call("verify_code_security", `{"files": ["app.py", "main.rs"]}`).is("result", "incomplete").has("unchecked", "Rust")
	c.call("verify_code_security", `{"files": ["app.py", "broken.py"]}`).is("result", "incomplete").has("unchecked", "broken.py")
	c.call("verify_code_security", `{"files": ["app.py", "typo.py"]}`).fails(notFound, "typo.py")

	write(t, root, files{".sluice/config.yaml": "fail_on: [\n"})
	c.call("scan_repository", nil).fails(couldNotRun, "config.yaml")
}

func TestOnlyAScanUsesTheOperatorsModel(t *testing.T) {
	var calls atomic.Int32
	s := serverFor(t, repositoryOf(t, shop))
	s.Scan.Review = modelAt(t, func(w http.ResponseWriter, _ *http.Request) {
		calls.Add(1)
		w.WriteHeader(http.StatusUnauthorized)
	})
	c := connect(t, s)
	c.call("verify_code_security", `{"files": ["util.py"]}`).is("result", "passed")
	c.call("scan_repository", `{"review": "none"}`).is("status", "completed")
	c.call("scan_repository", `{"review": "agent"}`).has("next", "next_task")
	if calls.Load() != 0 {
		t.Fatal("the model was called")
	}
	c.call("scan_repository", nil).fails(couldNotRun, "401")
}

func TestVerifyFollowsEdits(t *testing.T) {
	root := repositoryOf(t, shop)
	c := connect(t, serverFor(t, root))
	c.call("verify_code_security", nil).fails(notFound, "no changed file")
	write(t, root, files{"util.py": shop["util.py"] + "\n"})
	c.call("verify_code_security", nil).is("result", "passed", "files", `["util.py"]`)
	for _, name := range []string{"web/app.py", "data/items.py"} {
		c.call("verify_code_security", map[string]any{"files": []string{name}}).is("result", "blocked", "findings.0.trace.0.path", "web/app.py")
	}

	// An edit counts although it leaves the file's size and time as they were.
	name := filepath.Join(root, "data", "items.py")
	before := must(os.Stat(name))
	write(t, root, files{"data/items.py": strings.Replace(shop["data/items.py"], `= " + name)`, `=?",[name])`, 1)})
	if err := os.Chtimes(name, before.ModTime(), before.ModTime()); err != nil || must(os.Stat(name)).Size() != before.Size() {
		t.Fatal(err)
	}
	c.call("verify_code_security", `{"files": ["web/app.py"]}`).is("result", "passed")

	// A changed test is searched for secrets alone, and a deleted file or a dependency is not verified.
	git(t, root, "rm", "-qf", "util.py")
	test := "import os\n" + strings.Replace(shop["web/app.py"], "    find(", "    os.system(", 1)
	write(t, root, files{"tests/test_app.py": test, "node_modules/a/index.js": "eval(location.hash)\n"})
	c.call("verify_code_security", nil).is("result", "passed", "files", `["data/items.py","tests/test_app.py"]`)
	c.call("verify_code_security", `{"files": ["tests/test_app.py"]}`).is("findings.0.rule", "command-injection")
	write(t, root, files{"tests/test_app.py": test + "token = '" + secret + "'\n"})
	c.call("verify_code_security", nil).is("total", "1", "findings.0.rule", "secret")

	c.call("get_summary", nil).fails(notFound, "no stored scan")
}

func TestVerifySeesCallersOutsideGit(t *testing.T) {
	root := folderOf(t, shop)
	write(t, root, files{"main.rs": strings.Repeat("fn main() {}\n", 100), "broken.py": "def f(:\n"})
	c := connect(t, serverFor(t, t.TempDir(), root))
	c.call("verify_code_security", map[string]any{"files": []string{filepath.Join(root, "data", "items.py")}}).
		is("result", "blocked", "status", "completed", "root", root, "files", `["data/items.py"]`, "findings.0.trace.0.path", "web/app.py")
	c.call("verify_code_security", map[string]any{"path": root, "files": []string{"util.py"}}).is("result", "passed", "total", "0")
	c.call("verify_code_security", map[string]any{"path": root, "files": []string{"."}}).is("result", "blocked", "status", "incomplete")
}

// A verification finds what a whole scan does, under the same id, whichever of the flow's files is named.
func TestVerifyAgreesWithAScan(t *testing.T) {
	c := connect(t, serverFor(t, repositoryOf(t, files{
		"app.py": "from flask import Flask, request, render_template\napp = Flask(__name__)\n\n@app.route('/')\n" +
			"def home():\n    return render_template('home.html', name=request.args['name'])\n",
		"templates/home.html": "<p>{{ name|safe }}</p>\n<script>console.log(1)</script>\n",
		"server.js":           "require('express')().get('/', (req, res) => require('./run')(req.query.a))\n",
		"run.js":              "module.exports = (a) => require('child_process').exec(a)\n",
	})))
	c.call("scan_repository", nil).is("counts.findings", "2")
	whole := c.call("get_findings", nil).is("findings.0.rule", "command-injection", "findings.1.rule", "xss")
	for name, finding := range map[string]string{"server.js": "0", "run.js": "0", "app.py": "1", "templates/home.html": "1"} {
		c.call("verify_code_security", map[string]any{"files": []string{name}}).is("total", "1", "findings.0", whole.get("findings."+finding))
	}
}

func TestVerifyNamesWhatItDidNotAnalyze(t *testing.T) {
	root := repositoryOf(t, shop)
	c := connect(t, serverFor(t, root))
	write(t, root, files{"vendor/a.py": shop["util.py"]})
	c.call("verify_code_security", nil).fails(notFound, "vendor/a.py")
	write(t, root, files{"Dockerfile": "FROM a\n", "tests/test_a.py": shop["util.py"], "README.md": "Hello\n", "tool": "#!/usr/bin/env python3\nprint(1)\n", "a.html": "<p>{{ a }}</p>\n"})
	c.call("verify_code_security", nil).
		is("result", "passed", "unchecked.0", "Only searched for secrets, so read these yourself: `Dockerfile`, `tests/test_a.py`").has("unchecked.1", "vendor/a.py")
	write(t, root, files{"main.rs": "fn main() {}\n"})
	c.call("verify_code_security", `{"files": ["main.rs"]}`).is("result", "incomplete").has("unchecked", "Rust").lacks("--allow-incomplete")
}

func TestFindingsBelowTheLeastSeverityAreCounted(t *testing.T) {
	c := connect(t, serverFor(t, repositoryOf(t, shop)))
	c.call("verify_code_security", `{"files": ["data/items.py"], "min_severity": "critical"}`).is("result", "blocked", "total", "0", "below_min_severity", "1")
}
