package install

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sluice/sluice/internal/guard/client"
)

func write(t *testing.T, text string) string {
	file := filepath.Join(t.TempDir(), "settings.json")
	if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return file
}

func read(t *testing.T, file string) string {
	text, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestAddingTwiceIsOnceAndRemovingRestores(t *testing.T) {
	const theirs = "{\n\t\"z\": 12345678901234567890,\n\t\"version\": 1,\n\t\"hooks\": {\n\t\t\"PreToolUse\": [\n\t\t\t{\"hooks\": [{\"command\": \"lint && echo <ok>\"}]}\n\t\t],\n\t\t\"Stop\": []\n\t},\n\t\"a\": \"é\"\n}\n"
	for _, c := range []client.Client{client.Claude, client.Codex, client.Cursor, client.Gemini} {
		for _, before := range []string{theirs, "\uFEFF" + strings.ReplaceAll(theirs, "\n", "\r\n"), `{"version":1}`, "{\n  // why\n  \"version\": 1 // one\n}\n"} {
			file := write(t, before)
			if changed, err := Add(c, file, "/old place/sluice"); !changed || err != nil {
				t.Fatal(changed, err)
			}
			if _, err := Add(c, file, "sluice"); err != nil {
				t.Fatal(err)
			}
			once := read(t, file)
			if strings.Count(once, `"sluice guard hook --client `+string(c)+`"`) != len(entries(c, "")) || strings.Contains(once, "old place") || json.Valid([]byte(before)) && !json.Valid([]byte(once)) {
				t.Errorf("%s: after adding:\n%s", c, once)
			}
			if changed, err := Add(c, file, "sluice"); changed || err != nil || read(t, file) != once {
				t.Errorf("%s: adding again gave %v, %v", c, changed, err)
			}
			if changed, err := Remove(file); !changed || err != nil || read(t, file) != before {
				t.Errorf("%s: removing gave %v, %v:\n%s", c, changed, err, read(t, file))
			}
		}
	}
}

func TestRemovingSparesWhatSharesAGroup(t *testing.T) {
	file := write(t, `{"hooks":{"PreToolUse":[{"hooks":[{"command":"mine"},{"command":"log; sluice guard hook --client claude"},{"command":"sluice guard hook --client claude"}]}]}}`)
	if _, err := Remove(file); err != nil || read(t, file) != `{"hooks":{"PreToolUse":[{"hooks":[{"command":"mine"},{"command":"log; sluice guard hook --client claude"}]}]}}` {
		t.Error(err, read(t, file))
	}
}

func TestAFileThatIsNotUnderstoodIsLeftAlone(t *testing.T) {
	for _, before := range []string{`{"a":`, `[]`, `{"hooks":[]}`, `{"hooks":{"PreToolUse":{}}}`} {
		file := write(t, before)
		if _, err := Add(client.Claude, file, "sluice"); err == nil || read(t, file) != before {
			t.Errorf("%s: %v", before, err)
		}
	}
}

func TestLinks(t *testing.T) {
	target, project := write(t, "{}"), t.TempDir()
	link := fileUnder(client.Claude, project)
	if err := errors.Join(os.Mkdir(filepath.Dir(link), 0o700), os.Symlink(target, link)); err != nil {
		t.Skip(err)
	}
	if _, err := ProjectFile(client.Claude, project); err == nil {
		t.Error("a project's link to a file outside it was accepted")
	}
	if _, err := Add(client.Claude, link, "sluice"); err != nil || !strings.Contains(read(t, target), "guard hook") {
		t.Errorf("the user's link was not written through: %v", err)
	}
	if info, err := os.Stat(target); err != nil || info.Mode().Perm() != 0o600 {
		t.Errorf("the mode changed: %v", err)
	}
}

func TestTurnedOff(t *testing.T) {
	for text, want := range map[string]string{`{"disableAllHooks": true}`: "disableAllHooks", `{"disableAllHooks": false}`: "", `{"hooksConfig": {"enabled": false}}`: "hooksConfig.enabled", `{}`: ""} {
		if got := TurnedOff(write(t, text)); got != want {
			t.Errorf("%s: got %q", text, got)
		}
	}
}
