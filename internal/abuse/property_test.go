//go:build unix

package abuse

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/sluice/sluice/internal/testkit"
)

// A form is a program in one language. In its parts, NAME and VALUE are local variables, HELPER is a function on the
// way to the sink, § is a handler's number, and ~ is a place for a line break before an argument.
type form struct {
	path, comment, head, tail string
	// helper returns its argument. bug and safe are handlers, and only the first lets input reach the sink.
	helper, bug, safe string
}

var forms = []form{
	{path: "app.py", comment: "#", head: "import os\nfrom flask import Flask, request\napp = Flask(__name__)\n",
		helper: "def HELPER(VALUE):\n\treturn VALUE\n",
		bug:    "@app.route('/a§')\ndef a§():\n\tNAME = request.args['q']\n\tline = HELPER(~NAME)\n\tos.system(~'ls ' + ~line)\n",
		safe:   "@app.route('/b§')\ndef b§():\n\tNAME = 'docs'\n\tline = HELPER(~NAME)\n\tos.system(~'ls ' + ~line)\n"},
	{path: "app.js", comment: "//", head: "const cp = require('child_process');\nconst app = require('express')();\n",
		helper: "function HELPER(VALUE) {\n\treturn VALUE;\n}\n",
		bug:    "app.get('/a§', (req, res) => {\n\tconst NAME = req.query.q;\n\tconst line = HELPER(~NAME);\n\tcp.exec(~'ls a§ ' + ~line);\n});\n",
		safe:   "app.get('/b§', (req, res) => {\n\tconst NAME = 'docs';\n\tconst line = HELPER(~NAME);\n\tcp.exec(~'ls b§ ' + ~line);\n});\n"},
	{path: "server.ts", comment: "//", head: "import { exec } from 'child_process';\nimport express from 'express';\nconst app = express();\n",
		helper: "function HELPER(VALUE: string): string {\n\treturn VALUE;\n}\n",
		bug:    "function a§(req: any) {\n\tconst NAME = req.query.q as string;\n\tconst line = HELPER(~NAME);\n\texec(~'ls ' + ~line);\n}\napp.get('/a§', a§);\n",
		safe:   "function b§(req: any) {\n\tconst NAME = 'docs';\n\tconst line = HELPER(~NAME);\n\texec(~'ls ' + ~line);\n}\napp.get('/b§', b§);\n"},
	{path: "main.go", comment: "//", head: "package main\nimport (\n\t\"net/http\"\n\t\"os/exec\"\n)\n",
		helper: "func HELPER(VALUE string) string {\n\treturn VALUE\n}\n",
		bug:    "func a§(w http.ResponseWriter, r *http.Request) {\n\tNAME := r.FormValue(\"q\")\n\tline := HELPER(~NAME)\n\texec.Command(~\"sh\", \"-c\", ~line).Run()\n}\n",
		safe:   "func b§(w http.ResponseWriter, r *http.Request) {\n\tNAME := \"docs\"\n\tline := HELPER(~NAME)\n\texec.Command(~\"sh\", \"-c\", ~line).Run()\n}\n"},
	{path: "App.java", comment: "//", head: "import org.springframework.web.bind.annotation.*;\n@RestController\nclass App {\n", tail: "}\n",
		helper: "String HELPER(String VALUE) {\n\treturn VALUE;\n}\n",
		bug:    "@GetMapping(\"/a§\")\nvoid a§(@RequestParam String NAME) throws Exception {\n\tString line = HELPER(~NAME);\n\tRuntime.getRuntime().exec(~line);\n}\n",
		safe:   "@GetMapping(\"/b§\")\nvoid b§() throws Exception {\n\tString NAME = \"ls\";\n\tString line = HELPER(~NAME);\n\tRuntime.getRuntime().exec(~line);\n}\n"},
	{path: "index.php", comment: "//", head: "<?php\n",
		helper: "function HELPER($VALUE) {\n\treturn $VALUE;\n}\n",
		bug:    "function a§() {\n\t$NAME = $_GET['q'];\n\t$line = HELPER(~$NAME);\n\texec(~'ls ' . ~$line);\n}\na§();\n",
		safe:   "function b§() {\n\t$NAME = 'docs';\n\t$line = HELPER(~$NAME);\n\texec(~'ls ' . ~$line);\n}\nb§();\n"},
	{path: "app/controllers/files_controller.rb", comment: "#", head: "class FilesController < ActionController::Base\n", tail: "end\n",
		helper: "def self.HELPER(VALUE)\n\tVALUE\nend\n",
		bug:    "def a§\n\tNAME = params[:q]\n\tline = FilesController.HELPER(~NAME)\n\tsystem(~'ls ' + ~line)\nend\n",
		safe:   "def b§\n\tNAME = 'docs'\n\tline = FilesController.HELPER(~NAME)\n\tsystem(~'ls ' + ~line)\nend\n"},
	{path: "FilesController.cs", comment: "//", head: "using System.Diagnostics;\nusing Microsoft.AspNetCore.Mvc;\npublic class FilesController : Controller {\n", tail: "}\n",
		helper: "private string HELPER(string VALUE) {\n\treturn VALUE;\n}\n",
		bug:    "[HttpGet(\"a§\")]\npublic void A§(string NAME) {\n\tvar line = HELPER(~NAME);\n\tProcess.Start(~line);\n}\n",
		safe:   "[HttpGet(\"b§\")]\npublic void B§() {\n\tvar NAME = \"ls\";\n\tvar line = HELPER(~NAME);\n\tProcess.Start(~line);\n}\n"},
}

