//go:build unix

package abuse

import (
	"encoding/json"
	"path/filepath"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/sluice/sluice/internal/testkit"
)

// Each of the inventory's fixtures is a project with manifests and lockfiles.
func TestEditorsAndLockfiles(t *testing.T) {
	t.Parallel()
	files := map[string]string{}
	for _, name := range testkit.Must(filepath.Glob("../supply/inventory/testdata/*.txtar")) {
		for _, file := range testkit.Must(txtar.ParseFile(name)).Files {
			files[filepath.Join(filepath.Base(name), file.Name)] = string(file.Data)
		}
	}
	u := newUser(t, files)
	packages := func() []any {
		u.run(0, append(scanDeps, "--allow-incomplete", "--sbom", "../sbom.json")...)
		var sbom struct{ Components []any }
		testkit.Check(json.Unmarshal([]byte(u.read("../sbom.json")), &sbom))
		return sbom.Components
	}
	want := packages()
	if len(want) < 50 {
		t.Fatalf("%d packages are too few to show anything", len(want))
	}
	for editor, save := range editors {
		for name, text := range files {
			u.write(map[string]string{name: save(text)})
		}
		u.same(editor, want, packages())
	}
}
