package inventory

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"
	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"github.com/sluice/sluice/internal/repo"
	"github.com/sluice/sluice/internal/supply"
)

func TestMain(m *testing.M) {
	os.Setenv("GOENV", "off")
	os.Setenv("NPM_CONFIG_USERCONFIG", os.DevNull)
	os.Setenv("GOPRIVATE", "*.corp.example")
	os.Unsetenv("GONOPROXY")
	os.Unsetenv("GONOSUMDB")
	os.Exit(m.Run())
}

func write(t testing.TB, folder string, files ...txtar.File) *repo.Repo {
	t.Helper()
	if err := txtar.Write(&txtar.Archive{Files: files}, folder); err != nil {
		t.Fatal(err)
	}
	r, err := repo.Open(t.Context(), []string{folder})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { r.Close() })
	return r
}

func named(name, text string) txtar.File { return txtar.File{Name: name, Data: []byte(text)} }

func readAll(t testing.TB, tree repo.Tree) *Inventory {
	return Read(t.Context(), tree, tree.List(t.Context()).Files)
}

func describe(inv *Inventory) string {
	var text strings.Builder
	for _, d := range inv.Dependencies {
		words := []string{fmt.Sprintf("%s:%d", d.Path, d.Line), d.Name, d.Version, string(d.Relation)}
		for i, word := range []string{"via=" + d.Via, "dev", "private", "local"} {
			if []bool{d.Via != "", d.Development, d.Private && !d.Local, d.Local}[i] {
				words = append(words, word)
			}
		}
		fmt.Fprintln(&text, strings.Join(strings.Fields(strings.Join(words, " ")), " "))
	}
	for _, p := range inv.Own {
		fmt.Fprintln(&text, "own", p.Name)
	}
	for _, g := range inv.Gaps {
		fmt.Fprintf(&text, "%s %s: %s\n", g.Kind, g.Path, g.Reason)
	}
	return text.String()
}

// fixtures returns the archives in testdata. The last file of each is the inventory of the others.
func fixtures(t testing.TB) map[string][]txtar.File {
	names, _ := filepath.Glob("testdata/*.txtar")
	all := map[string][]txtar.File{}
	for _, name := range names {
		archive, err := txtar.ParseFile(name)
		if err != nil {
			t.Fatal(err)
		}
		all[filepath.Base(name)] = archive.Files
	}
	if len(all) == 0 {
		t.Fatal("no fixtures")
	}
	return all
}

func TestFormats(t *testing.T) {
	crlf := func(data []byte) []byte { return bytes.ReplaceAll(data, []byte("\n"), []byte("\r\n")) }
	savings := map[string]func([]byte) []byte{
		"plain": func(data []byte) []byte { return data },
		"CRLF":  crlf,
		"BOM":   func(data []byte) []byte { return append([]byte("\uFEFF"), data...) },
		"UTF-16": func(data []byte) []byte {
			wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(crlf(data))
			return wide
		},
	}
	for name, files := range fixtures(t) {
		for saving, save := range savings {
			t.Run(name+"/"+saving, func(t *testing.T) {
				var saved []txtar.File
				for _, file := range files[:len(files)-1] {
					saved = append(saved, txtar.File{Name: file.Name, Data: save(file.Data)})
				}
				if diff := cmp.Diff(string(files[len(files)-1].Data), describe(readAll(t, write(t, t.TempDir(), saved...)))); diff != "" {
					t.Error(diff)
				}
			})
		}
	}
}

