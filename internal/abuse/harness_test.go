//go:build unix

package abuse

import (
	"bytes"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/sluice/sluice/internal/cli"
	"github.com/sluice/sluice/internal/testkit"
)

var (
	rounds  = flag.Int("rounds", 4, "how often each random trial is made")
	seed    = flag.Uint64("seed", 1, "the seed of the random choices")
	program = flag.String("program", "", "the `path` of the Sluice to test, in place of this checkout's")
)

// TestMain makes a copy of this executable the program, so that Go's test cache knows when Sluice has changed.
func TestMain(m *testing.M) {
	if filepath.Base(os.Args[0]) == "sluice" {
		os.Exit(cli.Main(os.Args[1:]))
	}
	flag.Parse()
	if *program == "" {
		*program = testkit.Must(os.Executable())
	}
	folder := testkit.Must(os.MkdirTemp("", "sluice-abuse"))
	defer os.RemoveAll(folder)
	testkit.Check(os.Chmod(folder, 0o755)) // one test runs it as another user
	code := testkit.Must(os.ReadFile(*program))
	*program = filepath.Join(folder, "sluice")
	testkit.Check(os.WriteFile(*program, code, 0o755))
	m.Run()
}

func newRandom() *rand.Rand { return rand.New(rand.NewPCG(*seed, 0)) }

// A user has an empty home folder, and works in the folder code beside it.
type user struct {
	*testing.T
	code, home string
	env        []string
}

func newUser(t *testing.T, files map[string]string) *user {
	top := t.TempDir()
	u := &user{T: t, code: filepath.Join(top, "code"), home: filepath.Join(top, "home")}
	testkit.Check(errors.Join(os.Mkdir(u.code, 0o755), os.Mkdir(u.home, 0o755)))
	u.env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + u.home, "GORACE=atexit_sleep_ms=0",
		"SLUICE_STATE_DIR=" + u.path(stateFolder), "SLUICE_CACHE_DIR=" + u.path(cacheFolder)}
	u.write(files)
	return u
}

const stateFolder, cacheFolder, outFolder = "../home/state", "../home/cache", "../out"

func (u *user) path(name string) string { return filepath.Join(u.code, name) }

func (u *user) write(files map[string]string) {
	for name, text := range files {
		mode := os.FileMode(0o644)
		if strings.HasPrefix(name, "../home/") {
			mode = 0o600
		}
		testkit.Check(os.MkdirAll(filepath.Dir(u.path(name)), 0o755))
		testkit.Check(os.WriteFile(u.path(name), []byte(text), mode))
	}
}

// read returns "" for a file that is not there.
func (u *user) read(name string) string {
	text, err := os.ReadFile(u.path(name))
	if !errors.Is(err, os.ErrNotExist) {
		testkit.Check(err)
	}
	return string(text)
}

func (u *user) remove(names ...string) {
	for _, name := range names {
		testkit.Check(os.RemoveAll(u.path(name)))
	}
}

func (u *user) command(args ...string) *exec.Cmd {
	cmd := exec.Command(*program, args...)
	cmd.Dir, cmd.Env = u.code, u.env
	return cmd
}

// limited is command under one of the shell's ulimit options, such as "-f 1".
func (u *user) limited(limit string, args ...string) *exec.Cmd {
	cmd := exec.Command("sh", append([]string{"-c", "ulimit " + limit + ` && exec "$0" "$@"`, *program}, args...)...)
	cmd.Dir, cmd.Env = u.code, u.env
	return cmd
}

type outcome struct {
	code           int
	stdout, stderr string
}

func (o outcome) String() string {
	return fmt.Sprintf("exit %d\n%.3000s%.3000s", o.code, o.stdout, o.stderr)
}

// finish runs a command to its end. Whatever the input, that must not be a crash.
func (u *user) finish(cmd *exec.Cmd) outcome {
	u.Helper()
	var stdout, stderr bytes.Buffer
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	if err := cmd.Run(); cmd.ProcessState == nil {
		panic(err)
	}
	o := outcome{cmd.ProcessState.ExitCode(), stdout.String(), stderr.String()}
	if o.code < 0 || o.code > 3 || strings.Contains(o.stderr, "goroutine ") {
		u.Errorf("%v crashed: %s", cmd.Args[1:], o)
	}
	return o
}

// run runs Sluice, and checks its exit code.
func (u *user) run(code int, args ...string) outcome {
	u.Helper()
	o := u.finish(u.command(args...))
	if o.code != code {
		u.Fatalf("%v should exit %d: %s", args, code, o)
	}
	return o
}

// A report is findings.json and summary.json, without what differs from run to run.
type report struct {
	Findings, Suppressed []map[string]any
	Counts, Gate         map[string]any
	Coverage             map[string]any
}

// report runs a command that must block, with -o.
func (u *user) report(args ...string) report {
	u.Helper()
	u.run(1, append(args, "-o", outFolder)...)
	return u.lastReport()
}

func (u *user) lastReport() (r report) {
	for _, name := range []string{"findings.json", "summary.json"} {
		testkit.Check(json.Unmarshal([]byte(u.read(outFolder+"/"+name)), &r))
	}
	return r
}

func (r report) ids() (ids []string) {
	for _, f := range r.Findings {
		ids = append(ids, f["id"].(string))
	}
	return ids
}

func (u *user) same(what string, want, got any) {
	u.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		u.Fatalf("%s (-want +got):\n%.4000s", what, diff)
	}
}

// views returns a Flask app of several files, each with the same number of bugs.
func views(files, bugs int) map[string]string {
	app := map[string]string{}
	for i := range files {
		text := "import os\nfrom flask import Flask, request\napp = Flask(__name__)\n"
		for j := range bugs {
			text += fmt.Sprintf("\n@app.route('/%d/%d')\ndef view%[2]d():\n    os.system('é ' + request.args['a'])\n", i, j)
		}
		app[fmt.Sprintf("part%d/views.py", i)] = text
	}
	return app
}

// bugLine is the line of a file's nth bug in views, from 0.
func bugLine(n int) int { return 7 + 4*n }

// scannerLog is another scanner's SARIF, with a result of no known kind on each bug of views.
func scannerLog(files, bugs int) string {
	var results []string
	for i := range files * bugs {
		results = append(results, fmt.Sprintf(`{"ruleId": "shell", "level": "error", "message": {"text": "A shell runs."}, "locations":
  [{"physicalLocation": {"artifactLocation": {"uri": "part%d/views.py"}, "region": {"startLine": %d}}}]}`, i/bugs, bugLine(i%bugs)))
	}
	return `{"version": "2.1.0", "runs": [{"tool": {"driver": {"name": "other"}}, "results": [` + "\n" + strings.Join(results, ",\n") + "]}]}\n"
}
