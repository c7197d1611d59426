package sluice_test

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"regexp"
	"strings"
	"testing"
)

// layers reads the row of each package from the table in docs/architecture.md. The root package is "sluice".
func layers(t *testing.T) map[string]int {
	page, err := os.ReadFile("docs/architecture.md")
	if err != nil {
		t.Fatal(err)
	}
	_, table, _ := strings.Cut(string(page), "| Packages | Job |\n")
	table, _, _ = strings.Cut(table, "\n\n")
	rows := map[string]int{}
	for i, row := range strings.Split(table, "\n") {
		for _, name := range regexp.MustCompile("`([^`]+)`").FindAllStringSubmatch(strings.Split(row, "|")[1], -1) {
			rows[name[1]] = i
		}
	}
	return rows
}

func TestImportsPointDown(t *testing.T) {
	const module = "github.com/sluice/sluice"
	rows := layers(t)
	rowOf := func(folder string) int {
		name := strings.TrimPrefix(folder, "internal/")
		if folder == "." {
			name = "sluice"
		}
		top, _, nested := strings.Cut(name, "/")
		for _, listed := range []string{name, top + "/*", top} {
			if row, ok := rows[listed]; ok && (nested || listed == name) {
				return row
			}
		}
		t.Fatalf("docs/architecture.md does not list %s", folder)
		return 0
	}
	apart := regexp.MustCompile(`^internal/analysis/(taint internal/analysis/lang/|lang\S* internal/analysis/(taint|spec))`)
	err := fs.WalkDir(os.DirFS("."), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && (entry.Name() == "testdata" || name == "examples" || name == "scripts" || name == "internal/eval/cases"):
			return fs.SkipDir
		case path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go"):
			return nil
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		for _, imported := range file.Imports {
			if rest, ours := strings.CutPrefix(strings.Trim(imported.Path.Value, `"`), module); ours {
				from, to := path.Dir(name), path.Clean("."+rest)
				if rowOf(to) < rowOf(from) || apart.MatchString(from+" "+to) {
					t.Errorf("%s imports %s", name, to)
				}
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}
