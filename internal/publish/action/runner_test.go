// Package action_test runs action.yml and its script as GitHub's runner would.
package action_test

import (
	"cmp"
	"encoding/json"
	"errors"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"github.com/sluice/sluice/internal/publish/githubtest"
	"github.com/sluice/sluice/internal/testkit"
)

type action struct {
	Inputs  map[string]struct{ Default string }
	Outputs map[string]struct{ Value string }
	Runs    struct{ Steps []step }
}

type step struct {
	ID    string            `yaml:"id,omitempty"`
	Name  string            `yaml:"name"`
	If    string            `yaml:"if,omitempty"`
	Uses  string            `yaml:"uses,omitempty"`
	Shell string            `yaml:"shell,omitempty"`
	Run   string            `yaml:"run,omitempty"`
	With  map[string]string `yaml:"with,omitempty"`
	Env   map[string]string `yaml:"env,omitempty"`
}

var project = testkit.Must(filepath.Abs("../../.."))

func loadAction() (a action) {
	testkit.Check(yaml.Unmarshal(testkit.Must(os.ReadFile(filepath.Join(project, "action.yml"))), &a))
	return a
}

func write(path, text string) {
	testkit.Check(os.MkdirAll(filepath.Dir(path), 0o777))
	testkit.Check(os.WriteFile(path, []byte(text), 0o777))
}

// baseEnv has what git, Go and a C compiler need, and nothing that names a model or a server.
func baseEnv(t *testing.T) []string {
	env := []string{"HOME=" + t.TempDir(), "PATH=" + os.Getenv("PATH"), "GOPROXY=off", "GOTOOLCHAIN=local", "GIT_ALLOW_PROTOCOL=file"}
	for _, role := range []string{"AUTHOR", "COMMITTER"} {
		env = append(env, "GIT_"+role+"_NAME=a", "GIT_"+role+"_EMAIL=a@example.com")
	}
	return env
}

// shell runs a script that must succeed.
func shell(t *testing.T, folder, script string, env ...string) string {
	t.Helper()
	out, code := execute(folder, script, append(baseEnv(t), env...))
	if code != 0 {
		t.Fatalf("%s\n%s", script, out)
	}
	return strings.TrimSpace(out)
}

func execute(folder, script string, env []string) (output string, code int) {
	cmd := exec.Command("bash", "-eo", "pipefail", "-c", script)
	cmd.Dir, cmd.Env = folder, env
	out, err := cmd.CombinedOutput()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return string(out), exit.ExitCode()
	}
	return string(testkit.Must(out, err)), 0
}

// A job is one use of the action.
type job struct {
	workspace, actionPath string
	// program is in the cache. With none, the action builds one.
	program     string
	api         string
	event, ref  string
	payload     map[string]any
	inputs, env map[string]string
	// uses is the repository and ref that the step names. A local action has neither.
	uses struct{ repository, ref string }
}

type outcome struct {
	code int
	log  string
	// values are the inputs and outputs, by the names that expressions use.
	values map[string]string
	// saved are the keys of what went into the cache.
	saved []string
	temp  string
}

