package glob

import (
	"strings"
	"testing"
)

func TestSelects(t *testing.T) {
	for _, c := range []struct{ patterns, selected, spared string }{
		{"legacy/", "legacy/a.py x/legacy/b/c.py", "legacy legacy2/a.py"},
		{"/legacy", "legacy legacy/a.py", "x/legacy/a.py"},
		{"./legacy/  ", "legacy/a.py", "x/legacy/a.py"},
		{"*.gen.py", "a.gen.py x/.b.gen.py", "agen.py"},
		{"a/*.py", "a/b.py", "a/b/c.py x/a/b.py"},
		{"a/**/z.py", "a/z.py a/b/c/z.py", "b/a/z.py"},
		{"a/**", "a/b a/b/c", "a"},
		{"legacy/\n!legacy/api/", "legacy/a.py", "legacy/api/a.py"},
		{"*\n!*/\n!*.py", "a/b.js", "a/b.py"},
		{"{a,b}.py", "{a,b}.py", "a.py"},
		{"# note\n\n\\#a\n\\!b", "#a !b", "note b"},
	} {
		list, err := ParseFile("f", []byte(c.patterns))
		if err != nil {
			t.Fatal(err)
		}
		for files, want := range map[string]bool{c.selected: true, c.spared: false} {
			for file := range strings.FieldsSeq(files) {
				if got := list.Selects(file); got != want {
					t.Errorf("%q selects %s = %v", c.patterns, file, got)
				}
			}
		}
	}
}

func TestBadPatternIsNamedAndTheRestKept(t *testing.T) {
	list, err := ParseFile("f", []byte("a\n[b\nc"))
	if err == nil || !strings.HasPrefix(err.Error(), `f:2: "[b"`) || !list.Selects("c") {
		t.Errorf("got %v, %v", list, err)
	}
}

func FuzzParseFile(f *testing.F) {
	f.Add("a/**/[b-c]?\\ \n!{d}/", "a/b/c")
	f.Fuzz(func(t *testing.T, patterns, file string) {
		list, _ := ParseFile("f", []byte(patterns+"\n!x"))
		if list.Selects(file + "/x") {
			t.Error("the last pattern did not win")
		}
	})
}
