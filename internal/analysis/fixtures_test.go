package analysis

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/sluice/sluice/internal/finding"
)

// readProject returns the files of a folder by their paths in it.
func readProject(t testing.TB, dir string) map[string]string {
	t.Helper()
	files := map[string]string{}
	err := fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := os.ReadFile(filepath.Join(dir, path))
		// A fixture's go.mod is stored under another name, so that it does not split this module.
		files[strings.TrimSuffix(path, ".fixture")] = string(text)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func analyze(t testing.TB, options Options, files map[string]string) *Result {
	t.Helper()
	a, err := New(options)
	if err != nil {
		t.Fatal(err)
	}
	defer a.Close()
	for path, text := range files {
		if Language(path) == "" && !Describes(path) {
			continue
		}
		if added := a.Add(t.Context(), path, []byte(text)); added.Err != nil || added.Partial != "" {
			t.Fatalf("%s: %v %s", path, added.Err, added.Partial)
		}
	}
	result, err := a.Solve(t.Context(), func(path string) ([]byte, error) { return []byte(files[path]), nil })
	if err != nil {
		t.Fatal(err)
	}
	for _, gap := range result.Gaps {
		t.Errorf("gap: %+v", gap)
	}
	return result
}

func fixtureFolders(t testing.TB) []string {
	folders, err := filepath.Glob("testdata/*/*")
	if err != nil || len(folders) == 0 {
		t.Fatalf("no fixtures: %v", err)
	}
	return folders
}

func TestFixtures(t *testing.T) {
	for _, dir := range fixtureFolders(t) {
		t.Run(filepath.ToSlash(dir[len("testdata/"):]), func(t *testing.T) {
			t.Parallel()
			files := readProject(t, dir)
			checkExpectations(t, dir, files, analyze(t, Options{}, files))
			t.Run("outlines", func(t *testing.T) { checkExpectations(t, dir, files, analyze(t, Options{outlinesOnly: true}, files)) })
			t.Run("proofs", func(t *testing.T) { checkExpectations(t, dir, files, analyze(t, Options{Proofs: true}, files)) })
		})
	}
}

func TestEverySpecHasAFixture(t *testing.T) {
	specs, _ := filepath.Glob("spec/library/*/*.yaml")
	for _, spec := range specs {
		dir := filepath.Join("testdata", strings.TrimSuffix(spec[len("spec/library/"):], ".yaml"))
		if _, err := os.Stat(dir); err != nil {
			t.Errorf("%s has no fixture at %s", spec, dir)
		}
	}
}

var (
	wantComment  = regexp.MustCompile(`(?://|#|/\*|<!--|<%#|<%--|\{#|\{\{!|\{\{--|@\*)\s*want ((?:[a-z][a-z/-]+ ?)+)`)
	routeComment = regexp.MustCompile(`(?://|#|/\*)\s*route ([A-Z,]+)(?: ([^ ]+))?(?: ([^#/]*[^#/ *]))?`)
)

func checkExpectations(t *testing.T, dir string, files map[string]string, result *Result) {
	unexpected := slices.Clone(result.Findings)
	expectations := 0
	for _, path := range slices.Sorted(maps.Keys(files)) {
		for i, line := range strings.Split(files[path], "\n") {
			here := func(at finding.Location) bool { return at.Path == path && at.StartLine == i+1 }
			place := fmt.Sprintf("%s/%s:%d", dir, path, i+1)
			if match := wantComment.FindStringSubmatch(line); match != nil {
				for want := range strings.FieldsSeq(match[1]) {
					expectations++
					id, confidence, exact := strings.Cut(want, "/")
					at := slices.IndexFunc(unexpected, func(f finding.Finding) bool {
						return here(f.Location) && f.Rule == id && (exact && f.Confidence.String() == confidence || !exact && f.Confidence > finding.ConfidenceLow)
					})
					if at < 0 {
						t.Errorf("%s: missing %s: %s", place, want, strings.TrimSpace(line))
					} else {
						unexpected = slices.Delete(unexpected, at, at+1)
					}
				}
			}
			for _, match := range routeComment.FindAllStringSubmatch(line, -1) {
				expectations++
				checkRoute(t, place, match[1], match[2], match[3], slices.DeleteFunc(slices.Clone(result.Routes), func(r finding.Route) bool { return !here(r.Location) }))
			}
		}
	}
	for _, f := range unexpected {
		if f.Confidence > finding.ConfidenceLow {
			line := strings.Split(files[f.Location.Path], "\n")[f.Location.StartLine-1]
			t.Errorf("%s/%s:%d: unexpected %s/%s %v: %s", dir, f.Location.Path, f.Location.StartLine, f.Rule, f.Confidence, f.Doubts, strings.TrimSpace(line))
		}
	}
	if expectations == 0 {
		t.Errorf("%s expects nothing", dir)
	}
}

// checkRoute compares guards by their names, without their arguments.
func checkRoute(t *testing.T, place, method, path, guards string, routes []finding.Route) {
	var have []string
	for _, route := range routes {
		var names []string
		for _, guard := range route.Guards {
			name, _, _ := strings.Cut(guard, "(")
			names = append(names, name)
		}
		if route.Method == method && (path == "" || route.Path == path) && (guards == "" || strings.Join(names, ",") == guards) {
			return
		}
		have = append(have, fmt.Sprint(route.Method, " ", route.Path, " ", strings.Join(names, ",")))
	}
	t.Errorf("%s: missing route %s %s %s; have %q", place, method, path, guards, have)
}