func (j job) run(t *testing.T) outcome {
	t.Helper()
	a := loadAction()
	o := outcome{temp: t.TempDir(), values: map[string]string{
		"github.token": githubtest.Token, "github.action_repository": j.uses.repository, "github.action_ref": j.uses.ref}}
	expand := func(text string) string {
		return regexp.MustCompile(`\$\{\{ \S+ \}\}`).ReplaceAllStringFunc(text, func(name string) string { return o.values[strings.Trim(name, "${ }")] })
	}
	for name, input := range a.Inputs {
		o.values["inputs."+name] = expand(input.Default)
	}
	for name, value := range j.inputs {
		if _, ok := a.Inputs[name]; !ok {
			t.Fatalf("the action has no input %s", name)
		}
		o.values["inputs."+name] = value
	}
	file := func(name string) string { return filepath.Join(o.temp, name) }
	write(file("event"), string(testkit.Must(json.Marshal(j.payload))))
	runner := map[string]string{
		"GITHUB_ACTIONS": "true", "GITHUB_ACTION_PATH": cmp.Or(j.actionPath, project), "GITHUB_WORKSPACE": j.workspace,
		"GITHUB_API_URL": j.api, "GITHUB_SERVER_URL": j.api, "GITHUB_REPOSITORY": githubtest.Repository, "GITHUB_ACTOR": "author",
		"GITHUB_EVENT_NAME": j.event, "GITHUB_EVENT_PATH": file("event"), "GITHUB_REF": j.ref,
		"GITHUB_JOB": "sluice", "GITHUB_RUN_ID": "1", "GITHUB_RUN_ATTEMPT": "1", "RUNNER_OS": "Linux", "RUNNER_ARCH": "X64", "RUNNER_TEMP": o.temp,
		"GITHUB_OUTPUT": file("output"), "GITHUB_PATH": file("path"), "GITHUB_STEP_SUMMARY": file("summary"),
	}
	maps.Copy(runner, j.env)
	for _, s := range a.Runs.Steps {
		if !o.holds(s.If) {
			continue
		}
		switch {
		case s.ID == "program" && j.program != "":
			testkit.Check(os.Symlink(j.program, filepath.Join(expand(s.With["path"]), "sluice")))
			o.values["steps.program.outputs.cache-hit"] = "true"
		case strings.HasPrefix(s.Uses, "actions/cache/save@"):
			o.saved = append(o.saved, expand(s.With["key"]))
		case s.Run != "":
			env := baseEnv(t)
			for name, value := range runner {
				env = append(env, name+"="+value)
			}
			for name, value := range s.Env {
				env = append(env, name+"="+expand(value))
			}
			write(file("output"), "")
			log, code := execute(j.workspace, expand(s.Run), env)
			o.log, o.code = o.log+log, cmp.Or(o.code, code)
			for line := range strings.Lines(string(testkit.Must(os.ReadFile(file("output"))))) {
				name, value, _ := strings.Cut(strings.TrimSuffix(line, "\n"), "=")
				o.values["steps."+s.ID+".outputs."+name] = value
			}
		}
	}
	for name, output := range a.Outputs {
		o.values[name] = expand(output.Value)
	}
	return o
}

// holds evaluates the conditions that action.yml uses: always() and comparisons, joined by &&.
func (o outcome) holds(condition string) bool {
	if o.code != 0 && !strings.Contains(condition, "always()") {
		return false
	}
	for term := range strings.SplitSeq(condition, " && ") {
		if words := strings.Fields(term); len(words) == 3 && (o.values[words[0]] == strings.Trim(words[2], "'")) != (words[1] == "==") {
			return false
		}
	}
	return true
}

// want checks the exit code, and that the log has each text, or lacks it if it starts with "!".
func (o outcome) want(t *testing.T, code int, texts ...string) outcome {
	t.Helper()
	if o.code != code {
		t.Fatalf("exit code %d, want %d:\n%s", o.code, code, o.log)
	}
	for _, text := range texts {
		if text, lacks := strings.CutPrefix(text, "!"); strings.Contains(o.log, text) == lacks {
			t.Fatalf("the log should have %q: %v\n%s", text, !lacks, o.log)
		}
	}
	return o
}

func push(workspace, api string) job {
	return job{workspace: workspace, api: api, event: "push", ref: "refs/heads/main",
		payload: map[string]any{"repository": map[string]any{"default_branch": "main"}}}
}

// pullRequest is a job for pull request 1, which "author" opened from the repository named by from.
func pullRequest(workspace, api, from, base, head string) job {
	j := push(workspace, api)
	j.event, j.ref, j.payload["action"] = "pull_request", "refs/pull/1/merge", "synchronize"
	j.payload["pull_request"] = map[string]any{
		"number": 1, "user": map[string]any{"login": "author"}, "labels": []any{map[string]any{"name": "sluice-accept-policy"}},
		"base": map[string]any{"sha": base}, "head": map[string]any{"sha": head, "repo": map[string]any{"full_name": from}},
	}
	return j
}

func (j job) labeled(label, sender string) job {
	j.payload = maps.Clone(j.payload)
	j.payload["action"], j.payload["label"], j.payload["sender"] = "labeled", map[string]any{"name": label}, map[string]any{"login": sender}
	return j
}
