package sluice_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"github.com/sluice/sluice"
	"github.com/sluice/sluice/internal/testkit"
)

// newToken makes up a secret, so that none stands in this repository.
func newToken(seed uint64) string {
	const alphabet = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"
	random, token := rand.New(rand.NewPCG(seed, 0)), []byte("ghp_")
	for range 36 {
		token = append(token, alphabet[random.IntN(len(alphabet))])
	}
	return string(token)
}

func view(name, extra string) string {
	return fmt.Sprintf("import os\nfrom flask import Flask, request\napp = Flask(__name__)\n@app.route('/%s')\n"+
		"def %[1]s():\n    %s\n    os.system('é' + request.args['a'])\n", name, extra)
}

func scan(t testing.TB, options sluice.Options, files map[string]string) *sluice.Result {
	t.Helper()
	if options.Paths == nil {
		options.Paths = []string{t.TempDir()}
	}
	testkit.Write(t, options.Paths[0], files)
	result, err := sluice.Scan(t.Context(), options)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// content is a result without what differs from run to run.
func content(t *testing.T, result *sluice.Result) string {
	t.Helper()
	result.Summary.RunID, result.Summary.DurationMS, result.Summary.Subject.Root = "", 0, ""
	data, err := json.MarshalIndent(result, "", " ")
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestSameResultHoweverAFileIsSaved(t *testing.T) {
	text := view("a", "key = '"+newToken(1)+"' # sluice:ignore secret revoked")
	run := func(save func(string) string) *sluice.Result {
		return scan(t, sluice.Options{Approved: true}, map[string]string{
			"a.py": save(text), "b.py": save(text), ".sluiceignore": save("b.py\n"), ".sluice/config.yaml": save("fail_on: low\n")})
	}
	clean := run(func(s string) string { return s })
	if c := clean.Summary.Counts; c.Findings != 1 || c.Suppressed != 1 {
		t.Fatalf("counts are %+v", c)
	}
	for name, save := range map[string]func(string) string{
		"CRLF": strings.NewReplacer("\n", "\r\n").Replace,
		"CR":   strings.NewReplacer("\n", "\r").Replace,
		"BOM":  func(s string) string { return "\uFEFF" + s },
		"UTF-16": func(s string) string {
			s, _ = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(s)
			return s
		},
	} {
		if diff := cmp.Diff(content(t, clean), content(t, run(save))); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

func TestSameResultAtAnyCoreCount(t *testing.T) {
	files := map[string]string{}
	for i := range 30 {
		files[fmt.Sprintf("d%d/v%d.py", i%4, i)] = view(fmt.Sprint("v", i), "key = '"+newToken(uint64(i))+"'")
	}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	one := scan(t, sluice.Options{}, files)
	runtime.GOMAXPROCS(8)
	if diff := cmp.Diff(content(t, one), content(t, scan(t, sluice.Options{}, files))); diff != "" || len(one.Findings) != 60 {
		t.Errorf("%d findings; %s", len(one.Findings), diff)
	}
}

// If a result is the same whatever the secrets are, no id, hash or line in it can give one away.
func TestResultDoesNotDependOnSecrets(t *testing.T) {
	var first string
	for seed := range uint64(4) {
		token := newToken(seed)
		result := scan(t, sluice.Options{Approved: true, MinConfidence: sluice.ConfidenceLow}, map[string]string{
			"near.py":   view("near", "key = '"+token+"'"),
			"inside.py": strings.Replace(view("inside", "pass"), "é", token+" ", 1),
			"reason.py": view("reason", "# sluice:ignore command-injection see "+token),
			"key.js":    "const jwt = require('jsonwebtoken')\nexports.sign = (user) => jwt.sign(user, '" + token[4:14] + "')\n",
			".env":      "A=" + token[14:20] + "\nB=" + token + "\n",
		})
		if len(result.All()) != 8 {
			t.Fatalf("got %s", content(t, result))
		}
		if seed == 0 {
			first = content(t, result)
		} else if diff := cmp.Diff(first, content(t, result)); diff != "" {
			t.Fatal(diff)
		}
	}
}

func TestApprovalIsRememberedUntilThePolicyChanges(t *testing.T) {
	asked, answer := 0, false
	options := sluice.Options{Paths: []string{t.TempDir()}, StateDir: t.TempDir(),
		AskApproval: func(sluice.ApprovalRequest) bool { asked++; return answer }}
	excused := "key = '" + newToken(1) + "' # sluice:ignore secret revoked\n"
	for i, step := range []struct {
		files       map[string]string
		answer      bool
		asked, exit int
	}{
		{map[string]string{"a.py": "pass"}, true, 0, sluice.ExitPass},
		{map[string]string{"a.py": excused}, false, 1, sluice.ExitBlocked},
		{nil, true, 2, sluice.ExitPass},
		{map[string]string{"b.py": excused}, false, 2, sluice.ExitPass},
		{map[string]string{".sluiceignore": "b.py"}, false, 3, sluice.ExitBlocked},
		{nil, true, 4, sluice.ExitPass},
		{nil, false, 4, sluice.ExitPass},
	} {
		answer = step.answer
		if exit := scan(t, options, step.files).Summary.ExitCode; exit != step.exit || asked != step.asked {
			t.Fatalf("step %d: exit %d after %d questions", i, exit, asked)
		}
	}
	options.Paths = nil
	if scan(t, options, map[string]string{"a.py": excused, ".sluiceignore": "b.py"}); asked != 5 {
		t.Error("the approval held for another repository")
	}
}

func TestBadFilesCostOnlyThemselves(t *testing.T) {
	result := scan(t, sluice.Options{}, map[string]string{
		"a b\u202e.py": view("a", "pass"), "empty.py": "", "more.py": strings.Repeat("pass\n", 10), "last.py": "pass",
		"binary.py": "\x00\x00\x00\xff",
		"huge.py":   strings.Repeat("pass\n", 3<<20),
		"deep.js":   "x = " + strings.Repeat("[", 50_000) + strings.Repeat("]", 50_000),
		"data.bin":  "\x00\x00\x00\xff",
	})
	var problems []string
	for _, p := range result.Summary.Coverage.Problems {
		problems = append(problems, p.Path)
	}
	if got := strings.Join(problems, " "); got != "binary.py deep.js huge.py" || len(result.Findings) != 1 || result.Summary.Stopped != nil {
		t.Errorf("got %s", content(t, result))
	}
	if s := scan(t, sluice.Options{}, map[string]string{"binary.py": "\x00\x00\x00\xff"}).Summary; s.ExitCode != sluice.ExitIncomplete {
		t.Errorf("with nothing but a bad file: %+v", s)
	}
}

func TestEventsAndNoEnvironment(t *testing.T) {
	home := t.TempDir()
	for _, name := range []string{"HOME", "SLUICE_STATE_DIR", "SLUICE_CACHE_DIR"} {
		t.Setenv(name, home)
	}
	var kinds []string
	options := sluice.Options{OnEvent: func(event sluice.Event) {
		if _, timing := event.(sluice.PhaseDone); !timing {
			kinds = append(kinds, strings.TrimPrefix(fmt.Sprintf("%T", event), "run."))
		}
	}}
	scan(t, options, map[string]string{"a.py": view("a", "pass")})
	options.Paths = []string{filepath.Join(home, "missing")}
	if result, err := sluice.Scan(t.Context(), options); err == nil || result.Summary.ExitCode != sluice.ExitError {
		t.Errorf("a missing folder: %+v, %v", result, err)
	}
	if got := strings.Join(kinds, " "); got != "Progress Progress Found Finished Finished" {
		t.Errorf("events: %s", got)
	}
	if written, _ := os.ReadDir(home); len(written) > 0 {
		t.Errorf("wrote %v", written)
	}
}

func BenchmarkSmallRescan(b *testing.B) {
	folder := testkit.Write(b, b.TempDir(), map[string]string{"a.py": view("a", "pass")})
	options := sluice.Options{Paths: []string{folder}, StateDir: b.TempDir(), CacheDir: b.TempDir()}
	for b.Loop() {
		scan(b, options, nil)
	}
}

func TestIgnoreCommentsInStringsAreNotFaulted(t *testing.T) {
	const stale, miswritten = "f() # sluice:ignore ssrf fixed host", "f() # sluice:ignore ssrf"
	result := scan(t, sluice.Options{}, map[string]string{
		"comments.py": stale + "\n" + miswritten + "\n",
		"samples.py":  "a = '" + stale + "'\nb = '" + miswritten + " '\n",
	})
	if got := result.IgnoreProblems; len(got) != 2 || got[0].Location.Path != "comments.py" || got[1].Location.Path != "comments.py" {
		t.Errorf("got %+v, want only the two in comments.py", got)
	}
}
