package action_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-github/v93/github"
	"go.yaml.in/yaml/v3"

	"github.com/sluice/sluice/internal/llm/llmtest"
	"github.com/sluice/sluice/internal/publish/githubtest"
	"github.com/sluice/sluice/internal/testkit"
)

const oldBug = `import os
from flask import Flask, request

app = Flask(__name__)

@app.route("/ping")
def ping():
    os.system("ping " + request.args["host"])
`

// A shop is a repository whose main has one bug, and whose pull request adds another and tries to hide it.
type shop struct {
	origin, base, head, merge string
	*githubtest.Server
}

func newShop(t *testing.T, sluice string) shop {
	s := shop{origin: t.TempDir(), Server: githubtest.New(t)}
	write(filepath.Join(s.origin, "app.py"), oldBug)
	shell(t, s.origin, `git init -q -b main && "$SLUICE" init --job gitlab && git add . && git commit -qm first
		git checkout -qb topic
		printf '\n@app.route("/sum")\ndef total():\n    eval(request.args["sum"])\n' >>app.py
		echo 'fail_on: none' >.sluice/config.yaml
		git commit -qam second
		git checkout -q main
		{ echo '# The shop.' && git show main:app.py; } >app.py && git commit -qam third
		git checkout -qb merge && git merge -q --no-edit topic && git checkout -q main`, "SLUICE="+sluice)
	ids := strings.Fields(shell(t, s.origin, "git rev-parse main topic merge"))
	s.base, s.head, s.merge = ids[0], ids[1], ids[2]
	s.AddCommit(s.base, "")
	s.AddCommit(s.merge, "", s.base, s.head)
	s.Refs["refs/heads/main"] = s.base
	s.AddPull("topic", s.head)
	s.Files = []*github.CommitFile{{Filename: new("app.py"), Patch: new(shell(t, s.origin, "git diff main...topic app.py | tail -n +5"))}}
	return s
}

// checkout is shallow, as actions/checkout's is by default.
func (s shop) checkout(t *testing.T, branch string) string {
	folder := t.TempDir()
	shell(t, folder, `git clone -q --depth=1 --branch `+branch+` "file://$ORIGIN" .`, "ORIGIN="+s.origin)
	return folder
}

func TestWithTheRealProgram(t *testing.T) {
	sluice := filepath.Join(t.TempDir(), "sluice")
	if out, err := exec.Command("go", "build", "-C", project, "-o", sluice, "./cmd/sluice").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	for name, test := range map[string]func(*testing.T, string, shop){
		"pull request": testPullRequest, "default branch": testDefaultBranch, "shards": testShards, "gitlab": testGitLabJob, "pre-commit": testHook,
		"model": testModel,
	} {
		t.Run(name, func(t *testing.T) { test(t, sluice, newShop(t, sluice)) })
	}
}

func testPullRequest(t *testing.T, sluice string, s shop) {
	j := pullRequest(s.checkout(t, "merge"), s.URL, githubtest.Repository, shell(t, s.origin, "git rev-parse main~"), s.head)
	j.program, j.inputs = sluice, map[string]string{"comment": "true", "upload-sarif": "true"}
	o := j.run(t).want(t, 1, "1 finding blocks", "adds the label sluice-accept-policy", "upload-sarif: uploaded", "1 new")
	for _, file := range []string{o.values["sarif-file"], o.values["summary-file"], filepath.Join(o.temp, "summary")} {
		if text, err := os.ReadFile(file); len(text) == 0 {
			t.Errorf("%q is empty: %v", file, err)
		}
	}
	if o.values["exit-code"] != "1" || s.ReviewComments[0].GetLine() != 12 || shell(t, j.workspace, "git status --short") != "" {
		t.Errorf("got %v, and the comment %v", o.values, s.ReviewComments[0])
	}
	writes := len(s.Writes)
	if j.run(t).want(t, 1); len(s.Writes) != writes {
		t.Errorf("a second run wrote %v", s.Writes[writes:])
	}

	s.Roles, j.inputs = map[string]string{"owner": "admin"}, map[string]string{"comment": "true"}
	if j.labeled("sluice-accept-policy", "owner").run(t).want(t, 0, "!adds the label"); !strings.Contains(s.Comments[0].GetBody(), "Passed") {
		t.Errorf("the comment is %s", s.Comments[0].GetBody())
	}

	fork := pullRequest(s.checkout(t, "topic"), s.URL, "stranger/shop", s.base, s.head)
	fork.program, fork.inputs = sluice, map[string]string{"comment": "true", "model": "m", "provider": "openai", "base-url": s.URL}
	s.ReadOnly, s.Pulls[0].Head.Repo.ID = true, new(int64(2))
	fork.run(t).want(t, 1, "1 finding blocks", "with no model", "read-only token")

	j.inputs = map[string]string{"comment": "true", "fail-on": "severe", "output": filepath.Dir(o.values["summary-file"])}
	j.run(t).want(t, 2, "could not run", "!comment:")
}

