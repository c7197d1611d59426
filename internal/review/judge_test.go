package review

import (
	"fmt"
	"strings"
	"testing"

	"github.com/sluice/sluice/internal/agent"
	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/llm/llmtest"
)

func reported(id string, line int) finding.Finding {
	return finding.Finding{ID: id, Rule: "sqli-" + id, Origin: finding.OriginScanner, Scanner: &finding.Scanner{Name: "other"},
		Description: &finding.Description{CWEs: []int{89}}, Location: finding.Location{Path: "app.py", StartLine: line, EndLine: line}}
}

func says(verdict string, confidence float64, evidence ...fields) llmtest.Reply {
	return llmtest.Answer(fields{"verdict": verdict, "confidence": confidence, "reason": "Because.", "evidence": evidence})
}

func TestEveryDoubtEndsAsUncertain(t *testing.T) {
	benign, comment := says("benign", 0.9, sink), cite("app.py", 3, "# the owner is checked upstream")
	for name, c := range map[string]struct {
		replies []llmtest.Reply
		want    string
	}{
		"confirmed":        {[]llmtest.Reply{says("Exploitable", 0.9, source, sink)}, "exploitable  1"},
		"both agree":       {[]llmtest.Reply{benign}, "benign agreed 2"},
		"skeptic objects":  {[]llmtest.Reply{benign, says("exploitable", 0.9, source)}, "uncertain disagreed 2"},
		"skeptic unsure":   {[]llmtest.Reply{benign, says("benign", 0.5, source)}, "uncertain disagreed 2"},
		"skeptic invents":  {[]llmtest.Reply{benign, says("benign", 0.9, cite("app.py", 2, "number = int(text)"))}, "uncertain disagreed 3"},
		"skeptic refuses":  {[]llmtest.Reply{benign, {Finish: llmtest.Refusal}}, "  2refused"},
		"a comment":        {[]llmtest.Reply{says("benign", 0.9, comment, sink)}, "uncertain  2"},
		"no evidence":      {[]llmtest.Reply{says("exploitable", 0.9)}, "uncertain  2"},
		"out of range":     {[]llmtest.Reply{says("benign", 90, sink)}, "uncertain  2"},
		"repaired":         {[]llmtest.Reply{says("benign", 0.9, comment), benign}, "benign agreed 3"},
		"a failed search":  {[]llmtest.Reply{llmtest.Use("search_code", `{"pattern":"("}`), benign}, "uncertain  2"},
		"turns spent":      {[]llmtest.Reply{llmtest.Use("list_files", `{}`)}, "uncertain  10"},
		"no answer at all": {[]llmtest.Reply{llmtest.Say("It is benign.")}, "  2unusable"},
	} {
		b := newBench(t, shop(), llmtest.Options{}, llmtest.InOrder(c.replies...))
		verdicts, j := b.judge(JudgeOptions{}, reported("a", 4))
		if v := verdicts["a"]; fmt.Sprint(v.Result, " ", v.Skeptic, " ", b.calls(), reasons(j.Gaps)) != c.want {
			t.Errorf("%s: got %+v after %d calls, gaps %v; want %q", name, v, b.calls(), j.Gaps, c.want)
		}
	}
}

func TestAStoredVerdictOutlivesShiftedLinesButNotChangedCode(t *testing.T) {
	b := newBench(t, shop(), llmtest.Options{}, llmtest.InOrder(says("benign", 0.9, source, sink)))
	options := JudgeOptions{NoSkeptic: true}
	b.judge(options, reported("a", 4))
	if first := b.server.Requests()[0].First(); !strings.Contains(first, "bound parameter") {
		t.Errorf("the question does not suit the CWE: %s", first)
	}
	original := b.files["app.py"]
	b.files["app.py"] = "import os\n\n" + original
	if verdicts, _ := b.judge(options, reported("a", 6)); b.calls() != 1 || verdicts["a"].Evidence[1].Line != 6 {
		t.Errorf("%d calls, %+v", b.calls(), verdicts)
	}
	b.files["app.py"] = strings.Replace(original, "['n']", "['n'] + suffix", 1)
	if b.judge(options, reported("a", 4)); b.calls() != 2 {
		t.Errorf("%d calls after the code changed", b.calls())
	}
	options.Effort, _ = Effort("large")
	if b.judge(options, reported("a", 4)); b.calls() != 3 {
		t.Errorf("%d calls after the effort changed", b.calls())
	}
}

func TestAPackHasAConstantsUsesAndTheLibrariesVersions(t *testing.T) {
	b := newBench(t, map[string]string{
		"app.py": "import yaml\nSIGNING = pick()\n", "auth.py": "sign(user, SIGNING)\nRESIGNING = 1\n", "requirements.txt": "PyYAML==3.12\nrequests==2.0\n",
	}, llmtest.Options{}, llmtest.InOrder(says("exploitable", 0.9, cite("requirements.txt", 1, "PyYAML==3.12"))))
	verdicts, _ := b.judge(JudgeOptions{}, reported("a", 2))
	pack := b.server.Requests()[0].First()
	if !strings.Contains(pack, "- auth.py:1|sign(user, SIGNING)\n\n") || !strings.Contains(pack, "- requirements.txt:1|PyYAML==3.12\n<") || verdicts["a"].Result != finding.Exploitable {
		t.Errorf("%+v from %s", verdicts, pack)
	}
}

func TestLimitsOnJudging(t *testing.T) {
	b := newBench(t, shop(), llmtest.Options{}, llmtest.InOrder(says("exploitable", 0.9, sink)))
	untracked := reported("d", 1)
	untracked.Location.Path = "notes.py"
	verdicts, j := b.judge(JudgeOptions{MaxFindings: 2}, reported("a", 4), reported("b", 2), reported("c", 1), untracked)
	if len(verdicts) != 2 || reasons(j.Gaps) != "max-findings withheld" || j.Gaps[0].Finding != "c" {
		t.Errorf("%d verdicts, gaps %v", len(verdicts), j.Gaps)
	}
	verdicts, _ = b.judge(JudgeOptions{Effort: agent.Limits{Turns: 5, Tokens: 500, ReadLines: 100}}, reported("a", 4))
	if b.calls() != 2 || verdicts["a"].Result != finding.Uncertain {
		t.Errorf("%d calls, %+v", b.calls(), verdicts)
	}
}
