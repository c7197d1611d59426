package cli

import (
	"bytes"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/sluice/sluice"
	"github.com/sluice/sluice/internal/i18n"
	"github.com/sluice/sluice/internal/report"
	"github.com/sluice/sluice/internal/run"
)

// token is made up. It is joined here so that no scanner takes this repository for a leak.
const token = "ghp" + "_Zk3Vq8Lm1Xw7Rt5Yb2Nc9Hd4Jf6Gs0PaEuIo"

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"sluice": func() { os.Exit(Main(os.Args[1:])) }})
}

// TestTranscripts runs testdata/*.txt. In their files, @TOKEN@ stands for a secret, which is also $TOKEN.
func TestTranscripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			env.Setenv("HOME", filepath.Join(env.WorkDir, "home"))
			env.Setenv("TOKEN", token)
			env.Setenv("GORACE", "atexit_sleep_ms=0")
			for _, role := range []string{"AUTHOR", "COMMITTER"} {
				env.Setenv("GIT_"+role+"_NAME", "a")
				env.Setenv("GIT_"+role+"_EMAIL", "a@example.com")
			}
			return filepath.WalkDir(env.WorkDir, func(path string, entry fs.DirEntry, err error) error {
				if err != nil || entry.IsDir() {
					return err
				}
				text, err := os.ReadFile(path)
				return errors.Join(err, os.WriteFile(path, bytes.ReplaceAll(text, []byte("@TOKEN@"), []byte(token)), 0o600))
			})
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "capture": capture, "model": model(t), "calls": calls, "sent": sent},
	})
}

// exits CODE PROGRAM ARG... runs a program and checks its exact exit code.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	code := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		code = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit code %d, want %s", code, args[0])
	}
}

// capture NAME PATTERN sets a variable to the pattern's first group in the last stdout.
func capture(ts *testscript.TestScript, _ bool, args []string) {
	match := regexp.MustCompile(args[1]).FindStringSubmatch(ts.ReadFile("stdout"))
	if match == nil {
		ts.Fatalf("no match for %s", args[1])
	}
	ts.Setenv(args[0], match[1])
}

func TestAsk(t *testing.T) {
	request := sluice.ApprovalRequest{Root: "/a", Files: []string{".sluice/specs/\x1b[2J.yaml"}}
	for answer, want := range map[string]bool{"y\n": true, "YES\r\n": true, "\n": false, "": false, "no\n": false, "yep\n": false} {
		var out strings.Builder
		if got := ask(t.Context(), strings.NewReader(answer), &out, request, i18n.English); got != want {
			t.Errorf("%q: got %v", answer, got)
		}
		if !strings.Contains(out.String(), ".sluice/specs/") || strings.Contains(out.String(), "\x1b") {
			t.Errorf("prompt is %q", out.String())
		}
	}
	ctx, interrupt := context.WithCancel(t.Context())
	interrupt()
	silent, keyboard := io.Pipe()
	defer keyboard.Close()
	if ask(ctx, silent, io.Discard, request, i18n.Japanese) {
		t.Error("Ctrl-C approved")
	}
}

func TestInterruptLeavesOnlyASummary(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	interrupt()
	a, out := &app{}, &outputs{folder: t.TempDir(), sarif: filepath.Join(t.TempDir(), "a.sarif")}
	err := a.deliver(ctx, out, func() (*run.Result, error) {
		if _, err := report.OpenDir(out.folder); !errors.Is(err, report.ErrBusy) {
			t.Errorf("the folder is not held during the scan: %v", err)
		}
		return sluice.Scan(ctx, sluice.Options{Paths: []string{t.TempDir()}, AllowIncomplete: true})
	})
	if !errors.Is(err, context.Canceled) || a.failure.ExitCode != run.ExitIncomplete {
		t.Fatalf("got %v, %+v", err, a.failure)
	}
	summary, _ := os.ReadFile(filepath.Join(out.folder, "summary.json"))
	entries, _ := os.ReadDir(out.folder)
	if _, err := os.Stat(out.sarif); err == nil || len(entries) != 2 || !bytes.Contains(summary, []byte(`"interrupted"`)) {
		t.Errorf("left %v, with %s", entries, summary)
	}
}
