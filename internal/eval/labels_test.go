package eval

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

const header = "file,start_line,end_line,cwe,vulnerable\n"

func load(t *testing.T, text string) ([]Label, error) {
	t.Helper()
	folder := t.TempDir()
	if err := os.Mkdir(filepath.Join(folder, "app"), 0o700); err != nil {
		t.Fatal(err)
	}
	for name, content := range map[string]string{"labels": text, "app/a.py": "1\n2\n3\n"} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return Load(filepath.Join(folder, "labels"), folder)
}

func TestLabelsAsPeopleSaveThem(t *testing.T) {
	plain := header + "app/a.py,2,2,\"78,77\",true\napp/a.py,0,0,89,false\n"
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(plain)
	want := []Label{{File: "app/a.py", StartLine: 2, EndLine: 2, CWEs: []int{78, 77}, Vulnerable: true}, {File: "app/a.py", CWEs: []int{89}}}
	for name, text := range map[string]string{
		"plain":    plain,
		"windows":  "\ufeff" + strings.ReplaceAll(plain, "\n", "\r\n"),
		"utf-16":   wide,
		"tabs":     "# a \"comment\nnote\tfile\tstart_line\tend_line\tcwe\tvulnerable\nsays \"x\"\tapp/a.py\t2\t2\t78,77\ttrue\n\n\tapp/a.py\t0\t0\t89\tfalse",
		"european": "sep=;\nFile;Start Line;End Line;CWE;Vulnerable;\n.\\app\\a.py;2;;CWE-78, CWE-77;TRUE;\n;;;;;\napp/a.py;0;0;89;FALSE;\n",
		"quoted":   "\"# one, two\",,,,\n" + strings.TrimSpace(header) + ",note\napp/a.py, 2.0, 2E+00, \"78;77\", yes,\"two\nlines\"\napp/a.py,0,0,89,0\n",
	} {
		got, err := load(t, text)
		for i := range got {
			got[i].Line = 0
		}
		if err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %v, %v", name, got, err)
		}
	}
}

func TestMistakesNameTheirLine(t *testing.T) {
	for text, want := range map[string]string{
		"":                               "has no labels",
		header:                           "has no labels",
		"# c\nfile,line,cwe\n":           `:2: the header has no column "start_line"`,
		"cwe," + header:                  `:1: the header has the column "cwe" twice`,
		header + "\napp/a.py,1,1,89":     ":3: the row has 4 cells",
		header + "app/a.py,1,1,78,1,yes": ":2: the row has 6 cells",
		header + "../a.py,1,1,89,true":   ":2: file is",
		header + "a.py,1,1,89,true":      ":2: cannot read a.py",
		header + "app/a.py,4,4,89,true":  ":2: app/a.py ends at line 3",
		header + "app/a.py,,,89,true":    ":2: start_line is",
		header + "app/a.py,0,2,89,true":  ":2: start_line is 0",
		header + "app/a.py,2,1,89,true":  ":2: end_line is",
		header + "app/a.py,1,1,xss,true": ":2: cwe is",
		header + "app/a.py,1,1,89,":      ":2: vulnerable is",
		header + "app/a.py,1,1,89,true\napp/a.py,1,1,89,false":                               ":3: line 2 says the opposite",
		strings.TrimSpace(header) + ",note\napp/a.py,1,1,89,true,\"x\napp/a.py,2,2,89,true,": ":2: a quotation mark is not closed",
	} {
		if _, err := load(t, text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(header + "a.py,1,2,\"CWE-78, 77\",true\n")
	f.Fuzz(func(t *testing.T, text string) {
		labels, _ := Parse("labels", []byte(text))
		for _, l := range labels {
			if !filepath.IsLocal(l.File) || l.EndLine < l.StartLine || len(l.CWEs) == 0 {
				t.Errorf("accepted %v", l)
			}
		}
	})
}
