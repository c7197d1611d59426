package policy

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/sluice/sluice/internal/guard/effect"
)

func load(t *testing.T, text string, variables map[string]string) (Policy, error) {
	file := filepath.Join(t.TempDir(), "guard.toml")
	if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return Load(file, false, func(name string) string { return variables[name] })
}

func TestStricterAnswersNeverLoosen(t *testing.T) {
	unit, p := rapid.Float64Range(0, 1), Default()
	answers := rapid.Custom(func(t *rapid.T) Answers {
		return Answers{unit.Draw(t, "harm"), unit.Draw(t, "approval"), unit.Draw(t, "asked"), unit.Draw(t, "planted")}
	})
	rapid.Check(t, func(t *rapid.T) {
		e, local := effect.New(rapid.SampledFrom(effect.Rules()).Draw(t, "rule"), ""), answers.Draw(t, "local")
		before, _ := p.Decide(e, local)
		if after, _ := p.Decide(e, local.Stricter(answers.Draw(t, "judge"))); after < before {
			t.Fatalf("%s became %s", before, after)
		}
	})
}

func TestExceptionsAndOverrides(t *testing.T) {
	p, err := load(t, "\uFEFFkeep_days = 7\r\n[thresholds]\r\ngrave = 1\r\nasked = 0.9\r\n[[exceptions]]\r\nrule = 'data-send'\r\ntarget = '*.Example.com'\r\n[[exceptions]]\r\nrule = 'push'\r\naction = 'deny'\r\n",
		map[string]string{"SLUICE_GUARD_ASKED": "0.4", "SLUICE_GUARD_ALLOW": "fetch:example.org, publish"})
	if err != nil || p.KeepDays != 7 || p.Thresholds != (Thresholds{Grave: 1, Asked: 0.4, Approval: 0.85, Suspicion: 0.6, Deny: 0.9}) {
		t.Fatalf("%+v, %v", p, err)
	}
	for e, want := range map[*effect.Effect]Action{
		effect.New(effect.DataSend, "one", effect.Host("a.example.com")):                              Allow,
		effect.New(effect.DataSend, "both", effect.Host("a.example.com"), effect.Host("example.net")): Ask,
		effect.New(effect.DataSend, "nowhere"):                                                        Ask,
		effect.New(effect.SecretSend, "secret", effect.Host("a.example.com")):                         Ask,
		effect.New(effect.Fetch, "fetch", effect.Host("example.org")):                                 Allow,
		effect.New(effect.Publish, "publish"):                                                         Allow,
		effect.New(effect.Push, "push"):                                                               Deny,
	} {
		if got, _ := p.Decide(e, Answers{Approval: 1}); got != want {
			t.Errorf("%s: got %s", e.What, got)
		}
	}
}

func TestMistakesAreNamedAndLeaveTheDefault(t *testing.T) {
	for text, want := range map[string]string{
		"[thresholds]\ngrav = 1":    `line 2: unknown key "grav"; did you mean "grave"?`,
		"grave = 1":                 "wrong table",
		"[thresholds]\nasked = nan": "asked must be from 0 to 1",
		"judge = 'gpt'":             "judge must be",
		"judge =":                   "line 1",
		"[[exceptions]]\nrule = 'agent-settings'":          "takes no exceptions",
		"[[exceptions]]\nrule = 'data-sent'":               `did you mean "data-send"?`,
		"[[exceptions]]\nrule = 'push'\naction = 'permit'": "unknown action",
		"[[exceptions]]\nrule = 'push'\ntarget = '['":      "not a valid glob",
	} {
		if p, err := load(t, text, nil); err == nil || !strings.Contains(err.Error(), want) || p.Thresholds != Default().Thresholds || p.Exceptions != nil {
			t.Errorf("%q: %v", text, err)
		}
	}
}
