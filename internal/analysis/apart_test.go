package analysis

import "testing"

func TestApart(t *testing.T) {
	for _, test := range []struct {
		named []string
		path  string
		want  bool
	}{
		{[]string{"a.py"}, "b.ts", true},
		{[]string{"a.py"}, "b.py", false},
		{[]string{"a.py"}, "page.html", false},
		{[]string{"a.js"}, "b.ts", false},
		{[]string{"a.py", "a.go"}, "b.go", false},
		{[]string{"a.py", "page.html"}, "b.go", false},
		{[]string{"a.py", "yarn.lock"}, "b.js", false},
		{[]string{"bin/tool"}, "b.py", false},
	} {
		if got := Apart(test.named)(test.path); got != test.want {
			t.Errorf("%s beside %v: got %v", test.path, test.named, got)
		}
	}
}
