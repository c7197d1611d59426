//go:build unix

package abuse

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/sluice/sluice/internal/baseline"
	"github.com/sluice/sluice/internal/ledger"
	"github.com/sluice/sluice/internal/store"
	"github.com/sluice/sluice/internal/testkit"
)

// filesIn lists the files below a folder.
func (u *user) filesIn(folder string) (paths []string) {
	testkit.Check(filepath.WalkDir(u.path(folder), func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			paths = append(paths, path)
		}
		return err
	}))
	return paths
}

// A limit on the size of files fails a write part of the way through, as a full disk does.
func TestFullDisk(t *testing.T) {
	t.Parallel()
	u := newUser(t, views(4, 20))
	want := u.report("scan")
	for _, id := range want.ids()[:3] {
		u.run(0, "mark", id, "exploitable", "--reason", "a trial", "--by", "a")
	}
	u.run(0, "scan", "--write-baseline", "../baseline.json")
	want = u.report("scan")
	kept := func() []string { return append(u.filesIn(".sluice"), u.read(ledger.Path), u.read("../baseline.json")) }
	before := kept()
	refused := func(limit string, args ...string) {
		t.Helper()
		if o := u.finish(u.limited(limit, args...)); o.code != 2 || !strings.Contains(o.stderr, "cannot ") {
			t.Errorf("%v under ulimit %s: %s", args, limit, o)
		}
	}
	for _, blocks := range []int{0, 1, 8, 70} {
		limit := fmt.Sprint("-f ", blocks)
		refused(limit, "scan", "-o", outFolder)
		if blocks <= 1 {
			refused(limit, "mark", want.ids()[5], "benign", "--reason", "a trial", "--by", "a")
			refused(limit, "scan", "--write-baseline", "../baseline.json")
		}
		if blocks == 0 {
			refused(limit, "init")
		}
		u.same("the ledger and the baseline", before, kept())
		u.filesAreWhole()

		u.remove(cacheFolder)
		if o := u.finish(u.limited(limit, "scan")); o.code != 1 || blocks <= 1 && !strings.Contains(o.stderr, "warning") {
			t.Errorf("a scan that names no file under ulimit %s: %s", limit, o)
		}
		u.same("once there is room", want, u.report("scan"))
	}
}

func TestReadOnlyHomeAndCode(t *testing.T) {
	t.Parallel()
	u := newUser(t, views(2, 2))
	want := u.run(1, "scan").stdout
	u.remove(stateFolder, cacheFolder)
	u.env = slices.DeleteFunc(u.env, func(variable string) bool { return strings.HasPrefix(variable, "SLUICE_") })
	testkit.Check(os.Chmod(u.path("../.."), 0o755))
	for _, folder := range []string{u.home, u.code} {
		testkit.Check(os.Chmod(folder, 0o555))
		defer func() { testkit.Check(os.Chmod(folder, 0o755)) }()
	}
	run := func(args ...string) outcome {
		cmd := u.command(args...)
		if os.Geteuid() == 0 { // root may write anywhere
			cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: 65534, Gid: 65534}}
		}
		return u.finish(cmd)
	}
	findings, _, _ := strings.Cut(want, "Checked")
	if o := run("scan"); o.code != 1 || !strings.HasPrefix(o.stdout, findings) || !strings.Contains(o.stderr, "without history") {
		t.Errorf("a scan: %s", o)
	}
	for _, args := range [][]string{{"history"}, {"init"}, {"scan", "-o", "out"}, {"scan", "--write-baseline", baseline.Path}} {
		if o := run(args...); o.code != 2 || !strings.Contains(o.stderr, "permission denied") {
			t.Errorf("%v: %s", args, o)
		}
	}
	u.same("the files in the home folder", 0, len(u.filesIn("../home")))
}

// damage cuts a file short, flips a bit, zeroes its end or doubles it.
func damage(random *rand.Rand, kind int, path string) {
	data := testkit.Must(os.ReadFile(path))
	if len(data) == 0 {
		return
	}
	switch at := random.IntN(len(data)); kind % 4 {
	case 0:
		data = data[:at]
	case 1:
		data[at] ^= 1 << random.IntN(8)
	case 2:
		clear(data[at:])
	case 3:
		data = append(data, data...)
	}
	testkit.Check(os.WriteFile(path, data, 0o600))
}

func TestDamagedCacheAndStore(t *testing.T) {
	t.Parallel()
	u, random := newUser(t, views(12, 2)), newRandom()
	want := u.report("scan")
	for round := range *rounds {
		for _, path := range append(u.filesIn(cacheFolder), store.Files(u.path(stateFolder))[0]) {
			damage(random, round+random.IntN(2), path)
		}
		for _, args := range [][]string{{"history"}, {"report"}, {"show", want.ids()[0]}} {
			u.finish(u.command(args...)) // each may refuse, but not crash
		}
		u.same("a scan after the damage", want, u.report("scan"))
		u.remove(stateFolder)
		u.same("the scan after that", want, u.report("scan"))
	}
}

func TestEightProcessesShareOneStore(t *testing.T) {
	t.Parallel()
	const processes = 8
	u := newUser(t, views(processes, 2))
	ids := u.report("scan").ids()
	u.remove(stateFolder, cacheFolder)
	var all sync.WaitGroup
	for i := range processes {
		all.Go(func() {
			for _, id := range ids[2*i : 2*i+2] {
				for _, args := range [][]string{{"scan", "--fail-on", "none"}, {"mark", id, "benign", "--reason", "a trial", "--by", "a"}, {"history"}} {
					if o := u.finish(u.command(args...)); o.code != 0 || strings.Contains(o.stderr, "warning") {
						t.Errorf("%v: %s", args, o)
					}
				}
			}
		})
	}
	all.Wait()
	u.filesAreWhole()
	var runs []any
	testkit.Check(json.Unmarshal([]byte(u.run(0, "history", "--json").stdout), &runs))
	u.same("the numbers of runs and verdicts", []int{len(ids), len(ids)}, []int{len(runs), len(u.verdicts())})
	u.run(0, "scan") // all are dismissed, and the ledger is still the user's own
}
