package patch

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestGitAppliesRandomPatches(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 5))
	folder := t.TempDir()
	var all strings.Builder
	want := map[string]string{}
	for n := range 300 {
		var lines []string
		for i := range 1 + random.IntN(25) {
			lines = append(lines, fmt.Sprintf("line %d", i%7))
		}
		end, mark := []string{"\n", "\r\n"}[random.IntN(2)], []string{"", "\uFEFF"}[random.IntN(2)]
		old := mark + strings.Join(lines, end)
		if len(lines) == 1 || random.IntN(2) == 0 {
			old += end
		}
		var edits []Edit
		var expected []string
		next := 1
		for first := 1 + random.IntN(len(lines)+1); first <= len(lines)+1; first = next + random.IntN(12) {
			e := Edit{First: first, Last: min(first-1+random.IntN(3), len(lines)), Lines: []string{"new", "newer"}[:random.IntN(3)]}
			if e.Last < e.First || first == 1 {
				e.Lines = []string{"inserted"}
			}
			expected, edits, next = slices.Concat(expected, lines[next-1:first-1], e.Lines), append(edits, e), e.Last+1
			if next > len(lines) {
				break
			}
		}
		name := fmt.Sprintf([]string{"%d.py", "with space %d.py", "日本\"%d.py"}[n%3], n)
		diff, patched, err := File(name, []byte(old), edits, func(int) bool { return false })
		if err != nil {
			t.Fatal(err)
		}
		if whole := mark + strings.Join(append(expected, lines[next-1:]...), end); strings.TrimSuffix(string(patched), end) != whole {
			t.Fatalf("%q with %v gives %q, want %q", old, edits, patched, whole)
		}
		all.WriteString(diff)
		want[name] = string(patched)
		if err := os.WriteFile(filepath.Join(folder, name), []byte(old), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	git := exec.Command("git", "apply", "--whitespace=nowarn")
	git.Dir, git.Stdin = folder, strings.NewReader(all.String())
	git.Env = append(os.Environ(), "GIT_CONFIG_GLOBAL="+os.DevNull, "GIT_CEILING_DIRECTORIES="+filepath.Dir(folder))
	if out, err := git.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	for name, text := range want {
		if got, _ := os.ReadFile(filepath.Join(folder, name)); string(got) != text {
			t.Errorf("%s is %q, want %q", name, got, text)
		}
	}
}

func TestAPatchShowsNoSecret(t *testing.T) {
	old := []byte("a\nkey\nb\nc\nd\n")
	private := func(line int) bool { return line == 2 }
	diff, _, err := File("f", old, []Edit{{First: 4, Last: 4, Lines: []string{"C"}}}, private)
	if want := "@@ -3,3 +3,3 @@\n b\n-c\n+C\n d\n"; err != nil || !strings.HasSuffix(diff, want) {
		t.Errorf("got %q, %v", diff, err)
	}
	if _, _, err := File("f", old, []Edit{{First: 3, Last: 3}}, private); err == nil || !strings.Contains(err.Error(), "line 2") {
		t.Errorf("got %v", err)
	}
}
