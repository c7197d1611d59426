//go:build unix

package abuse

import (
	"crypto/sha256"
	"database/sql"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/sluice/sluice/internal/baseline"
	"github.com/sluice/sluice/internal/ledger"
	"github.com/sluice/sluice/internal/llm/llmtest"
	"github.com/sluice/sluice/internal/store"
	"github.com/sluice/sluice/internal/testkit"
)

// A killer ends commands at random moments.
type killer struct {
	*user
	random *rand.Rand
	// span is about how long the command takes.
	span time.Duration
	// kills counts those that came before the command's own end.
	kills int
}

// measure starts a killer with the time that one whole run takes.
func (u *user) measure(run func()) *killer {
	started := time.Now()
	run()
	return &killer{user: u, random: newRandom(), span: time.Since(started)}
}

// kill runs a command and kills it, unless it ends first. Later moments are likelier, since that is when it writes.
func (k *killer) kill(args ...string) (killed bool) {
	k.Helper()
	cmd := k.command(args...)
	testkit.Check(cmd.Start())
	started := time.Now()
	timer := time.AfterFunc(time.Duration(max(k.random.Float64(), k.random.Float64())*float64(k.span)), func() { _ = cmd.Process.Kill() })
	defer timer.Stop()
	_ = cmd.Wait()
	if killed = cmd.ProcessState.Sys().(syscall.WaitStatus).Signaled(); killed {
		k.kills++
		k.span += k.span / 16 // so that the end stays in reach on a busy machine
	} else {
		k.span = time.Since(started)
	}
	k.filesAreWhole()
	return killed
}

func (k *killer) done() bool { return k.kills >= *rounds }

// filesAreWhole opens all that Sluice writes.
func (u *user) filesAreWhole() {
	u.Helper()
	if name := store.Files(u.path(stateFolder))[0]; u.exists(name) {
		db := testkit.Must(sql.Open("sqlite", name))
		defer db.Close()
		var verdict string
		if err := db.QueryRow("PRAGMA integrity_check").Scan(&verdict); verdict != "ok" {
			u.Fatalf("the store is damaged: %s %v", verdict, err)
		}
	}
	for _, name := range []string{ledger.Path, baseline.Path, outFolder + "/findings.json", outFolder + "/findings.sarif", outFolder + "/summary.json"} {
		if u.exists(u.path(name)) && !json.Valid([]byte(u.read(name))) {
			u.Fatalf("%s is torn: %.200q", name, u.read(name))
		}
	}
	var summary struct {
		Outputs []struct{ Path, SHA256 string }
	}
	_ = json.Unmarshal([]byte(u.read(outFolder+"/summary.json")), &summary) // there may be none
	for _, output := range summary.Outputs {
		u.same("the hash of "+output.Path, output.SHA256, fmt.Sprintf("%x", sha256.Sum256([]byte(u.read(outFolder+"/"+output.Path)))))
	}
}

func (*user) exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func (u *user) verdicts() ledger.Ledger {
	return testkit.Must(ledger.Parse([]byte(u.read(ledger.Path))))
}

func TestKillAScan(t *testing.T) {
	t.Parallel()
	u := newUser(t, views(20, 10))
	args := []string{"scan", "-o", outFolder, "--write-baseline", baseline.Path}
	want := u.report("scan")
	u.remove(stateFolder, cacheFolder)
	k := u.measure(func() { u.run(0, args...) })
	backlog := u.read(baseline.Path)
	for !k.done() {
		if k.random.IntN(2) == 0 {
			u.remove(stateFolder, cacheFolder)
		}
		k.kill(args...)
		u.same("the baseline", backlog, u.read(baseline.Path))
		u.same("the next scan", want.Findings, u.report("scan", "--no-config").Findings)
		u.run(0, "history")
	}
}

func TestKillWhileMarking(t *testing.T) {
	t.Parallel()
	u := newUser(t, views(4, 3**rounds))
	ids := u.report("scan").ids()
	mark := func(id string) []string { return []string{"mark", id, "benign", "--reason", "a trial", "--by", "a"} }
	k := u.measure(func() { u.run(0, mark(ids[0])...) })
	for marked := 1; !k.done(); marked++ {
		if k.kill(mark(ids[marked])...) {
			u.run(0, mark(ids[marked])...)
		}
		u.same("the number of verdicts", marked+1, len(u.verdicts()))
	}
	u.same("what the user's own verdicts suppress, unasked", len(u.verdicts()), len(u.report("scan").Suppressed))
}

// useModel names a scripted model. It finds a bug in each area, and calls every finding exploitable.
func (u *user) useModel() *llmtest.Server {
	files, place := regexp.MustCompile(`(?m)^## (\S+)`), regexp.MustCompile(`part\d+/views\.py`)
	cite := func(file string) map[string]any {
		return map[string]any{"file": file, "line": bugLine(0), "quote": "os.system(", "note": "a shell"}
	}
	server := llmtest.Start(u, llmtest.Options{Delay: 5 * time.Millisecond}, func(r llmtest.Request) llmtest.Reply {
		if !strings.Contains(r.First(), "# The area") {
			return llmtest.Answer(map[string]any{"verdict": "exploitable", "confidence": 0.9, "reason": "Input reaches it.",
				"evidence": []any{cite(place.FindString(r.First()))}})
		}
		var examined []any
		for _, file := range files.FindAllStringSubmatch(r.First(), -1) {
			examined = append(examined, cite(file[1]))
		}
		return llmtest.Answer(map[string]any{"examined": examined, "findings": []any{map[string]any{
			"title": "Anyone may call it", "explanation": "It has no check.", "recommendation": "Add one.",
			"cwe": 862, "severity": "high", "confidence": "high", "trace": examined[:1]}}})
	})
	u.env = append(u.env, "SLUICE_BASE_URL="+server.URL, "SLUICE_MODEL="+llmtest.Model)
	return server
}

// After a kill, --continue must give the whole run's result, and ask again at most the one question that was under way.
func killAndContinue(u *user, args ...string) {
	server := u.useModel()
	args = append(args, "--record", "-o", outFolder)
	k := u.measure(func() { u.run(1, args...) })
	want, verdicts, calls := u.lastReport(), len(u.verdicts()), len(server.Requests())
	if calls < 4 || verdicts < 4 {
		u.Fatalf("%d calls and %d verdicts are too few to show anything", calls, verdicts)
	}
	for !k.done() {
		u.remove(stateFolder, ledger.Path, outFolder)
		before := len(server.Requests())
		k.kill(args...)
		u.run(1, append(args, "--continue")...)
		u.same("the findings", want.ids(), u.lastReport().ids())
		u.same("the number of verdicts", verdicts, len(u.verdicts()))
		if made := len(server.Requests()) - before; made < calls || made > calls+1 {
			u.Fatalf("%d calls in all; one whole run makes %d", made, calls)
		}
	}
}

func TestKillAHunt(t *testing.T) {
	t.Parallel()
	app := views(4, 1)
	for name := range app { // so long that each file is an area
		app[name] += strings.Repeat("total = add(total, step, request)\n", 300)
	}
	killAndContinue(newUser(t, app), "scan")
}

func TestKillATriage(t *testing.T) {
	t.Parallel()
	u := newUser(t, views(6, 1))
	u.write(map[string]string{"../other.sarif": scannerLog(6, 1)})
	killAndContinue(u, "triage", "../other.sarif")
}