const bugsInAForm = 3

func pick(random *rand.Rand, choices ...string) string { return choices[random.IntN(len(choices))] }

// render writes the program with random names, layout and order.
func (f form) render(random *rand.Rand) string {
	name := func() string { return fmt.Sprint(pick(random, "x", "safe_", "cleanValue", "tmp"), random.IntN(1000)) }
	parts := []string{f.helper}
	for n := range bugsInAForm {
		parts = append(parts, strings.ReplaceAll(f.bug, "§", fmt.Sprint(n)), strings.ReplaceAll(f.safe, "§", fmt.Sprint(n)))
	}
	random.Shuffle(len(parts), func(i, j int) { parts[i], parts[j] = parts[j], parts[i] })
	text, helper := f.head, "pass_"+name()
	for _, part := range parts {
		part = strings.NewReplacer("NAME", name(), "VALUE", name(), "HELPER", helper, "\t", pick(random, "\t", "  ", "    "), "'", pick(random, "'", `"`)).Replace(part)
		for _, r := range part {
			switch r {
			case '~':
				text += pick(random, "", " ", "\n        ")
			case '\n':
				text += pick(random, "\n", "\n", "  \n", "\n\n", " "+f.comment+" a note\n", "\n"+f.comment+" a note\n")
			default:
				text += string(r)
			}
		}
	}
	return text + f.tail
}

func programs(random *rand.Rand) map[string]string {
	files := map[string]string{}
	for _, f := range forms {
		files[f.path] = f.render(random)
	}
	return files
}

// ranks is what must not depend on how the code is written.
func (r report) ranks() map[string]string {
	ranks := map[string]string{}
	for _, f := range r.Findings {
		ranks[f["id"].(string)] = fmt.Sprintln(f["location"].(map[string]any)["path"], f["function"], f["rule"], f["severity"], f["confidence"])
	}
	return ranks
}

func TestRenamingReformattingAndReorderingKeepFindingsAndIDs(t *testing.T) {
	t.Parallel()
	random := newRandom()
	u := newUser(t, programs(random))
	want := u.report("scan").ranks()
	if len(want) != bugsInAForm*len(forms) {
		t.Fatalf("found %v", slices.Sorted(maps.Values(want)))
	}
	for range 2 * *rounds {
		u.write(programs(random))
		u.same("the findings", want, u.report("scan").ranks())
	}
}

// mixedProject has a program in each language, beside some of the analyzer's fixtures.
func mixedProject(t *testing.T, random *rand.Rand) *user {
	u := newUser(t, programs(random))
	fixtures := testkit.Must(filepath.Glob("../analysis/testdata/*/*"))
	for _, i := range random.Perm(len(fixtures))[:8] {
		testkit.Check(os.CopyFS(u.path(fmt.Sprint("service", i)), os.DirFS(fixtures[i])))
	}
	return u
}

func TestWarmEqualsCold(t *testing.T) {
	t.Parallel()
	random := newRandom()
	var u *user
	for round := range *rounds {
		if round%4 == 0 { // before the edits have worn the project away
			u = mixedProject(t, random)
			u.report("scan")
		}
		files := u.filesIn(".")
		for _, i := range random.Perm(len(files))[:4] {
			path, info := files[i], testkit.Must(os.Stat(files[i]))
			lines := strings.SplitAfter(string(testkit.Must(os.ReadFile(path))), "\n")
			switch a, b := random.IntN(len(lines)), random.IntN(len(lines)); random.IntN(4) {
			case 0:
				testkit.Check(os.Remove(path))
			case 1:
				testkit.Check(os.Rename(path, filepath.Join(filepath.Dir(path), "moved_"+filepath.Base(path))))
			default: // neither the size nor the time tells of this edit
				lines[a], lines[b] = lines[b], lines[a]
				testkit.Check(os.WriteFile(path, []byte(strings.Join(lines, "")), 0o644))
				testkit.Check(os.Chtimes(path, info.ModTime(), info.ModTime()))
			}
		}
		u.write(views(1, 1)) // so that a finding is left to block
		u.same("the warm scan", u.report("scan", "--no-cache"), u.report("scan"))
	}
}

func TestShardsEqualOneRun(t *testing.T) {
	t.Parallel()
	random := newRandom()
	for range (*rounds + 1) / 2 {
		u, count := mixedProject(t, random), 2+random.IntN(4)
		merge := []string{"merge"}
		for _, i := range random.Perm(count) {
			merge = append(merge, fmt.Sprint("../shard", i))
			u.finish(u.command("scan", "--shard", fmt.Sprintf("%d/%d", i+1, count), "-o", merge[len(merge)-1]))
		}
		u.same(fmt.Sprint(count, " shards"), u.report("scan"), u.report(merge...))
	}
}

func TestAnyCoreCountGivesTheSameResult(t *testing.T) {
	t.Parallel()
	random := newRandom()
	for range (*rounds + 1) / 2 {
		u := mixedProject(t, random)
		on := func(cores int) report {
			u.env = append(u.env, fmt.Sprint("GOMAXPROCS=", cores))
			return u.report("scan", "--no-cache", "--min-confidence", "low")
		}
		cores := 2 + random.IntN(15)
		u.same(fmt.Sprint(cores, " cores"), on(1), on(cores))
	}
}