func TestUserScopesArePrivate(t *testing.T) {
	settings := filepath.Join(t.TempDir(), "npmrc")
	if err := os.WriteFile(settings, []byte("registry=https://cache.example\r\n@corp:registry=https://npm.corp.example\r\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	t.Setenv("NPM_CONFIG_USERCONFIG", settings)
	found := readAll(t, write(t, t.TempDir(), named("package.json", `{"dependencies":{"@corp/a":"1.0.0","b":"1.0.0"}}`))).Dependencies
	if len(found) != 2 || !found[0].Private || found[1].Private {
		t.Errorf("only @corp/a is private, got %+v", found)
	}
}

func TestIsManifest(t *testing.T) {
	for name, want := range map[string]bool{
		"go.mod": true, "api/App.CSPROJ": true, "requirements/base.txt": true, "dev-requirements.txt": true, "pylock.web.toml": true,
		"notes.txt": false, "main.go": false, "node_modules/a/package.json": false, "x/vendor/a/b/composer.json": false,
	} {
		if IsManifest(name) != want {
			t.Errorf("IsManifest(%q) is not %v", name, want)
		}
	}
}

func TestMemberBringsInItsLockfile(t *testing.T) {
	files := fixtures(t)["yarn.txtar"]
	inv := Read(t.Context(), write(t, t.TempDir(), files...), []string{"berry/packages/api/package.json"})
	if !slices.Contains(inv.Manifests, "berry/yarn.lock") || len(inv.Gaps) > 0 || len(inv.Dependencies) == 0 {
		t.Errorf("read %v:\n%s", inv.Manifests, describe(inv))
	}
}

func TestRevision(t *testing.T) {
	folder := t.TempDir()
	write(t, folder, named("base.txt", "flask==1.0\n"), named("requirements.txt", "-r base.txt\n"))
	for _, arguments := range []string{"init -q", "add .", "-c user.name=t -c user.email=t@example.com -c commit.gpgsign=false commit -qm first"} {
		if output, err := exec.Command("git", append([]string{"-C", folder}, strings.Fields(arguments)...)...).CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, output)
		}
	}
	if err := os.WriteFile(filepath.Join(folder, "base.txt"), []byte("flask==2.0.1\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	r := write(t, folder)
	commit, _ := r.State(t.Context(), nil)
	snapshot, err := r.Snapshot(t.Context(), commit)
	if err != nil {
		t.Fatal(err)
	}
	for want, tree := range map[string]repo.Tree{"base.txt:1 flask 1.0\n": snapshot, "base.txt:1 flask 2.0.1\n": r} {
		if got := describe(readAll(t, tree)); !strings.HasPrefix(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestReadsStayInside(t *testing.T) {
	outer := t.TempDir()
	write(t, outer, named("secret.txt", "secret==1.0\n"), named("repo/requirements.txt", "-r ../secret.txt\n"))
	if err := os.Symlink("../secret.txt", filepath.Join(outer, "repo", "dev-requirements.txt")); err != nil {
		t.Skip(err)
	}
	want := "unreadable dev-requirements.txt: it points outside the scanned tree\nunreadable requirements.txt: requirements.txt includes a file from outside the repository\n"
	if got := describe(readAll(t, write(t, filepath.Join(outer, "repo")))); got != want {
		t.Error(got)
	}
}

func TestDeepNestingIsRefused(t *testing.T) {
	deep := strings.Repeat("[", 8<<20)
	files := []txtar.File{named("a/pom.xml", "<project>"+strings.Repeat("<a>", 1<<18)), named("a/package-lock.json", deep), named("a/bun.lock", deep),
		named("a/Cargo.lock", "a = "+deep), named("a/uv.lock", "a = "+strings.Repeat("{a=", 4<<20)), named("a/poetry.lock", strings.Repeat("a.", 1<<14)+"a = 1"),
		named("a/pyproject.toml", strings.Repeat("a = 1\n", maxKeys+1))}
	inv := readAll(t, write(t, t.TempDir(), files...))
	if len(inv.Gaps) != len(files)-1 { // the long key is valid
		t.Errorf("got %v", inv.Gaps)
	}
}

// fakeTree holds one file, so that the fuzzer need not touch the disk.
type fakeTree struct {
	repo.Tree
	name string
	data []byte
}

func (f fakeTree) Lstat(name string) (os.FileInfo, error) {
	if name != f.name {
		return nil, os.ErrNotExist
	}
	return os.Stat("inventory.go")
}

func (f fakeTree) ReadData(string) ([]byte, error) { return repo.Decode(f.data) }

func FuzzRead(f *testing.F) {
	for _, files := range fixtures(f) {
		for _, file := range files {
			f.Add(filepath.Base(file.Name), file.Data)
		}
	}
	empty := write(f, f.TempDir())
	f.Fuzz(func(t *testing.T, name string, data []byte) {
		inv := Read(t.Context(), fakeTree{empty, name, data}, []string{name})
		for _, g := range inv.Gaps {
			if strings.Contains(g.Reason, "runtime error") {
				t.Error(g)
			}
		}
		for _, d := range inv.Dependencies {
			if d.Local && (!d.Private || d.Version != "") || d.Version == "" && !d.Local && len(inv.Gaps) == 0 {
				t.Errorf("%+v", d)
			}
		}
	})
}

// Whatever the graph, nothing that production can reach is for development, and Via is a direct dependency.
func TestProductionIsNeverDevelopment(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		name := rapid.SampledFrom(strings.Split("abcdefgh", ""))
		c, needs := &contents{format: format{ecosystem: supply.NPM}}, map[string][]string{}
		for _, id := range rapid.SliceOfDistinct(name, rapid.ID).Draw(t, "names") {
			needs[id] = rapid.SliceOfN(name, 0, 3).Draw(t, "needs")
			c.add(id, "1", 1).needs = needs[id]
		}
		production, direct := map[string]bool{}, map[string]bool{}
		var visit func(string)
		visit = func(id string) {
			if !production[id] {
				production[id] = true
				for _, next := range needs[id] {
					visit(next)
				}
			}
		}
		for _, id := range rapid.SliceOfN(name, 1, 4).Draw(t, "roots") {
			r := root{id, rapid.Bool().Draw(t, "development")}
			if c.roots, direct[id] = append(c.roots, r), true; !r.development {
				visit(id)
			}
		}
		c.link()
		for _, e := range c.entries {
			if e.Development && production[e.Name] || (e.Relation == supply.Direct) != direct[e.Name] || e.Via != "" && !direct[e.Via] {
				t.Fatalf("%+v", e)
			}
		}
	})
}

func BenchmarkRead(b *testing.B) {
	for name, parts := range map[string][3]string{
		"package-lock.json": {`{"packages":{"":{}`, `,"node_modules/p%d":{"version":"1.0.0","resolved":"https://registry.npmjs.org/p.tgz","dependencies":{"p%d":"1"}}` + "\n", "}}"},
		"yarn.lock":         {"", "p%d@1:\n  version \"1.0.0\"\n  resolved \"https://registry.npmjs.org/p.tgz\"\n  dependencies:\n    p%d \"1\"\n", ""},
		"pnpm-lock.yaml":    {"lockfileVersion: '6.0'\npackages:\n", "  /p%d@1.0.0:\n    dependencies:\n      p%d: 1.0.0\n", ""},
		"Cargo.lock":        {"", "[[package]]\nname = \"p%d\"\nversion = \"1.0.0\"\nsource = \"sparse+https://index.crates.io/\"\ndependencies = [\"p%d\"]\n", ""},
	} {
		for _, size := range []int{5000, 50000} {
			b.Run(fmt.Sprint(name, "/", size), func(b *testing.B) {
				text := []byte(parts[0])
				for i := range size {
					text = fmt.Appendf(text, parts[1], i, i+1)
				}
				r := write(b, b.TempDir(), named(name, string(text)+parts[2]))
				for b.Loop() {
					if inv := Read(b.Context(), r, []string{name}); len(inv.Dependencies) != size {
						b.Fatal(inv.Gaps)
					}
				}
			})
		}
	}
}