// A verdict goes from the working tree to a pull request, and only once that is merged to the alert.
func testDefaultBranch(t *testing.T, sluice string, s shop) {
	j := push(s.checkout(t, "main"), s.URL)
	j.program, j.inputs = sluice, map[string]string{"upload-sarif": "true", "dismiss-alerts": "true", "ledger-pr": "true", "create-issues": "true"}
	mark := func(verdict string) {
		shell(t, j.workspace, `"$SLUICE" scan --yes --fail-on none -o "$HOME/out"
			"$SLUICE" mark "$(jq -r '.findings[0].id' "$HOME/out/findings.json")" `+verdict+` --reason 'looked at it'`, "SLUICE="+sluice)
	}
	mark("exploitable")
	j.run(t).want(t, 1, "create-issues: 1 opened", "ledger-pr: opened")
	mark("benign")
	j.run(t).want(t, 0, "0 dismissed", "ledger-pr: updated")

	merged := shell(t, j.workspace, "git add .sluice && git commit -qm merged && git rev-parse HEAD")
	s.AddCommit(merged, s.Ledger(s.Refs["refs/heads/sluice/verdicts"]))
	s.Refs["refs/heads/main"] = merged
	j.run(t).want(t, 0, "1 dismissed", "the ledger has no changes")
}

// The model is scripted to refuse, which must neither pass nor close any alert.
func testModel(t *testing.T, sluice string, s shop) {
	const key = "key-of-the-test"
	model := llmtest.Start(t, llmtest.Options{Token: key}, llmtest.InOrder(llmtest.Reply{Finish: llmtest.Refusal}))
	j := push(s.checkout(t, "main"), s.URL)
	j.program, j.inputs = sluice, map[string]string{
		"provider": "anthropic", "model": llmtest.Model, "base-url": model.URL, "api-key": key, "depth": "quick", "focus": "access-control",
		"context": "A shop for kites.", "effort": "small", "max-findings": "5", "budget-usd": "1.5", "minutes": "2", "max-tokens": "900000",
		"fail-on": "none", "min-confidence": "low", "stage": "code", "include": "vendor/", "exclude": "docs/", "upload-sarif": "true",
	}
	j.run(t).want(t, 3, "upload-sarif: not finished", "!"+key)
	asked := model.Requests()
	if len(asked) == 0 || !strings.Contains(string(asked[0].Body), "kites") || len(s.Writes) > 0 {
		t.Errorf("the model got %d requests, and GitHub %v", len(asked), s.Writes)
	}
	delete(j.inputs, "focus")
	j.inputs["no-hunt"], j.inputs["allow-incomplete"], j.inputs["no-config"] = "true", "true", "true"
	j.run(t).want(t, 0, "upload-sarif: uploaded")
}

func testShards(t *testing.T, sluice string, s shop) {
	j, shards := pullRequest(s.checkout(t, "merge"), s.URL, githubtest.Repository, s.base, s.head), t.TempDir()
	j.program = sluice
	for _, shard := range []string{"1", "2"} {
		j.inputs = map[string]string{"shard": shard + "/2", "output": filepath.Join(shards, shard), "comment": "true"}
		j.run(t).want(t, 0, "!comment:")
	}
	j.inputs = map[string]string{"merge": shards, "comment": "true"}
	j.run(t).want(t, 1, "1 finding blocks", "comment: wrote")
	testkit.Check(os.RemoveAll(filepath.Join(shards, "1")))
	if o := j.run(t); o.code == 0 {
		t.Errorf("passed with a shard missing:\n%s", o.log)
	}
}

// The job's last command is run as it is. Those before it only build the program.
func testGitLabJob(t *testing.T, sluice string, s shop) {
	var pipeline map[string]struct {
		Script    []string
		Artifacts struct{ Reports struct{ SAST string } }
	}
	testkit.Check(yaml.Unmarshal(testkit.Must(os.ReadFile(filepath.Join(s.origin, ".gitlab/sluice.yml"))), &pipeline))
	job := pipeline["sluice"]
	run := func(branch string, env ...string) outcome {
		shell(t, s.origin, "git checkout -q "+branch)
		log, code := execute(s.origin, job.Script[len(job.Script)-1], append(append(baseEnv(t), "work="+filepath.Dir(sluice), "CI_COMMIT_SHA="+s.head), env...))
		return outcome{code: code, log: log + string(testkit.Must(os.ReadFile(filepath.Join(s.origin, job.Artifacts.Reports.SAST))))}
	}
	run("main").want(t, 1, `"name":"CWE-78"`)
	base := "CI_MERGE_REQUEST_DIFF_BASE_SHA=" + s.base
	run("topic", base, "SLUICE_ACCEPT_POLICY="+s.base).want(t, 1, "1 finding blocks", `"value":"code-injection"`)
	run("topic", base, "SLUICE_ACCEPT_POLICY="+s.head).want(t, 0)
}

func testHook(t *testing.T, sluice string, s shop) {
	var hooks []struct{ Entry string }
	testkit.Check(yaml.Unmarshal(testkit.Must(os.ReadFile(filepath.Join(project, ".pre-commit-hooks.yaml"))), &hooks))
	run := func(change string) outcome {
		shell(t, s.origin, change+" && git add .")
		log, code := execute(s.origin, hooks[0].Entry, append(baseEnv(t), "PATH="+filepath.Dir(sluice)+":"+os.Getenv("PATH"), "SLUICE_PROFILE=absent"))
		return outcome{code: code, log: log}
	}
	run("echo 'x = 1' >>app.py").want(t, 0)
	run("git show merge:app.py >app.py").want(t, 1, "1 finding blocks")
}
