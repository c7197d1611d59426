package action_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sluice/sluice/internal/publish/githubtest"
	"github.com/sluice/sluice/internal/testkit"
)

// These tests put a program that prints its arguments in Sluice's place.
func withEcho(t *testing.T, j job, inputs map[string]string) job {
	j.workspace, j.program, j.inputs = t.TempDir(), filepath.Join(t.TempDir(), "echo"), inputs
	shell(t, j.workspace, "git init -q && git commit -q --allow-empty -m first")
	write(j.program, `#!/bin/sh
printf '<%s>' "$@"
echo " key=${SLUICE_AUTH_TOKEN-unset} hook=${SLUICE_NOTIFY_WEBHOOK-unset} token=${GITHUB_TOKEN-}${INPUT_GITHUB_TOKEN-}."
case $2 in --output=*) echo '{"run_id": "r1", "status": "completed"}' >"${2#*=}/summary.json" ;; esac
[ "$1" != publish ] || exit "${PUBLISH_FAILS-0}"`)
	// The whole project would only take longer to hash.
	j.actionPath = t.TempDir()
	shell(t, j.actionPath, `ln -s "$P/internal" internal && cp "$P/go.mod" .`, "P="+project)
	return j
}

func TestInputsNeverBecomeShell(t *testing.T) {
	const attack = `a b'"; touch pwned; $(touch pwned) ` + "`touch pwned` * $HOME"
	own := " triage merge output version cache policy-label github-token api-key notify-webhook category extra-args "
	inputs, wants := map[string]string{}, []string{"<--><" + attack + "><-x>", "<--two><a b><$(touch><pwned)><*>"}
	for name, input := range loadAction().Inputs {
		if input.Default != "false" && !strings.Contains(own, " "+name+" ") && name != "paths" {
			inputs[name], wants = attack, append(wants, "<--"+name+"="+attack+">")
		}
	}
	inputs["paths"], inputs["extra-args"] = attack+"\r\n\n  -x\n", "--two 'a b'\r\n$(touch pwned) *"
	j := withEcho(t, push("", ""), inputs)
	j.run(t).want(t, 0, wants...)
	if _, err := os.Stat(filepath.Join(j.workspace, "pwned")); err == nil {
		t.Error("an input was run")
	}
	for _, s := range loadAction().Runs.Steps {
		if strings.Contains(s.Run, "${{") {
			t.Errorf("the step %q puts an expression in its script", s.Name)
		}
	}
}

func TestSwitchesAndSecrets(t *testing.T) {
	inputs := map[string]string{"model": "m", "api-key": "k", "notify-webhook": "h", "category": "c"}
	for name, input := range loadAction().Inputs {
		if input.Default == "false" {
			inputs[name] = "True"
		}
	}
	withEcho(t, push("", ""), inputs).run(t).want(t, 0, "<db><update>", "<--yes>", "!--diff", "<--no-config><--allow-incomplete><--record>", "<--no-hunt><--> key=k hook=h token=.",
		"<publish><--upload-sarif><--dismiss-alerts><--ledger-pr><--create-issues><--category=c><--><r1> key=unset hook=unset token="+githubtest.Token)
	withEcho(t, pullRequest("", "", githubtest.Repository, "b", "h"), inputs).run(t).want(t, 0,
		"<--diff=b>", "!--yes", "!--accept", "!--record", "<--model=m>", "<--comment>", "!--create-issues")
	withEcho(t, pullRequest("", "", "stranger/shop", "b", "h"), inputs).run(t).want(t, 0, "::notice", "<--no-model>", "!--model", "!key=k")
	bot := withEcho(t, pullRequest("", "", githubtest.Repository, "b", "h"), inputs)
	bot.env = map[string]string{"GITHUB_ACTOR": "dependabot[bot]", "PUBLISH_FAILS": "2"}
	bot.run(t).want(t, 2, "<--no-model>", "publishing did not finish")
	withEcho(t, push("", ""), map[string]string{"triage": "a.sarif\nb c.sarif"}).run(t).want(t, 0, "<triage>", "<--><a.sarif><b c.sarif> key=unset", "!<publish>")
}

