//go:build unix

package abuse

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/sluice/sluice/internal/testkit"
)

const requirements = "first==1.0\nlast==1.0\n"

// useMirror serves an export of PyPI's advisories, and returns its edition, which the test may change.
// Its first and last records are about the two requirements, and their ids hold the edition. They report malware, which always blocks.
func (u *user) useMirror(records int) *atomic.Int64 {
	edition := new(atomic.Int64)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		var export bytes.Buffer
		archive, now := zip.NewWriter(&export), edition.Load()
		for i, name := range slices.Concat([]string{"first"}, slices.Repeat([]string{"other"}, records), []string{"last"}) {
			id := fmt.Sprintf("MAL-%d-%d", now, i)
			fmt.Fprintf(testkit.Must(archive.CreateHeader(&zip.FileHeader{Name: id + ".json"})), `{"id": %q, "modified": "2020-01-01T00:00:00Z", "summary": "A flaw",
				"affected": [{"package": {"ecosystem": "PyPI", "name": %q}, "versions": ["1.0"]}]}`, id, name)
		}
		testkit.Check(archive.Close())
		_, _ = w.Write(export.Bytes()) // the client may have been killed
	}))
	u.Cleanup(server.Close)
	u.env = append(u.env, "SLUICE_OSV_URL="+server.URL)
	return edition
}

var (
	update   = []string{"db", "update", "PyPI"}
	scanDeps = []string{"scan", "--stage", "deps", "--offline"}
)

// edition returns that of the database, which must hold all of one edition.
func (u *user) edition() (edition int64) {
	u.Helper()
	found := string(testkit.Must(json.Marshal(u.report(scanDeps...).Findings)))
	_, id, _ := strings.Cut(found, "MAL-")
	testkit.Must(fmt.Sscanf(id, "%d", &edition))
	if len(u.lastReport().Findings) != 2 || strings.Count(found, "MAL-") != strings.Count(found, fmt.Sprintf("MAL-%d-", edition)) {
		u.Fatalf("the database is not of one edition: %s", found)
	}
	return edition
}

func TestKillADatabaseUpdate(t *testing.T) {
	t.Parallel()
	u := newUser(t, map[string]string{"requirements.txt": requirements})
	edition := u.useMirror(500)
	k := u.measure(func() { u.run(0, update...) })
	files := u.filesIn(cacheFolder + "/advisories")
	for held := u.edition(); !k.done(); {
		offered := edition.Add(1)
		killed := k.kill(update...)
		now := u.edition()
		if now != offered && (!killed || now != held) {
			t.Fatalf("the database went from edition %d to %d, with %d on offer", held, now, offered)
		}
		held = now
	}
	u.run(0, update...)
	u.same("the files after a whole update", files, u.filesIn(cacheFolder+"/advisories"))
}

func TestDatabaseOnAFullDiskAndWithEightWriters(t *testing.T) {
	t.Parallel()
	u := newUser(t, map[string]string{"requirements.txt": requirements})
	edition := u.useMirror(500)
	u.run(0, update...)
	edition.Add(1)
	for _, limit := range []string{"-f 0", "-f 100"} {
		if o := u.finish(u.limited(limit, update...)); o.code != 2 || u.edition() != 0 {
			t.Errorf("under ulimit %s: %s", limit, o)
		}
	}
	var all sync.WaitGroup
	for range 8 {
		all.Go(func() {
			if updated, scanned := u.finish(u.command(update...)), u.finish(u.command(scanDeps...)); updated.code != 0 || scanned.code != 1 {
				t.Errorf("an update and a scan:\n%s\n%s", updated, scanned)
			}
		})
	}
	all.Wait()
	u.same("the edition", edition.Load(), u.edition())
}

func TestADamagedDatabaseNeverPasses(t *testing.T) {
	t.Parallel()
	u, random := newUser(t, map[string]string{"requirements.txt": requirements}), newRandom()
	u.useMirror(500)
	for round := range *rounds {
		u.run(0, update...)
		u.edition()
		for _, path := range u.filesIn(cacheFolder + "/advisories") {
			damage(random, round, path)
		}
		o := u.finish(u.command(append(scanDeps, "-o", outFolder)...))
		if o.code == 0 || len(u.lastReport().Findings) != 2 && !strings.Contains(o.stdout, "sluice db update") {
			t.Fatalf("round %d: %s", round, o)
		}
	}
}
