package eval

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/sluice/sluice"
	"github.com/sluice/sluice/internal/llm/llmtest"
	"github.com/sluice/sluice/internal/report"
	"github.com/sluice/sluice/internal/run"
)

func TestCasesGiveNoHints(t *testing.T) {
	hint := regexp.MustCompile(`(?i)\b(un)?safe|vuln|secure|inject|exploit|attack|bug|\bbad|good|(^|\s)(//|#|/\*)`)
	for _, file := range txtar.Parse(cases).Files {
		if word := hint.FindString(file.Name + "\n" + string(file.Data)); word != "" {
			t.Errorf("%s has %q", file.Name, word)
		}
	}
}

// A scripted model knows the labels, and is as good or as bad as it is told to be.
type scripted struct {
	folder    string
	labels    []Label
	hunts     bool
	dismisses func(Label) bool
}

// cite quotes the longest line of a case.
func (s scripted) cite(l Label) map[string]any {
	text, _ := os.ReadFile(filepath.Join(s.folder, l.File))
	lines := strings.Split(string(text), "\n")
	longest := slices.MaxFunc(lines, func(a, b string) int { return len(a) - len(b) })
	return map[string]any{"file": l.File, "line": slices.Index(lines, longest) + 1, "quote": strings.TrimSpace(longest)}
}

func (s scripted) reply(r llmtest.Request) llmtest.Reply {
	pack := r.First()
	if strings.Contains(pack, "# The area") {
		examined, found := []any{}, []any{}
		for _, m := range regexp.MustCompile(`(?m)^## (\S+).*\n(\d+)\|(.*)`).FindAllStringSubmatch(pack, -1) {
			examined = append(examined, map[string]any{"file": m[1], "line": m[2], "quote": m[3], "note": "read"})
		}
		for _, l := range s.labels {
			if s.hunts && l.Vulnerable && strings.Contains(pack, "## "+l.File) {
				step := s.cite(l)
				step["note"] = "here"
				found = append(found, map[string]any{"title": "A bug", "explanation": "It is one.", "recommendation": "Mend it.",
					"cwe": l.CWEs[0], "severity": "high", "confidence": "high", "trace": []any{step}})
			}
		}
		return llmtest.Answer(map[string]any{"examined": examined, "findings": found})
	}
	first := slices.MinFunc(s.labels, func(a, b Label) int {
		return strings.Index(pack+a.File, a.File) - strings.Index(pack+b.File, b.File)
	})
	verdict := "exploitable"
	if s.dismisses(first) {
		verdict = "benign"
	}
	return llmtest.Answer(map[string]any{"verdict": verdict, "confidence": 0.95, "reason": "The cited line decides it.", "evidence": []any{s.cite(first)}})
}

func TestThreshold(t *testing.T) {
	folder, labels, err := Unpack(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	right, never, always := func(l Label) bool { return !l.Vulnerable }, func(Label) bool { return false }, func(Label) bool { return true }
	for name, c := range map[string]struct {
		model  scripted
		review sluice.Review
		exit   int
		says   string
	}{
		"right":               {scripted{hunts: true, dismisses: right}, sluice.Review{}, run.ExitPass, "12 of 12 bugs"},
		"finds nothing":       {scripted{dismisses: right}, sluice.Review{}, run.ExitBlocked, "not good enough"},
		"only asked to judge": {scripted{dismisses: right}, sluice.Review{NoHunt: true}, run.ExitPass, "The hunt was not tested"},
		"dismisses nothing":   {scripted{hunts: true, dismisses: never}, sluice.Review{}, run.ExitBlocked, "not good enough"},
		"dismisses all":       {scripted{dismisses: always}, sluice.Review{NoHunt: true}, run.ExitBlocked, "real bug dismissed"},
		"out of tokens":       {scripted{hunts: true, dismisses: right}, sluice.Review{MaxTokens: 100}, run.ExitIncomplete, "No score"},
	} {
		t.Run(name, func(t *testing.T) {
			c.model.folder, c.model.labels = folder, labels
			server := llmtest.Start(t, llmtest.Options{}, c.model.reply)
			c.review.Model = sluice.Model{BaseURL: server.URL, Model: "test-model"}
			result, err := sluice.Scan(t.Context(), sluice.Options{Paths: []string{folder}, Review: &c.review})
			if err != nil {
				t.Fatal(err)
			}
			r := Evaluate(labels, result, Matching{})
			r.Grade()
			var page strings.Builder
			if err := report.Sections(&page, r.Page(report.Options{}, true), report.Options{}); err != nil {
				t.Fatal(err)
			}
			t.Log(page.String())
			if r.ExitCode != c.exit || !strings.Contains(page.String(), c.says) || (r.Score == nil) != (c.exit == run.ExitIncomplete) {
				t.Errorf("exit %d, want %d and %q", r.ExitCode, c.exit, c.says)
			}
			if slices.ContainsFunc(server.Requests(), func(r llmtest.Request) bool { return strings.Contains(string(r.Body), "model only") }) {
				t.Error("the model saw the labels")
			}
		})
	}
}