func TestBadInputs(t *testing.T) {
	for want, inputs := range map[string]map[string]string{
		"true or false":  {"upload-sarif": "yes"},
		"unclosed quote": {"extra-args": `"a`},
		"not both":       {"paths": "a", "triage": "b"},
		"must be a":      {"version": "a b"},
	} {
		withEcho(t, push("", ""), inputs).run(t).want(t, 2, want)
	}
	j := withEcho(t, push("", ""), nil)
	j.event = "pull_request_target"
	j.run(t).want(t, 2, "Use pull_request", "!<scan>")
}

func TestOnlyAMaintainersFreshLabelAcceptsPolicy(t *testing.T) {
	server := githubtest.New(t)
	j := withEcho(t, pullRequest("", server.URL, githubtest.Repository, "b", "h"), nil)
	const accepts = "<--accept-policy-changes>"
	for _, c := range []struct{ label, sender, role, want string }{
		{"sluice-accept-policy", "author", "admin", accepts},
		{"sluice-accept-policy", "author", "maintain", accepts},
		{"sluice-accept-policy", "peer", "write", accepts},
		{"sluice-accept-policy", "author", "write", "!" + accepts},
		{"sluice-accept-policy", "peer", "triage", "!" + accepts},
		{"sluice-accept-policy", "labeler[bot]", "none", "!" + accepts},
		{"bug", "peer", "admin", "!" + accepts},
	} {
		server.Roles = map[string]string{c.sender: c.role}
		j.labeled(c.label, c.sender).run(t).want(t, 0, c.want)
	}
	j.inputs = map[string]string{"github-token": "wrong"}
	j.labeled("sluice-accept-policy", "peer").run(t).want(t, 0, "!"+accepts, "does not count")
}

func TestOnlyTrustedBranchesSaveTheCache(t *testing.T) {
	for _, c := range []struct {
		event, ref, protected string
		saves                 int
	}{
		{"push", "refs/heads/main", "false", 1},
		{"push", "refs/heads/release", "true", 1},
		{"push", "refs/heads/topic", "false", 0},
		{"pull_request", "refs/pull/1/merge", "false", 0},
		{"issue_comment", "refs/heads/main", "true", 0},
	} {
		j := withEcho(t, push("", ""), nil)
		j.event, j.ref, j.env = c.event, c.ref, map[string]string{"GITHUB_REF_PROTECTED": c.protected}
		if o := j.run(t).want(t, 0); len(o.saved) != c.saves {
			t.Errorf("%v saved %v", c, o.saved)
		}
	}
}

func TestVersionPicksWhatIsBuilt(t *testing.T) {
	j := withEcho(t, push("", ""), nil)
	j.program = ""
	shell(t, j.actionPath, `git init -q && mkdir -p cmd/sluice && printf 'module m\ngo 1.26.0\n' >go.mod
		for v in v1 v2; do
			echo "package main; func main() { println(\"built $v\") }" >cmd/sluice/main.go
			git add . && git commit -qm $v && git tag $v
		done`)
	j.env = map[string]string{"GOCACHE": strings.TrimSpace(string(testkit.Must(exec.Command("go", "env", "GOCACHE").Output())))}
	own := j.run(t).want(t, 0, "built v2")
	j.inputs = map[string]string{"version": "v1"}
	if picked := j.run(t).want(t, 0, "built v1"); picked.saved[0] == own.saved[0] || picked.values["steps.prepare.outputs.go-version"] != "1.26" {
		t.Errorf("got %v after %v", picked.values, own.saved)
	}
	j.inputs = map[string]string{"version": "v3"}
	j.run(t).want(t, 2, "Cannot fetch the version v3")
}
