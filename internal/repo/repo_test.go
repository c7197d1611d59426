//go:build unix

package repo

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
)

// tree makes a folder and runs a shell script in it.
func tree(t *testing.T, script string) string {
	t.Helper()
	t.Setenv("HOME", t.TempDir())
	t.Setenv("XDG_CONFIG_HOME", "")
	folder, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	shell(t, folder, script)
	return folder
}

func shell(t *testing.T, folder, script string) {
	t.Helper()
	cmd := exec.Command("sh", "-ec", "commit() { git add -A; git -c user.name=a -c user.email=a@example.com commit -qm a; }\n"+script)
	cmd.Dir, cmd.Env = folder, []string{"PATH=" + os.Getenv("PATH"), "HOME=" + os.Getenv("HOME")}
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
}

func open(t *testing.T, paths ...string) *Repo {
	t.Helper()
	r, err := Open(t.Context(), paths)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { r.Close() })
	return r
}

func TestPlainFolderListsWhatGitWould(t *testing.T) {
	folder := tree(t, `mkdir -p a/build build b/deep logs/keep
		printf '/build\n*.log\r\n!keep.log\nlogs/\n!logs/keep\nb/**/*.tmp\n' > .gitignore
		printf '!here.log\n/x.py\n' > a/.gitignore
		touch a/build/1 build/1 a/here.log a/keep.log a/no.log here.log a/x.py x.py logs/keep/1 b/1.tmp b/deep/1.tmp 1.tmp 'odd "é
name'
		ln -s . loop`)
	plain := open(t, folder).List(t.Context())
	shell(t, folder, "git init -q")
	git := open(t, folder).List(t.Context())
	if git.GitErr != nil || len(git.Files) != 9 || !slices.Equal(plain.Files, git.Files) {
		t.Errorf("plain: %q\ngit: %q, %v", plain.Files, git.Files, git.GitErr)
	}
}

func TestRoots(t *testing.T) {
	folder := tree(t, "git init -q; mkdir -p src out/a; touch src/a out/a/b; echo out > .gitignore")
	for _, c := range []struct{ paths, root, files string }{
		{"src", "", ".gitignore src/a"},
		{"out/a", "out/a", "b"},
		{"out/a/b", "", ".gitignore out/a/b src/a"},
		{"src out", "", ".gitignore out/a/b src/a"},
	} {
		t.Chdir(folder)
		r := open(t, strings.Fields(c.paths)...)
		if files := strings.Join(r.List(t.Context()).Files, " "); r.Root != filepath.Join(folder, c.root) || files != c.files {
			t.Errorf("%s: root %s, files %s", c.paths, r.Root, files)
		}
	}
	if _, err := Open(t.Context(), []string{folder, t.TempDir()}); err == nil {
		t.Error("two repositories were accepted")
	}
}

func TestGitRunsNothingOfTheRepository(t *testing.T) {
	folder := tree(t, `git init -q; mkdir sub; seq 50 > a; echo b > b; echo c > sub/c
		printf 'a filter=x=y diff=d\nb filter=p\n' > .gitattributes; commit
		git mv a moved; echo 'moved filter=x=y diff=d' >> .gitattributes
		printf '#!/bin/sh\ntouch "%s/.git/ran"\n' "$PWD" > .git/hooks/post-index-change; chmod +x .git/hooks/post-index-change
		for key in core.fsmonitor filter.x=y.clean filter.p.process diff.d.textconv diff.external core.pager; do
			git config "$key" "$PWD/.git/hooks/post-index-change"
		done
		git config filter.p.required true; git config core.worktree "$PWD/sub"; touch -t 200001010000 moved b`)
	t.Setenv("GIT_DIR", t.TempDir())
	r := open(t, filepath.Join(folder, "sub"))
	listing := r.List(t.Context())
	commit, dirty := r.State(t.Context(), nil)
	renames := r.Renames(t.Context(), commit, "")
	if listing.GitErr != nil || len(listing.Files) != 4 || commit == "" || !dirty || renames["a"] != "moved" {
		t.Errorf("got %+v, %q, %v, %v", listing, commit, dirty, renames)
	}
	ran := filepath.Join(folder, ".git/ran")
	if _, err := os.Stat(ran); err == nil {
		t.Fatal("git ran the repository's program")
	}
	shell(t, folder, "git --work-tree=. status || true; test -e "+ran) // plain git does run it
}

func TestState(t *testing.T) {
	folder := tree(t, "git init -q; touch a; commit; mkdir out; touch out/.lock")
	r := open(t, folder)
	if commit, dirty := r.State(t.Context(), []string{"out/.lock"}); len(commit) < 40 || dirty {
		t.Errorf("with only our own file: %q, %v", commit, dirty)
	}
	if _, dirty := r.State(t.Context(), nil); !dirty {
		t.Error("an untracked file left the tree clean")
	}
}

func TestRead(t *testing.T) {
	folder := tree(t, "mkdir in; echo private > outside; ln -s ../outside in/link")
	root := filepath.Join(folder, "in")
	r := open(t, root)
	for data, want := range map[string]any{
		"":                                    "",
		"\xef\xbb\xbfa\r\nb\rc\n":             "a\nb\nc\n",
		"\xff\xfea\x00\r\x00\n\x00\xe9\x00":   "a\né",
		"\xfe\xff\x00a":                       "a",
		"caf\xe9":                             "caf\uFFFD",
		"s = '\x00'":                          "s = '\x00'",
		"\x7fELF\x02\x00\x00\x00":             ErrBinary,
		strings.Repeat("a", MaxFileSize+1):    ErrTooLarge,
		strings.Repeat("\x00", MaxFileSize+1): ErrBinary,
	} {
		if err := os.WriteFile(filepath.Join(root, "f"), []byte(data), 0o600); err != nil {
			t.Fatal(err)
		}
		text, err := r.Read("f")
		if wantErr, _ := want.(error); !errors.Is(err, wantErr) || err == nil && string(text) != want {
			t.Errorf("%.20q: got %.20q, %v", data, text, err)
		}
	}
	if err := syscall.Mkfifo(filepath.Join(root, "pipe"), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"link", "../outside", "pipe"} {
		if text, err := r.Read(name); err == nil {
			t.Errorf("read %q from %s", text, name)
		}
	}
}
