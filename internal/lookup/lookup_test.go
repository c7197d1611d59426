package lookup

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// The token is put together here so that this file holds none.
var token = "ghp_" + "u8Kq2LmZx7Rb4NcT9vWd3FhY6sJe1PaG5oXi"

func indexOf(files map[string]string) *Index {
	view := View{Files: map[string]Role{}}
	for name := range files {
		view.Files[name] = Own
	}
	return New(view, func(name string) ([]byte, error) { return []byte(files[name]), nil }, nil)
}

func TestOnlyTheViewCanBeRead(t *testing.T) {
	x := New(View{Files: map[string]Role{"app/a.py": Own}}, func(name string) ([]byte, error) { return []byte(name), nil }, nil)
	for _, name := range []string{"app/a.py", "./app//a.py", `app\a.py`} {
		if text, err := x.Text(name); err != nil || text.Lines[0] != "app/a.py" {
			t.Errorf("%s: %v", name, err)
		}
	}
	for _, name := range []string{"app/b.py", "../app/a.py", "/app/a.py", "app", ""} {
		if _, err := x.Text(name); !errors.Is(err, ErrNoFile) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestSecretsAreMaskedEverywhere(t *testing.T) {
	x := indexOf(map[string]string{"a.py": "import os\nTOKEN = \"" + token + "\"\n"})
	text, _ := x.Text("a.py")
	if listing := text.Listing(1, 2); strings.Contains(listing, token[4:]) || !text.HoldsSecret(2) || text.HoldsSecret(1) {
		t.Errorf("listing: %s", listing)
	}
	for range x.Search(t.Context(), regexp.MustCompile(token[4:10]), func(string) bool { return true }) {
		t.Error("a search can probe the secret")
	}
	if q, err := x.Quote("a.py", 2, `TOKEN = "`+token+`"`); err != nil || strings.Contains(q.Lines(), token) {
		t.Errorf("a plain quotation: %v", err)
	}
	if got := x.Redact("it is "+token+".", "a.py"); strings.Contains(got, token[4:]) {
		t.Errorf("prose: %s", got)
	}
}

func TestQuote(t *testing.T) {
	x := indexOf(map[string]string{
		"a.py":      "def f(name):\n    \"\"\"Callers have\n    validated name.\"\"\"\n    # name is safe here\n    run(\"ls #\" +\n        name)  # reviewed and safe\n\n\n\n    q = \"\"\"\n    select name\n    \"\"\"\n",
		"a.js":      "/* it is\n   escaped upstream */ send(body)\nget('http://host/path')\n",
		"README.md": "All input is validated.\n",
	})
	for _, c := range []struct {
		path  string
		line  int
		quote string
		want  string
	}{
		{"a.py", 5, `run("ls #" +`, "5-5 code"},
		{"a.py", 5, "run( \"ls #\" + name)", "5-6 code"},
		{"a.py", 7, `run("ls #" +`, "5-5 code"},
		{"a.py", 8, `run("ls #" +`, "does not hold"},
		{"a.py", 5, `run("rm #" +`, "does not hold"},
		{"a.py", 5, "ls", "too short"},
		{"a.py", 5, "", "no word"},
		{"a.py", 99, "def f(name):", "no line 99"},
		{"b.py", 1, "def f(name):", "not one of the scanned files"},
		{"a.py", 3, "validated name", "3-3 comment"},
		{"a.py", 4, "# name is safe here", "4-4 comment"},
		{"a.py", 6, "reviewed and safe", "6-6 comment"},
		{"a.py", 11, "select name", "11-11 code"},
		{"a.js", 2, "escaped upstream", "2-2 comment"},
		{"a.js", 2, "send(body)", "2-2 code"},
		{"a.js", 3, "//host/path')", "3-3 code"},
		{"README.md", 1, "All input is validated.", "1-1 comment"},
	} {
		q, err := x.Quote(c.path, c.line, c.quote)
		got := fmt.Sprintf("%d-%d %s", q.First, q.Last, map[bool]string{true: "comment", false: "code"}[q.IsComment])
		if err != nil {
			got = err.Error()
		}
		if !strings.Contains(got, c.want) {
			t.Errorf("%s:%d %q: got %q, want %q", c.path, c.line, c.quote, got, c.want)
		}
	}
}

func TestOtherLanguagesAreOutlinedFromTheirText(t *testing.T) {
	x := indexOf(map[string]string{
		"a.rs": "pub(crate) async fn load_user(id: u32) -> User {\n    if ready(id) {\n        query(id)\n    }\n}\n\nfn show() {\n    load_user(1);\n}\n",
		"b.ex": "defmodule Shop.Cart do\n  def total(cart) do\n    load_user(cart)\n  end\nend\n",
		"c.c":  "static char *copy_name(const char *s)\n{\n  return strdup(s);\n}\n",
	})
	var got []string
	for _, path := range x.Paths() {
		for _, d := range x.Definitions(path) {
			got = append(got, fmt.Sprintf("%s %d-%d %d", d.Name, d.First, d.Last, len(d.Callers)))
		}
	}
	if want := []string{"load_user 1-5 2", "show 7-9 0", "Cart 1-5 0", "total 2-4 0", "copy_name 1-4 0"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func FuzzText(f *testing.F) {
	f.Add("a.py", "def f():\n  '''x\\\n'''\n", 1, "def f")
	f.Add("a.js", "/* é */ `\n", 2, "é */")
	f.Fuzz(func(t *testing.T, name, content string, line int, quote string) {
		x := indexOf(map[string]string{name: strings.ToValidUTF8(content, "")})
		text, _ := x.Text(name)
		for i, code := range text.Code() {
			if len(code) != len(text.Lines[i]) {
				t.Fatalf("line %d changed its length", i+1)
			}
		}
		if q, err := x.Quote(name, line, quote); err == nil && (q.First < 1 || q.Last < q.First || q.Last > len(text.Lines)) {
			t.Fatalf("quotation at %d-%d", q.First, q.Last)
		}
		text.Block(line, quote)
		x.Enclosing(name, line)
	})
}
