package highlight

import (
	"strings"
	"testing"
)

// paint writes a letter for each character's class.
func paint(name, text string) string {
	var lines []string
	lexer := New(name)
	for line := range strings.SplitSeq(text, "\n") {
		var letters []byte
		for _, class := range lexer.Line([]rune(line)) {
			letters = append(letters, ".csnkf"[class])
		}
		lines = append(lines, string(letters))
	}
	return strings.Join(lines, "\n")
}

func TestClasses(t *testing.T) {
	for _, c := range []struct{ name, text, want string }{
		{"a.py", `if f("#\"", 12): # é`, `kk.f.sssss..nn...ccc`},
		{"python", "x = '''a\n\nb''' + y", "....ssss\n\nssss...."},
		{"dir.py/A.JS", "/* a\n*/ b // c", "cccc\ncc...cccc"},
		{"a.go", "'open\nif", "sssss\nkk"},
		{"notes.txt", `if "a"`, "......"},
	} {
		if got := paint(c.name, c.text); got != c.want {
			t.Errorf("%s: %q is\n%s, want\n%s", c.name, c.text, got, c.want)
		}
	}
}

func FuzzLine(f *testing.F) {
	f.Add("a.js", "`a\\\n/*'\"\\")
	f.Add("a.py", `""""\`)
	f.Fuzz(func(t *testing.T, name, text string) {
		if got := paint(name, text); len(got) != len([]rune(text)) {
			t.Errorf("%q is painted %q", text, got)
		}
	})
}
